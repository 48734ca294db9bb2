#pragma once

#include "compose/pass_list.hpp"

namespace fxreel {

/// An area of a picture, halved some times.
struct BlurLevel {
  RenderTarget target;
  Rect edges;  // of the area, in this level's own pixels, so not whole
  int halvings = 0;

  PixelRect area() const { return PixelRect::all_of(target.size).part_under(edges); }
  /// Lets a shader read it as its next input, from a pass on the picture halved so often.
  shader::PyramidLevel add_as_input(Paint& paint, int reader_halvings) const;
};

/// A target of half floats for the same area, halved some times.
BlurLevel take_level(const BlurLevel& source, int halvings, RenderTargetPool& targets);

/// A linear tap at the centre of an area's last texel still touches the texel beyond, where an earlier frame
/// or the driver may have left anything.
void clear_rim(const RenderTarget& target, const PixelRect& area, PassList& list);

/// Spreads an area of a target, which is taken to be mirrored beyond its edges. Each Gaussian is worked out
/// on the smallest level of a pyramid that keeps it smooth, so a wider one costs no more.
/// The pixels next to the area are lost.
BlurLevel add_blur_passes(const BlurKernel& kernel, const RenderTarget& source, const PixelRect& area,
                          PassList& list);

}  // namespace fxreel
