#include "import/godot/files/sections.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/formats/fields.hpp"
#include "import/formats/text_cursor.hpp"
#include "media/image/packed_bytes.hpp"

namespace fxreel::godot {
namespace {

constexpr double largest_float = std::numeric_limits<float>::max();

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Infinity and NaN become finite, so that nothing further on has to expect them.
std::optional<double> number_called(std::string_view word) {
  if (word == "inf") return largest_float;
  if (word == "-inf" || word == "inf_neg") return -largest_float;
  if (word == "nan" || word == "-nan") return 0;
  const std::optional<double> number = parse_number(word);
  return number ? std::optional(std::clamp(*number, -largest_float, largest_float)) : std::nullopt;
}

class SectionParser {
 public:
  SectionParser(std::string_view text, const std::shared_ptr<const Source>& source, LinkResolver* resolver)
      : text_(text), cursor_(text, source), resolver_(resolver) {}

  std::vector<Section> sections() {
    std::vector<Section> all;
    while (skip_blanks(), at_ < text_.size()) {
      if (next() == '[') {
        all.push_back(heading());
        continue;
      }
      if (next() == '#') {  // not a comment to the engine, but people write it as one and their files load
        up_to("\r\n");
        continue;
      }
      if (all.empty()) all.emplace_back().body.where = here();
      const std::string name = key();
      all.back().body.set(name, value(0));
    }
    return all;
  }

 private:
  char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  Location here() { return cursor_.move_to(at_); }

  [[noreturn]] void refuse(std::string_view expected) {
    const std::string_view rest = text_.substr(at_, 24);
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    refuse_at(here(), fmt::format("expected {}, found {}", expected,
                                  rest.empty()   ? "the end of the file"
                                  : line.empty() ? "the end of the line"
                                                 : summary(valid_utf8(line))));
  }

  void skip_blanks() {
    while (at_ < text_.size()) {
      if (next() == ';') {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (static_cast<unsigned char>(next()) <= ' ') {
        ++at_;
      } else {
        break;
      }
    }
    if (next() == '<' || next() == '=' || next() == '>') {
      if (text_.substr(at_, 7) == std::string(7, next()))
        refuse_at(here(), "this is a marker of a merge conflict; resolve the conflict first");
    }
  }

  bool take(char sign) {
    skip_blanks();
    if (next() != sign) return false;
    ++at_;
    return true;
  }

  void expect(char sign) {
    if (!take(sign)) refuse(fmt::format("\"{}\"", sign));
  }

  /// Calls `item` for each up to `closer`. A comma may follow the last.
  template <class Item>
  void items_until(char closer, const Item& item) {
    while (!take(closer)) {
      item();
      if (take(closer)) return;
      if (!take(',')) refuse(fmt::format(R"("," or "{}")", closer));
    }
  }

  std::string_view up_to(std::string_view stops) {
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_of(stops, at_), text_.size());
    return text_.substr(start, at_ - start);
  }

  /// A name or a number.
  std::string_view word() {
    const std::size_t start = at_;
    while (is_word_part(next()) || next() == '-' || next() == '+' || next() == '.') ++at_;
    return text_.substr(start, at_ - start);
  }

  Section heading() {
    Section section;
    section.heading.where = section.body.where = here();
    ++at_;
    skip_blanks();
    section.tag = up_to(" \t\r\n]");
    while (!take(']')) {
      const std::string_view name = word();
      if (name.empty()) refuse(R"(a name or "]")");
      expect('=');
      section.heading.set(name, value(0));
    }
    return section;
  }

  std::string key() {
    const std::size_t start = at_;
    std::string name = next() == '"' ? quoted() : valid_utf8(trimmed(up_to("=\r\n")));
    if (name.empty() || !take('=')) {
      at_ = start;
      refuse(R"("property = value" or a heading)");
    }
    return name;
  }

  char32_t hex_digits(std::size_t count) {
    std::uint32_t code = 0;
    const std::string_view digits = text_.substr(at_, count);
    const char* end = digits.data() + digits.size();
    if (digits.size() != count || std::from_chars(digits.data(), end, code, 16).ptr != end)
      refuse(fmt::format("{} hexadecimal digits", count));
    at_ += count;
    return code;
  }

  std::string escaped() {
    const char letter = text_[at_++];
    if (const std::size_t i = std::string_view("btnfr").find(letter); i != std::string_view::npos)
      return {std::string_view("\b\t\n\f\r")[i]};
    if (letter != 'u' && letter != 'U') return {letter};
    char32_t code = hex_digits(letter == 'u' ? 4 : 6);
    if (code >= 0xD800 && code < 0xDC00 && text_.substr(at_, 2) == "\\u") {
      at_ += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (hex_digits(4) & 0x3FFU);
    }
    const bool is_character = code < 0xD800 || (code >= 0xE000 && code <= 0x10FFFF);
    return utf8_of(std::u32string(1, is_character ? code : U'\uFFFD'));
  }

  std::string quoted() {
    const Location start = here();
    std::string text;
    for (++at_;;) {
      text += up_to("\"\\\r");
      const char stop = next();
      if (at_ + (stop == '\\' ? 1 : 0) >= text_.size()) refuse_at(start, "this text has no closing quote");
      ++at_;
      if (stop == '"') return valid_utf8(text);
      if (stop == '\\') text += escaped();
      if (stop == '\r' && next() != '\n') text += '\n';
    }
  }

  Variant value(std::size_t depth) {
    skip_blanks();
    Location where = here();
    if (depth > limits::json_depth)
      refuse_at(where, fmt::format("values are nested more than {} deep", limits::json_depth));
    if (next() == '&' || next() == '^' || next() == '@') ++at_;  // of a StringName or a NodePath
    if (next() == '"') return {quoted(), std::move(where)};
    if (take('[')) {
      std::vector<Variant> items;
      items_until(']', [&] { items.push_back(value(depth + 1)); });
      return {std::make_shared<const std::vector<Variant>>(std::move(items)), std::move(where)};
    }
    if (take('{')) return dictionary('}', "Dictionary", where, depth);
    const std::size_t start = at_;
    if (take('#')) {
      if (const auto color = parse_color("#" + std::string(word())))
        return Variant::of({color->r, color->g, color->b, color->a}, where);
    } else if (const std::string_view name = word(); name == "true" || name == "false") {
      return {name == "true", std::move(where)};
    } else if (name == "null" || name == "nil") {
      return {{}, std::move(where)};
    } else if (const std::optional<double> number = number_called(name)) {
      return {*number, std::move(where)};
    } else if ((name == "Array" || name == "Dictionary") && take('[')) {
      return typed_collection(depth);
    } else if (!name.empty() && take('(')) {
      return constructed(name, where, depth);
    }
    at_ = start;
    refuse("a value");
  }

  Variant dictionary(char closer, std::string_view type, const Location& where, std::size_t depth) {
    auto entries = std::make_shared<Object>();
    entries->type = type;
    entries->where = where;
    items_until(closer, [&] {
      const std::string name = id_in(value(depth + 1));
      expect(':');
      entries->set(name, value(depth + 1));
    });
    return {Variant::Inline(std::move(entries)), where};
  }

  /// The rest of `Array[int]([1, 2])`.
  Variant typed_collection(std::size_t depth) {
    items_until(']', [&] {
      const Location where = here();
      const std::string_view type = word();
      if (type.empty()) refuse("a type");
      if (take('(')) constructed(type, where, depth + 1);
    });
    expect('(');
    Variant content = value(depth + 1);
    expect(')');
    return content;
  }

  /// The rest of `Name(...)`.
  Variant constructed(std::string_view name, const Location& where, std::size_t depth) {
    if (name == "Object") {
      skip_blanks();
      const std::string_view type = word();
      take(',');
      return dictionary(')', type, where, depth);
    }
    // Plain numbers are kept apart, since an image has millions.
    std::vector<double> numbers;
    std::vector<Variant> others;
    items_until(')', [&] {
      const std::size_t start = at_;
      if (const std::optional<double> number = number_called(word())) return numbers.push_back(*number);
      at_ = start;
      others.push_back(value(depth + 1));
    });
    if (name == "SubResource" || name == "ExtResource" || name == "Resource") {
      if (numbers.empty() && others.empty()) refuse_at(where, fmt::format("{} names nothing", name));
      using Kind = Variant::Link::Kind;
      const Kind kind = name == "Resource"      ? Kind::path
                        : name == "SubResource" ? Kind::internal
                                                : Kind::external;
      return {Variant::Link{kind, id_in(others.empty() ? Variant{numbers.front(), {}} : others.back()),
                            resolver_},
              where};
    }
    if (name.ends_with("ByteArray")) return {bytes_from(numbers, others), where};
    if (others.empty()) return Variant::of(std::move(numbers), where);
    if (name == "NodePath" || name == "StringName") return others.front();
    return {std::make_shared<const std::vector<Variant>>(std::move(others)), where};
  }

  static Variant::Bytes bytes_from(const std::vector<double>& numbers, const std::vector<Variant>& others) {
    std::string bytes;
    for (const double number : numbers)
      bytes += static_cast<char>(static_cast<unsigned char>(std::clamp(number, 0.0, 255.0)));
    for (const Variant& other : others) {
      if (other.as<std::string>() == nullptr) refuse_at(other.where, "expected a byte, or bytes in base64");
      try {
        bytes += from_base64(*other.as<std::string>());
      } catch (const Failure& failure) {
        refuse_at(other.where, fmt::format("cannot read these bytes: {}", failure.what()));
      }
    }
    return std::make_shared<const std::string>(std::move(bytes));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  TextCursor cursor_;
  LinkResolver* resolver_;
};

}  // namespace

std::string id_in(const Variant& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  std::string id;
  for (const double number : value.as_numbers()) id += fmt::format("{}{}", id.empty() ? "" : ", ", number);
  return id;
}

bool is_binary_resource(std::string_view bytes) {
  return bytes.starts_with("RSRC") || bytes.starts_with("RSCC");
}

std::vector<Section> parse_sections(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                    LinkResolver* resolver) {
  const std::optional<std::string> text = as_utf8(bytes);
  if (!text) refuse_at({source}, "this file's UTF-16 is damaged");
  try {
    refuse_lfs_pointer(*text);
  } catch (const Failure& failure) {
    refuse_at({source}, failure.what());
  }
  return SectionParser(*text, source, resolver).sections();
}

std::vector<Section> parse_resource_file(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                         LinkResolver* resolver) {
  if (is_binary_resource(bytes))
    refuse_at({source}, "this is in Godot's binary format; save it in Godot as a .tscn or .tres");
  std::vector<Section> sections = parse_sections(bytes, source, resolver);
  const auto first = std::ranges::find_if(
      sections, [](const Section& each) { return each.tag == "gd_scene" || each.tag == "gd_resource"; });
  if (first == sections.end())
    refuse_at({source}, sections.empty() ? "this file is empty"
                                         : "this is not a Godot file: it has no [gd_scene] or [gd_resource]");
  std::rotate(sections.begin(), first, std::next(first));
  const int format = sections.front().heading.integer("format", 3);
  if (format < 2 || format > 4)
    refuse_at(sections.front().heading.place_of("format"),
              fmt::format("format {} cannot be read, only 2 to 4, which Godot 3 and 4 write", format));
  for (Section& section : sections)
    section.body.generation = format == 2 ? Generation::three : Generation::four;
  return sections;
}

}  // namespace fxreel::godot
