#include "render/frame_sampler.hpp"

#include "shots/reel_picture.hpp"
#include "shutter/motion_blur.hpp"
#include "shutter/shutter.hpp"
#include "view/debug_overlay.hpp"

namespace fxreel {

PixelSize output_size(const Screen& screen, Quality quality) {
  if (quality != Quality::draft) return screen.size;
  return {(screen.size.width + 1) / 2, (screen.size.height + 1) / 2};
}

FrameSampler::FrameSampler(const LoadedScene& loaded, Quality quality, Overlay overlay)
    : reel_(loaded.scene, loaded.stage, loaded.snapshots),
      quality_(quality),
      overlay_(overlay),
      size_(output_size(loaded.screen, quality)) {}

Transparency FrameSampler::transparency() const {
  return Picture{.background = reel_.world().scene().settings.background}.transparency();
}

const Reel& FrameSampler::reel_at(FrameNumber frame) {
  reel_.seek(reel_.world().scene().settings.fps.time_of(frame));
  return reel_;
}

Exposure FrameSampler::expose(FrameNumber frame) {
  if (auto kept = ahead_.extract(frame)) return std::move(kept.mapped());
  const FrameRate fps = reel_.world().scene().settings.fps;
  const auto picture_at = [&](Seconds delay, PixelSize size) {
    reel_.seek(fps.time_of(frame), delay);
    Picture picture = picture_of(reel_, size, size.width / size_.width);
    if (overlay_ != Overlay::debug) return picture;
    reel_.visit([&](const std::string& /*prefix*/, const Reel& part) {
      picture.nodes.emplace_back(debug_overlay(part.world(), part.scene_time(), size));
    });
    return picture;
  };
  Exposure exposure{size_, {}};
  if (quality_ != Quality::final) {
    exposure.moments.push_back(picture_at(0, size_));
    return exposure;
  }
  // The shutter opens at the frame's time, so that a cut on a frame stays clean, and for half a frame.
  const Seconds interval = 0.5 / fps.per_second() / shutter_moments;
  const auto take = [&](PixelSize size) {
    exposure.moments.push_back(
        picture_at((static_cast<double>(exposure.moments.size()) + 0.5) * interval, size));
  };
  // Where much moves fast, the blur hides what more samples would show. A shader may be rough anywhere.
  constexpr double most_overdraw = 8;
  const PixelSize doubled{2 * size_.width, 2 * size_.height};
  take(size_);
  const Picture first_doubled = picture_at(0.5 * interval, doubled);
  take(size_);
  const bool is_doubled =
      runs_shaders() || overdraw_of_blur(exposure.moments[0], exposure.moments[1], travel_) <= most_overdraw;
  if (is_doubled) exposure.moments = {first_doubled};
  while (exposure.moments.size() < shutter_moments) take(is_doubled ? doubled : size_);
  return exposure;
}

}  // namespace fxreel
