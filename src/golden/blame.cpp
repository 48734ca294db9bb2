#include "golden/blame.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fxreel {
namespace {

using Lines = std::vector<std::string>;

void blame_files(const FrameRecord& recorded, const FrameRecord& now, Lines& lines) {
  // A file that comes or goes shows in the hash of the layer that names it.
  for (const auto& [file, hash] : now.files) {
    const auto before = recorded.files.find(file);
    if (before != recorded.files.end() && before->second != hash) lines.push_back(file + " changed");
  }
}

void blame_settings(const FrameRecord& recorded, const FrameRecord& now, Lines& lines) {
  std::map<std::string, std::string> all = recorded.settings;
  all.insert(now.settings.begin(), now.settings.end());
  for (const auto& setting : all) {
    const auto value_in = [&setting](const FrameRecord& record) {
      const auto found = record.settings.find(setting.first);
      return found != record.settings.end() ? found->second : "its default";
    };
    if (value_in(recorded) != value_in(now))
      lines.push_back(
          fmt::format("{} changed from {} to {}", setting.first, value_in(recorded), value_in(now)));
  }
}

Lines blame_layers(const FrameRecord& recorded, const FrameRecord& now) {
  std::map<std::string, const LayerRecord*> unmatched;
  for (const LayerRecord& layer : recorded.layers) unmatched[layer.name] = &layer;
  Lines lines;
  std::vector<const LayerRecord*> kept;  // in their order now
  for (const LayerRecord& layer : now.layers) {
    const auto before = unmatched.extract(layer.name);
    if (before.empty()) {
      lines.push_back(fmt::format("layer {}: added", layer.name));
      continue;
    }
    kept.push_back(before.mapped());
    if (kept.back()->hash != layer.hash)
      lines.push_back(fmt::format("layer {}: simulation changed", layer.name));
    if (kept.back()->parent != layer.parent)
      lines.push_back(fmt::format("layer {}: has another parent", layer.name));
  }
  for (const auto& layer : unmatched) lines.push_back(fmt::format("layer {}: removed", layer.first));
  if (!std::ranges::is_sorted(kept)) lines.emplace_back("the layers are in another order");
  return lines;
}

}  // namespace

bool state_changed(const FrameRecord& recorded, const FrameRecord& now) {
  return !std::ranges::equal(recorded.layers, now.layers, [](const LayerRecord& a, const LayerRecord& b) {
    return a.name == b.name && a.hash == b.hash;
  });
}

Lines changed_inputs(const FrameRecord& recorded, const FrameRecord& now) {
  constexpr std::size_t most_layers = 12;
  Lines lines;
  blame_files(recorded, now, lines);
  blame_settings(recorded, now, lines);
  Lines layers = blame_layers(recorded, now);
  if (layers.size() > most_layers) {
    layers[most_layers - 1] = fmt::format("and {} more changes to layers", layers.size() - most_layers + 1);
    layers.resize(most_layers);
  }
  lines.insert(lines.end(), layers.begin(), layers.end());
  return lines;
}

Lines causes_of_failure(const FrameRecord& recorded, const FrameRecord& now, Hash on_disk) {
  Lines lines = changed_inputs(recorded, now);
  if (on_disk != recorded.pixels) {
    lines.emplace_back(
        "the golden is not the picture that the manifest records: it was edited or merged, or an update was "
        "cut short");
  }
  if (!lines.empty()) return lines;
  if (recorded.driver == now.driver)
    return {"same simulation, assets and driver: fxreel draws it differently"};
  return {"same simulation, different driver", "recorded with " + recorded.driver, "now " + now.driver};
}

}  // namespace fxreel
