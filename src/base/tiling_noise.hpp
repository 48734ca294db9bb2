#pragma once

#include <memory>
#include <string_view>

#include "base/image.hpp"

namespace fxreel {

/// Patterns that repeat without a seam: soft clouds, round cells, and streaks along x.
enum class NoisePattern { noise, cells, streaks };
constexpr std::string_view names_of(NoisePattern) { return "noise cells streaks"; }

/// White, with the pattern as its alpha. Each level is as common as any other, so a threshold at a share
/// leaves that share of the area.
const std::shared_ptr<const Texture>& noise_texture(NoisePattern pattern = NoisePattern::noise);

bool is_noise_texture(const Texture& texture);

}  // namespace fxreel
