#include "golden/blame.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/request_field.hpp"
#include "golden/subject.hpp"

namespace fxreel {
namespace {

using Lines = std::vector<std::string>;

constexpr std::string_view no_other_cause = "same simulation, assets and driver: fxreel draws it differently";

void blame_files(const FrameRecord& recorded, const FrameRecord& now, Lines& lines) {
  // A file that comes or goes shows in the hash of the layer that names it.
  for (const auto& [file, hash] : now.files) {
    const auto before = recorded.files.find(file);
    if (before != recorded.files.end() && before->second != hash) lines.push_back(file + " changed");
  }
}

std::string setting_in(const SettingTexts& settings, const std::string& key) {
  const auto found = settings.find(key);
  return found != settings.end() ? found->second : default_setting(key);
}

Lines shortened(Lines layers) {
  constexpr std::size_t most_layers = 12;
  if (layers.size() > most_layers) {
    layers[most_layers - 1] = fmt::format("and {} more changes to layers", layers.size() - most_layers + 1);
    layers.resize(most_layers);
  }
  return layers;
}

Lines blame_parts(std::string_view kind, std::string_view changed,
                  const std::map<std::string, Hash>& recorded, const std::map<std::string, Hash>& now) {
  Lines lines;
  for (const std::string& name : changed_names(recorded, now)) {
    const std::string_view if_there_now = recorded.contains(name) ? changed : "added";
    lines.push_back(fmt::format("{} {}: {}", kind, name, now.contains(name) ? if_there_now : "removed"));
  }
  return lines;
}

void append(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

Lines blame_layers(const FrameRecord& recorded, const FrameRecord& now) {
  std::map<std::string, const LayerRecord*> unmatched;
  for (const LayerRecord& layer : recorded.layers) unmatched[layer.name] = &layer;
  const bool comparable = same_clock(recorded.settings, now.settings);
  Lines lines;
  std::vector<const LayerRecord*> kept;  // in their order now
  for (const LayerRecord& layer : now.layers) {
    const auto before = unmatched.extract(layer.name);
    if (before.empty()) {
      lines.push_back(fmt::format("layer {}: added", layer.name));
      continue;
    }
    kept.push_back(before.mapped());
    if (comparable && kept.back()->hash != layer.hash)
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

bool same_clock(const SettingTexts& recorded, const SettingTexts& now) {
  const auto is_same = [&](const std::string& key) {
    return setting_in(recorded, key) == setting_in(now, key);
  };
  return is_same("fps") && is_same("loop") && (!now.contains("loop") || is_same("duration"));
}

Lines changed_settings(const SettingTexts& recorded, const SettingTexts& now) {
  SettingTexts all = recorded;
  all.insert(now.begin(), now.end());
  // A frame's record has it only in a loop.
  if (recorded.contains("loop") != now.contains("loop")) all.erase("duration");
  Lines lines;
  for (const auto& [key, ignored] : all) {
    const std::string before = setting_in(recorded, key);
    const std::string after = setting_in(now, key);
    if (before == after) continue;
    lines.push_back(fmt::format("{} changed from {} to {}", key, before, after));
    if (key == "loop")
      lines.back() += fmt::format(R"(: it was recorded {} {} or the scene's "loop")",
                                  now.contains(key) ? "without" : "with", field::loop);
  }
  return lines;
}

std::set<std::string> changed_names(const std::map<std::string, Hash>& recorded,
                                    const std::map<std::string, Hash>& now) {
  std::vector<std::pair<std::string, Hash>> unmatched;
  std::ranges::set_symmetric_difference(recorded, now, std::back_inserter(unmatched));
  std::set<std::string> names;
  for (const auto& entry : unmatched) names.insert(entry.first);
  return names;
}

Lines changed_parts(const Trace& recorded, const Trace& now) {
  Lines lines = shortened(blame_parts("layer", "simulation changed", recorded.layers, now.layers));
  append(lines, blame_parts("sound", "plays differently", recorded.sounds, now.sounds));
  if (lines.empty() && recorded.all != now.all)
    lines.emplace_back("the layers are in another order, or under other parents");
  return lines;
}

Lines changed_inputs(const FrameRecord& recorded, const FrameRecord& now) {
  Lines lines;
  blame_files(recorded, now, lines);
  append(lines, changed_settings(recorded.settings, now.settings));
  append(lines, shortened(blame_layers(recorded, now)));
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
  if (recorded.driver == now.driver) return {std::string(no_other_cause)};
  return {"same simulation, different driver", "recorded with " + recorded.driver, "now " + now.driver};
}

void name_properties(Lines& causes, const PropertyRecords& recorded, const PropertyRecords& now) {
  const Lines lines = changed_properties(recorded, now);
  if (lines.empty()) return;
  std::erase(causes, no_other_cause);
  for (const auto& file : now) {
    if (recorded.contains(file.first)) std::erase(causes, file.first + " changed");
  }
  causes.insert(causes.begin(), lines.begin(), lines.end());
}

}  // namespace fxreel
