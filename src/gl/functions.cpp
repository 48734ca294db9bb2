#include "gl/functions.hpp"

#include <fmt/format.h>

#include "base/failure.hpp"

namespace fxreel {

Gl::Gl(const std::function<Function(const char*)>& find) {
  const auto required = [&find](const char* name) {
    const Function function = find(name);
    if (function == nullptr) throw Failure(Fault::host, fmt::format("the driver lacks {}", name));
    return function;
  };
#define FXREEL_LOAD(UPPER, Name) Name = reinterpret_cast<PFNGL##UPPER##PROC>(required("gl" #Name));
  FXREEL_GL_FUNCTIONS(FXREEL_LOAD)
#undef FXREEL_LOAD
}

void Gl::check(const char* activity) const {
  const GLenum error = GetError();
  if (error == GL_NO_ERROR) return;
  const std::string reason =
      error == GL_OUT_OF_MEMORY ? "ran out of memory" : fmt::format("reported error {:#06x}", error);
  throw Failure(Fault::host, fmt::format("the GL driver {} while {}", reason, activity));
}

int Gl::largest_texture() const {
  GLint side = 0;
  GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return side;
}

}  // namespace fxreel
