// A sheet's portrait: tapping it chooses a picture, and the part of it to keep.
import { once } from "./commands.js";
import { on } from "./page.js";
import { upload } from "./uploads.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("crop-dialog"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
const canvas = /** @type {HTMLCanvasElement} */ (dialog.querySelector("canvas"));
const chooser = /** @type {HTMLInputElement} */ (dialog.querySelector("[type=file]"));
const problem = /** @type {HTMLElement} */ (dialog.querySelector(".problem"));
const [zoom, across, down] = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[type=range]")]);
/** @type {HTMLImageElement | null} */
let picture = null;
let address = "";

/** By how much the picture, as it is zoomed, is wider and taller than the frame. */
function spare() {
  const { naturalWidth: width = 1, naturalHeight: height = 1 } = picture ?? {};
  const scale = Math.max(canvas.width / width, canvas.height / height) * zoom.valueAsNumber;
  return [width * scale - canvas.width, height * scale - canvas.height];
}

function draw() {
  const [[x, y], pen] = [spare(), canvas.getContext("2d")];
  const [left, top] = [-x * across.valueAsNumber, -y * down.valueAsNumber];
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  if (picture) pen?.drawImage(picture, left, top, canvas.width + x, canvas.height + y);
}

/** @param {string} source */
async function open(source) {
  const image = Object.assign(new Image(), { src: source });
  picture = await image.decode().then(
    () => image,
    () => null,
  );
  problem.textContent = picture ? "" : "That file is not a PNG, JPEG, WebP or GIF picture.";
  form.reset();
  draw();
  if (!dialog.open) dialog.showModal();
}

async function keep() {
  /** @type {Blob | null} */
  const cropped = await new Promise((resolve) => canvas.toBlob(resolve));
  try {
    await upload(address, cropped);
    dialog.close();
  } catch (error) {
    problem.textContent = /** @type {Error} */ (error).message;
  }
}

on("click", "[data-crop]", (/** @type {HTMLElement} */ { dataset }) => {
  address = dataset.crop ?? "";
  if (dataset.picture) open(dataset.picture);
  else chooser.click();
});
on("click", "#crop-dialog [data-choose]", () => chooser.click());

chooser.addEventListener("change", () => {
  const reader = new FileReader();
  reader.addEventListener("load", () => open(String(reader.result)));
  for (const file of chooser.files ?? []) reader.readAsDataURL(file);
  chooser.value = "";
});

canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
canvas.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
  if (!canvas.hasPointerCapture(pointerId)) return;
  const [[x, y], scale] = [spare(), canvas.width / canvas.clientWidth];
  if (x > 1) across.valueAsNumber -= (movementX * scale) / x;
  if (y > 1) down.valueAsNumber -= (movementY * scale) / y;
  draw();
});

form.addEventListener("input", draw);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (picture) once(form, keep);
});
