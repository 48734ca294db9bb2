// Runs in the page: draws with gl-transition, as its README does.
import createTexture from "gl-texture2d";
import transitionModule from "gl-transition";
import { height, width } from "./settings.js";

export function playTransition(gl, transition, images, { progress }) {
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, -1, 4, 4, -1]), gl.STATIC_DRAW);
  const { from, to, ...extras } = Object.fromEntries(Object.entries(images).map(([name, image]) =>
    [name, Object.assign(createTexture(gl, image), { minFilter: gl.LINEAR, magFilter: gl.LINEAR })]));
  transitionModule.default(gl, transition).draw(progress, from, to, width, height, extras);
}
