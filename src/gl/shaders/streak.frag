// A few taps along a line through each pixel.

uniform vec4 u_level0[3];   // as in blur.frag
uniform vec4 u_taps[TAPS];  // an offset, a scale and a weight
uniform vec4 u_threshold;   // as in blur.frag

void main() {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < TAPS; ++i) {
    vec2 place = clamp(pixel_center() * u_taps[i].z + u_taps[i].xy, u_level0[1].xy, u_level0[1].zw);
    vec4 color = min(sample_of(u_input0, 0, place * u_level0[2].xy), 1e4);
#ifdef THRESHOLD
    color *= smoothstep(0.0, 1.0, (max(color.r, max(color.g, color.b)) - u_threshold.x) * u_threshold.y);
#endif
    sum += color * u_taps[i].w;
  }
  o_color = sum;
}
