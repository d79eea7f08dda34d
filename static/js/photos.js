// The longest side that the server keeps.
const SIDE = 4096;

/**
 * A phone's photo can be over the limit for a file, but the server would keep only this much of it.
 * @param {File} photo
 * @returns {Promise<Blob>} The photo itself, if the browser cannot read it.
 */
export async function shrunk(photo) {
  const picture = await createImageBitmap(photo).catch(() => null);
  if (!picture) return photo;
  const scale = Math.min(1, SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(picture.width * scale);
  canvas.height = Math.round(picture.height * scale);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return new Promise((resolve) => canvas.toBlob((small) => resolve(small ?? photo), "image/jpeg", 0.9));
}
