#include "gl/shared_pixels.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <new>

namespace fxreel {

SharedPixels::SharedPixels() : file_(memfd_create("fxreel-pixels", MFD_CLOEXEC)) {}

std::span<std::byte> SharedPixels::first(std::size_t count) {
  if (count > mapped_.size()) {
    unmap();
    if (posix_fallocate(file_.number(), 0, static_cast<off_t>(count)) != 0) throw std::bad_alloc();
    void* start = mmap(nullptr, count, PROT_READ | PROT_WRITE, MAP_SHARED, file_.number(), 0);
    if (start == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr): the macro's own
    mapped_ = {static_cast<std::byte*>(start), count};
  }
  return mapped_.first(count);
}

void SharedPixels::unmap() {
  if (!mapped_.empty()) munmap(mapped_.data(), mapped_.size());
  mapped_ = {};
}

}  // namespace fxreel
