#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/units.hpp"
#include "golden/trace.hpp"

namespace fxreel {

/// The newest manifest format that this release reads, and the one that it writes.
constexpr int manifest_version = 2;

struct LayerRecord {
  std::string name;
  std::string type;
  std::string parent;  // empty at the top level
  Hash hash{};

  void describe(Table& table);
  bool operator==(const LayerRecord&) const = default;
};

/// Who picked a frame: fxreel, the scene's `test.times`, or `--frames` or `--time`.
enum class Picker { fxreel, scene, option };
constexpr std::string_view names_of(Picker) { return "fxreel scene option"; }

/// All that went into one golden. Each frame has its own, so recording some never falsifies the others.
struct FrameRecord {
  FrameNumber frame = 0;
  Picker picked_by = Picker::fxreel;
  bool screen_by_option = false;  // `--device`, `--size` or `--variant`, and not the scene, asked for it
  Hash pixels{};
  std::string driver;
  SettingTexts settings;
  std::map<std::string, Hash> files;  // assets, by their paths from the scene
  std::vector<LayerRecord> layers;    // in the scene's order

  void describe(Table& table);
  bool operator==(const FrameRecord&) const = default;
};

/// A scene's manifest.json.
struct Manifest {
  std::string source;                                       // see `GoldenFolder::source_of`
  std::map<std::string, std::vector<FrameRecord>> devices;  // by folder; frames in rising order
  std::map<std::string, TimelineRecord> timelines;          // by folder; none for one that version 1 recorded

  /// Null if there is none.
  const FrameRecord* find(const std::string& device, FrameNumber frame) const;
  const TimelineRecord* timeline(const std::string& device) const;
  /// Adds the record or replaces that of its frame.
  void put(const std::string& device, FrameRecord record);
  /// A device's timeline goes with its last frame.
  void erase(const std::string& device, FrameNumber frame);
  bool operator==(const Manifest&) const = default;
};

/// `file` is for messages. Throws `InvalidInput`.
Manifest parse_manifest(std::string_view bytes, const std::filesystem::path& file);
/// Equal manifests give equal bytes.
std::string manifest_text(const Manifest& manifest);

Hash pixel_hash(const Image& image);

}  // namespace fxreel
