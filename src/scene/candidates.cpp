#include "scene/candidates.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/job_context.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "json/json.hpp"
#include "layers/layer_types.hpp"
#include "scene/binding.hpp"
#include "scene/importing.hpp"
#include "shader/shader_file.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

constexpr const char* no_scene = "it is not a scene";

std::string ending_of(const fs::path& file) { return lower_case(file.extension().string()); }

bool is_layer(const Value& value) {
  return value.find("preset") != nullptr || find_layer_type(value.text_at("type")) != nullptr;
}

bool is_meant_as_scene(const Value& document) {
  const std::set<std::string> in_any_json{"$schema", "description", "tags", "test", "version"};
  return is_layer(document) || std::ranges::any_of(scene_keys(), [&](const std::string& key) {
           return !in_any_json.contains(key) && document.find(key) != nullptr;
         });
}

/// A game's data has keys such as `duration`, `type` and `layers` too.
bool is_plainly_a_scene(const Value& document) {
  const auto has_item = [&document](std::string_view key, const auto& fits) {
    const Value* items = document.find(key);
    return items != nullptr && items->list() != nullptr && std::ranges::any_of(*items->list(), fits);
  };
  const std::string type = document.text_at("type");
  return type == "hose" || type == "emitter" || !document.text_at("preset").empty() ||
         document.text_at("$schema").find("fxreel") != std::string::npos || has_item("layers", is_layer) ||
         has_item("shots", [](const Value& shot) { return shot.find("scene") != nullptr; });
}

struct Examined {
  Candidate alone;
  std::optional<std::string> reason_in_game;  // if it has none alone
  bool is_damaged = false;
  bool is_engine_file = false;
};

void examine_json(const Value& document, Examined& examined) {
  if (const Value* test = document.find("test")) examined.alone.test = *test;
  if (!is_meant_as_scene(document)) examined.alone.reason = no_scene;
  if (!is_plainly_a_scene(document)) examined.reason_in_game = no_scene;
}

Examined examined(const fs::path& file) {
  Examined result{{file}};
  std::string bytes;
  std::optional<ParsedFile> parsed;
  Diagnostics ignored;
  try {
    bytes = read_file(file, limits::scene_file_bytes);
    if (may_hold_a_scene(file)) {
      parsed = parse_importable(bytes, source_of_file(file), parse_json, ignored);
    } else if (std::optional<Value> json = parse_json(bytes, nullptr, ignored)) {
      examine_json(*json, result);
      return result;
    }
  } catch (const Failure&) {
    throw_if_stopped();  // loading it names any other cause
  }
  if (std::ranges::count(shader_endings(), ending_of(file)) > 0)
    result.reason_in_game = "it is a game's shader";
  if (!parsed) {
    result.is_damaged = true;
    if (std::error_code error;
        ending_of(file) == ".p" && fs::file_size(file, error) > limits::scene_file_bytes && !error)
      result.alone.reason = "it is too large for a libGDX effect";  // as Python's pickles often are
    if (!may_hold_a_scene(file) && ending_of(file) != ".jsonc") result.alone.reason = no_scene;
    const bool may_be_ours = bytes.find("\"layers\"") != std::string::npos;
    if (ending_of(file) == ".json" && !may_be_ours) result.reason_in_game = "it cannot be read as JSON";
  } else if (const Importer* importer = importer_of(*parsed)) {
    const std::string kind =
        importer->kind_of_neighbour != nullptr ? importer->kind_of_neighbour(*parsed) : "";
    if (!kind.empty()) result.alone.reason = "it is " + kind;
    result.alone.is_quiet = importer->frames_itself && !kind.empty();
    result.is_engine_file = importer->frames_itself && kind.empty();
  } else if (!is_scene(*parsed)) {
    result.alone.reason = "it is " + subject_of(*parsed);
  } else if (!is_importable(file)) {
    examine_json(parsed->root, result);
  }
  return result;
}

}  // namespace

bool may_hold_a_scene(const fs::path& file) { return ending_of(file) == ".json" || is_importable(file); }

Candidate examine(const fs::path& file) { return examined(file).alone; }

std::vector<Candidate> candidates_among(std::span<const fs::path> files) {
  std::vector<Examined> all;
  bool is_game = false;
  for (const fs::path& file : files) {
    throw_if_stopped();
    if (file.filename() == "project.godot") is_game = true;
    if (may_hold_a_scene(file) && all.emplace_back(examined(file)).is_engine_file) is_game = true;
  }
  std::vector<Candidate> candidates;
  for (Examined& each : all) {
    Candidate& candidate = candidates.emplace_back(std::move(each.alone));
    if (!is_game) continue;
    if (!candidate.reason) candidate.reason = std::move(each.reason_in_game);
    candidate.is_quiet = !each.is_damaged;
  }
  return candidates;
}

}  // namespace fxreel
