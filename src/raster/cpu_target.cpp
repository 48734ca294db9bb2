#include "raster/cpu_target.hpp"

#include <sys/mman.h>
#include <algorithm>
#include <utility>

namespace fxreel {

namespace {

/// A row of bytes counts as one plane of whole pixels.
template <class Number, std::size_t Planes>
struct Layout {
  static Number* at(const TexelGrid& grid, int x, int y, std::size_t plane) {
    const std::ptrdiff_t length = grid.holds_bytes() ? grid.width : grid.plane;
    return static_cast<Number*>(grid.texels) +
           (y * static_cast<std::ptrdiff_t>(Planes) + static_cast<std::ptrdiff_t>(plane)) * length + x;
  }
};

template <class Work>
void with_layout(Precision precision, const Work& work) {
  if (precision == Precision::bytes) return work(Layout<std::uint32_t, 1>());
  precision == Precision::half_floats ? work(Layout<std::uint16_t, 4>()) : work(Layout<float, 2>());
}

/// Those of an area, in GL's order.
template <class Visitor>
void visit_numbers(const TexelGrid& grid, Precision precision, const PixelRect& area, const Visitor& visit) {
  with_layout(precision, [&]<class Number, std::size_t Planes>(Layout<Number, Planes> layout) {
    const int run = Planes == 1 ? area.width : 1;
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; x += run) {
        for (std::size_t plane = 0; plane < Planes; ++plane)
          visit(
              std::as_writable_bytes(std::span(layout.at(grid, x, y, plane), static_cast<std::size_t>(run))));
      }
    }
  });
}

}  // namespace

void CpuTarget::Unmap::operator()(void* memory) const { munmap(memory, bytes); }

CpuTarget::CpuTarget(const RenderTarget& target)
    : memory_(nullptr, {0}),
      precision_(target.precision),
      grid_{nullptr, target.size.width, target.size.height} {
  if (target.precision != Precision::bytes) grid_.plane = (target.size.width + 23) / 8 * 8;
  const std::size_t texels =
      grid_.holds_bytes() ? target.size.area() : static_cast<std::size_t>(grid_.plane * grid_.height);
  const std::size_t bytes = (texels + Patch::spare_pixels) * texel_bytes(target.precision);
  // Pages that no pass touches cost nothing, and scattered sprites would each miss the table of small ones.
  grid_.texels = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (grid_.texels == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr): the macro's
  memory_ = {grid_.texels, {bytes}};
  madvise(grid_.texels, bytes, MADV_HUGEPAGE);  // only a hint
}

Patch CpuTarget::patch() const {
  const PixelSize size{grid_.width, grid_.height};
  return {{static_cast<Pixel*>(grid_.texels), size.area() + Patch::spare_pixels}, PixelRect::all_of(size)};
}

void CpuTarget::clear(const PixelRect& area, Premultiplied color) const {
  for (int y = area.y; y < area.y + area.height; ++y) {
    std::fill_n(grid_.floats_at(area.x, y), area.width, color.r);
    std::fill_n(grid_.floats_at(area.x, y) + grid_.plane, area.width, color.g);
  }
}

void CpuTarget::copy_from(const CpuTarget& other, const PixelRect& area) const {
  with_layout(precision_, [&]<class Number, std::size_t Planes>(Layout<Number, Planes> layout) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (std::size_t plane = 0; plane < Planes; ++plane)
        std::copy_n(layout.at(other.grid_, area.x, y, plane), area.width, layout.at(grid_, area.x, y, plane));
    }
  });
}

void CpuTarget::read(const PixelRect& area, std::byte* texels) const {
  visit_numbers(grid_, precision_, area,
                [&texels](std::span<std::byte> own) { texels = std::ranges::copy(own, texels).out; });
}

void CpuTarget::write(const PixelRect& area, const std::byte* texels) const {
  visit_numbers(grid_, precision_, area, [&texels](std::span<std::byte> own) {
    std::copy_n(std::exchange(texels, texels + own.size()), own.size(), own.begin());
  });
}

}  // namespace fxreel
