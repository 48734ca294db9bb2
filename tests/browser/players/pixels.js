// Runs in the page: reads, compares and shows pictures, as ImageData.
import { closeLevels, height, match, width } from "./settings.js";

export const canvasOf = (columns = 1) =>
  Object.assign(document.createElement("canvas"), { width: columns * width, height });

export async function imageAt(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

export function pixelsOfImage(image) {
  const context = canvasOf().getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, width, height);
}

/** What the shader wrote, alpha and all, with the top row first. */
export function pixelsOfPlayer(gl) {
  const row = 4 * width;
  const bytes = new Uint8Array(row * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const pixels = new ImageData(width, height);
  for (let y = 0; y < height; ++y) pixels.data.set(bytes.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return pixels;
}

const opaque = (levelAt) => new ImageData(
  Uint8ClampedArray.from({ length: 4 * width * height }, (_, i) => (i % 4 === 3 ? 255 : levelAt(i))), width);

export const overBlack = ({ data }, isPremultiplied) =>
  opaque((i) => (isPremultiplied ? data[i] : data[i] * data[i | 3] / 255));

export const differenceOf = (one, other) => opaque((i) => Math.abs(one.data[i] - other.data[i]));

export function measure({ data }) {
  let [off, most] = [0, 0];
  for (let i = 0; i < data.length; i += 4) {
    const levels = Math.max(data[i], data[i + 1], data[i + 2]);
    if (levels > match.levels) ++off;
    most = Math.max(most, levels);
  }
  const share = off / (width * height);
  return { share, most, isMatch: share <= match.share, isClose: most <= closeLevels };
}

/** A PNG, in base 64. */
export function sideBySide(pictures) {
  const canvas = canvasOf(pictures.length);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  pictures.forEach((picture, column) => context.putImageData(picture, column * width, 0));
  return canvas.toDataURL().split(",")[1];
}
