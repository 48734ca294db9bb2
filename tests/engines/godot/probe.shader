// Draws each particle as a cell of 8 pixels, at a place that its numbers hash to. The first pixel counts the
// particles that fell there, and the others hold the last one's x, y, scale and colour in 24 bits each.
shader_type canvas_item;
render_mode skip_vertex_transform, blend_premul_alpha, unshaded;

uniform float top;
uniform int salt;  // or the same particle of all copies would share a cell, whose count stops at 255
varying flat vec4 place;
varying flat vec4 shade;

uint scrambled(uint x) {
	x = (x ^ (x >> uint(16))) * uint(2146121005);
	x = (x ^ (x >> uint(15))) * uint(1221713547);
	return x ^ (x >> uint(16));
}

void vertex() {
	mat4 pose = WORLD_MATRIX * EXTRA_MATRIX;
	float scale = sqrt(length(pose[0].xy)) * sqrt(length(pose[1].xy));
	place = vec4((pose[3].xy + 32768.0) / 65536.0, scale / 1024.0, 0.0);
	shade = (COLOR + 8.0) / 16.0;

	uint key = scrambled(floatBitsToUint(pose[3].x) + scrambled(floatBitsToUint(pose[3].y)));
	key = scrambled(key + floatBitsToUint(scale) + uint(salt));
	key = scrambled(key + floatBitsToUint(INSTANCE_CUSTOM.y));
	key = scrambled(key + floatBitsToUint(COLOR.r) + uint(3) * floatBitsToUint(COLOR.g) + uint(7) * floatBitsToUint(COLOR.b));
	vec2 cell = vec2(float(key % uint(64)) * 8.0, top + float(key / uint(64) % uint(128)));
	VERTEX = scale > 0.0 ? cell + UV * vec2(8.0, 1.0) : vec2(-1.0);  // a dead one has no axes
}

void fragment() {
	int pixel = int(UV.x * 8.0);
	float number = dot(place, vec4(equal(ivec4(pixel), ivec4(1, 2, 3, -1))));
	number += dot(shade, vec4(equal(ivec4(pixel), ivec4(4, 5, 6, 7))));
	uint bits = uint(clamp(number, 0.0, 0.99999) * 16777216.0);
	vec3 bytes = vec3(float(bits >> uint(16)), float((bits >> uint(8)) & uint(255)), float(bits & uint(255)));
	COLOR = pixel == 0 ? vec4(1.0 / 255.0, 0.0, 0.0, 0.0) : vec4(bytes / 255.0, 1.0);
}
