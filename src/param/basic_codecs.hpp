#pragma once

#include "base/color.hpp"
#include "base/frame_rate.hpp"
#include "base/geometry.hpp"
#include "param/table.hpp"

namespace fxreel {

/// An image that a scene names. It is loaded when the scene is, so a bad file is a located error.
struct ImageFile {
  std::string name;  // as written
  std::shared_ptr<const Texture> texture;
};

/// The codecs of single values, defined in basic_codecs.cpp.
template <class T>
struct BasicCodec {
  static bool accepts(const Value& value);
  static void read(const Value& value, T& out, const Rules& rules, Reader& reader);
  static Value write(const T& in, Seconds time);
  static Shape shape(const Rules& rules);
};

template <class T, class... Options>
concept OneOf = (std::same_as<T, Options> || ...);

/// A `Value` member takes anything: it stands for a key that an earlier stage of loading has dealt with.
template <
    OneOf<bool, int, std::int64_t, double, std::string, Vec2, Vec3, Color, FrameRate, ImageFile, Value> T>
struct Codec<T> : BasicCodec<T> {};

}  // namespace fxreel
