void main() {
  o_color = with_back(texture(u_input0, flowed(v_places.xy), mipmap_bias)) * v_color * edge_coverage();
}
