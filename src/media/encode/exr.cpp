#include "media/encode/exr.hpp"

#include <ImfHeader.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <Iex.h>
#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/limits.hpp"

namespace fxreel {
namespace {

// sRGB's curve, carried on beyond white.
float light_of_display(float level) {
  return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}
float display_of_light(float light) {
  return light <= 0.0031308F ? light * 12.92F : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

/// A curve applies to the straight colour, or edges would darken. Added light has no alpha to take out.
Premultiplied through_curve(Premultiplied pixel, float (*curve)(float)) {
  const float cover = pixel.a > 0 ? std::min(pixel.a, 1.0F) : 0;
  const auto channel = [&](float level) {
    if (!(level > 0)) return 0.0F;
    const float covered = std::min(level, cover);
    return cover == 1 ? curve(level)
                      : (cover > 0 ? cover * curve(covered / cover) : 0) + curve(level - covered);
  };
  return {channel(pixel.r), channel(pixel.g), channel(pixel.b), cover};
}

/// A file in memory. Throws OpenEXR's exceptions.
struct OpenedExr {
  explicit OpenedExr(std::string_view bytes) {
    stream.str(std::string(bytes));
    file.emplace(stream, 0);
    const Imath::V2i sides = file->dataWindow().size() + Imath::V2i(1, 1);
    size = {sides.x, sides.y};
    if (size.area() > limits::image_pixels) throw Iex::InputExc("it has too many pixels");
  }

  Imf::StdISStream stream;
  std::optional<Imf::RgbaInputFile> file;
  PixelSize size;
};

}  // namespace

std::string encode_exr(const FloatImage& image, Transparency transparency) {
  const auto [width, height] = image.size();
  Imf::StdOSStream stream;
  {
    Imf::RgbaOutputFile file(stream, Imf::Header(width, height),
                             transparency == Transparency::opaque ? Imf::WRITE_RGB : Imf::WRITE_RGBA, 0);
    std::vector<Imf::Rgba> row(static_cast<std::size_t>(width));
    file.setFrameBuffer(row.data(), 1, 0);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const Premultiplied light = through_curve(image.at(x, y), light_of_display);
        const auto finite = [](float level) { return std::min(level, 65'504.0F); };
        row[static_cast<std::size_t>(x)] = {finite(light.r), finite(light.g), finite(light.b), light.a};
      }
      file.writePixels();
    }
  }
  return stream.str();
}

std::optional<FrameFacts> exr_facts(std::string_view bytes) {
  try {
    const OpenedExr exr(bytes);
    if (!exr.file->isComplete()) return std::nullopt;
    const bool has_alpha = (exr.file->channels() & Imf::WRITE_A) != 0;
    return FrameFacts{exr.size, has_alpha ? Transparency::transparent : Transparency::opaque,
                      FrameFormat::exr};
  } catch (const Iex::BaseExc&) {
    return std::nullopt;
  }
}

FloatImage decode_exr(std::string_view bytes) {
  try {
    OpenedExr exr(bytes);
    const Imath::Box2i window = exr.file->dataWindow();
    std::vector<Imf::Rgba> pixels(exr.size.area());
    exr.file->setFrameBuffer(pixels.data() - window.min.x - std::ptrdiff_t{window.min.y} * exr.size.width, 1,
                             static_cast<std::size_t>(exr.size.width));
    exr.file->readPixels(window.min.y, window.max.y);
    FloatImage image(exr.size);
    std::ranges::transform(pixels, image.pixels().begin(), [](const Imf::Rgba& light) {
      return through_curve({light.r, light.g, light.b, light.a}, display_of_light);
    });
    return image;
  } catch (const Iex::BaseExc&) {
    throw Failure(Fault::input, "it is damaged or cut short");
  }
}

}  // namespace fxreel
