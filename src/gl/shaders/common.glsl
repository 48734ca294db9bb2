// Stands before every fragment shader. Colour is premultiplied throughout.

uniform vec4 u_pass;  // as in common.vert
uniform sampler2D u_input0;

in vec4 v_places;  // a vertex's u, v, s and t
in vec4 v_color;   // times the draw's opacity
out vec4 o_color;

// With WINDOWS, a texture may hold only a part of its target. These three hide that from a shader:
// the centre of this pixel, an input's texel at this pixel, and an input at fractions of its sides.
#ifdef WINDOWS
uniform vec4 u_window;            // as in common.vert
uniform vec4 u_input_windows[3];  // the corner of the part that each holds, and the size of the whole

vec2 pixel_center() { return gl_FragCoord.xy + u_window.xy; }
vec4 texel_under(sampler2D source, int index) {
  return texelFetch(source, ivec2(pixel_center() - u_input_windows[index].xy), 0);
}
vec4 sample_of(sampler2D source, int index, vec2 fraction) {
  vec4 window = u_input_windows[index];
  return textureLod(source, (fraction * window.zw - window.xy) / vec2(textureSize(source, 0)), 0.0);
}
#else
vec2 pixel_center() { return gl_FragCoord.xy; }
vec4 texel_under(sampler2D source, int index) { return texelFetch(source, ivec2(gl_FragCoord.xy), 0); }
vec4 sample_of(sampler2D source, int index, vec2 fraction) { return textureLod(source, fraction, 0.0); }
#endif

const vec3 luma = vec3(0.2126, 0.7152, 0.0722);

// How much of a pixel its colour stands for. Added light has colour but no alpha.
float cover_of(vec4 color) {
  return clamp(max(max(color.r, color.g), max(color.b, color.a)), 1e-6, 1.0);
}

// Trilinear filtering blurs more than it must; this takes back some of it.
const float mipmap_bias = -0.4;

// How much of a pixel, `pixel` wide and centred on `at`, lies between 0 and `side`, on both axes.
float box_coverage(vec2 at, vec2 side, vec2 pixel) {
  vec2 overlap = (min(side - at, 0.5 * pixel) + min(at, 0.5 * pixel)) / pixel;
  overlap = clamp(overlap, 0.0, 1.0);
  return overlap.x * overlap.y;
}

float edge_coverage() {
#ifdef SMOOTH_EDGES
  vec2 across = dFdx(v_places.zw);
  vec2 down = dFdy(v_places.zw);
  return box_coverage(v_places.zw, vec2(1.0), max(sqrt(across * across + down * down), 1e-9));
#else
  return 1.0;
#endif
}

// BACK tells whether this is the reverse side of a mesh, which u_back then covers.
#ifdef BACK
uniform vec4 u_back;
vec4 with_back(vec4 color) {
  return (BACK) ? color * (1.0 - u_back.a) + u_back * color.a : color;
}
#else
vec4 with_back(vec4 color) {
  return color;
}
#endif

// An 8x8 Bayer matrix, between 0 and 1. A regular pattern compresses far better than noise.
float bayer_threshold(ivec2 p) {
  int x = p.x ^ p.y;
  int rank = (x & 1) << 5 | (p.y & 1) << 4 | (x & 2) << 2 | (p.y & 2) << 1 | (x & 4) >> 1 | (p.y & 4) >> 2;
  return (float(rank) + 0.5) / 64.0;
}

// A colour that 8 bits hold exactly, such as black, stays as it is.
vec4 dithered(vec4 color) {
  return floor(color * 255.0 + bayer_threshold(ivec2(pixel_center()))) / 255.0;
}
