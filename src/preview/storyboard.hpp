#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "render/renderer.hpp"

namespace fxreel {

/// A trailer in one language, on one screen.
struct StoryboardRow {
  std::string label;
  LoadedScene loaded;
};

/// Writes a PNG with a column for each shot, or for each sixth of a scene that has none. Each shows the time
/// at which the first row has the most text. Returns how many columns there are.
std::size_t write_storyboard(const std::string& title, std::span<const StoryboardRow> rows, Quality quality,
                             Renderer& renderer, const std::filesystem::path& path);

}  // namespace fxreel
