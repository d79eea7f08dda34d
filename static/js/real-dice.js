// Asks for the faces of dice that were rolled on a real table.
import { on } from "./page.js";

const dialog = document.getElementById("dice-dialog");
const form = dialog.querySelector("form");
const buttons = dialog.querySelector("[data-faces]");
const mistake = dialog.querySelector("[data-mistake]");
const MOST_BUTTONS = 20;
let wanted;

const typed = () => form.elements.faces.value.replaceAll("−", "-").split(/[\s,;]+/).filter(Boolean).map(faceOf);

/** As the dice show it: 00 on percentile dice, 0 on a d10, and a bare sign on Fudge dice. */
function faceOf(text) {
  if (wanted.low === -1 && ["+", "-"].includes(text)) return Number(`${text}1`);
  const isTop = wanted.low === 1 && wanted.high === 10 ** text.length && /^0+$/.test(text);
  return isTop ? wanted.high : Number(text);
}

/** Resolves with the faces; with none if the server should roll after all; with null if cancelled. */
export function askForFaces(die) {
  wanted = die;
  form.reset();
  mistake.textContent = dialog.returnValue = "";
  const purpose = die.purpose ? ` for ${die.purpose}` : "";
  dialog.querySelector("[data-wanted]").textContent = `Roll ${die.count} × ${die.name}${purpose}, and give what each shows.`;
  const sides = die.high - die.low + 1;
  buttons.replaceChildren(...Array.from({ length: sides > MOST_BUTTONS ? 0 : sides }, (_, i) => side(die, i)));
  dialog.showModal();
  (buttons.firstElementChild ?? form.elements.faces).focus();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve({ typed: typed(), server: [] }[dialog.returnValue] ?? null);
  });
}

function side(die, index) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  const symbol = die.symbols?.[index];
  button.textContent = button.dataset.face = die.low + index;
  if (!symbol) return button;
  button.ariaLabel = `${button.dataset.face}: ${symbol}`;
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.innerHTML = "<use/>";
  if (symbol !== "blank") picture.firstChild.setAttribute("href", `${buttons.dataset.sprite}#${symbol}`);
  button.append(picture);
  return button;
}

on("click", "[data-face]", (button) => {
  form.elements.faces.value = `${form.elements.faces.value} ${button.dataset.face}`.trim();
  if (typed().length === wanted.count) form.requestSubmit(form.querySelector("[value=typed]"));
});

form.addEventListener("submit", (event) => {
  const faces = typed();
  const possible = (face) => Number.isInteger(face) && face >= wanted.low && face <= wanted.high;
  if (event.submitter?.value === "server" || (faces.length === wanted.count && faces.every(possible))) return;
  event.preventDefault();
  mistake.textContent = `Give ${wanted.count} of the numbers from ${wanted.low} to ${wanted.high}.`;
});
