#include "raster/rough_picture.hpp"

#include <utility>

#include "base/maths.hpp"
#include "draw/projection.hpp"
#include "raster/path_mask.hpp"

namespace fxreel {
namespace {

/// Premultiplied.
Color as_color(Premultiplied color) { return {color.r, color.g, color.b, color.a}; }

Color as_color(Pixel pixel) {
  return Color{1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b, 1.0 * pixel.a} * (1.0 / 255);
}

bool is_eraser(const Node& node) { return node.blend == Blend::of(BlendMode::erase); }

template <class Visitor>
void for_each_pixel(const PixelRect& area, const Visitor& visit) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) visit(x, y);
  }
}

Color texel_of(const Input& input, Vec2 texel) {
  const Image& image = std::get<std::shared_ptr<const Texture>>(input.source)->image;
  const auto within = [](double at, int side, bool repeats) {
    return static_cast<int>(repeats ? maths::wrap(at, side) : std::clamp(at, 0.0, side - 1.0));
  };
  return as_color(image.at(within(texel.x, image.width(), input.wrap != Wrap::clamp),
                           within(texel.y, image.height(), input.wrap == Wrap::repeat)));
}

Color sample_of(const Input& input, Vec2 fraction) {
  return texel_of(
      input, fraction * std::get<std::shared_ptr<const Texture>>(input.source)->image.size().as_vector());
}

Color ramp_at(const std::vector<GradientStop>& stops, double along) {
  Color color = as_color(stops.front().color);
  for (std::size_t i = 1; i < stops.size(); ++i)
    color =
        mix(color, as_color(stops[i].color),
            std::clamp((along - stops[i - 1].at) / std::max(stops[i].at - stops[i - 1].at, 1e-6), 0.0, 1.0));
  return color;
}

/// What a paint gives for a vertex's (u, v) and (s, t), before its colour.
Color shade_of(const Paint& paint, Vec2 uv, Vec2 st) {
  constexpr Color clear{0, 0, 0, 0};
  if (paint.smooth_edges && (std::min(st.x, st.y) < 0 || std::max(st.x, st.y) > 1)) return clear;
  if (std::holds_alternative<shader::Solid>(paint.shader)) return Color::white();
  if (std::holds_alternative<shader::Image>(paint.shader)) return sample_of(paint.inputs.front(), uv);
  if (const auto* tiles = std::get_if<shader::Tiles>(&paint.shader))
    return texel_of(paint.inputs.front(), uv * tiles->tile + st * tiles->density);
  if (const auto* gradient = std::get_if<shader::Gradient>(&paint.shader))
    return ramp_at(gradient->stops, gradient->radial ? length(uv) : 0.5 + uv.x + uv.y);
  const auto* strip = std::get_if<shader::Strip>(&paint.shader);
  if (strip == nullptr || std::abs(uv.y) >= std::max(st.x, 0.5)) return clear;
  return strip->textured ? sample_of(paint.inputs.front(), {uv.x, 0.5 - 0.5 * uv.y / std::max(st.x, 0.5)})
                         : Color::white();
}

class RoughCanvas {
 public:
  explicit RoughCanvas(PixelSize size) : image(size) {}

  void add(const Group& nodes, double opacity) {
    for (const Node& node : nodes) {
      const PixelRect area = PixelRect::all_of(image.size()).part_under(node.bounds);
      if (area.empty()) continue;
      if (const auto* group = std::get_if<Group>(&node.content)) {
        if (is_eraser(node))
          erase(apart(*group), area, node.opacity);
        else if (std::ranges::any_of(*group, is_eraser))
          lay_over(apart(*group), area, opacity * node.opacity);
        else
          add(*group, opacity * node.opacity);
      }
      if (const auto* masked = std::get_if<Masked>(&node.content))
        add_masked(*masked, area, opacity * node.opacity);

      if (const auto* path = std::get_if<VectorPath>(&node.content))
        add_path(*path, area, opacity * node.opacity);
      const auto* primitives = std::get_if<Primitives>(&node.content);
      const auto* triangles = primitives != nullptr ? std::get_if<0>(&primitives->geometry) : nullptr;
      for (std::size_t i = 0; triangles != nullptr && i < (*triangles)->indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) {
          return (*triangles)->vertices[(*triangles)->indices[i + which]];
        };
        add_triangle({corner(0), corner(1), corner(2)}, primitives->paint, opacity * node.opacity);
      }
    }
  }

  Image image;

 private:
  Image apart(const Group& nodes) const { return rough_picture(nodes, image.size()); }

  void lay_over(const Image& top, const PixelRect& area, double opacity) {
    for_each_pixel(area, [&](int x, int y) { blend(x, y, as_color(top.at(x, y)) * opacity); });
  }

  void erase(const Image& eraser, const PixelRect& area, double opacity) {
    for_each_pixel(area, [&](int x, int y) {
      const Color kept =
          as_color(std::exchange(image.at(x, y), {})) * (1 - as_color(eraser.at(x, y)).a * opacity);
      blend(x, y, kept);
    });
  }

  void add_masked(const Masked& masked, const PixelRect& area, double opacity) {
    const Image top = apart(masked.nodes);
    const Image mask = apart(masked.mask);
    for_each_pixel(area, [&](int x, int y) {
      const Color of_mask = as_color(mask.at(x, y));
      const double share = masked.matte.mode == MatteMode::luma
                               ? 0.2126 * of_mask.r + 0.7152 * of_mask.g + 0.0722 * of_mask.b
                               : of_mask.a;
      blend(x, y, as_color(top.at(x, y)) * (opacity * (masked.matte.invert ? 1 - share : share)));
    });
  }

  void blend(int x, int y, Color color) {
    Pixel& pixel = image.at(x, y);
    const auto over = [&color](double top, std::uint8_t behind) {
      return static_cast<std::uint8_t>(
          std::lround(std::clamp(top * 255 + behind * (1 - color.a), 0.0, 255.0)));
    };
    if (color.a > 0)
      pixel = {over(color.r, pixel.r), over(color.g, pixel.g), over(color.b, pixel.b),
               over(color.a, pixel.a)};
  }

  void add_path(const VectorPath& path, const PixelRect& area, double opacity) {
    const Mask mask = rasterised(path, area);
    for_each_pixel(area, [&](int x, int y) {
      const std::size_t at =
          PixelSize{mask.size.width, y - area.y}.area() + static_cast<std::size_t>(x - area.x);
      blend(x, y, as_color(path.color) * (opacity * mask.coverage[at] / 255));
    });
  }

  void add_triangle(const std::array<Vertex, 3>& corners, const Paint& paint, double opacity) {
    std::array<Vec2, 3> pixels;
    Rect bounds = Rect::nothing();
    for (std::size_t i = 0; i < 3; ++i) {
      if (corners.at(i).w < nearest_w) return;
      bounds.include(pixels.at(i) = Projected{{corners.at(i).x, corners.at(i).y}, corners.at(i).w}.pixel());
    }
    const double span = cross(pixels[1] - pixels[0], pixels[2] - pixels[0]);
    const PixelRect area =
        std::abs(span) > 1e-9 ? PixelRect::all_of(image.size()).part_under(bounds) : PixelRect{};
    for_each_pixel(area, [&](int x, int y) {
      // A little off the middle, so that no pixel lies on the edge between two triangles.
      const Vec2 from_first = Vec2{x + 0.50031, y + 0.50017} - pixels[0];
      const double second = cross(from_first, pixels[2] - pixels[0]) / span;
      const double third = cross(pixels[1] - pixels[0], from_first) / span;
      if (std::min(second, third) < 0 || second + third > 1) return;
      const auto mean = [&](const auto& of) {
        return of(corners[0]) * (1 - second - third) + of(corners[1]) * second + of(corners[2]) * third;
      };
      const Color shade = shade_of(paint, mean([](const Vertex& v) {
                                     return Vec2{v.u, v.v};
                                   }),
                                   mean([](const Vertex& v) {
                                     return Vec2{v.s, v.t};
                                   }));
      blend(x, y, shade * mean([](const Vertex& v) { return as_color(v.color); }) * opacity);
    });
  }
};

}  // namespace

Image rough_picture(const Group& nodes, PixelSize size) {
  RoughCanvas canvas(size);
  canvas.add(nodes, 1);
  return std::move(canvas.image);
}

}  // namespace fxreel
