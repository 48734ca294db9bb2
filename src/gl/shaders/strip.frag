// (u, v, s) is the place along the texture, the distance from the middle line, and the half width.

uniform vec4 u_strip[2];  // the softness, the core's share and the cutoff; the core's colour

// How much of a pixel a line covers, whose soft edges take a share of its half width. However thin, it keeps its light.
float line_alpha(float away, float half_width, float pixel) {
  float hard = max(min(half_width, away + 0.5 * pixel) - max(-half_width, away - 0.5 * pixel), 0.0) / pixel;
#ifdef SOFT
  float soft = smoothstep(0.0, 1.0, (half_width - away) / max(u_strip[0].x * half_width, pixel));
  return mix(hard * (1.0 - 0.5 * u_strip[0].x), soft, clamp(u_strip[0].x * half_width / pixel - 0.5, 0.0, 1.0));
#else
  return hard;
#endif
}

void main() {
  float half_width = max(v_places.z, 1e-9);
  float pixel = max(length(vec2(dFdx(v_places.y), dFdy(v_places.y))), 1e-9);
  vec2 place = vec2(v_places.x, 0.5 - 0.5 * v_places.y / max(half_width, 0.5 * pixel));
  vec2 push = distortion_at(place, vec2(0.0));
  float away = abs(v_places.y - 2.0 * push.y * half_width);
  vec4 color = v_color;
#ifdef CORE
  color.rgb = mix(color.rgb, u_strip[1].rgb * color.a, line_alpha(away, half_width * u_strip[0].y, pixel) * u_strip[1].a);
#endif
  color *= line_alpha(away, half_width, pixel);
#ifdef DISTORTION
  color *= clamp((half_width - abs(v_places.y)) / pixel + 1.0, 0.0, 1.0);  // the triangles end there
#endif
#ifdef TEXTURE
  color *= texture(u_input0, scrolled(place + push), mipmap_bias);
#endif
#ifdef CUTOFF
  float alpha = color.a / max(u_pass.z, 1e-6);
  float change = max(length(vec2(dFdx(alpha), dFdy(alpha))), 1e-4);
  color *= clamp((alpha - u_strip[0].z) / change + 0.5, 0.0, 1.0) * min(alpha * 64.0, 1.0) / max(alpha, 1e-6);
#endif
  o_color = color;
}
