#pragma once

#include "raster/cpu_target.hpp"

namespace fxreel {

// Carries out passes on the CPU, eight pixels at a time. It follows the shaders in gl/shaders, which are the
// reference, and rounds as a software driver does.

/// One of a paint's inputs, in memory.
struct CpuInput {
  std::vector<TexelGrid> levels;  // none for a mask
  const Mask* mask = nullptr;
  Sampling sampling = Sampling::nearest;
  Wrap wrap = Wrap::clamp;
};

/// It takes AVX2.
bool cpu_can_draw();
/// Going by its paint and its geometry. The rest is for GLES.
bool cpu_can_draw(const DrawPass& pass);

void clear_on_cpu(const TexelGrid& target, const PixelRect& area, Premultiplied color);
void draw_on_cpu(const DrawPass& pass, const TexelGrid& target, std::span<const CpuInput> inputs);
/// All of a target of half floats.
void widen_on_cpu(const TexelGrid& halves, std::span<Premultiplied> floats);

}  // namespace fxreel
