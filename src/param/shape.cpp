#include "param/shape.hpp"

#include "base/text.hpp"

namespace fxreel {

Shape Shape::of(Kind kind, std::string words) {
  Shape shape;
  shape.kind = kind;
  shape.words = std::move(words);
  return shape;
}

Shape Shape::number(Bounds bounds, Kind kind) {
  Shape shape = of(kind, kind == Kind::integer ? "a whole number" : "a number");
  shape.bounds = bounds;
  return shape;
}

Shape Shape::quantity(const Rules& rules) {
  Shape plain = number(rules.bounds);
  if (rules.unit != Unit::seconds) return plain;
  return either({plain, of(Kind::text, "beats or markers")}, plain.words);
}

Shape Shape::choice(std::vector<std::string> choices) {
  std::vector<std::string> quoted;
  quoted.reserve(choices.size());
  for (const std::string& choice : choices) quoted.push_back('"' + choice + '"');
  Shape shape = of(Kind::choice, listed(quoted));
  shape.choices = std::move(choices);
  return shape;
}

Shape Shape::list(Shape item, ItemCount items, std::string words) {
  Shape shape = of(Kind::list, std::move(words));
  shape.items = items;
  shape.parts.push_back(std::move(item));
  return shape;
}

Shape Shape::either(std::vector<Shape> alternatives, std::string words) {
  if (words.empty()) {
    std::vector<std::string> each;
    each.reserve(alternatives.size());
    for (const Shape& alternative : alternatives) each.push_back(alternative.words);
    words = listed(each);
  }
  Shape shape = of(Kind::either, std::move(words));
  shape.parts = std::move(alternatives);
  return shape;
}

}  // namespace fxreel
