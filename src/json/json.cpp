#include "json/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/embedded.hpp"
#include "base/limits.hpp"
#include "import/formats/text_cursor.hpp"
#include "json/json_mistakes.hpp"
#include "json/json_text.hpp"

namespace fxreel {
namespace {

using Json = nlohmann::json;

/// Follows the parser through the text, since it tells no positions. Each event is one token.
class Cursor {
 public:
  Cursor(std::string_view written, std::string_view strict, std::shared_ptr<const Source> source)
      : written_(written, std::move(source)), strict_(strict) {}

  Location next_token() {
    const std::size_t start = next_start();
    if (start == strict_.size()) return move_to(start);
    if (strict_[start] == '"') {
      token_end_ = end_of_string(strict_, start);
    } else {
      const bool is_bracket = std::string_view("[]{}").find(strict_[start]) != std::string_view::npos;
      token_end_ = is_bracket ? start + 1 : strict_.find_first_of(" \t\r\n,:[]{}\"", start);
    }
    return move_to(start);
  }

  std::size_t next_start() const {
    return std::min(strict_.find_first_not_of(" \t\r\n,:", token_end_), strict_.size());
  }

  Location move_to(std::size_t offset) { return written_.move_to(offset); }
  std::string_view text() const { return strict_; }

 private:
  TextCursor written_;
  std::string_view strict_;
  std::size_t token_end_ = 0;
};

/// Builds values from the parser's events.
class Builder {
 public:
  Builder(Cursor cursor, Diagnostics& diagnostics) : cursor_(std::move(cursor)), diagnostics_(diagnostics) {}

  Value take() { return std::move(root_); }

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(Json::number_integer_t number) { return add(number); }
  bool number_unsigned(Json::number_unsigned_t number) { return add(number); }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Value::Object{}); }
  bool start_array(std::size_t /*size*/) { return open(Value::List{}); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    Open& parent = open_.back();
    Value::Object& members = *parent.value->object();
    members.emplace_back(name, Value(), cursor_.next_token());
    if (const auto [first, is_new] = parent.key_lines.emplace(name, members.back().where.line); !is_new) {
      diagnostics_.error(members.back().where, path(),
                         fmt::format("duplicate key; it is first given on line {}", first->second));
    }
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const Json::exception& error) {
    // A token that is whole but out of place is shown by its start, a broken one by where it breaks.
    const std::string message = error.what();
    const std::size_t last_read = std::max<std::size_t>(bytes_read, 1) - 1;
    const bool broken = message.find("invalid string") != std::string::npos;
    const std::size_t token = std::min(last_read, cursor_.next_start());
    diagnostics_.error(cursor_.move_to(broken ? last_read : token), "",
                       json_mistake(cursor_.text(), token, message));
    return false;
  }

 private:
  struct Open {
    Value* value;
    std::map<std::string, int> key_lines;
  };

  Value& place(Value value) {
    value.where = cursor_.next_token();
    if (open_.empty()) return root_ = std::move(value);
    Value& parent = *open_.back().value;
    if (Value::List* items = parent.list()) return items->emplace_back(std::move(value));
    return parent.object()->back().value = std::move(value);
  }

  bool add(Value value) {
    place(std::move(value));
    return true;
  }

  bool open(Value container) {
    open_.push_back({&place(std::move(container)), {}});
    if (open_.size() <= limits::json_depth) return true;
    diagnostics_.error(open_.back().value->where, "",
                       fmt::format("nested more than {} deep", limits::json_depth));
    return false;
  }

  bool close() {
    cursor_.next_token();
    open_.pop_back();
    return true;
  }

  std::string path() const {
    std::string path;
    for (const Open& open : open_) {
      if (const Value::List* items = open.value->list()) {
        path += fmt::format("[{}]", items->size() - 1);
      } else {
        path += (path.empty() ? "" : ".") + open.value->object()->back().key;
      }
    }
    return path;
  }

  Cursor cursor_;
  Diagnostics& diagnostics_;
  Value root_;
  std::vector<Open> open_;
};

/// File names need not be UTF-8, but JSON must be.
std::string json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A list or an object, with `write` for its parts.
template <class Writer>
std::string bracketed(const Value& value, const std::string& before_each, const std::string& at_end,
                      const Writer& write) {
  std::string inside;
  const auto add = [&](const std::string& part) {
    if (!inside.empty()) inside += before_each.empty() ? ", " : ",";
    inside += before_each + part;
  };
  if (const Value::List* items = value.list()) {
    for (const Value& item : *items) add(write(item));
    return '[' + inside + at_end + ']';
  }
  for (const Member& member : *value.object()) add(json_string(member.key) + ": " + write(member.value));
  return '{' + inside + at_end + '}';
}

std::string indented(const Value& value, const std::string& new_line) {
  constexpr std::size_t width = 100;
  std::string line = to_json_line(value);
  const bool has_parts = line.size() > 2 && (value.list() != nullptr || value.object() != nullptr);
  if (!has_parts || new_line.size() + line.size() <= width) return line;
  const std::string deeper = new_line + "  ";
  return bracketed(value, deeper, new_line, [&](const Value& part) { return indented(part, deeper); });
}

}  // namespace

std::optional<Value> parse_json(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                Diagnostics& diagnostics) {
  const std::optional<std::string> text = as_utf8(bytes);
  if (!text) {
    diagnostics.error({source, 1, 1}, "", "this is damaged UTF-16; save the file as UTF-8");
    return std::nullopt;
  }
  const std::string strict = as_strict_json(*text);
  Cursor cursor(*text, strict, source);
  // The parser would take a zero byte for the end of the text.
  if (const std::size_t zero = strict.find('\0'); zero != std::string::npos) {
    diagnostics.error(cursor.move_to(zero), "",
                      "found a zero byte: this is not a JSON file, or it is not saved as UTF-8");
    return std::nullopt;
  }
  Builder builder(cursor, diagnostics);
  if (!Json::sax_parse(strict, &builder)) return std::nullopt;
  return builder.take();
}

Value embedded_json(std::string_view path) {
  Diagnostics diagnostics;
  std::optional<Value> value =
      parse_json(embedded_file(path), std::make_shared<const Source>(Source{std::string(path)}), diagnostics);
  diagnostics.throw_if_failed();
  return std::move(*value);
}

std::string to_json_line(const Value& value) {
  if (const std::string* text = value.text()) return json_string(*text);
  if (const double* number = value.number())
    return std::isfinite(*number) ? fmt::format("{}", *number + 0.0) : "null";
  if (value.list() == nullptr && value.object() == nullptr) return summary(value);
  return bracketed(value, "", "", to_json_line);
}

std::string to_json(const Value& value) { return indented(value, "\n") + '\n'; }

}  // namespace fxreel
