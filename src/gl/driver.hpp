#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "draw/passes.hpp"

namespace fxreel {

enum class Backend { automatic, egl, osmesa };
constexpr std::string_view names_of(Backend) { return "auto egl osmesa"; }

/// Goldens take only a software driver, since every GPU rounds in its own way, and it draws plainly.
enum class Drivers { any, software };

struct DriverWishes {
  std::optional<int> egl_device;  // its number, as `doctor` lists it
  bool plain = false;             // draw all through GLES, as a GPU does, even on a software driver
};

struct DriverInfo {
  /// Going by the renderer's name, since a platform that is not a device can still lead to a GPU.
  bool is_software() const;
  /// What may change the pixels: "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6, egl, x86_64".
  std::string fingerprint() const;

  Backend backend = Backend::egl;
  std::string platform;  // "EGL device 0 (software)"
  bool hardware = false;
  std::string renderer;
  std::string version;
  int largest_side = 0;  // pixels
};

/// The result of trying one way to get GL.
struct Probe {
  DriverInfo info;
  std::optional<std::string> problem;
};

/// Tries every platform of a backend through to a working context.
std::vector<Probe> probe_platforms(Backend backend);
/// What to install when a backend does not work.
std::string installation_advice(Backend backend);

/// A context with its shaders, textures and targets. One thread at a time may use it.
class Easel {
 public:
  virtual ~Easel() = default;
  /// Carries out a plan and reads its result, premultiplied, into `image`, whose memory is reused.
  virtual void run(const Plan& plan, Image& image) = 0;
};

struct Platform;

/// The GL driver that a run uses. Its functions throw host `Failure`s.
class Driver {
 public:
  /// Takes the first platform that works: hardware, then software EGL, then OSMesa.
  /// A backend that is named is never swapped for the other.
  explicit Driver(Backend backend, Drivers allowed = Drivers::any, DriverWishes wishes = {});

  const DriverInfo& info() const { return info_; }
  /// Whether the CPU should draw what it is quicker at.
  bool wants_splatting() const { return wants_splatting_; }
  std::unique_ptr<Easel> make_easel() const;

 private:
  std::shared_ptr<const Platform> platform_;
  DriverInfo info_;
  bool wants_splatting_ = false;
};

/// Bounds a software driver's own threads, unless the user has. Call it before any thread starts.
void limit_driver_threads(int threads);

}  // namespace fxreel
