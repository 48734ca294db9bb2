// Applies a light map to what is behind. The map holds the product of (1 - L * colour) over all lights,
// and in alpha the product of (1 - L).

uniform sampler2D u_input1;
uniform vec4 u_map_scale;
uniform vec4 u_color;  // the darkness's, straight; or how bright the glow is, in alpha

// One alpha cannot tint footage that is laid behind later. The tint is exact for footage of this grey.
const float usual_footage = 0.35;

void main() {
  vec4 behind = texel_under(u_input0, 0);
  vec4 map = sample_of(u_input1, 1, pixel_center() * u_map_scale.xy);
  float strength = u_color.a * v_color.a;
#ifdef GLOW
  vec4 color = behind + vec4((1.0 - map.rgb) * strength, 0.0);
#else
  vec4 dark = map * strength;
  vec4 color = vec4(behind.rgb * (1.0 - dark.rgb) + u_color.rgb * dark.a * behind.a, behind.a);
#ifdef COVERS_NOTHING_TOO
  float darkest = max(dark.r, max(dark.g, dark.b));
  color += vec4(u_color.rgb * dark.a + usual_footage * (darkest - dark.rgb), darkest) * (1.0 - behind.a);
#endif
#endif
  // Only where light falls, so that plain darkness stays flat and compresses well.
  o_color = u_pass.w > 0.0 && map.a < 0.9999 ? dithered(color) : color;
}
