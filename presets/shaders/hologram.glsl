/*{
  "DESCRIPTION": "Projects a picture as a flickering hologram over a beam of light. Repeats every 4 s.",
  "CATEGORIES": ["Stylize", "Glitch"],
  "INPUTS": [
    {"NAME": "inputImage", "TYPE": "image"},
    {"NAME": "color", "TYPE": "color", "DEFAULT": [0.16, 0.72, 1, 1]},
    {"NAME": "lines", "TYPE": "float", "DEFAULT": 90, "MIN": 20, "MAX": 600},
    {"NAME": "glitch", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "beam", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "intensity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ],
  "PASSES": [{"TARGET": "halo", "WIDTH": 180, "HEIGHT": 120}, {}]
}*/

const float TAU = 6.2831853, PERIOD = 4.0;

float hash(float a, float b) {
  uint h = uint(a + 7.0) * 0x9e3779b1u ^ uint(b + 3.0) * 0x6c8e9cf5u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  return float(h >> 16) / 65536.0;
}

// Even black art shows a little.
float brightness(vec2 uv) {
  vec4 art = IMG_NORM_PIXEL(inputImage, uv);
  return art.a * (0.12 + 0.88 * dot(art.rgb, vec3(0.3, 0.55, 0.15)));
}

void main() {
  float lap = fract(TIME / PERIOD), phase = TAU * lap;
  vec2 uv = isf_FragNormCoord, unit = vec2(IMG_SIZE(inputImage).y / IMG_SIZE(inputImage).x, 1.0);
  vec2 p = (uv - vec2(0.5, 0.07)) / unit;  // from the projector's lens
  if (PASSINDEX == 0) {  // what is soft: the art's glow, and the beam
    float glow = 0.0;
    for (int i = 0; i < 32; i++)
      glow += brightness(uv + 0.05 * float(i) / 32.0 * unit * vec2(cos(2.4 * float(i)), sin(2.4 * float(i)))) / 32.0;
    float slant = p.x / max(p.y + 0.07, 1e-3);
    float rays = 0.7 + 0.16 * sin(13.0 * slant + phase) + 0.12 * sin(23.0 * slant - 2.0 * phase);
    float cone = (1.0 - smoothstep(0.55, 1.0, abs(slant))) * smoothstep(-0.005, 0.015, p.y) * exp(-4.5 * abs(p.y));
    gl_FragColor = vec4(glow, cone * rays, exp(-length(p / vec2(0.09, 0.025))), 1.0);
    return;
  }

  // Now and then bands of it slip sideways, and a bright scan climbs through it.
  float tick = mod(floor(lap * 60.0 + 0.01), 60.0), burst = step(0.8, hash(floor(tick / 3.0), 1.0));
  float band = hash(floor(uv.y * 23.0 + 4.0 * hash(tick, 2.0)), tick);
  float slip = glitch * burst * step(0.68, band) * (band - 0.84) * 0.22;
  float behind = fract(2.0 * lap - uv.y), scan = exp(-14.0 * behind) * smoothstep(0.0, 0.012, behind);
  vec2 at = uv + unit * vec2(slip + glitch * (0.005 * scan + 0.0008 * sin(50.0 * uv.y + 6.0 * phase)), 0.0);

  float a = brightness(at + unit * vec2(0.0, 0.003));
  float b = brightness(at + unit * vec2(-0.0026, -0.0015)), c = brightness(at + unit * vec2(0.0026, -0.0015));
  float body = (a + b + c) / 3.0, edge = 1.7 * length(vec3(a, b, c) - body);
  vec3 soft = IMG_THIS_PIXEL(halo).rgb;

  float row = uv.y * lines;
  float stripes = 1.0 + 0.6 * cos(TAU * (row - 12.0 * lap)) * (1.0 - smoothstep(0.3, 0.46, fwidth(row)));
  vec3 light = (color.rgb * (1.9 * body * body + 0.15 * body + 1.8 * edge) + 0.4 * edge) * stripes;
  light += color.rgb * color.rgb * 0.8 * soft.r;
  light *= (1.0 + 1.8 * scan) * (1.0 - 0.14 * glitch * hash(tick, 3.0));

  float lens = length(p / vec2(0.075, 0.016));
  vec3 rings = max(1.0 - abs(lens - vec3(0.0, 1.5, 2.2)) * vec3(0.8, 4.5, 5.0), 0.0);
  light += beam * (color.rgb * (1.1 * soft.g + soft.b) + (color.rgb + 0.2) * dot(rings * rings, vec3(5.0, 1.0, 0.4)));

  light = 1.0 - exp(-light * intensity);
  float alpha = max(light.r, max(light.g, light.b));
  gl_FragColor = vec4(light / max(alpha, 1e-4), alpha);
}
