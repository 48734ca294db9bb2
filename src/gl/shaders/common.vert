uniform vec4 u_pass;  // the target's width and height, the draw's opacity, 1 if the target holds bytes
uniform vec4 u_window;  // the part of the target that its texture holds: a corner and a size

layout(location = 0) in vec3 a_position;  // pixels times w, and w
layout(location = 1) in vec4 a_places;
layout(location = 2) in vec4 a_color;

out vec4 v_places;
out vec4 v_color;

const float nearest_w = 0.01;

void main() {
  // Pixel row 0 is GL's row 0, so what is read back is already top row first.
  float w = a_position.z;
  gl_Position = vec4((a_position.xy - u_window.xy * w) * 2.0 / u_window.zw - w, w - 2.0 * nearest_w, w);
  v_places = a_places;
  v_color = a_color * u_pass.z;
}
