#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/loader.hpp"

namespace fxreel {

/// A key and the values that it takes in turn, as they were typed.
struct SweepAxis {
  /// Splits the list at commas outside brackets and quotes. Throws a usage `Failure`.
  static SweepAxis parse(std::string key, std::string_view list);

  std::string key;
  std::vector<std::string> values;
};

/// One way to show a scene.
struct Variation {
  SceneRequest request;               // without a name
  std::vector<std::string> values;    // one for each axis
  std::vector<std::string> settings;  // the KEY=VALUE of those that are no device
};

/// The ways in which each scene of a gallery is shown. With no axis there is one.
struct Matrix {
  /// Several screens are the first axis. Throws a usage `Failure`.
  static Matrix of(std::span<const SceneRequest> screens, std::span<const SweepAxis> sweeps);

  std::vector<SweepAxis> axes;        // across, and then down
  std::vector<Variation> variations;  // row by row
};

/// The options that name a request's device or target, such as `--device ipad:portrait`. None for the canvas
/// or a plain size.
std::vector<std::string> screen_words(const SceneRequest& request);
/// Whether `--size` alone says how large its pictures are.
bool has_own_size(const SceneRequest& request);

}  // namespace fxreel
