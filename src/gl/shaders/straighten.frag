// See `shader::Straighten`.

uniform vec4 u_straighten[4];

vec4 picture_at(vec2 fraction) {
  vec3 place = u_straighten[0].xyz * fraction.x + u_straighten[1].xyz * fraction.y + u_straighten[2].xyz;
  return texture(u_input0, clamp(place.xy / place.z, u_straighten[3].xy, u_straighten[3].zw), mipmap_bias);
}

void main() {
  vec2 fraction = gl_FragCoord.xy / u_pass.xy;
  vec4 color = picture_at(fraction);
  float alpha = cover_of(color);
#ifdef KEEPS_PREMULTIPLIED
  o_color = color;
#else
  o_color = vec4(color.rgb / alpha, alpha);
#endif
#ifdef BLEEDS
  vec4 around = vec4(0.0);
  for (int i = 0; i < 9; ++i) around += picture_at(fraction + vec2(i % 3 - 1, i / 3 - 1) / u_pass.xy);
  if (alpha < 1e-3) o_color.rgb = around.rgb / max(max(max(around.r, around.g), max(around.b, around.a)), 1e-6);
#endif
}
