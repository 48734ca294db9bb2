"""Times one draw on the software driver, with nothing of fxreel's in the way."""
import ctypes
import os
import time
from ctypes import byref, c_char_p, c_float, c_int, c_uint, c_void_p

EGL_PLATFORM_SURFACELESS = 0x31DD
EGL_CONTEXT_CLIENT_VERSION = 0x3098
EGL_NONE = 0x3038
GL_TRIANGLES = 0x4
GL_TEXTURE_2D = 0xDE1
GL_UNSIGNED_BYTE = 0x1401
GL_RGBA = 0x1908
GL_LINEAR = 0x2601
GL_TEXTURE_MIN_FILTER = 0x2801
GL_TEXTURE_WRAP_S = 0x2802
GL_TEXTURE_WRAP_T = 0x2803
GL_CLAMP_TO_EDGE = 0x812F
GL_FRAGMENT_SHADER = 0x8B30
GL_VERTEX_SHADER = 0x8B31
GL_COLOR_ATTACHMENT0 = 0x8CE0
GL_FRAMEBUFFER = 0x8D40

VERTEX = """#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"""
FRAGMENT = """#version 300 es
precision highp float;
uniform vec3 iResolution;
uniform float iTime;
uniform sampler2D iChannel0;
out vec4 color;
%s
void main() { mainImage(color, gl_FragCoord.xy); }"""


class BareDriver:
    """A context with a target, and a texture of the same size as `iChannel0`."""

    def __init__(self, width: int, height: int) -> None:
        os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
        egl = ctypes.CDLL("libEGL.so.1")
        egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c_void_p
        display = c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS, None, None))
        egl.eglInitialize(display, None, None)
        attributes = (c_int * 3)(EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE)
        context = c_void_p(egl.eglCreateContext(display, None, None, attributes))
        egl.eglMakeCurrent(display, None, None, context)
        self.gl = ctypes.CDLL("libGLESv2.so.2")
        self.size = width, height
        framebuffer = c_uint()
        self.gl.glGenFramebuffers(1, byref(framebuffer))
        self.gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer)
        self.gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self.texture(), 0)
        self.gl.glViewport(0, 0, width, height)
        self.texture()

    def texture(self) -> c_uint:
        name = c_uint()
        self.gl.glGenTextures(1, byref(name))
        self.gl.glBindTexture(GL_TEXTURE_2D, name)
        pixels = os.urandom(self.size[0] * self.size[1] * 4)
        self.gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, *self.size, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels)
        self.gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
        for side in GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T:
            self.gl.glTexParameteri(GL_TEXTURE_2D, side, GL_CLAMP_TO_EDGE)
        return name

    def milliseconds_for(self, main_image: str, frames: int) -> float:
        """CPU time for one draw of a Shadertoy shader in GLSL ES 3."""
        gl = self.gl
        program = gl.glCreateProgram()
        for kind, source in (GL_VERTEX_SHADER, VERTEX), (GL_FRAGMENT_SHADER, FRAGMENT % main_image):
            stage = gl.glCreateShader(kind)
            gl.glShaderSource(stage, 1, byref(c_char_p(source.encode())), None)
            gl.glCompileShader(stage)
            gl.glAttachShader(program, stage)
        gl.glLinkProgram(program)
        gl.glUseProgram(program)
        gl.glUniform3f(gl.glGetUniformLocation(program, b"iResolution"), *map(c_float, (*self.size, 1)))
        start = 0.0
        for frame in range(frames + 1):
            gl.glUniform1f(gl.glGetUniformLocation(program, b"iTime"), c_float(frame / 60))
            gl.glDrawArrays(GL_TRIANGLES, 0, 3)
            gl.glFinish()
            start = start or time.process_time()  # the first draw compiles it
        if gl.glGetError() != 0:
            raise RuntimeError("the driver refused the shader")
        return (time.process_time() - start) / frames * 1000
