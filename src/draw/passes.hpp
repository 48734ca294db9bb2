#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "base/image.hpp"
#include "draw/blend.hpp"
#include "draw/paint.hpp"
#include "draw/primitives.hpp"

// The flat list of work that `compose` makes from a picture and `gl` carries out.

namespace fxreel {

/// Of each of four channels; `two_floats` has red and green alone.
enum class Precision { bytes, half_floats, two_floats, floats };

constexpr std::size_t texel_bytes(Precision precision) {
  return std::array<std::size_t, 4>{4, 8, 8, 16}.at(static_cast<std::size_t>(precision));
}

/// A target loses its content when it is next named with another size or precision.
struct RenderTarget {
  RenderTargetId id{};
  PixelSize size;
  Precision precision = Precision::bytes;
  std::optional<PixelRect> window;  // the part that its texture holds, if not all; passes keep within it

  PixelRect held() const { return window.value_or(PixelRect::all_of(size)); }
  bool operator==(const RenderTarget&) const = default;
};

struct ClearPass {
  RenderTarget target;
  PixelRect area;
  Premultiplied color;
};

/// Exact, and far cheaper than a shader on a software driver.
struct CopyPass {
  RenderTarget from;
  RenderTarget to;
  PixelRect area;
};

struct DrawPass {
  RenderTarget target;
  PixelRect area;
  Geometry geometry;
  Paint paint;
  double opacity = 1;
  Blend blend;
  std::string_view layer;  // as in `Node`
};

/// Part of a target in memory, premultiplied.
struct Patch {
  static constexpr std::size_t spare_pixels = 16;  // after the last row, for vector code to overrun

  Pixel* address_of(int x, int y) const {
    return pixels.data() + static_cast<std::ptrdiff_t>(y - area.y) * area.width + (x - area.x);
  }

  std::span<Pixel> pixels;
  PixelRect area;
};

/// Fetches part of a target that holds bytes, has the CPU draw on it, and puts it back. An edit leaves out
/// what lies beyond its patch.
struct PatchPass {
  RenderTarget target;
  PixelRect area;
  std::vector<std::function<void(const Patch&)>> edits;
};

using Pass = std::variant<ClearPass, CopyPass, DrawPass, PatchPass>;

/// The one that it writes.
inline const RenderTarget& target_of(const Pass& pass) {
  return std::visit(
      []<class Kind>(const Kind& each) -> const RenderTarget& {
        if constexpr (std::same_as<Kind, CopyPass>) {
          return each.to;
        } else {
          return each.target;
        }
      },
      pass);
}

struct Plan {
  std::vector<Pass> passes;
  std::vector<RenderTarget> result;  // one, or its tiles; none if a later plan goes on from here
};

}  // namespace fxreel
