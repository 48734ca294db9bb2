#include "studio/viewer.hpp"

#include "base/byte_order.hpp"
#include "job/common.hpp"
#include "media/encode/png_writer.hpp"
#include "playback/sound_track.hpp"
#include "playback/soundtrack.hpp"
#include "render/visiting_sink.hpp"
#include "studio/outline.hpp"
#include "world/step_limit.hpp"

namespace fxreel {

namespace {

FrameNumber frame_within(const LoadedScene& loaded, FrameNumber frame) {
  const SceneSettings& settings = loaded.scene->settings;
  frame = std::clamp<FrameNumber>(frame, 0, settings.frame_count() - 1);
  check_steps_until(*loaded.scene, settings.fps.time_of(frame));
  return frame;
}

}  // namespace

Viewer::Viewer(const DrawOptions& options, const EventHandler& tell)
    : quality_(options.level()), renderer_(make_renderer(options, tell)) {}

void Viewer::stop() {
  const std::scoped_lock lock(newest_mutex_);
  newest_.request_stop();
}

void Viewer::turn_to(const std::shared_ptr<const Showing>& showing) {
  if (showing == showing_) return;
  sampler_.reset();
  marked_.reset();
  kept_.clear();
  kept_bytes_ = 0;
  showing_ = showing;
}

std::string Viewer::frame(const std::shared_ptr<const Showing>& showing, FrameQuery query) {
  constexpr std::size_t most_kept_bytes = 256U << 20U;
  constexpr std::size_t most_kept = 4'000;
  JobContext context = JobContext::current();
  {
    const std::scoped_lock lock(newest_mutex_);
    std::exchange(newest_, {}).request_stop();
    context.stop = newest_.get_token();
  }
  const JobContext::Binding bound(context);
  const std::scoped_lock lock(mutex_);
  throw_if_stopped();
  turn_to(showing);
  query.frame = frame_within(showing->pictured, query.frame);

  const auto found = std::ranges::find(kept_, query, &std::pair<FrameQuery, std::string>::first);
  if (found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
  } else {
    kept_bytes_ += kept_.emplace_front(query, drawn(query)).second.size();
  }
  for (; kept_.size() > 1 && (kept_bytes_ > most_kept_bytes || kept_.size() > most_kept); kept_.pop_back())
    kept_bytes_ -= kept_.back().second.size();
  return kept_.front().second;
}

std::string Viewer::drawn(const FrameQuery& query) {
  LoadedScene loaded = showing_->pictured;
  const Vec2 size = loaded.screen.size.as_vector() * query.scale;
  if (std::max(size.x, size.y) > limits::output_side)
    refuse_request("the limit for a picture is {} pixels a side", limits::output_side);
  loaded.screen.size = {std::max(static_cast<int>(std::lround(size.x)), 1),
                        std::max(static_cast<int>(std::lround(size.y)), 1)};
  if (!sampler_ || query.overlay != sampled_.overlay) sampler_.emplace(loaded, quality_, query.overlay);
  sampler_->resize(loaded.screen);
  sampled_ = query;

  std::string png;
  VisitingSink sink([&, transparency = sampler_->transparency()](FrameNumber, const Image& image) {
    png = encode_png(image, transparency);
  });
  try {
    renderer_->render(*sampler_, std::array{query.frame}, sink);
  } catch (...) {
    sampler_.reset();  // its world may be in the middle of a step
    throw;
  }
  return png;
}

Value Viewer::marks(const std::shared_ptr<const Showing>& showing, FrameNumber frame) {
  JobContext context = JobContext::current();
  {
    const std::scoped_lock lock(newest_mutex_);
    context.stop = newest_.get_token();
  }
  const JobContext::Binding bound(context);
  const std::scoped_lock lock(mutex_);
  turn_to(showing);
  const LoadedScene& loaded = showing->edited;
  frame = frame_within(loaded, frame);
  try {
    if (sampler_ && loaded.scene == showing->pictured.scene)
      return marks_of(sampler_->reel_at(frame), loaded.screen.size);
    if (!marked_) marked_.emplace(loaded.scene, loaded.stage, loaded.snapshots);
    marked_->seek(loaded.scene->settings.fps.time_of(frame));
    return marks_of(*marked_, loaded.screen.size);
  } catch (...) {
    sampler_.reset();
    marked_.reset();
    throw;
  }
}

std::string sound_as_wav(const LoadedScene& loaded) {
  constexpr Seconds longest = 600;
  const std::unique_ptr<SoundFeed> feed = soundtrack_of(loaded.scene);
  const auto count = static_cast<std::uint32_t>(
      feed ? std::min(end_of_sound(loaded.scene->settings), longest) * sound_rate : 0);
  std::string wav = "RIFF";
  wav += little_endian_bytes(36 + std::int64_t{4} * count, 4);
  wav += "WAVEfmt ";
  for (const std::uint32_t word : {16U, 0x0002'0001U, unsigned{sound_rate}, 4U * sound_rate, 0x0010'0004U})
    wav += little_endian_bytes(word, 4);  // stereo, 16 bits
  wav += "data";
  wav += little_endian_bytes(std::int64_t{4} * count, 4);
  std::vector<StereoSample> samples;
  for (std::uint32_t first = 0; first < count; first += sound_rate) {
    throw_if_stopped();
    samples.resize(std::min<std::size_t>(sound_rate, count - first));
    feed->read(first, samples);
    for (const StereoSample sample : samples) {
      for (const float level : {sample.left, sample.right})
        wav += little_endian_bytes(std::lround(std::clamp(level, -1.0F, 1.0F) * 32'767), 2);
    }
  }
  return wav;
}

}  // namespace fxreel
