#pragma once

#include <string_view>

#include "shader/tokens.hpp"
#include "shader/translation.hpp"

namespace fxreel {

/// A user's code inside one of shader/preludes, where that says `FX_SOURCE`. What the code declares itself is
/// left out of the prelude. `head` goes before both, and errors in the prelude are blamed on `entry`.
Tokens inside_prelude(std::string_view prelude, Tokens head, Tokens code, const Location& entry);

struct CompiledStage {
  /// Where the source first has a word, or else its start.
  Location place_of(std::string_view word) const;

  Tokens source;
  Translation translation;  // whose variables have the names that the user gave them
};

/// Takes GLSL of any version and profile. Throws `InvalidInput` with the compiler's errors.
CompiledStage compile_stage(ShaderStage stage, Tokens source, const Location& entry);

/// With its directives carried out. Throws `InvalidInput`.
Tokens preprocessed(Tokens source, const Location& entry);

}  // namespace fxreel
