#pragma once

#include "param/value.hpp"

namespace fxreel::libgdx {

/// An emitter as its file has it.
struct EmitterText {
  std::string name;
  Value sections;  // by their titles, each an object of texts; it has the emitter's place
  std::vector<Value> image_paths;
};

/// Whether a file starts as an effect does.
bool starts_as_effect(std::string_view bytes);

/// One or more, from the layout of any version. Throws `InvalidInput`.
std::vector<EmitterText> emitters_in(std::string_view bytes, const std::shared_ptr<const Source>& source);

}  // namespace fxreel::libgdx
