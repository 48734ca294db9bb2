#include "gl/pass_runner.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>
#include <memory>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "base/limits.hpp"
#include "base/profiler.hpp"

namespace fxreel {
namespace {

GLenum gl_factor(Factor factor) {
  switch (factor) {
    case Factor::zero: return GL_ZERO;
    case Factor::one: return GL_ONE;
    case Factor::source_color: return GL_SRC_COLOR;
    case Factor::source_alpha: return GL_SRC_ALPHA;
    case Factor::one_minus_destination_color: return GL_ONE_MINUS_DST_COLOR;
    case Factor::one_minus_source_color: return GL_ONE_MINUS_SRC_COLOR;
    case Factor::one_minus_source_alpha: return GL_ONE_MINUS_SRC_ALPHA;
    case Factor::destination_color: return GL_DST_COLOR;
    case Factor::one_minus_destination_alpha: return GL_ONE_MINUS_DST_ALPHA;
    case Factor::one_minus_opacity: return GL_ONE_MINUS_CONSTANT_ALPHA;
  }
  return GL_ZERO;
}

/// Scattered sprites would each miss the CPU's table of small pages.
void grow_on_huge_pages(std::vector<Pixel>& pixels, std::size_t count) {
  if (pixels.size() >= count) return;
  constexpr std::size_t huge_page = 2U << 20U;  // bytes
  pixels = std::vector<Pixel>();
  pixels.reserve(count);
  void* start = pixels.data();
  std::size_t bytes = count * sizeof(Pixel);
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);  // only a hint
  pixels.resize(count);
}

PixelRect in_texture_of(const RenderTarget& target, PixelRect area) {
  return {area.x - target.held().x, area.y - target.held().y, area.width, area.height};
}

template <class T>
void upload(const Gl& gl, GLenum buffer, const std::vector<T>& items) {
  gl.BufferData(buffer, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STREAM_DRAW);
}

}  // namespace

PassRunner::PassRunner(const Gl& gl, ReadBack read_back, bool is_software)
    : gl_(gl), is_software_(is_software), programs_(gl_), textures_(gl_) {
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
  if (read_back == ReadBack::buffered) gl_.GenBuffers(1, &read_buffer_);
  gl_.Enable(GL_SCISSOR_TEST);
  gl_.Disable(GL_DITHER);
  gl_.check("starting");
}

void PassRunner::run(const Plan& plan, std::unique_lock<std::mutex>& turn) {
  const ScopedTimer drawing(Work::draw);
  for (const Pass& pass : plan.passes) {
    std::visit(
        [&]<class Kind>(const Kind& each) {
          if constexpr (std::same_as<Kind, PatchPass>) {
            this->run_pass(each, turn);
          } else {
            this->run_pass(each);
          }
        },
        pass);
  }
}

void PassRunner::finish() const {
  gl_.Finish();
  gl_.check("drawing");
}

void PassRunner::read_result(const Plan& plan, std::span<std::byte> pixels) {
  if (plan.result.size() > 1) gl_.Finish();  // as for a copy
  if (read_buffer_ != 0 && !pixels.empty()) {
    read_through_buffer(plan, pixels);
  } else {
    read_tiles(plan, reinterpret_cast<std::uintptr_t>(pixels.data()));
  }
  gl_.check("drawing");
  textures_.tidy();
}

void PassRunner::read(const RenderTarget& target, const PixelRect& area, void* pixels, int row_length,
                      const TexelFormat& format) {
  const ScopedTimer reading(Work::read_back);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, textures_.framebuffer(target));
  gl_.PixelStorei(GL_PACK_ROW_LENGTH, row_length);
  const auto [x, y, width, height] = in_texture_of(target, area);
  gl_.ReadPixels(x, y, width, height, format.channels, format.type, pixels);
}

void PassRunner::read_tiles(const Plan& plan, std::uintptr_t address) {
  for (const RenderTarget& tile : plan.result) {
    const PixelRect area = tile.held();
    const std::size_t before = PixelSize{tile.size.width, area.y}.area() + static_cast<std::size_t>(area.x);
    const std::size_t bytes = tile.precision == Precision::bytes ? sizeof(Pixel) : sizeof(Premultiplied);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    read(tile, area, reinterpret_cast<void*>(address + before * bytes), tile.size.width,
         format_for(tile.precision == Precision::bytes ? Precision::bytes : Precision::floats));
  }
}

void PassRunner::read_through_buffer(const Plan& plan, std::span<std::byte> pixels) {
  const ScopedTimer reading(Work::read_back);
  const auto bytes = static_cast<GLsizeiptr>(pixels.size_bytes());
  gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, read_buffer_);
  gl_.BufferData(GL_PIXEL_PACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  read_tiles(plan, 0);
  // Mapping at once would wait too, but some drivers then hold up every other context.
  GLsync filled = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  constexpr GLuint64 patience = 100'000'000;  // nanoseconds
  while (gl_.ClientWaitSync(filled, GL_SYNC_FLUSH_COMMANDS_BIT, patience) == GL_TIMEOUT_EXPIRED)
    throw_if_stopped();
  gl_.DeleteSync(filled);
  const void* mapped = gl_.MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, bytes, GL_MAP_READ_BIT);
  if (mapped != nullptr) std::memcpy(pixels.data(), mapped, pixels.size_bytes());
  const bool whole = mapped != nullptr && gl_.UnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE;
  gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  if (!whole) throw Failure(Fault::host, "the GL driver did not hand over the frame that it drew");
}

void PassRunner::run_pass(const PatchPass& pass, std::unique_lock<std::mutex>& turn) {
  grow_on_huge_pages(patch_pixels_, pass.target.held().size().area() + Patch::spare_pixels);
  fetch(pass.target, pass.area, patch_pixels_.data());
  const bool takes_turns = turn.owns_lock();
  if (takes_turns) turn.unlock();
  for (const auto& edit : pass.edits) edit({patch_pixels_, pass.area});
  if (takes_turns) {
    const ScopedTimer waiting(Work::wait);
    turn.lock();
  }
  put_back(pass.target, pass.area, patch_pixels_.data());
}

void PassRunner::fetch(const RenderTarget& target, const PixelRect& area, void* texels) {
  if (is_software_) gl_.Finish();  // as for a copy
  read(target, area, texels, area.width, format_for(target.precision));
}

void PassRunner::put_back(const RenderTarget& target, const PixelRect& area, const void* texels) {
  textures_.framebuffer(target);  // which gives it its size
  const auto [x, y, width, height] = in_texture_of(target, area);
  textures_.bind({target.id});
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, format_for(target.precision).channels,
                    format_for(target.precision).type, texels);
}

void PassRunner::select(const RenderTarget& target, const PixelRect& area) {
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, textures_.framebuffer(target));
  gl_.Viewport(0, 0, target.held().width, target.held().height);
  const auto [x, y, width, height] = in_texture_of(target, area);
  gl_.Scissor(x, y, width, height);
}

void PassRunner::run_pass(const ClearPass& pass) {
  select(pass.target, pass.area);
  gl_.ClearColor(pass.color.r, pass.color.g, pass.color.b, pass.color.a);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
}

void PassRunner::run_pass(const CopyPass& pass) {
  // llvmpipe copies and reads on the calling thread, and does not always wait for its own threads to finish
  // a target that is no longer bound.
  if (is_software_) gl_.Finish();
  const GLuint from = textures_.framebuffer(pass.from);
  select(pass.to, pass.area);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
  const PixelRect source = in_texture_of(pass.from, pass.area);
  const auto [x, y, width, height] = in_texture_of(pass.to, pass.area);
  gl_.Disable(GL_SCISSOR_TEST);  // without it, a software driver copies memory instead of running a shader
  gl_.BlitFramebuffer(source.x, source.y, source.x + width, source.y + height, x, y, x + width, y + height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl_.Enable(GL_SCISSOR_TEST);
}

void PassRunner::run_pass(const DrawPass& pass) {
  const ScopedTimer drawing(Work::draw, pass.layer);
  draw(DrawCommand::of(pass), pass.geometry);
  if (JobContext::current().profiler) gl_.Finish();  // or a later pass would be charged for it
}

void PassRunner::draw(const DrawCommand& command, const Geometry& geometry) {
  if (is_software_ && command.call.user && command.call.user->has_loops) check_loops_end(command, geometry);
  select(command.target, command.area);
  programs_.use(command.call, command.inputs.size(), common_uniforms(command));
  bind_inputs(command);
  set_blend(command.blend, command.opacity);
  draw(geometry);
}

/// llvmpipe leaves every loop after a number of turns, and goes on as if it had ended. So the draw is first
/// tried on a coarse grid of pixels, which tell whether they came near that.
void PassRunner::check_loops_end(const DrawCommand& command, const Geometry& geometry) {
  constexpr RenderTargetId probe_id{std::numeric_limits<std::int64_t>::min()};
  constexpr PixelSize grid{24, 16};
  const RenderTarget target{probe_id, grid};
  run_pass(ClearPass{target, target.held(), {}});
  CommonUniforms common = common_uniforms(command);
  common.window = float4(command.area.x, command.area.y, command.area.width, command.area.height);
  common.probe = float4(limits::shader_loop_turns);
  programs_.use(command.call, command.inputs.size(), common);
  bind_inputs(command);
  set_blend(Blend::replace(), 1);
  draw(geometry);
  std::array<Pixel, grid.area()> pixels;
  fetch(target, target.held(), pixels.data());
  if (std::ranges::all_of(pixels, [](Pixel pixel) { return pixel.r == 0; })) return;
  throw Failure(Fault::input,
                fmt::format("the shader {} was stopped: its loops take more than {} turns for "
                            "one pixel, so one may never end, and a software driver would cut it short",
                            command.call.user->name, limits::shader_loop_turns));
}

void PassRunner::bind_inputs(const DrawCommand& command) {
  GLuint unit = 0;
  for (const Input& input : command.inputs) textures_.bind(input, unit++);
}

CommonUniforms PassRunner::common_uniforms(const DrawCommand& command) const {
  const RenderTarget& target = command.target;
  const PixelRect held = target.held();
  CommonUniforms common{.pass = float4(target.size.width, target.size.height, command.opacity,
                                       target.precision == Precision::bytes ? 1 : 0),
                        .window = float4(held.x, held.y, held.width, held.height),
                        .has_windows = target.window.has_value()};
  for (std::size_t i = 0; i < command.inputs.size() && !command.call.user; ++i) {
    const auto* id = std::get_if<RenderTargetId>(&command.inputs[i].source);
    if (id == nullptr) continue;
    const RenderTarget& input = textures_.target(*id);
    common.input_windows.at(i) = float4(input.held().x, input.held().y, input.size.width, input.size.height);
    common.has_windows = common.has_windows || input.window;
  }
  return common;
}

void PassRunner::set_blend(Blend blend, double opacity) const {
  if (blend == Blend::replace()) return gl_.Disable(GL_BLEND);
  gl_.Enable(GL_BLEND);
  gl_.BlendFuncSeparate(gl_factor(blend.color.source), gl_factor(blend.color.destination),
                        gl_factor(blend.alpha.source), gl_factor(blend.alpha.destination));
  gl_.BlendColor(0, 0, 0, static_cast<float>(opacity));
}

void PassRunner::draw(const Triangles& triangles) const {
  throw_if_stopped();
  if (triangles.indices.empty()) return;
  upload(gl_, GL_ARRAY_BUFFER, triangles.vertices);
  upload(gl_, GL_ELEMENT_ARRAY_BUFFER, triangles.indices);
  gl_.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(triangles.indices.size()), GL_UNSIGNED_INT, nullptr);
}

void PassRunner::draw(const Geometry& geometry) {
  if (const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&geometry))
    return draw(**triangles);
  for_each_sprite_run(geometry, [this](std::span<const Sprite> sprites) {
    sprite_quads_.vertices.clear();
    sprite_quads_.indices.clear();
    add_sprite_quads(sprites, sprite_quads_);
    draw(sprite_quads_);
  });
}

}  // namespace fxreel
