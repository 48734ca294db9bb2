#include "json/json_merge.hpp"

#include <algorithm>

#include "json/item_matching.hpp"

namespace fxreel {

namespace {

using Places = std::vector<std::optional<std::size_t>>;

class Merger {
 public:
  explicit Merger(std::vector<Conflict>& conflicts) : conflicts_(conflicts) {}

  /// Null stands for what a side does not have.
  std::optional<Value> merge(const Value* base, const Value* ours, const Value* theirs) {
    const auto copy = [](const Value* value) {
      return value != nullptr ? std::optional(*value) : std::nullopt;
    };
    const auto is_same = [](const Value* a, const Value* b) {
      return a == nullptr || b == nullptr ? a == b : is_same_json(*a, *b);
    };
    if (is_same(base, ours) || is_same(ours, theirs)) return copy(theirs);
    if (is_same(base, theirs)) return copy(ours);
    if (ours == nullptr) return copy(theirs);
    if (theirs != nullptr && ours->object() != nullptr && theirs->object() != nullptr)
      return objects(base != nullptr ? *base : Value(), *ours, *theirs);
    if (theirs != nullptr && ours->list() != nullptr && theirs->list() != nullptr &&
        (holds_objects(*ours) || holds_objects(*theirs)))
      return lists(base != nullptr && base->list() != nullptr ? *base->list() : Value::List(), *ours->list(),
                   *theirs->list());
    conflicts_.push_back({path_, copy(theirs)});
    return *ours;
  }

 private:
  /// Any other list, such as a position, is one value.
  static bool holds_objects(const Value& list) {
    return !list.list()->empty() && list.list()->front().object() != nullptr;
  }

  std::optional<Value> merge_at(Value step, const Value* base, const Value* ours, const Value* theirs) {
    path_.push_back(std::move(step));
    std::optional<Value> result = merge(base, ours, theirs);
    path_.pop_back();
    return result;
  }

  Value objects(const Value& base, const Value& ours, const Value& theirs) {
    Value::Object members;
    for (const Value* side : {&theirs, &ours}) {
      for (const Member& member : *side->object()) {
        const std::string& key = member.key;
        if (side == &ours && theirs.find(key) != nullptr) continue;
        if (std::optional<Value> value = merge_at(key, base.find(key), ours.find(key), theirs.find(key)))
          members.emplace_back(key, std::move(*value));
      }
    }
    return members;
  }

  /// An item on all sides. The last two are those of the side that leads and of the other.
  struct Row {
    std::optional<std::size_t> base;
    const Value* leading = nullptr;
    const Value* other = nullptr;
  };

  /// In the order of the side that moved items. What only the other has follows the item that it follows
  /// there.
  Value lists(const Value::List& base, const Value::List& ours, const Value::List& theirs) {
    Places leading = earlier_places(base, ours);
    Places other = earlier_places(base, theirs);
    Places kept = leading;
    std::erase(kept, std::nullopt);
    const bool we_lead = !std::is_sorted(kept.begin(), kept.end());
    if (!we_lead) std::swap(leading, other);

    std::vector<Row> rows;
    for (const Value& item : we_lead ? ours : theirs) rows.push_back({leading[rows.size()], &item});
    auto after = rows.begin();
    for (std::size_t i = 0; i < other.size(); ++i) {
      const Value& item = (we_lead ? theirs : ours)[i];
      auto row = std::ranges::find_if(rows, [&](const Row& each) {
        return each.other == nullptr && each.base == other[i] &&
               (other[i] || is_same_json(*each.leading, item));
      });
      if (row == rows.end()) row = rows.insert(after, {other[i]});
      row->other = &item;
      after = row + 1;
    }

    Value::List items;
    for (const Row& row : rows) {
      std::optional<Value> item =
          merge_at(items.size(), row.base ? &base[*row.base] : nullptr, we_lead ? row.leading : row.other,
                   we_lead ? row.other : row.leading);
      if (item) items.push_back(std::move(*item));
    }
    return items;
  }

  std::vector<Conflict>& conflicts_;
  Value::List path_;
};

}  // namespace

Value merged(const Value& base, const Value& ours, const Value& theirs, std::vector<Conflict>& conflicts) {
  return Merger(conflicts).merge(&base, &ours, &theirs).value();
}

}  // namespace fxreel
