#include "import/libgdx/effect_file.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "import/libgdx/text_lines.hpp"

namespace fxreel::libgdx {
namespace {

constexpr std::size_t most_emitters = 1'000;
constexpr std::size_t most_sections = 100;   // of one emitter
constexpr std::size_t most_entries = 4'096;  // of one section

/// "Life" for "- Life -". Empty for any other line.
std::string_view title_of(const Line& line) {
  const std::string_view text = line.text;
  return text.size() > 4 && text.starts_with("- ") && text.ends_with(" -")
             ? trimmed(text.substr(1, text.size() - 2))
             : "";
}

bool opens_emitter(const Line& line) { return title_of(line) == "Delay"; }

void add_entry(const Line& line, Value& section) {
  const auto entry = line.entry();
  if (!entry)
    refuse_at(line.where,
              fmt::format(R"(expected "key: value" or "- Title -", found {})", summary(line.text)));
  if (section.find(entry->first) != nullptr)
    refuse_at(line.where, fmt::format("{} is given twice; a section's title may be missing above it",
                                      summary(entry->first)));
  if (section.object()->size() == most_entries)
    refuse_at(line.where,
              fmt::format("this section has more than {} lines, which is the limit", most_entries));
  section.set(entry->first, located(entry->second, line.where));
}

Value& add_section(const Line& line, EmitterText& emitter) {
  const std::string_view title = title_of(line);
  if (emitter.sections.find(title) != nullptr)
    refuse_at(line.where,
              fmt::format("the emitter {} has a second {}", summary(emitter.name), summary(title)));
  if (emitter.sections.object()->size() == most_sections)
    refuse_at(line.where,
              fmt::format("this emitter has more than {} sections, which is the limit", most_sections));
  return emitter.sections.set(title, located(Value::Object{}, line.where));
}

void add_emitter(const Line* name, const Line& first, std::vector<EmitterText>& emitters) {
  if (emitters.size() == most_emitters)
    refuse_at(first.where,
              fmt::format("this effect has more than {} emitters, which is the limit", most_emitters));
  emitters.push_back({name != nullptr ? name->text : "",
                      located(Value::Object{}, (name != nullptr ? *name : first).where),
                      {}});
}

}  // namespace

bool starts_as_effect(std::string_view bytes) {
  std::string start(bytes.substr(0, 2048));
  std::erase(start, '\0');  // as in UTF-16
  return start.find("- Delay -") != std::string::npos || start.find("- Duration -") != std::string::npos;
}

std::vector<EmitterText> emitters_in(std::string_view bytes, const std::shared_ptr<const Source>& source) {
  const std::vector<Line> lines = lines_of(bytes, source);
  std::vector<EmitterText> emitters;
  const Line* name = nullptr;
  Value* section = nullptr;
  bool lists_images = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (opens_emitter(line)) {
      add_emitter(name, line, emitters);
      name = nullptr;
    }
    const bool is_last_before_emitter = i + 1 < lines.size() && opens_emitter(lines[i + 1]);
    // A name may be blank, and then this is the end of the emitter before.
    const bool is_name =
        is_last_before_emitter && (emitters.empty() || line.follows_blank || !lines[i + 1].follows_blank);
    if (is_name && !opens_emitter(line)) {
      name = &line;
    } else if (opens_emitter(line) || (section != nullptr && !title_of(line).empty())) {
      section = &add_section(line, emitters.back());
      lists_images = title_of(line).starts_with("Image Path");
    } else if (section == nullptr) {
      refuse_at(line.where, fmt::format(R"(expected an emitter's name and then "- Delay -", found {})",
                                        summary(line.text)));
    } else if (lists_images) {
      if (line.text != "null") emitters.back().image_paths.push_back(located(line.text, line.where));
    } else {
      add_entry(line, *section);
    }
  }
  if (emitters.empty()) refuse_at({source}, "this file is empty");
  return emitters;
}

}  // namespace fxreel::libgdx
