// Stands in for a user's program whose picture is in a buffer already.

uniform sampler2D u_image0;

void fx_main() { fx_result = textureLod(u_image0, fx_uv, 0.0); }

