#pragma once

#include <memory>
#include <string_view>

#include "base/color.hpp"
#include "base/image.hpp"

namespace fxreel {

/// `sample`, `sample_2` or `sample_sprite`, on which filters and transitions are shown. Null for another
/// name.
std::shared_ptr<const Texture> sample_picture(std::string_view name);

// A shader reads these as they are, so their alpha is straight.

/// An opaque grey tile of a `NoisePattern`, or for `random` 256 by 256 unrelated pixels. Null for another
/// name.
std::shared_ptr<const Texture> noise_picture(std::string_view name);

std::shared_ptr<const Texture> flat_picture(Color color);

std::shared_ptr<const Texture> straight_texture(Image image);

}  // namespace fxreel
