#include "atlas/capture.hpp"

#include <fmt/format.h>

#include "base/request_field.hpp"
#include "shots/reel_picture.hpp"
#include "view/camera_view.hpp"
#include "world/lifetime.hpp"

namespace fxreel {

namespace {

constexpr double longest_fitted_side = 4'096;  // pixels, unless the frame's own is longer

PixelSize nearest_size(Vec2 size) {
  return {std::max(static_cast<int>(std::lround(size.x)), 1),
          std::max(static_cast<int>(std::lround(size.y)), 1)};
}

/// A picture's pixels, whose rows run downwards, in the points of the window that it shows.
Rect in_window(const Rect& pixels, PixelSize size, const Rect& window) {
  const Vec2 per_pixel = reciprocal(size.as_vector());
  return {window.at(Vec2{pixels.min.x, size.height - pixels.max.y} * per_pixel),
          window.at(Vec2{pixels.max.x, size.height - pixels.min.y} * per_pixel)};
}

Vec2 pixel_in(const Rect& window, PixelSize size, Vec2 point) {
  return Vec2{point.x - window.min.x, window.max.y - point.y} * reciprocal(window.size()) * size.as_vector();
}

/// Its shots' backgrounds would hide its own.
std::shared_ptr<const Scene> on_background(Scene scene, Color background) {
  scene.settings.background = background;
  for (SceneShot& shot : scene.shots) shot.scene = on_background(*shot.scene, {0, 0, 0, 0});
  return std::make_shared<const Scene>(std::move(scene));
}

Rect drawn_bounds(const Picture& picture, const Rect& frame) {
  const Rect all{{}, picture.size.as_vector()};
  Rect bounds = Rect::nothing();
  for (const Node* node : flattened(picture.nodes)) {
    const auto* filtered = std::get_if<Filtered>(&node->content);
    if (filtered != nullptr && !filtered->nodes) {
      if (!bounds.empty()) bounds = filtered->filter.spread(bounds);
    } else if (const Rect seen = intersection(node->bounds, all); !seen.empty()) {
      const bool has_no_end = seen.size().x > 0.9 * all.size().x && seen.size().y > 0.9 * all.size().y;
      bounds.include(has_no_end ? frame : seen);
    }
  }
  return intersection(bounds, all);
}

/// Where the first layer that is no backdrop stands as it starts.
Vec2 origin_of(const LoadedScene& loaded) {
  const Scene& scene = *loaded.scene;
  if (loaded.exported.pivot && !scene.camera) return loaded.exported.pivot->in(loaded.stage.frame).xy();
  World world(loaded.scene, loaded.stage);
  const Seconds start = world.seek({0});
  Vec3 origin = at_depth(scene.settings.canvas * 0.5);
  for (const LayerId id : scene.roots) {
    const LayerTraits traits = world.layer(id).traits();
    if (traits.is_backdrop || (!traits.can_draw && scene.layer(id).children.empty()) ||
        scene.layer(id).is_only_a_mask)
      continue;
    origin = world.moment(id, start).pose.origin;
    break;
  }
  if (loaded.exported.pivot) origin = loaded.exported.pivot->in(loaded.stage.frame);
  const PixelSize size = loaded.screen.size;
  const Vec2 pixel = projection_of(world, start, size).project(origin).pixel();
  return in_window({pixel, pixel}, size, loaded.stage.window).min;
}

/// The sides that something both reaches past and shows on.
std::vector<std::string_view> cut_sides_of(const Animation& animation, const Rect& window, const Rect& reach,
                                           Color background) {
  constexpr int unnoticed = 8;  // levels
  const Premultiplied behind = background.premultiplied();
  const auto shows_along = [&](const PixelRect& edge) {
    return std::ranges::any_of(animation.frames, [&](const Animation::Frame& frame) {
      const PixelRect part = frame.box.part_under(edge.as_rect());
      for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
          const Pixel pixel = frame.image.at(x - frame.box.x, y - frame.box.y);
          const auto apart = [](int level, float other) {
            return std::abs(static_cast<float>(level) - 255 * other);
          };
          if (std::max({apart(pixel.r, behind.r), apart(pixel.g, behind.g), apart(pixel.b, behind.b),
                        apart(pixel.a, behind.a)}) > unnoticed)
            return true;
        }
      }
      return false;
    });
  };
  const auto [width, height] = animation.cell;
  const Rect room = window.grown({2, 2});  // for smooth edges
  std::vector<std::string_view> sides;
  if (reach.min.x < room.min.x && shows_along({0, 0, 1, height})) sides.emplace_back("left");
  if (reach.max.x > room.max.x && shows_along({width - 1, 0, 1, height})) sides.emplace_back("right");
  if (reach.max.y > room.max.y && shows_along({0, 0, width, 1})) sides.emplace_back("top");
  if (reach.min.y < room.min.y && shows_along({0, height - 1, width, 1})) sides.emplace_back("bottom");
  return sides;
}

/// On the pixels that the whole canvas would have, and on the grid of their dither.
Rect snapped(const Rect& bounds, Vec2 canvas, double scale, double pixels) {
  const double cell = pixels / scale;
  const auto down = [cell](double at) { return std::floor(at / cell + 1e-9) * cell; };
  return {{down(bounds.min.x), canvas.y + down(bounds.min.y - canvas.y)},
          {-down(-bounds.max.x), canvas.y - down(canvas.y - bounds.max.y)}};
}

class FrameCollector final : public Sink {
 public:
  FrameCollector(std::vector<Animation::Frame>& frames, std::atomic<std::size_t>& pixels)
      : frames_(frames), pixels_(pixels) {}

  bool takes_premultiplied() const override { return true; }

  Delivery prepare(FrameNumber number, const Image& image) override {
    Animation::Frame frame = Animation::Frame::trimmed(number, image);
    if (static_cast<double>(pixels_ += frame.box.size().area()) > limits::sheet_pixels) {
      throw Failure(
          Fault::usage,
          fmt::format("these frames pass the limit of {:.0f} pixels for a sprite sheet; lower {} or {}",
                      limits::sheet_pixels, field::fps, field::scale));
    }
    return [this, frame = std::move(frame)]() mutable { frames_.push_back(std::move(frame)); };
  }

 private:
  std::vector<Animation::Frame>& frames_;
  std::atomic<std::size_t>& pixels_;
};

}  // namespace

Reach reach_of(const LoadedScene& loaded, const FrameList& frames) {
  Stage stage = loaded.stage;
  const Vec2 sides = stage.frame.size();
  const double side = std::max(3 * std::max(sides.x, sides.y), 2'400.0);
  stage.window = Rect::centered({side, side}).moved(stage.frame.center());
  const PixelSize size = nearest_size(Vec2{1, 1} * std::min(side, longest_fitted_side));
  const Vec2 top_left = pixel_in(stage.window, size, {stage.frame.min.x, stage.frame.max.y});
  const Rect frame{top_left, top_left + sides * (size.width / side)};

  Reach reach{.origin = origin_of(loaded)};
  Reel reel(on_background(*loaded.scene, {0, 0, 0, 0}), stage);
  std::size_t count = 0;
  for (const FrameNumber number : frames) {
    throw_if_stopped();
    reel.seek(loaded.scene->settings.fps.time_of(number));
    const Rect bounds = drawn_bounds(picture_of(reel, size), frame);
    if (!bounds.empty()) reach.bounds.include(in_window(bounds, size, stage.window));
    if (!bounds.empty() || !reach.frames.empty()) reach.frames.push_back(number);
    if (!bounds.empty()) count = reach.frames.size();
  }
  reach.frames.resize(count);
  if (loaded.scene->settings.loop) reach.frames = frames;
  return reach;
}

Animation Capture::drawn(LoadedScene loaded, const Rect& window, PixelSize size, const FrameList& frames,
                         Vec2 pivot) {
  if (std::max(size.width, size.height) > limits::output_side) {
    throw Failure(Fault::usage,
                  fmt::format("a frame would be {} pixels, and the limit is {} a side; lower {}",
                              to_string(size), limits::output_side, field::scale));
  }
  loaded.stage.window = window;
  loaded.screen.size = size;
  const SceneSettings& settings = loaded.scene->settings;
  FrameSampler sampler(loaded, quality_ == Quality::final ? quality_ : Quality::standard, overlay_);
  const Vec2 pixel = pixel_in(window, size, pivot);
  Animation animation{.cell = size,
                      .pivot = {std::round(pixel.x), std::round(pixel.y)},
                      .fps = settings.fps,
                      .loops = settings.loop,
                      .transparency = sampler.transparency()};
  FrameCollector collector(animation.frames, pixels_);
  renderer_.render(sampler, frames, collector, [&](std::size_t done) { progress_(frames[done - 1]); });
  return animation;
}

Capture::Result Capture::framed(const LoadedScene& loaded, const Reach& reach, const FrameList& frames,
                                std::span<const double> scales) {
  Result result;
  for (const double scale : scales) {
    const PixelSize size = nearest_size(output_size(loaded.screen, quality_).as_vector() * scale);
    Animation& animation =
        result.by_scale.emplace_back(drawn(loaded, loaded.stage.window, size, frames, reach.origin));
    if (!loaded.exported.pivot) animation.pivot = size.as_vector() * 0.5;
  }
  result.cut_sides = cut_sides_of(result.by_scale.front(), loaded.stage.window, reach.bounds,
                                  loaded.scene->settings.background);
  return result;
}

Capture::Result Capture::fitted(const LoadedScene& loaded, const Reach& reach, Color background,
                                std::span<const double> scales) {
  const ExportKeys& keys = loaded.exported;
  const Vec2 canvas = loaded.scene->settings.canvas;
  const double detail = quality_ == Quality::draft ? 0.5 : 1;
  const double first_scale = keys.size ? 1 : keys.scale * scales.front() * detail;
  const Rect wanted = reach.bounds.empty() ? Rect{reach.origin, reach.origin} : reach.bounds;
  const Vec2 most = Vec2{1, 1} * (longest_fitted_side / first_scale);
  Rect allowed = Rect::centered(most).moved(loaded.stage.frame.center());
  allowed.include(loaded.stage.frame);
  const Rect window =
      snapped(intersection(wanted.grown(Vec2{2, 2} * (1 / first_scale)), allowed), canvas, first_scale, 8);

  LoadedScene bare = loaded;
  bare.scene = on_background(*loaded.scene, {0, 0, 0, 0});
  Animation first = drawn(bare, window.empty() ? loaded.stage.frame : window,
                          nearest_size((window.empty() ? loaded.stage.frame : window).size() * first_scale),
                          reach.frames.empty() ? FrameList{0} : reach.frames, reach.origin);
  Result result{.cut_sides = cut_sides_of(first, window, Rect{wanted}.grown({4, 4}), {0, 0, 0, 0})};
  if (!first.loops) first.drop_empty_ends();
  const PixelRect used = first.used_part().empty() ? PixelRect{0, 0, 1, 1} : first.used_part();
  const Rect ink = in_window(used.as_rect(), first.cell, window);
  first.crop_to(used);
  FrameList frames(first.frames.size());
  std::ranges::transform(first.frames, frames.begin(), &Animation::Frame::number);

  LoadedScene backed = loaded;
  backed.scene = on_background(*loaded.scene, background);
  if (!keys.size && background.a == 0) result.by_scale.push_back(std::move(first));
  for (const double factor : scales.subspan(result.by_scale.size())) {
    const double scale = keys.scale * factor * detail;
    Rect cell = snapped(ink.grown(Vec2{1, 1} * std::max(1 / scale - 1 / first_scale, 0.0)), canvas, scale, 1);
    PixelSize size = nearest_size(cell.size() * scale);
    if (keys.size) {
      size = nearest_size(*keys.size * (factor * detail));
      // A pixel stays clear all round, and the pivot goes on the corner of one.
      const double pixel =
          std::max(ink.size().x / std::max(size.width - 3, 1), ink.size().y / std::max(size.height - 3, 1));
      const Vec2 corner = (ink.center() - reach.origin) * (1 / pixel) - size.as_vector() * 0.5;
      cell = Rect{{}, size.as_vector() * pixel}.moved(
          reach.origin + Vec2{std::round(corner.x), std::round(corner.y)} * pixel);
    }
    result.by_scale.push_back(drawn(backed, cell, size, frames, reach.origin));
  }

  return result;
}

}  // namespace fxreel
