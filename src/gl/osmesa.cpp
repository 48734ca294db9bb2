#include <array>

#include "base/failure.hpp"
#include "gl/library.hpp"
#include "gl/platform.hpp"

// OSMesa offers only desktop GL, whose core profile runs our GLES 3.0 shaders as they are. Its few
// declarations are repeated here because Mesa 25.1 dropped it, and the build must not need its header.

namespace fxreel {
namespace {

struct OsMesaState;

struct OsMesa {
  using Create = OsMesaState* (*)(const int* attributes, OsMesaState* shared);
  using Destroy = void (*)(OsMesaState*);
  using MakeCurrent = GLboolean (*)(OsMesaState*, void* buffer, GLenum type, GLsizei width, GLsizei height);
  using Find = Gl::Function (*)(const char*);

  Library library{"libOSMesa.so.8", "libOSMesa.so.6"};
  Create create = library.function<Create>("OSMesaCreateContextAttribs");
  Destroy destroy = library.function<Destroy>("OSMesaDestroyContext");
  MakeCurrent make_current = library.function<MakeCurrent>("OSMesaMakeCurrent");
  Find find = library.function<Find>("OSMesaGetProcAddress");
};

enum Attribute : int {
  depth_bits = 0x30,
  profile = 0x33,
  core_profile = 0x34,
  major_version = 0x36,
  minor_version = 0x37
};

class OsMesaContext final : public Context {
 public:
  explicit OsMesaContext(const OsMesa& osmesa) : osmesa_(osmesa) {
    // 4.3 is the first version that must take GLES 3.0 shaders.
    constexpr std::array<int, 9> wanted{depth_bits,    0, profile, core_profile, major_version, 4,
                                        minor_version, 3, 0};
    state_ = osmesa_.create(wanted.data(), nullptr);
    if (state_ == nullptr) throw Failure(Fault::host, "it offers no OpenGL 4.3 core context");
  }
  OsMesaContext(const OsMesaContext&) = delete;
  OsMesaContext& operator=(const OsMesaContext&) = delete;
  ~OsMesaContext() override { osmesa_.destroy(state_); }

  void bind() override {
    if (osmesa_.make_current(state_, window_.data(), GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE) {
      throw Failure(Fault::host, "OSMesaMakeCurrent failed");
    }
  }
  void unbind() noexcept override { osmesa_.make_current(nullptr, nullptr, 0, 0, 0); }
  Gl functions() const override { return Gl(osmesa_.find); }

 private:
  const OsMesa& osmesa_;
  OsMesaState* state_ = nullptr;
  std::array<GLubyte, 4> window_{};  // it insists on one pixel; we draw to framebuffers
};

}  // namespace

std::vector<Platform> osmesa_platforms() {
  static const OsMesa osmesa;
  return {{Backend::osmesa, "OSMesa", false, [] { return std::make_unique<OsMesaContext>(osmesa); }}};
}

}  // namespace fxreel
