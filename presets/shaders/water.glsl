/*{
  "DESCRIPTION": "A tiled pool from above, with moving caustics. Repeats every 6 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "shallow_color", "TYPE": "color", "DEFAULT": [0.22, 0.85, 0.85, 1]},
    {"NAME": "deep_color", "TYPE": "color", "DEFAULT": [0.02, 0.36, 0.69, 1]},
    {"NAME": "zoom", "TYPE": "float", "DEFAULT": 1, "MIN": 0.2, "MAX": 5},
    {"NAME": "caustics", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "tiles", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ],
  "PASSES": [
    {"TARGET": "picture", "WIDTH": "$WIDTH * min(540 / $HEIGHT, 1)", "HEIGHT": "min($HEIGHT, 540)"},
    {}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 6.0;

vec2 hash(vec2 cell) {
  uvec2 c = uvec2(ivec2(cell) + 4096);
  uint h = c.x * 0x9e3779b1u ^ c.y * 0x6c8e9cf5u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  return vec2(ivec2(h >> 20, h >> 8 & 4095u)) / 4096.0;
}

// A net of light: 0 inside rounded cells, 1/2 on their borders, and more where three meet.
float net(vec2 p, float lap) {
  vec2 cell = floor(p);
  float most = 0.0, sum = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 corner = cell + vec2(i % 3 - 1, i / 3 - 1);
    vec2 swing = fract(hash(corner) + lap) * 2.0 - 1.0;
    vec2 to = corner + 0.5 + 1.4 * swing * (1.0 - abs(swing)) - p;
    float weight = max(1.0 - dot(to, to) / 1.6, 0.0);
    weight *= weight;
    weight *= weight;
    weight *= weight;
    most = max(most, weight);
    sum += weight;
  }
  return 1.0 - most / sum;
}

vec4 paint() {
  float lap = fract(TIME / PERIOD), phase = TAU * lap;
  vec2 uv = (isf_FragNormCoord - 0.5) * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0), p = uv / zoom;

  // The slope of the surface, as crossing waves.
  vec2 swell = sin(vec2(dot(p, vec2(4.3, 7.9)), dot(p, vec2(-8.3, 3.1))) + phase);
  vec2 chop = sin(vec2(dot(p, vec2(-9.0, 19.0)), dot(p, vec2(21.0, 8.0))) + 1.6 * swell.yx - 2.0 * phase);
  vec2 ripple = sin(vec2(dot(p, vec2(17.0, 43.0)), dot(p, vec2(47.0, -21.0))) + 1.8 * chop.yx + 3.0 * phase);
  vec2 slope = swell + 0.55 * chop + 0.16 * ripple;

  float depth = smoothstep(-0.85, 0.85, dot(uv, vec2(0.6, -0.75)) + 0.07 * (slope.x - slope.y));
  vec3 color = mix(shallow_color.rgb, deep_color.rgb, depth);

  vec2 bed = mat2(0.97, 0.26, -0.26, 0.97) * (p + 0.011 * slope) * 11.0;
  vec2 grout = smoothstep(0.455 - fwidth(bed), 0.485 + fwidth(bed), abs(fract(bed) - 0.5));
  color *= 1.0 + tiles * (0.1 * hash(floor(bed)).x - 0.05 - 0.16 * max(grout.x, grout.y));

  float coarse = net(mat2(0.8, -0.6, 0.6, 0.8) * (p + 0.034 * slope) * 4.6, lap);
  float fine = net((p - 0.026 * slope.yx) * 8.3 + 20.0, 1.0 - lap);
  // Red comes to the narrowest focus, which leaves the lines a cool fringe.
  float focus = 0.035 * swell.x * chop.y;
  vec3 light = smoothstep(vec3(0.4, 0.35, 0.33), vec3(0.58), vec3(coarse + focus));
  light = light * light * vec3(0.74, 0.68, 0.55) + vec3(0.15, 0.55, 0.5) * coarse * coarse;
  light += vec3(0.12, 0.22, 0.2) * smoothstep(0.3, 0.62, fine) * (0.45 + 2.0 * coarse);
  color = color * 0.95 + light * caustics * mix(0.85, 0.55, depth);
  return vec4(color, mix(shallow_color.a, deep_color.a, depth));
}

// It is painted at no more than 540 lines, and enlarged.
void main() {
  if (PASSINDEX == 0) gl_FragColor = paint();
  else gl_FragColor = IMG_THIS_PIXEL(picture);
}
