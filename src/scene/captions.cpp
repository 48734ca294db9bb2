#include "scene/captions.hpp"

#include <fmt/format.h>

#include "import/formats/fields.hpp"
#include "world/clock.hpp"

namespace fxreel {

namespace {

/// White with a dark edge, low in the safe area, in lines that are short enough to read at a glance.
Value caption_style(const Stage& stage) {
  const Vec2 room = stage.safe_area.size();
  const double size = 0.05 * std::min(room.x, room.y);
  return Value::Object{{"type", "text"},
                       {"size", size},
                       {"width", std::min(0.9 * room.x, 26 * size)},
                       {"pin", "bottom"},
                       {"safe_area", true},
                       {"position", Value::List{0, 0.06 * room.y}},
                       {"outline", Value::Object{{"color", "#000000d0"}, {"width", size / 12}}}};
}

}  // namespace

void CaptionKeys::describe(Table& table) {
  table.add("file", file, "Its times are output time.").required();
  table.add(
      "mode", mode,
      "Whether they are drawn into the picture, carried as a track that a viewer can turn on, or both.");
  table.add("offset", offset, "Added to their times.").moment();
  table.add("style", style, "Keys of a `text` layer, for those that are drawn.")
      .otherwise("white with a dark edge");
}

std::vector<Caption> add_captions(Value& scene, const SceneSettings& settings, const Stage& stage,
                                  Reader& reader) {
  const Value* written = scene.find("captions");
  if (written == nullptr) return {};
  const Reader::Step step(reader, "captions");
  const std::size_t errors = reader.error_count();
  WrittenCaptions read;
  Codec<WrittenCaptions>::read(*written, read, {}, reader);
  if (reader.error_count() > errors) return {};
  const auto* file = std::get_if<NamedFile<CaptionFile>>(&*read);
  const CaptionKeys keys = file != nullptr ? CaptionKeys{*file} : std::get<CaptionKeys>(*read);

  std::vector<Caption> captions = keys.file.content->captions;
  for (Caption& caption : captions) {
    caption.start += keys.offset;
    caption.end += keys.offset;
  }
  std::erase_if(captions,
                [&](const Caption& each) { return each.end <= 0 || each.start >= settings.duration; });
  if (captions.empty()) {
    reader.warning(written->where, keys.file.content->captions.empty()
                                       ? "the file holds none"
                                       : R"(none of them falls within the scene; "offset" moves them)");
  }
  if (keys.mode == CaptionMode::track) return captions;

  Value style = located(caption_style(stage), written->where);
  if (const Value* own = written->find("style")) overlay(style, *own);
  const auto source = std::make_shared<const Source>(Source{keys.file.content->file});
  const Clock clock(settings.time_scale, settings.step_rate);
  if (scene.find("layers") == nullptr) scene.set("layers", Value::List{});
  Value::List* layers = scene.find("layers")->list();
  for (std::size_t i = 0; layers != nullptr && i < captions.size(); ++i) {
    Value& layer = layers->emplace_back(style);
    layer.where = {source, captions[i].line, 1};
    overlay(layer, located(Value::Object{{"name", fmt::format("caption#{}", i + 1)},
                                         {"text", captions[i].text},
                                         {"start", clock.scene_time({std::max(captions[i].start, 0.0)})},
                                         {"end", clock.scene_time({captions[i].end})}},
                           layer.where));
  }
  return keys.mode == CaptionMode::both ? captions : std::vector<Caption>();
}

CaptionTrack caption_track_of(const Scene& scene) {
  CaptionTrack track = scene.captions;
  for (const SceneShot& shot : scene.shots) {
    const CaptionTrack inner = caption_track_of(*shot.scene);
    if (track.language.empty()) track.language = inner.language;
    for (Caption caption : inner.captions) {
      caption.start = std::max(caption.start - shot.from, 0.0) + shot.start;
      caption.end = std::min(caption.end - shot.from + shot.start, shot.end);
      if (caption.start < caption.end) track.captions.push_back(std::move(caption));
    }
  }
  std::vector<Caption>& all = track.captions;
  std::stable_sort(all.begin(), all.end(),
                   [](const Caption& a, const Caption& b) { return a.start < b.start; });
  for (std::size_t i = 1; i < all.size(); ++i) all[i - 1].end = std::min(all[i - 1].end, all[i].start);
  return track;
}

}  // namespace fxreel
