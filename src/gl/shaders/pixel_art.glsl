// A grid is its origin, the side of a cell, and that of a pixel of the finished frame.
vec2 cell_of(vec4 grid) {
  return floor(((floor(pixel_center() / grid.w) + 0.5) * grid.w - grid.xy) / grid.z);
}

// Values: the grid.
vec4 mosaic(vec4 color, int at) {
  keeps_flat = true;
  return sample_of(u_input1, 1, (cell_of(u_values[at]) + 0.5) * u_level1[2].xy);
}

// The eye tells greens apart best.
float color_dot(vec3 a, vec3 b) {
  return dot(a * b, vec3(2.0, 4.0, 3.0));
}

// Of the mixes of the nearest colour with one other, the closest. The two take turns as an ordered dither says.
vec3 dithered_choice(vec3 wanted, vec3 nearest, float rank, int first, int end) {
  vec3 missing = wanted - nearest;
  float least = color_dot(missing, missing);
  vec3 choice = nearest;
  for (int i = first; i < end; ++i) {
    vec3 way = u_values[i].rgb - nearest;
    float span = color_dot(way, way);
    float share = clamp(color_dot(missing, way) / max(span, 1e-9), 0.0, 0.5);
    vec3 left = missing - way * share;
    // Colours that lie far apart make a harsh pattern, which counts against them.
    float error = color_dot(left, left) + 0.05 * span * share * share;
    if (error < least) {
      least = error;
      choice = share > rank ? u_values[i].rgb : nearest;
    }
  }
  return choice;
}

// Values: the dither's grid; the count, the dither, the alpha's threshold or -1, and its share; the colours.
vec4 palette(vec4 color, int at) {
  vec4 settings = u_values[at + 1];
    keeps_flat = true;
  int end = at + 2 + int(settings.x);
  vec3 wanted = min(straight_of(color), 1.0);
  vec3 nearest = vec3(0.0);
  float least = 1e9;
  for (int i = at + 2; i < end; ++i) {
    vec3 apart = u_values[i].rgb - wanted;
    float error = color_dot(apart, apart);
    nearest = error < least ? u_values[i].rgb : nearest;
    least = min(least, error);
  }
  // A weaker dither keeps to the middle of the way between two colours.
  float rank = 0.5 + (bayer_threshold(ivec2(cell_of(u_values[at]))) - 0.5) * settings.y;
  if (settings.y > 0.0) nearest = dithered_choice(wanted, nearest, rank, at + 2, end);
  float cover = cover_of(color);
  if (settings.z >= 0.0) cover = step(clamp(settings.z + rank - 0.5, 0.004, 0.996), cover);
  return mix(color, vec4(nearest, 1.0) * cover, settings.w);
}
