#pragma once

#include <string_view>
#include <vector>

#include "draw/paint.hpp"

namespace fxreel {

/// A step of a filter in GLSL's terms.
struct StepCall {
  std::string_view function;
  std::vector<Float4> values;
  std::vector<std::string_view> parts;  // the files that it needs besides filter.glsl
};

StepCall step_call(const FilterStep& step);

}  // namespace fxreel
