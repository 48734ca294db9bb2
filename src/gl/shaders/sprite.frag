#if defined(TEXTURE)

void main() {
  vec2 half_size = v_places.xy;
  vec2 from_center = v_places.zw;
  vec4 texel = texture(u_input0, 0.5 + 0.5 * from_center / half_size, mipmap_bias);
  o_color = texel * v_color * small_box(from_center, 2.0 * half_size);
}

#elif defined(FLIP_BOOK)

uniform vec4 u_cells;  // columns and rows

void main() {
  vec2 place = v_places.zw;
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 half_size = inversesqrt(across * across + down * down);
  int frame = int(v_places.x + 0.5);
  vec2 cell = vec2(frame % int(u_cells.x), frame / int(u_cells.x));

  // Neither the mipmap's level nor the filter may reach into the next frame.
  vec2 texels = vec2(textureSize(u_input0, 0)) / u_cells.xy;
  float coarsest = max(floor(log2(min(texels.x, texels.y))), 0.0);
  float level = clamp(log2(0.5 * texels.y / half_size.y) + mipmap_bias, 0.0, coarsest);
  vec2 inset = min(0.5 * exp2(ceil(level)) / texels, 0.5);
  vec2 uv = (cell + clamp(0.5 + 0.5 * place, inset, 1.0 - inset)) / u_cells.xy;
  o_color = textureLod(u_input0, uv, level) * v_color * small_box(place * half_size, 2.0 * half_size);
}

#else

void main() { o_color = v_color * shape_alpha(v_places.zw, v_places.xy); }

#endif
