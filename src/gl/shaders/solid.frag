void main() {
  o_color = v_color * edge_coverage();
}
