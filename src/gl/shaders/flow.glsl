// A texture that slides, and that noise pushes about.

uniform sampler2D u_input1;  // the noise
uniform vec4 u_flow[2];      // the texture's offset and the distortion; the noise's scale and offset

vec2 distortion_at(vec2 place, vec2 variation) {
#ifdef DISTORTION
  vec2 at = place * u_flow[1].xy + u_flow[1].zw + variation;
  return (vec2(texture(u_input1, at).a, texture(u_input1, at + vec2(0.37, 0.61)).a) - 0.5) * 2.0 * u_flow[0].z;
#else
  return vec2(0.0);
#endif
}

vec2 scrolled(vec2 place) {
#ifdef FLOW
  return place + u_flow[0].xy;
#else
  return place;
#endif
}

vec2 flowed(vec2 place) {
  return scrolled(place + distortion_at(place, vec2(0.0)));
}
