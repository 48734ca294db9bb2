#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gl/driver.hpp"
#include "gl/functions.hpp"

namespace fxreel {

/// A GL context with no window. One thread at a time may bind it. Deleting it frees all its objects.
class Context {
 public:
  virtual ~Context() = default;
  virtual void bind() = 0;
  virtual void unbind() noexcept = 0;
  virtual Gl functions() const = 0;
  /// Throws a host `Failure` if a reset of the device has cost it its objects. It must be bound.
  void check_not_lost();

 private:
  virtual bool is_lost() const { return false; }

  bool was_lost_ = false;
};

/// Binds a context to this thread for as long as it lives.
class BoundContext {
 public:
  explicit BoundContext(Context& context) : context_(context) { context_.bind(); }
  BoundContext(const BoundContext&) = delete;
  BoundContext& operator=(const BoundContext&) = delete;
  ~BoundContext() { context_.unbind(); }

 private:
  Context& context_;
};

/// One way to get contexts on this host. Nothing is opened until the first is made.
struct Platform {
  Backend backend = Backend::egl;
  std::string name;
  bool hardware = false;  // by its own word; a software driver may still answer
  std::function<std::unique_ptr<Context>()> make_context;  // throws a host `Failure`
  std::optional<int> egl_device;
};

/// Hardware devices, then the software device, then Mesa's surfaceless display.
/// Both throw a host `Failure` if their library is absent.
std::vector<Platform> egl_platforms();
std::vector<Platform> osmesa_platforms();

/// Those of both for `automatic`. A backend whose library is absent counts as one platform that fails.
std::vector<Platform> platforms_of(Backend backend);

}  // namespace fxreel
