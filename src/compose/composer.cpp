#include "compose/composer.hpp"

#include "base/profiler.hpp"
#include "compose/node_passes.hpp"
#include "compose/splat_passes.hpp"
#include "shutter/motion_blur.hpp"

namespace fxreel {
namespace {

std::size_t common_start(const std::vector<Hash>& a, const std::vector<Hash>& b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

void add_background(const Picture& picture, const Destination& canvas, PassList& list) {
  const PixelRect all = PixelRect::all_of(picture.size);
  const Premultiplied bars{0, 0, 0, canvas.transparency == Transparency::opaque ? 1.0F : 0.0F};
  if (canvas.area != all) list.add(ClearPass{canvas.target, all, bars});
  list.add(ClearPass{canvas.target, canvas.area, picture.background.premultiplied()});
}

}  // namespace

Plan Composer::plan(const Exposure& exposure, Depth depth, const std::function<void(Plan)>& run_early) {
  const ScopedTimer composing(Work::compose);
  masks_.start_frame();
  targets_.start_frame();
  const RenderTargetPool::Scope frame(targets_);
  const auto finished = [this](std::vector<Pass> passes) {
    if (splatting_ == Splatting::on) return with_sprites_splatted(std::move(passes));
    return passes;
  };
  PassList list{targets_, shader_targets_, masks_};
  if (run_early) list.run_early = [&](std::vector<Pass> passes) { run_early({finished(std::move(passes))}); };
  shader_targets_.start_frame(list.passes);
  const PixelRect all = PixelRect::all_of(exposure.size);
  RenderTarget result = exposure.moments.size() == 1 ? add_picture(exposure.moments.front(), list)
                                                     : add_picture(motion_blurred(exposure, travel_), list);
  if (result.size != exposure.size || (depth == Depth::floats && result.precision == Precision::bytes)) {
    const RenderTarget mean = targets_.take(exposure.size, Precision::half_floats);
    DrawPass shrink = transfer_pass(result, mean, all, shader::Accumulate());
    shrink.paint.inputs.front().sampling = Sampling::linear;
    shrink.paint.inputs.front().scale = result.size.as_vector().x / exposure.size.width;
    list.add(std::move(shrink));
    result = mean;
  }
  if (depth == Depth::bytes && result.precision != Precision::bytes) {
    const RenderTarget output = targets_.take(exposure.size, Precision::bytes);
    list.add(transfer_pass(result, output, all, shader::Resolve()));
    result = output;
  }
  return {finished(std::move(list.passes)), {result}};
}

RenderTarget Composer::add_picture(const Picture& picture, PassList& list) {
  const PixelRect all = PixelRect::all_of(picture.size);
  const Precision precision = picture.hdr ? Precision::half_floats : Precision::bytes;
  const Destination canvas{targets_.take(picture.size, precision), all.part_under(picture.frame),
                           picture.transparency(), splatting_};
  const RenderTarget backdrop{RenderTargetPool::lasting_id, picture.size, precision};

  const std::vector<const Node*> nodes = flattened(picture.nodes);
  std::vector<Hash> keys{picture.setting_key()};
  for (const Node* node : nodes) keys.push_back(node->key());

  const bool backdrop_fits = !kept_.empty() && common_start(kept_, keys) == kept_.size();
  if (backdrop_fits) {
    list.add(CopyPass{backdrop, canvas.target, all});
  } else {
    add_background(picture, canvas, list);
  }
  const std::size_t unchanged = common_start(previous_, keys);
  for (std::size_t key = backdrop_fits ? kept_.size() : 1; key < keys.size(); ++key) {
    add_node_passes(*nodes[key - 1], canvas, list);
    if (key + 1 == unchanged) {
      list.add(CopyPass{canvas.target, backdrop, all});
      kept_.assign(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(unchanged));
    }
  }
  previous_ = std::move(keys);
  return canvas.target;
}

}  // namespace fxreel
