#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/image.hpp"
#include "draw/shaders.hpp"

namespace fxreel {

using Float4 = std::array<float, 4>;

constexpr Float4 float4(double x, double y = 0, double z = 0, double w = 0) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}
constexpr Float4 float4(Premultiplied color) { return {color.r, color.g, color.b, color.a}; }

/// Coverage that was worked out on the CPU: a byte a pixel, in rows that are multiples of four long.
struct Mask {
  PixelSize size;
  std::vector<std::uint8_t> coverage;
};

/// Names an off-screen picture, which keeps its content from one frame to the next.
enum class RenderTargetId : std::int64_t {};

enum class Sampling { nearest, linear, mipmap };

/// One of the pictures of an `Offscreen` node, by its place among them.
enum class OffscreenIndex : std::size_t {};

/// What an image gives beyond its sides.
enum class Wrap { clamp, repeat_x, repeat, mirror };

/// All that was drawn before, around the draw's own pixels.
struct Backdrop {};

/// What a shader reads as `u_input0`, `u_input1` and so on. Masks and targets are only for passes.
struct Input {
  std::variant<std::shared_ptr<const Texture>, OffscreenIndex, std::shared_ptr<const Mask>, RenderTargetId,
               Backdrop>
      source;
  Sampling sampling = Sampling::nearest;
  // Which part of a target a pixel reads: all within `reach` pixels of its own place times `scale`.
  double scale = 1;
  double reach = 0;
  Wrap wrap = Wrap::clamp;
};

/// What covers the reverse side of a mesh.
struct BackFace {
  Premultiplied color;
  bool mirrored = false;  // the mesh at rest winds the other way on the screen
};

/// How to colour the pixels of some geometry.
struct Paint {
  Shader shader;
  std::vector<Input> inputs;
  bool smooth_edges = false;  // by the vertices' s and t
  std::optional<BackFace> back;
};

}  // namespace fxreel
