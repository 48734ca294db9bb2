#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "effects/effect_types.hpp"
#include "json/json.hpp"
#include "layers/layer_types.hpp"
#include "scene/controls.hpp"
#include "scene/document.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

enum class Topic { devices, targets, presets, types };
constexpr std::string_view names_of(Topic) { return "devices targets presets types"; }

constexpr Option topic_option{"WHAT", "", Option::Count::optional,
                              "devices, targets, presets or types (default: all)"};

struct Entry {
  std::string name;
  std::string line;  // what follows the name in the plain list
  Value::Object details;
};

Value screen_details(const Device& device, Orientation orientation) {
  const Screen screen = device.screen(orientation);
  const Insets insets = screen.insets;
  return Value::Object{
      {"width", screen.size.width},
      {"height", screen.size.height},
      {"insets", Value::Object{{"top", insets.top}, {"bottom", insets.bottom}, {"sides", insets.sides}}}};
}

std::vector<Entry> device_entries() {
  std::vector<Entry> entries;
  for (const Device& device : devices()) {
    const PixelSize size = device.screen(std::nullopt).size;
    const std::span<const std::string> aliases = std::span(device.names).subspan(1);
    entries.push_back({device.names.front(),
                       fmt::format("{:<10} {}{}", to_string(size), device.description,
                                   aliases.empty() ? "" : "; also " + listed(aliases)),
                       {{"aliases", Value::List(aliases.begin(), aliases.end())},
                        {"description", device.description},
                        {"width", size.width},
                        {"height", size.height},
                        {"scale", device.scale},
                        {"portrait", screen_details(device, Orientation::portrait)},
                        {"landscape", screen_details(device, Orientation::landscape)}}});
  }
  return entries;
}

std::vector<Entry> target_entries(const TargetTable& table) {
  std::vector<Entry> entries;
  for (const auto& [target, rules] : table.entries())
    entries.push_back(
        {target.name, fmt::format("{:<10} {}", to_string(target.pixels()), target.description), rules});
  return entries;
}

Entry preset_entry(const std::string& name) {
  const std::optional<std::filesystem::path> file = user_preset_file(name);
  Assets assets;
  Diagnostics errors;
  const Document preset =
      file ? open_document(file->string(), "", assets, errors).value_or(Document()) : built_in_preset(name);
  const std::string description = preset.root.text_at("description");
  const std::vector<std::string> tags = preset.tags();
  std::string line = errors.error_count() > 0 ? "This file cannot be read." : description;
  for (std::size_t i = 0; i < tags.size(); ++i)
    line += (i == 0 ? " [" : ", ") + tags[i] + (i + 1 == tags.size() ? "]" : "");
  const Value* controls = preset.root.find("controls");
  if (const std::vector<std::string> names = control_names(preset.root); !names.empty())
    line += " Controls: " + listed(names, "and") + '.';
  if (file) line += fmt::format(" ({})", file->string());
  return {name,
          std::string(trimmed(line)),
          {{"description", description},
           {"tags", Value::List(tags.begin(), tags.end())},
           {"controls", controls != nullptr ? *controls : Value::Object{}},
           {"file", file ? Value(file->string()) : Value()}}};
}

std::vector<Entry> preset_entries() {
  std::vector<Entry> entries;
  for (const std::string& name : preset_names()) entries.push_back(preset_entry(name));
  return entries;
}

std::vector<Entry> entries_of(Topic topic, const Arguments& arguments) {
  if (topic == Topic::targets) return target_entries(target_table_of(scene_options_of(arguments)));
  if (topic == Topic::devices) return device_entries();
  if (topic == Topic::presets) return preset_entries();
  std::vector<Entry> entries;
  const auto add = [&entries](const auto& type, std::string_view kind) {
    entries.push_back({std::string(type.name),
                       fmt::format("{:<7} {}", kind, type.sentence),
                       {{"kind", kind}, {"description", type.sentence}}});
  };
  for (const LayerType& type : layer_types()) add(type, "layer");
  for (const EffectType& type : effect_types()) add(type, "effect");
  return entries;
}

Outcome run_list(const Arguments& arguments) {
  const bool all = !arguments.has(topic_option);
  const std::vector<Topic> topics =
      all ? std::vector{Topic::devices, Topic::targets, Topic::presets, Topic::types}
          : std::vector{choice_of(arguments, topic_option, Topic::devices)};
  std::string text;
  Value::Object json;
  for (const Topic topic : topics) {
    if (all) text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", name_of(topic));
    Value::List items;
    for (Entry& entry : entries_of(topic, arguments)) {
      text += fmt::format("{}{:<20} {}\n", all ? "  " : "", entry.name, entry.line);
      entry.details.emplace(entry.details.begin(), "name", entry.name);
      items.emplace_back(std::move(entry.details));
    }
    json.emplace_back(name_of(topic), std::move(items));
  }
  print_result(arguments.has(option::json) ? to_json(json) : text);
  return Outcome::done;
}

}  // namespace

Command list_command() {
  return {"list",
          "List the devices, targets, presets and types",
          {"devices", "presets --json"},
          {topic_option, option::target_file, option::json},
          run_list};
}

}  // namespace fxreel
