#pragma once

#include <string>
#include <vector>

#include "param/rules.hpp"
#include "param/value.hpp"

namespace fxreel {

struct Parameter;

/// How a parameter may be written, as data. The schema, the reference, messages and tests read it.
struct Shape {
  enum class Kind { anything, flag, integer, number, text, choice, list, map, record, either, keyframes };

  Kind kind = Kind::anything;
  std::string words;  // for people: "a number", "[x, y]"
  std::string name;   // set on shapes that recur, which the schema defines once
  Bounds bounds;      // integer, number
  ItemCount items;    // list
  std::vector<std::string> choices;
  std::vector<Shape> parts;           // either: the alternatives; list, map, keyframes: the one item
  std::vector<Parameter> parameters;  // record, keyframes

  static Shape of(Kind kind, std::string words);
  static Shape number(Bounds bounds, Kind kind = Kind::number);
  /// A number that, if it is in seconds, may also be a text of beats and markers.
  static Shape quantity(const Rules& rules);
  static Shape choice(std::vector<std::string> choices);
  static Shape list(Shape item, ItemCount items, std::string words);
  /// Without `words`, it is described by listing the alternatives.
  static Shape either(std::vector<Shape> alternatives, std::string words = "");
};

struct Parameter {
  std::string key;
  std::string sentence;
  Rules rules;
  Shape shape;
  bool required = false;
  Value default_value;        // null if there is none that can be written
  std::string default_words;  // stands in for it, such as "the frame's"
};

}  // namespace fxreel
