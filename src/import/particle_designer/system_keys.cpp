#include "import/particle_designer/system_keys.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel {

SystemKeys::SystemKeys(const ParsedFile& file, const ImportContext& context)
    : root_(file.root),
      context_(context),
      any_case_(file.format == FileFormat::pex),
      read_(root_.object()->size()) {}

const Value* SystemKeys::find(std::string_view key) {
  const Value::Object& members = *root_.object();
  for (std::size_t i = members.size(); i-- > 0;) {  // of two, the later counts
    if (any_case_ ? lower_case(members[i].key) != lower_case(key) : members[i].key != key) continue;
    read_[i] = true;
    return &members[i].value;
  }
  missing_.emplace_back(key);
  return nullptr;
}

const Location& SystemKeys::place_of(std::string_view key) {
  const Value* value = find(key);
  return value != nullptr ? value->where : root_.where;
}

double SystemKeys::number(std::string_view key) {
  const Value* value = find(key);
  if (value == nullptr) return 0;
  if (const bool* flag = value->flag()) return *flag ? 1 : 0;
  if (const std::optional<double> plain = as_number(*value)) return without_noise(*plain);
  if (value->text() != nullptr) {
    // Editors write these, by their user's locale or for a field that was left blank.
    const std::string word = lower_case(trimmed(*value->text()));
    const bool could_be_thousands =
        word.size() > 4 && word.rfind(',') == word.size() - 4 && !word.starts_with("0,");
    std::optional<double> guess =
        could_be_thousands ? std::nullopt : parse_number(replace_all(word, ",", "."));
    if (word.empty() || word == "nan" || word == "false") guess = 0;
    if (word == "true") guess = 1;
    if (guess) {
      const double taken = *guess;
      const bool has_comma = word.find(',') != std::string::npos;
      if (!has_comma || !std::exchange(noted_comma_, true))
        context_.warn(value->where,
                      fmt::format("{}: {} is taken as {}{}", key, summary(*value), taken,
                                  has_comma ? "; other decimal commas in this file are read likewise" : ""));
      return without_noise(taken);
    }
  }
  refuse_at(value->where,
            fmt::format("{}: expected a number with a decimal point, found {}", key, summary(*value)));
}

Range SystemKeys::range(std::string_view key, std::string_view variance_key) {
  const double mean = number(key);
  const double variance =
      std::abs(number(variance_key.empty() ? fmt::format("{}Variance", key) : std::string(variance_key)));
  return {mean - variance, mean + variance};
}

void SystemKeys::note_properties() const {
  for (const Member& member : *root_.object()) {
    const std::optional<double> number = as_number(member.value);
    std::string text = number                           ? fmt::format("{}", without_noise(*number))
                       : member.value.text() != nullptr ? *member.value.text()
                                                        : summary(member.value);
    // Editors wrap base64 as they like.
    if (member.key == "textureImageData")
      std::erase_if(text, [](unsigned char letter) { return letter <= ' '; });
    context_.files.note_property(root_.where.source->name, "", member.key, text);
  }
}

void SystemKeys::report_unread() const {
  constexpr std::size_t most_named = 24;
  std::vector<std::string> names;
  std::size_t unread = 0;
  Location first;
  for (std::size_t i = 0; i < read_.size(); ++i) {
    const Member& member = (*root_.object())[i];
    if (read_[i] || member.key.starts_with("//") || ++unread > most_named) continue;
    // Only keys of the same length, nearly: the file has many that are alike and all in use somewhere.
    std::vector<std::string> alike = missing_;
    std::erase_if(alike, [&](const std::string& key) {
      return std::abs(std::ssize(key) - std::ssize(member.key)) > 1;
    });
    if (const std::string hint = suggestion(member.key, alike); !hint.empty()) {
      context_.warn(member.where,
                    fmt::format("{} is ignored, as it is in the game{}", summary(member.key), hint));
      continue;
    }
    if (names.empty()) first = member.where;
    names.push_back(summary(member.key));
  }
  if (unread > most_named) names.push_back(fmt::format("{} more", unread - most_named));
  if (!names.empty())
    context_.warn(first.source ? first : root_.where,
                  fmt::format("{} {} ignored", listed(names, "and"), names.size() == 1 ? "is" : "are"));
}

}  // namespace fxreel
