#include "gl/programs.hpp"

#include <fmt/format.h>

#include <span>

#include "base/embedded.hpp"
#include "base/failure.hpp"

namespace fxreel {
namespace {

std::string_view shader_file(std::string_view name) {
  return embedded_file(fmt::format("src/gl/shaders/{}", name));
}

/// Shaders and programs report their fate through twin functions.
void require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                     PFNGLGETSHADERINFOLOGPROC get_log, const ShaderCall& call) {
  GLint succeeded = GL_FALSE;
  get(object, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<GLchar, 2048> log{};
  get_log(object, log.size(), nullptr, log.data());
  throw Failure(call.user ? Fault::input : Fault::host,
                fmt::format("the GL driver refused the shader \"{}\": {}",
                            call.user ? call.user->name : call.file, log.data()));
}

}  // namespace

void Programs::use(const ShaderCall& call, std::size_t inputs, const CommonUniforms& common) {
  const std::string defines = call.defines + (common.has_windows ? "#define WINDOWS\n" : "");
  const std::tuple key(call.user ? call.user->key : Hash{}, call.file, defines);
  auto known = programs_.find(key);
  if (known == programs_.end()) {
    constexpr std::size_t most_users_programs = 256;  // a gallery may go through thousands
    if (call.user && ++users_programs_ > most_users_programs) drop_users_programs();
    known = programs_.emplace(key, build(call, defines)).first;
  }
  const GLuint program = known->second;
  gl_.UseProgram(program);
  const auto set = [&](const char* name, std::span<const Float4> values) {
    gl_.Uniform4fv(gl_.GetUniformLocation(program, name), static_cast<GLsizei>(values.size()),
                   values.front().data());
  };
  set("u_pass", {&common.pass, 1});
  set("u_window", {&common.window, 1});
  if (call.user) set("u_probe", {&common.probe, 1});
  if (common.has_windows) set("u_input_windows", common.input_windows);
  for (const ShaderCall::Uniform& uniform : call.uniforms) set(uniform.name.c_str(), uniform.values);
  for (GLint unit = 0; unit < static_cast<GLint>(inputs); ++unit)
    gl_.Uniform1i(
        gl_.GetUniformLocation(program, fmt::format("u_{}{}", call.user ? "image" : "input", unit).c_str()),
        unit);
}

void Programs::drop_users_programs() {
  const auto first = programs_.lower_bound({Hash{1}, "", ""});
  for (auto entry = first; entry != programs_.end(); ++entry) gl_.DeleteProgram(entry->second);
  programs_.erase(first, programs_.end());
  users_programs_ = 1;
}

GLuint Programs::build(const ShaderCall& call, const std::string& defines) const {
  std::string vertex = std::string(shader_file("version.glsl")) + defines;
  std::string fragment = vertex + std::string(shader_file("common.glsl"));
  for (const std::string& part : call.parts) fragment += shader_file(part + ".glsl");
  if (call.user) {
    vertex += fmt::format("{}{}", shader_file("user.glsl"), call.user->vertex);
    fragment += fmt::format("{}{}", shader_file("user.glsl"), call.user->fragment);
  }
  vertex += shader_file(call.user ? "user.vert" : "common.vert");
  fragment += shader_file(call.file + ".frag");
  const std::array stages{compile(GL_VERTEX_SHADER, vertex, call),
                          compile(GL_FRAGMENT_SHADER, fragment, call)};
  const GLuint program = gl_.CreateProgram();
  for (const GLuint stage : stages) gl_.AttachShader(program, stage);
  gl_.LinkProgram(program);
  for (const GLuint stage : stages) gl_.DeleteShader(stage);
  require_success(program, GL_LINK_STATUS, gl_.GetProgramiv, gl_.GetProgramInfoLog, call);
  return program;
}

GLuint Programs::compile(GLenum stage, const std::string& source, const ShaderCall& call) const {
  const GLuint object = gl_.CreateShader(stage);
  const GLchar* text = source.c_str();
  gl_.ShaderSource(object, 1, &text, nullptr);
  gl_.CompileShader(object);
  require_success(object, GL_COMPILE_STATUS, gl_.GetShaderiv, gl_.GetShaderInfoLog, call);
  return object;
}

}  // namespace fxreel
