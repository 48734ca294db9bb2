#include <fmt/ranges.h>

#include <array>
#include <set>

#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "import/libgdx/emitter_hose.hpp"

namespace fxreel {
namespace libgdx {
namespace {

/// The editor asks for none, so teams have chosen their own.
constexpr std::array<std::string_view, 4> effect_endings{".p", ".pe", ".party", ".particle"};

bool has_effect_ending(const ParsedFile& file) {
  return file.format == FileFormat::text &&
         std::ranges::count(
             effect_endings,
             lower_case(std::filesystem::path(file.root.where.source->name).extension().string())) > 0;
}

std::string kind_beside_effects(const ParsedFile& file) {
  const std::string& bytes = *file.root.text();
  // Loading a pointer says how to get the file.
  if (starts_as_effect(bytes) || bytes.starts_with("version https://git-lfs")) return "";
  if (trimmed(bytes).empty()) return "an empty file";
  return trimmed(bytes).starts_with('{') && bytes.find("com.badlogic") != std::string::npos
             ? "a libGDX 3D effect"
             : "a file of another kind, such as Pascal or a Python pickle";
}

void note_properties(const EmitterText& text, const std::string& owner, InputFiles& files) {
  const std::filesystem::path file = text.sections.where.source->name;
  for (const Member& section : *text.sections.object()) {
    for (const Member& entry : *section.value.object())
      files.note_property(file, owner, section.key + "/" + entry.key, *entry.value.text());
  }
  std::vector<std::string> paths;
  for (const Value& path : text.image_paths) paths.push_back(last_part_of(*path.text()));
  files.note_property(file, owner, "Image Paths", fmt::format("{}", fmt::join(paths, ", ")));
}

/// None unless all are there, since a soft disc cannot be one frame among others.
std::vector<Sprite> sprites_of(const EmitterText& text, const Emitter& emitter, EffectImages& images,
                               const ImportContext& context) {
  if (text.image_paths.empty())
    context.warn(emitter.where,
                 fmt::format("the emitter {} names no image, so a soft disc stands in", summary(text.name)));
  std::vector<Sprite> sprites;
  for (const Value& path : text.image_paths) {
    if (sprites.size() == limits::particle_textures)
      refuse_at(path.where, fmt::format("this emitter has {} images, and the limit is {}",
                                        text.image_paths.size(), limits::particle_textures));
    std::optional<Sprite> sprite = images.find(path, emitter.premultiplied);
    if (!sprite) return {};
    sprites.push_back(std::move(*sprite));
    if (emitter.sprite_mode == SpriteMode::single) break;
  }
  return sprites;
}

Value scene_of_effect(const ParsedFile& file, const Value& /*own*/, const ImportContext& context) {
  const Location start{file.root.where.source, 1, 1};
  if (const std::string kind = kind_beside_effects(file); !kind.empty())
    refuse_at({start.source},
              fmt::format(R"(this is {}; a libGDX 2D effect has "- Delay -" as its second line)", kind));

  EffectImages images(start, context);
  std::set<std::string> names;
  std::vector<ImportedHose> hoses;
  for (const EmitterText& text : emitters_in(*file.root.text(), start.source)) {
    std::string name = hose_name_for(text.name);
    for (int number = 2; !names.insert(name).second; ++number)
      name = fmt::format("{}_{}", hose_name_for(text.name), number);
    note_properties(text, name, context.files);
    const Emitter emitter = Emitter::of(text);
    hoses.push_back(hose_of(emitter, name, sprites_of(text, emitter, images, context)));
  }
  return scene_of_hoses(std::move(hoses), start);
}

}  // namespace
}  // namespace libgdx

Importer libgdx_importer() {
  return {.subject = "a libGDX effect",
          .endings = {libgdx::effect_endings.begin(), libgdx::effect_endings.end()},
          .makes_emitter = false,
          .recognises = libgdx::has_effect_ending,
          .scene = libgdx::scene_of_effect,
          .kind_of_neighbour = libgdx::kind_beside_effects,
          .frames_itself = true};
}

}  // namespace fxreel
