#pragma once

#include "param/input_files.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// Notes the corrections that depend on where a layer or an effect stands in a scene, its shots included.
void note_corrected_drawing(const Scene& scene, InputFiles& files);

}  // namespace fxreel
