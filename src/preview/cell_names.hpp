#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "preview/entries.hpp"
#include "preview/matrix.hpp"

namespace fxreel {

/// The files that a cell's commands write.
struct CellNames {
  std::string still;
  std::filesystem::path preset;
};

/// For each cell of each entry. No two cells share a name, and no preset is named as one that exists, which
/// it would replace or hide.
std::vector<std::vector<CellNames>> name_cells(std::span<const GalleryEntry> entries, const Matrix& matrix);

}  // namespace fxreel
