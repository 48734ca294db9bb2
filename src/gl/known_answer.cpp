#include "gl/known_answer.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/failure.hpp"

namespace fxreel {
namespace {

// The picture has a column for each trial, on a grey ground that stays as it is in the bottom row.
constexpr Pixel test_ground{51, 51, 51, 255};
constexpr std::array<Pixel, 6> test_answers{{{153, 26, 26, 255},
                                             {51, 153, 51, 255},
                                             {128, 0, 128, 255},
                                             {51, 51, 153, 255},
                                             {191, 191, 191, 255},
                                             {128, 64, 0, 255}}};
constexpr PixelSize test_size{test_answers.size(), 2};

DrawPass trial(const RenderTarget& target, int column, Premultiplied color, Blend blend, Paint paint = {}) {
  const PixelRect area{column, 0, 1, 1};
  auto quad = std::make_shared<Triangles>();
  quad->add_rect(area.as_rect(), color);
  for (Vertex& corner : quad->vertices) corner.u = corner.v = 0.5F;
  return {target, area, quad, std::move(paint), 1, blend};
}

Plan test_plan() {
  const RenderTarget canvas{RenderTargetId{0}, test_size};
  const RenderTarget halves{RenderTargetId{1}, test_size, Precision::half_floats};
  const RenderTarget floats{RenderTargetId{2}, test_size, Precision::two_floats};
  const RenderTarget copy{RenderTargetId{3}, test_size};
  const PixelRect all = PixelRect::all_of(test_size);
  constexpr Blend sum = Blend::both({Factor::one, Factor::one});

  auto texture = std::make_shared<Texture>(Texture{Image({2, 1}, {255, 0, 0, 255})});
  texture->image.at(1, 0) = {0, 0, 255, 255};
  const auto mask = std::make_shared<const Mask>(Mask{{4, 1}, {0, 0, 0, 102}});
  return {
      {ClearPass{canvas, all, {0.2F, 0.2F, 0.2F, 1}}, ClearPass{halves, all, {}}, ClearPass{floats, all, {}},
       // Blending, a filtered image and a mask.
       trial(canvas, 0, {0.5F, 0, 0, 0.5F}, Blend::normal()),
       trial(canvas, 1, {0, 0.4F, 0, 0}, Blend::of(BlendMode::add)),
       trial(canvas, 2, {1, 1, 1, 1}, Blend::normal(),
             {.shader = shader::Image(), .inputs = {{texture, Sampling::linear}}}),
       trial(canvas, 3, {0, 0, 1, 0}, sum, {.shader = shader::Mask(), .inputs = {{mask}}}),
       // Sums beyond white, in both kinds of float.
       trial(halves, 4, {1, 1, 1, 1}, sum), trial(halves, 4, {0.5F, 0.5F, 0.5F, 1}, sum),
       trial(canvas, 4, {0.5F, 0.5F, 0.5F, 0.5F}, Blend::replace(),
             {.shader = shader::Copy(), .inputs = {{halves.id}}}),
       trial(floats, 5, {1, 0.5F, 0, 0}, sum), trial(floats, 5, {1, 0.5F, 0, 0}, sum),
       trial(canvas, 5, {0.25F, 0.25F, 1, 1}, Blend::replace(),
             {.shader = shader::Copy(), .inputs = {{floats.id}}}),
       CopyPass{canvas, copy, all}},
      {copy}};
}

bool is_about(Pixel a, Pixel b) {
  constexpr int rounding = 2;  // levels
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <=
         rounding;
}

}  // namespace

void check_known_answer(RenderDevice& device) {
  Image image;
  device.run(test_plan(), image);
  for (int y = 0; y < test_size.height; ++y) {
    for (int x = 0; x < test_size.width; ++x) {
      const Pixel found = image.at(x, y);
      const Pixel right = y == 0 ? test_answers.at(static_cast<std::size_t>(x)) : test_ground;
      if (is_about(found, right)) continue;
      throw Failure(Fault::host,
                    fmt::format("it drew a test picture wrongly, with {}, {}, {}, {} for {}, {}, {}, {}",
                                found.r, found.g, found.b, found.a, right.r, right.g, right.b, right.a));
    }
  }
}

}  // namespace fxreel
