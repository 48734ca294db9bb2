#pragma once

#include <freetype/freetype.h>

#include <memory>
#include <mutex>
#include <string>

#include "base/handle.hpp"
#include "media/text/glyph.hpp"

namespace fxreel {

/// FreeType's view of one face of a font file. It throws an input `Failure` whose message is the bare reason.
class FontFace {
 public:
  /// FreeType and HarfBuzz count in whole numbers, so the size is large.
  static constexpr FT_F26Dot6 units_per_em = 65536;
  static constexpr double ems_per_unit = 1.0 / units_per_em;
  static constexpr FT_Int32 unhinted = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;

  FontFace(std::shared_ptr<const std::string> bytes, int face_index);

  FT_Face get() const { return face_.get(); }
  /// These come before the first outline. The first tells whether the face has such an axis.
  bool set_weight_axis(int weight);
  void set_outline_size();
  void set_largest_bitmap_size();

  /// With each stem wider by `thickening` units, and leaning by `slant` for each step up.
  GlyphOutline outline(unsigned glyph, FT_Pos thickening = 0, double slant = 0);

  /// For those who use it after its scene has loaded, when several threads may.
  std::mutex mutex;

 private:
  std::shared_ptr<const std::string> bytes_;
  Handle<FT_LibraryRec_, FT_Done_FreeType> library_;
  Handle<FT_FaceRec_, FT_Done_Face> face_;
};

}  // namespace fxreel
