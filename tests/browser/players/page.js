// Runs in the page, bundled with the players: compares one picture of fxreel's with its player's.
import { playIsf } from "./isf-player.js";
import { canvasOf, differenceOf, imageAt, measure, overBlack, pixelsOfImage, pixelsOfPlayer, sideBySide } from "./pixels.js";
import { playTransition } from "./transition-player.js";

const players = { "gl-transitions": playTransition, "isf": playIsf };

/** Gives the player's `refusal`, or the measures of the difference and, for a mismatch, a `picture`. */
export async function compare({ convention, shader, values, sampleUrls, drawnUrl }) {
  const samples = await Promise.all(sampleUrls.map(imageAt));
  const images = Object.fromEntries(Object.entries(shader.images).map(([name, number]) => [name, samples[number]]));
  const gl = canvasOf().getContext("webgl", { antialias: false });
  if (!gl) throw new Error("this Chromium has no WebGL");
  let played;
  try {
    players[convention](gl, shader.source, images, values);
    played = pixelsOfPlayer(gl);
  } catch (error) {
    const lines = String(error.message).trim().split("\n");
    return { refusal: lines.find((line) => line.startsWith("ERROR")) ?? lines[0] };
  } finally {
    gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
  if (!drawnUrl) return { isMatch: false, share: 1 };

  const drawn = pixelsOfImage(await imageAt(drawnUrl));
  // A page's canvas takes alpha as premultiplied, but ISF's own hosts take it as straight.
  const expected = overBlack(played, convention !== "isf");
  const difference = differenceOf(drawn, expected);
  const measures = measure(difference);
  return {
    ...measures,
    picture: measures.isMatch ? undefined : sideBySide([drawn, expected, difference]),
  };
}
