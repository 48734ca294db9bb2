#pragma once

#include "import/formats/parsed_file.hpp"

namespace fxreel {

/// A scene with one `emitter`, for a Particle Designer file. See `import_scene`. Throws `InvalidInput`.
Value particle_scene(const ParsedFile& file, const Value& own, const ImportContext& context);

}  // namespace fxreel
