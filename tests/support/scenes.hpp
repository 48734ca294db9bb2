#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "gl/platform.hpp"
#include "render/renderer.hpp"
#include "world/world.hpp"

namespace fxreel {

/// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& out, const Pixel& pixel);
std::ostream& operator<<(std::ostream& out, const Image& image);

}  // namespace fxreel

namespace fxreel::test {

constexpr Pixel black{0, 0, 0, 255};
constexpr Pixel white{255, 255, 255, 255};
constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
constexpr Pixel blue{0, 0, 255, 255};

Value json_value(std::string_view text);

/// A scene's text from its layers' and any top-level keys: `scene(R"({"type": "points"})", R"("seed": 1)")`.
std::string scene(std::string_view layers, std::string_view settings = "");

/// What the command line would add to a scene.
struct LoadOptions {
  ScreenChoice screen;
  std::vector<std::string> set;  // KEY=VALUE
  std::vector<std::string> variants;
};

LoadedScene load_file(const std::string& name, const LoadOptions& setup = {});
LoadedScene load(std::string_view text, const LoadOptions& setup = {});
/// The messages, a line each, with the file called "scene.json". Empty if it loads without any.
std::vector<std::string> messages_for(std::string_view text, const LoadOptions& setup = {});

/// A world at one output time.
class Sample {
 public:
  Sample(const LoadedScene& loaded, Seconds time);

  const World& world() const { return world_; }
  LayerId id_of(std::string_view name) const;
  Moment moment(std::string_view name) const { return world_.moment(id_of(name), time_); }
  std::vector<Particle> particles(std::string_view name) const;
  Hash hash() const;
  Hash hash(std::string_view name) const;

 private:
  World world_;
  Seconds time_;
};

/// EGL's, even on a host with a GPU.
Platform software_platform();
/// One for each backend serves a whole test.
Renderer& shared_renderer(Backend backend = Backend::egl);
/// On the software driver, with all left to GLES.
Renderer& plain_renderer();
/// Of the same Mesa as EGL's software driver; in a conda environment, the host's is another.
bool has_osmesa();
/// EGL, and OSMesa if this host's Mesa is old enough to have it.
std::vector<Backend> installed_backends();
std::vector<Image> render_frames(const LoadedScene& loaded, const std::vector<FrameNumber>& frames,
                                 Quality quality = Quality::standard, Renderer& renderer = shared_renderer());
Image render(const LoadedScene& loaded, FrameNumber frame = 0);
Image render(std::string_view text, FrameNumber frame = 0);

/// The pixel whose bottom left corner is at (x, y), with y up as in a scene.
Pixel pixel_at(const Image& image, int x, int y);
/// The largest difference in any channel.
int difference(Pixel a, Pixel b);
int difference(const Image& a, const Image& b);
/// The sum of the red channel, in whole pixels' worth.
double light_in(const Image& image);

}  // namespace fxreel::test
