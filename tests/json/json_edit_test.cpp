#include <gmock/gmock.h>
#include <random>

#include "base/text.hpp"
#include "json/json.hpp"
#include "json/json_edit.hpp"
#include "json/json_merge.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {

namespace {

std::string edited(std::string_view text, std::string_view wanted) {
  return JsonFile::parse(text, "a.json").edited_to(json_value(wanted));
}

TEST(JsonEdits, ChangeOnlyTheValuesThatDiffer) {
  EXPECT_EQ(
      edited("\xEF\xBB\xBF{ \"é\" : 1.50, /* why */ \"b\":[1,  2,],\r\n}", R"({"é": 1.5, "b": [1, 3]})"),
      "\xEF\xBB\xBF{ \"é\" : 1.50, /* why */ \"b\":[1,  3,],\r\n}");
}

TEST(JsonEdits, AddAndRemoveInTheStyleOfTheirNeighbours) {
  const std::string text = "{\r\n\t\"a\": 1, // one\r\n\t\"b\": 2 // two\r\n}\r\n";
  EXPECT_EQ(edited(text, R"({"a": 1, "b": 2, "c": 3})"),
            "{\r\n\t\"a\": 1, // one\r\n\t\"b\": 2, // two\r\n\t\"c\": 3\r\n}\r\n");
  EXPECT_EQ(edited(text, R"({"a": 1})"), "{\r\n\t\"a\": 1 // one\r\n}\r\n");
  EXPECT_EQ(edited(R"({"a": 1, "b": 2})", R"({"b": 2, "c": [1, 2]})"), R"({"b": 2, "c": [1, 2]})");
}

TEST(JsonEdits, MoveAnItemWithItsComments) {
  EXPECT_EQ(edited("[\n  // sky\n  {\"name\": \"a\"},\n  // sun\n  {\"name\":\"b\", \"x\":1}\n]",
                   R"([{"name": "b", "x": 2}, {"name": "a"}])"),
            "[\n  // sun\n  {\"name\":\"b\", \"x\":2},\n  // sky\n  {\"name\": \"a\"}\n]");
}

Value random_json(std::mt19937& random, int depth) {
  const auto kind = random() % (depth == 0 ? 2 : 4);
  if (kind < 2)
    return kind == 0 ? Value(static_cast<int>(random() % 3))
                     : Value(std::array{"a", "//", "\"]"}.at(random() % 3));
  Value value = kind == 2 ? Value(Value::List{}) : Value(Value::Object{});
  for (auto count = random() % 4; count > 0; --count) {
    if (kind == 2) value.list()->push_back(random_json(random, depth - 1));
    if (kind == 3)
      value.set(std::array{"name", "b", "c", "d"}.at(random() % 4), random_json(random, depth - 1));
  }
  return value;
}

/// Whatever the order of their keys.
bool is_equivalent(const Value& a, const Value& b) {
  if (a.list() != nullptr && b.list() != nullptr)
    return std::ranges::equal(*a.list(), *b.list(), is_equivalent);
  if (a.object() == nullptr || b.object() == nullptr) return a == b;
  return a.object()->size() == b.object()->size() &&
         std::ranges::all_of(*a.object(), [&b](const Member& member) {
           return b.find(member.key) != nullptr && is_equivalent(member.value, *b.find(member.key));
         });
}

TEST(JsonEdits, GiveTheWantedValueFromAnyText) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    const Value before = Value::List{random_json(random, 3), random_json(random, 3)};
    const Value after = Value::List{random_json(random, 3), before.list()->front()};
    const std::string text = seed % 2 == 0 ? replace_all(to_json(before), "\n", " // c\n")
                                           : replace_all(to_json_line(before), ",", "/* , */,");
    const JsonFile file = JsonFile::parse(text, "a.json");
    ASSERT_EQ(file.edited_to(before), text);
    ASSERT_TRUE(is_equivalent(json_value(file.edited_to(after)), after)) << text << '\n'
                                                                         << file.edited_to(after);
    std::vector<Conflict> conflicts;
    ASSERT_TRUE(is_equivalent(merged(before, after, before, conflicts), after)) << seed;
    ASSERT_TRUE(is_equivalent(merged(before, before, after, conflicts), after)) << seed;
    ASSERT_TRUE(conflicts.empty());
  }
}

TEST(JsonMerges, KeepBothSidesChangesAndListThoseThatClash) {
  std::vector<Conflict> conflicts;
  const Value result = merged(
      json_value(R"({"seed": 1, "layers": [{"name": "a", "x": 1}, {"name": "b", "x": 1}]})"),
      json_value(R"({"seed": 2, "layers": [{"name": "a", "x": 1}, {"name": "b", "x": 5}]})"),
      json_value(
          R"({"seed": 3, "layers": [{"name": "new"}, {"name": "a", "x": 1}, {"name": "b", "x": 1, "y": 2}]})"),
      conflicts);
  EXPECT_EQ(
      to_json_line(result),
      R"({"seed": 2, "layers": [{"name": "new"}, {"name": "a", "x": 1}, {"name": "b", "x": 5, "y": 2}]})");
  ASSERT_EQ(conflicts.size(), 1);
  EXPECT_EQ(to_json_line(conflicts.front().path), R"(["seed"])");
  EXPECT_EQ(conflicts.front().theirs, Value(3));
}

}  // namespace

}  // namespace fxreel::test
