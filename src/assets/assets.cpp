#include "assets/assets.hpp"

#include <utility>

#include "assets/svg_links.hpp"
#include "base/embedded.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"
#include "param/data_address.hpp"

namespace fxreel {

std::filesystem::path canonical_name(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path canonical =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : canonical;
}

void Assets::note_built_in(std::string_view path) {
  recent_built_ins_[path] = Hasher().add(embedded_file(path)).finish();
}

FileHashes Assets::take_recent() {
  FileHashes recent = std::exchange(recent_built_ins_, {});
  for (const std::filesystem::path& name : recent_) {
    if (const auto file = files_.find(name); file != files_.end()) recent.insert(*file);
  }
  recent_.clear();
  return recent;
}

Hash Assets::take_arrangement() {
  Hasher hasher;
  for (const std::filesystem::path& name : std::exchange(arrangement_, {})) {
    if (const auto file = files_.find(name); file != files_.end()) hasher.add(file->second);
  }
  spellings_.clear();
  return hasher.finish();
}

std::filesystem::path Assets::ask_for(const std::filesystem::path& path) {
  std::filesystem::path name = canonical_name(path);
  wanted_.insert(name);
  recent_.insert(name);
  std::error_code ignored;
  if (spellings_.insert(std::filesystem::absolute(path, ignored).lexically_normal()).second)
    arrangement_.push_back(name);
  return name;
}

std::string Assets::read(const std::filesystem::path& path, std::size_t most_bytes) {
  const std::filesystem::path name = ask_for(path);
  std::string bytes = read_file(path, most_bytes);
  refuse_lfs_pointer(bytes);
  files_[name] = Hasher().add(bytes).finish();
  return bytes;
}

std::string Assets::document(const std::filesystem::path& path) {
  documents_.insert(canonical_name(path));
  const auto stand_in = stand_ins_.find(canonical_name(path));
  if (stand_in == stand_ins_.end()) return read(path, limits::scene_file_bytes);
  files_[ask_for(path)] = Hasher().add(stand_in->second).finish();
  return stand_in->second;
}

void Assets::stand_in_for(const std::filesystem::path& path, std::string bytes) {
  stand_ins_[canonical_name(path)] = std::move(bytes);
}

std::shared_ptr<const Texture> Assets::texture(const std::filesystem::path& path, ImageUse use) {
  const bool is_embedded = is_data_address(path.native());
  KeptTexture& kept = textures_[{is_embedded ? path : ask_for(path), use}];
  if (!kept.texture) {
    WholeImage whole = is_embedded ? WholeImage{bytes(path)->bytes}
                                   : with_links_embedded(read(path, limits::asset_file_bytes), path, *this);
    auto [texture, corrections] = decode_texture(whole.bytes, use);
    texture.omissions = std::move(whole.omissions);
    kept = {std::make_shared<const Texture>(std::move(texture)), std::move(corrections),
            std::move(whole.links)};
  }
  for (const std::filesystem::path& link : kept.links) ask_for(link);
  for (const Correction correction : kept.corrections) note(correction);
  return kept.texture;
}

std::shared_ptr<const Texture> Assets::texture(const std::filesystem::path& path) {
  return texture(path, ImageUse::colors);
}

std::shared_ptr<const Texture> Assets::data_texture(const std::filesystem::path& path) {
  return texture(path, ImageUse::data);
}

Image Assets::image(const std::filesystem::path& path) {
  return decode_image(with_links_embedded(read(path, limits::asset_file_bytes), path, *this).bytes);
}

std::shared_ptr<const FileBytes> Assets::bytes(const std::filesystem::path& path) {
  // An address is no input of its own: the file that holds it is.
  if (std::optional<std::string> embedded = from_data_url(path.native())) {
    const Hash hash = Hasher().add(*embedded).finish();
    return std::make_shared<const FileBytes>(FileBytes{std::move(*embedded), hash});
  }
  const std::filesystem::path name = ask_for(path);
  std::shared_ptr<const FileBytes>& content = contents_[name];
  if (!content) {
    std::string bytes = read(path, limits::asset_file_bytes);
    content = std::make_shared<const FileBytes>(FileBytes{std::move(bytes), files_.at(name)});
  }
  return content;
}

FileVersion Assets::streamed(const std::filesystem::path& path) {
  const std::filesystem::path name = ask_for(path);
  if (const auto known = versions_.find(name); known != versions_.end()) return known->second;
  const FileVersion version = version_of_file(path);
  files_[name] = version.hash;
  return versions_[name] = version;
}

void Assets::note_property(const std::filesystem::path& file, const std::string& owner,
                           const std::string& property, const std::string& text) {
  properties_[canonical_name(file)][owner][property] = text;
}

}  // namespace fxreel
