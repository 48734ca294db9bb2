#include "param/range.hpp"

#include <fmt/core.h>

namespace fxreel {

void Codec<Range>::read(const Value& value, Range& out, const Rules& rules, Reader& reader) {
  if (as_number(value) || (value.text() != nullptr && rules.unit == Unit::seconds)) {
    if (const auto only = reader.quantity(value, rules)) out = *only;
    return;
  }
  const auto ends = reader.numbers(value, rules.bounds, {2, 2}, shape(rules).words);
  if (!ends) return;
  if (ends->front() > ends->back()) {
    return reader.error(value.where, fmt::format("a range is [min, max], but {} is more than {}",
                                                 ends->front(), ends->back()));
  }
  out = {ends->front(), ends->back()};
}

Value Codec<Range>::write(const Range& in, Seconds) {
  return in.is_fixed() ? Value(in.min) : Value(Value::List{in.min, in.max});
}

Shape Codec<Range>::shape(const Rules& rules) {
  const Shape number = Shape::number(rules.bounds);
  return Shape::either({Shape::quantity(rules), Shape::list(number, {2, 2}, "[min, max]")});
}

}  // namespace fxreel
