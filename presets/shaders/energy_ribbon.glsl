/*{
  "DESCRIPTION": "A material for strips: braided strands of light in a streaming veil. Repeats every 4 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "color", "TYPE": "color", "DEFAULT": [0.13, 0.75, 1, 1]},
    {"NAME": "tail_color", "TYPE": "color", "DEFAULT": [0.75, 0.16, 1, 1]},
    {"NAME": "twists", "TYPE": "float", "DEFAULT": 2, "MIN": 0, "MAX": 20},
    {"NAME": "intensity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 4.0;

// Gradient noise that repeats every 16 along x.
float noise(vec2 p) {
  vec2 cell = floor(p), f = p - cell, s = f * f * (3.0 - 2.0 * f);
  uvec2 c = uvec2(ivec2(cell) + 4096);
  uvec4 h = (c.x + uvec4(0, 1, 0, 1) & 15u) * 0x9e3779b1u ^ (c.y + uvec4(0, 0, 1, 1)) * 0x6c8e9cf5u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  vec4 v = (vec4(ivec4(h >> 24)) - 127.5) * (f.x - vec4(0, 1, 0, 1)) +
           (vec4(ivec4(h >> 16 & 255u)) - 127.5) * (f.y - vec4(0, 0, 1, 1));
  return mix(mix(v.x, v.y, s.x), mix(v.z, v.w, s.x), s.y) / 127.5;
}

void main() {
  float lap = fract(TIME / PERIOD), phase = TAU * lap;
  float along = clamp(isf_FragNormCoord.x, 0.0, 1.0), across = isf_FragNormCoord.y * 2.0 - 1.0;
  float spread = 0.06 + 0.94 * sqrt(smoothstep(0.0, 0.4, along) + 1e-4);  // it all leaves from a point
  float sway = noise(vec2(along * 9.0 - 32.0 * lap, across * 1.5));
  float wisps = noise(vec2(along * 6.0 - 32.0 * lap, across * 6.0 / spread + 2.5 * sway + 20.0));
  vec3 tint = mix(color.rgb, tail_color.rgb, smoothstep(0.15, 0.75, along + 0.2 * across * across));

  float sides = across / spread;
  vec3 light = tint * exp(-3.5 * sides * sides) * (0.5 + 1.5 * smoothstep(-0.1, 0.5, wisps));
  for (int i = 0; i < 5; i++) {
    float n = float(i), angle = TAU * along * twists * (1.0 + 0.17 * n) - (5.0 + n) * phase + 2.4 * n;
    float off = across - spread * ((0.2 + 0.11 * n) * sin(angle) + 0.07 * sway);
    float near = 0.6 + 0.4 * cos(angle), own = (0.045 - 0.007 * n) * near, width = own + 0.5 * fwidth(off);
    float strand = 2.6 * own / width * exp(-off * off / (width * width));
    light += near * ((tint + 0.4) * strand + tint * 0.5 * exp(-8.0 * abs(off)));
  }
  // The tail frays away.
  light *= smoothstep(0.0, 0.5, (1.0 - along) * (1.0 + 1.2 * wisps)) * (1.0 - smoothstep(0.7, 1.0, abs(across)));
  light = 1.0 - exp(-light * intensity);
  float alpha = max(light.r, max(light.g, light.b));
  gl_FragColor = vec4(light / max(alpha, 1e-4), alpha);
}
