// A particle on any quad; see `shader::Particle`.

uniform sampler2D u_input2;   // the backdrop
uniform sampler2D u_input3;   // the map that dissolves it
uniform vec4 u_book;          // columns, rows, and the frames of one animation
uniform vec4 u_erosion[2];    // the levels at its start and end, the edge and the map's scale; the edge's colour
uniform vec4 u_refraction[2];  // the area that may be read; how far it bends

float share_in(float code) {
  return clamp((fract(code) - 0.01) / 0.98, 0.0, 1.0);
}

#ifndef SHAPE
// Neither the mipmap's level nor the filter may reach into the next frame.
vec4 frame_texel(int frame, vec2 fraction, vec2 half_size) {
  vec2 cell = vec2(frame % int(u_book.x), frame / int(u_book.x));
  vec2 texels = vec2(textureSize(u_input0, 0)) / u_book.xy;
#ifdef PIXEL_ART
  return texelFetch(u_input0, ivec2(cell * texels + clamp(fraction * texels + 0.004, vec2(0.5), texels - 0.5)), 0);
#else
  vec2 density = 0.5 * texels / half_size;
  float coarsest = max(floor(log2(min(texels.x, texels.y))), 0.0);
  float level = clamp(log2(max(density.x, density.y)) + mipmap_bias, 0.0, coarsest);
  vec2 inset = min(0.5 * exp2(ceil(level)) / texels, 0.5);
  return textureLod(u_input0, (cell + clamp(fraction, inset, 1.0 - inset)) / u_book.xy, level);
#endif
}

vec4 book_texel(vec2 fraction, vec2 half_size) {
#ifdef FLOW
  fraction = fract(scrolled(clamp(fraction, 0.0, 0.9999)));
#endif
  int frame = int(abs(v_places.x));
  vec4 texel = frame_texel(frame, fraction, half_size);
#ifdef BLENDS
  int next = v_places.x < 0.0 ? frame - frame % int(u_book.z) : frame + 1;
  texel = mix(texel, frame_texel(next, fraction, half_size), share_in(abs(v_places.x)));
#endif
  return texel;
}
#endif

void main() {
  vec2 place = v_places.zw;
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 half_size = inversesqrt(max(across * across + down * down, 1e-12));
  vec2 variation = fract(floor(v_places.y) * vec2(0.7548777, 0.5698403));
  vec2 pushed = place + 2.0 * distortion_at(0.5 + 0.5 * place, variation);
#ifdef SHAPE
  vec4 art = vec4(shape_alpha(pushed * half_size, half_size));
#else
  vec4 art = book_texel(0.5 + 0.5 * pushed, half_size) * small_box(place * half_size, 2.0 * half_size);
#endif
  vec4 color = art * v_color;
#ifdef EROSION
  vec4 erosion = u_erosion[0];
  float map = dot(texture(u_input3, 0.5 + 0.5 * place * erosion.w + variation * sign(1.0 - erosion.w)).rgb, luma);
  color = eroded(color, map - mix(erosion.x, erosion.y, share_in(v_places.y)), erosion.z, u_erosion[1]);
#endif
#ifdef REFRACTION
  // It pushes what is behind it outwards, the more the more opaque it would be, and tints that.
  vec2 outward = vec2(dot(place, across), dot(place, down));
  outward *= min(length(place) * 4.0, 1.0) / max(length(outward), 1e-12);
  vec2 pixel = pixel_center() - outward * u_refraction[1].x * color.a;
  vec4 behind = sample_of(u_input2, 2, clamp(pixel, u_refraction[0].xy + 0.5, u_refraction[0].zw - 0.5) / u_pass.xy);
  color = vec4(behind.rgb * (1.0 - color.a + color.rgb), behind.a) * min(color.a * 32.0, 1.0);
#endif
  o_color = color;
}
