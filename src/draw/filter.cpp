#include "draw/filter.hpp"

#include <algorithm>
#include <iterator>

namespace fxreel {

Rect Filter::spread(const Rect& bounds) const {
  const Rect spread = kernel ? spread_by(*kernel, bounds) : bounds;
  return shift > 0 ? spread.grown({shift + 2, shift + 2}) : spread;
}

Filter Filter::blur(double deviation) {
  constexpr double least = 0.03;  // pixels; less moves no level of 8 bits
  if (deviation < least) return {};
  return {BlurKernel{.gaussians = {{deviation}}}, {filter_step::Blur{}}};
}

void add_fused(std::vector<Filter>& chain, Filter filter) {
  if (filter.steps.empty()) return;
  if (chain.empty() || filter.kernel || filter.shift > 0 || (filter.table && chain.back().table))
    return chain.push_back(std::move(filter));
  if (filter.table) chain.back().table = std::move(filter.table);
  std::ranges::move(filter.steps, std::back_inserter(chain.back().steps));
}

}  // namespace fxreel
