// Where the log is out of sight: a copy of the latest roll of this scene and night.
import { morph } from "../morph.js";
import { kept, on, when } from "../page.js";

const OWED = ".prompt.mine:not(.idle) .primary";
const holder = /** @type {HTMLElement | null} */ (document.querySelector(".latest"));
// Away from the table, an old roll would only be in the way.
let wanted = Boolean(document.querySelector(".tabs"));
// What the result says now. One that is put away comes back if that changes.
let saying = "";
let myTurn = false;

/**
 * What is asked in the dock is not asked again on its card.
 * @param {Element} roll
 */
function copyOf(roll) {
  const copy = /** @type {HTMLElement} */ (roll.cloneNode(true));
  const docked = new Set([...document.querySelectorAll("#asks .request")].map(keyOf));
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const prompt of copy.querySelectorAll(".prompt")) if (docked.has(keyOf(prompt))) prompt.remove();
  copy.querySelector(".tools")?.remove();
  copy.dataset.key = roll.parentElement?.id;
  copy.classList.add("arriving");
  return copy;
}

/** @param {Element} element */
const keyOf = (element) => element.getAttribute("data-key");

/** @param {Element[]} entries */
const rollsIn = (entries) => entries.flatMap((entry) => entry.querySelector(".roll:has(.outcome)") ?? []);

/** A decision that is mine to make stays in view, whoever has rolled since, and on the next night too. */
function latest() {
  const entries = [...document.querySelectorAll(".entries > .entry")];
  const since = entries.slice(entries.findLastIndex((entry) => entry.hasAttribute("data-chapter")) + 1);
  const owing = rollsIn(entries)
    .filter((roll) => roll.querySelector(OWED))
    .map(copyOf);
  const last = rollsIn(since).at(-1);
  return owing.findLast((copy) => copy.querySelector(OWED)) ?? (wanted && last ? copyOf(last) : null);
}

function show() {
  const place = holder?.querySelector(".latest-roll");
  if (!holder || !place) return;
  const copy = latest();
  const owed = Boolean(copy?.querySelector(OWED));
  saying = `${copy?.dataset.key} ${copy?.querySelector(".outcome")?.textContent} ${owed}`;
  const away = kept.get("result") === saying;
  holder.hidden = !copy || (away && !owed);
  holder.classList.toggle("put-away", away);
  const next = /** @type {HTMLElement} */ (place.cloneNode());
  if (copy) next.append(copy);
  morph(place, next);
}

/** @param {string} result */
function putAway(result) {
  kept.set("result", result);
  show();
}

on("click", "[data-dismiss-result]", () => putAway(saying));
on("click", "[data-recall-result]", () => putAway(""));
on("click", "[data-working]", (/** @type {HTMLElement} */ button) => {
  button.ariaPressed = String(button.ariaPressed !== "true");
});
when("log", (/** @type {HTMLElement[]} */ arrived) => {
  wanted ||= arrived.some((entry) => entry.dataset.look === "roll");
  show();
  const before = myTurn;
  myTurn = Boolean(document.querySelector(".turn.yours"));
  // The GM's roll for the table, such as initiative, would contradict "Your turn".
  if (myTurn && !before && holder?.querySelector("header [data-seat=gm]")) putAway(saying);
});
show();
