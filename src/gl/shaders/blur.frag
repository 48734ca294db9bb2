// One step of a pyramid: a weighted sum of taps from one level, and perhaps all of the next coarser.

// A level's edges; its first and last pixel centres; one over its size, and its pixels to one of ours.
uniform vec4 u_level0[3];
uniform vec4 u_level1[3];
uniform sampler2D u_input1;
uniform vec4 u_taps[TAPS];  // an offset and a weight
uniform vec4 u_threshold;   // where the glow starts, and one over the way to its full strength

// Mirrored at the edges, which keeps a plain picture plain without favouring its last row.
vec4 read_level(sampler2D level, int index, vec4 shape[3], vec2 offset) {
  vec2 place = pixel_center() * shape[2].z + offset;
  place = shape[0].xy + abs(place - shape[0].xy);
  place = shape[0].zw - abs(shape[0].zw - place);
  return sample_of(level, index, clamp(place, shape[1].xy, shape[1].zw) * shape[2].xy);
}

// The light that a colour sheds, in 64ths, so that half floats hold the faintest glow.
// Up to white that is its square. What was added beyond white counts once, and only so far.
vec4 light_of(vec4 color) {
  float brightest = max(color.r, max(color.g, color.b));
  float share = smoothstep(0.0, 1.0, (brightest - u_threshold.x) * u_threshold.y);
  vec3 bounded = min(color.rgb, 1e4) / clamp(brightest, 1.0, 1e4);
  return vec4(bounded * bounded * (64.0 * share * clamp(brightest, 1.0, 16.0)), 0.0);
}

void main() {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < TAPS; ++i) {
    vec4 color = read_level(u_input0, 0, u_level0, u_taps[i].xy);
#ifdef THRESHOLD
    color = light_of(color);
#endif
    sum += color * u_taps[i].z;
  }
#ifdef COARSER
  sum += read_level(u_input1, 1, u_level1, vec2(0.0));
#endif
  o_color = sum;
}
