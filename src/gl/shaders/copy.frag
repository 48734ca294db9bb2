void main() {
  o_color = texel_under(u_input0, 0) * v_color;
}
