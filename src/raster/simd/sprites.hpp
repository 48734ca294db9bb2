#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The shaders of particles. They follow sprite.frag, sprite_shapes.glsl and particle.frag in gl/shaders.

/// A box around the origin, spread over a whole pixel on any side that is shorter.
class SmallBox {
 public:
  SmallBox() = default;
  SmallBox(float width, float height, float gain = 1)
      : width_(std::max(width, 1.0F)),
        height_(std::max(height, 1.0F)),
        density_(gain * width * height / (width_ * height_)) {}

  HWY_INLINE Floats at(Floats x, Floats y) const {
    return saturated(width_ / 2 + 0.5F - abs(x)) * saturated(height_ / 2 + 0.5F - abs(y)) * density_;
  }

 private:
  float width_ = 1;
  float height_ = 1;
  float density_ = 1;
};

/// The alpha of a built-in shape, at places from its centre in pixels.
class SpriteAlpha {
 public:
  SpriteAlpha(SpriteShape shape, bool is_stretched) : shape_(shape), is_stretched_(is_stretched) {}

  void set_size(float half_width, float half_height) {
    constexpr std::array<float, 6> means{pi / 4,          pi / 12, pi / 4 * (1 - hole * hole),
                                         5 * notch_x / 4, 0.0773F, 1};
    half_width_ = half_width;
    half_height_ = half_height;
    mean_ = means.at(static_cast<std::size_t>(shape_));
    const float side =
        shape_ == SpriteShape::square ? 2 : 1.7724539F * (shape_ == SpriteShape::soft_disc ? 0.75F : 1);
    stand_in_ = {half_width * side, half_height * side, mean_ * 4 / (side * side)};
    streak_ = {half_width * 2, half_height * side, mean_ * 3 / side};
    const bool is_square = shape_ == SpriteShape::square;
    streak_share_ =
        is_stretched_ && !is_square ? std::clamp((half_width - half_height) / 2 - 1, 0.0F, 1.0F) : 0;
    shape_share_ = is_square ? 0 : std::clamp(half_height - 1, 0.0F, 1.0F);
  }

  HWY_INLINE Floats at(Floats x, Floats y) const {
    if (shape_share_ == 1) return large(x, y);
    Floats small = stand_in_.at(x, y);
    if (streak_share_ > 0) {
      const Floats along = x * (1 / half_width_);
      small = mix(small, streak_.at(x, y) * max(1 - along * along, 0), streak_share_);
    }
    return shape_share_ > 0 ? mix(small, large(x, y), shape_share_) : small;
  }

 private:
  static constexpr float pi = std::numbers::pi_v<float>;
  static constexpr float hole = 0.8F;
  static constexpr float notch_x = 0.45F * 0.5877853F;
  static constexpr float notch_y = 0.45F * 0.8090170F;

  HWY_INLINE Floats disc(Floats x, Floats y, float share) const {
    const float half_height = half_height_ * share;
    if (!is_stretched_)
      return saturated(std::sqrt(std::max(half_height * half_height - 1.0F / 12, 0.0F)) + 0.5F -
                       length(x, y));
    const float by_width = 1 / (half_width_ * share);
    const Floats across = x * by_width;
    const Floats down = y * (1 / half_height);
    const Floats out_by = length(across, down);
    return saturated((1 - out_by) * (out_by + 1e-6F) /
                         (length(across * by_width, down * (1 / half_height)) + 1e-9F) +
                     0.5F);
  }

  HWY_INLINE Floats large(Floats x, Floats y) const {
    if (shape_ == SpriteShape::soft_disc)
      return max(1 - length(x * (1 / half_width_), y * (1 / half_height_)), 0);
    return shape_ == SpriteShape::disc ? disc(x, y, 1) : rarer(x, y);
  }

  HWY_NOINLINE Floats rarer(Floats x, Floats y) const {
    if (shape_ == SpriteShape::ring) return max(disc(x, y, 1) - disc(x, y, hole), 0);
    const Floats across = abs(x) * (1 / half_width_);
    const Floats down = y * (1 / half_height_);
    const Floats fine =
        shape_ == SpriteShape::star ? star(across, 0 - down) : spark(min(across, 1), min(abs(down), 1));
    return mix(disc(x, y, 1) * (mean_ * 4 / pi), fine, std::clamp(half_height_ / 2 - 1, 0.0F, 1.0F));
  }

  /// Mirrored twice, a place lies beside the tip at (0, 1).
  HWY_INLINE Floats star(Floats x, Floats y) const {
    for (const Float4& mirror : {Float4{0.8090170F, -0.5877853F}, Float4{-0.8090170F, -0.5877853F}}) {
      const Floats beyond = 2 * max(x * mirror[0] + y * mirror[1], 0);
      x = x - beyond * mirror[0];
      y = y - beyond * mirror[1];
    }
    const float side = std::sqrt((1 - notch_y) * (1 - notch_y) + notch_x * notch_x);
    return saturated(0.5F - (abs(x) * (1 - notch_y) + (y - 1) * notch_x) * (half_height_ / side));
  }

  HWY_INLINE Floats spark(Floats x, Floats y) const {
    const auto ray = [](Floats along, Floats beside, float half_side) HWY_ATTR {
      const float width = std::max(1 / half_side, 0.12F);
      return (1 - along) * (1 - along) * max(1 - beside * (1 / width), 0) * (0.12F / width);
    };
    const Floats core = max(1 - length(x, y) * (1 / 0.6F), 0);
    return min(ray(x, y, half_height_) + ray(y, x, half_width_) + core * core, 1);
  }

  SpriteShape shape_;
  bool is_stretched_;
  float half_width_ = 1;
  float half_height_ = 1;
  float mean_ = 1;  // its share of the box around it
  SmallBox stand_in_;
  SmallBox streak_;
  float streak_share_ = 0;
  float shape_share_ = 0;
};

/// Of a quad over which s and t run from -1 to 1, in pixels.
inline Float4 half_size_of(const Facet& facet) {
  const auto half = [&](Facet::Value value) {
    return 1 / std::max(fxreel::length(facet.slope_of(value)), 1e-6);
  };
  return float4(half(Facet::s), half(Facet::t));
}

struct ShapeShader {
  void begin(const Facet& facet) {
    if (is_on_any_quad) to_pixels = half_size_of(facet);
    is_on_any_quad ? alpha.set_size(to_pixels[0], to_pixels[1])
                   : alpha.set_size(facet.at[Facet::u], facet.at[Facet::v]);
  }
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    out = {
        white(),
        min(alpha.at(fragment.linear(Facet::s) * to_pixels[0], fragment.linear(Facet::t) * to_pixels[1]), 1)};
    return true;
  }

  SpriteAlpha alpha;
  bool is_on_any_quad;  // else s and t are in pixels, and u and v are its half size
  Float4 to_pixels{1, 1};
};

struct TexturedSpriteShader {
  void begin(const Facet& facet) {
    to_fraction = float4(0.5 / facet.at[Facet::u], 0.5 / facet.at[Facet::v]);
    texture.fit_to(facet.slope_of(Facet::s) * to_fraction[0], facet.slope_of(Facet::t) * to_fraction[1]);
    box = {2 * facet.at[Facet::u], 2 * facet.at[Facet::v]};
  }
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    const Floats x = fragment.linear(Facet::s);
    const Floats y = fragment.linear(Facet::t);
    if (!texture.sample(mul_add(x, to_fraction[0], 0.5F), mul_add(y, to_fraction[1], 0.5F), out.texels))
      return false;
    out.coverage = box.at(x, y);
    return true;
  }

  Sampler texture;
  Float4 to_fraction{};
  SmallBox box;
};

/// One frame of a grid of them. Neither the mipmap's level nor the filter may reach into the next.
struct FlipBookShader {
  void begin(const Facet& facet) {
    half_size = half_size_of(facet);
    box = {2 * half_size[0], 2 * half_size[1]};
    const Vec2 texels = texture.size() * reciprocal(cells);
    const Vec2 density = texels * 0.5 * reciprocal({half_size[0], half_size[1]});
    const double coarsest = std::max(std::floor(std::log2(std::min(texels.x, texels.y))), 0.0);
    const double level = std::clamp(
        std::log2(is_on_any_quad ? std::max(density.x, density.y) : density.y) + Sampler::mipmap_bias, 0.0,
        coarsest);
    texture.choose_level(level, facet.across[Facet::t] == 0);
    const Vec2 rim = reciprocal(texels) * std::exp2(std::ceil(level) - 1);
    inset = float4(std::min(rim.x, 0.5), std::min(rim.y, 0.5));

    const int frame =
        static_cast<int>(is_on_any_quad ? std::abs(facet.at[Facet::u]) : facet.at[Facet::u] + 0.5F);
    const auto [row, column] = std::div(frame, static_cast<int>(cells.x));
    cell = float4(column, row, 1 / cells.x, 1 / cells.y);
  }
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    const Floats x = fragment.linear(Facet::s);
    const Floats y = fragment.linear(Facet::t);
    const auto fraction = [&](Floats place, std::size_t axis) HWY_ATTR {
      return (cell[axis] + clamp(mul_add(place, 0.5F, 0.5F), inset[axis], 1 - inset[axis])) * cell[axis + 2];
    };
    if (!texture.sample(fraction(x, 0), fraction(y, 1), out.texels)) return false;
    out.coverage = box.at(x * half_size[0], y * half_size[1]);
    return true;
  }

  Sampler texture;
  Vec2 cells;
  bool is_on_any_quad;  // as `shader::Particle` has it, rather than `shader::TexturedSprite`
  Float4 half_size{};
  Float4 inset{};
  Float4 cell{};  // its column and row, and one over the columns and the rows
  SmallBox box;
};

}  // namespace fxreel::HWY_NAMESPACE
