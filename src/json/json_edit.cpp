#include "json/json_edit.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "json/item_matching.hpp"
#include "json/json.hpp"
#include "json/json_text.hpp"

namespace fxreel {

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view json_blanks = " \t\r\n";

bool is_blank(std::string_view text) { return text.find_first_not_of(json_blanks) == std::string_view::npos; }

/// The text of one item of a list or an object.
struct ItemText {
  std::string lead;  // white space, and the comments above it
  std::string body;  // with its key
  std::string before_comma;
  std::string remark;  // a comment after it on its line
};

class Editor {
 public:
  Editor(std::string_view text, KeyOrder order)
      : text_(text),
        strict_(as_strict_json(std::string(text))),
        new_line_(text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n"),
        order_(order) {}

  std::string whole(const Value& written, const Value& wanted) const {
    const std::size_t start = token_from(0);
    return slice(0, start) + edited(start, written, wanted) + slice(end_of_value(start), text_.size());
  }

 private:
  struct Item {
    std::size_t lead = 0;
    std::size_t key = 0;  // or the value, in a list
    std::size_t value = 0;
    std::size_t end = 0;
    std::size_t comma = 0;  // or the end, without one
    std::size_t after_comma = 0;
    std::size_t after_remark = 0;
  };

  std::string slice(std::size_t from, std::size_t to) const {
    return std::string(text_.substr(from, to - from));
  }
  std::size_t token_from(std::size_t at) const { return strict_.find_first_not_of(" \t\r\n,:", at); }

  std::size_t end_of_value(std::size_t at) const {
    if (strict_[at] == '"') return end_of_string(strict_, at);
    if (strict_[at] != '[' && strict_[at] != '{')
      return std::min(strict_.find_first_of(" \t\r\n,]}", at), strict_.size());
    for (at = token_from(at + 1); strict_[at] != ']' && strict_[at] != '}';)
      at = token_from(end_of_value(at));
    return at + 1;
  }

  std::size_t end_of_comment(std::size_t at) const {
    return text_[at + 1] == '*' ? text_.find("*/", at + 2) + 2
                                : std::min(text_.find_first_of("\r\n", at), text_.size());
  }

  std::vector<Item> items_from(std::size_t open) const {
    std::vector<Item> items;
    for (std::size_t lead = open + 1; strict_[token_from(lead)] != ']' && strict_[token_from(lead)] != '}';
         lead = items.back().after_remark) {
      Item& item = items.emplace_back(Item{lead, token_from(lead)});
      item.value = strict_[open] == '{' ? token_from(end_of_value(item.key)) : item.key;
      item.comma = item.after_comma = item.end = end_of_value(item.value);
      std::size_t next = text_.find_first_not_of(json_blanks, item.end);
      while (text_[next] == '/') next = text_.find_first_not_of(json_blanks, end_of_comment(next));
      if (text_[next] == ',') item.after_comma = (item.comma = next) + 1;
      next = text_.find_first_not_of(" \t", item.after_comma);
      const bool is_remark = text_[next] == '/' && text_.find_first_of("\r\n", end_of_comment(next)) ==
                                                       text_.find_first_not_of(" \t", end_of_comment(next));
      item.after_remark = is_remark ? end_of_comment(next) : item.after_comma;
    }
    return items;
  }

  /// A line break, and the indent of the line that a place is in.
  std::string line_like(std::size_t at) const {
    const std::size_t start = at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
    return new_line_ + slice(start, text_.find_first_not_of(" \t", start));
  }

  static std::string fresh(const Value& value, const std::string& line) {
    return replace_all(std::string(trimmed(to_json(value))), "\n", line);
  }

  /// For each item that is wanted: its key, its value, and its place among those written.
  struct Wanted {
    std::string key;
    const Value* value = nullptr;
    std::optional<std::size_t> place;
  };

  std::vector<Wanted> plan_of(const Value& written, const Value& wanted) const {
    std::vector<Wanted> plan;
    if (const Value::List* items = wanted.list()) {
      for (const std::optional<std::size_t> place : earlier_places(*written.list(), *items))
        plan.push_back({"", &(*items)[plan.size()], place});
      return plan;
    }
    const Value::Object& members = *written.object();
    for (const Member& member : *wanted.object()) {
      const auto place =
          static_cast<std::size_t>(std::ranges::find(members, member.key, &Member::key) - members.begin());
      plan.push_back({to_json_line(member.key) + ": ", &member.value,
                      place < members.size() ? std::optional(place) : std::nullopt});
    }
    const auto rank = [&members](const Wanted& each) { return each.place.value_or(members.size()); };
    if (order_ == KeyOrder::as_written)
      std::stable_sort(plan.begin(), plan.end(),
                       [&](const Wanted& a, const Wanted& b) { return rank(a) < rank(b); });
    return plan;
  }

  /// What stands before the first item, without its comments.
  std::string opening_space(const Item& first) const {
    std::string lead = slice(first.lead, first.key);
    if (is_blank(lead)) return lead;
    return lead.find('\n') != std::string::npos ? line_like(first.key) : "";
  }

  std::string edited(std::size_t start, const Value& written, const Value& wanted) const {
    const std::size_t end = end_of_value(start);
    if (order_ == KeyOrder::as_given ? written == wanted : is_same_json(written, wanted))
      return slice(start, end);
    const bool is_alike = (written.list() != nullptr && wanted.list() != nullptr) ||
                          (written.object() != nullptr && wanted.object() != nullptr);
    const std::vector<Item> items = is_alike ? items_from(start) : std::vector<Item>();
    if (items.empty() && (!is_alike || is_blank(slice(start + 1, end - 1))))
      return fresh(wanted, line_like(start));
    if (items.empty()) return slice(start, end - 1) + fresh(wanted, line_like(start)).substr(1);

    // A new item starts a line if the last one does, and a long one does so anyway.

    const std::string last_lead = slice(items.back().lead, items.back().key);
    const std::string line = line_like(items.back().key);
    const std::string usual_lead = last_lead.find('\n') != std::string::npos ? line : " ";
    std::vector<ItemText> texts;
    for (const auto& [key, value, place] : plan_of(written, wanted)) {
      ItemText text{usual_lead, key + (place ? "" : fresh(*value, line))};
      if (place) {
        const Item& item = items[*place];
        const Value& earlier =
            written.list() != nullptr ? (*written.list())[*place] : (*written.object())[*place].value;
        text = {slice(item.lead, item.key), slice(item.key, item.value) + edited(item.value, earlier, *value),
                slice(item.end, item.comma), slice(item.after_comma, item.after_remark)};
      }
      if (texts.empty() && is_blank(text.lead)) text.lead = opening_space(items.front());
      if (!texts.empty() && place == 0 && is_blank(text.lead)) text.lead = usual_lead;
      texts.push_back(std::move(text));
    }
    return slice(start, start + 1) + joined(texts, items.back().comma != items.back().after_comma,
                                            slice(items.back().after_remark, end), line);
  }

  static std::string joined(const std::vector<ItemText>& items, bool ends_with_comma,
                            const std::string& closing, const std::string& line) {
    std::string text;
    bool is_in_comment = false;
    const auto add = [&](const std::string& part) {
      const bool starts_a_line =
          part.find('\n') != std::string::npos && is_blank(part.substr(0, part.find('\n')));
      text += (std::exchange(is_in_comment, false) && !starts_a_line ? line : "") + part;
    };
    for (const ItemText& item : items) {
      add(item.lead + item.body + item.before_comma + (&item != &items.back() || ends_with_comma ? "," : "") +
          item.remark);
      is_in_comment = trimmed(item.remark).starts_with("//");
    }
    add(closing);
    return text;
  }

  std::string_view text_;
  std::string strict_;  // with blanks for its comments
  std::string new_line_;
  KeyOrder order_;
};

}  // namespace

JsonFile JsonFile::read(const std::filesystem::path& path) {
  std::string bytes;
  try {
    bytes = read_file(path, limits::scene_file_bytes);
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
  return parse(bytes, path);
}

JsonFile JsonFile::parse(std::string_view bytes, const std::filesystem::path& path) {
  Diagnostics diagnostics;
  std::optional<Value> value = parse_json(
      bytes, std::make_shared<const Source>(Source{path.string(), path.parent_path()}), diagnostics);
  diagnostics.throw_if_failed();
  return {bytes.starts_with(byte_order_mark) ? std::string(bytes) : *as_utf8(bytes), std::move(*value)};
}

std::string JsonFile::edited_to(const Value& wanted, KeyOrder order) const {
  const std::size_t mark = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  return text.substr(0, mark) + Editor(std::string_view(text).substr(mark), order).whole(value, wanted);
}

}  // namespace fxreel
