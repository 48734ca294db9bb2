uniform int PASSINDEX;
uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform vec4 DATE;
uniform int FRAMEINDEX;

vec2 isf_FragNormCoord = fx_uv;
#define vv_FragNormCoord isf_FragNormCoord
#define isf_FragCoord floor(fx_uv * RENDERSIZE)

vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 place) { return textureLod(image, place, 0.0); }
vec4 IMG_PIXEL(sampler2D image, vec2 pixel) { return IMG_NORM_PIXEL(image, pixel / IMG_SIZE(image)); }
vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return IMG_NORM_PIXEL(image, fx_uv); }
#define IMG_THIS_PIXEL IMG_THIS_NORM_PIXEL

#ifdef FX_VERTEX
vec4 fx_position = vec4(fx_uv * 2.0 - 1.0, 0.0, 1.0);
#define gl_Position fx_position
void isf_vertShaderInit() {}
#define vv_vertShaderInit isf_vertShaderInit
#define main fx_vertex
#endif

FX_SOURCE

#ifdef FX_VERTEX
#undef main
void main() {
  fx_vertex();
  fx_place = vec3((fx_position.xy + fx_position.w) * 0.5, fx_position.w);
}
#endif
