#include "shading/shader_node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "base/embedded.hpp"
#include "base/vector_image.hpp"
#include "media/sound/sound_feed.hpp"
#include "shading/feedback.hpp"
#include "shading/input_images.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

using UserSurface = shader::User::Surface;

/// In the shape of `pixels`, and within the limit.
PixelSize target_size(Vec2 pixels) {
  return whole_pixels(pixels * std::min(1.0, limits::shader_side / std::max(pixels.x, pixels.y)));
}

/// How many of the finished frame's pixels lie along each side of a site's box, in its middle.
Vec2 resolution_of(const ShaderSite& site) {
  const RectView view(site.box, site.pose, site.projection.finished());
  Projected middle = view.at({0.5, 0.5});
  middle.w = std::max(middle.w, nearest_w);
  const auto pixels_along = [&](Vec2 side) {
    const double pixels = std::max(length(middle.pixels_along(view.at(side) - view.at({}))), 1e-3);
    return std::abs(pixels - std::round(pixels)) < 1e-3 ? std::max(std::round(pixels), 1.0) : pixels;
  };
  return {pixels_along({1, 0}), pixels_along({0, 1})};
}

std::int64_t ticks_in(Seconds time, double rate) {
  constexpr double slack = 1e-5;  // a frame that falls on a tick must not miss it by rounding
  return static_cast<std::int64_t>(std::floor(time * rate + slack));
}

/// A tick of feedback is sought a hair late, and shaders start on `TIME == 0.0`.
Seconds elapsed_at(const ShaderUse& use, const ShaderSite& site) {
  constexpr double microseconds = 1e6;
  return use.has_feedback() ? std::round(site.elapsed * microseconds) / microseconds : site.elapsed;
}

Float4 date_at(Seconds since_1970, int january) {
  constexpr double day_length = 86'400;
  const double days = std::floor(since_1970 / day_length);
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(static_cast<int>(days)))};
  return float4(static_cast<int>(date.year()),
                static_cast<double>(static_cast<unsigned>(date.month())) - 1 + january,
                static_cast<unsigned>(date.day()), since_1970 - days * day_length);
}

std::shared_ptr<const UserProgram> buffer_showing_program() {
  static const auto program = std::make_shared<const UserProgram>(
      UserProgram{.name = "show_buffer.glsl",
                  .fragment = std::string(embedded_file("src/gl/shaders/show_buffer.glsl")),
                  .key = Hasher().add("show_buffer").finish()});
  return program;
}

/// Works out all that one shader draws at one time.
class ShaderFrame {
 public:
  ShaderFrame(const ShaderUse& use, const ShaderSite& site, Vec2 resolution)
      : use_(use),
        shader_(use.shader()),
        site_(site),
        resolution_(resolution),
        time_(use.time ? use.time->at(site.key_time) : elapsed_at(use, site) * use.speed),
        tick_(use.has_feedback()
                  ? std::max<std::int64_t>(ticks_in(site.scene_time - site.began, use.feedback_rate()), 0)
                  : ticks_in(time_, use.tick_rate)),
        buffers_(sized_buffers()),
        images_(use, site, time_, target_size(resolution), buffers_) {}

  /// Its vertices' places are fractions from the top left. `axes` are its sides to the right and upwards.
  Node node(Primitives draw, UserSurface surface, std::array<Vec3, 2> axes, bool is_on_pixels) && {
    const bool is_direct = surface != UserSurface::rect || can_draw_directly();
    Shaded shaded{.run = {.buffers = buffers_}, .user = user(), .tick = tick_};
    for (const ShaderPass& pass : shader_.passes) {
      if (is_direct && &pass == &shader_.passes.back()) break;
      if (!pass.target)
        shaded.run.buffers.push_back({target_size(resolution_), site_.world.scene().settings.hdr});
      const std::size_t buffer = pass.target.value_or(buffers_.size());
      shaded.run.passes.push_back({buffer_paint(pass, shaded.run.buffers[buffer].size), buffer});
    }

    Paint paint =
        is_direct ? paint_of(shader_.passes.back(), resolution_) : showing_paint(shaded.run, is_on_pixels);
    auto& user = std::get<shader::User>(paint.shader);
    user.surface = surface;
    user.is_on_pixels = is_on_pixels && site_.projection.supersampling() == 1;
    user.axes = {axes[0], axes[1] * (user.is_y_up ? 1 : -1)};
    // A particle that no alpha shapes would be a square.
    const bool is_shaped = surface != UserSurface::rect && shader_.convention == Convention::shadertoy;
    user.alpha = use_.alpha.value_or(is_shaped ? AlphaMeaning::straight : shader_.alpha);
    paint.smooth_edges = draw.paint.smooth_edges;
    shaded.draw = {std::move(draw.geometry), std::move(paint)};
    shaded.run.images = std::move(images_.images);
    if (use_.has_feedback()) shaded.history = history_of(shaded.user, site_, use_.feedback_rate());
    if (shaded.history && static_cast<double>(tick_) > limits::feedback_ticks)
      throw Failure(Fault::input,
                    fmt::format("{} needs {} ticks of feedback to get here, and the limit is {:.0f}",
                                shader_.name, tick_, limits::feedback_ticks));

    Node node(std::move(shaded));
    node.blend = Blend::of(shader_.blend);
    if (is_direct && shader_.moves_vertices) node.bounds = everywhere;
    return node;
  }

 private:
  /// One that reads pictures pixel by pixel must run on their pixels, and ISF keeps its vertices within its
  /// box.
  bool can_draw_directly() const {
    if (shader_.is_godot()) return true;
    const bool needs_own_pixels =
        site_.projection.supersampling() > 1 && !shader_.passes.back().images.empty();
    return !shader_.passes.back().target && !use_.has_feedback() && !shader_.moves_vertices &&
           !needs_own_pixels;
  }

  /// The addresses cannot come to mean another, since a history keeps its scene alive.
  Hash user() const {
    const std::array<const void*, 2> addresses{&use_, &site_.world.scene()};
    const Stage& stage = site_.world.stage();
    return Hasher()
        .add_memory(std::span<const void* const>(addresses))
        .add_memory(std::span(&stage, 1))
        .add(site_.projection.finished().size().as_vector())
        .finish();
  }

  std::vector<double> numbers_of(std::size_t input) const {
    if (site_.progress && input == shader_.progress() && use_.inputs.all[input].written.is_null())
      return {*site_.progress};
    // An event must not fall between two frames, nor feedback depend on their rate.
    const Seconds event_length =
        use_.has_feedback() ? 1 / use_.feedback_rate()
                            : std::max(1 / use_.tick_rate, 1 / site_.world.scene().settings.fps.per_second());
    std::vector<double> numbers = use_.inputs.numbers_at(input, site_.key_time, event_length);
    for (std::size_t i = 0; i < numbers.size() && shader_.inputs[input].is_in_points; ++i)
      numbers[i] *= resolution_.y / site_.box.size().y;
    return numbers;
  }

  std::vector<ShaderRun::Buffer> sized_buffers() const {
    const Vec2 whole = target_size(resolution_).as_vector();
    std::map<std::string, double> variables{{"WIDTH", whole.x}, {"HEIGHT", whole.y}};
    for (std::size_t i = 0; i < shader_.inputs.size() && !shader_.buffers.empty(); ++i) {
      if (shader_.inputs[i].initial.size() == 1) variables[shader_.inputs[i].name] = numbers_of(i).front();
    }
    const auto side = [&](const std::optional<SizeFormula>& formula, double usual) {
      const double pixels = formula ? formula->evaluate(variables) : usual;
      if (pixels > limits::shader_side)
        throw Failure(Fault::input,
                      fmt::format("{} asks for a buffer of {:g} pixels a side, and the limit is {}",
                                  shader_.name, pixels, limits::shader_side));
      return pixels >= 1 ? static_cast<int>(pixels) : 1;
    };
    std::vector<ShaderRun::Buffer> buffers;
    double bytes = 0;
    for (const ShaderBuffer& buffer : shader_.buffers) {
      buffers.push_back({{side(buffer.width, whole.x), side(buffer.height, whole.y)},
                         buffer.holds_floats,
                         use_.lasts(buffers.size())});
      bytes += static_cast<double>(buffers.back().size.area()) * (buffer.holds_floats ? 16 : 4);
    }
    if (bytes > limits::shader_buffer_bytes)
      throw Failure(Fault::input,
                    fmt::format("at this size the buffers of {} take {:.1f} GB, and the limit is {:g}",
                                shader_.name, bytes / 1e9, limits::shader_buffer_bytes / 1e9));
    return buffers;
  }

  Float4 value_of(Quantity quantity, Vec2 resolution) const {
    const Vec2 canvas = site_.world.scene().settings.canvas;
    const Transform& pose = site_.pose;
    switch (quantity) {
      case Quantity::time: return float4(time_, time_, time_, time_);
      case Quantity::time_delta: return float4(1 / use_.tick_rate);
      case Quantity::frame: return float4(static_cast<double>(tick_));
      case Quantity::frame_rate: return float4(use_.tick_rate);
      case Quantity::date: return date_at(use_.date_seconds + time_, 1);
      case Quantity::date_from_month_0: return date_at(use_.date_seconds + time_, 0);
      case Quantity::resolution: return float4(resolution.x, resolution.y, 1);
      case Quantity::ratio: return float4(resolution.x / resolution.y);
      case Quantity::sample_rate: return float4(sound_rate);
      case Quantity::box: return float4(site_.box.size().x, site_.box.size().y);
      case Quantity::pose: return float4(pose.x_axis.x, -pose.x_axis.y, -pose.y_axis.x, pose.y_axis.y);
      case Quantity::origin: {
        const Vec3 middle = pose.point(at_depth(site_.box.center()));
        return float4(middle.x, canvas.y - middle.y, canvas.x, canvas.y);
      }
      case Quantity::screen_pixel: break;
    }
    const PixelSize screen = site_.projection.finished().size();
    return float4(1.0 / screen.width, 1.0 / screen.height);
  }

  Float4 value_of(const InputPart& part, Vec2 /*resolution*/) const {
    const std::vector<double> numbers = numbers_of(part.input);
    Float4 value{};
    for (std::size_t i = 0; i < part.count; ++i) value.at(i) = static_cast<float>(numbers[part.first + i]);
    return value;
  }

  Float4 value_of(const ImageSize& size, Vec2 resolution) const {
    const std::optional<std::size_t> input = shader_.input_called(size.image);
    const InputImages::Entry* image = input ? images_.find(*input) : nullptr;
    const Vec2 value = size.form == ImageSize::Form::texel
                           ? reciprocal(image != nullptr ? image->texels : site_.box.size())
                       : image != nullptr ? image->size.as_vector()
                                          : resolution;
    return float4(value.x, value.y, 1);
  }

  shader::User user_of(std::shared_ptr<const UserProgram> program, Vec2 resolution) const {
    const double pixels = std::max(static_cast<double>(site_.projection.size().area()),
                                   std::min(resolution.x * resolution.y, 1e8));
    return {.program = std::move(program),
            .is_y_up = !shader_.is_godot(),
            .resolution = resolution,
            .screen = site_.projection.output(),
            .time_limit = use_.time_limit * std::max(pixels / 1e6, 1.0)};
  }

  Paint paint_of(const ShaderPass& pass, Vec2 resolution) const {
    shader::User user = user_of(pass.program, resolution);
    for (const UniformSource& uniform : pass.uniforms)
      user.values.push_back(
          std::visit([&](const auto& from) { return value_of(from, resolution); }, uniform));
    Paint paint{std::move(user)};
    for (const std::size_t input : pass.images) paint.inputs.push_back(images_.find(input)->input);
    return paint;
  }

  Paint buffer_paint(const ShaderPass& pass, PixelSize size) const {
    Paint paint = paint_of(pass, size.as_vector());
    auto& user = std::get<shader::User>(paint.shader);
    user.surface = UserSurface::buffer;
    user.is_on_pixels = true;
    user.axes = {Vec3{user.resolution.x, 0, 0}, Vec3{0, user.resolution.y, 0}};
    return paint;
  }

  Paint showing_paint(const ShaderRun& run, bool is_on_pixels) const {
    const std::size_t buffer = run.passes.back().buffer;
    const bool is_exact = is_on_pixels && run.buffers[buffer].size.as_vector() == resolution_;
    return {
        user_of(buffer_showing_program(), resolution_),
        {{OffscreenIndex{images_.images.size() + buffer}, is_exact ? Sampling::nearest : Sampling::linear}}};
  }

  const ShaderUse& use_;
  const UserShader& shader_;
  const ShaderSite& site_;
  Vec2 resolution_;
  Seconds time_;  // on the shader's clock
  std::int64_t tick_;
  std::vector<ShaderRun::Buffer> buffers_;
  InputImages images_;
};

Vec3 as_axis(const Projected& way) { return at_depth(way.scaled, way.w); }

}  // namespace

std::optional<Node> shader_node(const ShaderUse& use, const ShaderSite& site) {
  std::optional<Node> quad =
      place_rect({site.box, {{0, 1}, {1, 0}}, {}, site.tint}, site.pose, site.projection);
  if (!quad) return std::nullopt;
  const RectView view(site.box, site.pose, site.projection);
  return ShaderFrame(use, site, resolution_of(site))
      .node(std::move(std::get<Primitives>(quad->content)), UserSurface::rect,
            {as_axis(view.at({1, 0}) - view.at({})), as_axis(view.at({0, 1}) - view.at({}))},
            view.lies_on_pixel_borders());
}

void paint_with_shader(const ShaderUse& use, Triangles triangles, UserSurface surface,
                       const std::shared_ptr<const Texture>& texture, const Moment& moment,
                       Painter& painter) {
  if (triangles.indices.empty()) return;
  // All of them share one picture of this size, which a layer that it reads fills with the whole frame.
  constexpr Vec2 usual_size{256, 256};
  ShaderSite site = ShaderSite::of(moment, painter.projection().in(ViewSpace::screen));
  const Vec2 size = texture ? natural_size(*texture) : usual_size;
  const Rect frame = moment.world->stage().frame;
  const Vec2 stretch = frame.size() * reciprocal(size);
  site.box = Rect::centered(size);
  site.pose = {.x_axis = {stretch.x, 0, 0}, .y_axis = {0, stretch.y, 0}, .origin = at_depth(frame.center())};
  if (texture) {
    site.subjects.emplace_back([&](const Projection& /*seen*/) {
      return LayerNodes{
          .rect = PaintedRect{site.box, {{0, 1}, {1, 0}}, {shader::Image(), {{texture, Sampling::linear}}}}};
    });
  }
  const Vec2 pixels = size * painter.pixels_per_point();
  Node node = ShaderFrame(use, site, size)
                  .node({std::make_shared<const Triangles>(std::move(triangles))}, surface,
                        {Vec3{pixels.x, 0, 0}, Vec3{0, -pixels.y, 0}}, false);
  if (painter.blend() != Blend::normal()) node.blend = painter.blend();
  painter.node(std::move(node));
}

}  // namespace fxreel
