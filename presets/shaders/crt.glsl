/*{
  "DESCRIPTION": "A picture tube: curved glass, scanlines, an aperture grille and glow. Repeats every 4 s.",
  "CATEGORIES": ["Retro", "Stylize"],
  "INPUTS": [
    {"NAME": "inputImage", "TYPE": "image"},
    {"NAME": "curvature", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "lines", "TYPE": "float", "DEFAULT": 90, "MIN": 20, "MAX": 600},
    {"NAME": "scanlines", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1},
    {"NAME": "mask", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1},
    {"NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3}
  ],
  "PASSES": [{"TARGET": "halation", "WIDTH": 96, "HEIGHT": 64}, {}]
}*/

const float TAU = 6.2831853, PERIOD = 4.0;

vec3 signal(vec2 uv) {
  vec4 color = IMG_NORM_PIXEL(inputImage, uv);
  return color.rgb * color.a;
}

// The patterns are single cosines, which fade out before the pixels are too few for them, so there is no moire.
float resolved(float cycles) { return 1.0 - smoothstep(0.3, 0.46, length(vec2(dFdx(cycles), dFdy(cycles)))); }

void main() {
  float aspect = IMG_SIZE(inputImage).x / IMG_SIZE(inputImage).y;
  if (PASSINDEX == 0) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 48; i++) {
      float n = float(i);
      vec3 tap = signal(isf_FragNormCoord + 0.06 * n / 48.0 * vec2(cos(2.4 * n) / aspect, sin(2.4 * n)));
      sum += tap * tap;
    }
    gl_FragColor = vec4(sum / 48.0, 1.0);
    return;
  }

  vec2 flat_place = isf_FragNormCoord * 2.0 - 1.0;
  vec2 p = flat_place * (1.0 + curvature * (0.035 + vec2(0.045, 0.07) * flat_place.yx * flat_place.yx));
  vec2 uv = p * 0.5 + 0.5;
  float row = uv.y * lines, sharp = resolved(row);

  // The beam dwells on each line, and the red and blue guns miss a little.
  vec2 at = vec2(uv.x, (row + 0.8 * sharp * scanlines * sin(TAU * row) / TAU) / lines);
  vec2 miss = vec2((0.15 + 0.2 * dot(p, p)) / (lines * aspect), 0.0);
  vec3 color = signal(at + miss) * vec3(0.85, 0.5, 0.15) + signal(at - miss) * vec3(0.15, 0.5, 0.85);
  vec3 halo = IMG_NORM_PIXEL(halation, uv).rgb;
  color = color + vec3(0.015, 0.02, 0.03) + glow * halo * (0.5 - 0.36 * color);
  color *= 1.0 + 0.05 * pow(0.5 + 0.5 * cos(TAU * (uv.y + fract(TIME / PERIOD))), 8.0);  // the hum bar
  color *= 1.0 - 0.3 * smoothstep(0.3, 2.0, dot(p, p));
  color = min(color, 1.0);

  // Bright lines are wider. Neither pattern passes white, where clipping would add harmonics.
  vec3 swing = scanlines * sharp * color * (0.9 - 0.78 * color);
  color = min(color, 1.0 - swing) - swing * cos(TAU * row);
  float triad = isf_FragNormCoord.x * aspect * lines * 1.8;
  swing = mask * resolved(triad) * color * (0.8 - 0.7 * color);
  color = min(color, 1.0 - swing) + swing * cos(TAU * (triad - vec3(0, 1, 2) / 3.0));

  // The glass has round corners and a sheen, and lights the bezel.
  float corner = 0.1 * min(curvature, 1.5);
  vec2 past = (abs(p) - 1.0) * vec2(aspect, 1.0) + corner;
  float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - corner;
  vec2 sheen = (p - vec2(-0.55, 0.72)) * vec2(1.5, 2.8);
  color += 0.07 * curvature * exp(-dot(sheen, sheen));
  color *= 1.0 - 0.45 * min(curvature, 1.0) * exp(30.0 * min(outside, 0.0));
  float spill = smoothstep(0.0, 0.025, outside) * exp(-22.0 * max(outside, 0.0));
  vec3 bezel = vec3(0.022, 0.022, 0.028) + 0.3 * sqrt(halo) * spill;
  gl_FragColor = vec4(mix(color, bezel, clamp(outside * RENDERSIZE.y * 0.5 + 0.5, 0.0, 1.0)), 1.0);
}
