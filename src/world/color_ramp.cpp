#include "world/color_ramp.hpp"

#include <fmt/format.h>

namespace fxreel {

void ColorRamp::describe(Table& table, std::string_view colors_sentence) {
  constexpr ItemCount color_count{2, limits::gradient_colors};
  table.add("colors", colors, colors_sentence).items(color_count);
  table.add("stops", stops, "How far along each colour lies. Two equal stops make a sharp edge.")
      .within(0, 1)
      .items(color_count)
      .otherwise("evenly spaced");
}

void ColorRamp::check(Findings& findings) const {
  if (!stops.empty() && stops.size() != colors.size())
    findings.error("stops", fmt::format("there are {} stops for {} colours", stops.size(), colors.size()));
  if (!std::ranges::is_sorted(stops)) findings.error("stops", "stops must be in rising order");
}

std::vector<GradientStop> ColorRamp::at(Seconds time) const {
  std::vector<GradientStop> ramp;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const double even = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
    ramp.push_back({stops.empty() ? even : stops[i], colors[i].at(time).premultiplied()});
  }
  return ramp;
}

}  // namespace fxreel
