#include "param/place.hpp"

#include "base/text.hpp"

namespace fxreel {
namespace {

struct Coordinate {
  double points = 0;
  double fraction = 0;
  double relative = 0;
};

Coordinate read_coordinate(const Value& value, Bounds bounds, Reader& reader) {
  if (as_number(value)) return {reader.number(value, bounds).value_or(0), 0, 0};
  const std::string_view text = value.text() != nullptr ? trimmed(*value.text()) : "";
  const auto percent = text.ends_with('%') ? parse_number(text.substr(0, text.size() - 1)) : std::nullopt;
  if (!percent) {
    reader.mismatch(value, R"(a number or a percentage such as "25%")");
    return {};
  }
  Value number = *percent;
  number.where = value.where;
  return {0, reader.number(number, bounds).value_or(0) / 100, 1};
}

}  // namespace

void Codec<Place>::read(const Value& value, Place& out, const Rules& rules, Reader& reader) {
  const Value::List* items = value.list();
  if (items == nullptr || items->size() < 2 || items->size() > 3)
    return reader.mismatch(value, shape(rules).words);
  std::array<Coordinate, 3> axes;
  for (std::size_t i = 0; i < items->size(); ++i) {
    const Reader::Step step(reader, i);
    axes.at(i) = i < 2 ? read_coordinate((*items)[i], rules.bounds, reader)
                       : Coordinate{reader.number((*items)[i], rules.bounds).value_or(0)};
  }
  const auto& [x, y, z] = axes;
  out = {{x.points, y.points, z.points}, {x.fraction, y.fraction}, {x.relative, y.relative}};
}

Value Codec<Place>::write(const Place& in, Seconds) {
  Value::List numbers{in.points.x, in.points.y, in.points.z};
  if (in.relative != Vec2{})
    numbers.insert(numbers.end(), {in.fraction.x, in.fraction.y, in.relative.x, in.relative.y});
  return numbers;
}

Shape Codec<Place>::shape(const Rules& rules) {
  const Shape coordinate =
      Shape::either({Shape::number(rules.bounds), Shape::of(Shape::Kind::text, "a percentage")});
  return Shape::list(coordinate, {2, 3}, "[x, y] or [x, y, z]");
}

}  // namespace fxreel
