// A pixel is the mean of the texels under it, and never of any outside its own tile, so tiles meet without a seam.

uniform vec4 u_tile;  // its width and height in texels, and the texels to a pixel of the image

#ifdef KEYED
uniform vec4 u_key;
#endif

const float most_taps = 4.0;  // along each axis

vec4 texel_at(ivec2 place) {
  vec4 texel = all(lessThan(place, textureSize(u_input0, 0))) ? texelFetch(u_input0, place, 0) : vec4(0.0);
#ifdef KEYED
  if (distance(texel, u_key) < 0.002) return vec4(0.0);
#endif
  return texel;
}

void main() {
  vec2 place = v_places.xy * u_tile.xy;
  ivec2 corner = ivec2(v_places.zw * u_tile.z + 0.5);
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 reach = max(0.5 * sqrt(across * across + down * down) - 0.004, 0.001);  // less what rounding may add
  vec2 low = clamp(place - reach, vec2(0.0), u_tile.xy - 0.001);
  vec2 high = clamp(place + reach, low + 0.001, u_tile.xy);

  vec2 first = floor(low);
  vec2 count = max(ceil(high) - first, 1.0);
  vec2 taps = min(count, most_taps);
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (float y = 0.0; y < taps.y; ++y) {
    for (float x = 0.0; x < taps.x; ++x) {
      vec2 texel = first + floor((vec2(x, y) + 0.5) * count / taps);
      vec2 overlap = max(min(high, texel + 1.0) - max(low, texel), 1e-4);
      sum += texel_at(corner + ivec2(texel)) * overlap.x * overlap.y;
      total += overlap.x * overlap.y;
    }
  }
  o_color = sum / total * v_color;
}
