/*{
  "DESCRIPTION": "Glowing gas and dark dust among twinkling stars. Repeats every 12 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "gas_color", "TYPE": "color", "DEFAULT": [0.91, 0.19, 0.5, 1]},
    {"NAME": "outer_color", "TYPE": "color", "DEFAULT": [0.09, 0.47, 0.91, 1]},
    {"NAME": "core_color", "TYPE": "color", "DEFAULT": [1, 0.69, 0.38, 1]},
    {"NAME": "intensity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "stars", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "variation", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 100}
  ],
  "PASSES": [
    {"TARGET": "cloud", "WIDTH": "$WIDTH * min(480 / $HEIGHT, 1)", "HEIGHT": "min($HEIGHT, 480)"},
    {}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 12.0;

vec3 hash(vec2 cell) {
  uvec2 c = uvec2(ivec2(cell) + 4096);
  uint h = c.x * 0x9e3779b1u ^ c.y * 0x6c8e9cf5u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  h ^= h >> 16;
  return vec3(ivec3(h >> 22, h >> 12 & 1023u, h >> 2 & 1023u)) / 1024.0;
}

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

// Each octave is stirred another way.
float fbm(vec2 p, vec2 stir) {
  float sum = 0.0, height = 1.0;
  for (int i = 0; i < 6; i++) {
    sum += height * noise(p + stir);
    p = mat2(1.7, 1.2, -1.2, 1.7) * p + 5.3;
    stir *= -1.15;
    height *= 0.58;
  }
  return sum;
}

// At most one star in a cell. One that is smaller than a pixel spreads, and keeps its light.
vec3 star_field(vec2 p, float cells, float radius, float spikes, float lap) {
  p *= cells;
  vec3 h = hash(floor(p) + cells);
  vec2 to = abs(fract(p) - 0.25 - 0.5 * h.xy);
  float own = radius * cells * (0.35 + 0.65 * h.z), pixel = 0.55 * cells / RENDERSIZE.y;
  float spread = own * own + pixel * pixel, r2 = dot(to, to);
  float light = 2.0 * own * own / spread * exp(-r2 / spread);
  if (spikes > 0.0) {
    float thin = min(to.x, to.y), reach = max(1.0 - 4.0 * sqrt(r2), 0.0);
    float spike = 0.6 * reach * exp(-thin * thin / (0.08 * own * own + pixel * pixel));
    light += spikes * h.z * reach * reach * (spike + 2.5 * own * own / (r2 + own * own));
  }
  float twinkle = 0.5 + abs(fract(lap * floor(2.0 + 4.0 * h.y) + 13.0 * h.x) - 0.5);
  return light * twinkle * h.z * h.z * mix(vec3(0.6, 0.78, 1.0), vec3(1.0, 0.82, 0.62), fract(9.0 * h.x));
}

// The colour of the gas, and how many of the far stars show through it.
vec4 gas_at(vec2 uv, vec2 orbit) {
  vec2 p = uv + 3.7 * variation;
  vec2 warp = vec2(noise(p * 2.3 + 0.12 * orbit + 11.0), noise(p * 2.3 - 0.12 * orbit.yx + 31.0));
  float gas = fbm(p * 2.4 + 0.45 * warp + 3.0, 0.07 * orbit);
  float dust = fbm(p * 3.1 - 0.5 * warp.yx + 0.25 * gas + 47.0, 0.05 * orbit.yx);

  // The cloud lies along a diagonal, hottest in its middle.
  vec2 q = mat2(0.9, -0.44, 0.44, 0.9) * uv + 0.2 * warp;
  float band = exp(-dot(q * q, vec2(0.7, 8.0))), core = exp(-dot(q * q, vec2(9.0, 26.0)));
  float glow = exp(2.1 * gas), side = smoothstep(-0.35, 0.4, q.y * 1.3 - 0.5 * q.x + 0.45 * gas);
  vec3 light = mix(gas_color.rgb, outer_color.rgb, side) * (0.6 * band * band + 0.3 * band + 0.035) * glow;
  light += core_color.rgb * 0.85 * core * glow;

  // Dust hides what is behind it, and its edges catch the light.
  float thick = dust + 0.26 - 1.7 * abs(q.y + 0.1 + 0.16 * q.x);
  float clear = exp(-2.9 * smoothstep(-0.06, 0.55, thick));
  light = light * clear + mix(gas_color.rgb, core_color.rgb, 0.6) * band * 0.35 * exp(-14.0 * abs(thick - 0.02));
  light = light * intensity + vec3(0.008, 0.01, 0.035);
  return vec4(1.0 - exp(-1.25 * light), clear * (0.4 + 0.6 * band));
}

// The gas is painted at no more than 480 lines, and the stars at full size.
void main() {
  float lap = fract(TIME / PERIOD);
  vec2 uv = (isf_FragNormCoord - 0.5) * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0), p = uv + 3.7 * variation;
  vec2 orbit = vec2(cos(TAU * lap), sin(TAU * lap));
  if (PASSINDEX == 0) {
    gl_FragColor = gas_at(uv, orbit);
  } else {
    vec4 gas = IMG_THIS_PIXEL(cloud);
    vec3 far = star_field(p, 47.0, 0.001, 0.0, lap) + star_field(p, 15.0, 0.0018, 0.0, lap);
    vec3 light = stars * (1.8 * far * gas.a + 3.5 * star_field(p + 0.004 * orbit, 3.0, 0.004, 1.0, lap));
    gl_FragColor = vec4(1.0 - (1.0 - gas.rgb) / (1.0 + light + light * light), 1.0);
  }
}
