// Each entry of the table is two texels: the high bytes of its channels, and the low ones.
vec3 table_entry(int index) {
  int width = textureSize(u_input2, 0).x / 2;
  ivec2 place = ivec2(index % width * 2, index / width);
  return (texelFetch(u_input2, place, 0).rgb * 256.0 + texelFetch(u_input2, place + ivec2(1, 0), 0).rgb) / 257.0;
}

// A stage is the low end of its domain with its size, and the domain's width.
vec3 place_in(vec3 color, int stage) {
  return clamp((color - u_values[stage].xyz) / u_values[stage + 1].xyz, 0.0, 1.0) * (u_values[stage].w - 1.0);
}

vec3 through_curves(vec3 place, float size) {
  ivec3 low = ivec3(min(place, size - 2.0));
  return mix(vec3(table_entry(low.r).r, table_entry(low.g).g, table_entry(low.b).b),
             vec3(table_entry(low.r + 1).r, table_entry(low.g + 1).g, table_entry(low.b + 1).b), place - vec3(low));
}

// Tetrahedral interpolation, which keeps greys grey.
vec3 through_cube(vec3 place, int size, int first) {
  ivec3 low = min(ivec3(place), size - 2);
  vec3 far = place - vec3(low);
  ivec3 strides = ivec3(1, size, size * size);
  int corner = first + low.r + low.g * strides.g + low.b * strides.b;
  float most = max(far.r, max(far.g, far.b));
  float least = min(far.r, min(far.g, far.b));
  float middle = far.r + far.g + far.b - most - least;
  int across = strides.r + strides.g + strides.b;
  int first_step = far.r == most ? strides.r : far.g == most ? strides.g : strides.b;
  int last_step = far.b == least ? strides.b : far.g == least ? strides.g : strides.r;
  return table_entry(corner) * (1.0 - most) + table_entry(corner + first_step) * (most - middle) +
         table_entry(corner + across - last_step) * (middle - least) + table_entry(corner + across) * least;
}

// Values: the range of the table's numbers and its share; the curves' stage; the cube's.
vec4 lut(vec4 color, int at) {
  vec2 range = u_values[at].xy;
  float curves = u_values[at + 1].w;
  int cube = int(u_values[at + 3].w);
  vec3 given = straight_of(color);
  vec3 mapped = given;
  if (curves > 0.0) mapped = range.x + (range.y - range.x) * through_curves(place_in(mapped, at + 1), curves);
  if (cube > 0) mapped = range.x + (range.y - range.x) * through_cube(place_in(mapped, at + 3), cube, int(curves));
  return recolored(color, mix(given, mapped, u_values[at].z));
}
