#include "raster/cpu_target.hpp"

#include <sys/mman.h>
#include <cstring>
#include <utility>

namespace fxreel {

void CpuTarget::Unmap::operator()(void* memory) const { munmap(memory, bytes); }

CpuTarget::CpuTarget(const RenderTarget& target)
    : memory_(nullptr, {0}), grid_{nullptr, target.size.width, target.size.height} {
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

void CpuTarget::copy_from(const CpuTarget& other, const PixelRect& area) const {
  for (int y = area.y; y < area.y + area.height; ++y) {
    if (grid_.holds_bytes()) {
      std::copy_n(other.grid_.bytes_at(area.x, y), area.width, grid_.bytes_at(area.x, y));
      continue;
    }
    for (int channel = 0; channel < 4; ++channel)
      std::copy_n(other.grid_.halves_at(area.x, y) + channel * other.grid_.plane, area.width,
                  grid_.halves_at(area.x, y) + channel * grid_.plane);
  }
}

void CpuTarget::read(const PixelRect& area, std::byte* texels) const {
  const auto width = static_cast<std::size_t>(area.width);
  for (int y = area.y; y < area.y + area.height; ++y) {
    if (grid_.holds_bytes()) {
      std::memcpy(std::exchange(texels, texels + 4 * width), grid_.bytes_at(area.x, y), 4 * width);
      continue;
    }
    for (const std::uint16_t& red : std::span(grid_.halves_at(area.x, y), width)) {
      const std::array texel{red, (&red)[grid_.plane], (&red)[2 * grid_.plane], (&red)[3 * grid_.plane]};
      std::memcpy(std::exchange(texels, texels + sizeof texel), texel.data(), sizeof texel);
    }
  }
}

void CpuTarget::write(const PixelRect& area, const std::byte* texels) const {
  const auto width = static_cast<std::size_t>(area.width);
  for (int y = area.y; y < area.y + area.height; ++y) {
    if (grid_.holds_bytes()) {
      std::memcpy(grid_.bytes_at(area.x, y), std::exchange(texels, texels + 4 * width), 4 * width);
      continue;
    }
    for (std::uint16_t& red : std::span(grid_.halves_at(area.x, y), width)) {
      std::array<std::uint16_t, 4> texel{};
      std::memcpy(texel.data(), std::exchange(texels, texels + sizeof texel), sizeof texel);
      std::tie(red, (&red)[grid_.plane], (&red)[2 * grid_.plane], (&red)[3 * grid_.plane]) =
          std::tuple_cat(texel);
    }
  }
}

}  // namespace fxreel
