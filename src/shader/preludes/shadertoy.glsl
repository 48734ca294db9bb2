// For `mainImage`, or with FX_OWN_MAIN for a plain `main`.

#define HW_PERFORMANCE 1

uniform vec3 iResolution;
uniform float iTime;
uniform float iGlobalTime;
uniform float iTimeDelta;
uniform int iFrame;
uniform float iFrameRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

#ifndef FX_OWN_MAIN
// A channel that is read as a cube map is taken for a panorama.
vec2 fx_panorama(vec3 way) {
  return 0.5 + vec2(atan(way.z, way.x) / 6.2831853, asin(normalize(way).y) / 3.1415927);
}
vec4 texture(sampler2D channel, vec3 way) { return textureLod(channel, fx_panorama(way), 0.0); }
vec4 texture(sampler2D channel, vec3 way, float bias) { return textureLod(channel, fx_panorama(way), bias); }
vec4 textureLod(sampler2D channel, vec3 way, float level) { return textureLod(channel, fx_panorama(way), level); }
#define textureCube texture
#define samplerCube sampler2D
#define main fx_unused_main
#endif

FX_SOURCE

#ifndef FX_OWN_MAIN
#undef main
void main() {
  vec4 fx_color = vec4(0.0, 0.0, 0.0, 1.0);
  vec2 fx_pixel = fx_frag_coord.xy;
  mainImage(fx_color, fx_pixel);
  fx_result = fx_color;
}
#endif
