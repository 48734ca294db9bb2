#include "param/reader.hpp"

#include <fmt/format.h>

#include "base/missing_file.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "base/tiling_noise.hpp"
#include "param/data_address.hpp"

namespace fxreel {

std::filesystem::path path_named_by(const Value& name) {
  if (holds_data_address(name)) return *name.text();  // which `InputFiles` take as a path
  const std::string& written = name.first_spelling() != nullptr ? *name.first_spelling() : *name.text();
  const Source* source = name.where.source.get();
  return source != nullptr ? source->finder.find(source->folder, written) : file_named(written);
}

std::shared_ptr<const Texture> noise_named_by(const Value& name) {
  const auto pattern = name.text() != nullptr ? from_name<NoisePattern>(*name.text()) : std::nullopt;
  std::error_code ignored;
  return pattern && !std::filesystem::is_regular_file(path_named_by(name), ignored) ? noise_texture(*pattern)
                                                                                    : nullptr;
}

std::optional<double> as_number(const Value& value) {
  if (const double* number = value.number()) return *number;
  return value.text() != nullptr ? parse_number(*value.text()) : std::nullopt;
}

Reader::Step::Step(Reader& reader, std::string_view key) : path_(reader.path_), length_before_(path_.size()) {
  if (!path_.empty()) path_ += '.';
  path_ += key;
}

Reader::Step::Step(Reader& reader, std::size_t index) : path_(reader.path_), length_before_(path_.size()) {
  path_ += fmt::format("[{}]", index);
}

void Reader::error(const Location& where, std::string message) {
  diagnostics_.error(where, path_, std::move(message));
}

void Reader::warning(const Location& where, std::string message) {
  diagnostics_.add({Severity::warning, where, path_, std::move(message)});
}

void Reader::mismatch(const Value& value, std::string_view words) {
  const bool decimal_comma = value.text() != nullptr && value.text()->find(',') != std::string::npos &&
                             parse_number(replace_all(*value.text(), ",", "."));
  error(value.where,
        fmt::format("expected {}, found {}{}", words, summary(value),
                    decimal_comma ? "; write numbers with a decimal point and no separators" : ""));
}

std::optional<double> Reader::number(const Value& value, Bounds bounds) {
  const std::optional<double> number = as_number(value);
  if (!number) {
    mismatch(value, "a number");
  } else if (*number < bounds.min || *number > bounds.max) {
    error(value.where,
          fmt::format("{} is out of range; it must be from {} to {}", *number, bounds.min, bounds.max));
    return std::nullopt;
  }
  return number;
}

std::optional<double> Reader::quantity(const Value& value, const Rules& rules) {
  if (rules.unit != Unit::seconds || value.text() == nullptr || as_number(value) || !find_time_)
    return number(value, rules.bounds);
  const std::optional<Seconds> time = find_time_(value, rules.is_moment, *this);
  if (!time) return std::nullopt;
  Value in_seconds = *time;
  in_seconds.where = value.where;
  return number(in_seconds, rules.bounds);
}

std::optional<double> Reader::whole_number(const Value& value, Bounds bounds) {
  const std::optional<double> written = as_number(value);
  if (written && *written == std::floor(*written)) return number(value, bounds);
  mismatch(value, "a whole number");
  return std::nullopt;
}

std::optional<std::vector<double>> Reader::numbers(const Value& value, Bounds bounds, ItemCount count,
                                                   std::string_view words) {
  const Value::List* items = value.list();
  if (items == nullptr || items->size() < count.min || items->size() > count.max) {
    mismatch(value, words);
    return std::nullopt;
  }
  std::vector<double> found;
  for (std::size_t i = 0; i < items->size(); ++i) {
    const Step step(*this, i);
    if (const auto item = number((*items)[i], bounds)) found.push_back(*item);
  }
  return found.size() == items->size() ? std::optional(found) : std::nullopt;
}

std::optional<std::size_t> Reader::choice(const Value& value, std::span<const std::string> choices) {
  if (value.text() == nullptr) {
    mismatch(value, "one of " + listed(choices));
    return std::nullopt;
  }
  const std::string word = lower_case(trimmed(*value.text()));
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i] == word) return i;
  }
  error(value.where, fmt::format("unknown value {}{}", summary(value), suggestion_or_choices(word, choices)));
  return std::nullopt;
}

const Value::List* Reader::list(const Value& value, ItemCount count) {
  const Value::List* items = value.list();
  if (items == nullptr) {
    mismatch(value, "a list");
  } else if (items->size() < count.min) {
    mismatch(value, "at least " + counted(count.min, "item"));
  } else if (items->size() > count.max) {
    mismatch(value, "at most " + counted(count.max, "item"));
  } else {
    return items;
  }
  return nullptr;
}

bool Reader::file(const Value& name, const FileLoader& load) {
  if (name.text() == nullptr || name.text()->empty() || name.text()->find('\0') != std::string::npos) {
    mismatch(name, "a file name");
    return false;
  }
  const std::filesystem::path path = path_named_by(name);
  try {
    load(*files_, path);
    return true;
  } catch (const Failure& failure) {
    if (holds_data_address(name)) {
      const bool is_code = media_type_of(*name.text()).starts_with("text/");
      error(name.where,
            fmt::format("cannot read the embedded {}: {}", is_code ? "shader" : "image", failure.what()));
      return false;
    }
    error(name.where,
          fmt::format("cannot read {}: {}{}", path.string(), failure.what(), hint_for_missing(path)));
    return false;
  }
}

std::shared_ptr<const Texture> Reader::texture(const Value& name) {
  if (std::shared_ptr<const Texture> noise = noise_named_by(name)) return noise;
  std::shared_ptr<const Texture> texture;
  file(name, [&](InputFiles& files, const std::filesystem::path& path) { texture = files.texture(path); });
  return texture;
}

std::optional<LayerId> Reader::layer(const Value& name, const LayerQuery& query) {
  if (name.text() != nullptr && find_layer_) return find_layer_(name, query, *this);
  mismatch(name, "the name of a layer");
  return std::nullopt;
}

const Location& Findings::place_of(std::string_view key) const {
  const Value* value = object_.find(key);
  return value != nullptr ? value->where : object_.where;
}

void Findings::error(std::string_view key, std::string message) {
  const Reader::Step step(reader_, key);
  reader_.error(place_of(key), std::move(message));
}

void Findings::warning(std::string_view key, std::string message) {
  const Reader::Step step(reader_, key);
  reader_.warning(place_of(key), std::move(message));
}

}  // namespace fxreel
