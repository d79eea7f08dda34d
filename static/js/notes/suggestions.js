// Offers names while someone types [[ in a text that can hold links.
import { fragment } from "../fragments.js";
import { on, place } from "../page.js";

const BOXES =
  "textarea:not([readonly]), .composer [name=text], input:is([data-path$='.description'], [data-path*='.note'], [name=description])";
const OPENED = /\[\[([^[\]|\n]{0,100})$/;
const DICE = /^\d*d[\d%]+[-+\d ]*$/i;
const list = /** @type {HTMLElement} */ (document.getElementById("suggestions"));

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */
/** @type {Box | null} */
let box = null;

const options = () => [...list.querySelectorAll("button")];
const isOpen = () => list.matches(":popover-open");

/** @param {Box} field */
const typed = (field) => field.value.slice(0, field.selectionStart ?? 0).match(OPENED)?.[1];

function close() {
  if (isOpen()) list.hidePopover();
  box?.removeAttribute("aria-activedescendant");
  box = null;
}

/**
 * The line that the caret is on, from the height of a copy that holds the text before it.
 * @param {Box} field
 */
function lineOf(field) {
  const { left, top, bottom, width } = field.getBoundingClientRect();
  if (field instanceof HTMLInputElement) return { left, top, bottom };
  const { font, padding, lineHeight } = getComputedStyle(field);
  const copy = document.createElement("div");
  Object.assign(copy.style, {
    font,
    padding,
    lineHeight,
    width: `${width}px`,
    position: "fixed",
    whiteSpace: "pre-wrap",
  });
  copy.textContent = field.value.slice(0, field.selectionStart);
  document.body.append(copy);
  const end = Math.min(bottom, top + copy.offsetHeight - field.scrollTop);
  copy.remove();
  return { left, top: end - 36, bottom: end };
}

/** @param {number} chosen */
function highlight(chosen) {
  for (const [place, option] of options().entries()) option.ariaSelected = String(place === chosen);
  box?.setAttribute("aria-activedescendant", options()[chosen].id);
}

/** @param {HTMLButtonElement} option */
function take(option) {
  const [field, start] = [box, box && typed(box)];
  close();
  if (!field || typeof start !== "string") return;
  const caret = field.selectionStart ?? 0;
  const rest = field.value.slice(caret).match(/^[^[\]|\n]*\]\]/)?.[0] ?? "";
  field.setRangeText(`${option.value}]]`, caret - start.length, caret + rest.length, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Until the server answers, Enter must not take what only fitted the letters before.
 * @param {string} start
 */
function narrow(start) {
  if (!isOpen()) return;
  for (const option of options()) {
    if (!option.textContent?.toLowerCase().includes(start.toLowerCase())) option.remove();
  }
  if (options().length) highlight(0);
  else close();
}

on("input", BOXES, async (/** @type {Box} */ field) => {
  const start = typed(field);
  if (start === undefined || DICE.test(start)) return close();
  narrow(start);
  const found = await fragment(list, `reading/suggestions/?${new URLSearchParams({ q: start })}`);
  if (typed(field) !== start || field !== document.activeElement) return;
  if (!found?.firstElementChild) return close();
  // Whatever is outside an open dialog cannot be pressed.
  const parent = field.closest("dialog") ?? document.body;
  if (list.parentElement !== parent) parent.append(list);
  box = field;
  list.replaceChildren(found);
  if (!isOpen()) list.showPopover();
  place(list, lineOf(field));
  highlight(0);
});

// Before the box's own keys, which would send the message or close the dialog.
document.addEventListener(
  "keydown",
  (event) => {
    if (!isOpen() || event.target !== box || event.isComposing) return;
    const [all, step] = [options(), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    const chosen = all.findIndex((option) => option.ariaSelected === "true");
    if (step) highlight((chosen + step + all.length) % all.length);
    else if (event.key === "Enter" || event.key === "Tab") take(all[chosen]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// The box keeps the focus, and a phone its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
on("click", "#suggestions button", take);
on("focusout", BOXES, close);
