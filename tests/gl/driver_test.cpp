// The choice of a driver, with the host's own standing in for others.

#include <gmock/gmock.h>

#include <atomic>

#include "gl/known_answer.hpp"
#include "render/frame_list.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

struct Disguise {
  bool as_gpu = true;
  bool blends_wrongly = false;
  std::shared_ptr<std::atomic<bool>> reset = std::make_shared<std::atomic<bool>>();
  std::shared_ptr<int> contexts = std::make_shared<int>();
};

class DisguisedContext final : public Context {
 public:
  DisguisedContext(std::unique_ptr<Context> real, Disguise disguise)
      : real_(std::move(real)), disguise_(std::move(disguise)) {}

  // Mesa's software contexts must take turns, whatever they are called.
  void bind() override {
    turn().lock();
    real_->bind();
  }
  void unbind() noexcept override {
    real_->functions().Finish();
    real_->unbind();
    turn().unlock();
  }
  bool is_lost() const override { return disguise_.reset->exchange(false); }
  Gl functions() const override {
    Gl gl = real_->functions();
    if (disguise_.as_gpu) gl.GetString = [](GLenum) { return reinterpret_cast<const GLubyte*>("Mock GPU"); };
    if (disguise_.blends_wrongly) gl.BlendFuncSeparate = [](GLenum, GLenum, GLenum, GLenum) {};
    return gl;
  }

 private:
  static std::mutex& turn() {
    static std::mutex one;
    return one;
  }

  std::unique_ptr<Context> real_;
  Disguise disguise_;
};

Platform hardware_device(const Disguise& disguise) {
  return {Backend::egl, "a device", true, [disguise] {
            ++*disguise.contexts;
            return std::make_unique<DisguisedContext>(software_platform().make_context(), disguise);
          }};
}

TEST(Drivers, SoftwareBehindAHardwareDeviceIsKnownByItsName) {
  const Driver driver(std::vector{hardware_device({.as_gpu = false})});
  EXPECT_TRUE(driver.info().is_software());
  EXPECT_TRUE(driver.leaves_drawing_to_cpu());
}

TEST(Drivers, AGpuWinsOverSoftwareBehindAnEarlierDevice) {
  const Driver driver(
      std::vector{hardware_device({.as_gpu = false}), hardware_device({}), software_platform()});
  EXPECT_EQ(driver.info().renderer, "Mock GPU");
  EXPECT_THAT(driver.distrusted(), testing::IsEmpty());
}

TEST(Drivers, AGpuThatDrawsWronglyIsPassedOverAndNamed) {
  const Platform wrong = hardware_device({.blends_wrongly = true});
  const Driver driver(std::vector{wrong, software_platform()});
  EXPECT_TRUE(driver.info().is_software());
  ASSERT_EQ(driver.distrusted().size(), 1U);
  EXPECT_THAT(driver.distrusted().front().problem, testing::Optional(testing::HasSubstr("test picture")));
  EXPECT_THAT([&] { Driver(std::vector{wrong}); },
              testing::ThrowsMessage<Failure>(testing::HasSubstr("test picture")));
}

TEST(Drivers, BothBackendsKnowTheAnswer) {
  for (const Backend backend : installed_backends())
    EXPECT_NO_THROW(check_known_answer(*Driver(backend).make_device()));
}

TEST(Drivers, ManyThreadsShareAFewContextsOfAGpu) {
  const Disguise gpu;
  Renderer renderer(Driver(std::vector{hardware_device(gpu)}), 16);
  *gpu.contexts = 0;
  const LoadedScene loaded = load(scene(R"({"type": "points", "count": 50})", R"("canvas": [64, 48])"));
  EXPECT_EQ(render_frames(loaded, first_frames(40), Quality::standard, renderer),
            render_frames(loaded, first_frames(40), Quality::standard, plain_renderer()));
  EXPECT_EQ(*gpu.contexts, 3);
}

TEST(Drivers, NoFrameComesFromAContextAfterAReset) {
  const Disguise gpu;
  Renderer renderer(Driver(std::vector{hardware_device(gpu)}), 1);
  const LoadedScene loaded = load(scene("", R"("canvas": [8, 8])"));
  const auto draw = [&] { render_frames(loaded, {0}, Quality::standard, renderer); };
  draw();
  *gpu.reset = true;
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT(draw, testing::ThrowsMessage<Failure>(testing::HasSubstr("the GPU was reset")));
}

}  // namespace
}  // namespace fxreel::test
