#include "scene/footage_shot.hpp"

#include "import/formats/fields.hpp"
#include "playback/media_cut.hpp"

namespace fxreel {

namespace {

bool ends_with_one_of(const Value& name, std::string_view endings) {
  if (name.text() == nullptr) return false;
  const std::string ending = lower_case(std::filesystem::path(*name.text()).extension().string());
  const std::vector<std::string_view> known = split(endings, ' ');
  return std::ranges::find(known, ending) != known.end();
}

bool names_a_still(const Value& name) {
  return ends_with_one_of(name, ".png .jpg .jpeg .webp .avif .tif .tiff .bmp .tga .exr .svg");
}

}  // namespace

bool names_footage(const Value& name) {
  return names_a_still(name) ||
         ends_with_one_of(
             name, ".mp4 .m4v .mov .mkv .webm .avi .flv .ts .mts .m2ts .mpg .mpeg .mxf .ogv .wmv .gif");
}

std::optional<Document> footage_as_scene(const Value& name, const std::string& path_of_name, Assets& assets,
                                         Diagnostics& diagnostics) {
  Reader reader(diagnostics, &assets);
  const Reader::Step step(reader, path_of_name);
  const bool is_still = names_a_still(name);
  Value scene = Value::Object{};
  if (is_still) {
    if (!reader.texture(name)) return std::nullopt;
  } else {
    MediaFile file;
    Codec<MediaFile>::read(name, file, {}, reader);
    if (!file.index) return std::nullopt;
    if (file.index->video)
      scene.set("duration", std::clamp(file.index->video->length, 0.001, limits::seconds));
  }
  scene.set("layers", Value::List{Value::Object{
                          {"type", is_still ? "image" : "video"}, {"name", "footage"}, {"size", "frame"}}});
  scene = located(std::move(scene), name.where);
  scene.find("layers")->list()->front().set("file", name);
  return Document{std::move(scene), canonical_name(path_named_by(name)).string()};
}

}  // namespace fxreel
