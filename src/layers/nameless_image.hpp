#pragma once

#include "param/basic_codecs.hpp"

namespace fxreel {

/// An image of which a state hash knows only whether there is one, so that `import` may give it any name.
struct NamelessImage : ImageFile {};

template <>
struct Codec<NamelessImage> : BasicCodec<ImageFile> {
  static Value write(const NamelessImage& in, Seconds) { return in.texture ? Value("an image") : Value(); }
};

}  // namespace fxreel
