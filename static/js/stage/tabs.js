// Which pane is showing, what is unread in the log, and whether the stage fills the screen.
import { isDrawn } from "../drawn.js";
import { kept, on, when } from "../page.js";

const tabs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[name=tab]")]);
const badge = /** @type {HTMLElement | null} */ (document.querySelector(".unread"));
const enlarge = document.querySelector("[data-enlarge]");
const laptop = matchMedia("(min-width: 1100px)");
let unread = 0;
let myTurn = Boolean(document.querySelector(".turn.yours"));

/** A laptop always shows the stage and the log, so it has no tab for either. */
function showSomething() {
  const offered = tabs.filter((tab) => isDrawn(tab.parentElement));
  if (offered.length && !offered.some((tab) => tab.checked)) offered[0].checked = true;
}

/** @param {number} number */
function count(number) {
  if (!badge) return;
  unread = document.querySelector("#tab-log:checked") ? 0 : number;
  badge.hidden = !unread;
  badge.textContent = String(unread);
}

/** A turn is played from the dock, so a phone goes to it, unless its owner is writing. */
function followTheTurn() {
  const before = myTurn;
  myTurn = Boolean(document.querySelector(".turn.yours"));
  const busy = document.activeElement?.matches("input:not([type=radio]), textarea, select, dialog *");
  if (myTurn && !before && !busy && !laptop.matches) document.getElementById("tab-scene")?.click();
}

/** @param {boolean} large */
function fillTheScreen(large) {
  enlarge?.setAttribute("aria-pressed", String(large));
}

on("change", "[name=tab]", (/** @type {HTMLInputElement} */ tab) => {
  kept.set("tab", tab.id);
  count(unread);
});
on("click", "[data-tab]", (/** @type {HTMLElement} */ button) => {
  fillTheScreen(false);
  document.getElementById(button.dataset.tab ?? "")?.click();
});
on("click", "[data-enlarge]", () => fillTheScreen(enlarge?.ariaPressed !== "true"));
document.addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || document.querySelector("dialog[open], :popover-open");
  if (event.key === "Escape" && !taken) fillTheScreen(false);
});
when("log", (/** @type {HTMLElement[]} */ arrived) => {
  count(unread + arrived.filter((entry) => entry.dataset.look === "say").length);
  followTheTurn();
});

for (const tab of tabs) tab.checked ||= kept.get("tab") === tab.id;
laptop.addEventListener("change", showSomething);
showSomething();
