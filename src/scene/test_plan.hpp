#pragma once

#include <optional>

#include "param/basic_codecs.hpp"
#include "scene/devices.hpp"

namespace fxreel {

/// A rectangle by a corner and its size.
struct Region {
  Vec2 position;
  Vec2 size;

  void describe(Table& table);
  Rect rect() const { return {position, position + size}; }
};

/// How far two images may be apart and still count as the same.
struct Tolerance {
  /// The side of the square over which `density` is measured, in pixels.
  static constexpr int window = 16;

  std::optional<bool> rounding;
  int channel = 0;
  std::optional<double> perceptual;
  std::optional<std::int64_t> pixels;
  std::optional<double> density;
  ImageFile mask;
  std::vector<Region> ignore;

  void describe(Table& table);
};

/// Reads "1920x1080". Nothing if it is not a size within the limit.
std::optional<PixelSize> parse_size(std::string_view text);

/// An item of a test's `devices`. Neither member is set for the canvas.
struct TestScreen {
  std::optional<PixelSize> size;
  std::optional<DeviceChoice> device;
};

template <>
struct Codec<TestScreen> {
  static bool accepts(const Value& value) { return value.text() != nullptr; }
  static void read(const Value& value, TestScreen& out, const Rules& rules, Reader& reader);
  static Value write(const TestScreen& in, Seconds time);
  static Shape shape(const Rules& rules);
};

/// A scene's `test` block.
struct TestPlan {
  std::vector<Seconds> times;
  std::vector<TestScreen> devices;
  std::optional<std::vector<std::string>> variants;
  std::optional<Seconds> until;
  Tolerance tolerance;
  bool allow_blank = false;
  bool skip = false;

  void describe(Table& table);
};

}  // namespace fxreel
