uniform vec4 u_corner;  // the pixel under the mask's first

void main() {
  o_color = v_color * texelFetch(u_input0, ivec2(pixel_center() - u_corner.xy), 0).r;
}
