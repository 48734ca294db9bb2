// One light, as L times its colour, with L alone in alpha. (u, v) is its own space, in radii.

uniform vec4 u_light;  // intensity, falloff, half the cone and its feather in radians

// The shadows come first among the inputs, and then the image.
#ifdef SHADOWS
uniform sampler2D u_input1;
#define u_image u_input1
#else
#define u_image u_input0
#endif

void main() {
  vec2 place = v_places.xy;
#ifdef TEXTURE
  float shape = texture(u_image, 0.5 + vec2(0.5, -0.5) * place, mipmap_bias).a;
#else
  float shape = max(1.0 - length(place), 0.0);
#endif
#ifdef FALLOFF
  shape = shape > 0.0 ? pow(shape, u_light.y) : 0.0;
#endif
  float light = min(u_light.x * shape, 1.0);
#ifdef CONE
  float pixel_angle = length(vec2(length(dFdx(place)), length(dFdy(place)))) / max(length(place), 1e-9);
  float edge = max(u_light.w, min(pixel_angle, u_light.z));
  light *= smoothstep(0.0, edge, u_light.z - atan(abs(place.y), place.x + 1e-9));
#endif
#ifdef SHADOWS
  vec2 hidden = texel_under(u_input0, 0).rg;
  // The shares of many walls may round to a little under 1.
  light *= max(1.0 - 1.001 * max(hidden.x, hidden.y), 0.0);
#endif
  o_color = v_color * light;
}
