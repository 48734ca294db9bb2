#include "media/image/image_colors.hpp"

#include <lcms2.h>

#include <algorithm>

#include "media/image/color_profiles.hpp"
#include "media/image/tone_mapping.hpp"

namespace fxreel {
namespace {

/// As lcms2 is to read a `StoredPixel`. All but the colour is skipped.
cmsUInt32Number stored_layout(cmsColorSpaceSignature space) {
  const cmsUInt32Number channels = cmsChannelsOf(space);
  constexpr cmsUInt32Number samples = sizeof(StoredPixel) / sizeof(std::uint16_t);
  return COLORSPACE_SH(PT_ANY) | CHANNELS_SH(channels) | EXTRA_SH(samples - channels) | BYTES_SH(2U);
}

std::uint8_t narrowed(std::uint16_t level) { return byte_level(level, StoredPixel::top); }

/// With no profile to say more, each ink takes its share of the light.
Pixel under_inks(const StoredPixel& stored) {
  constexpr std::uint64_t top = StoredPixel::top;
  const auto left_by = [&](std::size_t ink) {
    return byte_level((top - stored.color[ink]) * (top - stored.color[3]), top * top);
  };
  return {left_by(0), left_by(1), left_by(2), 255};
}

Pixel code_values(const StoredPixel& stored) {
  return {narrowed(stored.color[0]), narrowed(stored.color[1]), narrowed(stored.color[2]), 255};
}

/// From video's range, 16 to 235, to the whole.
std::uint16_t widened(std::uint16_t level) {
  constexpr int black = 16 * 257;
  return static_cast<std::uint16_t>(std::clamp((level - black) * 255 / 219, 0, int{StoredPixel::top}));
}

void tone_map_row(const ToneMapper& mapper, std::span<const StoredPixel> stored, std::span<Pixel> row) {
  std::array<std::vector<float>, 3> channels;
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    for (const StoredPixel& pixel : stored)
      channels[channel].push_back(static_cast<float>(pixel.color[channel]) / StoredPixel::top);
  }
  mapper.convert(channels[0], channels[1], channels[2], row);
}

}  // namespace

struct ImageColors::Parts {
  ColorModel model = ColorModel::rgb;
  ColorProfile profile;  // null if code values are kept
  std::optional<ToneMapper> hdr;
  bool narrow_range = false;

  cmsColorSpaceSignature space() const { return cmsGetColorSpace(profile.get()); }

  /// Gives a row the whole range, and makes grey fit to be read as RGB.
  void even_out(std::span<StoredPixel> row) const {
    for (StoredPixel& pixel : row) {
      if (narrow_range) std::ranges::transform(pixel.color, pixel.color.begin(), widened);
      if (model == ColorModel::grey) pixel.color.fill(pixel.color[0]);
    }
  }

  Image converted(PixelSize size, const StoredRows& rows) const {
    // lcms2's short cut for 16 bits is a coarse grid, which suits inks but is levels out in the darks of RGB.
    const ColorTransform transform =
        profile ? transform_to_srgb(profile, stored_layout(space()), TYPE_RGBA_8,
                                    model == ColorModel::cmyk ? cmsFLAGS_HIGHRESPRECALC : cmsFLAGS_NOOPTIMIZE)
                : nullptr;
    Image image(size);
    std::vector<StoredPixel> stored(static_cast<std::size_t>(size.width));
    for (int y = 0; y < size.height; ++y) {
      const std::span<Pixel> row = image.row(y);
      rows(y, stored);
      even_out(stored);
      if (transform) {
        cmsDoTransform(transform.get(), stored.data(), row.data(), static_cast<cmsUInt32Number>(row.size()));
      } else if (hdr) {
        tone_map_row(*hdr, stored, row);
      } else {
        std::ranges::transform(stored, row.begin(), model == ColorModel::cmyk ? under_inks : code_values);
      }
      for (std::size_t x = 0; x < row.size(); ++x) row[x].a = narrowed(stored[x].alpha);
    }
    return image;
  }
};

ImageColors::ImageColors(ColorModel model, const ColorTags& tags, ImageUse use)
    : parts_(std::make_unique<Parts>()) {
  parts_->model = model;
  if (use == ImageUse::data && model != ColorModel::lab) return;
  const std::optional<CodePoints>& points = tags.code_points;
  parts_->narrow_range = points && !points->full_range;
  const ColorCoding coding = points ? ColorCoding{points->primaries, points->transfer} : ColorCoding{};
  if (coding.is_hdr()) {
    parts_->hdr.emplace(coding);
  } else if (points && names_color_space(*points)) {
    parts_->profile = profile_for(*points);
  } else {
    parts_->profile = profile_for(model, tags.icc_profile);
  }
}

ImageColors::~ImageColors() = default;

bool ImageColors::is_tagged() const { return parts_->profile || parts_->hdr || parts_->narrow_range; }

DecodedImage ImageColors::to_srgb(Image image) const {
  if (!is_tagged()) return {std::move(image), {}};
  const auto from_bytes = [](Pixel pixel) {
    const auto wide = [](std::uint8_t level) { return static_cast<std::uint16_t>(level * 257); };
    return StoredPixel{{wide(pixel.r), wide(pixel.g), wide(pixel.b), 0}, wide(pixel.a)};
  };
  if (parts_->model == ColorModel::grey) {
    const DecodedImage ramp = to_srgb({256, 1}, [&](int /*y*/, std::span<StoredPixel> row) {
      for (std::size_t x = 0; x < row.size(); ++x)
        row[x] = from_bytes({static_cast<std::uint8_t>(x), 0, 0, 255});
    });
    for (Pixel& pixel : image.pixels()) {
      const Pixel shown = ramp.image.at(pixel.r, 0);
      pixel = {shown.r, shown.g, shown.b, pixel.a};
    }
  } else if (parts_->profile && !parts_->narrow_range) {
    const ColorTransform transform =
        transform_to_srgb(parts_->profile, TYPE_RGBA_8, TYPE_RGBA_8, cmsFLAGS_HIGHRESPRECALC);
    const std::span<Pixel> pixels = image.pixels();
    cmsDoTransform(transform.get(), pixels.data(), pixels.data(),
                   static_cast<cmsUInt32Number>(pixels.size()));
  } else {
    return to_srgb(image.size(), [&](int y, std::span<StoredPixel> row) {
      std::ranges::transform(image.row(y), row.begin(), from_bytes);
    });
  }
  return {std::move(image), {followed_profile}};
}

DecodedImage ImageColors::to_srgb(PixelSize size, const StoredRows& rows) const {
  DecodedImage decoded{parts_->converted(size, rows), {}};
  if (is_tagged()) decoded.corrections.push_back(followed_profile);
  return decoded;
}

}  // namespace fxreel
