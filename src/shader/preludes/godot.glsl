// Both stages of a canvas_item shader. There are no lights, so what only they would read goes nowhere.

const float PI = 3.141592653589793;
const float TAU = 6.283185307179586;
const float E = 2.718281828459045;

uniform float TIME;
uniform sampler2D TEXTURE;
uniform vec2 TEXTURE_PIXEL_SIZE;
uniform vec2 SCREEN_PIXEL_SIZE;
uniform vec2 fx_box;
uniform vec4 fx_pose;
uniform vec4 fx_origin;

const bool AT_LIGHT_PASS = false;
const vec4 REGION_RECT = vec4(0.0, 0.0, 1.0, 1.0);
const vec4 MODULATE = vec4(1.0);
vec2 UV = fx_uv;
vec4 COLOR = fx_tint;
vec2 VERTEX = (fx_uv - 0.5) * fx_box;

#ifdef FX_VERTEX

mat4 MODEL_MATRIX = mat4(fx_pose.xy, 0, 0, fx_pose.zw, 0, 0, 0, 0, 1, 0, fx_origin.xy, 0, 1);
mat4 SCREEN_MATRIX = mat4(2.0 / fx_origin.z, 0, 0, 0, 0, 2.0 / fx_origin.w, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1);
const mat4 CANVAS_MATRIX = mat4(1.0);
const mat4 EXTRA_MATRIX = mat4(1.0);
#define WORLD_MATRIX MODEL_MATRIX
#define PROJECTION_MATRIX SCREEN_MATRIX
vec4 INSTANCE_CUSTOM = vec4(0.0, fx_particle, 1.0);
const int INSTANCE_ID = 0;
int VERTEX_ID = fx_uv.x < 0.5 ? int(fx_uv.y > 0.5) : 3 - int(fx_uv.y > 0.5);
float POINT_SIZE = 1.0;
const vec4 CUSTOM0 = vec4(0.0);
const vec4 CUSTOM1 = vec4(0.0);

out vec4 godot_shift;  // of the UV and of the vertex
out vec4 godot_color;

#else

uniform sampler2D SCREEN_TEXTURE;
uniform sampler2D NORMAL_TEXTURE;

#ifdef FX_GODOT_3
vec2 SCREEN_UV = vec2(fx_screen_uv.x, 1.0 - fx_screen_uv.y);
#else
vec2 SCREEN_UV = fx_screen_uv;
#endif
vec4 FRAGCOORD = vec4(SCREEN_UV / SCREEN_PIXEL_SIZE, 0.5, 1.0);
vec2 POINT_COORD = fx_uv;
vec3 NORMAL = vec3(0.0, 0.0, 1.0);
vec3 NORMAL_MAP = vec3(0.5, 0.5, 1.0);
float NORMAL_MAP_DEPTH = 1.0;
#define NORMALMAP NORMAL_MAP
#define NORMALMAP_DEPTH NORMAL_MAP_DEPTH
vec2 SHADOW_VERTEX;
vec3 LIGHT_VERTEX;
const vec4 SPECULAR_SHININESS = vec4(1.0);

// There are no occluders, so every place is far from one.
vec2 screen_uv_to_sdf(vec2 uv) { return uv / SCREEN_PIXEL_SIZE; }
vec2 sdf_to_screen_uv(vec2 place) { return place * SCREEN_PIXEL_SIZE; }
float texture_sdf(vec2 place) { return 16384.0; }
vec2 texture_sdf_normal(vec2 place) { return vec2(0.0, 1.0); }

#ifdef FX_HAS_VERTEX
in vec4 godot_shift;
in vec4 godot_color;
#endif

#endif

FX_SOURCE

void main() {
#ifdef FX_VERTEX
  vec2 fx_at_rest = VERTEX;
#ifdef FX_FROM_WORLD
  VERTEX = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
#endif
  vertex();
#ifdef FX_TO_WORLD
  VERTEX = (inverse(MODEL_MATRIX) * vec4(VERTEX, 0.0, 1.0)).xy;
#endif
  fx_place = vec3(VERTEX / fx_box + 0.5, 1.0);
  godot_shift = vec4(UV - fx_uv, VERTEX - fx_at_rest);
  godot_color = COLOR;
#else
#ifdef FX_HAS_VERTEX
  UV += godot_shift.xy;
  VERTEX += godot_shift.zw;
  COLOR = godot_color;
#endif
#ifdef FX_STARTS_TEXTURED
  COLOR *= texture(TEXTURE, UV);
#endif
#ifdef FX_HAS_FRAGMENT
  fragment();
#endif
  fx_result = COLOR;
#endif
}
