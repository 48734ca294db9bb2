// Lays the first input over the second in a mode that no pair of factors gives. FORMULA names its function,
// which takes straight colours: the one behind, and the one on top.

uniform sampler2D u_input1;

vec3 hard_light(vec3 behind, vec3 top) {
  return mix(2.0 * behind * top, 1.0 - 2.0 * (1.0 - behind) * (1.0 - top), greaterThan(top, vec3(0.5)));
}

vec3 soft_light(vec3 behind, vec3 top) {
  vec3 lifted = mix(((16.0 * behind - 12.0) * behind + 4.0) * behind, sqrt(behind), greaterThan(behind, vec3(0.25)));
  vec3 room = mix(behind * (1.0 - behind), lifted - behind, greaterThan(top, vec3(0.5)));
  return behind + (2.0 * top - 1.0) * room;
}

vec3 overlay(vec3 behind, vec3 top) { return hard_light(top, behind); }
vec3 darken(vec3 behind, vec3 top) { return min(behind, top); }
vec3 lighten(vec3 behind, vec3 top) { return max(behind, top); }
vec3 color_dodge(vec3 behind, vec3 top) { return min(behind / max(1.0 - top, 1e-6), 1.0); }
vec3 color_burn(vec3 behind, vec3 top) { return 1.0 - color_dodge(1.0 - behind, 1.0 - top); }
vec3 difference(vec3 behind, vec3 top) { return abs(behind - top); }
vec3 exclusion(vec3 behind, vec3 top) { return behind + top - 2.0 * behind * top; }
vec3 subtract(vec3 behind, vec3 top) { return max(behind - top, 0.0); }

void main() {
  vec4 top = texel_under(u_input0, 0);
  vec4 behind = texel_under(u_input1, 1);
  float top_cover = cover_of(top);
  float behind_cover = cover_of(behind);
  vec3 both = FORMULA(clamp(behind.rgb / behind_cover, 0.0, 1.0), clamp(top.rgb / top_cover, 0.0, 1.0));
  o_color = vec4(top.rgb * (1.0 - behind_cover) + behind.rgb * (1.0 - top_cover) + both * top_cover * behind_cover,
                 top.a + behind.a * (1.0 - top.a));
}
