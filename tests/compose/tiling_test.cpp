// Frames past the driver's limit, and frames whose targets hold anything at all beforehand.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/poisoned_canvas.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

constexpr std::string_view glowing_boxes = R"(
    {"type": "rect", "size": [70, 50], "position": {"keys": [{"t": 0, "value": [130, 90]}, {"t": 1, "value": [90, 70]}]},
     "end": 0.5, "effects": [{"type": "bloom", "radius": 4}]},
    {"type": "rect", "size": [21, 13], "position": [131, 87], "color": "orange", "start": 0.5,
     "effects": [{"type": "blur", "radius": 0.7}, {"type": "bloom", "radius": 2}]})";

TEST(PooledTargets, ALayersBlurReadsNothingThatWasThereBefore) {
  for (const std::string_view hdr : {"true", "false"}) {
    const LoadedScene loaded =
        load(scene(glowing_boxes, fmt::format(R"("canvas": [251, 173], "fps": 4, "hdr": {})", hdr)));
    const Image alone = PoisonedCanvas().draw(FrameSampler(loaded, Quality::standard).expose(2));
    EXPECT_EQ(render_frames(loaded, {0, 1, 0, 1, 2}).back(), alone) << hdr;
    EXPECT_EQ(pixel_at(alone, 5, 5), black);
  }
}

TEST(PooledTargets, TitlesHaveNoBlocksOfWhatAGpuLeft) {
  const LoadedScene loaded = load_file(project_path("scenes/titles.json"), {PixelSize{243, 137}});
  EXPECT_EQ(PoisonedCanvas().draw(FrameSampler(loaded, Quality::standard).expose(120)), render(loaded, 120));
}

int difference_in_tiles(const LoadedScene& loaded, FrameNumber frame, Quality quality = Quality::standard) {
  return difference(
      PoisonedCanvas(PoisonedCanvas::Way::in_tiles).draw(FrameSampler(loaded, quality).expose(frame)),
      render_frames(loaded, {frame}, quality, plain_renderer()).front());
}

TEST(Tiles, ABlurFarWiderThanATileHasNoSeams) {
  const LoadedScene loaded = load(scene(
      glowing_boxes,
      R"("canvas": [301, 203], "effects": [{"type": "bloom", "radius": 150}, {"type": "blur", "radius": 60}])"));
  EXPECT_LE(difference_in_tiles(loaded, 0), 1);
  EXPECT_LE(difference_in_tiles(loaded, 0, Quality::final), 1);
}

TEST(Tiles, TheCpuDrawsItsPatchesInThem) {
  const LoadedScene loaded = load(scene(R"({"type": "gradient", "colors": ["navy", "teal"]},
      {"type": "points", "count": 3000, "size": 9}, {"type": "light", "position": [400, 300], "radius": 380},
      {"type": "darkness"})",
                                        R"("canvas": [901, 603])"));
  EXPECT_LE(difference_in_tiles(loaded, 30), 1);
}

TEST(Tiles, AFoldedPageKeepsItsOrder) {
  const LoadedScene loaded = load_file(project_path("scenes/grids/page_turn.json"), {PixelSize{301, 203}});
  for (const FrameNumber frame : {30, 60}) EXPECT_LE(difference_in_tiles(loaded, frame), 2);
}

TEST(Tiles, AFinalFrameOfTheLargestWidthIsDrawn) {
  const Scratch scratch;
  scratch.write("s.json",
                scene(R"({"type": "circle", "radius": 8180, "position": [8192, 4], "color": "red"})",
                      R"("canvas": [16384, 8], "effects": [{"type": "blur", "radius": 1}])"));
  run_ok(scratch, "fxreel render s.json --quality final -o a.png");
  const Image image = scratch.read_image("a.png");
  ASSERT_EQ(image.size(), (PixelSize{16'384, 8}));
  for (int x = 20; x < 16'364; ++x) ASSERT_LE(difference(image.at(x, 4), red), 1) << x;
  EXPECT_EQ(image.at(2, 4), black);
  EXPECT_EQ(image.at(16'381, 4), black);
}

}  // namespace
}  // namespace fxreel::test
