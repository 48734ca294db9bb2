void main() {
  o_color = texelFetch(u_input0, ivec2(gl_FragCoord.xy), 0) * v_color;
}
