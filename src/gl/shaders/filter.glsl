// What the steps of a filter share, and those of a film's finish.

uniform vec4 u_values[VALUES];
uniform sampler2D u_input1;  // the kernel's result, such as the picture blurred
uniform vec4 u_level1[3];    // as in blur.frag
uniform sampler2D u_input2;  // the table
uniform vec4 u_area;         // of the picture that may be read

// Pixel art is not dithered into bytes: a cell has one colour, and a palette no others.
bool keeps_flat = false;

vec4 blurred_at(vec2 pixel) {
  vec2 place = clamp(pixel * u_level1[2].z, u_level1[1].xy, u_level1[1].zw);
  return sample_of(u_input1, 1, place * u_level1[2].xy);
}

vec4 blurred() {
  return blurred_at(pixel_center());
}

// From a straight colour, which only floats let past white.
vec4 recolored(vec4 color, vec3 straight) {
  return vec4(clamp(straight, 0.0, u_pass.w > 0.0 ? 1.0 : 1e4) * cover_of(color), color.a);
}

vec3 straight_of(vec4 color) {
  return color.rgb / cover_of(color);
}

vec4 blur(vec4 color, int at) {
  return blurred();
}

// Light adds as the square of a display colour, and saturates as on film, so a glow never clips.
// Values: the glow's colour.
vec4 bloom(vec4 color, int at) {
  vec3 light = color.rgb * color.rgb;
  vec3 glow = blurred().rgb * u_values[at].rgb / 64.0;
  vec3 exposed = glow + 0.5 * glow * glow;
  return vec4(sqrt(light + max(1.0 - light, 0.0) * exposed / (1.0 + exposed)), color.a);
}

// Values: three rows from a pixel to its place around the centre; the colour; where the shade starts,
// one over its width, and 1 if it covers empty pixels too.
vec4 vignette(vec4 color, int at) {
  vec3 pixel = vec3(pixel_center(), 1.0);
  vec2 place = vec2(dot(u_values[at].xyz, pixel), dot(u_values[at + 1].xyz, pixel));
  float away = length(place) / max(dot(u_values[at + 2].xyz, pixel), 1e-9);
  vec4 shape = u_values[at + 4];
  vec4 shade = u_values[at + 3] * smoothstep(0.0, 1.0, (away - shape.x) * shape.y);
  return color * (1.0 - shade.a) + shade * max(color.a, shape.z);
}

// Values: a row for each channel, with a constant.
vec4 matrix(vec4 color, int at) {
  vec4 given = vec4(straight_of(color), 1.0);
  return recolored(color, vec3(dot(u_values[at], given), dot(u_values[at + 1], given), dot(u_values[at + 2], given)));
}

vec4 power(vec4 color, int at) {
  return recolored(color, pow(max(straight_of(color), 1e-9), u_values[at].xxx));
}

// Values: how far below white the curve bends. From there it nears white and never reaches it.
vec4 shoulder(vec4 color, int at) {
  float room = u_values[at].x;
  vec3 straight = straight_of(color);
  vec3 over = max(straight - (1.0 - room), 0.0);
  return recolored(color, straight - over + room * over / (room + over));
}

// Four numbers from -1 to 1 for each cell and seed. Integers give the same on every driver.
vec4 noise_at(uvec2 cell, uint seed) {
  uint bits = cell.x * 0x9e3779b1u + (cell.y + seed) * 0x85ebca77u;
  bits = (bits ^ bits >> 16) * 0x7feb352du + seed;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  bits ^= bits >> 16;
  return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 127.5 - 1.0;
}

// Values: cells to a pixel, the seed, and the deviations of the grey and the coloured part.
vec4 grain(vec4 color, int at) {
  vec4 values = u_values[at];
  // Turned, so that the lattice lines up with no row of pixels.
  vec2 place = mat2(0.8, 0.6, -0.6, 0.8) * pixel_center() * values.x;
  uvec2 cell = uvec2(ivec2(floor(place)) + 65536);
  uint seed = uint(values.y);
  vec2 far = fract(place);
  vec4 noise = mix(mix(noise_at(cell, seed), noise_at(cell + uvec2(1, 0), seed), far.x),
                   mix(noise_at(cell + uvec2(0, 1), seed), noise_at(cell + 1u, seed), far.x), far.y);
  // A mean of cells varies less than one cell. This gives a deviation of 1 everywhere.
  vec2 variance = 1.0 - 2.0 * far * (1.0 - far);
  noise *= inversesqrt(variance.x * variance.y / 3.0);
  // As on film, it is strongest in the middle tones and leaves black and white clean.
  vec3 straight = straight_of(color);
  float tone = clamp(dot(straight, luma), 0.0, 1.0);
  return recolored(color, straight + (noise.a * values.z + noise.rgb * values.w) * (2.0 * sqrt(tone * (1.0 - tone))));
}
