#include "support/scenes.hpp"

#include <fmt/format.h>

#include <map>
#include <ostream>

#include "base/text.hpp"
#include "json/json.hpp"
#include "support/scratch.hpp"
#include "view/state_hash.hpp"

namespace fxreel {

std::ostream& operator<<(std::ostream& out, const Pixel& pixel) {
  return out << fmt::format("({}, {}, {}, {})", pixel.r, pixel.g, pixel.b, pixel.a);
}

std::ostream& operator<<(std::ostream& out, const Image& image) {
  return out << "an image of " << to_string(image.size());
}

}  // namespace fxreel

namespace fxreel::test {
namespace {

struct MemorySink final : Sink {
  std::vector<Image> images;

  Delivery prepare(FrameNumber /*frame*/, const Image& image) override {
    return [this, image] { images.push_back(image); };
  }
};

}  // namespace

Value json_value(std::string_view text) {
  Diagnostics diagnostics;
  const std::optional<Value> value =
      parse_json(text, std::make_shared<const Source>(Source{"json"}), diagnostics);
  diagnostics.throw_if_failed();
  return *value;
}

std::string scene(std::string_view layers, std::string_view settings) {
  return fmt::format(R"({{"layers": [{}], {}}})", layers, settings);
}

LoadedScene load_file(const std::string& name, const LoadOptions& setup) {
  SceneRequest request{name, setup.screen, setup.variants, {}};
  for (const std::string& text : setup.set) {
    const std::size_t equals = text.find('=');
    request.overrides.push_back(
        Override::from_option(text.substr(0, equals), text.substr(equals + 1), "--set"));
  }
  Assets assets;
  return load_scene(request, assets);
}

LoadedScene load(std::string_view text, const LoadOptions& setup) {
  return load_file(Scratch().write("scene.json", text), setup);
}

std::vector<std::string> messages_for(std::string_view text, const LoadOptions& setup) {
  const Scratch scratch;
  Diagnostics diagnostics;
  try {
    diagnostics = load_file(scratch.write("scene.json", text), setup).warnings;
  } catch (const InvalidInput& invalid) {
    diagnostics = invalid.diagnostics();
  }
  std::vector<std::string> lines;
  for (const Diagnostic& entry : diagnostics.sorted())
    lines.push_back(replace_all(to_string(entry), scratch.path(""), ""));
  return lines;
}

Sample::Sample(const LoadedScene& loaded, Seconds time)
    : world_(loaded.scene, loaded.stage), time_(world_.seek({time})) {}

LayerId Sample::id_of(std::string_view name) const {
  for (const LayerId id : world_.scene().layer_ids()) {
    if (world_.scene().layer(id).name == name) return id;
  }
  throw std::runtime_error(fmt::format("no layer is called {}", name));
}

std::vector<Particle> Sample::particles(std::string_view name) const {
  std::vector<Particle> found;
  world_.layer(id_of(name)).visit_particles(moment(name), [&](const Particle& particle) {
    found.push_back(particle);
  });
  return found;
}

Hash Sample::hash() const { return state_hashes(world_, time_).world; }

Hash Sample::hash(std::string_view name) const {
  return state_hashes(world_, time_).layers[index_of(id_of(name))];
}

Platform software_platform() {
  const std::vector<Platform> platforms = egl_platforms();
  return *std::ranges::find(platforms, false, &Platform::hardware);
}

bool has_osmesa() {
  const Probe osmesa = probe_platforms(Backend::osmesa).front();
  return !osmesa.problem && osmesa.info.renderer == plain_renderer().driver().renderer;
}

std::vector<Backend> installed_backends() {
  return has_osmesa() ? std::vector{Backend::egl, Backend::osmesa} : std::vector{Backend::egl};
}

Renderer& plain_renderer() {
  static auto& renderer = *new Renderer(
      Driver(std::vector{software_platform()}, AllowedDrivers::any, {.plain = true}), 2);  // as below
  return renderer;
}

Renderer& shared_renderer(Backend backend) {
  // Never destroyed: by the time that statics are, a driver's own may be gone.
  static auto& renderers = *new std::map<Backend, Renderer>;
  return renderers.try_emplace(backend, backend, 2).first->second;
}

std::vector<Image> render_frames(const LoadedScene& loaded, const std::vector<FrameNumber>& frames,
                                 Quality quality, Renderer& renderer) {
  FrameSampler sampler(loaded, quality);
  MemorySink sink;
  renderer.render(sampler, frames, sink);
  return std::move(sink.images);
}

Image render(const LoadedScene& loaded, FrameNumber frame) { return render_frames(loaded, {frame}).front(); }

Image render(std::string_view text, FrameNumber frame) { return render(load(text), frame); }

Pixel pixel_at(const Image& image, int x, int y) { return image.at(x, image.height() - 1 - y); }

int difference(Pixel a, Pixel b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

int difference(const Image& a, const Image& b) {
  if (a.size() != b.size())
    throw std::runtime_error(
        fmt::format("sizes differ: {} and {}", to_string(a.size()), to_string(b.size())));
  int largest = 0;
  const std::span<const Pixel> others = b.pixels();
  std::size_t i = 0;
  for (const Pixel pixel : a.pixels()) {
    if (pixel != others[i]) largest = std::max(largest, difference(pixel, others[i]));
    ++i;
  }
  return largest;
}

double light_in(const Image& image) {
  double sum = 0;
  for (const Pixel pixel : image.pixels()) sum += pixel.r;
  return sum / 255;
}

}  // namespace fxreel::test
