#pragma once

#include "param/reader.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// Notes those corrections that show only when several parts of a scene come together.
void note_corrections_across(const Scene& scene, Reader& reader);

}  // namespace fxreel
