#include "compose/shader_passes.hpp"

#include <algorithm>
#include <utility>

#include "base/job_context.hpp"
#include "compose/node_passes.hpp"
#include "draw/painted_rect.hpp"

namespace fxreel {
namespace {

/// Over all of a target, with u and v from 0 to 1.
DrawPass filling_pass(const RenderTarget& target, Paint paint) {
  std::array<Vertex, 4> corners;
  std::ranges::transform(unit_square.corners(), corners.begin(), [&](Vec2 corner) {
    return vertex_at({corner * target.size.as_vector()}, corner, corner, {1, 1, 1, 1});
  });
  auto quad = std::make_shared<Triangles>();
  quad->add_quad(corners);
  return {target, PixelRect::all_of(target.size), quad, std::move(paint), 1, Blend::replace()};
}

/// A mask narrows what is drawn, but a picture's own target holds the rest too.
PixelRect readable_area(const Destination& destination) {
  return destination.is_scratch ? destination.area : destination.unmasked.value_or(destination.area);
}

/// The passes of one use of a shader.
class ShaderPasses {
 public:
  ShaderPasses(Hash user, const Destination& destination, PassList& list)
      : destination_(destination),
        list_(list),
        targets_(list.shader_targets),
        key_(Hasher().add(user).add(list.replaying).finish()),
        kept_(targets_.kept_for(key_)) {}

  void add_ticks(const Shaded& shaded) {
    if (!kept_.history) kept_.history = shaded.history;
    if (kept_.ticks > shaded.tick + 1) {
      kept_.ticks = 0;
      drop_buffers({});
    }
    // Feedback within its images runs apart from any that is shown, which would else start over for each
    // frame.
    const Hash outer = std::exchange(list_.replaying, key_);
    for (; kept_.ticks <= shaded.tick; ++kept_.ticks) {
      throw_if_stopped();
      drop_buffers(shaded.run.buffers);
      const bool is_shown = kept_.ticks == shaded.tick;
      if (const std::optional<ShaderRun> run = kept_.history->run_at(kept_.ticks)) add_run(*run, is_shown);
      if (!is_shown) list_.flush();  // or the plan would hold the pictures of all of them
    }
    list_.replaying = outer;
  }

  void add_run(const ShaderRun& run, bool is_shown) {
    kept_.images.resize(std::max(kept_.images.size(), run.images.size()));
    for (std::size_t i = 0; i < run.images.size(); ++i) add_image(run.images[i], kept_.images[i]);
    for (std::size_t i = 0; i < run.buffers.size(); ++i) {
      if (held(i) && held(i)->size != run.buffers[i].size)  // it is stretched
        replace(i, filling_pass(take(run.buffers[i]), {shader::Image(), {{held(i)->id, Sampling::linear}}}));
    }
    for (const ShaderRun::Pass& pass : run.passes) {
      const ShaderRun::Buffer& buffer = run.buffers[pass.buffer];
      if (!is_shown && !buffer.lasts && &pass == &run.passes.back()) break;
      DrawPass draw = filling_pass(take(buffer), with_targets(pass.paint, run));
      if (!std::get<shader::User>(pass.paint.shader).program->fills_its_target)
        list_.add(ClearPass{draw.target, draw.area, {}});
      replace(pass.buffer, std::move(draw));
    }
  }

  Paint with_targets(Paint paint, const ShaderRun& run) {
    for (Input& input : paint.inputs) {
      const auto* index = std::get_if<OffscreenIndex>(&input.source);
      if (index == nullptr) continue;
      const auto place = static_cast<std::size_t>(*index);
      input.source = place < run.images.size() ? kept_.images[place].target->id
                                               : readable(run, place - run.images.size());
    }
    return paint;
  }

  /// All but those among these that last.
  void drop_buffers(std::span<const ShaderRun::Buffer> buffers) {
    for (std::size_t i = 0; i < kept_.buffers.size(); ++i) {
      if (i >= buffers.size() || !buffers[i].lasts) targets_.give_back(kept_.buffers[i]);
    }
  }

  void drop_images() {
    for (ShaderTargets::Kept::Image& image : kept_.images) targets_.give_back(image.target);
  }

 private:
  RenderTarget take(const ShaderRun::Buffer& buffer) {
    return targets_.take(buffer.size, buffer.holds_floats ? Precision::floats : Precision::bytes);
  }

  std::optional<RenderTarget>& held(std::size_t buffer) {
    kept_.buffers.resize(std::max(kept_.buffers.size(), buffer + 1));
    return kept_.buffers[buffer];
  }

  /// With a pass that may have read what it replaces.
  template <class Kind>
  void replace(std::size_t buffer, Kind pass) {
    targets_.give_back(held(buffer));
    held(buffer) = pass.target;
    list_.add(std::move(pass));
  }

  /// One that nothing has drawn is clear.
  RenderTargetId readable(const ShaderRun& run, std::size_t index) {
    const ShaderRun::Buffer& buffer = run.buffers[index];
    if (!held(index)) replace(index, ClearPass{take(buffer), PixelRect::all_of(buffer.size), {}});

    return held(index)->id;
  }

  void add_image(const ShaderRun::Image& image, ShaderTargets::Kept::Image& kept) {
    const Precision precision = image.hdr ? Precision::half_floats : Precision::bytes;
    const bool is_backdrop = std::holds_alternative<Backdrop>(image.picture);
    const Hash content = key_of(image);
    if (kept.target && kept.content == content && !is_backdrop) return;

    const RenderTargetPool::Scope scope(list_.targets);
    shader::Straighten straighten = image.straighten;
    Input input{.sampling = Sampling::linear};
    if (const auto* texture = std::get_if<Input>(&image.picture)) {
      input = *texture;
    } else {
      const Destination drawn =
          is_backdrop ? backdrop()
                      : draw(std::get<Offscreen::Source>(image.picture), straighten.known, precision);
      const Rect centers = drawn.area.as_rect().grown({-0.5, -0.5});
      const Vec2 per_pixel = reciprocal(drawn.target.size.as_vector());
      straighten.known = {centers.min * per_pixel, centers.max * per_pixel};
      input.source = drawn.target.id;
    }
    targets_.give_back(kept.target);
    kept = {targets_.take(image.size, precision), content};
    list_.add(filling_pass(*kept.target, {straighten, {input}}));
  }

  /// All that was drawn before, also where that is in the targets which this one will be laid over.
  Destination backdrop() {
    if (destination_.behind == nullptr) return {destination_.target, readable_area(destination_)};
    const Destination all{list_.targets.take_like(destination_.target),
                          PixelRect::all_of(destination_.target.size)};
    list_.add(ClearPass{all.target, all.area, {}});
    lay_on(all.target, destination_);
    return all;
  }

  void lay_on(const RenderTarget& target, const Destination& top) {
    if (top.behind != nullptr) lay_on(target, *top.behind);
    DrawPass pass = transfer_pass(top.target, target, readable_area(top), shader::Copy());
    pass.blend = Blend::normal();
    list_.add(std::move(pass));
  }

  /// Only the part under some fractions of its sides.
  Destination draw(const Offscreen::Source& source, const Rect& part, Precision precision) {
    const PixelRect all = PixelRect::all_of(source.size);
    const Vec2 size = source.size.as_vector();
    const PixelRect under = all.part_under(Rect{part.min * size, part.max * size}.grown({-1e-6, -1e-6}));
    const Destination scratch{.target = list_.targets.take(source.size, precision),
                              .area = under.empty() ? PixelRect{0, 0, 1, 1} : under,
                              .transparency = Transparency::transparent,
                              .unmasked = all,
                              .is_scratch = true};
    list_.add(ClearPass{scratch.target, all.part_under(scratch.area.as_rect().grown({1, 1})), {}});
    for (const Node& member : source.nodes) add_node_passes(member, scratch, list_);
    return scratch;
  }

  const Destination& destination_;
  PassList& list_;
  ShaderTargets& targets_;
  Hash key_;
  ShaderTargets::Kept& kept_;
};

}  // namespace

void add_shader_passes(const Shaded& shaded, const Destination& destination, PassList& list,
                       const std::function<void(DrawPass)>& show) {
  ShaderPasses passes(shaded.user, destination, list);
  shaded.history ? passes.add_ticks(shaded) : passes.add_run(shaded.run, true);
  show({destination.target, destination.area, shaded.draw.geometry,
        passes.with_targets(shaded.draw.paint, shaded.run)});
  if (!shaded.history) passes.drop_buffers({});
  if (list.shader_targets.is_short_of_memory()) passes.drop_images();
}

}  // namespace fxreel
