#pragma once

#include <functional>
#include <vector>

#include "param/animated.hpp"
#include "param/codecs.hpp"

namespace fxreel {

/// What a list is, which tells how to give it more items without changing how it looks.
enum class MorphKind { open_path, closed_path, gradient };

/// A list whose items may each have keyframes, or which has them as a whole. It is then taken apart into such
/// items.
template <class T, MorphKind Kind>
struct Morph : std::vector<Animated<T>> {
  using std::vector<Animated<T>>::vector;
};

/// Visits the values inside keyframes, a wiggle or a sound's range, each with the reader at its place.
void visit_values_in(Value& animated, Reader& reader, const std::function<void(Value&)>& visit);

/// Gives all as many items as each other.
void even_out(std::vector<std::vector<Vec2>>& paths, MorphKind kind);
void even_out(std::vector<std::vector<Color>>& gradients, MorphKind kind);

template <class T, MorphKind Kind>
struct Codec<Morph<T, Kind>> : Codec<std::vector<Animated<T>>> {
  using Items = Codec<std::vector<Animated<T>>>;

  static bool accepts(const Value& value) { return value.list() != nullptr || value.object() != nullptr; }

  static void read(const Value& value, Morph<T, Kind>& out, const Rules& rules, Reader& reader) {
    if (value.object() == nullptr) return Items::read(value, out, rules, reader);
    const std::size_t errors = reader.error_count();
    Value form = value;
    std::vector<std::vector<T>> lists;
    visit_values_in(form, reader, [&](Value& list) {
      Codec<std::vector<T>>::read(list, lists.emplace_back(), rules, reader);
    });
    if (lists.empty()) reader.mismatch(value, "a list, or keyframes of lists");
    if (reader.error_count() > errors) return;
    if (std::ranges::max(lists, {}, &std::vector<T>::size).size() * lists.size() > limits::morph_values)
      return reader.error(
          value.where, "its items times its keys pass the limit of " + std::to_string(limits::morph_values));
    even_out(lists, Kind);
    out.assign(lists.front().size(), {});
    for (std::size_t i = 0; i < out.size() && reader.error_count() == errors; ++i) {
      auto list = lists.begin();
      visit_values_in(form, reader, [&](Value& item) { item = Codec<T>::write((*list++)[i], 0); });
      // The first reports what is wrong with the keys. The rest need paths of their own, which key their
      // wiggles.
      std::optional<Reader::Step> step;
      if (i > 0) step.emplace(reader, i);
      Codec<Animated<T>>::read(form, out[i], rules.for_items(), reader);
    }
  }

  static Shape shape(const Rules& rules) {
    const Shape items = Items::shape(rules);
    return Shape::either({items, Timeline::shape(Codec<std::vector<T>>::shape(rules))}, items.words);
  }
};

}  // namespace fxreel
