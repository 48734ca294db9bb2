// A chain of filters in one pass. STEPS lists the functions, each with the index of its first value.
#define STEP(name, at) color = min(name(color, at), most);

void main() {
  float most = u_pass.w > 0.0 ? 1.0 : 1e4;
  vec4 color = min(texel_under(u_input0, 0), most);
  STEPS
  color *= v_color;
  o_color = u_pass.w > 0.0 && !keeps_flat ? dithered(color) : color;
}
