/*{
  "DESCRIPTION": "Plates of cracked crust on flowing lava. Repeats every 8 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "glow_color", "TYPE": "color", "DEFAULT": [1, 0.31, 0.06, 1]},
    {"NAME": "crust_color", "TYPE": "color", "DEFAULT": [0.19, 0.16, 0.18, 1]},
    {"NAME": "zoom", "TYPE": "float", "DEFAULT": 1, "MIN": 0.2, "MAX": 5},
    {"NAME": "melt", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
    {"NAME": "heat", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ],
  "PASSES": [
    {"TARGET": "picture", "WIDTH": "$WIDTH * min(720 / $HEIGHT, 1)", "HEIGHT": "min($HEIGHT, 720)"},
    {}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 8.0;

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

// How far inside a plate with worn corners this is, and the way to its middle.
vec3 plates(vec2 p) {
  vec2 cell = floor(p), middle = vec2(0.0);
  float most = 0.0, sum = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 corner = cell + vec2(i % 3 - 1, i / 3 - 1), to = corner + 0.1 + 0.8 * hash(corner).xy - p;
    float weight = exp2(-22.0 * dot(to, to));
    middle += weight * to;
    sum += weight;
    most = max(most, weight);
  }
  return vec3(log2(most / max(sum - most, 1e-6 * most)) / 44.0, middle / sum);
}

vec3 paint() {
  float lap = fract(TIME / PERIOD), phase = TAU * lap;
  vec2 p = (isf_FragNormCoord - 0.5) * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0) / zoom;
  float pixel = 1.0 / (RENDERSIZE.y * zoom);
  vec2 raft = p + 0.006 * sin(p.yx * 5.0 + phase + vec2(0.0, 1.6));  // the crust heaves
  vec2 warp = vec2(noise(raft * 7.0), noise(raft * 7.0 + 19.0));
  float rough = noise(mat2(19, 14, -14, 19) * raft) + 0.5 * noise(raft * 53.0);
  vec3 plate = plates(raft * 4.6 + 0.3 * warp + 0.06 * rough + 7.0);
  vec3 chip = plates(raft * 13.0 + 0.5 * warp.yx + 0.15 * rough);

  // Two sheets of noise slide downstream, each fading out to start again.
  vec2 ages = fract(2.0 * lap + vec2(0.0, 0.5)), way = vec2(0.9, -0.45), stream = p * 9.0 + 1.3 * warp;
  vec2 sheets = vec2(noise(stream - 3.0 * ages.x * way), noise(stream - 3.0 * ages.y * way + 40.0));
  float flow = dot(sheets, sin(0.5 * TAU * ages));
  float skin = noise(p * 26.0 + 5.0 * flow + 2.0 * warp);

  // The cracks open along a winding river.
  float off = dot(p, vec2(0.45, 0.9)) + 0.13 * sin(3.6 * p.x + 0.6) + 0.12 * warp.x;
  float river = exp(-18.0 * off * off), surge = 0.5 + 0.5 * sin(5.0 * dot(p, way) + 3.0 * warp.y - 2.0 * phase);
  float inside = plate.x - melt * (0.02 + 0.3 * river + 0.04 * warp.y);
  float solid = smoothstep(-1.0, 1.0, inside / (0.008 + 4.0 * pixel));
  float warmth = (0.55 + 0.24 * river + 0.22 * surge + 0.3 * flow) * heat;

  float molten = warmth * (0.85 + 0.9 * smoothstep(0.0, 0.12, -inside)) + heat * (0.3 * flow - 0.6 * abs(skin) + 0.1);
  float inland = max(inside, 0.0);
  float ember = warmth * (0.42 * exp(-26.0 * inland) + 0.2 * exp(-6.0 * inland)) * (1.0 + 0.8 * rough);
  ember += warmth * exp(-26.0 * chip.x) * smoothstep(0.0, 0.9, river * 0.7 + warp.x + 0.2 - inside) * 0.6;
  float t = max(mix(molten, ember, solid), 0.0);
  // As in a black body, the weak channels come late.
  vec3 glow = glow_color.rgb;
  vec3 fire = 1.0 - exp(-2.6 * pow(vec3(t), 3.4 - 1.9 * glow) * glow * (0.3 + 0.7 * glow));

  vec2 tilt = plate.yz * (0.5 + 1.8 * exp(-9.0 * inland)) + 0.55 * chip.yz;
  float lit = 0.62 + 0.62 * dot(tilt, vec2(0.55, -0.8)) + 0.3 * rough + 0.35 * noise(raft * 120.0);
  vec3 rock = crust_color.rgb * max(lit, 0.12) * (1.0 - 0.55 * exp(-22.0 * chip.x)) * solid;
  return rock * (1.0 - fire) + fire;
}

// It is painted at no more than 720 lines, and enlarged.
void main() {
  if (PASSINDEX == 0) gl_FragColor = vec4(paint(), 1.0);
  else gl_FragColor = IMG_THIS_PIXEL(picture);
}
