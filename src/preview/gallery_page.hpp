#pragma once

#include <span>

#include "preview/entries.hpp"
#include "preview/gallery_options.hpp"

namespace fxreel {

/// All that the page shows, which is also what `--json` prints.
Value gallery_data(std::span<const GalleryEntry> entries, std::span<const std::string> contact_sheets,
                   const GalleryOptions& options);

/// Throws a usage `Failure` if a folder has an `index.html` that is no gallery's.
void check_spares_page(const std::filesystem::path& folder);

/// Writes `index.html`, unless it is up to date.
void write_gallery_page(std::span<const GalleryEntry> entries, std::span<const std::string> contact_sheets,
                        const GalleryOptions& options);

/// What the gallery is of, in a few words.
std::string gallery_title(const GalleryOptions& options);

}  // namespace fxreel
