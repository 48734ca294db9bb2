/*{
  "DESCRIPTION": "A turning bubble of hexagonal cells, which ripples where it is hit. Repeats every 6 s.",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    {"NAME": "color", "TYPE": "color", "DEFAULT": [0.16, 0.63, 1, 1]},
    {"NAME": "hit_color", "TYPE": "color", "DEFAULT": [0.35, 0.94, 1, 1]},
    {"NAME": "intensity", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "cells", "LABEL": "Cells between two pentagons", "TYPE": "float", "DEFAULT": 6, "MIN": 2, "MAX": 16},
    {"NAME": "hits", "LABEL": "Strength of the automatic hits", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
    {"NAME": "impact", "LABEL": "Your hit", "TYPE": "point2D", "DEFAULT": [0.3, 0.6], "MIN": [0, 0], "MAX": [1, 1]},
    {"NAME": "ripple", "LABEL": "How far your hit has spread", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1}
  ]
}*/

const float TAU = 6.2831853, PERIOD = 6.0, PHI = 1.618034, RADIUS = 0.82;

// The middle of the cell that a direction falls in, on a subdivided icosahedron, and the angle to its border.
vec4 cell_at(vec3 way) {
  vec3 p = abs(way);
  mat3 face = mat3(PHI, 1, 0, 0, PHI, 1, 1, 0, PHI);
  vec3 w = inverse(face) * p;
  if (w.x < 0.0) face[0] = vec3(-1, 0, PHI);
  else if (w.y < 0.0) face[1] = vec3(PHI, -1, 0);
  else if (w.z < 0.0) face[2] = vec3(0, PHI, -1);
  w = inverse(face) * p;
  w *= round(cells) / (w.x + w.y + w.z);
  vec3 base = floor(w);
  float flip = dot(w - base, vec3(1)) > 1.5 ? -1.0 : 1.0;
  vec3 origin = face * (base + max(-flip, 0.0));
  vec3 a = normalize(origin + flip * face[0]), b = normalize(origin + flip * face[1]);
  vec3 c = normalize(origin + flip * face[2]), other;
  if (dot(p, b - a) > 0.0) other = a, a = b, b = other;
  if (dot(p, c - a) > 0.0) other = a, a = c, c = other;
  return vec4(a * sign(way), min(dot(p, normalize(a - b)), dot(p, normalize(a - c))));
}

vec3 on_sphere(vec2 p) { return normalize(vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)))); }

// A hit's light: on whole cells, and as a thin ring with a flash.
vec2 hit(vec3 place, float age, vec3 normal, vec3 middle) {
  float front = 1.9 * age * (1.0 - 0.3 * age), fade = smoothstep(0.0, 0.04, age) * (1.0 - age) * (1.0 - age);
  float behind = front - distance(middle, place), away = distance(normal, place), ring = 34.0 * (front - away);
  return fade * vec2(smoothstep(-0.08, 0.04, behind) * exp(-7.0 * max(behind, 0.0)),
                     0.7 / (1.0 + ring * ring) + 14.0 * exp(-9.0 * (away + age)));
}

void main() {
  float lap = fract(TIME / PERIOD), phase = TAU * lap;
  vec2 p = (isf_FragNormCoord * 2.0 - 1.0) / RADIUS;
  float r = length(p), pixel = 2.0 / (RADIUS * min(RENDERSIZE.x, RENDERSIZE.y));

  // A fifth of a turn about a corner brings the cells back onto themselves.
  vec3 pole = normalize(vec3(0, PHI, 1));
  vec3 east = vec3(cos(phase / 5.0), sin(phase / 5.0) * vec2(pole.z, -pole.y));
  mat3 turn = mat3(east, pole, cross(east, pole)) * mat3(0.96, 0.28, 0, -0.28, 0.96, 0, 0, 0, 1);
  vec3 normal = on_sphere(p);
  vec4 cell = cell_at(turn * normal);
  float grazing = 1.0 - normal.z, blur = min(0.7 * pixel / max(normal.z, 0.1), 0.05);
  float line = (1.0 - smoothstep(0.004 - blur, 0.004 + blur, cell.w)) * min(0.008 / blur, 1.0);
  float bevel = exp(-7.0 * cells * cell.w);
  // Cells light up whole, but meet smoothly at their borders.
  vec3 middle = mix(normal, cell.xyz * turn, smoothstep(0.0, 0.004 + 2.5 * blur, cell.w));

  vec2 struck = hit(on_sphere((impact * 2.0 - 1.0) / RADIUS), ripple, normal, middle);
  const vec2 places[3] = vec2[](vec2(-0.45, 0.3), vec2(0.55, -0.12), vec2(-0.12, -0.56));
  for (int i = 0; i < 3; i++)
    struck += hits * hit(on_sphere(places[i]), min(2.3 * fract(lap - 0.06 - float(i) / 3.0), 1.0), normal, middle);
  float shimmer = pow(0.5 + 0.5 * sin(2.0 * phase + 5.0 * sin(7.0 * middle.x + 3.0 * middle.z) + 9.0 * middle.y), 6.0);

  float shell = 0.08 + 1.0 * pow(grazing, 2.5) + shimmer * (0.07 + 0.3 * bevel);
  shell += (line + 0.4 * bevel) * (0.2 + 1.3 * grazing);
  vec3 light = color.rgb * shell + hit_color.rgb * (struck.x * (1.0 + 2.6 * bevel + 4.0 * line) + struck.y);
  light += (color.rgb + 0.3) * (0.15 + 0.35 * bevel) * pow(max(dot(normal, vec3(-0.5, 0.66, 0.56)), 0.0), 14.0);
  light *= 1.0 - smoothstep(1.0 - pixel, 1.0 + pixel, r);

  float rim = abs(r - 1.0);
  float flare = 1.0 + 0.25 * sin(4.0 * p.x + 3.0 * p.y + 2.0 * phase) + 2.0 * struck.x * exp(-40.0 * rim);
  light += flare * (color.rgb + 0.35) * 1.3 * exp(-rim / (0.008 + 0.5 * pixel));
  light += flare * color.rgb * 0.7 * exp(-15.0 * rim) * (1.0 - smoothstep(1.0, 1.0 / RADIUS, r));
  light = 1.0 - exp(-1.3 * intensity * light);
  float alpha = max(light.r, max(light.g, light.b));
  gl_FragColor = vec4(light / max(alpha, 1e-4), alpha);
}
