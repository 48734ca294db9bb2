#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include "media/image/image_reader.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {

/// For tests that make image files and read them back.
class ImageFiles : public testing::Test {
 protected:
  static std::string four_bytes(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
  }

  static std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return four_bytes(data.size()) + body +
           four_bytes(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  }

  /// A PNG of one row, with any further chunks before its pixels.
  static std::string png_file(std::size_t width, int depth, int color_type, const std::string& row,
                              const std::string& chunks = "") {
    const std::string filtered = '\0' + row;
    uLongf length = compressBound(filtered.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(filtered.data()), filtered.size());
    const std::string layout{static_cast<char>(depth), static_cast<char>(color_type), 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", four_bytes(width) + four_bytes(1) + layout) + chunks +
           png_chunk("IDAT", packed.substr(0, length)) + png_chunk("IEND", "");
  }

  static std::string showing(const std::string& file, std::string_view keys = R"("pin": "center")",
                             std::string_view settings = "") {
    return scene(fmt::format(R"({{"type": "image", "file": "{}", {}}})", file, keys), settings);
  }

  static Corrections corrections_for(const std::string& file) { return load(showing(file)).corrections; }

  /// Empty if it is read.
  static std::string refusal_of(std::string_view bytes) {
    try {
      decode_texture(bytes);
      return "";
    } catch (const Failure& failure) {
      return failure.what();
    }
  }

  Scratch scratch;
};

}  // namespace fxreel::test
