#include "media/encode/rgb.hpp"

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "media/encode/rgb.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fxreel::HWY_NAMESPACE {

/// A plain loop, which compilers turn into byte shuffles where the instruction set has them.
void drop_alpha(std::span<const Pixel> row, std::uint8_t* HWY_RESTRICT bytes) {
  for (const Pixel& pixel : row) {
    *bytes++ = pixel.r;
    *bytes++ = pixel.g;
    *bytes++ = pixel.b;
  }
}

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(drop_alpha);

void pack_rgb(std::span<const Pixel> row, std::uint8_t* bytes) {
  HWY_DYNAMIC_DISPATCH(drop_alpha)(row, bytes);
}

}  // namespace fxreel
#endif
