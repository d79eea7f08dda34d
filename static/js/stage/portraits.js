// A portrait, enlarged by whoever asks for it, or for everyone when the GM shows it.
import { on, when } from "../page.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("portrait-dialog"));

/** @param {HTMLElement} button */
function enlarge({ dataset }) {
  const title = /** @type {HTMLElement} */ (dialog.querySelector(".title"));
  title.textContent = dataset.name ?? "";
  dialog.querySelector("img")?.remove();
  dialog.append(Object.assign(new Image(), { src: dataset.portrait, alt: `A portrait of ${dataset.name}` }));
  if (!dialog.open) dialog.showModal();
}

on("click", "[data-portrait]", enlarge);

/** @type {Element | undefined} */
let shown;
when("log", (/** @type {HTMLElement[]} */ arrived) => {
  shown = arrived.flatMap((entry) => entry.querySelector("[data-portrait]") ?? []).at(-1);
});

when("update", (/** @type {{ whole?: boolean }} */ { whole }) => {
  // A whole update brings only history. Someone who is writing keeps their place, and has the log.
  const busy = document.activeElement?.matches("input:not([type=radio]), textarea, dialog:not(.portrait) *");
  if (shown instanceof HTMLElement && !whole && !busy) enlarge(shown);
  shown = undefined;
});
