// Bringing a map from a file: choosing or dropping it, and sending it in pieces.
import { on, when } from "../page.js";
import { FAILED, request, sendInPieces, showProgress } from "../pieces.js";
import { terrain } from "./camera.js";
import { takeUp } from "./toolbar.js";

// As the server has it.
const LARGEST = 60 * 1024 * 1024;

/** @type {File | undefined} */
let dropped;
let busy = false;
// Whether a first map was asked for on this page, and has yet to be drawn.
let awaited = false;

const dialog = () => /** @type {HTMLDialogElement | null} */ (document.getElementById("map-file"));

/** @param {string} selector */
const inDialog = (selector) => /** @type {HTMLInputElement} */ (dialog()?.querySelector(selector));

/**
 * A file that was dropped beside the dialog waits there, so that it can still start under fog.
 * @param {File} [file]
 */
function open(file) {
  if (!dialog()?.open) dialog()?.showModal();
  awaited = !terrain();
  if (busy) return;
  dropped = file;
  inDialog("[data-use]").textContent = `Use ${file?.name}`;
  inDialog("[data-use]").hidden = !file;
  inDialog("[data-choose]").hidden = Boolean(file);
  inDialog("[role=alert]").hidden = true;
  inDialog(file ? "[data-use]" : "[data-choose]").focus();
}

/** @param {File} file */
async function upload(file) {
  if (file.size > LARGEST) throw new Error("That file is over the limit of 60 MB.");
  const report = (/** @type {number} */ share) => showProgress(dialog(), `Sending ${file.name}`, share);
  const address = await sendInPieces(dialog()?.dataset.address ?? "", file, report);
  showProgress(dialog(), "Reading it, and shrinking it if it is large");
  const body = new URLSearchParams({
    name: file.name,
    fogged: inDialog("[name=fogged]").checked ? "yes" : "",
  });
  return (await request(address, { method: "POST", body }, 1)).json();
}

/** @param {File | undefined} file */
async function send(file) {
  if (!file || busy) return;
  open();
  busy = true;
  try {
    const { walls, squares } = await upload(file);
    dialog()?.close();
    takeUp("setup", squares || walls ? "start" : "grid");
  } catch (error) {
    if (!dialog()?.open) dialog()?.showModal();
    inDialog("[role=alert]").textContent = error instanceof Error ? error.message : FAILED;
    inDialog("[role=alert]").hidden = false;
  } finally {
    busy = false;
    showProgress(dialog(), "");
    // Choosing the same file again, once it is mended, must count as a change.
    inDialog("[type=file]").value = "";
  }
}

// On a scene's own page, the map lies below the notes.
when("update", () => {
  if (!awaited || !terrain()) return;
  awaited = false;
  document.querySelector(".setup .map")?.scrollIntoView({ block: "end" });
});

on("click", "[data-map-file]", () => open());
on("click", "#map-file [data-choose]", () => inDialog("[type=file]").click());
on("click", "#map-file [data-use]", () => send(dropped));
on("click", "#map-file [data-move]", () => dialog()?.close());
on("change", "#map-file [type=file]", (/** @type {HTMLInputElement} */ input) => send(input.files?.[0]));

for (const type of ["dragover", "drop"]) {
  on(type, ".scene, .setup, #map-file", (/** @type {Element} */ _, /** @type {DragEvent} */ event) => {
    if (!dialog() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (type === "drop" && dialog()?.open) send(file);
    else if (type === "drop") open(file);
  });
}
