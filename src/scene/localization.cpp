#include "scene/localization.hpp"

#include <fmt/format.h>

#include "param/codecs.hpp"

namespace fxreel {

namespace {

/// With the path that messages give it. A shot that is written in place has its turn later.
void for_each_text(Value& value, Reader& reader, const std::function<void(Value&)>& visit) {
  if (Value::List* items = value.list()) {
    for (std::size_t i = 0; i < items->size(); ++i) {
      const Reader::Step step(reader, i);
      for_each_text((*items)[i], reader, visit);
    }
  } else if (Value::Object* members = value.object()) {
    for (Member& member : *members) {
      const bool is_later = (member.key == "scene" && member.value.object() != nullptr) ||
                            (member.key == "set" && value.find("scene") != nullptr);
      if (is_later || member.key == "variants" || member.key == "description" ||
          StringKeys::has_key(member.key))
        continue;
      const Reader::Step step(reader, member.key);
      for_each_text(member.value, reader, visit);
    }
  } else if (value.text() != nullptr && value.text()->find_first_of("{}") != std::string::npos &&
             !value.text()->starts_with("data:")) {
    Location where = value.where;
    visit(value);
    value.where = std::move(where);
  }
}

std::string with_braces_doubled(const std::string& text) {
  return replace_all(replace_all(text, "{", "{{"), "}", "}}");
}

/// Those of each table's first language.
std::vector<std::string> keys_in(const std::vector<std::shared_ptr<const StringTable>>& tables) {
  std::vector<std::string> keys;
  for (const std::shared_ptr<const StringTable>& table : tables) {
    if (table->languages.empty()) continue;
    for (const auto& entry : table->languages.front().entries) keys.push_back(entry.first);
  }
  return keys;
}

}  // namespace

void StringKeys::describe(Table& table) {
  table
      .add("strings", files,
           "Tables whose texts replace each `{key}` in the scene. Each of their languages is a variant.")
      .otherwise("none");
  table
      .add("language", language,
           "The one that it has without a variant. If no table has it, the keys are its texts.")
      .otherwise("the tables' first");
}

Localization::Localization(const Value& scene, InputFiles& files, Localization outer)
    : Localization(std::move(outer)) {
  Value written = Value::Object{};
  for (const char* key : {"strings", "language"}) {
    if (const Value* value = scene.find(key)) written.set(key, *value);
  }
  StringKeys keys;
  Diagnostics ignored;
  Reader reader(ignored, &files);
  is_broken_ = !table_of(keys).read(written, reader) || is_broken_;

  std::vector<StringKeys::File> own;
  if (keys.files && !is_broken_) {
    const auto* one = std::get_if<StringKeys::File>(&*keys.files);
    own = one != nullptr ? std::vector{*one} : std::get<std::vector<StringKeys::File>>(*keys.files);
  }
  const auto known = [this](const std::string& name) {
    return std::ranges::find_if(languages_,
                                [&name](const std::string& each) { return is_same_language(each, name); });
  };
  for (std::size_t i = 0; i < own.size(); ++i) {
    tables_.insert(tables_.begin() + static_cast<std::ptrdiff_t>(i), own[i].content);
    for (const StringTable::Language& each : own[i].content->languages) {
      if (known(each.name) == languages_.end()) languages_.push_back(each.name);
    }
  }
  if (keys.language) {
    if (known(*keys.language) == languages_.end()) languages_.push_back(language_of_keys_ = *keys.language);
    const auto first = known(*keys.language);
    std::rotate(languages_.begin(), first, first + 1);
  }
  if (language_.empty() && !languages_.empty()) language_ = languages_.front();
}

void Localization::fill(Value& value, Reader& reader) const {
  if (!tables_.empty()) for_each_text(value, reader, [&](Value& text) { text = filled(text, reader); });
}

void Localization::finish(Value& value) const {
  Diagnostics none;
  Reader reader(none);
  const auto halve = [](Value& text) { text = replace_all(replace_all(*text.text(), "{{", "{"), "}}", "}"); };
  if (!tables_.empty()) for_each_text(value, reader, halve);
}

std::string Localization::filled(const Value& text, Reader& reader) const {
  std::string result;
  std::string_view rest = *text.text();
  for (std::size_t open = rest.find('{');
       open != std::string_view::npos && result.size() < limits::scene_file_bytes; open = rest.find('{')) {
    const std::size_t close = rest.find_first_of("{}", open + 1);
    if (close == std::string_view::npos) break;
    const bool is_key = rest[close] == '}' && close > open + 1;
    result +=
        is_key
            ? std::string(rest.substr(0, open)) +
                  with_braces_doubled(text_for(rest.substr(open + 1, close - open - 1), text.where, reader))
            : std::string(rest.substr(0, close + 1));
    rest.remove_prefix(close + 1);
  }
  return result.append(rest);
}

std::string Localization::text_for(std::string_view key, const Location& where, Reader& reader) const {
  if (key == "language") return language_;
  std::string place;  // of an empty entry, or else of the table that lacks it
  bool is_known = false;
  for (const std::shared_ptr<const StringTable>& table : tables_) {
    for (const StringTable::Language& each : table->languages) {
      const auto entry = each.entries.find(key);
      is_known = is_known || entry != each.entries.end();
      if (!is_same_language(each.name, language_)) continue;
      if (entry != each.entries.end() && !entry->second.text.empty()) return entry->second.text;
      if (entry != each.entries.end()) place = fmt::format("{}:{}", table->file, entry->second.line);
      if (place.empty()) place = table->file;
    }
  }
  // With gettext, a context comes before the text.
  if (is_same_language(language_, language_of_keys_)) return std::string(key.substr(key.find('|') + 1));
  if (is_known) {
    reader.error(where, fmt::format(R"("{}" has no translation for {} in {})", key, language_,
                                    place.empty() ? tables_.front()->file : place));
  } else {
    const std::string hint = suggestion(key, keys_in(tables_));
    reader.error(where, fmt::format(R"({} has no string "{}"{})", tables_.front()->file, key,
                                    hint.empty() ? R"(; for a brace itself, write "{{")" : hint));
  }
  return std::string(key);
}

}  // namespace fxreel
