#include "golden/subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/spelling.hpp"
#include "draw/projection.hpp"
#include "golden/paths.hpp"
#include "json/json.hpp"
#include "media/text/installed_fonts.hpp"
#include "param/codecs.hpp"
#include "shots/reel.hpp"

namespace fxreel {
namespace {

/// Fit for a folder's name, and different for different texts.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : composed(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = std::isalnum(byte) != 0 || letter == '-' || letter == '_';
    encoded += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string device_of(const SceneRequest& request) {
  std::string device = "canvas";
  if (const auto* size = std::get_if<PixelSize>(&request.screen)) device = to_string(*size);
  if (const auto* choice = std::get_if<DeviceChoice>(&request.screen)) device = choice->label();
  for (const std::string& variant : request.variants) device += '+' + percent_encoded(variant);
  return device;
}

ScreenChoice choice_of(const TestScreen& screen) {
  if (screen.device) return *screen.device;
  return screen.size ? ScreenChoice(*screen.size) : CanvasScreen{};
}

Subject load_subject(const SceneRequest& request, Quality quality) {
  Assets assets;  // its own, so that it lists only what this scene reads
  Subject subject{device_of(request), request, load_scene(request, assets), quality, {}};
  if (std::max(subject.size().width, subject.size().height) > limits::output_side) {
    throw Failure(
        Fault::input,
        fmt::format("{}: a frame would be {} pixels, and the limit is {} a side; choose test.devices",
                    request.name, to_string(subject.size()), limits::output_side));
  }
  const std::filesystem::path folder = resolved_file(request.name).parent_path();
  for (const auto& [file, hash] : assets.files()) {
    // A scene's text shows in the state hashes, and its comments and layout are nobody's concern.
    if (assets.is_document(file)) continue;
    // The way to an installed font would depend on where the scene lies.
    const std::string name = is_installed_font(file)
                                 ? std::string(installed_font_label) + file.filename().string()
                                 : file.lexically_relative(folder).string();
    subject.files[composed(valid_utf8(name))] = hash;
  }
  for (const auto& [file, owners] : assets.take_properties()) {
    FileProperties& kept = subject.properties[composed(valid_utf8(file.lexically_relative(folder).string()))];
    for (const auto& [owner, properties] : owners) {
      for (const auto& [name, text] : properties)
        kept[valid_utf8(owner)][valid_utf8(name)] = kept_property(text);
    }
  }
  return subject;
}

void add_records(const Reel& reel, const ReelHashes& hashes, const std::string& shot,
                 std::vector<LayerRecord>& records) {
  const std::string prefix = shot.empty() ? "" : shot + '/';
  for (std::size_t i = 0; i < reel.shots().size(); ++i) {
    const std::string name = prefix + reel.shots()[i].shot->name;
    records.push_back({name, "shot", shot, hashes.shots[i].all});
    add_records(*reel.shots()[i].reel, hashes.shots[i], name, records);
  }
  const Scene& scene = reel.world().scene();
  for (const LayerId id : scene.layer_ids()) {
    const SceneLayer& layer = scene.layer(id);
    records.push_back({prefix + layer.name, std::string(layer.type.name),
                       layer.parent ? prefix + scene.layer(*layer.parent).name : shot,
                       hashes.own.layers[index_of(id)]});
  }
  if (hashes.own.camera) records.push_back({prefix + "(camera)", "camera", shot, *hashes.own.camera});
}

/// From the canvas's points to pixels from the top left.
Rect in_pixels(const Rect& rect, const Subject& subject) {
  const Projection projection(subject.settings().canvas, subject.loaded.stage.window, subject.size());
  Rect pixels = Rect::nothing();
  for (const Vec2 corner : rect.corners()) pixels.include(projection.project(at_depth(corner)).pixel());
  return pixels;
}

}  // namespace

Tolerance Subject::tolerance(const FrameRecord& golden, const std::string& driver) const {
  Tolerance tolerance = loaded.test.tolerance;
  tolerance.rounding = tolerance.rounding.value_or(golden.driver != driver);
  for (Region& region : tolerance.ignore) {
    const Rect pixels = in_pixels(region.rect(), *this);
    region = {pixels.min, pixels.size()};
  }
  return tolerance;
}

bool Subject::is_blank(const Image& image) const {
  // Whole pixels only, since one at the edge of a bar may be of either colour.
  const Rect frame =
      intersection(in_pixels(loaded.stage.frame, *this).grown({1e-6, 1e-6}), {{}, image.size().as_vector()});
  const auto left = static_cast<int>(std::ceil(frame.min.x));
  const auto top = static_cast<int>(std::ceil(frame.min.y));
  for (int y = top; y + 1 <= frame.max.y; ++y) {
    for (int x = left; x + 1 <= frame.max.x; ++x) {
      if (image.at(x, y) != image.at(left, top)) return false;
    }
  }
  return true;
}

SettingTexts Subject::settings_at(OutputTime time) const {
  SettingTexts texts;
  const Value changes = Codec<SceneSettings>::write(settings(), time.seconds);
  for (const Member& member : *changes.object())
    texts[member.key] =
        member.key == "background" ? to_hex(settings().background) : to_json_line(member.value);
  return texts;
}

FrameRecord Subject::record_of(FrameNumber frame, const Reel& reel) const {
  FrameRecord record{.frame = frame,
                     .settings = settings_at(settings().fps.time_of(frame)),
                     .files = files,
                     .layers = layer_records(reel, state_hashes(reel))};
  // Outside a loop, it decides which frames there are, and not what they show.
  if (!settings().loop) record.settings.erase("duration");
  record.settings.erase("loudness");
  if (quality != Quality::standard) record.settings["quality"] = name_of(quality);
  return record;
}

std::vector<std::string> Subject::variants() const {
  if (!request.variants.empty()) return {};
  Assets assets;
  std::vector<std::string> defined = variant_names(request.name, assets);
  if (!loaded.test.variants) return defined;
  for (const std::string& name : *loaded.test.variants) {
    if (std::ranges::find(defined, name) != defined.end()) continue;
    throw Failure(Fault::input, fmt::format(R"({}: test.variants: there is no variant "{}"{})", request.name,
                                            name, suggestion_or_choices(name, defined)));
  }
  return *loaded.test.variants;
}

std::string Subject::device_under(const std::string& variant) const {
  return device + '+' + percent_encoded(variant);
}

Subject Subject::under(const std::string& variant) const {
  SceneRequest varied = request;
  varied.variants.push_back(variant);
  return load_subject(varied, quality);
}

std::string default_setting(const std::string& key) {
  SceneSettings defaults;
  if (key == "background") return to_hex(defaults.background);
  if (key == "quality") return name_of(Quality::standard);
  for (const Parameter& parameter : table_of(defaults).parameters()) {
    if (parameter.key == key && !parameter.default_value.is_null())
      return to_json_line(parameter.default_value);
  }
  return "none";
}

std::vector<LayerRecord> layer_records(const Reel& reel, const ReelHashes& hashes) {
  std::vector<LayerRecord> records;
  add_records(reel, hashes, "", records);
  return records;
}

std::vector<Subject> load_subjects(const std::string& path, std::span<const SceneRequest> requests,
                                   Quality quality) {
  std::vector<Subject> subjects;
  const auto add = [&](SceneRequest request, const ScreenChoice& screen) {
    request.name = path;
    request.screen = screen;
    if (std::ranges::find(subjects, device_of(request), &Subject::device) == subjects.end())
      subjects.push_back(load_subject(request, quality));
  };
  if (std::holds_alternative<CanvasScreen>(requests.front().screen)) {
    SceneRequest request = requests.front();
    request.name = path;
    Assets assets;
    const TestPlan plan = load_scene(request, assets).test;
    for (const TestScreen& screen : plan.devices) add(request, choice_of(screen));
    if (!subjects.empty()) return subjects;
  }
  for (const SceneRequest& request : requests) add(request, request.screen);
  return subjects;
}

}  // namespace fxreel
