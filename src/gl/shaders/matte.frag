// From the picture without some nodes to the picture with them, as far as their mask says.

uniform sampler2D u_input1;
uniform sampler2D u_input2;

void main() {
  vec4 mask = clamp(texel_under(u_input2, 2), 0.0, 1.0);
#ifdef LUMA
  float share = dot(mask.rgb, luma);
#else
  float share = max(max(mask.r, mask.g), max(mask.b, mask.a));  // added light has colour but no alpha
#endif
#ifdef INVERT
  share = 1.0 - share;
#endif
  o_color = mix(texel_under(u_input1, 1), texel_under(u_input0, 0), share);
}
