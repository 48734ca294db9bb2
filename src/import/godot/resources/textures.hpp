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
  bool is_stand_in = false;
};

/// `across` is turned a quarter, so that what ran from its top to its bottom runs from left to right.
enum class TextureTurn { upright, across };

/// Nothing for null. A soft disc stands in, after a warning, for one that cannot be had.
std::optional<TextureName> texture_of(const Object::Shared& texture, const ImportContext& context,
                                      TextureTurn turn = TextureTurn::upright);

/// A rectangle of a texture, in its pixels from the top left. Beyond its edges the last texels go on, unless
/// it `repeats`.
TextureName part_of(const Object& texture, const Rect& region, bool repeats, const ImportContext& context);

/// A texture's pixels, with straight alpha.
struct Bitmap {
  /// The nearest texel to a place in shares of its sides from the top left.
  Color at(Vec2 place, bool repeats) const;

  std::shared_ptr<const Image> image;
  Vec2 size;  // in the engine's pixels, which an SVG or a large noise has more of
  bool is_stand_in = false;
};
Bitmap bitmap_of(const Object& texture, const ImportContext& context);

/// A `data:` address.
Value address_of(const Image& image);

/// The address of a texture whose colours are multiplied, up to white. Null if that changes next to nothing,
/// or if the texture has other pixels than the engine's.
Value brightened(const Object& texture, Color gain, const ImportContext& context);

/// Whether a texture itself asks for hard pixels, or for repeating, as in Godot 3. Nothing if it leaves that
/// to its node.
std::optional<bool> is_nearest(const Object& texture);
std::optional<bool> is_repeated(const Object& texture);

/// The texels of an image that holds numbers, such as emission points, row by row and unclamped. Channels
/// that its format lacks are 0, and alpha 1.
std::vector<Color> texels_of(const Object::Shared& texture, const ImportContext& context);

}  // namespace fxreel::godot
