// Bringing a map from a file: choosing or dropping it, and sending it in pieces.
import { link, on, postHeaders } from "../page.js";
import { isSentence } from "../refusals.js";
import { takeUp } from "./toolbar.js";

// As the server has them.
const LARGEST = 60 * 1024 * 1024;
const PIECE = 2 * 1024 * 1024;
const ATTEMPTS = 3;
const FAILED = "That did not go through. Try again.";

/** @type {File | undefined} */
let dropped;
let busy = false;

const dialog = () => /** @type {HTMLDialogElement | null} */ (document.getElementById("map-file"));

/** @param {string} selector */
const inDialog = (selector) => /** @type {HTMLInputElement} */ (dialog()?.querySelector(selector));

/**
 * A file that was dropped beside the dialog waits there, so that it can still start under fog.
 * @param {File} [file]
 */
function open(file) {
  if (!dialog()?.open) dialog()?.showModal();
  if (busy) return;
  dropped = file;
  inDialog("[data-use]").textContent = `Use ${file?.name}`;
  inDialog("[data-use]").hidden = !file;
  inDialog("[data-choose]").hidden = Boolean(file);
  inDialog("[role=alert]").hidden = true;
  inDialog(file ? "[data-use]" : "[data-choose]").focus();
}

/**
 * @param {string} words
 * @param {number} [share] Left out, the bar only shows that work goes on.
 */
function report(words, share) {
  inDialog("[data-progress]").hidden = !words;
  inDialog("[role=status]").textContent = words;
  if (share === undefined) inDialog("progress").removeAttribute("value");
  else inDialog("progress").setAttribute("value", String(share));
}

/**
 * Rejects with a sentence for the person.
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} attempts
 * @returns {Promise<Response>}
 */
async function request(address, options, attempts) {
  const query = new URLSearchParams({ as: link.as });
  const response = await fetch(`${address}?${query}`, { headers: postHeaders(), ...options }).catch(
    () => null,
  );
  if (response?.ok) return response;
  if (response?.status === 413) throw new Error("A proxy in front of this server refuses uploads of 2 MB.");
  if (response && isSentence(response.status, response.headers.get("Content-Type"))) {
    throw new Error(await response.text());
  }
  if (attempts <= 1) throw new Error(FAILED);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return request(address, options, attempts - 1);
}

/** @param {File} file */
async function upload(file) {
  if (file.size > LARGEST) throw new Error("That file is over the limit of 60 MB.");
  const address = `${dialog()?.dataset.address}${Date.now().toString(36)}`;
  for (let offset = 0; offset < file.size; offset += PIECE) {
    report(`Sending ${file.name}`, offset / file.size);
    await request(
      `${address}/${offset}/`,
      { method: "PUT", body: file.slice(offset, offset + PIECE) },
      ATTEMPTS,
    );
  }
  report("Reading it, and shrinking it if it is large");
  const body = new URLSearchParams({
    name: file.name,
    fogged: inDialog("[name=fogged]").checked ? "yes" : "",
  });
  return (await request(`${address}/${file.size}/`, { method: "POST", body }, 1)).json();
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
    // On a scene's own page, the map lies below the notes. It is drawn a moment after the answer comes.
    setTimeout(() => document.querySelector(".setup .map")?.scrollIntoView({ block: "end" }), 300);
  } catch (error) {
    if (!dialog()?.open) dialog()?.showModal();
    inDialog("[role=alert]").textContent = error instanceof Error ? error.message : FAILED;
    inDialog("[role=alert]").hidden = false;
  } finally {
    busy = false;
    report("");
    // Choosing the same file again, once it is mended, must count as a change.
    inDialog("[type=file]").value = "";
  }
}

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
