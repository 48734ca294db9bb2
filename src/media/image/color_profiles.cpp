#include "media/image/color_profiles.hpp"

extern "C" {
#include <libavutil/csp.h>
}
#include <lcms2.h>

#include <cmath>

namespace fxreel {
namespace {

using ToneCurve = Handle<cmsToneCurve, cmsFreeToneCurve>;

/// Null if the profile lacks what it takes.
ColorTransform try_transform(const ColorProfile& profile, std::uint32_t from_layout, std::uint32_t to_layout,
                             std::uint32_t intent, std::uint32_t flags) {
  const ColorProfile srgb(allocated(cmsCreate_sRGBProfile()));
  return ColorTransform(cmsCreateTransform(profile.get(), from_layout, srgb.get(), to_layout, intent, flags));
}

ToneCurve srgb_tone_curve() {
  constexpr int iec_61966 = 4;  // lcms2's type of curve
  constexpr std::array<double, 5> terms{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  return ToneCurve(allocated(cmsBuildParametricToneCurve(nullptr, iec_61966, terms.data())));
}

/// The exponent of a transfer that is a plain power. The rest are shown as sRGB, as they are in footage.
std::optional<double> power_of(int transfer) {
  switch (transfer) {
    case AVCOL_TRC_GAMMA22: return 2.2;
    case AVCOL_TRC_GAMMA28: return 2.8;
    case AVCOL_TRC_LINEAR: return 1;
    case AVCOL_TRC_SMPTE428: return 2.6;
    default: return std::nullopt;
  }
}

const AVColorPrimariesDesc* primaries_of(const CodePoints& points) {
  if (points.primaries < 0 || points.primaries >= AVCOL_PRI_NB) return nullptr;
  return av_csp_primaries_desc_from_id(static_cast<AVColorPrimaries>(points.primaries));
}

cmsCIExyY chromaticity(const AVCIExy& point) { return {av_q2d(point.x), av_q2d(point.y), 1}; }

/// sRGB has many profiles, under many names, which differ by their rounding. So this tries some colours.
bool acts_as_srgb(const ColorProfile& profile) {
  const bool grey = cmsGetColorSpace(profile.get()) == cmsSigGrayData;
  const ColorTransform transform =
      try_transform(profile, grey ? TYPE_GRAY_8 : TYPE_RGB_8, TYPE_RGB_8, INTENT_RELATIVE_COLORIMETRIC,
                    cmsFLAGS_NOOPTIMIZE | cmsFLAGS_BLACKPOINTCOMPENSATION);
  if (!transform) return false;
  const ToneCurve curve = srgb_tone_curve();
  const auto light = [&curve](int level) {
    return cmsEvalToneCurveFloat(curve.get(), static_cast<float>(level) / 255);
  };
  const auto stays = [&](int red, int green, int blue, float stray_light) {
    const std::array<std::uint8_t, 3> given{static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
                                            static_cast<std::uint8_t>(blue)};
    std::array<std::uint8_t, 3> shown{};
    cmsDoTransform(transform.get(), given.data(), shown.data(), 1);
    return std::ranges::equal(given, shown, [&](int a, int b) {
      return std::abs(a - b) <= 1 || std::abs(light(a) - light(b)) < stray_light;
    });
  };
  for (int level = 0; level <= 255; level += 5) {
    if (!stays(level, level, level, 0)) return false;
  }
  // A rounded primary leaks a little light, which is several levels of a channel that is dark.
  constexpr float leak = 0.003F;
  for (int i = 0; i < 4 * 4 * 4 && !grey; ++i) {
    if (!stays(i % 4 * 85, i / 4 % 4 * 85, i / 16 * 85, leak)) return false;
  }
  return true;
}

bool describes(cmsColorSpaceSignature space, ColorModel model) {
  if (model == ColorModel::cmyk) return space == cmsSigCmykData;
  return space == cmsSigRgbData || (space == cmsSigGrayData && model == ColorModel::grey);
}

bool leads_to_srgb(const ColorProfile& profile) {
  const cmsUInt32Number layout = cmsFormatterForColorspaceOfProfile(profile.get(), 2, FALSE);
  return try_transform(profile, layout, TYPE_RGB_8, INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE) != nullptr;
}

}  // namespace

void close_color_profile(void* profile) { cmsCloseProfile(profile); }

void delete_color_transform(void* transform) { cmsDeleteTransform(transform); }

bool names_color_space(const CodePoints& points) {
  return primaries_of(points) != nullptr || power_of(points.transfer);
}

ColorProfile profile_for(const CodePoints& points) {
  const AVColorPrimariesDesc* bt709 = primaries_of({});
  const AVColorPrimariesDesc* named = primaries_of(points) != nullptr ? primaries_of(points) : bt709;
  const std::optional<double> power = power_of(points.transfer);
  if (named == bt709 && !power) return nullptr;
  const cmsCIExyY white = chromaticity(named->wp);
  const cmsCIExyYTRIPLE primaries{chromaticity(named->prim.r), chromaticity(named->prim.g),
                                  chromaticity(named->prim.b)};
  const ToneCurve curve = power ? ToneCurve(allocated(cmsBuildGamma(nullptr, *power))) : srgb_tone_curve();
  const std::array<cmsToneCurve*, 3> curves{curve.get(), curve.get(), curve.get()};
  return ColorProfile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
}

ColorProfile profile_for(ColorModel model, std::string_view icc_profile) {
  if (model == ColorModel::lab) return ColorProfile(allocated(cmsCreateLab4Profile(nullptr)));
  if (icc_profile.empty()) return nullptr;
  ColorProfile profile(
      cmsOpenProfileFromMem(icc_profile.data(), static_cast<cmsUInt32Number>(icc_profile.size())));
  if (!profile || !describes(cmsGetColorSpace(profile.get()), model) || !leads_to_srgb(profile))
    return nullptr;
  if (model != ColorModel::cmyk && acts_as_srgb(profile)) return nullptr;
  return profile;
}

ColorTransform transform_to_srgb(const ColorProfile& profile, std::uint32_t from_layout,
                                 std::uint32_t to_layout, std::uint32_t flags) {
  ColorTransform transform = try_transform(profile, from_layout, to_layout, INTENT_PERCEPTUAL, flags);
  if (!transform) refuse_image("its colour profile is damaged");
  return transform;
}

}  // namespace fxreel
