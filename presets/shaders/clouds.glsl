/*{
  "DESCRIPTION": "Banks of sunlit cumulus that drift across a sky. Repeats every 12 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "sky_color", "TYPE": "color", "DEFAULT": [0.16, 0.42, 0.8, 1]},
    {"NAME": "horizon_color", "TYPE": "color", "DEFAULT": [0.78, 0.87, 0.95, 1]},
    {"NAME": "light_color", "TYPE": "color", "DEFAULT": [1, 0.96, 0.89, 1]},
    {"NAME": "shade_color", "TYPE": "color", "DEFAULT": [0.5, 0.58, 0.78, 1]},
    {"NAME": "sun", "TYPE": "point2D", "DEFAULT": [0.8, 0.88], "MIN": [0, 0], "MAX": [1, 1]},
    {"NAME": "cover", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1}
  ],
  "PASSES": [
    {"TARGET": "picture", "WIDTH": "$WIDTH * min(540 / $HEIGHT, 1)", "HEIGHT": "min($HEIGHT, 540)"},
    {}
  ]
}*/

const float PERIOD = 12.0;

// Nearly a sine, of turns.
vec4 wave(vec4 turns) {
  vec4 x = fract(turns) * 2.0 - 1.0;
  return 4.0 * x * (1.0 - abs(x));
}

// Gradient noise and its slope, on a lattice that travels `cells` to the right in a lap. Each gradient turns
// as it goes, so the noise repeats in time but not across the sky.
vec3 noise(vec2 p, int cells, float lap) {
  vec2 moved = p - vec2(float(cells) * lap, 0.0), cell = floor(moved), f = moved - cell;
  ivec4 x = ivec4(cell.x) + ivec4(0, 1, 0, 1), y = ivec4(cell.y) + ivec4(0, 0, 1, 1);
  uvec4 h = uvec4((x & cells - 1) + 64 * cells) * 0x9e3779b1u ^ uvec4(y + 4096) * 0x6c8e9cf5u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  vec4 dx = f.x - vec4(0, 1, 0, 1), dy = f.y - vec4(0, 0, 1, 1);
  vec4 spin = vec4(ivec4(h >> 8 & 4095u)) / 4096.0 - 0.5;
  vec4 turn = vec4(ivec4(h >> 20)) / 4096.0 + (0.2 * sign(spin) + 0.5 * spin) * (p.x - dx) / float(cells);
  vec2 s = f * f * (3.0 - 2.0 * f), ds = 6.0 * f * (1.0 - f);
  vec4 gx = wave(turn), gy = wave(turn + 0.25), v = gx * dx + gy * dy;
  vec4 wx = vec4(1.0 - s.x, s.x, 1.0 - s.x, s.x), wy = vec4(1.0 - s.y, 1.0 - s.y, s.y, s.y), w = wx * wy;
  return vec3(dot(v, w), dot(gx, w) + ds.x * dot(v, wy * vec4(-1, 1, -1, 1)),
              dot(gy, w) + ds.y * dot(v, wx * vec4(-1, -1, 1, 1)));
}

// With premultiplied alpha.
vec4 paint() {
  float lap = fract(TIME / PERIOD);
  vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
  vec2 uv = (isf_FragNormCoord - vec2(0.5, 0.0)) * shape, to_sun = (sun - isf_FragNormCoord) * shape;
  float glare = 1.0 / (1.0 + 9.0 * dot(to_sun, to_sun));
  vec3 toward = normalize(vec3(to_sun + vec2(0.0, 0.5), 0.5));

  vec4 result = vec4(0.0);
  for (int bank = 0; bank < 3 && result.a < 0.999; bank++) {  // from near to far
    float far = float(bank) / 2.0;
    vec2 p = uv * mix(2.0, 3.6, far) + vec2(0.0, 17.3 * float(2 - bank));
    vec3 mass = noise(p * vec2(1.0, 1.3), 1, lap);
    float top = mix(0.13, 0.52, far) + 0.8 * (cover - 0.5);
    float body = 0.55 * mass.x + (top - uv.y) * 2.0 - 0.14;
    // Billows: folded noise, with the creases rounded.
    vec2 slope = 0.3 * mass.yz;
    float density = body, height = 0.42, relief = 0.85, lean = 0.12;
    for (int cells = 2; cells <= 32 && density > -1.6 * height; cells *= 2) {
      lean = -lean;  // so that the lattices do not line up
      vec3 n = noise(vec2(p.x + lean * p.y, p.y) * float(cells) + 7.3 * height, cells, lap);
      n.z += lean * n.y;
      float fold = sqrt(n.x * n.x + 0.015);
      density += height * fold;
      slope += relief * n.yz * n.x / fold;
      height *= 0.5;
      relief *= 0.44;
    }
    float facing = dot(normalize(vec3(-slope, 1.3)), toward);
    float light = 0.36 + 0.46 * facing + 0.42 * exp(-5.0 * max(density, 0.0)) - 0.5 * clamp(body, 0.0, 1.0);
    vec3 cloud = mix(shade_color.rgb, light_color.rgb, smoothstep(-0.1, 1.1, light + 0.25 * glare));
    cloud = mix(cloud, horizon_color.rgb, 0.3 * far);
    // Edges are crisp towards the sun, and misty away from it.
    result += vec4(cloud, 1.0) * smoothstep(0.0, 0.16 - 0.1 * facing, density) * (1.0 - result.a);
  }

  vec4 sky = mix(horizon_color, sky_color, smoothstep(0.1, 1.1, uv.y));
  sky.rgb += (1.0 - sky.rgb) * light_color.rgb * (vec3(0.42, 0.5, 0.55) * glare + 0.75 * pow(glare, 16.0));
  return result + vec4(sky.rgb, 1.0) * sky.a * (1.0 - result.a);
}

// Clouds are soft, so they are painted at no more than 540 lines, and enlarged.
void main() {
  if (PASSINDEX == 0) {
    gl_FragColor = paint();
  } else {
    vec4 color = IMG_THIS_PIXEL(picture);
    gl_FragColor = vec4(color.rgb / max(color.a, 1e-4), color.a);
  }
}
