#include "gl/pass_runner.hpp"

#include <cstddef>

#include "base/interrupt.hpp"

namespace fxreel {
namespace {

GLenum gl_factor(Factor factor) {
  switch (factor) {
    case Factor::zero: return GL_ZERO;
    case Factor::one: return GL_ONE;
    case Factor::one_minus_source_color: return GL_ONE_MINUS_SRC_COLOR;
    case Factor::one_minus_source_alpha: return GL_ONE_MINUS_SRC_ALPHA;
    case Factor::destination_color: return GL_DST_COLOR;
    case Factor::one_minus_destination_alpha: return GL_ONE_MINUS_DST_ALPHA;
    case Factor::one_minus_opacity: return GL_ONE_MINUS_CONSTANT_ALPHA;
  }
  return GL_ZERO;
}

template <class T>
void upload(const Gl& gl, GLenum buffer, const std::vector<T>& items) {
  gl.BufferData(buffer, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STREAM_DRAW);
}

}  // namespace

PassRunner::PassRunner(const Gl& gl) : gl_(gl), programs_(gl_), textures_(gl_) {
  GLuint layout = 0;
  gl_.GenVertexArrays(1, &layout);
  gl_.BindVertexArray(layout);
  for (const GLenum role : {GLenum{GL_ARRAY_BUFFER}, GLenum{GL_ELEMENT_ARRAY_BUFFER}}) {
    GLuint buffer = 0;
    gl_.GenBuffers(1, &buffer);
    gl_.BindBuffer(role, buffer);
  }
  const auto attribute = [this](GLuint location, GLint floats, std::size_t offset) {
    gl_.EnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    gl_.VertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), start);
  };
  attribute(0, 3, offsetof(Vertex, x));
  attribute(1, 4, offsetof(Vertex, u));
  attribute(2, 4, offsetof(Vertex, color));
  gl_.Enable(GL_SCISSOR_TEST);
  gl_.Disable(GL_DITHER);
  gl_.check("starting");
}

void PassRunner::run(const Plan& plan, Image& image) {
  for (const Pass& pass : plan.passes) std::visit([this](const auto& each) { run_pass(each); }, pass);
  if (image.size() != plan.result.size) image = Image(plan.result.size);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, textures_.framebuffer(plan.result));
  gl_.ReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
  gl_.check("drawing");
  textures_.tidy();
}

void PassRunner::select(const Target& target, const PixelRect& area) {
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, textures_.framebuffer(target));
  gl_.Viewport(0, 0, target.size.width, target.size.height);
  gl_.Scissor(area.x, area.y, area.width, area.height);
}

void PassRunner::run_pass(const ClearPass& pass) {
  select(pass.target, pass.area);
  gl_.ClearColor(pass.color.r, pass.color.g, pass.color.b, pass.color.a);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
}

void PassRunner::run_pass(const CopyPass& pass) {
  const GLuint from = textures_.framebuffer(pass.from);
  select(pass.to, pass.area);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
  const auto [x, y, width, height] = pass.area;
  gl_.Disable(GL_SCISSOR_TEST);  // without it, a software driver copies memory instead of running a shader
  gl_.BlitFramebuffer(x, y, x + width, y + height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  gl_.Enable(GL_SCISSOR_TEST);
}

void PassRunner::run_pass(const DrawPass& pass) {
  select(pass.target, pass.area);
  const Vec2 size = pass.target.size.as_vector();
  programs_.use(pass.paint,
                float4(size.x, size.y, pass.opacity, pass.target.precision == Precision::bytes ? 1 : 0));
  GLenum unit = GL_TEXTURE0;
  for (const Input& input : pass.paint.inputs) {
    gl_.ActiveTexture(unit++);
    textures_.bind(input);
  }
  set_blend(pass.blend, pass.opacity);
  std::visit([this](const auto& geometry) { draw(*geometry); }, pass.geometry);
}

void PassRunner::set_blend(Blend blend, double opacity) const {
  if (blend == Blend::replace()) return gl_.Disable(GL_BLEND);
  gl_.Enable(GL_BLEND);
  gl_.BlendFuncSeparate(gl_factor(blend.color.source), gl_factor(blend.color.destination),
                        gl_factor(blend.alpha.source), gl_factor(blend.alpha.destination));
  gl_.BlendColor(0, 0, 0, static_cast<float>(opacity));
}

void PassRunner::draw(const Triangles& triangles) const {
  throw_if_interrupted();
  if (triangles.indices.empty()) return;
  upload(gl_, GL_ARRAY_BUFFER, triangles.vertices);
  upload(gl_, GL_ELEMENT_ARRAY_BUFFER, triangles.indices);
  gl_.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(triangles.indices.size()), GL_UNSIGNED_INT, nullptr);
}

void PassRunner::draw(const Sprites& sprites) {
  constexpr std::size_t batch = 4096;  // its quads stay in the CPU's cache, and memory stays flat
  for (std::size_t first = 0; first < sprites.size(); first += batch) {
    sprite_quads_.vertices.clear();
    sprite_quads_.indices.clear();
    add_sprite_quads(std::span(sprites).subspan(first, std::min(batch, sprites.size() - first)),
                     sprite_quads_);
    draw(sprite_quads_);
  }
}

}  // namespace fxreel
