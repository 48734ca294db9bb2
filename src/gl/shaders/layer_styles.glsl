// Steps that add what they find around each pixel.

// Values: the colour; the offset and the gain.
vec4 halo(vec4 color, int at) {
  float spread = cover_of(blurred_at(pixel_center() - u_values[at + 1].xy)) * u_values[at + 1].z;
  return color + u_values[at] * min(spread, 1.0) * (1.0 - color.a);
}

// Values: the light's colour. It saturates as on film.
vec4 rays(vec4 color, int at) {
  vec3 light = 1.0 - exp(-blurred().rgb * u_values[at].rgb);
  return vec4(color.rgb + max(1.0 - color.rgb, 0.0) * light, color.a);
}

vec4 picture_at(vec2 pixel) {
  return sample_of(u_input0, 0, clamp(pixel, u_area.xy + 0.5, u_area.zw - 0.5) / u_pass.xy);
}

// Values: the centre and the shift; the spread. The spectrum is taken in five parts, so a wide fringe stays smooth.
vec4 aberration(vec4 color, int at) {
  vec2 pixel = pixel_center();
  vec2 way = (pixel - u_values[at].xy) * u_values[at + 1].x + u_values[at].zw;
  vec4 red = picture_at(pixel - way);
  vec4 yellow = picture_at(pixel - 0.5 * way);
  vec4 cyan = picture_at(pixel + 0.5 * way);
  vec4 blue = picture_at(pixel + way);
  vec2 r = mix(red.ra, yellow.ra, 0.25);
  vec2 g = mix(color.ga, 0.5 * (yellow.ga + cyan.ga), 0.25);
  vec2 b = mix(blue.ba, cyan.ba, 0.25);
  return vec4(r.x, g.x, b.x, max(r.y, max(g.y, b.y)));
}
