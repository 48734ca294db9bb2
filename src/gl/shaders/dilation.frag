// Grows a silhouette in three passes. A seed is a pixel at or inside its contour, with how far beyond its centre that lies.

uniform vec4 u_dilation[2];  // the area that may be read; the distance and the level of the contour

const float no_seed = -30000.0;

vec4 texel_at(vec2 offset) {
  vec2 pixel = clamp(pixel_center() + offset, u_dilation[0].xy + 0.5, u_dilation[0].zw - 0.5);
  return sample_of(u_input0, 0, pixel / u_pass.xy);
}

#ifdef CONTOUR

void main() {
  float here = cover_of(texel_at(vec2(0.0)));
  vec4 around = vec4(cover_of(texel_at(vec2(1.0, 0.0))), cover_of(texel_at(vec2(0.0, 1.0))),
                     cover_of(texel_at(vec2(-1.0, 0.0))), cover_of(texel_at(vec2(0.0, -1.0))));
  // Across a sharp edge the two neighbours differ by all of it, however much of this pixel it covers.
  vec2 slope = max(abs(around.xy - around.zw), max(abs(around.xy - here), abs(around.zw - here)));
  float beyond = (here - u_dilation[1].y) / clamp(length(slope), 1e-3, 1.0);
  o_color = vec4(0.0, here > 0.004 && beyond > -0.5 ? min(beyond, 0.5) : no_seed, 0.0, 0.0);
}

#else

// Red is how far a seed lies along its row, and green how far its contour lies beyond it.
void main() {
#ifdef ROWS
  const vec2 way = vec2(1.0, 0.0);
#else
  const vec2 way = vec2(0.0, 1.0);
#endif
  float limit = min(u_dilation[1].x + 1.0, dot(u_dilation[0].zw - u_dilation[0].xy, way));
  vec2 nearest = vec2(0.0, no_seed);
  float least = -no_seed;
  for (float away = 0.0; away <= limit && away - 0.5 < least; ++away) {
    for (float side = -1.0; side < 2.0; side += 2.0) {
      vec2 seed = texel_at(way * away * side).rg;
      float apart = length(vec2(seed.x, away));
      if (apart - seed.y < least) {
        least = apart - seed.y;
        nearest = vec2(apart, seed.y);
      }
    }
  }
#ifdef ROWS
  o_color = vec4(nearest, 0.0, 0.0);
#else
  o_color = vec4(clamp(u_dilation[1].x + 0.5 - least, 0.0, 1.0));
#endif
}

#endif
