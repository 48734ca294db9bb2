#include "gl/textures.hpp"

#include <fmt/format.h>

#include "base/failure.hpp"

namespace fxreel {
TexelFormat format_for(Precision precision) {
  constexpr std::array<TexelFormat, 4> formats{{
      {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, "8 bits"},
      {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, "half floats, which hdr, lights and final quality need"},
      {GL_RG32F, GL_RG, GL_FLOAT, "floats, which shadows need"},
      {GL_RGBA32F, GL_RGBA, GL_FLOAT, "floats, which a shader's buffers need"},
  }};
  return formats.at(static_cast<std::size_t>(precision));
}

void Textures::bind_name(GLuint& texture) const {
  if (texture == 0) gl_.GenTextures(1, &texture);
  gl_.BindTexture(GL_TEXTURE_2D, texture);
}

void Textures::bind(const Input& input, GLuint unit) {
  gl_.ActiveTexture(GL_TEXTURE0 + unit);
  if (const auto* texture = std::get_if<std::shared_ptr<const Texture>>(&input.source)) {
    bind_image(*texture, input.sampling);
  } else if (const auto* mask = std::get_if<std::shared_ptr<const Mask>>(&input.source)) {
    bind_mask(**mask);
  } else {
    bind_name(targets_.at(std::get<RenderTargetId>(input.source)).texture);
    if (input.sampling == Sampling::mipmap) gl_.GenerateMipmap(GL_TEXTURE_2D);
  }
  // Not the texture's own settings, since one may be bound twice.
  if (unit >= samplers_.size()) samplers_.resize(unit + 1);
  GLuint& sampler = samplers_[unit];
  if (sampler == 0) gl_.GenSamplers(1, &sampler);
  gl_.BindSampler(unit, sampler);
  const GLint magnify = input.sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR;
  gl_.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, magnify);
  gl_.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        input.sampling == Sampling::mipmap ? GL_LINEAR_MIPMAP_LINEAR : magnify);
  const GLint wrap = input.wrap == Wrap::clamp    ? GL_CLAMP_TO_EDGE
                     : input.wrap == Wrap::mirror ? GL_MIRRORED_REPEAT
                                                  : GL_REPEAT;
  gl_.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
  gl_.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, input.wrap == Wrap::repeat_x ? GL_CLAMP_TO_EDGE : wrap);
}

void Textures::bind_image(const std::shared_ptr<const Texture>& texture, Sampling sampling) {
  Upload& upload = images_[texture->key];
  upload.source = texture;
  const bool wants_mipmaps = sampling == Sampling::mipmap;
  const bool is_ready = upload.texture != 0 && (upload.has_mipmaps || !wants_mipmaps);
  upload.used = true;
  bind_name(upload.texture);
  if (is_ready) return;

  // Our own mipmaps, since drivers make theirs in different ways. An image past the driver's limit
  // starts at the first one that fits.
  Image smaller;
  const Image* level = &texture->image;
  const auto shrink = [&] { level = &(smaller = halved(*level)); };
  while (std::max(level->width(), level->height()) > largest_side_) shrink();
  upload.bytes = level->pixels().size_bytes();
  upload.has_mipmaps = wants_mipmaps;
  for (GLint index = 0;; ++index, shrink()) {
    gl_.TexImage2D(GL_TEXTURE_2D, index, GL_RGBA8, level->width(), level->height(), 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, level->pixels().data());
    if (!wants_mipmaps || level->size().area() == 1) break;
  }
  gl_.check("loading an image");
}

void Textures::bind_mask(const Mask& mask) {
  bind_name(mask_);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, mask.size.width, mask.size.height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 mask.coverage.data());
}

GLuint Textures::framebuffer(const RenderTarget& target) {
  Attachment& attachment = targets_[target.id];
  const PixelSize size = target.held().size();
  const bool fits =
      attachment.target.held().size() == size && attachment.target.precision == target.precision;
  attachment.target = fits ? target : RenderTarget();
  if (fits) return attachment.framebuffer;
  const TexelFormat format = format_for(target.precision);
  bind_name(attachment.texture);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, format.stored, size.width, size.height, 0, format.channels, format.type,
                 nullptr);
  if (attachment.framebuffer == 0) gl_.GenFramebuffers(1, &attachment.framebuffer);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, attachment.framebuffer);
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, attachment.texture, 0);
  gl_.check("making a picture to draw to");
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Failure(Fault::host,
                  fmt::format("the GL driver cannot draw to {} pixels in {}", to_string(size), format.words));
  }
  attachment.target = target;
  return attachment.framebuffer;
}

void Textures::tidy() {
  constexpr std::size_t idle_budget = 128U << 20U;  // bytes
  std::size_t idle = 0;
  for (const auto& [key, upload] : images_) idle += upload.used ? 0 : upload.bytes;
  for (auto entry = images_.begin(); entry != images_.end();) {
    Upload& upload = entry->second;
    const bool drop = !upload.used && (upload.source.expired() || idle > idle_budget);
    upload.used = false;
    if (drop) gl_.DeleteTextures(1, &upload.texture);
    entry = drop ? images_.erase(entry) : std::next(entry);
  }
}

}  // namespace fxreel
