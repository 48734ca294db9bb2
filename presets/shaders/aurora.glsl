/*{
  "DESCRIPTION": "Curtains of aurora, clear between them. Repeats every 10 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "hem_color", "TYPE": "color", "DEFAULT": [0.19, 1, 0.56, 1]},
    {"NAME": "middle_color", "TYPE": "color", "DEFAULT": [0.06, 0.63, 0.82, 1]},
    {"NAME": "top_color", "TYPE": "color", "DEFAULT": [0.75, 0.19, 0.94, 1]},
    {"NAME": "height", "TYPE": "float", "DEFAULT": 1, "MIN": 0.2, "MAX": 3},
    {"NAME": "intensity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ],
  "PASSES": [
    {"TARGET": "glow", "WIDTH": "$WIDTH * min(400 / $HEIGHT, 1)", "HEIGHT": "min($HEIGHT, 400)"},
    {}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 10.0;

// Value noise along x, from 0 to 1, whose knots each rise and fall once in a turn.
float rays(float x, float turns) {
  uvec2 h = uvec2(ivec2(floor(x)) + ivec2(4096, 4097)) * 0x9e3779b1u;
  h = (h ^ h >> 15) * 0x5d2b7a63u;
  vec2 knots = smoothstep(0.0, 0.5, abs(fract(vec2(ivec2(h >> 16)) / 65536.0 + turns) - 0.5));
  return mix(knots.x, knots.y, smoothstep(0.0, 1.0, fract(x)));
}

vec3 curtains() {
  float lap = fract(TIME / PERIOD), phase = TAU * lap;
  vec2 uv = (isf_FragNormCoord - vec2(0.5, 0.0)) * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
  float x = (uv.x - 0.15) / (1.0 - 0.3 * uv.y);  // the rays meet far overhead

  vec3 light = vec3(0.0);
  for (int i = 0; i < 4; i++) {
    float n = float(i), far = n / 3.0;
    float s = x * (1.0 + 0.3 * n) + 2.9 * n;
    // Where the sheet turns edge-on its rays crowd, its hem steps, and it is brighter.
    float bend = 4.6 * s + 1.3 * sin(2.1 * s - phase + n) + phase;
    float along = s + 0.125 * sin(bend) + 0.02 * sin(3.0 * bend - phase);
    float edge_on = 0.5 + 0.5 * cos(bend);
    float hem = mix(0.5, 0.17, far) + x * vec4(0.17, -0.12, 0.07, -0.04)[i];
    hem += mix(0.1, 0.035, far) * (sin(4.0 * along + 1.7 * n) + 0.35 * sin(11.0 * along - phase));

    float broad = rays(along * 11.0, lap), narrow = rays(along * 37.0, -2.0 * lap);
    float hair = mix(rays(along * 95.0, 3.0 * lap), 0.5, smoothstep(0.4, 1.0, fwidth(along) * 95.0));
    float streak = 0.4 * broad + 0.38 * narrow + 0.22 * hair;
    float up = (uv.y - hem + 0.012 * streak) / (mix(0.3, 0.14, far) * height);

    float sheet = smoothstep(-0.07, 0.07, up) * exp(-max(up, 0.0) * mix(3.6, 1.3, streak));
    sheet *= mix(0.75, 0.2 + 1.5 * streak * streak, smoothstep(-0.35, 0.35, up));
    sheet *= 0.5 + 1.1 * edge_on * edge_on;
    vec3 color = mix(hem_color.rgb, middle_color.rgb, smoothstep(0.1, 0.8, up));
    color = mix(color, 1.9 * top_color.rgb, smoothstep(0.4, 1.4, up));
    color += 0.16 * exp(-60.0 * up * up);
    float presence = smoothstep(-0.95, 0.7, sin(2.2 * x + 2.3 * n + 1.6 + 0.8 * sin(phase + 2.0 * n)));
    float haze = 0.075 / (1.0 + 5.0 * (up - 0.2) * (up - 0.2));
    light += (color * sheet + haze * mix(hem_color.rgb, middle_color.rgb, 0.6)) * presence * mix(2.3, 0.9, far);
  }
  return 1.0 - exp(-light * intensity);
}

// The light is soft, so it is painted at no more than 400 lines, and enlarged.
void main() {
  if (PASSINDEX == 0) {
    gl_FragColor = vec4(curtains(), 1.0);
  } else {
    vec3 light = IMG_THIS_PIXEL(glow).rgb;
    float alpha = max(light.r, max(light.g, light.b));
    gl_FragColor = vec4(light / max(alpha, 1e-4), alpha);
  }
}
