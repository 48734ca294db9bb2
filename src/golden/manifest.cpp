#include "golden/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/request_field.hpp"
#include "golden/hash_codec.hpp"
#include "json/json.hpp"
#include "param/codecs.hpp"

namespace fxreel {

namespace {

struct ManifestFile : Manifest {
  int version = 0;

  void describe(Table& table) {
    table.add("version", version, "").within(1, manifest_version).required();
    table.add("source", source, "").required();
    table.add("devices", devices, "").required();
    table.add("timelines", timelines, "");
  }
};

/// Paths are made from these, so none may lead out of the scene's folder or name a file twice.
void check_devices(const Value& devices, Diagnostics& diagnostics) {
  for (const Member& device : *devices.object()) {
    const std::string path = "devices." + device.key;
    if (device.key.empty() || device.key.starts_with('.') ||
        device.key.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      diagnostics.error(device.where, path, "this is not the name of a device's folder");
    }
    std::set<double> frames;
    for (const Value& record : *device.value.list()) {
      const Value& frame = *record.find("frame");
      if (!frames.insert(as_number(frame).value_or(0)).second)
        diagnostics.error(frame.where, path, fmt::format("frame {} is recorded twice", summary(frame)));
    }
  }
}

/// Reports the first line that git has marked, which would otherwise read as a puzzling syntax error.
void check_merged(std::string_view bytes, const std::shared_ptr<const Source>& source,
                  Diagnostics& diagnostics) {
  int line = 0;
  for (const std::string_view text : split(bytes, '\n')) {
    ++line;
    if (text.starts_with("<<<<<<< "))
      return diagnostics.error({source, line, 1}, "",
                               fmt::format("a merge conflict; take either side and run {}", field::update));
  }
}

Value as_value(const FrameRecord& record) {
  Value value = Value::Object{{"frame", record.frame}, {"picked_by", name_of(record.picked_by)}};
  if (record.screen_by_option) value.set("screen_by_option", true);
  value.set("pixels", to_string(record.pixels));
  value.set("driver", record.driver);
  value.set("settings", Codec<decltype(record.settings)>::write(record.settings, 0));
  value.set("files", Codec<decltype(record.files)>::write(record.files, 0));
  Value::List layers;
  for (const LayerRecord& layer : record.layers) {
    Value& entry = layers.emplace_back(Value::Object{{"name", layer.name}, {"type", layer.type}});
    if (!layer.parent.empty()) entry.set("parent", layer.parent);
    entry.set("hash", to_string(layer.hash));
  }
  value.set("layers", std::move(layers));
  return value;
}

}  // namespace

void LayerRecord::describe(Table& table) {
  table.add("name", name, "").required();
  table.add("type", type, "").required();
  table.add("parent", parent, "");
  table.add("hash", hash, "").required();
}

void FrameRecord::describe(Table& table) {
  table.add("frame", frame, "").within(0, limits::seconds * limits::fps).required();
  table.add("picked_by", picked_by, "").required();
  table.add("screen_by_option", screen_by_option, "");
  table.add("pixels", pixels, "").required();
  table.add("driver", driver, "").required();
  table.add("settings", settings, "");
  table.add("files", files, "");
  table.add("layers", layers, "").required();
}

const FrameRecord* Manifest::find(const std::string& device, FrameNumber frame) const {
  const auto records = devices.find(device);
  if (records == devices.end()) return nullptr;
  const auto record = std::ranges::lower_bound(records->second, frame, {}, &FrameRecord::frame);
  return record != records->second.end() && record->frame == frame ? &*record : nullptr;
}

const TimelineRecord* Manifest::timeline(const std::string& device) const {
  const auto record = timelines.find(device);
  return record != timelines.end() ? &record->second : nullptr;
}

void Manifest::put(const std::string& device, FrameRecord record) {
  std::vector<FrameRecord>& records = devices[device];
  std::erase_if(records, [&record](const FrameRecord& old) { return old.frame == record.frame; });
  const auto place = std::ranges::lower_bound(records, record.frame, {}, &FrameRecord::frame);
  records.insert(place, std::move(record));
}

void Manifest::erase(const std::string& device, FrameNumber frame) {
  std::erase_if(devices[device], [frame](const FrameRecord& record) { return record.frame == frame; });
  if (!devices[device].empty()) return;
  devices.erase(device);
  timelines.erase(device);
}

Manifest parse_manifest(std::string_view bytes, const std::filesystem::path& file) {
  const auto source = std::make_shared<const Source>(Source{file.string(), file.parent_path()});
  Diagnostics diagnostics;
  check_merged(bytes, source, diagnostics);
  diagnostics.throw_if_failed();
  const Value root = parse_json(bytes, source, diagnostics).value_or(Value());
  // Before its keys are checked, which would only bury this under those that we do not know yet.
  if (const Value* version = root.find("version");
      version != nullptr && as_number(*version) > manifest_version) {
    diagnostics.error(
        version->where, "version",
        fmt::format("this manifest is version {}, but this fxreel reads up to version {}; it needs "
                    "a newer fxreel",
                    summary(*version), manifest_version));
  }
  diagnostics.throw_if_failed();

  ManifestFile manifest;
  Reader reader(diagnostics);
  if (table_of(manifest).read(root, reader)) check_devices(*root.find("devices"), diagnostics);
  diagnostics.throw_if_failed();
  for (auto& timeline : manifest.timelines) timeline.second.complete_variants();
  for (auto& device : manifest.devices) std::ranges::sort(device.second, {}, &FrameRecord::frame);
  return {std::move(manifest.source), std::move(manifest.devices), std::move(manifest.timelines)};
}

std::string manifest_text(const Manifest& manifest) {
  Value::Object devices;
  for (const auto& [device, records] : manifest.devices) {
    Value::List frames;
    for (const FrameRecord& record : records) frames.push_back(as_value(record));
    devices.emplace_back(device, std::move(frames));
  }
  Value::Object timelines;
  for (const auto& [device, record] : manifest.timelines)
    timelines.emplace_back(device, timeline_as_value(record));
  return to_json(Value::Object{{"version", manifest_version},
                               {"source", manifest.source},
                               {"devices", devices},
                               {"timelines", timelines}});
}

Hash pixel_hash(const Image& image) {
  // A pixel is four single bytes, so its memory is the same on every host.
  return Hasher().add(image.size().as_vector()).add_memory(image.pixels()).finish();
}

}  // namespace fxreel
