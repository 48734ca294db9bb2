#include "param/range.hpp"

#include <fmt/format.h>

namespace fxreel {

void Codec<Range>::read(const Value& value, Range& out, const Rules& rules, Reader& reader) {
  // A length of time is a count of beats, or the difference of two markers.
  const bool is_time = rules.unit == Unit::seconds && value.text() != nullptr &&
                       value.text()->find_first_of("0123456789-") != std::string::npos;
  if (as_number(value) || is_time) {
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
