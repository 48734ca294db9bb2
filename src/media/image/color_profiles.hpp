#pragma once

#include <cstdint>

#include "base/handle.hpp"
#include "media/image/image_colors.hpp"

namespace fxreel {

/// lcms2's objects.
void close_color_profile(void* profile);
void delete_color_transform(void* transform);
using ColorProfile = Handle<void, close_color_profile>;
using ColorTransform = Handle<void, delete_color_transform>;

/// False where both numbers are unspecified, or unknown.
bool names_color_space(const CodePoints& points);

/// These are null if the code values are to be kept: for sRGB, and for a profile that cannot be used.
ColorProfile profile_for(const CodePoints& points);
ColorProfile profile_for(ColorModel model, std::string_view icc_profile);

/// With the perceptual intent. The layouts and flags are lcms2's. Alpha is not touched.
ColorTransform transform_to_srgb(const ColorProfile& profile, std::uint32_t from_layout,
                                 std::uint32_t to_layout, std::uint32_t flags);

}  // namespace fxreel
