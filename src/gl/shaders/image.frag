void main() {
  o_color = texture(u_input0, v_places.xy, mipmap_bias) * v_color * sheet_coverage();
}
