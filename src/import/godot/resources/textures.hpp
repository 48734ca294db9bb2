#pragma once

#include <optional>

#include "base/image.hpp"
#include "import/formats/parsed_file.hpp"
#include "import/godot/files/object.hpp"

namespace fxreel::godot {

/// A texture as a scene names it: by its file's path or, if it had to be worked out, as a `data:` address.
struct TextureName {
  Value name;
  Vec2 size;  // in the engine's pixels
};

/// `across` is turned a quarter, so that what ran from its top to its bottom runs from left to right.
enum class TextureTurn { upright, across };

/// Nothing for null, and after a warning for one that cannot be had.
std::optional<TextureName> texture_of(const Object::Shared& texture, const ImportContext& context,
                                      TextureTurn turn = TextureTurn::upright);

/// The texels of an image that holds numbers, such as emission points, row by row and unclamped. Channels
/// that its format lacks are 0, and alpha 1.
std::vector<Color> texels_of(const Object::Shared& texture, const ImportContext& context);

}  // namespace fxreel::godot
