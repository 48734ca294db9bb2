#include "json/item_matching.hpp"

#include <algorithm>
#include <functional>

namespace fxreel {

namespace {

/// How many keys two objects agree on. A name counts for more than all else.
std::size_t likeness(const Value& a, const Value& b) {
  if (a.object() == nullptr || a.text_at("type") != b.text_at("type")) return 0;
  std::size_t count = 0;
  for (const Member& member : *a.object()) {
    if (const Value* other = b.find(member.key); other != nullptr && is_same_json(member.value, *other))
      count += member.key == "name" ? 1'000 : 1;
  }
  return count;
}

}  // namespace

bool is_same_json(const Value& a, const Value& b) {
  if (a.list() != nullptr && b.list() != nullptr)
    return std::ranges::equal(*a.list(), *b.list(), is_same_json);
  if (a.object() == nullptr || b.object() == nullptr) return a == b;
  return a.object()->size() == b.object()->size() &&
         std::ranges::all_of(*a.object(), [&b](const Member& member) {
           const Value* other = b.find(member.key);
           return other != nullptr && is_same_json(member.value, *other);
         });
}

namespace {

using Pairs = std::vector<std::tuple<std::size_t, std::size_t, std::size_t>>;

/// A rank, a place after and a place before, for all but so many items at each end. The likest come first.
Pairs alike_pairs(const Value::List& before, const Value::List& after, std::size_t head, std::size_t tail) {
  Pairs pairs;
  for (std::size_t now = head; now + tail < after.size(); ++now) {
    for (std::size_t then = head; then + tail < before.size(); ++then) {
      const std::size_t score =
          is_same_json(before[then], after[now]) ? 1'000'000 : likeness(before[then], after[now]);
      if (score > 0) pairs.emplace_back(~score, now, then);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

}  // namespace

std::vector<std::optional<std::size_t>> earlier_places(const Value::List& before, const Value::List& after) {
  std::vector<std::optional<std::size_t>> places(after.size());
  std::vector<bool> is_taken(before.size());
  const auto take = [&](std::size_t now, std::size_t then) {
    places[now] = then;
    is_taken[then] = true;
  };
  std::size_t head = 0;
  const std::size_t shorter = std::min(before.size(), after.size());
  for (; head < shorter && is_same_json(before[head], after[head]); ++head) take(head, head);
  std::size_t tail = 0;
  for (; head + tail < shorter &&
         is_same_json(before[before.size() - 1 - tail], after[after.size() - 1 - tail]);
       ++tail)
    take(after.size() - 1 - tail, before.size() - 1 - tail);

  // Numbers have no identity: in [1, 2] to [2, 3], both have changed.
  constexpr std::size_t most_compared = 1'000'000;
  const bool is_searched =
      (after.size() - head - tail) * (before.size() - head - tail) <= most_compared &&
      (before.size() != after.size() || (head < after.size() && after[head].object() != nullptr));
  for (const auto& [score, now, then] : is_searched ? alike_pairs(before, after, head, tail) : Pairs()) {
    if (!places[now] && !is_taken[then]) take(now, then);
  }
  for (std::size_t at = head; at < shorter; ++at) {
    const bool may_be_it = before[at].text_at("type") == after[at].text_at("type") &&
                           before[at].text_at("preset") == after[at].text_at("preset");
    if (!places[at] && !is_taken[at] && may_be_it) take(at, at);
  }
  return places;
}

}  // namespace fxreel
