#include "scene/target_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/request_field.hpp"
#include "json/json.hpp"
#include "param/codecs.hpp"
#include "scene/importing.hpp"

namespace fxreel {
namespace {

constexpr int target_format_version = 1;

/// Lays a file's entries over `all`, a key at a time.
void add_target_file(const Value& root, Value& all, Reader& reader) {
  int version = target_format_version;
  std::string dated;
  std::map<std::string, std::map<std::string, Value>> only_checked;
  Table table;
  table.add("version", version, "").within(1, target_format_version);
  table.add("dated", dated, "");
  table.add("targets", only_checked, "").required();
  if (!table.read(root, reader)) return;
  for (const Member& entry : *root.find("targets")->object()) {
    Value rules = Value::Object{{"dated", dated}};
    overlay(rules, entry.value);
    overlay(all, Value::Object{{lower_case(entry.key), rules}});
  }
}

std::vector<std::string> keys_in(const Value& object) {
  std::vector<std::string> keys;
  for (const Member& member : *object.object()) keys.push_back(member.key);
  return keys;
}

/// The names that an entry is like, the most general first.
std::vector<std::string> family_of(const Member& entry, const Value& all, Reader& reader) {
  const Reader::Step step(reader, "like");
  std::vector<std::string> family;
  for (const Value* like = entry.value.find("like"); like != nullptr;
       like = all.find(family.front())->find("like")) {
    const std::string name = like->text() != nullptr ? lower_case(*like->text()) : "";
    if (all.find(name) == nullptr) {
      reader.error(like->where, "no target has this name" + suggestion(name, keys_in(all)));
      break;
    }
    if (std::ranges::find(family, name) != family.end()) {
      reader.error(like->where, "these targets are like each other in a circle");
      break;
    }
    family.insert(family.begin(), name);
  }
  return family;
}

TargetTable::Entry read_target(const Member& entry, const Value& all, Reader& reader) {
  const Reader::Step step(reader, entry.key);
  StoreTarget target{.name = entry.key, .family = family_of(entry, all, reader)};
  Value rules = Value::Object{};
  for (const std::string& relative : target.family) overlay(rules, *all.find(relative));
  overlay(rules, entry.value);
  rules.erase("like");
  std::erase_if(*rules.object(), [](const Member& rule) { return rule.value.is_null(); });
  Codec<StoreTarget>::read(rules, target, {}, reader);
  return {target, *rules.object()};
}

std::optional<Value> parse_target_file(const std::filesystem::path& path, Diagnostics& diagnostics) {
  try {
    return parse_json(read_file(path, limits::scene_file_bytes), source_of_file(path), diagnostics);
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

}  // namespace

TargetTable::TargetTable(const std::optional<std::filesystem::path>& users_file) : users_file_(users_file) {
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  Value all = Value::Object{};
  add_target_file(embedded_json("src/scene/targets.json"), all, reader);
  if (users_file) {
    if (const auto root = parse_target_file(*users_file, diagnostics)) add_target_file(*root, all, reader);
  }
  const Reader::Step step(reader, "targets");
  for (const Member& member : *all.object()) {
    Entry entry = read_target(member, all, reader);
    if (!entry.target.size.empty()) entries_.push_back(std::move(entry));
  }
  diagnostics.throw_if_failed();
}

TargetChoice TargetTable::choose(std::string_view text) const {
  const auto refuse = [text](const std::string& reason) {
    return Failure(Fault::usage, fmt::format("{} {}: {}", field::target, text, reason));
  };
  const std::size_t colon = text.find(':');
  const std::string name = lower_case(trimmed(text.substr(0, colon)));
  std::vector<std::string> known;
  for (const Entry& entry : entries_) known.push_back(entry.target.name);
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) throw refuse("unknown target" + suggestion_or_choices(name, known));

  TargetChoice choice{entries_[static_cast<std::size_t>(found - known.begin())].target, {}, users_file_};
  if (colon == std::string_view::npos) return choice;
  choice.orientation = from_name<Orientation>(text.substr(colon + 1));
  if (!choice.orientation) throw refuse("the orientation must be portrait or landscape");
  if (!choice.target.turns && choice.sizes().front() != choice.target.pixels())
    throw refuse(fmt::format("{} takes only {}", name, to_string(choice.target.pixels())));
  return choice;
}

}  // namespace fxreel
