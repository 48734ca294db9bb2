#include "import/pixi/curves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::pixi {
namespace {

const Value& required_at(const Value& owner, std::string_view key) {
  if (!has_value(owner, key)) refuse_at(owner.where, fmt::format(R"(the key "{}" is missing here)", key));
  return *owner.find(key);
}

template <class T, class Read>
Curve<T> curve_at(const Value& owner, std::string_view key, const Read& read) {
  const Value& written = object_at(owner, key);
  std::vector<double> times;
  std::vector<T> values;
  for (const Value& point : list_at(written, "list")) {
    times.push_back(std::max(number_at(point, "time"), times.empty() ? 0 : times.back()));
    values.push_back(read(point, "value"));
  }
  if (values.empty()) {
    times = {0, 1};
    values = {read(written, "start"), read(written, has_value(written, "end") ? "end" : "start")};
  }
  if (values.size() == 1) return steady(values.front());

  // pixi takes a list whose second point is at the end as one straight line, whatever else it says.
  const bool is_line = times[1] >= 1;
  const bool is_stepped = flag_at(written, "isStepped");
  return [=, ease = ease_of(written)](double lived) {
    const double time = ease(lived);
    if (is_line) return mix(values[0], values[1], time);
    const auto next =
        static_cast<std::size_t>(std::lower_bound(times.begin() + 1, times.end(), time) - times.begin());
    if (is_stepped || next == times.size() || times[next] == times[next - 1]) return values[next - 1];
    return mix(values[next - 1], values[next], (time - times[next - 1]) / (times[next] - times[next - 1]));
  };
}

}  // namespace

bool has_value(const Value& owner, std::string_view key) {
  const Value* value = owner.find(key);
  return value != nullptr && !value->is_null();
}

const Value& object_at(const Value& owner, std::string_view key) {
  const Value& value = required_at(owner, key);
  if (value.object() == nullptr)
    refuse_at(value.where, fmt::format("{}: expected an object, found {}", key, summary(value)));
  return value;
}

Curve<double> ease_of(const Value& owner) {
  struct Piece {
    double start;
    double control;
    double end;
  };
  std::vector<Piece> pieces;
  constexpr Bounds sane{-100, 100};
  for (const Value& piece : list_at(owner, "ease"))
    pieces.push_back(
        {number_at(piece, "s", 0, sane), number_at(piece, "cp", 0, sane), number_at(piece, "e", 0, sane)});
  if (pieces.empty()) return [](double lived) { return lived; };
  return [pieces](double lived) {
    const double place = std::clamp(lived, 0.0, 1.0) * static_cast<double>(pieces.size());
    const std::size_t index = std::min(static_cast<std::size_t>(place), pieces.size() - 1);
    const double share = place - static_cast<double>(index);
    const Piece& piece = pieces[index];
    return mix(mix(piece.start, piece.control, share), mix(piece.control, piece.end, share), share);
  };
}

Curve<double> numbers_at(const Value& owner, std::string_view key) {
  return curve_at<double>(owner, key, [](const Value& point, std::string_view name) {
    required_at(point, name);
    return number_at(point, name);
  });
}

Curve<Color> colors_at(const Value& owner, std::string_view key) {
  return curve_at<Color>(owner, key, color_at);
}

Color color_at(const Value& owner, std::string_view key) {
  const Value& written = required_at(owner, key);
  std::string digits = word_at(owner, key);
  digits.erase(0, digits.starts_with('#') ? 1 : digits.starts_with("0x") ? 2 : 0);
  if (digits.size() == 8) digits.erase(0, 2);  // an alpha, which pixi does not use
  const std::optional<Color> color = digits.size() == 6 ? parse_color("#" + digits) : std::nullopt;
  if (!color)
    refuse_at(written.where,
              fmt::format(R"({}: expected a colour such as "ff8000", found {})", key, summary(written)));
  return *color;
}

}  // namespace fxreel::pixi
