// Values: three rows from a pixel to its place in the layer, with the level and the edge; the centre and the
// map's scale; the sweep's slope, share and whether it is radial; the edge's colour; the map's offset.
// effects/dissolve.cpp has the same field, for the particles that are born on its edge.
vec4 dissolve(vec4 color, int at) {
  vec3 pixel = vec3(pixel_center(), 1.0);
  vec2 place = vec2(dot(u_values[at].xyz, pixel), dot(u_values[at + 1].xyz, pixel));
  place = place / max(dot(u_values[at + 2].xyz, pixel), 1e-9) - u_values[at + 3].xy;
  vec4 sweep = u_values[at + 4];
  float way = sweep.w > 0.0 ? length(place * sweep.xy) : 0.5 + dot(place, sweep.xy);
  float map = dot(textureLod(u_input2, 0.5 + u_values[at + 6].xy + place * u_values[at + 3].zw, 0.0).rgb, luma);
  float height = mix(map, clamp(way, 0.0, 1.0), sweep.z) - u_values[at].w;
  return eroded(color, height, u_values[at + 1].w, u_values[at + 5]);
}
