#include "job/sheet_job.hpp"

#include "atlas/atlas_output.hpp"
#include "atlas/capture.hpp"
#include "base/file_version.hpp"
#include "base/parallel.hpp"
#include "base/request_field.hpp"
#include "job/sheet_plan.hpp"
#include "json/json.hpp"
#include "param/codecs.hpp"
#include "preview/preview_cache.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {

namespace {

namespace fs = std::filesystem;

/// Tells a later run that the atlas of a folder is as this one would write it.
class SheetStamp {
 public:
  SheetStamp(const PlannedOutput& output, const RenderRequest& request, const DriverInfo& driver) {
    const fs::path sheet = output.output.text();
    path_ = sheet.parent_path() / ".fxreel" / (sheet.filename().string() + ".atlas-stamp");
    inputs_.add(program_key()).add(driver.fingerprint()).add(to_json_line(request_value(request)));
    for (const SheetPlan::Effect& effect : output.sheet->effects) {
      inputs_.add(effect.name).add(effect.loaded.arrangement);
      for (const auto& [file, hash] : effect.loaded.files) inputs_.add(hash);
    }
  }

  std::optional<WrittenSheet> earlier() const {
    Value stamp = peek_at(path_).value_or(Value());
    const std::string key = stamp.text_at("key");
    stamp.erase("key");
    WrittenSheet sheet{.is_unchanged = true};
    Diagnostics ignored;
    Reader reader(ignored);
    try {
      if (table_of(sheet).read(stamp, reader) && key == key_of(sheet)) return sheet;
    } catch (const Failure&) {
      throw_if_stopped();  // else one of its files has gone
    }
    return std::nullopt;
  }

  void keep(const WrittenSheet& sheet) const {
    Value stamp = Codec<WrittenSheet>::write(sheet, 0);
    stamp.set("key", key_of(sheet));
    write_file(path_, to_json(stamp), Durability::crash);
  }

 private:
  std::string key_of(const WrittenSheet& sheet) const {
    Hasher hasher = inputs_;
    for (const std::string& file : sheet.files) hasher.add(file).add(version_of_file(file).hash);
    return to_string(hasher.finish());
  }

  fs::path path_;
  Hasher inputs_;
};

void note_faults(const SheetPlan::Effect& effect, const Capture::Result& result, bool fits,
                 std::vector<std::string>& warnings) {
  if (!result.cut_sides.empty()) {
    const std::vector<std::string> sides(result.cut_sides.begin(), result.cut_sides.end());
    warnings.push_back(fmt::format(
        "{}: warning: the effect is cut off at the {} of its cell; {}", effect.source, listed(sides, "and"),
        fits ? "it goes too far to fit"
             : fmt::format("without {}, {}, {} and {}, the cell fits it", field::size, field::device,
                           field::view, field::frames)));
  }
  if (fits && result.by_scale.front().used_part().empty())
    warnings.push_back(effect.source + ": warning: it draws nothing, so it has one empty frame");
}

void note_lost_light(const Atlas& atlas, const std::string& output, std::vector<std::string>& warnings) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> names;
  for (const Atlas::Entry& entry : atlas.entries) {
    if (entry.blend == SpriteBlend::premultiplied && !atlas.premultiplied)
      names.push_back(entry.animation->name);
  }
  if (names.empty()) return;
  if (names.size() > most_named) {
    names[most_named - 1] = fmt::format("{} others", names.size() - most_named + 1);
    names.resize(most_named);
  }
  warnings.push_back(
      fmt::format("{}: warning: the added light in {} looks right only on a dark level; {} keeps it on any",
                  output, listed(names, "and"), field::premultiplied));
}

/// By scale, and then by effect.
std::vector<std::vector<Animation>> animations_of(const PlannedOutput& output, const RenderRequest& request,
                                                  Renderer& renderer, std::vector<std::string>& warnings,
                                                  const EventHandler& tell) {
  const SheetPlan& plan = *output.sheet;
  const std::vector<double> scales = scales_of(*request.sprite_sheet);
  std::vector<Reach> reaches(plan.effects.size());
  in_parallel(reaches.size(),
              [&](std::size_t i) { reaches[i] = reach_of(plan.effects[i].loaded, plan.effects[i].frames); });

  std::size_t total = 0;
  for (std::size_t i = 0; i < reaches.size(); ++i)
    total += (plan.fits ? reaches[i].frames : plan.effects[i].frames).size() * scales.size();
  tell(event::OutputStarted{output.output.text(), std::max<std::size_t>(total, 1)});
  std::size_t done = 0;
  Capture capture(renderer, request.drawing.level(), request.debug ? Overlay::debug : Overlay::none,
                  [&](FrameNumber frame) {
                    if (done < total) tell(event::FrameDone{++done, frame});
                  });

  std::vector<std::vector<Animation>> animations(scales.size());
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    const SheetPlan::Effect& effect = plan.effects[i];
    const Color background = sets_key(request.loading, "background")
                                 ? effect.loaded.scene->settings.background
                                 : effect.loaded.exported.background;
    Capture::Result result = plan.fits ? capture.fitted(effect.loaded, reaches[i], background, scales)
                                       : capture.framed(effect.loaded, reaches[i], effect.frames, scales);
    note_faults(effect, result, plan.fits, warnings);
    for (std::size_t scale = 0; scale < scales.size(); ++scale)
      animations[scale].emplace_back(std::move(result.by_scale[scale])).name = effect.name;
  }
  tell(event::FramesDone());
  return animations;
}

WrittenSheet drawn_sheet(const PlannedOutput& output, const RenderRequest& request, Renderer& renderer,
                         const EventHandler& tell) {
  WrittenSheet sheet;
  AtlasOutput files(output.output.text(), request.sprite_sheet->engines, scales_of(*request.sprite_sheet));
  for (const std::vector<Animation>& animations :
       animations_of(output, request, renderer, sheet.warnings, tell)) {
    const Atlas atlas(animations, output.sheet->layout);
    files.add(atlas);
    if (sheet.frames > 0) continue;
    note_lost_light(atlas, output.output.text(), sheet.warnings);
    sheet.width = animations.front().cell.width;
    sheet.height = animations.front().cell.height;
    for (const Animation& animation : animations) sheet.frames += static_cast<int>(animation.frames.size());
  }
  for (const fs::path& file : files.commit()) sheet.files.push_back(file.string());
  return sheet;
}

}  // namespace

void WrittenSheet::describe(Table& table) {
  table.add("files", files, "");
  table.add("width", width, "");
  table.add("height", height, "");
  table.add("frames", frames, "");
  table.add("warnings", warnings, "");
}

WrittenSheet write_sheet(const PlannedOutput& output, const RenderRequest& request, Renderer& renderer,
                         const EventHandler& tell) {
  std::optional<SheetStamp> stamp;
  if (output.sheet->is_of_folder) stamp.emplace(output, request, renderer.driver());
  const std::optional<WrittenSheet> earlier = stamp ? stamp->earlier() : std::nullopt;
  const WrittenSheet sheet = earlier ? *earlier : drawn_sheet(output, request, renderer, tell);
  if (stamp && !earlier) stamp->keep(sheet);
  for (const std::string& warning : sheet.warnings) tell(event::Warning{warning});
  return sheet;
}

}  // namespace fxreel
