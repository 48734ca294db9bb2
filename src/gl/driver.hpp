#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/float_image.hpp"
#include "draw/passes.hpp"

namespace fxreel {

enum class Backend { automatic, egl, osmesa };
constexpr std::string_view names_of(Backend) { return "auto egl osmesa"; }

/// Goldens take only a software driver, since every GPU rounds in its own way, and it draws plainly.
enum class AllowedDrivers { any, software };

struct DriverOptions {
  std::optional<int> egl_device;  // its number, as `doctor` lists it
  bool plain = false;             // draw all through GLES, as a GPU does, even on a software driver
};

struct DriverInfo {
  /// Going by the renderer's name, since any platform may lead to a GPU or to a software driver.
  bool is_software() const;
  /// What may change the pixels: "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6, egl, x86_64".
  std::string fingerprint() const;

  Backend backend = Backend::egl;
  std::string platform;  // "EGL device 0 (software)"
  std::string renderer;
  std::string version;
  int largest_side = 0;  // pixels
};

/// The result of trying one way to get GL.
struct Probe {
  DriverInfo info;
  std::optional<std::string> problem;
};

/// Tries every platform of a backend through to a working context. A GPU must also draw a test picture
/// rightly.
std::vector<Probe> probe_platforms(Backend backend);
/// What to install when a backend does not work.
std::string installation_advice(Backend backend);

/// A context with its shaders, textures and targets. One thread at a time may use it.
class RenderDevice {
 public:
  virtual ~RenderDevice() = default;
  /// These carry out a plan and read its result, premultiplied, into `image`, whose memory is reused.
  void run(const Plan& plan, Image& image);
  void run(const Plan& plan, FloatImage& image);
  /// For a plan with no result.
  void run(const Plan& plan) { run_into(plan, {}); }

  /// `pixels` is empty for a plan with no result.
  virtual void run_into(const Plan& plan, std::span<std::byte> pixels) = 0;
};

/// One whose targets the CPU can get at. Texels are in a target's own precision, in rows with no gaps.
class OpenDevice : public RenderDevice {
 public:
  virtual void fetch(const RenderTarget& target, const PixelRect& area, std::byte* texels) = 0;
  virtual void put_back(const RenderTarget& target, const PixelRect& area, const std::byte* texels) = 0;
};

/// Where a context lives. A software driver's contexts take turns within a process, but not across several.
enum class Process { this_one, worker };

struct Platform;

/// The GL driver that a run uses. Its functions throw host `Failure`s.
class Driver {
 public:
  /// Takes the first platform that works: hardware, then software EGL, then OSMesa.
  /// A backend that is named is never swapped for the other.
  explicit Driver(Backend backend, AllowedDrivers allowed = AllowedDrivers::any, DriverOptions options = {});
  /// Chooses among these, in their order.
  explicit Driver(std::span<const Platform> platforms, AllowedDrivers allowed = AllowedDrivers::any,
                  DriverOptions options = {});

  const DriverInfo& info() const { return info_; }
  /// The GPUs that were passed over because they draw wrongly.
  const std::vector<Probe>& distrusted() const { return distrusted_; }
  /// How many contexts are worth their memory, for so many threads.
  std::size_t contexts_for(std::size_t threads) const;
  /// Whether the CPU should draw what it is quicker at.
  bool leaves_drawing_to_cpu() const { return leaves_drawing_to_cpu_; }
  std::unique_ptr<OpenDevice> make_device(Process process = Process::this_one) const;
  /// For users' shaders: in a worker process, which can be stopped at any point, with all the driver's
  /// threads.
  std::unique_ptr<RenderDevice> make_shader_device() const;

 private:
  std::shared_ptr<const Platform> platform_;
  DriverInfo info_;
  std::vector<Probe> distrusted_;
  bool leaves_drawing_to_cpu_ = false;
};

/// Bounds a software driver's own threads, unless the user has. Call it before any thread starts.
void limit_driver_threads(int threads);

}  // namespace fxreel
