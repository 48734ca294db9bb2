#pragma once

#include <span>

#include "preview/entries.hpp"
#include "preview/gallery_options.hpp"

namespace fxreel {

/// All that the page shows, which is also what `--json` prints.
Value gallery_data(std::span<const GalleryEntry> entries, std::span<const std::string> contact_sheets,
                   const GalleryOptions& options);

/// Throws a usage `Failure` if a file of the user's has the name of one of the page's.
void check_spares_page(const GalleryOptions& options);

/// Writes `index.html`, unless it is up to date.
void write_gallery_page(std::span<const GalleryEntry> entries, std::span<const std::string> contact_sheets,
                        const GalleryOptions& options);

/// Has a page that follows `--watch` say why the gallery could not be brought up to date.
void tell_open_page(const std::filesystem::path& folder, std::span<const std::string> errors);

/// What the gallery is of, in a few words.
std::string gallery_title(const GalleryOptions& options);

}  // namespace fxreel
