#pragma once

#include <filesystem>
#include <set>

namespace fxreel {

/// Canonical, and without a last slash.
std::filesystem::path canonical_folder(const std::filesystem::path& folder);
/// A path with its folders resolved. A link to a file keeps its own name, as its assets are found from there.
std::filesystem::path resolved_file(const std::filesystem::path& file);
/// Both must be canonical. A folder counts as inside itself.
bool lies_inside(const std::filesystem::path& path, const std::filesystem::path& folder);
/// False too if that cannot be told.
bool is_there(const std::filesystem::path& path);
/// The names in a folder, as far as it can be read.
std::set<std::filesystem::path> names_in(const std::filesystem::path& folder);

/// A path from a folder, with each accent composed or decomposed as it is in the names that are there.
std::filesystem::path as_spelt_in(const std::filesystem::path& folder, const std::filesystem::path& path);

}  // namespace fxreel
