// An off-screen picture on a mesh, whose u and v are fractions of its sides.

uniform vec4 u_axes[3];  // the two sides and the corner of the mesh at rest in the picture, times w, and w
uniform vec4 u_inset;
uniform vec4 u_share;  // the fractions of the picture that this draw shows; others show the rest

void main() {
  vec2 fraction = v_places.xy;
#ifdef INSET
  fraction = clamp(fraction, u_inset.xy, 1.0 - u_inset.xy);
#endif
  vec3 place = u_axes[0].xyz * fraction.x + u_axes[1].xyz * fraction.y + u_axes[2].xyz;
  vec2 source = place.xy / max(place.z, 1e-6);
  o_color = with_back(sample_of(u_input0, 0, source)) * v_color * edge_coverage();
#ifdef SHARE
  if (any(lessThan(source, u_share.xy)) || any(greaterThanEqual(source, u_share.zw))) discard;
#endif
}
