#include "param/ease.hpp"

#include <algorithm>

#include "base/maths.hpp"

namespace fxreel {
namespace {

constexpr double back_overshoot = 1.70158;  // reaches 10% beyond the end
constexpr Bounds control_bounds{-100, 100};

double back(double t, double overshoot) { return t * t * ((overshoot + 1) * t - overshoot); }
double expo(double t) { return t > 0 ? maths::pow(2, 10 * (t - 1)) : 0; }
double elastic(double t, double period) { return expo(t) * maths::heading(360 * (t - 1) / period).x; }

double bounce(double t) {
  const double u = (1 - t) * 2.75;
  const auto arc = [u](double middle, double top) { return 1 - ((u - middle) * (u - middle) + top); };
  if (u < 1) return arc(0, 0);
  if (u < 2) return arc(1.5, 0.75);
  return u < 2.5 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

struct Family {
  std::string_view name;
  double (*in)(double);
  double (*half_of_in_out)(double) = nullptr;  // where it differs from `in`
};

constexpr std::array<Family, 10> families{{
    {"sine", [](double t) { return 1 - maths::heading(90 * t).x; }},
    {"quad", [](double t) { return t * t; }},
    {"cubic", [](double t) { return t * t * t; }},
    {"quart", [](double t) { return t * t * t * t; }},
    {"quint", [](double t) { return t * t * t * t * t; }},
    {"expo", expo},
    {"circ", [](double t) { return 1 - std::sqrt(1 - t * t); }},
    {"back", [](double t) { return back(t, back_overshoot); },
     [](double t) { return back(t, back_overshoot * 1.525); }},
    {"elastic", [](double t) { return elastic(t, 0.3); }, [](double t) { return elastic(t, 0.45); }},
    {"bounce", bounce},
}};

constexpr std::size_t hold_index = 1;
constexpr std::size_t first_family_index = 2;
constexpr std::array<std::string_view, 3> directions{"_in", "_out", "_in_out"};

double cubic_bezier(double first, double second, double s) {
  return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s;
}

double along_bezier(const std::array<Vec2, 2>& controls, double x) {
  double low = 0;
  double high = 1;
  for (int i = 0; i < 48; ++i) {  // bisection: x never falls along the curve
    const double middle = (low + high) / 2;
    (cubic_bezier(controls[0].x, controls[1].x, middle) < x ? low : high) = middle;
  }
  return cubic_bezier(controls[0].y, controls[1].y, (low + high) / 2);
}

}  // namespace

const std::vector<std::string>& Ease::names() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> names{"linear", "hold"};
    for (const Family& family : families) {
      for (const std::string_view direction : directions)
        names.push_back(std::string(family.name).append(direction));
    }
    return names;
  }();
  return all;
}

std::optional<Ease> Ease::named(std::string_view name) {
  const auto found = std::ranges::find(names(), name);
  if (found == names().end()) return std::nullopt;
  Ease ease;
  ease.index_ = static_cast<std::size_t>(found - names().begin());
  return ease;
}

Ease Ease::bezier(Vec2 first, Vec2 second) {
  Ease ease;
  ease.controls_ = {first, second};
  return ease;
}

bool Ease::jumps() const { return index_ == hold_index; }

double Ease::operator()(double progress) const {
  if (progress <= 0) return 0;
  if (progress >= 1) return 1;
  if (controls_) return along_bezier(*controls_, progress);
  if (index_ < first_family_index) return jumps() ? 0 : progress;
  const Family& family = families.at((index_ - first_family_index) / directions.size());
  switch ((index_ - first_family_index) % directions.size()) {
    case 0: return family.in(progress);
    case 1: return 1 - family.in(1 - progress);
    default: break;
  }
  const auto half = family.half_of_in_out != nullptr ? family.half_of_in_out : family.in;
  return progress < 0.5 ? half(2 * progress) / 2 : 1 - half(2 - 2 * progress) / 2;
}

void Codec<Ease>::read(const Value& value, Ease& out, const Rules& rules, Reader& reader) {
  if (value.text() != nullptr) {
    if (const auto index = reader.choice(value, Ease::names())) out = *Ease::named(Ease::names()[*index]);
    return;
  }
  const auto numbers = reader.numbers(value, control_bounds, {4, 4}, shape(rules).words);
  if (!numbers) return;
  const Vec2 first{(*numbers)[0], (*numbers)[1]};
  const Vec2 second{(*numbers)[2], (*numbers)[3]};
  if (std::min(first.x, second.x) < 0 || std::max(first.x, second.x) > 1) {
    return reader.error(value.where, "in [x1, y1, x2, y2], x1 and x2 must be from 0 to 1");
  }
  out = Ease::bezier(first, second);
}

Value Codec<Ease>::write(const Ease& in, Seconds) {
  if (!in.controls_) return Ease::names()[in.index_];
  const auto& [first, second] = *in.controls_;
  return Value::List{first.x, first.y, second.x, second.y};
}

Shape Codec<Ease>::shape(const Rules&) {
  Shape shape =
      Shape::either({Shape::choice(Ease::names()), Shape::list(Shape::number(control_bounds), {4, 4}, "")},
                    "an ease's name or [x1, y1, x2, y2]");
  shape.name = "ease";
  return shape;
}

}  // namespace fxreel
