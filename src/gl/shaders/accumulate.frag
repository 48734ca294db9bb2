// From a picture twice as large, the linear filter gives the mean of the four pixels under this one.
void main() {
  o_color = texture(u_input0, gl_FragCoord.xy / u_pass.xy) * v_color;
}
