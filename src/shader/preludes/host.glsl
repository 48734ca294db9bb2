// Stands before every other prelude: what gl/shaders/user.vert and user.frag give a user's code, and take from it.

in vec2 fx_uv;        // the place in the picture, from 0 to 1; y is as its convention has it
in vec4 fx_tint;      // the colour of its layer, particle or strip, with straight alpha
in vec2 fx_particle;  // the share of its life that a particle has lived, and a number of its own from 0 to 1

#ifdef FX_VERTEX
out vec3 fx_place;  // where the vertex goes: an `fx_uv` times w, and w
#else
in vec4 fx_frag_coord;
in vec2 fx_screen_uv;  // from the output's top left
in float fx_y_sign;    // -1 if the convention's y runs against the target's
out vec4 fx_result;

#define gl_FragCoord fx_frag_coord
#define gl_FragColor fx_result
#define gl_TexCoord vec4[](vec4(fx_uv, 0.0, 1.0))
#define dFdy(x) (fx_y_sign * dFdy(x))
#define dFdxFine dFdx
#define dFdyFine dFdy
#define fwidthFine fwidth
#define dFdxCoarse dFdx
#define dFdyCoarse dFdy
#define fwidthCoarse fwidth
#define texture2DLodEXT textureLod
#define texture2DGradEXT textureGrad
#endif

#define fma(a, b, c) ((a) * (b) + (c))
