#include "param/basic_codecs.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "param/data_address.hpp"

namespace fxreel {
namespace {

using Kind = Shape::Kind;

/// Each type has three overloads, `read_value`, `to_value` and `shape_of`, and may narrow `is_meant_as`.
template <class T>
struct Type {};

bool is_list_of_numbers(const Value& value) {
  return value.list() != nullptr && !value.list()->empty() && as_number(value.list()->front());
}

// Flags.

std::optional<bool> as_flag(const Value& value) {
  if (const bool* flag = value.flag()) return *flag;
  const std::string word = value.text() != nullptr ? lower_case(*value.text()) : "";
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}
bool is_meant_as(Type<bool>, const Value& value) { return as_flag(value).has_value(); }
Shape shape_of(Type<bool>, const Rules&) { return Shape::of(Kind::flag, "true or false"); }
void read_value(const Value& value, bool& out, const Rules&, Reader& reader) {
  const std::optional<bool> flag = as_flag(value);
  if (!flag) reader.mismatch(value, "true or false");
  out = flag.value_or(out);
}

// Numbers.

template <OneOf<int, std::int64_t, double> Number>
bool is_meant_as(Type<Number>, const Value& value) {
  return as_number(value).has_value();
}
template <OneOf<int, std::int64_t, double> Number>
Shape shape_of(Type<Number>, const Rules& rules) {
  return std::integral<Number> ? Shape::number(rules.bounds, Kind::integer) : Shape::quantity(rules);
}
template <OneOf<int, std::int64_t, double> Number>
void read_value(const Value& value, Number& out, const Rules& rules, Reader& reader) {
  const auto number =
      std::integral<Number> ? reader.whole_number(value, rules.bounds) : reader.quantity(value, rules);
  if (number) out = static_cast<Number>(*number);
}

// Texts and raw values.

template <OneOf<std::string, ImageFile> Text>
bool is_meant_as(Type<Text>, const Value& value) {
  return value.text() != nullptr;
}
Shape shape_of(Type<std::string>, const Rules&) { return Shape::of(Kind::text, "a text"); }
void read_value(const Value& value, std::string& out, const Rules&, Reader& reader) {
  if (value.text() == nullptr) return reader.mismatch(value, "a text");
  out = *value.text();
}

bool is_meant_as(Type<Value>, const Value&) { return true; }
Shape shape_of(Type<Value>, const Rules&) { return Shape::of(Kind::anything, "any value"); }
void read_value(const Value&, Value&, const Rules&, Reader&) {}

template <OneOf<bool, int, std::int64_t, double, std::string, Value> Plain>
Value to_value(const Plain& plain) {
  return plain;
}

// Vectors.

/// Those that a lone number stands for.
Vec3 axes_of(Shorthand shorthand) {
  constexpr std::array<Vec3, 5> axes{{{}, {1, 1, 1}, {0, 0, 1}, {1, 1, 0}, {1, 0, 0}}};
  return axes.at(static_cast<std::size_t>(shorthand));
}

template <OneOf<Vec2, Vec3> Vector>
bool is_meant_as(Type<Vector>, const Value& value) {
  return is_list_of_numbers(value) || as_number(value);
}
template <OneOf<Vec2, Vec3> Vector>
Shape shape_of(Type<Vector>, const Rules& rules) {
  Shape list = Shape::list(Shape::number(rules.bounds), {2, 2}, "[x, y]");
  if (std::same_as<Vector, Vec3>) {
    const bool needs_z = rules.shorthand == Shorthand::about_z;
    list.items = {needs_z ? 3U : 2U, 3};
    list.words = needs_z ? "[x, y, z]" : "[x, y] or [x, y, z]";
  }
  if (rules.shorthand == Shorthand::none) return list;
  return Shape::either({Shape::number(rules.bounds), list},
                       replace_all("a number or " + list.words, " or [x, y] ", ", [x, y] "));
}
template <OneOf<Vec2, Vec3> Vector>
void read_value(const Value& value, Vector& out, const Rules& rules, Reader& reader) {
  const bool every_axis = rules.shorthand == Shorthand::every_axis;
  std::optional<Vec3> vector;
  if (rules.shorthand != Shorthand::none && as_number(value)) {
    if (const auto n = reader.number(value, rules.bounds))
      vector = axes_of(rules.shorthand) * *n + Vec3{};  // the sum turns -0 into 0
  } else {
    const Shape shape = shape_of(Type<Vector>{}, rules);
    const ItemCount count = shape.kind == Kind::list ? shape.items : shape.parts.back().items;
    if (auto axes = reader.numbers(value, rules.bounds, count, shape.words)) {
      axes->resize(3, every_axis ? 1 : 0);
      vector = Vec3{(*axes)[0], (*axes)[1], (*axes)[2]};
    }
  }
  if (!vector) return;
  if constexpr (std::same_as<Vector, Vec2>) {
    out = vector->xy();
  } else {
    out = *vector;
  }
}
Value to_value(Vec2 v) { return Value::List{v.x, v.y}; }
Value to_value(Vec3 v) { return Value::List{v.x, v.y, v.z}; }

// Colours.

bool is_meant_as(Type<Color>, const Value& value) {
  return value.text() != nullptr || is_list_of_numbers(value);
}
Shape shape_of(Type<Color>, const Rules&) {
  Shape shape =
      Shape::either({Shape::of(Kind::text, ""), Shape::list(Shape::number({0, 1}), {3, 4}, "")}, "a colour");
  shape.name = "color";
  return shape;
}
void read_value(const Value& value, Color& out, const Rules&, Reader& reader) {
  constexpr std::string_view forms = R"(a colour: "#rrggbb", a CSS name or [r, g, b, a] in 0..1)";
  if (const std::string* text = value.text()) {
    if (const auto color = parse_color(*text)) {
      out = *color;
    } else if (const std::string hint = suggestion(*text, color_names()); !hint.empty()) {
      reader.error(value.where, fmt::format("unknown colour {}{}", summary(value), hint));
    } else {
      reader.mismatch(value, forms);
    }
  } else if (auto channels = reader.numbers(value, {0, 1}, {3, 4}, forms)) {
    channels->resize(4, 1);
    out = {(*channels)[0], (*channels)[1], (*channels)[2], (*channels)[3]};
  }
}
Value to_value(Color c) { return Value::List{c.r, c.g, c.b, c.a}; }

// Frame rates.

bool is_meant_as(Type<FrameRate>, const Value& value) { return value.text() != nullptr || as_number(value); }
Shape shape_of(Type<FrameRate>, const Rules& rules) {
  return Shape::either(
      {Shape::number(rules.bounds), Shape::of(Kind::text, R"(a fraction such as "30000/1001")")});
}
void read_value(const Value& value, FrameRate& out, const Rules&, Reader& reader) {
  std::optional<FrameRate> rate;
  if (const double* number = value.number()) rate = FrameRate::from_number(*number);
  if (const std::string* text = value.text()) rate = FrameRate::parse(*text);
  if (!rate) reader.mismatch(value, FrameRate::expected());
  out = rate.value_or(out);
}
Value to_value(FrameRate rate) {
  return rate.denominator == 1 ? Value(rate.numerator) : Value(to_string(rate));
}

// Images.

Shape shape_of(Type<ImageFile>, const Rules&) { return Shape::of(Kind::text, "an image file"); }
void read_value(const Value& value, ImageFile& out, const Rules&, Reader& reader) {
  out.texture = reader.texture(value);
  if (!out.texture) return;
  out.name = shown_file_name(*value.text());
  for (const std::string& omission : out.texture->omissions) reader.warning(value.where, omission);
}
Value to_value(const ImageFile& file) { return file.texture ? Value(file.name) : Value(); }

}  // namespace

template <class T>
bool BasicCodec<T>::accepts(const Value& value) {
  return is_meant_as(Type<T>{}, value);
}

template <class T>
void BasicCodec<T>::read(const Value& value, T& out, const Rules& rules, Reader& reader) {
  read_value(value, out, rules, reader);
}

template <class T>
Value BasicCodec<T>::write(const T& in, Seconds) {
  return to_value(in);
}

template <class T>
Shape BasicCodec<T>::shape(const Rules& rules) {
  return shape_of(Type<T>{}, rules);
}

template struct BasicCodec<bool>;
template struct BasicCodec<int>;
template struct BasicCodec<std::int64_t>;
template struct BasicCodec<double>;
template struct BasicCodec<std::string>;
template struct BasicCodec<Vec2>;
template struct BasicCodec<Vec3>;
template struct BasicCodec<Color>;
template struct BasicCodec<FrameRate>;
template struct BasicCodec<ImageFile>;
template struct BasicCodec<Value>;

}  // namespace fxreel
