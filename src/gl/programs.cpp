#include "gl/programs.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/failure.hpp"

namespace fxreel {
namespace {

std::string_view shader_file(std::string_view name) {
  return embedded_file(fmt::format("src/gl/shaders/{}", name));
}

/// Shaders and programs report their fate through twin functions.
void require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                     PFNGLGETSHADERINFOLOGPROC get_log, std::string_view file) {
  GLint succeeded = GL_FALSE;
  get(object, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<GLchar, 2048> log{};
  get_log(object, log.size(), nullptr, log.data());
  throw Failure(Fault::host, fmt::format("the GL driver refused the shader \"{}\": {}", file, log.data()));
}

}  // namespace

void Programs::use(const Paint& paint, const CommonUniforms& common) {
  ShaderCall call(paint);
  if (common.has_windows) call.defines += "#define WINDOWS\n";
  GLuint& program = programs_[{call.file, call.defines}];
  if (program == 0) program = build(call);
  gl_.UseProgram(program);

  gl_.Uniform4fv(gl_.GetUniformLocation(program, "u_pass"), 1, common.pass.data());
  gl_.Uniform4fv(gl_.GetUniformLocation(program, "u_window"), 1, common.window.data());
  if (common.has_windows) {
    gl_.Uniform4fv(gl_.GetUniformLocation(program, "u_input_windows"),
                   static_cast<GLsizei>(common.input_windows.size()), common.input_windows.front().data());
  }
  for (const ShaderCall::Uniform& uniform : call.uniforms) {
    gl_.Uniform4fv(gl_.GetUniformLocation(program, uniform.name), static_cast<GLsizei>(uniform.values.size()),
                   uniform.values.front().data());
  }
  for (GLint unit = 0; unit < std::ssize(paint.inputs); ++unit) {
    gl_.Uniform1i(gl_.GetUniformLocation(program, fmt::format("u_input{}", unit).c_str()), unit);
  }
}

GLuint Programs::build(const ShaderCall& call) const {
  const std::string_view file = call.file;
  const std::string head = std::string(shader_file("version.glsl")) + call.defines;
  std::string fragment = head + std::string(shader_file("common.glsl"));
  for (const std::string_view part : call.parts) fragment += shader_file(std::string(part) + ".glsl");
  fragment += shader_file(std::string(file) + ".frag");
  const std::array stages{
      compile(GL_VERTEX_SHADER, fmt::format("{}{}", head, shader_file("common.vert")), file),
      compile(GL_FRAGMENT_SHADER, fragment, file)};
  const GLuint program = gl_.CreateProgram();
  for (const GLuint stage : stages) gl_.AttachShader(program, stage);
  gl_.LinkProgram(program);
  for (const GLuint stage : stages) gl_.DeleteShader(stage);
  require_success(program, GL_LINK_STATUS, gl_.GetProgramiv, gl_.GetProgramInfoLog, file);
  return program;
}

GLuint Programs::compile(GLenum stage, const std::string& source, std::string_view file) const {
  const GLuint object = gl_.CreateShader(stage);
  const GLchar* text = source.c_str();
  gl_.ShaderSource(object, 1, &text, nullptr);
  gl_.CompileShader(object);
  require_success(object, GL_COMPILE_STATUS, gl_.GetShaderiv, gl_.GetShaderInfoLog, file);
  return object;
}

}  // namespace fxreel
