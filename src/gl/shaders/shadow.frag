// The share of a light's disc that one wall hides from this pixel. It is the difference between two
// figures, one for each end of the wall, so the shares of walls that meet add up with no gap.

uniform vec4 u_source;  // its centre and radius, in pixels

const float least_blur = 0.8;  // pixels either side of a hard shadow's edge

// How much of the disc lies on one side of the line from the pixel through a point, from -0.5 to 0.5.
// The point is given by how far it is along the ray from the source to the pixel, and beside it.
float share_beside(vec2 point, float distance) {
  float blur = max(u_source.z * (distance - point.x), least_blur * point.x);
  float across = clamp(point.y * distance / max(blur, 1e-9), -1.0, 1.0);
  return across * (0.75 - 0.25 * across * across);
}

// The point of the wall nearest to `end` that lies between the source and the pixel.
vec2 in_between(vec2 end, vec2 other, float distance) {
  float along = clamp(end.x, 0.0, distance);
  return along == end.x ? end : vec2(along, mix(end.y, other.y, (along - end.x) / (other.x - end.x)));
}

void main() {
  vec2 pixel = pixel_center() - u_source.xy;
  float distance = max(length(pixel), 1e-6);
  mat2 to_ray = mat2(pixel.x, -pixel.y, pixel.y, pixel.x) / distance;
  vec2 start = to_ray * v_places.xy;
  vec2 end = to_ray * v_places.zw;
  bool between = max(start.x, end.x) > 0.0 && min(start.x, end.x) < distance;
  float hidden = between ? share_beside(in_between(end, start, distance), distance) -
                               share_beside(in_between(start, end, distance), distance)
                         : 0.0;
  // The near and far sides of a loop run opposite ways and hide the same light, so they are summed
  // apart and the larger counts. Red is 1 for a wall of an open path, which counts in both sums.
  o_color = vec4(mix(max(vec2(hidden, -hidden), 0.0), vec2(abs(hidden)), v_color.r), 0.0, 0.0);
}
