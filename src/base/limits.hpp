#pragma once

#include <cstddef>
#include <cstdint>

/// Every limit on input. They lie well above real use and exist so that a slip is refused with its
/// figure instead of exhausting the machine. docs/limits.md lists them for users.
namespace fxreel::limits {

constexpr std::size_t scene_file_bytes = 16U << 20U;
constexpr std::size_t asset_file_bytes = 512U << 20U;
constexpr std::size_t json_depth = 128;
constexpr std::size_t layer_depth = 32;
constexpr std::size_t preset_depth = 16;
constexpr std::size_t layers = 50'000;
constexpr std::size_t effects = 16;    // on one layer
constexpr double grid_cells = 512;     // a side
constexpr double mesh_overdraw = 256;  // frames' worth of pixels
constexpr std::size_t errors = 1'000;
constexpr double particles = 20'000'000;  // alive at once, in the whole scene
constexpr std::int64_t image_pixels = 16'384 * 12'288;
constexpr int output_side = 16'384;       // pixels
constexpr double coordinate = 1'000'000;  // points, either way
constexpr double seconds = 1'000'000;
constexpr std::int64_t frames = 10'000'000;  // in one command
constexpr double fps = 1'000;
constexpr double step_rate = 10'000;
constexpr int threads = 256;

}  // namespace fxreel::limits
