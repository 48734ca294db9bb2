#pragma once

#define GL_GLES_PROTOTYPES 0  // no GL library is linked: every call goes through `Gl`
#include <GLES3/gl3.h>

#include <functional>

namespace fxreel {

// clang-format off
#define FXREEL_GL_FUNCTIONS(X) \
  X(ACTIVETEXTURE, ActiveTexture) X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer) \
  X(BINDFRAMEBUFFER, BindFramebuffer) X(BINDTEXTURE, BindTexture) X(BINDVERTEXARRAY, BindVertexArray) \
  X(BLENDCOLOR, BlendColor) X(BLENDFUNCSEPARATE, BlendFuncSeparate) X(BLITFRAMEBUFFER, BlitFramebuffer) \
  X(BUFFERDATA, BufferData) X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus) X(CLEAR, Clear) \
  X(CLEARCOLOR, ClearColor) X(COMPILESHADER, CompileShader) X(CREATEPROGRAM, CreateProgram) \
  X(CREATESHADER, CreateShader) X(DELETEFRAMEBUFFERS, DeleteFramebuffers) X(DELETESHADER, DeleteShader) \
  X(DELETETEXTURES, DeleteTextures) X(DISABLE, Disable) X(DRAWELEMENTS, DrawElements) X(ENABLE, Enable) \
  X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D) \
  X(GENBUFFERS, GenBuffers) X(GENFRAMEBUFFERS, GenFramebuffers) X(GENTEXTURES, GenTextures) \
  X(GENVERTEXARRAYS, GenVertexArrays) X(GETERROR, GetError) X(GETINTEGERV, GetIntegerv) \
  X(GETPROGRAMINFOLOG, GetProgramInfoLog) X(GETPROGRAMIV, GetProgramiv) X(GETSHADERINFOLOG, GetShaderInfoLog) \
  X(GETSHADERIV, GetShaderiv) X(GETSTRING, GetString) X(GETUNIFORMLOCATION, GetUniformLocation) \
  X(LINKPROGRAM, LinkProgram) X(READPIXELS, ReadPixels) X(SCISSOR, Scissor) X(SHADERSOURCE, ShaderSource) \
  X(TEXIMAGE2D, TexImage2D) X(BINDSAMPLER, BindSampler) X(UNIFORM1I, Uniform1i) X(UNIFORM4FV, Uniform4fv) \
  X(USEPROGRAM, UseProgram) X(VERTEXATTRIBPOINTER, VertexAttribPointer) X(VIEWPORT, Viewport) \
  X(CLIENTWAITSYNC, ClientWaitSync) X(DELETESYNC, DeleteSync) X(FENCESYNC, FenceSync) X(FINISH, Finish) \
  X(MAPBUFFERRANGE, MapBufferRange) X(TEXSUBIMAGE2D, TexSubImage2D) X(UNMAPBUFFER, UnmapBuffer) \
  X(PIXELSTOREI, PixelStorei) X(GENERATEMIPMAP, GenerateMipmap) X(DELETEPROGRAM, DeleteProgram) \
  X(GENSAMPLERS, GenSamplers) X(SAMPLERPARAMETERI, SamplerParameteri)
// clang-format on

/// The GLES 3.0 functions that we call, as one backend provides them.
struct Gl {
  using Function = void (*)();
  /// Throws a host `Failure` if one is missing.
  explicit Gl(const std::function<Function(const char*)>& find);

  /// Throws a host `Failure` if any call since the last check has failed.
  void check(const char* activity) const;
  int largest_texture() const;

#define FXREEL_DECLARE(UPPER, Name) PFNGL##UPPER##PROC Name = nullptr;
  FXREEL_GL_FUNCTIONS(FXREEL_DECLARE)
#undef FXREEL_DECLARE
};

}  // namespace fxreel
