#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

/// A folder for shaders, and scenes of 40 by 20 that run them.
class ShaderFixture : public testing::Test {
 protected:
  static constexpr Pixel clear{0, 0, 0, 0};
  static constexpr Pixel yellow{255, 255, 0, 255};
  static constexpr Pixel grey{128, 128, 128, 255};

  ShaderFixture() {
    Image quarters({40, 20});
    for (int y = 0; y < 20; ++y) {
      for (int x = 0; x < 40; ++x)
        quarters.at(x, y) = y < 10 ? (x < 20 ? red : green) : (x < 20 ? blue : white);
    }
    scratch.write("quarters.png", quarters);
  }

  static std::string toy(std::string_view color, std::string_view before = "") {
    return fmt::format(
        "{}\nvoid mainImage(out vec4 o, in vec2 p) {{ vec2 uv = p / iResolution.xy; o = {}; }}\n", before,
        color);
  }

  static std::string isf(std::string_view header, std::string_view body) {
    return fmt::format("/*{{{}}}*/\nvoid main() {{ {} }}\n", header, body);
  }

  static std::string godot(std::string_view code) {
    return fmt::format("shader_type canvas_item;\n{}\n", code);
  }

  /// The keys of a layer, effect or transition that runs this code.
  std::string running(std::string_view code, std::string_view keys = "",
                      const std::string& file = "it.glsl") const {
    scratch.write(file, code);
    return fmt::format(R"("type": "shader", "file": "{}"{}{})", file, keys.empty() ? "" : ", ", keys);
  }

  std::string layer(std::string_view code, std::string_view keys = "",
                    const std::string& file = "it.glsl") const {
    return fmt::format(R"({{"name": "it", {}}})", running(code, keys, file));
  }

  std::string write_scene(std::string_view layers, std::string_view settings = "") const {
    return scratch.write("scene.json", scene(layers, fmt::format(R"("canvas": [40, 20]{}{})",
                                                                 settings.empty() ? "" : ", ", settings)));
  }

  LoadedScene loaded(std::string_view layers, std::string_view settings = "",
                     const LoadOptions& options = {}) const {
    return load_file(write_scene(layers, settings), options);
  }

  Image picture(std::string_view layers, FrameNumber frame = 0, std::string_view settings = "") const {
    return render(loaded(layers, settings), frame);
  }

  Pixel color_of(std::string_view code, std::string_view keys = "", FrameNumber frame = 0) const {
    return picture(layer(code, keys), frame).at(5, 5);
  }

  /// Top left, top right, bottom left and bottom right.
  static std::vector<Pixel> corners_of(const Image& image) {
    const int right = image.width() - 1;
    const int bottom = image.height() - 1;
    return {image.at(0, 0), image.at(right, 0), image.at(0, bottom), image.at(right, bottom)};
  }

  static auto is_quarters() { return testing::ElementsAre(red, green, blue, white); }

  /// With the folder's name taken out.
  std::string errors_of(std::string_view layers, std::string_view settings = "") const {
    try {
      loaded(layers, settings);
    } catch (const InvalidInput& invalid) {
      std::string lines;
      for (const Diagnostic& entry : invalid.diagnostics().sorted())
        lines += (lines.empty() ? "" : "\n") + to_string(entry);
      return replace_all(lines, scratch.path(""), "");
    }
    return "";
  }

  Scratch scratch;
};

MATCHER_P(is_about, expected, "") { return difference(arg, expected) <= 1; }

}  // namespace fxreel::test
