#pragma once

#include <optional>

#include "cli/shared_options.hpp"
#include "output/output_name.hpp"
#include "output/sprite_sheet.hpp"

namespace fxreel {
namespace option {

constexpr Option sprite_sheet{"--sprite-sheet", "", Count::flag,
                              "Puts all frames in one .png, with TexturePacker's JSON beside it"};
constexpr Option padding{"--padding", "PIXELS", Count::optional,
                         "In a sprite sheet, how far each frame's edge is repeated (default: 2)"};
constexpr Option columns{"--columns", "N", Count::optional,
                         "In a sprite sheet, the frames in a row (default: for a square sheet)"};
constexpr Option trim{"--trim", "", Count::flag,
                      "In a sprite sheet, cuts off each frame's transparent margins"};

}  // namespace option

/// Nothing without `--sprite-sheet`. Throws a usage `Failure`, also if the frame data would overwrite a file
/// of another kind.
std::optional<SpriteSheetOptions> sprite_sheet_of(const Arguments& arguments, const OutputName& output);

}  // namespace fxreel
