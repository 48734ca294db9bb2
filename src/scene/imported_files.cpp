#include "scene/imported_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/svg_links.hpp"
#include "base/files.hpp"
#include "json/json.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"
#include "media/image/svg_reader.hpp"
#include "param/reader.hpp"
#include "scene/import_seal.hpp"

namespace fxreel {
namespace {

class ImageGatherer {
 public:
  ImageGatherer(std::filesystem::path scene, Assets& assets) : scene_(std::move(scene)), assets_(assets) {}

  void gather(Value& value) {
    if (Value::List* items = value.list()) {
      for (Value& item : *items) gather(item);
    }
    if (value.object() == nullptr) return;
    for (Member& member : *value.object()) {
      const bool is_image = member.key == "texture" || member.key == "image" || member.key == "file";
      if (is_image && value.text_at("type") == "shader") {
        // It stays among the files that it includes.
        if (const std::filesystem::path path = path_named_by(member.value); exists(path))
          member.value = from_scene(path).generic_string();
      } else if (is_image && member.value.text() != nullptr) {
        member.value = new_name_of(member.value).generic_string();
      } else {
        gather(member.value);
      }
    }
  }

  std::vector<FileToWrite> files;

 private:
  std::filesystem::path from_scene(const std::filesystem::path& path) const {
    return canonical_name(path).lexically_relative(
        canonical_name(scene_.has_parent_path() ? scene_.parent_path() : "."));
  }

  std::filesystem::path new_name_of(const Value& name) {
    if (const std::optional<std::string> bytes = from_data_url(*name.text())) {
      if (const std::optional<std::string> svg = svg_text(*bytes))
        return keep(scene_.stem().string() + ".svg", *svg);
      const Image image = decode_image(*bytes);
      return keep(scene_.stem().string() + ".png", encode_png(image, transparency_of(image)));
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
  ImageGatherer gatherer(destination, assets);
  gatherer.gather(scene);
  gatherer.files.push_back({destination, sealed_text(std::move(scene))});
  return std::move(gatherer.files);
}

}  // namespace fxreel
