#include "scene/preset_folders.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/job_context.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "scene/document.hpp"

namespace fxreel {
namespace {

/// By caseless name. The folder is read each time, since presets may be saved while a command watches.
std::map<std::string, std::filesystem::path> presets_in(const std::filesystem::path& folder) {
  std::map<std::string, std::filesystem::path> presets;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::filesystem::path& file = entry->path();
    const std::string name = caseless(file.stem().string());
    if (lower_case(file.extension().string()) != ".json" || name.starts_with('.')) continue;
    std::filesystem::path& known = presets[name];
    known = std::max(known, file);  // of Fire.json and fire.json the latter, in whatever order they come
  }
  return presets;
}

}  // namespace

const std::vector<std::filesystem::path>& preset_folders() { return JobContext::current().preset_folders; }

std::optional<std::filesystem::path> user_preset_file(const Value& name) {
  const Source* writer = name.where.source.get();
  if (writer != nullptr && writer->is_built_in()) return std::nullopt;
  std::optional<std::filesystem::path> found;
  for (const std::filesystem::path& folder : preset_folders()) {
    const std::map<std::string, std::filesystem::path> presets = presets_in(folder);
    const auto preset = presets.find(caseless(*name.text()));
    if (preset == presets.end()) continue;
    if (writer != nullptr && canonical_name(writer->name) == canonical_name(preset->second)) {
      found.reset();
    } else if (!found) {
      found = preset->second;
    }
  }
  return found;
}

std::vector<std::string> preset_names() {
  const std::vector<std::string> built_in = built_in_preset_names();
  std::set<std::string> names(built_in.begin(), built_in.end());
  for (const std::filesystem::path& folder : preset_folders()) {
    for (const auto& preset : presets_in(folder))
      names.insert(composed(lower_case(preset.second.stem().string())));
  }
  return {names.begin(), names.end()};
}

}  // namespace fxreel
