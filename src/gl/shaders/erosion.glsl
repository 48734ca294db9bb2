// Takes away what lies below a level of a map, and colours the band just above it. `height` is the map less that level.
vec4 eroded(vec4 color, float height, float edge, vec4 edge_color) {
  float pixel = max(length(vec2(dFdx(height), dFdy(height))), 1e-5);
  float band = edge > 0.0 ? 1.0 - smoothstep(0.5 * edge, edge, height) : 0.0;
  vec4 lit = mix(color, vec4(edge_color.rgb * cover_of(color), color.a), band * edge_color.a);
  return lit * clamp(height / pixel + 0.5, 0.0, 1.0);
}
