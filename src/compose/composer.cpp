#include "compose/composer.hpp"

#include "base/time_sheet.hpp"
#include "compose/node_passes.hpp"

namespace fxreel {
namespace {

constexpr TargetId output_id{0};
constexpr TargetId sum_id{1};
constexpr TargetId backdrop_id{2};
constexpr TargetId canvas_id{3};  // the last, since groups take the ids after it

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

void add_background(const Picture& picture, const Destination& canvas, std::vector<Pass>& passes) {
  const PixelRect all = PixelRect::all_of(picture.size);
  const Premultiplied bars{0, 0, 0, canvas.transparency == Transparency::opaque ? 1.0F : 0.0F};
  if (canvas.area != all) passes.emplace_back(ClearPass{canvas.target, all, bars});
  passes.emplace_back(ClearPass{canvas.target, canvas.area, picture.background.premultiplied()});
}

}  // namespace

Plan Composer::plan(const Exposure& exposure, Depth depth) {
  const Stopwatch composing(Work::compose);
  masks_.start_frame();
  std::vector<Pass> passes;
  Target result;
  const PixelRect all = PixelRect::all_of(exposure.size);
  const Picture& first = exposure.parts.front().picture;
  if (exposure.parts.size() == 1 && first.size == exposure.size && (depth == Depth::bytes || first.hdr)) {
    result = add_picture(first, passes);
  } else {
    result = {sum_id, exposure.size, Precision::half_floats};
    passes.emplace_back(ClearPass{result, all, {}});
    for (const Exposure::Part& part : exposure.parts) {
      DrawPass sum = transfer_pass(add_picture(part.picture, passes), result, all, Shader::accumulate);
      sum.paint.inputs.front().sampling = Sampling::linear;
      sum.paint.inputs.front().scale = part.picture.size.as_vector().x / exposure.size.width;
      sum.opacity = part.weight;
      sum.blend = Blend::both({Factor::one, Factor::one});
      passes.emplace_back(std::move(sum));
    }
  }
  if (depth == Depth::bytes && result.precision != Precision::bytes) {
    const Target output{output_id, exposure.size, Precision::bytes};
    passes.emplace_back(transfer_pass(result, output, all, Shader::resolve));
    result = output;
  }
  if (splatting_ == Splatting::on) passes = with_sprites_splatted(std::move(passes));
  return {std::move(passes), {result}};
}

Target Composer::add_picture(const Picture& picture, std::vector<Pass>& passes) {
  const PixelRect all = PixelRect::all_of(picture.size);
  const Precision precision = picture.hdr ? Precision::half_floats : Precision::bytes;
  const Destination canvas{{canvas_id, picture.size, precision},
                           all.part_under(picture.frame),
                           picture.transparency(),
                           masks_,
                           splatting_};
  const Target backdrop{backdrop_id, picture.size, precision};

  std::vector<const Node*> nodes;
  flatten(picture.nodes, nodes);
  std::vector<Hash> keys{picture.setting_key()};
  for (const Node* node : nodes) keys.push_back(node->key());

  const bool backdrop_fits = !kept_.empty() && common_start(kept_, keys) == kept_.size();
  if (backdrop_fits) {
    passes.emplace_back(CopyPass{backdrop, canvas.target, all});
  } else {
    add_background(picture, canvas, passes);
  }
  const std::size_t unchanged = common_start(previous_, keys);
  for (std::size_t key = backdrop_fits ? kept_.size() : 1; key < keys.size(); ++key) {
    add_node_passes(*nodes[key - 1], canvas, passes);
    if (key + 1 == unchanged) {
      passes.emplace_back(CopyPass{canvas.target, backdrop, all});
      kept_.assign(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(unchanged));
    }
  }
  previous_ = std::move(keys);
  return canvas.target;
}

}  // namespace fxreel
