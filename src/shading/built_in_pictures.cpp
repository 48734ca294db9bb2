#include "shading/built_in_pictures.hpp"

#include <cmath>
#include <utility>

#include "base/embedded.hpp"
#include "base/names.hpp"
#include "base/random.hpp"
#include "base/tiling_noise.hpp"
#include "media/image/image_reader.hpp"

namespace fxreel {
namespace {

std::shared_ptr<const Texture> drawn_sample(const std::string& name) {
  return std::make_shared<const Texture>(
      decode_texture(embedded_file("src/shading/samples/" + name + ".svg")).texture);
}

std::uint8_t byte_of(double share) { return static_cast<std::uint8_t>(std::lround(share * 255)); }

}  // namespace

std::shared_ptr<const Texture> sample_picture(std::string_view name) {
  if (name == "sample") {
    static const std::shared_ptr<const Texture> day = drawn_sample("day");
    return day;
  }
  if (name == "sample_2") {
    static const std::shared_ptr<const Texture> night = drawn_sample("night");
    return night;
  }
  if (name != "sample_sprite") return nullptr;
  static const std::shared_ptr<const Texture> sprite = drawn_sample("sprite");
  return sprite;
}

std::shared_ptr<const Texture> noise_picture(std::string_view name) {
  if (const std::optional<NoisePattern> pattern = from_name<NoisePattern>(name)) {
    Image grey = noise_texture(*pattern)->image;
    for (Pixel& pixel : grey.pixels()) pixel = {pixel.a, pixel.a, pixel.a, 255};
    return straight_texture(std::move(grey));
  }
  if (name != "random") return nullptr;
  // Shadertoy's shaders make 3D noise from one lookup, since green and alpha repeat red and blue at this
  // offset.
  constexpr int side = 256;
  constexpr PixelSize offset{37, 17};
  const auto level = [](int x, int y, int channel) {
    return byte_of(RandomKey().child((y + side) % side * side + (x + side) % side).uniform(channel));
  };
  Image image({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y) = {level(x, y, 0), level(x - offset.width, y - offset.height, 0), level(x, y, 1),
                        level(x - offset.width, y - offset.height, 1)};
    }
  }
  return straight_texture(std::move(image));
}

std::shared_ptr<const Texture> flat_picture(Color color) {
  return straight_texture(
      Image({1, 1}, {byte_of(color.r), byte_of(color.g), byte_of(color.b), byte_of(color.a)}));
}

std::shared_ptr<const Texture> straight_texture(Image image) {
  const Hash key = Hasher().add(image.size().as_vector()).add_memory(std::as_const(image).pixels()).finish();
  return std::make_shared<const Texture>(Texture{std::move(image), key});
}

}  // namespace fxreel
