#include "preview/preview_cache.hpp"

#include <algorithm>
#include <cmath>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/processes.hpp"
#include "base/version.hpp"
#include "json/json.hpp"
#include "render/view.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {
namespace {

constexpr int cache_version = 1;
constexpr std::string_view cache_name = ".fxreel-preview.json";

std::optional<Hash> hash_of_file(const std::filesystem::path& path) {
  try {
    Hasher hasher;
    read_in_pieces(path, [&hasher](std::string_view piece) { hasher.add(piece); });
    return hasher.finish();
  } catch (const Failure&) {
    return std::nullopt;
  }
}

Value highlight_data(const Highlight& highlight) {
  return Value::Object{{"view", highlight.view ? view_text(*highlight.view) : ""},
                       {"frame", highlight.frame},
                       {"loop_start", highlight.loop_start},
                       {"loop_length", highlight.loop_length},
                       {"steady", highlight.steady},
                       {"visible", highlight.visible},
                       {"too_dark", highlight.too_dark},
                       {"endless", highlight.endless}};
}

std::optional<Highlight> highlight_from(const Value& data) {
  const auto number = [&data](std::string_view key, double most) {
    const Value* value = data.find(key);
    return value != nullptr && value->number() != nullptr ? std::clamp(*value->number(), 0.0, most) : 0;
  };
  const auto flag = [&data](std::string_view key) {
    return data.find(key) != nullptr && *data.find(key) == true;
  };
  constexpr Seconds far_too_long = 60;
  const Highlight highlight{parse_view(data.text_at("view")),
                            std::llround(number("frame", limits::seconds * limits::fps)),
                            number("loop_start", limits::seconds),
                            number("loop_length", far_too_long),
                            flag("steady"),
                            flag("visible"),
                            flag("too_dark"),
                            flag("endless")};
  return highlight_data(highlight) == data ? std::optional(highlight) : std::nullopt;
}

/// A cache may have been edited or merged, and what it lists can be removed.
bool stays_inside(const std::filesystem::path& file) {
  return file.is_relative() && std::find(file.begin(), file.end(), "..") == file.end();
}

}  // namespace

PreviewCache::PreviewCache(std::filesystem::path folder) : folder_(std::move(folder)) {
  const std::optional<Value> data = peek_at(folder_ / cache_name);
  if (data && data->find("version") != nullptr && *data->find("version") == cache_version) read(*data);
}

void PreviewCache::read(const Value& data) {
  const auto members_of = [&data](std::string_view key) {
    const Value* part = data.find(key);
    return part != nullptr && part->object() != nullptr ? *part->object() : Value::Object();
  };
  driver_ = data.text_at("driver");
  for (const Member& member : members_of("highlights")) {
    if (const auto highlight = highlight_from(member.value)) highlights_[member.key] = {*highlight};
  }
  for (const Member& member : members_of("files")) {
    if (stays_inside(member.key))
      files_[member.key] = {member.value.text_at("key"), member.value.text_at("content")};
  }
}

Highlight PreviewCache::highlight(Hash key, const std::function<Highlight()>& find) {
  const std::string name = to_string(key);
  const Highlight found = highlights_.contains(name) ? highlights_.at(name).highlight : find();
  highlights_[name] = {found, true};
  return found;
}

std::string PreviewCache::content_of(const std::string& file) const {
  const std::optional<Hash> hash = hash_of_file(folder_ / file);
  return hash ? to_string(*hash) : "unreadable";
}

bool PreviewCache::has(const std::string& file, Hash key) {
  const auto found = files_.find(file);
  if (found == files_.end() || found->second.key != to_string(key)) return false;
  KeptFile& kept = found->second;
  kept.used = kept.used || kept.content == content_of(file);
  return kept.used;
}

bool PreviewCache::provide(const std::string& file, Hash key,
                           const std::function<void(const std::filesystem::path&)>& make) {
  if (has(file, key)) return false;
  make(folder_ / file);
  files_[file] = {to_string(key), content_of(file), true};
  return true;
}

void PreviewCache::remove_unused() {
  std::error_code ignored;
  for (const auto& [file, kept] : files_) {
    if (!kept.used && kept.content == content_of(file)) std::filesystem::remove(folder_ / file, ignored);
  }
  const auto is_unused = [](const auto& entry) { return !entry.second.used; };
  std::erase_if(files_, is_unused);
  std::erase_if(highlights_, is_unused);
}

void PreviewCache::save() const {
  Value::Object highlights;
  for (const auto& [key, kept] : highlights_) highlights.emplace_back(key, highlight_data(kept.highlight));
  Value::Object files;
  for (const auto& [file, kept] : files_)
    files.emplace_back(file, Value::Object{{"key", kept.key}, {"content", kept.content}});
  update_file(
      folder_ / cache_name,
      to_json(Value::Object{
          {"version", cache_version}, {"driver", driver_}, {"highlights", highlights}, {"files", files}}));
}

void update_file(const std::filesystem::path& path, std::string_view bytes) {
  try {
    if (read_file(path, bytes.size()) == bytes) return;
  } catch (const Failure&) {
    // It is missing or longer.
  }
  write_file(path, bytes);
}

Hash program_key() {
  static const Hash key = Hasher().add(release()).add(hash_of_file(own_program()).value_or(Hash{})).finish();
  return key;
}

}  // namespace fxreel
