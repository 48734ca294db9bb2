// Runs the fragment stage of a user's program.

in vec3 v_pixel;

uniform vec4 u_probe;  // if above 0, it draws only whether its loops took more turns than this

float fx_coverage() {
#if defined(FX_PARTICLE)
  vec2 across = dFdx(fx_uv);
  vec2 down = dFdy(fx_uv);
  return box_coverage(fx_uv, vec2(1.0), max(sqrt(across * across + down * down), 1e-9));
#elif defined(FX_STRIP)
  float pixel = max(length(vec2(dFdx(v_places.y), dFdy(v_places.y))), 1e-9);
  return box_coverage(vec2(v_places.y + v_places.z, 0.5), vec2(2.0 * v_places.z, 1.0), vec2(pixel, 1.0));
#else
  return edge_coverage();
#endif
}

void main() {
  fx_stand_at(v_places);
  float coverage = fx_coverage();
  // A smooth edge reaches a little past its picture.
#if defined(FX_STRIP)
  fx_uv.y = clamp(fx_uv.y, 0.0, 1.0);
#elif defined(FX_PARTICLE) || defined(SMOOTH_EDGES)
  fx_uv = clamp(fx_uv, 0.0, 1.0);
#endif
  vec2 resolution = vec2(u_user[0].w, u_user[1].w);
  fx_frag_coord = vec4(fx_uv * resolution, 0.5, 1.0);
#ifdef FX_ON_PIXELS
  fx_frag_coord.xy = floor(fx_frag_coord.xy) + 0.5;
#endif
  fx_screen_uv = (v_pixel.xy / v_pixel.z - u_user[2].xy) * u_user[2].zw;
  fx_tint = v_color;
  fx_result = vec4(0.0);
  fx_turns = 0;

  fx_main();

#ifdef FX_BUFFER
  o_color = fx_result;
#else
  // Light may pass white only where the target holds it.
  float most = u_pass.w > 0.0 ? 1.0 : 1000.0;
  vec4 color = clamp(mix(fx_result, vec4(0.0), isnan(fx_result)), vec4(0.0), vec4(vec3(most), 1.0));
#ifdef FX_OPAQUE
  color.a = 1.0;
#endif
#ifdef FX_Y_UP  // Godot's shaders get the tint, and do with it as they like
  color *= v_color;
#endif
#ifndef FX_PREMULTIPLIED
  color.rgb *= color.a;
#elif defined(FX_Y_UP)
  color.rgb *= v_color.a;
#endif
  o_color = color * (coverage * u_pass.z);
#endif
#ifdef FX_LOOPS
  if (u_probe.x > 0.0) o_color = vec4(float(float(fx_turns) > u_probe.x));
#endif
}
