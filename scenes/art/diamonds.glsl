// A transition for gl-transitions: diamonds grow from left to right.
uniform float rows; // = 6.0

vec4 transition(vec2 uv) {
  vec2 place = uv * vec2(ratio, 1.0) * rows;
  vec2 in_cell = abs(fract(place) - 0.5);
  float size = progress * 2.2 - 1.1 * uv.x - 0.05;
  float edge = fwidth(place.y);
  return mix(getToColor(uv), getFromColor(uv), smoothstep(-edge, edge, in_cell.x + in_cell.y - size));
}
