#pragma once

#include <array>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/image.hpp"
#include "base/transform.hpp"
#include "draw/kernels.hpp"

namespace fxreel {

struct GradientStop {
  double at = 0;
  Premultiplied color;
};

/// Takes away what lies below a level of a map, and colours what lies just above it.
struct Erosion {
  double edge = 0;  // the width of the coloured band, in the map's range of 0 to 1
  Color edge_color;

  /// From below all of the map and its band at progress 0, to above all of it at 1.
  constexpr double level_at(double progress) const {
    return progress * (1 + edge + 2 * margin) - edge - margin;
  }

  static constexpr double margin = 0.02;
};

/// Each is the function of that name in gl/shaders/filter.glsl, or in a file of that name beside it.
namespace filter_step {

struct Blur {};

struct Bloom {
  Color light;  // a factor on the glow's, in light rather than in display colour
};

struct Vignette {
  std::array<Vec3, 3> to_place;  // rows, from a pixel to its place around the centre times w, and w
  Premultiplied shade;
  double start = 0;  // in the same measure as the place
  double width = 1;
  bool covers_empty_pixels = false;
};

struct Matrix {
  Transform map;  // of red, green and blue
};

struct Power {
  double exponent = 1;
};

struct Shoulder {
  double room = 0;  // how far below white the curve bends
};

struct Grain {
  double cells_per_pixel = 1;
  double seed = 0;  // whole, and under 2^24
  double grey_deviation = 0;
  double color_deviation = 0;
};

/// The kernel's alpha in a colour, behind the picture.
struct Halo {
  Premultiplied color;
  double gain = 1;
  Vec2 offset;
};

/// The kernel's light, over the picture.
struct Rays {
  Color light;
};

/// Bands of the kernel's alpha with hard edges.
struct Threshold {
  std::vector<GradientStop> bands;
  bool keeps_colors = false;  // which the bands' then multiply
  Premultiplied shade;        // over what has no band's worth behind it, seen from the light
  Vec2 to_light;
  double share = 1;
};

/// Red is read this much to one side, and blue to the other.
struct Aberration {
  Vec2 center;
  double spread = 0;  // of the distance from there
  Vec2 shift;
};

struct Mosaic {
  PixelGrid grid;
};

struct Palette {
  std::vector<Color> colors;
  PixelGrid grid;  // of the dither
  double dither = 0;
  std::optional<double> alpha_threshold;
  double share = 1;
};

struct GradientMap {
  std::vector<GradientStop> stops;
  bool by_alpha = false;
  double share = 1;
};

/// The filter's table holds the curves and then the cube; see effects/cube_file.hpp.
struct Lut {
  struct Stage {
    int size = 0;  // 0 if there is none
    Vec3 low;
    Vec3 high{1, 1, 1};
  };

  Stage curves;
  Stage cube;
  Vec2 range{0, 1};  // of the table's numbers
  double share = 1;
};

/// The filter's table is its map.
struct Dissolve {
  /// Where a place in the layer's space reads the map, and how far the sweep has to go to reach it.
  struct Field {
    Vec2 center;
    Vec2 map_scale;  // from the centre to fractions of the map
    Vec2 map_offset;
    Vec2 slope;  // from the centre to the way of the sweep
    bool is_radial = false;
    double sweep = 0;
  };

  std::array<Vec3, 3> to_place;  // rows, from a pixel to its place times w, and w
  Field field;
  Erosion erosion;
  double level = 0;
};

}  // namespace filter_step

using FilterStep =
    std::variant<filter_step::Blur, filter_step::Bloom, filter_step::Vignette, filter_step::Matrix,
                 filter_step::Power, filter_step::Shoulder, filter_step::Grain, filter_step::Halo,
                 filter_step::Rays, filter_step::Threshold, filter_step::Aberration, filter_step::Mosaic,
                 filter_step::Palette, filter_step::GradientMap, filter_step::Lut, filter_step::Dissolve>;

/// What one pass does to each pixel of a picture.
struct Filter {
  std::optional<Kernel> kernel;   // of the picture before the first step
  std::vector<FilterStep> steps;  // none leaves the picture as it is
  double shift = 0;  // how far from its own pixel the first step reads, in the picture or the kernel's result
  std::shared_ptr<const Texture> table;  // that one of the steps reads
  bool leaves_nothing = false;

  /// All that it covers, for a picture within these bounds.
  Rect spread(const Rect& bounds) const;

  /// A Gaussian blur with this standard deviation in pixels.
  static Filter blur(double deviation);
};

/// Appends a filter to a chain, in the same pass as the last if it reads no pixel but its own.
void add_fused(std::vector<Filter>& chain, Filter filter);

}  // namespace fxreel
