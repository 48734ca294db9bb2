#include "scene/imported_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets/svg_links.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "json/json.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"
#include "media/image/svg_reader.hpp"
#include "param/data_address.hpp"
#include "param/reader.hpp"
#include "scene/file_mentions.hpp"
#include "scene/import_seal.hpp"
#include "shader/source_files.hpp"

namespace fxreel {
namespace {

class FileGatherer {
 public:
  FileGatherer(std::filesystem::path scene, Assets& assets) : scene_(std::move(scene)), assets_(assets) {}

  void gather(const FileMention& mention) {
    const bool is_image = mention.kind == FileMention::Kind::image;
    mention.name =
        (is_image ? new_name_of_image(mention.name) : new_name_of_shader(mention.name)).generic_string();
  }

  std::vector<FileToWrite> files;

 private:
  std::filesystem::path from_scene(const std::filesystem::path& path) const {
    return canonical_name(path).lexically_relative(
        canonical_name(scene_.has_parent_path() ? scene_.parent_path() : "."));
  }

  std::string name_for(const Value& address, std::string_view ending) const {
    const std::filesystem::path label = label_of(*address.text());
    return fmt::format("{}{}", (label.empty() ? scene_ : label).stem().string(), ending);
  }

  /// So that it finds them from the scene's folder, which may lie outside its project.
  std::string with_includes_rebased(std::string_view code, const Value& address) const {
    std::string rebased;
    for (const std::string_view line : split(code, '\n')) {
      const std::size_t open = line.find('"');
      const std::size_t close = line.find('"', open + 1);
      if (trimmed(line).starts_with("#include") && close != std::string_view::npos && address.where.source) {
        const auto path = included_path(*address.where.source, line.substr(open + 1, close - open - 1));
        rebased += fmt::format("{}{}{}\n", line.substr(0, open + 1), from_scene(path).generic_string(),
                               line.substr(close));
      } else {
        rebased += fmt::format("{}\n", line);
      }
    }
    return rebased;
  }

  /// A file stays among those that it includes.
  std::filesystem::path new_name_of_shader(const Value& name) {
    const std::optional<std::string> code = from_data_url(*name.text());
    if (!code) return from_scene(path_named_by(name));
    return keep(name_for(name, label_of(*name.text()).ends_with(".shader") ? ".shader" : ".gdshader"),
                with_includes_rebased(*code, name));
  }

  std::filesystem::path new_name_of_image(const Value& name) {
    if (const std::optional<std::string> bytes = from_data_url(*name.text())) {
      if (const std::optional<std::string> svg = svg_text(*bytes)) return keep(name_for(name, ".svg"), *svg);
      // Encoding it anew would lose the numbers that a shader may read under its clear parts.
      if (!label_of(*name.text()).empty() && bytes->starts_with("\x89PNG"))
        return keep(name_for(name, ".png"), *bytes);
      const Image image = decode_image(*bytes);
      return keep(name_for(name, ".png"), encode_png(image, transparency_of(image)));
    }
    const std::filesystem::path path = path_named_by(name);
    std::filesystem::path inside = from_scene(path);
    const bool usable =
        !inside.empty() && *inside.begin() != ".." && valid_utf8(inside.string()) == inside.string();
    if (usable) return inside;
    return keep(path.filename().string(),
                with_links_embedded(assets_.bytes(path)->bytes, path, assets_).bytes);
  }

  /// Under the first name that is free, or that holds these very bytes.
  std::filesystem::path keep(const std::string& wish, const std::string& bytes) {
    const std::filesystem::path first = valid_utf8(wish);
    for (int attempt = 1;; ++attempt) {
      std::filesystem::path name =
          attempt == 1 ? first.string()
                       : fmt::format("{}_{}{}", first.stem().string(), attempt, first.extension().string());
      const std::filesystem::path path = scene_.parent_path() / name;
      const auto planned = std::ranges::find(files, path, &FileToWrite::path);
      if (planned != files.end() ? planned->bytes == bytes : holds(path, bytes)) return name;
      std::error_code ignored;
      if (planned != files.end() || name == scene_.filename() || exists(symlink_status(path, ignored)))
        continue;
      files.push_back({path, bytes});
      return name;
    }
  }

  bool holds(const std::filesystem::path& path, const std::string& bytes) const {
    try {
      return path.filename() != scene_.filename() && read_file(path, bytes.size()) == bytes;
    } catch (const Failure&) {
      return false;
    }
  }

  std::filesystem::path scene_;
  Assets& assets_;
};

}  // namespace

std::vector<FileToWrite> files_for_imported(Value scene, const std::filesystem::path& destination,
                                            Assets& assets) {
  FileGatherer gatherer(destination, assets);
  for_each_file_mention(scene, [&gatherer](const FileMention& mention) { gatherer.gather(mention); });
  gatherer.files.push_back({destination, sealed_text(std::move(scene))});
  return std::move(gatherer.files);
}

}  // namespace fxreel
