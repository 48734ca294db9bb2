#include "gl/driver.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <mutex>

#include "base/failure.hpp"
#include "base/names.hpp"
#include "base/profiler.hpp"
#include "gl/known_answer.hpp"
#include "gl/pass_runner.hpp"
#include "gl/platform.hpp"
#include "gl/worker_device.hpp"

namespace fxreel {
namespace {

/// Whenever llvmpipe maps a texture, it walks the pending work of every other context without locking it,
/// and now and then crashes on work that is being freed. So its contexts take turns; it still draws with
/// all of its own threads.
std::mutex software_turn;

class GlDevice final : public OpenDevice {
 public:
  GlDevice(std::unique_ptr<Context> context, bool takes_turns, ReadBack read_back)
      : context_(std::move(context)), takes_turns_(takes_turns), read_back_(read_back) {}

  void run_into(const Plan& plan, std::span<std::byte> pixels) override {
    with_runner([&](std::unique_lock<std::mutex>& turn) {
      runner_->run(plan, turn);
      runner_->read_result(plan, pixels);
    });
  }

  void fetch(const RenderTarget& target, const PixelRect& area, std::byte* texels) override {
    with_runner([&](std::unique_lock<std::mutex>& /*turn*/) { runner_->fetch(target, area, texels); });
  }

  void put_back(const RenderTarget& target, const PixelRect& area, const std::byte* texels) override {
    with_runner([&](std::unique_lock<std::mutex>& /*turn*/) { runner_->put_back(target, area, texels); });
  }

 private:
  void with_runner(const std::function<void(std::unique_lock<std::mutex>& turn)>& work) {
    const ScopedTimer waiting(Work::wait);
    auto turn = takes_turns_ ? std::unique_lock(software_turn) : std::unique_lock<std::mutex>();
    const BoundContext bound(*context_);
    try {
      if (!runner_) runner_.emplace(context_->functions(), read_back_, takes_turns_);
      work(turn);
    } catch (const Failure&) {
      context_->check_not_lost();  // which would be the cause
      throw;
    }
    context_->check_not_lost();
  }

  std::unique_ptr<Context> context_;
  bool takes_turns_;
  ReadBack read_back_;

  std::optional<PassRunner> runner_;
};

void describe_driver(Context& context, DriverInfo& info) {
  const BoundContext bound(context);
  const Gl gl = context.functions();
  const auto text = [&gl](GLenum name) {
    const GLubyte* letters = gl.GetString(name);
    if (letters == nullptr) throw Failure(Fault::host, "its context does not answer");
    return std::string(reinterpret_cast<const char*>(letters));
  };
  info.renderer = text(GL_RENDERER);
  info.version = text(GL_VERSION);
  info.largest_side = gl.largest_texture();
}

Probe probe(const Platform& platform, AllowedDrivers allowed) {
  Probe result{{.backend = platform.backend, .platform = platform.name}, {}};
  try {
    std::unique_ptr<Context> context = platform.make_context();
    describe_driver(*context, result.info);
    if (result.info.is_software()) return result;
    if (allowed == AllowedDrivers::software)
      throw Failure(Fault::host, fmt::format("{} is not a software driver", result.info.renderer));
    GlDevice device(std::move(context), false, ReadBack::buffered);
    check_known_answer(device);
  } catch (const Failure& failure) {
    result.problem = failure.what();
  }
  return result;
}

/// As far as it decides how a software driver rounds.
std::string processor() {
  utsname host{};
  std::string name = uname(&host) == 0 ? host.machine : "unknown";
#ifdef __x86_64__
  if (!__builtin_cpu_supports("fma")) name += " without FMA";
#endif
  return name;
}

}  // namespace

void RenderDevice::run(const Plan& plan, Image& image) {
  if (const PixelSize size = plan.result.front().size; image.size() != size) image = Image(size);
  run_into(plan, std::as_writable_bytes(image.pixels()));
}

void RenderDevice::run(const Plan& plan, FloatImage& image) {
  if (const PixelSize size = plan.result.front().size; image.size() != size) image = FloatImage(size);
  run_into(plan, std::as_writable_bytes(image.pixels()));
}

bool DriverInfo::is_software() const {
  return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

std::string DriverInfo::fingerprint() const {
  // What comes before Mesa's release is the GL version on offer, which changes no pixel.
  const std::size_t release = version.find("Mesa");
  return fmt::format("{}, {}, {}, {}", renderer, version.substr(release == std::string::npos ? 0 : release),
                     name_of(backend), processor());
}

std::vector<Probe> probe_platforms(Backend backend) {
  std::vector<Probe> probes;
  for (const Platform& platform : platforms_of(backend))
    probes.push_back(probe(platform, AllowedDrivers::any));
  return probes;
}

std::string installation_advice(Backend backend) {
  if (backend == Backend::osmesa)
    return "install Debian's libosmesa6; Mesa 25.1 and later have no OSMesa, so use EGL there";
  return "install Debian's libegl1, libegl-mesa0 and libgl1-mesa-dri; they need no display and no GPU";
}

Driver::Driver(Backend backend, AllowedDrivers allowed, DriverOptions options)
    : Driver(platforms_of(backend), allowed, options) {}

Driver::Driver(std::span<const Platform> platforms, AllowedDrivers allowed, DriverOptions options) {
  std::string problems;
  for (const Platform& platform : platforms) {
    if (allowed == AllowedDrivers::software && platform.hardware) continue;
    if (options.egl_device && platform.egl_device != options.egl_device) continue;
    // A software driver behind one device does not end the search for a GPU behind the next.
    if (platform_ && !(info_.is_software() && platform.hardware)) break;
    Probe result = probe(platform, allowed);
    if (result.problem) {
      problems += fmt::format("\n  {}: {}", platform.name, *result.problem);
      if (allowed == AllowedDrivers::any && !result.info.renderer.empty())
        distrusted_.push_back(std::move(result));
    } else if (!platform_ || !result.info.is_software()) {
      platform_ = std::make_shared<const Platform>(platform);
      info_ = result.info;
    }
  }
  leaves_drawing_to_cpu_ = info_.is_software() && allowed == AllowedDrivers::any && !options.plain;
  if (platform_) return;
  if (options.egl_device && problems.empty()) {
    throw Failure(Fault::host,
                  fmt::format("there is no usable EGL device {}; fxreel doctor lists those of this host",
                              *options.egl_device));
  }
  throw Failure(Fault::host, fmt::format("no usable {}GL driver{}\nTo mend this, {}.",
                                         allowed == AllowedDrivers::software ? "software " : "", problems,
                                         installation_advice(platforms.front().backend)));
}

std::size_t Driver::contexts_for(std::size_t threads) const {
  // A GPU draws one frame at a time, and each context keeps its own targets: about 1 GB for a final 4K frame.
  constexpr std::size_t most_on_a_gpu = 3;  // one each to fill, to draw and to read back
  return info_.is_software() ? threads : std::min(threads, most_on_a_gpu);
}

std::unique_ptr<OpenDevice> Driver::make_device(Process process) const {
  if (process == Process::worker) return worker_device(info_, DriverThreads::none);
  const std::scoped_lock turn(software_turn);
  return std::make_unique<GlDevice>(platform_->make_context(), info_.is_software(),
                                    leaves_drawing_to_cpu_ ? ReadBack::direct : ReadBack::buffered);
}

std::unique_ptr<RenderDevice> Driver::make_shader_device() const {
  return worker_device(info_, DriverThreads::all);
}

void limit_driver_threads(int threads) {
  // With none of its own, llvmpipe draws on the thread that calls it.
  const std::string count = std::to_string(threads > 1 ? threads : 0);
  setenv("LP_NUM_THREADS", count.c_str(), 0);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
}

}  // namespace fxreel
