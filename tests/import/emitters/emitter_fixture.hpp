#pragma once

#include "support/hose_scenes.hpp"
#include "support/process.hpp"

namespace fxreel::test {

/// For an engine's effect in a folder of its own, which has nothing of others above it.
class EmitterFixture : public testing::Test {
 protected:
  /// Shown on black, with its origin in the middle of 40 by 40 points.
  static Image picture_of(const std::string& path, FrameNumber frame = 1) {
    return render(scene(fmt::format(R"({{"preset": "{}", "position": [20, 20]}})", path),
                        R"("canvas": [40, 40], "fps": 60, "duration": 3)"),
                  frame);
  }

  static Image halves(Pixel left, Pixel right, PixelSize size = {20, 20}) {
    Image image(size, left);
    for (int y = 0; y < size.height; ++y)
      std::ranges::fill(image.row(y).last(static_cast<std::size_t>(size.width / 2)), right);
    return image;
  }

  /// What `validate` prints, after the code that it must end with.
  std::string complaints_about(const std::string& path, int code) const {
    const Finished finished = run(scratch, fmt::format("fxreel validate '{}'", path));
    EXPECT_EQ(finished.code, code) << finished.err;
    return finished.out + finished.err;
  }

  void expect_import_to_match(const std::string& path) const {
    run_ok(scratch, fmt::format("fxreel import '{}' -o out/scene.json", path));
    const Image original = render(load_file(path), 10);
    EXPECT_NE(original, Image(original.size(), original.at(0, 0)));
    EXPECT_EQ(render(load_file(scratch.path("out/scene.json")), 10), original);
  }

  Scratch scratch;
};

}  // namespace fxreel::test
