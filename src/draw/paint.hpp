#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/image.hpp"

namespace fxreel {

using Float4 = std::array<float, 4>;

constexpr Float4 float4(double x, double y = 0, double z = 0, double w = 0) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}
constexpr Float4 float4(Premultiplied color) { return {color.r, color.g, color.b, color.a}; }

/// A `vec4`, or an array of them, in the shader.
struct Uniform {
  std::string name;
  std::vector<Float4> values;
};

/// Coverage that was worked out on the CPU: a byte a pixel, in rows that are multiples of four long.
struct Mask {
  PixelSize size;
  std::vector<std::uint8_t> coverage;
};

/// Names an off-screen picture, which keeps its content from one frame to the next.
enum class TargetId : std::int64_t {};

enum class Sampling { nearest, linear, mipmap };

/// What a shader reads as `u_input0`, `u_input1` and so on. Pictures hold only textures and
/// `Offscreen::picture`.
struct Input {
  std::variant<std::shared_ptr<const Texture>, std::shared_ptr<const Mask>, TargetId> source;
  Sampling sampling = Sampling::nearest;
  // Which part of a target a pixel reads: all within `reach` pixels of its own place times `scale`.
  double scale = 1;
  double reach = 0;
};

/// Each is gl/shaders/NAME.frag.
enum class Shader {
  solid,
  gradient,
  image,
  tiles,
  sprite,
  mask,
  warp,
  light,
  shadow,
  lit,
  haze,
  filter,
  copy,
  blend,
  accumulate,
  resolve
};
constexpr std::string_view names_of(Shader) {
  return "solid gradient image tiles sprite mask warp light shadow lit haze filter copy blend accumulate "
         "resolve";
}

/// How to colour the pixels of some geometry.
struct Paint {
  Shader shader = Shader::solid;
  std::vector<std::string> defines;  // "NAME" or "NAME VALUE"; each set compiles to its own program
  std::vector<Uniform> uniforms;
  std::vector<Input> inputs;
};

}  // namespace fxreel
