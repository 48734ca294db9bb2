#include "gl/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "base/failure.hpp"

namespace fxreel {

Library::Library(std::initializer_list<const char*> names) {
  std::string first_reason;
  for (const char* name : names) {
    // Local, because OSMesa exports every gl* symbol and would shadow EGL's driver.
    handle_ = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    name_ = name;
    if (handle_ != nullptr) return;
    if (first_reason.empty()) first_reason = dlerror();  // NOLINT(concurrency-mt-unsafe): per thread in glibc
  }
  throw Failure(Fault::host, first_reason);
}

void* Library::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw Failure(Fault::host, fmt::format("{} lacks {}", name_, name));
  return address;
}

}  // namespace fxreel
