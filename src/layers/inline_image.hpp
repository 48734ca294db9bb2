#pragma once

#include "param/basic_codecs.hpp"

namespace fxreel {

/// An image file or, as importers give one that they found inside a file, a `data:` address.
struct InlineImage : ImageFile {};

template <>
struct Codec<InlineImage> : BasicCodec<ImageFile> {
  static void read(const Value& value, InlineImage& out, const Rules& rules, Reader& reader);
  /// Only whether there is one, so that a state hash stays when `import` moves it to a file.
  static Value write(const InlineImage& in, Seconds) { return in.texture ? Value("an image") : Value(); }
};

}  // namespace fxreel
