#pragma once

#include "param/basic_codecs.hpp"

namespace fxreel {

/// An image file that holds numbers rather than colours, so that no profile may change them.
struct DataImage : ImageFile {};

template <>
struct Codec<DataImage> : BasicCodec<ImageFile> {
  static void read(const Value& value, DataImage& out, const Rules& rules, Reader& reader);
};

}  // namespace fxreel
