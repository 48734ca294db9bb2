#pragma once

#include "param/animated.hpp"
#include "param/codecs.hpp"

namespace fxreel {

/// A value that changes over a particle's life or a strip's length, which runs from 0 to 1. It is written as
/// evenly spaced values, or as keyframes whose `t` is that fraction.
template <class T>
struct LifeCurve {
  using Written = std::variant<std::vector<T>, Animated<T>>;

  T at(double fraction) const {
    const auto* values = std::get_if<std::vector<T>>(&written);
    if (values == nullptr) return std::get<Animated<T>>(written).at(fraction);
    const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(values->size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), values->size() - 2);
    return mix((*values)[below], (*values)[below + 1], place - static_cast<double>(below));
  }

  Written written = Animated<T>();
};

template <class T>
struct Codec<LifeCurve<T>> {
  using Written = typename LifeCurve<T>::Written;

  static bool accepts(const Value& value) { return Codec<Written>::accepts(value); }
  static void read(const Value& value, LifeCurve<T>& out, const Rules& rules, Reader& reader) {
    if (value.find("sound") != nullptr)
      return reader.error(value.where, "this curve does not run on a clock, so it cannot follow a sound");
    Codec<Written>::read(value, out.written, with_two_ends(rules), reader);
  }
  /// The whole curve, since every part of it shows at any one time.
  static Value write(const LifeCurve<T>& in, Seconds) {
    constexpr int pieces = 32;
    Value::List samples;
    for (int i = 0; i <= pieces; ++i)
      samples.push_back(Codec<T>::write(in.at(static_cast<double>(i) / pieces), 0));
    return samples;
  }
  static Shape shape(const Rules& rules) {
    Shape shape = Codec<Written>::shape(with_two_ends(rules));
    shape.words = "keyframes from 0 to 1, or " + shape.parts.front().words;
    return shape;
  }

 private:
  static Rules with_two_ends(Rules rules) {
    rules.items.min = 2;
    return rules;
  }
};

}  // namespace fxreel
