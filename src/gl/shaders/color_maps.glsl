// Steps that choose a colour by a level. Their values end with a count, and that many colours with their places.

// Values: its share, and 1 to go by alpha.
vec4 gradient_map(vec4 color, int at) {
  float cover = cover_of(color);
  bool by_alpha = u_values[at].y > 0.0;
  float level = by_alpha ? cover : dot(straight_of(color), luma);
  vec4 mapped = u_values[at + 2];
  for (int i = 1; i < int(u_values[at + 1].x); ++i) {
    float from = u_values[at + 2 * i + 1].x;
    float span = max(u_values[at + 2 * i + 3].x - from, 1e-6);
    mapped = mix(mapped, u_values[at + 2 * i + 2], clamp((level - from) / span, 0.0, 1.0));
  }
  // Nothing stays nothing, even if the first colour is opaque.
  mapped *= by_alpha ? vec4(min(cover * 32.0, 1.0)) : vec4(vec3(cover), color.a);
  return mix(color, mapped, u_values[at].x);
}

// The kernel's alpha, and how much it changes from one pixel to the next.
vec2 field_at(vec2 pixel) {
  vec2 slope = vec2(cover_of(blurred_at(pixel + vec2(0.5, 0.0))) - cover_of(blurred_at(pixel - vec2(0.5, 0.0))),
                    cover_of(blurred_at(pixel + vec2(0.0, 0.5))) - cover_of(blurred_at(pixel - vec2(0.0, 0.5))));
  return vec2(cover_of(blurred_at(pixel)), max(length(slope), 1e-4));
}

float share_above(vec2 field, float level) {
  return clamp((field.x - level) / field.y + 0.5, 0.0, 1.0);
}

// Values: the shade; the way to the light, its share, and 1 to keep the picture's colours.
vec4 threshold(vec4 color, int at) {
  vec4 settings = u_values[at + 1];
  vec2 field = field_at(pixel_center());
  vec4 bands = vec4(0.0);
  for (int i = 0; i < int(u_values[at + 2].x); ++i)
    bands = mix(bands, u_values[at + 2 * i + 3], share_above(field, u_values[at + 2 * i + 4].x));
  if (settings.w > 0.0) bands.rgb *= min(straight_of(blurred()), 1.0);
  if (u_values[at].a > 0.0) {
    vec4 shade = u_values[at] * (1.0 - share_above(field_at(pixel_center() - settings.xy), u_values[at + 4].x));
    bands.rgb = bands.rgb * (1.0 - shade.a) + shade.rgb * bands.a;
  }
  return mix(color, bands, settings.z);
}
