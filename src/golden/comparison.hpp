#pragma once

#include <vector>

#include "report/results.hpp"
#include "scene/test_plan.hpp"

namespace fxreel {

/// Two images of one size with straight alpha, set against each other. They are compared premultiplied, so
/// that a colour counts for as much as it shows. It refers to both for as long as it lives.
class Comparison {
 public:
  /// The tolerance's regions must be in pixels from the top left.
  Comparison(const Image& expected, const Image& actual, const Tolerance& tolerance);

  /// False too if nothing is left to compare.
  bool within_tolerance() const { return within_tolerance_; }
  const Difference& difference() const { return difference_; }
  /// "412 pixels differ (0.27%), by up to 64 levels".
  std::string sentence() const;
  /// The expected image, dimmed. Differing pixels run from yellow to red; tolerated ones are blue.
  Image picture() const;

 private:
  enum class Mark : std::uint8_t { equal, masked, tolerated, differing };

  void apply_masks(const Tolerance& tolerance);
  void mark_changes(const Tolerance& tolerance);
  double densest_window() const;

  const Image& expected_;
  const Image& actual_;
  std::vector<Mark> marks_;  // one for each pixel
  Difference difference_;
  bool within_tolerance_ = false;
};

/// Compares images of any sizes, and fills in a result's verdict, message and difference.
/// There is no comparison if the sizes differ.
std::optional<Comparison> judge_images(const Image& expected, const Image& actual, const Tolerance& tolerance,
                                       Result& result);

Evidence evidence_of(const Image& expected, const Image& actual, const std::optional<Comparison>& comparison);
std::string png_of(const Image& image);

/// Oklab distance x 100, over black or over white, whichever shows more.
double perceptual_distance(Pixel a, Pixel b);

}  // namespace fxreel
