#include "import/pixi/sheet_frames.hpp"

#include <fmt/format.h>

#include <array>

#include "base/files.hpp"
#include "import/formats/fields.hpp"
#include "param/reader.hpp"
#include "sprites/atlas_file.hpp"

namespace fxreel::pixi {
namespace {

/// It looks past the scene's inputs, or every JSON file of the game would become one.
bool may_hold_frame(const std::filesystem::path& path, const std::string& name) try {
  const std::string bytes = read_file(path, limits::scene_file_bytes);
  return bytes.find("\"frame\"") != std::string::npos && bytes.find('"' + name + '"') != std::string::npos;
} catch (const Failure&) {
  return false;
}

}  // namespace

std::optional<ParticleImage> SheetFrames::find(const Value& name) {
  const auto frame_in = [&name](const SpriteSource& sheet) -> std::optional<ParticleImage> {
    for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
      if (sheet.frames[i].name != *name.text()) continue;
      Image image = sheet.draw(i);
      unpremultiply(image);
      return ParticleImage::holding(std::move(image));
    }
    return std::nullopt;
  };
  for (const auto& [path, sheet] : sheets_) {
    if (std::optional<ParticleImage> image = frame_in(sheet)) return image;
  }
  constexpr std::array<std::string_view, 1> endings{".json"};
  for (const Value& file : nearby_.ending_in(endings, name.where)) {
    const std::filesystem::path path = path_named_by(file);
    if (sheets_.contains(path) || !may_hold_frame(path, *name.text())) continue;
    try {
      if (std::optional<ParticleImage> image =
              frame_in(sheets_.emplace(path, read_atlas(files_, path)).first->second))
        return image;
    } catch (const Failure& failure) {
      refuse_at(name.where, fmt::format("cannot read {}: {}", path.string(), failure.what()));
    }
  }
  return std::nullopt;
}

}  // namespace fxreel::pixi
