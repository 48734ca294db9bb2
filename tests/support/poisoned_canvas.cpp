#include "support/poisoned_canvas.hpp"

#include <limits>
#include <map>

#include "compose/tiling.hpp"

namespace fxreel::test {

Image PoisonedCanvas::draw(const Exposure& exposure) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Plan plan = composer_.plan(exposure);
  std::vector<Pass> passes;
  std::map<RenderTargetId, RenderTarget> met;
  int largest_side = 128;
  for (Pass& pass : plan.passes) {
    // What is copied from before it is written is the kept backdrop.
    if (const auto* copy = std::get_if<CopyPass>(&pass)) met[copy->from.id] = copy->from;
    const RenderTarget& target = target_of(pass);
    largest_side = std::max(largest_side, std::max(target.size.width, target.size.height) / 24 * 8);
    if (std::exchange(met[target.id], target) != target) {
      passes.emplace_back(ClearPass{target, target.held(),
                                    target.precision == Precision::bytes
                                        ? Premultiplied{1, 0, 1, 1}
                                        : Premultiplied{nan, nan, nan, nan}});
    }
    passes.push_back(std::move(pass));
  }
  plan.passes = std::move(passes);
  Image image;
  device_->run(way_ == Way::in_tiles ? tiled(plan, largest_side, written_) : plan, image);
  if (exposure.moments.front().transparency() == Transparency::transparent) unpremultiply(image);
  return image;
}

}  // namespace fxreel::test
