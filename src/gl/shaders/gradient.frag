uniform vec4 u_colors[COLORS];
uniform vec4 u_spans[COLORS - 1];  // where the way to the next colour starts, and one over its length

void main() {
#ifdef RADIAL
  float along = length(v_places.xy);
#else
  float along = 0.5 + v_places.x + v_places.y;
#endif
  vec4 color = u_colors[0];
  for (int i = 0; i < COLORS - 1; ++i) {
    color = mix(color, u_colors[i + 1], clamp((along - u_spans[i].x) * u_spans[i].y, 0.0, 1.0));
  }
  color *= v_color * edge_coverage();
  o_color = mix(color, dithered(color), u_pass.w);
}
