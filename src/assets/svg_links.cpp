#include "assets/svg_links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <tuple>

#include "assets/assets.hpp"
#include "base/failure.hpp"
#include "base/file_names.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/data_url.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"
#include "media/image/svg_markup.hpp"
#include "media/image/svg_reader.hpp"

namespace fxreel {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t deepest_svg_link = 8;

/// Undoes the escapes of XML and of URLs.
std::string unescaped_address(std::string_view address) {
  const std::string text = replace_all(replace_all(std::string(address), "&apos;", "'"), "&amp;", "&");
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                           std::from_chars(&text[i + 1], &text[i + 3], byte, 16).ptr == &text[i + 3] &&
                           byte != 0;
    plain += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return plain;
}

/// librsvg refuses a whole document for a style sheet or an inclusion that it cannot have.
std::string empty_file_for(SvgLinkKind kind) {
  if (kind == SvgLinkKind::document)
    return data_url("image/svg+xml", R"(<g xmlns="http://www.w3.org/2000/svg"/>)");
  return data_url(kind == SvgLinkKind::style_sheet ? "text/css" : "text/plain", " ");
}

class SvgEmbedder {
 public:
  SvgEmbedder(const fs::path& path, InputFiles& files) : open_{canonical_name(path)}, files_(files) {}

  WholeImage whole(std::string_view text, const std::vector<SvgLink>& links) && {
    std::string bytes = embedded(text, links);
    return {std::move(bytes), std::move(asked_), {omissions_.begin(), omissions_.end()}};
  }

 private:
  /// `text` is that of the last file to be opened.
  std::string embedded(std::string_view text, const std::vector<SvgLink>& links) {
    std::string result;
    std::size_t done = 0;
    for (const SvgLink& link : links) {
      if (link.offset < done) continue;
      const std::string_view address = text.substr(link.offset, link.length);
      result.append(text.substr(done, link.offset - done)).append(replacement(address, link));
      done = link.offset + link.length;
      if (result.size() > most_svg_bytes) {
        throw Failure(Fault::input, fmt::format("with the files that it links to, it has more than {} bytes, "
                                                "which is the limit for an SVG",
                                                most_svg_bytes));
      }
    }
    return result.append(text.substr(done));
  }

  std::string replacement(std::string_view address, const SvgLink& link) {
    try {
      if (address.starts_with("data:")) return embedded_anew(address, link);
      const fs::path path = path_of(address);
      if (path == open_.back() && link.kind == SvgLinkKind::document) return "";  // its fragment is enough
      const auto key = std::tuple(path, link.kind, link.has_box);
      if (!known_.contains(key)) known_.emplace(key, opened(path, link));
      return known_.at(key);
    } catch (const Failure& failure) {
      omissions_.insert(
          fmt::format("it links to {}, which is left out: {}",
                      valid_utf8(std::string(address.substr(0, address.starts_with("data:") ? 24 : 200))),
                      failure.what()));
      return empty_file_for(link.kind);
    }
  }

  /// So that an image within the file is read just as one beside it.
  std::string embedded_anew(std::string_view address, const SvgLink& link) {
    std::string digits(address);
    for (const std::string_view line_end : {"&#10;", "&#13;", "&#xA;", "&#xa;", "&#xD;", "&#xd;"})
      digits = replace_all(std::move(digits), line_end, "");
    const std::optional<std::string> bytes = from_data_url(unescaped_address(digits));
    return bytes && !svg_text(*bytes) ? as_data_url(*bytes, link) : std::string(address);
  }

  fs::path path_of(std::string_view address) {
    constexpr std::string_view file_scheme = "file://";
    if (address.starts_with(file_scheme)) address.remove_prefix(file_scheme.size());
    const bool has_scheme = address.find(':') < address.find('/');
    fs::path path = canonical_name(finder_.find(open_.back().parent_path(), unescaped_address(address)));
    const fs::path inside = path.lexically_relative(open_.front().parent_path());
    if (has_scheme || inside.empty() || std::ranges::find(inside, "..") != inside.end())
      throw Failure(Fault::input, "an SVG loads nothing from outside its own folder");
    return path;
  }

  std::string opened(const fs::path& path, const SvgLink& link) {
    if (std::ranges::find(open_, path) != open_.end()) throw Failure(Fault::input, "it links back to itself");
    if (open_.size() > deepest_svg_link)
      throw Failure(Fault::input, fmt::format("links go at most {} files deep", deepest_svg_link));
    asked_.push_back(path);
    const std::shared_ptr<const FileBytes> file = files_.bytes(path);
    open_.push_back(path);
    try {
      std::string address = as_data_url(file->bytes, link);
      open_.pop_back();
      return address;
    } catch (const Failure&) {
      open_.pop_back();
      throw;
    }
  }

  std::string as_data_url(std::string_view bytes, const SvgLink& link) {
    if (link.kind == SvgLinkKind::text) return data_url("text/plain", bytes);
    if (link.kind == SvgLinkKind::style_sheet)
      return data_url("text/css", embedded(bytes, links_in_css(bytes)));
    std::optional<std::string> svg = svg_text(bytes);
    if (link.kind == SvgLinkKind::document) {
      const std::string_view text = svg ? *svg : bytes;
      return data_url("image/svg+xml", embedded(text, links_in_svg(text)));
    }
    // Through our own readers, so that it has the same formats, colours and limits as any other image.
    const Image image =
        svg ? drawn(*read_svg(embedded(*svg, links_in_svg(*svg))), link.has_box) : decode_image(bytes);
    return data_url("image/png", encode_png(image, transparency_of(image)));
  }

  /// librsvg would draw an SVG that is used as an image at its own size, however large it is shown.
  static Image drawn(const VectorImage& vector, bool has_box) {
    constexpr double fine_side = 2048;
    const double scale = fine_side / std::max(vector.size().x, vector.size().y);
    Image image = vector.draw(
        RasterPart::all_of(whole_pixels(vector.size() * (has_box ? scale : std::min(scale, 1.0)))));
    unpremultiply(image);
    return image;
  }

  std::vector<fs::path> open_;  // the SVG, and then each file that the one before links to
  InputFiles& files_;
  FileFinder finder_;
  std::map<std::tuple<fs::path, SvgLinkKind, bool>, std::string> known_;
  std::vector<fs::path> asked_;
  std::set<std::string> omissions_;
};

}  // namespace

WholeImage with_links_embedded(std::string bytes, const fs::path& path, InputFiles& files) {
  const std::optional<std::string> svg = svg_text(bytes);
  const std::vector<SvgLink> links = svg ? links_in_svg(*svg) : std::vector<SvgLink>();
  if (!svg || links.empty()) return {std::move(bytes), {}, {}};
  return SvgEmbedder(path, files).whole(*svg, links);
}

}  // namespace fxreel
