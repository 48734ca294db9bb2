void main() {
  o_color = with_back(texture(u_input0, v_places.xy, mipmap_bias)) * v_color * sheet_coverage();
}
