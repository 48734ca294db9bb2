#pragma once

#include <memory>

namespace fxreel {

template <class T, auto Release>
struct Releaser {
  void operator()(T* handle) const {
    // FFmpeg's functions take the address of the pointer.
    if constexpr (requires { Release(handle); }) {
      Release(handle);
    } else {
      Release(&handle);
    }
  }
};

/// Owns a C library's object: `Handle<AVFrame, av_frame_free>`.
template <class T, auto Release>
using Handle = std::unique_ptr<T, Releaser<T, Release>>;

/// Passes on the result of a C allocation, throwing if there is none.
template <class T>
T* allocated(T* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

}  // namespace fxreel
