#pragma once

#include <cstddef>
#include <vector>

#include "draw/passes.hpp"

namespace fxreel {

/// Texels to read or to draw on. Bytes lie as in an `Image`. A row of floats or half floats is a plane
/// for each channel, so that vector code needs no shuffling.
struct TexelGrid {
  using Square = std::array<std::uint32_t, 4>;

  void* texels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t plane = 0;  // numbers from one channel to the next; 0 for bytes
  /// Perhaps, for a small texture that is read between its texels and does not repeat: the four texels around
  /// each corner of one, in rows of `width + 1`.
  const Square* squares = nullptr;

  bool holds_bytes() const { return plane == 0; }
  std::uint32_t* bytes_at(int x, int y) const {
    return static_cast<std::uint32_t*>(texels) + static_cast<std::ptrdiff_t>(y) * width + x;
  }
  /// Of two channels.
  float* floats_at(int x, int y) const { return static_cast<float*>(texels) + 2 * plane * y + x; }
  std::uint16_t* halves_at(int x, int y) const {
    return static_cast<std::uint16_t*>(texels) + 4 * plane * y + x;
  }
};

/// A render target in memory. Vector code may run a little past the end of any row.
class CpuTarget {
 public:
  explicit CpuTarget(const RenderTarget& target);

  static bool can_hold(const RenderTarget& target) {
    return !target.window && target.precision != Precision::floats;
  }

  TexelGrid grid() const { return grid_; }
  /// For one of bytes.
  Patch patch() const;
  /// For two floats; the rest takes vector code.
  void clear(const PixelRect& area, Premultiplied color) const;
  /// From one of the same precision.
  void copy_from(const CpuTarget& other, const PixelRect& area) const;
  /// These take the rows of an area with no gaps, and each texel's channels together, as GL does.
  void read(const PixelRect& area, std::byte* texels) const;
  void write(const PixelRect& area, const std::byte* texels) const;

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* memory) const;
  };

  std::unique_ptr<void, Unmap> memory_;
  Precision precision_;
  TexelGrid grid_;
};

}  // namespace fxreel
