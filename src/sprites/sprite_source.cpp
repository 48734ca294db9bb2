#include "sprites/sprite_source.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "sprites/aseprite_picture.hpp"
#include "sprites/atlas_file.hpp"

namespace fxreel {

bool names_a_sprite_sheet(const std::filesystem::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return ending == ".ase" || ending == ".aseprite" || ending == ".json";
}

SpriteSource SpriteSource::load(InputFiles& files, const std::filesystem::path& path) {
  if (lower_case(path.extension().string()) == ".json") return read_atlas(files, path);
  const auto file = std::make_shared<const AsepriteFile>(files.bytes(path));
  SpriteSource source{.tags = file->tags, .is_from_aseprite = true, .key = file->source->hash};
  for (const AsepriteFile::Frame& frame : file->frames)
    source.frames.push_back({.size = file->size, .duration = frame.duration});
  source.draw = [file](std::size_t frame) { return picture_of(*file, frame); };
  return source;
}

SpriteSource::Tag tag_between(std::string name, std::size_t first, std::size_t last,
                              std::size_t frame_count) {
  if (first > last || first >= frame_count)
    throw Failure(Fault::input, fmt::format(R"(the tag "{}" runs from frame {} to {}, but there are {})",
                                            name, first, last, counted(frame_count, "frame")));
  SpriteSource::Tag tag{std::move(name), std::vector<std::size_t>(std::min(last + 1, frame_count) - first)};
  std::iota(tag.frames.begin(), tag.frames.end(), first);
  return tag;
}

void paste(const Image& image, PixelSize corner, Image& into) {
  const PixelRect part =
      PixelRect::all_of(into.size())
          .part_under(PixelRect{corner.width, corner.height, image.width(), image.height()}.as_rect());
  for (int y = part.y; y < part.y + part.height; ++y)
    std::copy_n(&image.at(part.x - corner.width, y - corner.height), part.width, &into.at(part.x, y));
}

}  // namespace fxreel
