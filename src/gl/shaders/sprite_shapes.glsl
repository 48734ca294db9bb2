// A sprite's total light must not change as it moves between pixels, or it shimmers.

// A box of the given size, spread over a whole pixel on any side that is shorter. Its total is exact.
float small_box(vec2 from_center, vec2 size) {
  vec2 spread = max(size, 1.0);
  return box_coverage(from_center + 0.5 * spread, spread, vec2(1.0)) * (size.x * size.y) / (spread.x * spread.y);
}

#if defined(SQUARE)

float shape_alpha(vec2 from_center, vec2 half_size) { return small_box(from_center, 2.0 * half_size); }

#elif defined(SHAPE)

const float pi = 3.1415927;

// Each shape has a `mean`, its share of the box around it, and a `shape`, which is its alpha. A half size's y is
// the radius, and its x is longer if the sprite is stretched.

float disc(vec2 from_center, vec2 half_size) {
#ifdef STRETCHED
  vec2 place = from_center / half_size;
  float out_by = length(place);
  return clamp((1.0 - out_by) * (out_by + 1e-6) / (length(place / half_size) + 1e-9) + 0.5, 0.0, 1.0);
#else
  // The smooth rim adds pi/12 to the area, so the radius gives that up.
  return clamp(sqrt(max(half_size.y * half_size.y - 1.0 / 12.0, 0.0)) + 0.5 - length(from_center), 0.0, 1.0);
#endif
}

#if defined(DISC)
const float mean = pi / 4.0;
float shape(vec2 from_center, vec2 half_size) { return disc(from_center, half_size); }

#elif defined(SOFT_DISC)
const float mean = pi / 12.0;
float shape(vec2 from_center, vec2 half_size) { return max(1.0 - length(from_center / half_size), 0.0); }

#elif defined(RING)
const float hole = 0.8;
const float mean = pi / 4.0 * (1.0 - hole * hole);
float shape(vec2 from_center, vec2 half_size) {
  return max(disc(from_center, half_size) - disc(from_center, hole * half_size), 0.0);
}

#elif defined(STAR)
#define FINE_DETAIL
const float notch = 0.45;
const vec2 to_notch = notch * vec2(0.5877853, 0.8090170);  // 36 degrees from the tip, which is at (0, 1)
const float mean = 5.0 * to_notch.x / 4.0;
float shape(vec2 from_center, vec2 half_size) {
  vec2 place = from_center / half_size;
  float from_tip = abs(mod(atan(place.x, 1e-9 - place.y) + pi / 5.0, 2.0 * pi / 5.0) - pi / 5.0);
  vec2 folded = length(place) * vec2(sin(from_tip), cos(from_tip));
  float outside = dot(folded - vec2(0.0, 1.0), normalize(vec2(1.0 - to_notch.y, to_notch.x)));
  return clamp(0.5 - outside * half_size.y, 0.0, 1.0);
}

#elif defined(SPARK)
#define FINE_DETAIL
const float mean = 0.0773;
float shape(vec2 from_center, vec2 half_size) {
  vec2 place = min(abs(from_center / half_size), 1.0);
  vec2 width = max(1.0 / half_size.yx, 0.12);  // a ray under a pixel wide is spread over one
  vec2 rays = (1.0 - place) * (1.0 - place) * max(1.0 - place.yx / width, 0.0) * 0.12 / width;
  float core = max(1.0 - length(place) / 0.6, 0.0);
  return min(rays.x + rays.y + core * core, 1.0);
}
#endif

// The side of the square that stands in for a small sprite, in radii.
#ifdef SOFT_DISC
const float side = 1.7724539 * 0.75;
#else
const float side = 1.7724539;
#endif

float shape_alpha(vec2 from_center, vec2 half_size) {
  float large = shape(from_center, half_size);
#ifdef FINE_DETAIL
  large = mix(disc(from_center, half_size) * mean * 4.0 / pi, large, clamp(0.5 * half_size.y - 1.0, 0.0, 1.0));
#endif
  float small = small_box(from_center, half_size * side) * mean * 4.0 / (side * side);
#ifdef STRETCHED
  float along = from_center.x / half_size.x;
  float streak = small_box(from_center, half_size * vec2(2.0, side)) * mean * 3.0 / side * max(1.0 - along * along, 0.0);
  small = mix(small, streak, clamp(0.5 * (half_size.x - half_size.y) - 1.0, 0.0, 1.0));
#endif
  // At a few pixels across, a square of equal light looks the same as the shape and is steadier.
  return mix(small, large, clamp(half_size.y - 1.0, 0.0, 1.0));
}

#endif
