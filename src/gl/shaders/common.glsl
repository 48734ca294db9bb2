// Stands before every fragment shader. Colour is premultiplied throughout.

uniform vec4 u_pass;  // as in common.vert
uniform sampler2D u_input0;

in vec4 v_places;  // a vertex's u, v, s and t
in vec4 v_color;   // times the draw's opacity
out vec4 o_color;

// Trilinear filtering blurs more than it must; this takes back some of it.
const float mipmap_bias = -0.4;

// How much of a pixel, `pixel` wide and centred on `at`, lies between 0 and `side`, on both axes.
float box_coverage(vec2 at, vec2 side, vec2 pixel) {
  vec2 overlap = (min(side - at, 0.5 * pixel) + min(at, 0.5 * pixel)) / pixel;
  overlap = clamp(overlap, 0.0, 1.0);
  return overlap.x * overlap.y;
}

float sheet_coverage() {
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
float dither_threshold() {
  ivec2 p = ivec2(gl_FragCoord.xy);
  int x = p.x ^ p.y;
  int rank = (x & 1) << 5 | (p.y & 1) << 4 | (x & 2) << 2 | (p.y & 2) << 1 | (x & 4) >> 1 | (p.y & 4) >> 2;
  return (float(rank) + 0.5) / 64.0;
}

// A colour that 8 bits hold exactly, such as black, stays as it is.
vec4 dithered(vec4 color) {
  return floor(color * 255.0 + dither_threshold()) / 255.0;
}
