#pragma once

#include <span>

#include "golden/manifest.hpp"
#include "render/frame_list.hpp"
#include "render/shooting.hpp"
#include "render/visiting_sink.hpp"

namespace fxreel {

/// A scene on one screen, which has a folder of goldens to itself.
struct Subject {
  std::string device;  // DEVICE: "canvas", "960x640", "ipad-portrait", "ipad+night"
  LoadedScene loaded;
  Quality quality = Quality::standard;
  std::map<std::string, Hash> files;  // its assets

  PixelSize size() const { return output_size(loaded.screen, quality); }
  const SceneSettings& settings() const { return loaded.scene->settings; }

  /// The scene's, with its regions in pixels. Rounding is forgiven by default only on another driver.
  Tolerance tolerance(const FrameRecord& golden, const std::string& driver) const;
  /// One flat colour, bars aside.
  bool is_blank(const Image& image) const;
  /// With all but the pixels, the driver and who asked for it. The reel stands at that frame.
  FrameRecord record_of(FrameNumber frame, const Reel& reel) const;
};

/// One for each request or, if the only one is for the canvas, for each device of the scene's `test` block.
/// Throws a `Failure` if the scene is bad.
std::vector<Subject> load_subjects(const std::string& path, std::span<const SceneRequest> requests,
                                   Quality quality);

}  // namespace fxreel
