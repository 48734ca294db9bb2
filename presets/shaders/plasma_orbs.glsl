/*{
  "DESCRIPTION": "A material for particles: a globe of plasma with writhing arcs. Repeats every 6 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "color", "TYPE": "color", "DEFAULT": [0.69, 0.22, 1, 1]},
    {"NAME": "other_color", "TYPE": "color", "DEFAULT": [0.13, 0.56, 1, 1]},
    {"NAME": "intensity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 6.0, RADIUS = 0.6;

// Gradient noise, within about 1/2 of 0.
float noise(vec2 p) {
  vec2 cell = floor(p), f = p - cell, s = f * f * (3.0 - 2.0 * f);
  uvec2 c = uvec2(ivec2(cell) + 4096);
  uvec4 h = (c.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u ^ (c.y + uvec4(0, 0, 1, 1)) * 0x6c8e9cf5u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  vec4 v = (vec4(ivec4(h >> 24)) - 127.5) * (f.x - vec4(0, 1, 0, 1)) +
           (vec4(ivec4(h >> 16 & 255u)) - 127.5) * (f.y - vec4(0, 0, 1, 1));
  return mix(mix(v.x, v.y, s.x), mix(v.z, v.w, s.x), s.y) / 127.5;
}

void main() {
  float own = fx_particle.y, phase = TAU * (fract(TIME / PERIOD) + own);
  vec2 p = (isf_FragNormCoord * 2.0 - 1.0) / RADIUS;
  float r = length(p), pixel = length(fwidth(p)) * 0.5;
  float depth = sqrt(max(1.0 - r * r, 0.0)), within = 1.0 - smoothstep(1.0 - pixel, 1.0 + pixel, r);
  vec3 tint = mix(color.rgb, other_color.rgb, smoothstep(0.3, 0.7, own));
  vec3 inner = mix(color.rgb, other_color.rgb, 0.5 - 0.4 * (2.0 * own - 1.0));

  // Arcs are where a noise is 0. It varies more around the core than outwards, so they run to the shell.
  vec2 orbit = vec2(cos(2.0 * phase), sin(2.0 * phase)), bulge = p / (0.7 + 0.5 * depth);
  vec2 jitter = vec2(noise(bulge * 2.6 + 2.0 * orbit), noise(bulge * 2.6 - 2.0 * orbit.yx + 9.0));
  vec2 around = normalize(p + 0.3 * r * jitter + 1e-5) * (0.75 + 0.45 * r);
  float arcs = 0.0;
  for (int i = 0; i < 2; i++) {
    float field = noise(around + 60.0 * own + 17.0 * float(i) + 0.7 * (i == 0 ? orbit : orbit.yx));
    float width = 0.012 + 0.5 * fwidth(field);
    float thread = 0.02 * width / (width * width + field * field);
    arcs += (i == 0 ? 1.0 : 0.35) * (thread + 0.25 * exp(-12.0 * abs(field)));
  }

  float rim = abs(r - 1.0);
  vec3 light = (tint + 0.25) * arcs * (1.2 + 1.4 * pow(1.0 - depth, 2.0)) * within;
  light += (tint * (0.1 + 1.1 * pow(1.0 - depth, 2.5)) + inner * max(0.15 + 0.6 * jitter.x, 0.0)) * within;
  light += (inner + 0.35) * (5.0 + sin(9.0 * phase)) * exp(-22.0 * r * r) + inner * exp(-4.0 * r * r);
  light += (tint + 0.3) * exp(-rim / (0.02 + pixel));
  float halo = exp(-4.5 * rim) * smoothstep(0.6, 1.0, r) * (1.0 - smoothstep(1.0, 1.0 / RADIUS, r));
  light += tint * (0.7 + 0.4 * jitter.y) * halo;
  light = 1.0 - exp(-light * intensity);
  float alpha = max(max(light.r, light.g), max(light.b, 0.85 * within));  // the glass is smoky
  gl_FragColor = vec4(light / max(alpha, 1e-4), alpha);
}
