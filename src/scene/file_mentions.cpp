#include "scene/file_mentions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/text.hpp"
#include "param/data_address.hpp"
#include "param/reader.hpp"
#include "shader/source_files.hpp"

namespace fxreel {
namespace {

using MentionVisitor = std::function<void(const FileMention&)>;

bool names_a_file(const Value& name) {
  std::error_code ignored;
  return holds_data_address(name) || std::filesystem::is_regular_file(path_named_by(name), ignored);
}

std::optional<FileMention::Kind> kind_named_by(std::string_view key, bool is_of_a_shader) {
  if (key == "shader" || (is_of_a_shader && key == "file")) return FileMention::Kind::shader;
  if (key == "texture" || key == "image" || key == "file") return FileMention::Kind::image;
  return std::nullopt;
}

/// `kind` is what a text at `value` would name.
void visit_mentions(Value& value, std::optional<FileMention::Kind> kind, const std::string& layer,
                    const MentionVisitor& visit) {
  if (value.text() != nullptr) {
    if (kind ? names_a_file(value) : holds_data_address(value))
      visit({value, kind.value_or(FileMention::Kind::image), layer});
  } else if (Value::List* items = value.list()) {
    for (Value& item : *items) visit_mentions(item, kind, layer, visit);
  } else if (Value::Object* members = value.object()) {
    const std::string name = value.text_at("name");
    const std::string& owner = name.empty() ? layer : name;
    const bool is_shader = kind == FileMention::Kind::shader || value.text_at("type") == "shader";
    for (Member& member : *members) {
      if (member.key == "inputs" && member.value.object() != nullptr) {
        for (Member& input : *member.value.object())
          visit_mentions(input.value, FileMention::Kind::image, owner, visit);
      } else if (member.key != "text") {
        visit_mentions(member.value, kind_named_by(member.key, is_shader), owner, visit);
      }
    }
  }
}

/// One that every file system takes.
std::string stem_for(std::string layer) {
  constexpr std::size_t longest = 48;
  std::ranges::replace_if(
      layer,
      [](unsigned char letter) { return letter > 127 || (std::isalnum(letter) == 0 && letter != '-'); }, '_');
  return layer.empty() ? "embedded" : layer.substr(0, longest);
}

/// Code for Godot 3 keeps that version's ending, which tells it once it has left its project.
std::string_view ending_for(const FileMention& mention, InputFiles& files) {
  const std::string_view type = media_type_of(*mention.name.text());
  if (mention.kind == FileMention::Kind::image) return type == "image/svg+xml" ? ".svg" : ".png";
  const Source* source = mention.name.where.source.get();
  return source != nullptr && is_in_godot_3_project(*source, files).value_or(false) ? ".shader" : ".gdshader";
}

}  // namespace

void for_each_file_mention(Value& scene, const MentionVisitor& visit) {
  visit_mentions(scene, std::nullopt, "", visit);
}

void shorten_file_names(Value& scene, InputFiles& files) {
  std::map<std::string, std::string> labels;  // by address
  std::set<std::string> taken;
  const auto free_label = [&](const FileMention& mention) {
    const std::string stem = stem_for(mention.layer);
    const std::string_view ending = ending_for(mention, files);
    std::string label = fmt::format("{}{}", stem, ending);
    for (int number = 2; !taken.insert(lower_case(label)).second; ++number)
      label = fmt::format("{}_{}{}", stem, number, ending);
    return label;
  };
  for_each_file_mention(scene, [&](const FileMention& mention) {
    Location where = mention.name.where;
    if (holds_data_address(mention.name)) {
      std::string& label = labels[*mention.name.text()];
      if (label.empty()) label = free_label(mention);
      mention.name = with_label(*mention.name.text(), label);
    } else {
      const std::filesystem::path path = path_named_by(mention.name);
      where.source = std::make_shared<const Source>(
          Source{where.source ? where.source->name : path.string(), path.parent_path()});
      mention.name = path.filename().string();
    }
    mention.name.where = std::move(where);
  });
}

}  // namespace fxreel
