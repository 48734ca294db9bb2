// Frosted glass that creeps in from the sides.
shader_type canvas_item;

uniform float progress : hint_range(0.0, 1.0) = 0.6;
uniform vec4 tint : source_color = vec4(0.75, 0.9, 1.0, 1.0);
uniform sampler2D noise : repeat_enable;

void fragment() {
  vec2 place = UV / TEXTURE_PIXEL_SIZE / 256.0;
  float grain = texture(noise, place * 6.0).r;
  float inside = 1.0 - length(UV - 0.5) * 1.5 + 0.3 * texture(noise, place).r;
  float frost = smoothstep(0.0, 0.35, progress * 1.3 - inside);
  vec2 push = (vec2(grain, texture(noise, place * 6.0 + 0.5).r) - 0.5) * 24.0 * TEXTURE_PIXEL_SIZE;
  COLOR = texture(TEXTURE, UV + push * frost);
  COLOR.rgb = mix(COLOR.rgb, tint.rgb, frost * (0.35 + 0.3 * grain));
}
