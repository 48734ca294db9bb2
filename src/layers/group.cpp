#include "world/layer.hpp"

namespace fxreel {
namespace {

struct GroupLayer final : Layer {
  void describe(Table& /*table*/) override {}
  LayerTraits traits() const override { return {.can_draw = false, .is_only_a_group = true}; }
  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it
};

}  // namespace

LayerType group_type() {
  return LayerType::of<GroupLayer>("group",
                                   "Draws nothing itself; it moves, fades and blends its children as one.");
}

}  // namespace fxreel
