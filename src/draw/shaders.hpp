#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/units.hpp"
#include "draw/blend.hpp"
#include "draw/filter.hpp"
#include "draw/user_program.hpp"

// What each shader is told. GLES and the CPU's rasteriser both read these, and lengths are in pixels.

namespace fxreel {

enum class SpriteShape { disc, soft_disc, ring, star, spark, square };
constexpr std::string_view names_of(SpriteShape) { return "disc soft_disc ring star spark square"; }

/// What of a mask's picture counts.
enum class MatteMode { alpha, luma };
constexpr std::string_view names_of(MatteMode) { return "alpha luma"; }

/// How the alpha that a user's shader gives is meant.
enum class AlphaMeaning { straight, premultiplied, ignored };
constexpr std::string_view names_of(AlphaMeaning) { return "straight premultiplied ignored"; }

namespace shader {

/// A texture that slides, and that the noise in the second input pushes about. All is in its own sides.
struct Flow {
  Vec2 offset;
  double distortion = 0;
  Vec2 noise_scale{1, 1};
  Vec2 noise_offset;
};

struct Solid {};

struct Image {
  std::optional<Flow> flow;
};

struct Gradient {
  std::vector<GradientStop> stops;  // two or more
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

/// A particle on any quad: (s, t) runs from -1 to 1 over it, u is a `frame_code` and v a `dissolve_code`.
/// Its inputs are its texture, the noise, the backdrop and the map that dissolves it.
struct Particle {
  struct Book {
    Vec2 cells{1, 1};
    int length = 1;  // frames, from the first of one animation to the next one's
    bool blends = false;
    bool is_pixel_art = false;
  };

  /// `next` is the share of the frame after it, which for the last of a loop is the first.
  static constexpr double frame_code(int frame, double next, bool wraps) {
    return (frame + inside(next)) * (wraps ? -1 : 1);
  }
  /// `chance` is from 0 to 1, and picks a part of the noise.
  static double dissolve_code(double progress, double chance) {
    return std::floor(chance * 256) + inside(progress);
  }
  /// Away from the whole numbers, which interpolation might take it across.
  static constexpr double inside(double share) { return 0.01 + 0.98 * share; }

  std::variant<SpriteShape, Book> art;
  std::optional<Flow> flow;
  std::optional<Erosion> erosion;
  double map_scale = 1;
  std::optional<double> refraction;  // how far it bends the backdrop
  Rect area;                         // of the backdrop that may be read
};

/// (u, v, s) is the place along its texture, the distance from its middle line, and its half width.
struct Strip {
  double softness = 0;
  double core = 0;  // its share of the width
  Color core_color;
  std::optional<double> cutoff;
  bool textured = false;
  Flow flow;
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
  std::optional<LightThreshold> threshold;
};

/// A weighted sum of taps, each at the pixel's own place scaled and moved.
struct Streak {
  struct Tap {
    double scale = 1;
    Vec2 offset;
    double weight = 1;
  };

  std::vector<Tap> taps;
  PyramidLevel level;
  std::optional<LightThreshold> threshold;
};

/// One of the three passes that grow a silhouette.
struct Dilation {
  enum class Stage { contour, rows, columns };

  Stage stage = Stage::contour;
  DilationKernel kernel;
  Rect area;
};

/// Gives one pixel for each cell.
struct Cells {
  MosaicKernel kernel;
  Rect area;
  Vec2 size;  // of the picture
};

struct Filter {
  std::vector<FilterStep> steps;
  std::optional<PyramidLevel> blurred;  // the kernel's result
  Rect area;                            // of the picture that may be read
};

/// Goes from its second input to its first as far as the mask in its third says.
struct Matte {
  MatteMode mode = MatteMode::alpha;
  bool invert = false;
};

/// A user's program; see gl/shaders/user.vert.
struct User {
  /// What its vertices' places mean. A buffer is a rectangle whose numbers are kept as they are.
  enum class Surface { buffer, rect, particle, strip };

  std::shared_ptr<const UserProgram> program;
  std::vector<std::array<float, 4>> values;
  Surface surface = Surface::rect;
  AlphaMeaning alpha = AlphaMeaning::straight;
  bool is_y_up = true;
  bool is_on_pixels = false;  // each pixel that it draws is one of its own
  Vec2 resolution;
  std::array<Vec3, 2> axes;  // its x and y from side to side, as pixels times w, and w
  Rect screen;               // the output's pixels
  Seconds time_limit = 0;    // for one draw
};

/// Makes a picture what a user's shader expects: of straight alpha, and over all of a target.
struct Straighten {
  std::array<Vec3, 3>
      axes;  // the target's two sides and its corner in fractions of the input, times w, and w
  Rect known{{0, 0}, {1, 1}};  // the fractions that may be read
  bool keeps_premultiplied = false;
  bool bleeds = false;  // clear pixels take their neighbours' colour, so that filtering leaves no dark fringe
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
                            shader::Resolve, shader::Blend, shader::Particle, shader::Strip, shader::Streak,
                            shader::Dilation, shader::Cells, shader::Matte, shader::User, shader::Straighten>;

}  // namespace fxreel
