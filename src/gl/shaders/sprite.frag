// A sprite's total light must not change as it moves between pixels, or it shimmers.

// A box of the given size, spread over a whole pixel on any side that is shorter. Its total is exact.
float small_box(vec2 from_center, vec2 size) {
  vec2 spread = max(size, 1.0);
  return box_coverage(from_center + 0.5 * spread, spread, vec2(1.0)) * (size.x * size.y) / (spread.x * spread.y);
}

const float root_pi = 1.7724539;

void main() {
  vec2 half_size = v_places.xy;
  vec2 from_center = v_places.zw;
#if defined(TEXTURE)
  vec4 texel = texture(u_input0, 0.5 + 0.5 * from_center / half_size, mipmap_bias);
  o_color = texel * v_color * small_box(from_center, 2.0 * half_size);
#else
  float radius = half_size.x;
  float distance = length(from_center);
#if defined(DISC)
  // The smooth rim adds pi/12 to the area, so the radius gives that up.
  float large = clamp(sqrt(max(radius * radius - 1.0 / 12.0, 0.0)) + 0.5 - distance, 0.0, 1.0);
  float small = small_box(from_center, vec2(radius * root_pi));
#else
  float large = max(1.0 - distance / radius, 0.0);
  float small = small_box(from_center, vec2(radius * root_pi * 0.75)) / (3.0 * 0.75 * 0.75);
#endif
  // At a few pixels across, a square of equal light looks the same as the round shape and is steadier.
  o_color = v_color * mix(small, large, clamp(radius - 1.0, 0.0, 1.0));
#endif
}
