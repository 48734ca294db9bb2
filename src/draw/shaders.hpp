#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/units.hpp"
#include "draw/blend.hpp"
#include "draw/filter.hpp"

// What each shader is told. GLES and the CPU's rasteriser both read these, and lengths are in pixels.

namespace fxreel {

enum class SpriteShape { disc, soft_disc, ring, star, spark, square };
constexpr std::string_view names_of(SpriteShape) { return "disc soft_disc ring star spark square"; }

namespace shader {

struct Solid {};
struct Image {};

struct Gradient {
  struct Stop {
    double at = 0;
    Premultiplied color;
  };

  std::vector<Stop> stops;  // two or more
  bool radial = false;
};

struct Tiles {
  Vec2 tile;                         // texels
  std::optional<Premultiplied> key;  // a colour that counts as clear
  double density = 1;                // texels to a pixel of the image
};

struct Sprite {
  SpriteShape shape = SpriteShape::disc;
  bool stretched = false;  // some are longer than they are wide
};

struct TexturedSprite {
  std::optional<Vec2> cells;  // the columns and rows of a flip-book
};

struct Mask {
  Vec2 corner;  // the pixel under the mask's first
};

/// An off-screen picture on a mesh, whose u and v are fractions of its sides.
struct Warp {
  std::array<Vec3, 3>
      axes;  // the two sides and the corner of the mesh at rest in the picture, times w, and w
  std::optional<Vec2> inset;  // fractions at the rim that are never read
  std::optional<Rect> share;  // the fractions of the picture that this draw shows, without the far sides
};

struct Light {
  struct Cone {
    Radians half_angle = 0;
    Radians feather = 0;
  };

  /// Whether it only fades evenly from its centre to its rim.
  bool is_plain() const { return falloff == 1 && !cone && !textured; }

  double intensity = 1;
  double falloff = 1;
  std::optional<Cone> cone;
  bool textured = false;  // by the last input
  bool shadowed = false;  // by the first
};

struct Shadow {
  Vec2 source;
  double source_radius = 0;
};

struct Darkness {
  Color color;
  bool covers_empty_pixels = false;
};

struct Glow {
  double brightness = 0;
};

/// Applies a light map, its second input, to its first.
struct Lit {
  std::variant<Darkness, Glow> kind;
  Vec2 map_scale;  // from a pixel to fractions of the map
};

/// A level of a blur's pyramid, as a pass on another level reads it.
struct PyramidLevel {
  Rect edges;    // in its own pixels, so not whole
  Rect centers;  // of its first and last texels
  Vec2 size;
  double scale = 1;  // its pixels to one of the reader's
};

/// A weighted sum of taps from one level, and all of the next coarser.
struct Blur {
  struct Tap {
    Vec2 offset;
    double weight = 1;
  };

  std::vector<Tap> taps;
  PyramidLevel level;
  std::optional<PyramidLevel> coarser;
  std::optional<BlurKernel::Threshold> threshold;
};

struct Filter {
  std::vector<FilterStep> steps;
  std::optional<PyramidLevel> blurred;
};

struct Copy {};
struct Accumulate {};
struct Resolve {};

/// Lays its first input over its second.
struct Blend {
  BlendMode mode = BlendMode::overlay;
};

}  // namespace shader

using Shader = std::variant<shader::Solid, shader::Image, shader::Gradient, shader::Tiles, shader::Sprite,
                            shader::TexturedSprite, shader::Mask, shader::Warp, shader::Light, shader::Shadow,
                            shader::Lit, shader::Blur, shader::Filter, shader::Copy, shader::Accumulate,
                            shader::Resolve, shader::Blend>;

}  // namespace fxreel
