// From a picture twice as large, the linear filter gives the mean of the four pixels under this one.
void main() {
  o_color = sample_of(u_input0, 0, pixel_center() / u_pass.xy) * v_color;
}
