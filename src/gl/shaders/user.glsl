// Stands before both stages of a user's program; see shader/preludes/host.glsl.

uniform vec4 u_values[FX_VALUES];
uniform vec4 u_user[3];  // its two axes, each with a side of its resolution; the output's corner, and 1 over its size

vec2 fx_uv;
vec4 fx_tint;
vec2 fx_particle;
vec3 fx_place;
vec4 fx_frag_coord;
vec2 fx_screen_uv;
float fx_y_sign;
vec4 fx_result;
int fx_turns;

// GLSL leaves the power of a negative number undefined. Published shaders count on a number, and llvmpipe gives none.
#define FX_POW(T) \
  T fx_pow(T x, T y) { return pow(abs(x), y) * (1.0 - 2.0 * (1.0 - step(0.0, x)) * step(abs(mod(y, 2.0) - 1.0), T(0.0))); }
FX_POW(float) FX_POW(vec2) FX_POW(vec3) FX_POW(vec4)
#define pow fx_pow

// Takes a vertex's u, v, s and t.
void fx_stand_at(vec4 places) {
  fx_particle = vec2(0.0);
#if defined(FX_PARTICLE)
  fx_uv = 0.5 + 0.5 * places.zw;
  fx_particle = places.xy;
#elif defined(FX_STRIP)
  fx_uv = vec2(places.x, 0.5 - 0.5 * places.y / max(places.z, 1e-9));
#else
  fx_uv = places.xy;
#endif
  fx_y_sign = 1.0;
  // A buffer has its rows in the convention's own order.
#if defined(FX_Y_UP) && !defined(FX_BUFFER)
  fx_uv.y = 1.0 - fx_uv.y;
  fx_y_sign = -1.0;
#endif
}

