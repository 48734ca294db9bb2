#pragma once

#include <span>

#include "golden/manifest.hpp"
#include "render/frame_list.hpp"
#include "render/frame_sampler.hpp"
#include "render/visiting_sink.hpp"

namespace fxreel {

/// Among a scene's assets, an installed font goes by this and its file's name.
constexpr std::string_view installed_font_label = "the font ";

/// A scene on one screen, which has a folder of goldens to itself.
struct Subject {
  std::string device;  // DEVICE: "canvas", "960x640", "ipad-portrait", "ipad+night"
  SceneRequest request;
  LoadedScene loaded;
  Quality quality = Quality::standard;
  std::map<std::string, Hash> files;  // its assets
  PropertyRecords properties;

  PixelSize size() const { return output_size(loaded.screen, quality); }
  const SceneSettings& settings() const { return loaded.scene->settings; }

  /// The scene's, with its regions in pixels. Rounding is forgiven by default only on another driver.
  Tolerance tolerance(const FrameRecord& golden, const std::string& driver) const;
  /// One flat colour, bars aside.
  bool is_blank(const Image& image) const;
  /// Keyframed ones are taken at that time.
  SettingTexts settings_at(OutputTime time) const;
  /// With all but the pixels, the driver and who asked for it. The reel stands at that frame.
  FrameRecord record_of(FrameNumber frame, const Reel& reel) const;

  /// Those that its test checks beside it. Throws an input `Failure` if the test names one that is not there.
  std::vector<std::string> variants() const;
  /// The DEVICE of this with a variant applied.
  std::string device_under(const std::string& variant) const;
  /// Throws a `Failure` if that makes the scene bad.
  Subject under(const std::string& variant) const;
};

/// What a key that `SettingTexts` leave out stands at.
std::string default_setting(const std::string& key);

/// The shots in view with all that is in them, the layers, and the camera unless it is at rest.
std::vector<LayerRecord> layer_records(const Reel& reel, const ReelHashes& hashes);

/// One for each request or, if the only one is for the canvas, for each device of the scene's `test` block.
/// Throws a `Failure` if the scene is bad.
std::vector<Subject> load_subjects(const std::string& path, std::span<const SceneRequest> requests,
                                   Quality quality);

}  // namespace fxreel
