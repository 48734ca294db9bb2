void main() {
  o_color = v_color * sheet_coverage();
}
