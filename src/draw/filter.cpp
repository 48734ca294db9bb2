#include "draw/filter.hpp"

#include <algorithm>
#include <iterator>

namespace fxreel {

double BlurKernel::reach() const {
  double widest = 0;
  for (const Gaussian& gaussian : gaussians) widest = std::max(widest, gaussian.deviation);
  // The eye sees faint light far better than a faint tint.
  return widest * (threshold ? 5 : 4) + (2 << finest_level);
}

Filter Filter::blur(double deviation) {
  constexpr double least = 0.03;  // pixels; less moves no level of 8 bits
  if (deviation < least) return {};
  return {BlurKernel{.gaussians = {{deviation}}}, {filter_step::Blur{}}};
}

void add_fused(std::vector<Filter>& chain, Filter filter) {
  if (filter.steps.empty()) return;
  if (chain.empty() || filter.kernel) return chain.push_back(std::move(filter));
  std::ranges::move(filter.steps, std::back_inserter(chain.back().steps));
}

}  // namespace fxreel
