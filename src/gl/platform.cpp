#include "gl/platform.hpp"

#include <algorithm>
#include <iterator>

#include "base/failure.hpp"

namespace fxreel {

void Context::check_not_lost() {
  was_lost_ = was_lost_ || is_lost();  // a driver tells only until the reset is over
  if (!was_lost_) return;
  throw Failure(Fault::host,
                "the GPU was reset while it drew, so this frame is lost; run again, with a smaller size or "
                "quality if it happens again, or with a software driver, which fxreel doctor lists");
}

std::vector<Platform> platforms_of(Backend backend) {
  if (backend == Backend::automatic) {
    std::vector<Platform> both = platforms_of(Backend::egl);
    std::ranges::move(platforms_of(Backend::osmesa), std::back_inserter(both));
    return both;
  }
  try {
    return backend == Backend::egl ? egl_platforms() : osmesa_platforms();
  } catch (const Failure& failure) {
    const auto fail = [reason = std::string(failure.what())]() -> std::unique_ptr<Context> {
      throw Failure(Fault::host, reason);
    };
    return {{backend, backend == Backend::egl ? "EGL" : "OSMesa", false, fail}};
  }
}

}  // namespace fxreel
