#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "assets/assets.hpp"
#include "base/text.hpp"
#include "media/footage/media_index.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {

/// A folder in which the `ffmpeg` program makes video and sound.
class MediaFixture : public testing::Test {
 protected:
  static constexpr std::string_view h264 = "-c:v libx264 -preset veryfast -crf 8 -g 12 -bf 3 ";

  void ffmpeg(const std::string& arguments) const { run_ok(scratch, "ffmpeg -v error -y " + arguments); }
  bool ffmpeg_has(std::string_view encoder_or_filter) const {
    return run_ok(scratch, "ffmpeg -v error -encoders; ffmpeg -v error -filters").find(encoder_or_filter) !=
           std::string::npos;
  }

  /// An input of 64x48 moving pictures. The top left corner's luma is 16 + 3 times the frame's number.
  static std::string numbered(int frames, std::string_view rate = "30") {
    return fmt::format(
        "-f lavfi -i "
        "\"testsrc2=s=64x48:r={},trim=end_frame={},geq=lum='if(lt(X,16)*lt(Y,16),16+3*N,lum(X,Y))'"
        ":cb='if(lt(X,8)*lt(Y,8),128,cb(X,Y))':cr='if(lt(X,8)*lt(Y,8),128,cr(X,Y))'\" ",
        rate, frames);
  }
  static FrameNumber number_of(const Image& image) { return std::lround(image.at(6, 6).g * 219.0 / 255 / 3); }

  /// An input whose level at time t is an expression, or two with a bar between.
  static std::string signal(std::string_view level, Seconds length, int rate = 48'000) {
    return fmt::format("-f lavfi -i \"aevalsrc='{}':s={},atrim=end={}\" ", level, rate, length);
  }

  std::shared_ptr<const MediaIndex> index(const std::string& name) const {
    return index_media(scratch.path(name), Assets().streamed(scratch.path(name)));
  }

  /// With a 64x48 canvas, at 30 frames a second.
  std::string write_scene(std::string_view layers, std::string_view settings = R"("duration": 2)") const {
    return scratch.write("scene.json",
                         scene(layers, fmt::format(R"("canvas": [64, 48], "fps": 30, {})", settings)));
  }
  static std::string video(std::string_view file, std::string_view keys = R"("hold": true)") {
    return fmt::format(R"({{"type": "video", "name": "v", "size": "frame", "file": "{}", {}}})", file, keys);
  }

  /// The errors and warnings from loading a scene, a line each.
  std::string verdict_on(std::string_view layers, std::string_view settings = R"("duration": 2)") const {
    Diagnostics diagnostics;
    try {
      diagnostics = load_file(write_scene(layers, settings)).warnings;
    } catch (const InvalidInput& invalid) {
      diagnostics = invalid.diagnostics();
    }
    std::string lines;
    for (const Diagnostic& entry : diagnostics.sorted()) lines += to_string(entry) + '\n';
    return replace_all(lines, scratch.path(""), "");
  }

  Scratch scratch;
};

}  // namespace fxreel::test
