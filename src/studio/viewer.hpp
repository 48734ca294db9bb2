#pragma once

#include <list>
#include <mutex>
#include <stop_token>

#include "job/events.hpp"
#include "render/renderer.hpp"
#include "request/requests.hpp"

namespace fxreel {

/// A scene as the page shows it.
struct Showing {
  LoadedScene pictured;
  LoadedScene edited;  // the same, unless that is a scene that has yet to override the other
};

struct FrameQuery {
  bool operator==(const FrameQuery&) const = default;

  FrameNumber frame = 0;
  double scale = 1;  // of the screen's size
  Overlay overlay = Overlay::none;
};

/// Draws frames as they are asked for, from any thread. A new call stops the one before, which throws
/// `Stopped`.
class Viewer {
 public:
  explicit Viewer(const DrawOptions& options, const EventHandler& tell);

  /// As a PNG. At a scale of 1 it has the bytes that `render` writes.
  std::string frame(const std::shared_ptr<const Showing>& showing, FrameQuery query);
  Value marks(const std::shared_ptr<const Showing>& showing, FrameNumber frame);
  void stop();

 private:
  void turn_to(const std::shared_ptr<const Showing>& showing);
  std::string drawn(const FrameQuery& query);

  std::mutex newest_mutex_;
  std::stop_source newest_;

  std::mutex mutex_;  // for all below
  Quality quality_;
  std::unique_ptr<Renderer> renderer_;
  std::shared_ptr<const Showing> showing_;
  std::optional<FrameSampler> sampler_;
  FrameQuery sampled_;  // which it was made for
  std::optional<Reel> marked_;
  std::list<std::pair<FrameQuery, std::string>> kept_;  // the latest first
  std::size_t kept_bytes_ = 0;
};

/// The first minutes of a scene's sound, as a WAV file.
std::string sound_as_wav(const LoadedScene& loaded);

}  // namespace fxreel
