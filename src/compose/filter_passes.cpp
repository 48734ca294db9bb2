#include "compose/filter_passes.hpp"

#include <fmt/core.h>

#include "compose/haze_passes.hpp"

namespace fxreel {

DrawPass filter_pass(const Filter& filter, const Target& source, const Destination& destination,
                     std::vector<Pass>& passes) {
  DrawPass pass = transfer_pass(source, destination.target, destination.area, Shader::filter);
  if (filter.haze) add_haze_passes(*filter.haze, source, destination.area, passes).lend_to(pass.paint, 0);

  std::string steps = "STEPS";
  std::vector<Float4> values;
  for (const Filter::Step& step : filter.steps) {
    steps += fmt::format(" STEP({}, {})", step.function, values.size());
    values.insert(values.end(), step.values.begin(), step.values.end());
  }
  constexpr std::size_t most_per_step = 5;  // the shader's unused functions must index within the array too
  values.resize(std::max(values.size(), most_per_step));
  pass.paint.defines = {std::move(steps), fmt::format("VALUES {}", values.size())};
  pass.paint.uniforms.push_back({"u_values", std::move(values)});
  return pass;
}

}  // namespace fxreel
