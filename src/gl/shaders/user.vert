// Runs the vertex stage of a user's program. The rest is as in common.vert.

uniform vec4 u_pass;
uniform vec4 u_window;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_places;
layout(location = 2) in vec4 a_color;

out vec4 v_places;
out vec4 v_color;  // straight, and without the draw's opacity
out vec3 v_pixel;  // times w, and w

const float nearest_w = 0.01;

void main() {
  fx_stand_at(a_places);
  v_places = a_places;
  v_color = fx_tint = vec4(a_color.rgb / max(a_color.a, 1e-9), a_color.a);
  fx_place = vec3(fx_uv, 1.0);
#ifdef FX_HAS_VERTEX
  fx_main();
#endif
  vec2 moved = fx_place.xy - fx_uv * fx_place.z;
  v_pixel = a_position * fx_place.z + u_user[0].xyz * moved.x + u_user[1].xyz * moved.y;
  float w = v_pixel.z;
  gl_Position = vec4((v_pixel.xy - u_window.xy * w) * 2.0 / u_window.zw - w, w - 2.0 * nearest_w, w);
}
