#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "base/units.hpp"
#include "golden/properties.hpp"

namespace fxreel {

class Table;
class Value;

/// The most frames of one timeline that are traced: an hour at 60 fps.
constexpr FrameNumber most_traced_frames = 216'000;

/// A scene's top-level keys that are off their defaults, as JSON.
using SettingTexts = std::map<std::string, std::string>;

/// Twelve bits of each frame's state hash. They tell when a change lies; whole hashes tell that there is one.
struct FrameMarks {
  static constexpr std::uint16_t kinds = 64 * 64;
  std::vector<std::uint16_t> marks;

  void add(Hash state) {
    marks.push_back(static_cast<std::uint16_t>(static_cast<std::uint64_t>(state) % kinds));
  }
  FrameNumber count() const { return std::ssize(marks); }
  bool operator==(const FrameMarks&) const = default;
};

/// The state in every frame of a scene, boiled down. No GL goes into it, nor any decoded picture or sample.
struct Trace {
  SettingTexts settings;
  std::map<std::string, Hash> files;   // assets, by their paths from the scene
  std::map<std::string, Hash> layers;  // each over all the frames
  std::map<std::string, Hash> sounds;  // the same for tracks, which are called after their files
  Hash all{};                          // covers the order of the layers too
  FrameMarks frames;
  PropertyRecords properties;

  void describe(Table& table);
  bool operator==(const Trace&) const = default;
};

/// A manifest lists only those of its layers and files' properties that differ from the scene's.
struct VariantTrace : Trace {
  std::vector<std::string> without;  // the scene's layers that it lacks; empty once it is read

  void describe(Table& table);
  bool operator==(const VariantTrace&) const = default;
};

/// The traces of a scene on one screen: as it is, and under each of its variants.
struct TimelineRecord : Trace {
  std::map<std::string, VariantTrace> variants;

  void describe(Table& table);
  /// After reading, gives each variant the layers and properties that it shares with the scene.
  void complete_variants();
  bool operator==(const TimelineRecord&) const = default;
};

Value timeline_as_value(const TimelineRecord& record);

}  // namespace fxreel
