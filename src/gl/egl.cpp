#define EGL_EGL_PROTOTYPES 0
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "gl/library.hpp"
#include "gl/platform.hpp"

namespace fxreel {
namespace {

#ifdef FXREEL_EGL_VENDOR_FOLDER
[[gnu::constructor]] void prepare_condas_mesa() {
  // conda-forge's libEGL does not look in the folder where its Mesa announces itself.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): before main
  setenv("__EGL_VENDOR_LIBRARY_DIRS",
         "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d:" FXREEL_EGL_VENDOR_FOLDER, 0);
  // Of two processes that make this folder for it at once, Mesa crashes the second. It reports other faults.
  mkdir(fmt::format("/tmp/xdg-runtime-mesa-{}", getuid()).c_str(), S_IRWXU);
}
#endif

bool lists(const char* extensions, std::string_view wanted) {
  const std::vector<std::string_view> names = split(extensions != nullptr ? extensions : "", ' ');
  return std::ranges::find(names, wanted) != names.end();
}

struct Egl {
  Library library{"libEGL.so.1"};
  PFNEGLGETPROCADDRESSPROC find = library.function<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
  PFNEGLGETERRORPROC get_error = library.function<PFNEGLGETERRORPROC>("eglGetError");
  PFNEGLQUERYSTRINGPROC query_string = library.function<PFNEGLQUERYSTRINGPROC>("eglQueryString");
  PFNEGLINITIALIZEPROC initialize = library.function<PFNEGLINITIALIZEPROC>("eglInitialize");
  PFNEGLBINDAPIPROC bind_api = library.function<PFNEGLBINDAPIPROC>("eglBindAPI");
  PFNEGLCHOOSECONFIGPROC choose_config = library.function<PFNEGLCHOOSECONFIGPROC>("eglChooseConfig");
  PFNEGLCREATECONTEXTPROC create_context = library.function<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
  PFNEGLDESTROYCONTEXTPROC destroy_context = library.function<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
  PFNEGLMAKECURRENTPROC make_current = library.function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");

  /// Only for an extension that is listed: the resolver gives an address for any name at all.
  template <class Pointer>
  Pointer extension(const char* name) const {
    return reinterpret_cast<Pointer>(find(name));
  }

  void require(bool succeeded, std::string_view call) const {
    if (!succeeded)
      throw Failure(Fault::host, fmt::format("{} failed with error {:#06x}", call, get_error()));
  }
};

struct ClientApi {
  EGLenum name;
  EGLint renderable;
  EGLint major;
  EGLint minor;
  const char* reset_status;
};

/// conda-forge builds Mesa without GLES. Desktop GL takes its shaders from 4.3 on, and defaults to the core
/// profile.
constexpr std::array client_apis{
    ClientApi{EGL_OPENGL_ES_API, EGL_OPENGL_ES3_BIT, 3, 0, "glGetGraphicsResetStatusEXT"},
    ClientApi{EGL_OPENGL_API, EGL_OPENGL_BIT, 4, 3, "glGetGraphicsResetStatusARB"}};

class EglContext final : public Context {
 public:
  EglContext(const Egl& egl, EGLenum platform, void* native_display)
      : egl_(egl),
        display_(egl.extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(
            platform, native_display, nullptr)) {
    egl_.require(display_ != EGL_NO_DISPLAY, "eglGetPlatformDisplay");
    egl_.require(egl_.initialize(display_, nullptr, nullptr) == EGL_TRUE, "eglInitialize");
    const auto* const offered = std::ranges::find_if(
        client_apis, [this](const ClientApi& api) { return config_for(api) != nullptr; });
    if (offered == client_apis.end())
      throw Failure(Fault::host, "it offers neither OpenGL ES 3.0 nor OpenGL");
    if (lists(egl_.query_string(display_, EGL_EXTENSIONS), "EGL_EXT_create_context_robustness")) {
      // Otherwise a reset of the GPU may abort the program, or give bad frames without a word.
      context_ = create(*offered,
                        {EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT, EGL_TRUE,
                         EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT, EGL_LOSE_CONTEXT_ON_RESET_EXT});
      if (context_ != EGL_NO_CONTEXT) {
        reset_status_ = egl_.extension<ResetStatus>(offered->reset_status);
        return;
      }
    }
    context_ = create(*offered, {});
    egl_.require(context_ != EGL_NO_CONTEXT, "eglCreateContext");
  }
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;
  // The display is one per process and other contexts may be on it, so it is never terminated.
  ~EglContext() override { egl_.destroy_context(display_, context_); }

  void bind() override {
    egl_.require(egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                 "eglMakeCurrent");
  }
  void unbind() noexcept override {
    egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  Gl functions() const override { return Gl(egl_.find); }
  bool is_lost() const override { return reset_status_ != nullptr && reset_status_() != GL_NO_ERROR; }

 private:
  using ResetStatus = GLenum (*)();

  /// Null if the driver lacks that API.
  EGLConfig config_for(const ClientApi& api) const {
    // The surface type defaults to windows, of which a headless display has none.
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, api.renderable,
                                       EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    egl_.require(egl_.choose_config(display_, wanted.data(), &config, 1, &found) == EGL_TRUE,
                 "eglChooseConfig");
    return found > 0 ? config : nullptr;
  }

  EGLContext create(const ClientApi& api, std::vector<EGLint> attributes) const {
    attributes.insert(attributes.end(),
                      {EGL_CONTEXT_MAJOR_VERSION, api.major, EGL_CONTEXT_MINOR_VERSION, api.minor, EGL_NONE});
    egl_.require(egl_.bind_api(api.name) == EGL_TRUE, "eglBindAPI");
    return egl_.create_context(display_, config_for(api), EGL_NO_CONTEXT, attributes.data());
  }

  ResetStatus reset_status_ = nullptr;  // for a robust context
  const Egl& egl_;
  EGLDisplay display_;
  EGLContext context_ = EGL_NO_CONTEXT;
};

std::vector<EGLDeviceEXT> devices_of(const Egl& egl) {
  const auto query = egl.extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query(0, nullptr, &count) != EGL_TRUE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(static_cast<std::size_t>(count));
  if (query(count, devices.data(), &count) != EGL_TRUE) return {};
  devices.resize(static_cast<std::size_t>(count));
  return devices;
}

}  // namespace

std::vector<Platform> egl_platforms() {
  static const Egl egl;
  const auto maker = [](EGLenum platform, void* native_display) {
    return [=] { return std::make_unique<EglContext>(egl, platform, native_display); };
  };
  const char* extensions = egl.query_string(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  std::vector<Platform> platforms;
  if (lists(extensions, "EGL_EXT_platform_device")) {
    const auto query_string = egl.extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    for (EGLDeviceEXT device : devices_of(egl)) {
      const bool hardware = !lists(query_string(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
      platforms.push_back(
          {Backend::egl,
           fmt::format("EGL device {} ({})", platforms.size(), hardware ? "hardware" : "software"), hardware,
           maker(EGL_PLATFORM_DEVICE_EXT, device), static_cast<int>(platforms.size())});
    }
    std::stable_partition(platforms.begin(), platforms.end(),
                          [](const Platform& platform) { return platform.hardware; });
  }
  if (lists(extensions, "EGL_MESA_platform_surfaceless")) {
    platforms.push_back(
        {Backend::egl, "EGL surfaceless", false, maker(EGL_PLATFORM_SURFACELESS_MESA, nullptr)});
  }
  if (platforms.empty()) throw Failure(Fault::host, "no installed driver works without a display");
  return platforms;
}

}  // namespace fxreel
