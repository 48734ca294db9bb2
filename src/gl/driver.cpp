#include "gl/driver.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <mutex>

#include "base/failure.hpp"
#include "base/names.hpp"
#include "base/time_sheet.hpp"
#include "gl/pass_runner.hpp"
#include "gl/platform.hpp"

namespace fxreel {
namespace {

/// Whenever llvmpipe maps a texture, it walks the pending work of every other context without locking it,
/// and now and then crashes on work that is being freed. So its contexts take turns; it still draws with
/// all of its own threads.
std::mutex software_turn;

class ContextEasel final : public Easel {
 public:
  ContextEasel(std::unique_ptr<Context> context, bool takes_turns, ReadBack read_back)
      : context_(std::move(context)), takes_turns_(takes_turns), read_back_(read_back) {}

  void run(const Plan& plan, Image& image) override {
    const Stopwatch waiting(Work::wait);
    auto turn = takes_turns_ ? std::unique_lock(software_turn) : std::unique_lock<std::mutex>();
    const BoundContext bound(*context_);
    if (!runner_) runner_.emplace(context_->functions(), read_back_);
    runner_->run(plan, image, turn);
  }

 private:
  std::unique_ptr<Context> context_;
  bool takes_turns_;
  ReadBack read_back_;
  std::optional<PassRunner> runner_;
};

/// A backend whose library is absent counts as one platform that fails.
std::vector<Platform> platforms_of(Backend backend) {
  try {
    return backend == Backend::egl ? egl_platforms() : osmesa_platforms();
  } catch (const Failure& failure) {
    const auto fail = [reason = std::string(failure.what())]() -> std::unique_ptr<Context> {
      throw Failure(Fault::host, reason);
    };
    return {{backend == Backend::egl ? "EGL" : "OSMesa", false, fail}};
  }
}

std::vector<Backend> backends_meant_by(Backend backend) {
  return backend == Backend::automatic ? std::vector{Backend::egl, Backend::osmesa} : std::vector{backend};
}

Probe probe(Backend backend, const Platform& platform) {
  Probe result{{.backend = backend, .platform = platform.name, .hardware = platform.hardware}, {}};
  try {
    const std::unique_ptr<Context> context = platform.make_context();
    const BoundContext bound(*context);
    const Gl gl = context->functions();
    const auto text = [&gl](GLenum name) {
      const GLubyte* letters = gl.GetString(name);
      if (letters == nullptr) throw Failure(Fault::host, "its context does not answer");
      return std::string(reinterpret_cast<const char*>(letters));
    };
    result.info.renderer = text(GL_RENDERER);
    result.info.version = text(GL_VERSION);
    result.info.largest_side = gl.largest_texture();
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

bool DriverInfo::is_software() const {
  return !hardware && (renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe"));
}

std::string DriverInfo::fingerprint() const {
  // What comes before Mesa's release is the GL version on offer, which changes no pixel.
  const std::size_t release = version.find("Mesa");
  return fmt::format("{}, {}, {}, {}", renderer, version.substr(release == std::string::npos ? 0 : release),
                     name_of(backend), processor());
}

std::vector<Probe> probe_platforms(Backend backend) {
  std::vector<Probe> probes;
  for (const Backend each : backends_meant_by(backend)) {
    for (const Platform& platform : platforms_of(each)) probes.push_back(probe(each, platform));
  }
  return probes;
}

std::string installation_advice(Backend backend) {
  if (backend == Backend::osmesa)
    return "install Debian's libosmesa6; Mesa 25.1 and later have no OSMesa, so use EGL there";
  return "install Debian's libegl1, libegl-mesa0 and libgl1-mesa-dri; they need no display and no GPU";
}

Driver::Driver(Backend backend, Drivers allowed, DriverWishes wishes) {
  std::string problems;
  for (const Backend each : backends_meant_by(backend)) {
    for (const Platform& platform : platforms_of(each)) {
      if (allowed == Drivers::software && platform.hardware) continue;
      if (wishes.egl_device && platform.egl_device != wishes.egl_device) continue;
      Probe result = probe(each, platform);
      if (allowed == Drivers::software && !result.problem && !result.info.is_software())
        result.problem = fmt::format("{} is not a software driver", result.info.renderer);
      if (!result.problem) {
        platform_ = std::make_shared<const Platform>(platform);
        info_ = result.info;
        wants_splatting_ = info_.is_software() && allowed == Drivers::any && !wishes.plain;
        return;
      }
      problems += fmt::format("\n  {}: {}", platform.name, *result.problem);
    }
  }
  if (wishes.egl_device && problems.empty()) {
    throw Failure(Fault::host,
                  fmt::format("there is no usable EGL device {}; fxreel doctor lists those of this host",
                              *wishes.egl_device));
  }
  throw Failure(Fault::host, fmt::format("no usable {}GL driver{}\nTo mend this, {}.",
                                         allowed == Drivers::software ? "software " : "", problems,
                                         installation_advice(backend)));
}

std::unique_ptr<Easel> Driver::make_easel() const {
  const std::scoped_lock turn(software_turn);
  return std::make_unique<ContextEasel>(platform_->make_context(), info_.is_software(),
                                        wants_splatting_ ? ReadBack::direct : ReadBack::buffered);
}

void limit_driver_threads(int threads) {
  // With none of its own, llvmpipe draws on the thread that calls it.
  const std::string count = std::to_string(threads > 1 ? threads : 0);
  setenv("LP_NUM_THREADS", count.c_str(), 0);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
}

}  // namespace fxreel
