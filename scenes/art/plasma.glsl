// As it would be copied from Shadertoy. A uniform of its own becomes an input.
uniform float bands; // = 3.0

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  for (int fold = 1; fold < 5; ++fold) p += 0.45 / fold * sin(fold * 1.7 * p.yx + iTime + vec2(fold, 0));
  float height = 0.5 + 0.5 * sin(bands * (p.x + p.y));
  vec3 color = mix(vec3(0.07, 0.03, 0.25), vec3(0.95, 0.25, 0.45), smoothstep(0.05, 0.7, height));
  fragColor = vec4(mix(color, vec3(1.0, 0.85, 0.5), smoothstep(0.7, 1.0, height)), 1.0);
}
