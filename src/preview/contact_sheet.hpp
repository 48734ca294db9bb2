#pragma once

#include <functional>
#include <span>

#include "preview/entries.hpp"
#include "preview/gallery_options.hpp"
#include "preview/preview_cache.hpp"

namespace fxreel {

/// Brings the labelled sheets of all stills up to date, and returns their names: `contact-sheet.png`, and
/// then `contact-sheet-2.png` and so on if one would be too tall.
std::vector<std::string> provide_contact_sheets(std::span<const GalleryEntry> entries,
                                                const GalleryOptions& options, PreviewCache& cache,
                                                const std::function<Renderer&()>& renderer);

}  // namespace fxreel
