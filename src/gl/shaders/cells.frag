// Gives each cell of a grid one colour.

uniform vec4 u_cells[3];  // the area that may be read; the grid, as in pixel_art.glsl; the picture's size

vec2 corner_of(vec2 cell) {
  vec4 grid = u_cells[1];
  return ceil((grid.xy + cell * grid.z) / grid.w - 0.5) * grid.w;
}

vec4 texel_at(vec2 place) {
  return sample_of(u_input0, 0, (floor(place) + 0.5) / u_cells[2].xy);
}

void main() {
  vec2 cell = floor(pixel_center());
  vec2 low = clamp(corner_of(cell), u_cells[0].xy, u_cells[0].zw - 1.0);
  vec2 size = clamp(corner_of(cell + 1.0), low + 1.0, u_cells[0].zw) - low;
#ifdef MEAN
  const float most_taps = 32.0;
  vec2 taps = min(size, most_taps);
  vec4 sum = vec4(0.0);
  for (float y = 0.5; y < taps.y; ++y) {
    for (float x = 0.5; x < taps.x; ++x) sum += min(texel_at(low + vec2(x, y) * size / taps), 1.0);
  }
  o_color = sum / (taps.x * taps.y);
#else
  o_color = texel_at(low + 0.5 * size);
#endif
}
