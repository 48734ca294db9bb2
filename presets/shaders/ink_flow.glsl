/*{
  "DESCRIPTION": "Three inks that a swirling current carries and folds. It has feedback, so it never repeats.",
  "CATEGORIES": ["Generator", "Feedback"],
  "INPUTS": [
    {"NAME": "color_1", "TYPE": "color", "DEFAULT": [0.94, 0.22, 0.47, 1]},
    {"NAME": "color_2", "TYPE": "color", "DEFAULT": [0.22, 0.25, 0.78, 1]},
    {"NAME": "color_3", "TYPE": "color", "DEFAULT": [0.09, 0.72, 0.82, 1]},
    {"NAME": "swirl", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "amount", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "fade", "LABEL": "Fading, a second", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 3}
  ],
  "PASSES": [
    {"TARGET": "current", "FLOAT": true, "WIDTH": 144, "HEIGHT": 96},
    {"TARGET": "ink", "PERSISTENT": true, "FLOAT": true,
     "WIDTH": "min(360 * $WIDTH / $HEIGHT, 1080)", "HEIGHT": 360},
    {}
  ]
}*/

vec2 shape() { return vec2(IMG_SIZE(ink).x / IMG_SIZE(ink).y, 1.0); }

// The curl of a sum of travelling waves, which swirls without gathering. In heights a second.
vec2 curl(vec2 p) {
  vec2 velocity = vec2(0.0);
  float frequency = 6.5, strength = 0.105;
  for (int i = 0; i < 14; i++) {
    float n = float(i);
    vec2 way = vec2(cos(2.4 * n), sin(2.4 * n));
    velocity += vec2(way.y, -way.x) * strength * cos(frequency * dot(p, way) + n * n + TIME * (0.25 + 0.05 * n));
    frequency *= 1.2;
    strength *= 0.87;
  }
  return velocity * swirl;
}

vec2 velocity_at(vec2 uv) { return IMG_NORM_PIXEL(current, uv).xy; }
vec3 ink_at(vec2 uv) { return IMG_NORM_PIXEL(ink, uv).rgb; }

// How much of each ink is let in, a second: from two wandering nozzles each, in drops.
vec3 poured(vec2 uv, float time) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 2; i++) {
    vec3 turn = vec3(0.0, 2.1, 4.2) + 3.3 * float(i) + time * (i == 0 ? 0.5 : -0.33);
    vec2 reach = i == 0 ? vec2(0.15, 0.17) : vec2(0.34, 0.32);
    vec3 x = (uv.x - 0.5 - reach.x * cos(turn)) * shape().x, y = uv.y - 0.5 - reach.y * sin(turn);
    vec3 drop = max(1.0 - (x * x + y * y) / 0.017, 0.0);
    vec3 pulse = max(sin(7.0 * time + vec3(0, 2, 4) + 3.0 * float(i)) - 0.2, 0.0);
    sum += drop * drop * (0.6 + 15.0 * pulse * pulse * pulse);
  }
  return amount * sum;
}

// Linear filtering blurs a little on each tick; taking that much blur away again keeps the threads fine.
vec3 carried(vec2 uv) {
  vec2 texel = 1.0 / IMG_SIZE(ink), f = fract(uv / texel - 0.5), blur = 0.46 * f * (1.0 - f);
  vec3 middle = ink_at(uv);
  vec3 left = ink_at(uv - vec2(texel.x, 0)), right = ink_at(uv + vec2(texel.x, 0));
  vec3 down = ink_at(uv - vec2(0, texel.y)), up = ink_at(uv + vec2(0, texel.y));
  vec3 sharp = middle + blur.x * (2.0 * middle - left - right) + blur.y * (2.0 * middle - down - up);
  vec3 least = min(min(left, right), min(down, up)), most = max(max(left, right), max(down, up));
  return clamp(sharp, min(middle, least), max(middle, most));
}

void main() {
  vec2 uv = isf_FragNormCoord;
  if (PASSINDEX == 0) {
    gl_FragColor = vec4(curl((uv - 0.5) * shape()) / shape(), 0.0, 1.0);
  } else if (PASSINDEX == 1) {
    float span = abs(TIMEDELTA);
    vec3 held = carried(uv - TIMEDELTA * velocity_at(uv)) * exp(-fade * span) + poured(uv, TIME) * span;
    // The first tick traces the current backwards, so that it starts in full flow.
    for (int i = 0; i < (FRAMEINDEX == 0 ? 100 : 0); i++) {
      float age = float(i) / 20.0;
      held += poured(uv, TIME - age) * exp(-fade * age) / 20.0;
      uv -= velocity_at(uv) / 20.0;
    }
    gl_FragColor = vec4(held, 1.0);
  } else {
    // Each ink lies in veils along its contours, as in marbling. Inks that meet mix as pigments do.
    vec3 depth = sqrt(max(ink_at(uv), 0.0)), level = 6.5 * depth;
    vec3 vein = 0.5 + 0.5 * cos(6.2831853 * level);
    vein = mix(vein * vein * vein, vec3(0.31), smoothstep(0.12, 0.4, fwidth(level)));
    vec3 held = depth * (0.12 + 0.42 * depth + 0.3 * vein * smoothstep(0.05, 0.2, depth));
    held *= vec3(color_1.a, color_2.a, color_3.a);
    float total = held.x + held.y + held.z;
    vec3 shares = held / max(total, 1e-5) * (0.75 + 0.6 * total);
    vec3 color = pow(color_1.rgb * 0.96 + 0.04, shares.xxx) * pow(color_2.rgb * 0.96 + 0.04, shares.yyy) *
                 pow(color_3.rgb * 0.96 + 0.04, shares.zzz);
    gl_FragColor = vec4(color, 1.0 - exp(-2.6 * total));
  }
}
