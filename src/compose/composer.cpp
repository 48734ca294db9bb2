#include "compose/composer.hpp"

#include "base/profiler.hpp"
#include "compose/node_passes.hpp"
#include "compose/splat_passes.hpp"

namespace fxreel {
namespace {

/// The nodes in drawing order, with groups that change nothing opened up.
void flatten(const Group& group, std::vector<const Node*>& nodes) {
  for (const Node& node : group) {
    const auto* members = std::get_if<Group>(&node.content);
    if (members != nullptr && node.opacity == 1 && node.is_open()) {
      flatten(*members, nodes);
    } else {
      nodes.push_back(&node);
    }
  }
}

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
  RenderTarget result;
  const PixelRect all = PixelRect::all_of(exposure.size);
  const Picture& first = exposure.parts.front().picture;
  if (exposure.parts.size() == 1 && first.size == exposure.size && (depth == Depth::bytes || first.hdr)) {
    result = add_picture(first, list);
  } else {
    result = targets_.take(exposure.size, Precision::half_floats);
    list.add(ClearPass{result, all, {}});
    for (const Exposure::Part& part : exposure.parts) {
      const RenderTargetPool::Scope scope(targets_);
      DrawPass sum = transfer_pass(add_picture(part.picture, list), result, all, shader::Accumulate());
      sum.paint.inputs.front().sampling = Sampling::linear;
      sum.paint.inputs.front().scale = part.picture.size.as_vector().x / exposure.size.width;
      sum.opacity = part.weight;
      sum.blend = Blend::both({Factor::one, Factor::one});
      list.add(std::move(sum));
    }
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

  std::vector<const Node*> nodes;
  flatten(picture.nodes, nodes);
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
