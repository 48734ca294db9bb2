// From half floats to bytes.
void main() {
  vec4 color = clamp(texel_under(u_input0, 0), 0.0, 1.0);
  // A half float keeps 11 bits. What is that near to a whole level is that level, so flat colour stays flat.
  vec4 nearest = floor(color * 255.0 + 0.5) / 255.0;
  o_color = mix(dithered(color), nearest, lessThanEqual(abs(color - nearest), nearest / 1024.0));
}
