// The dock: choosing a target from the stage or with the arrows, and opening and closing More.

import { turn } from "../dials.js";
import { isDrawn } from "../drawn.js";
import { dials, on, when } from "../page.js";
import { openMenu } from "./menu.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const dock = () => document.getElementById("dock");
const aimedAt = () => document.querySelector(".target[aria-pressed=true]");
let actor = dock()?.dataset.actor ?? "";
let lastActor = actor;
// The target's id, for as long as it is in the fight.
let standing = "";
/** @type {Element | null} */
let current = null;

/**
 * @param {string} character
 * @returns {HTMLElement | null}
 */
export const targetButton = (character) => document.querySelector(`.target[data-key="${character}"]`);

/**
 * The first tap on an opponent aims at it, and any other tap opens the character's menu.
 * @param {Element} token
 * @param {string} character
 */
export function tapped(token, character) {
  const button = targetButton(character);
  const aims = button?.matches(".opponent, .dock:has([aria-expanded=true]) *");
  if (aims && button?.ariaPressed !== "true") button?.click();
  else openMenu(token, character);
}

function closeMore() {
  if (dials.get("dial.more") === "1") turn("more", 0);
}

/** A target is let go when it falls, when another character acts, and when a turn begins out of its reach. */
function forgetAStaleTarget() {
  const [now, target] = [dock()?.dataset.actor ?? "", aimedAt()];
  const key = target?.getAttribute("data-key") ?? "";
  const fell = key === standing && target?.matches(".out");
  const begins = now && now !== actor && (now !== lastActor || !document.querySelector(".dock-lead"));
  if ((fell || begins) && dials.get("dial.target")) turn("target", "");
  [actor, lastActor] = [now, now || lastActor];
  if (target) standing = target.matches(".out") ? "" : key;
}

function markTheStage() {
  const target = aimedAt();
  for (const token of document.querySelectorAll(".cast .token, .map-token")) {
    token.classList.toggle("aimed", token.getAttribute("data-key") === target?.getAttribute("data-key"));
  }
  const step = document.querySelector(".strip .order [aria-current]");
  if (step !== current) step?.scrollIntoView({ block: "nearest", inline: "center" });
  current = step;
}

on("click", "[data-character-menu]", (/** @type {HTMLElement} */ button, /** @type {Event} */ event) => {
  event.preventDefault();
  const character = button.dataset.characterMenu ?? "";
  if (button.matches(".cast .token")) tapped(button, character);
  else openMenu(button, character);
});

on("keydown", ".targets", (/** @type {HTMLElement} */ _, /** @type {KeyboardEvent} */ event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".target")]);
  const offered = all.filter(isDrawn);
  const place = offered.indexOf(/** @type {HTMLElement} */ (event.target));
  const step = place < 0 ? Math.max(0, STEPS[event.key]) : STEPS[event.key];
  offered.at((place + step) % offered.length)?.focus();
});

on("keydown", ".dock", (/** @type {HTMLElement} */ _, /** @type {KeyboardEvent} */ event) => {
  if (event.key === "Escape" && !document.querySelector(":popover-open")) closeMore();
});

// What was done, or the map that it is to be done on, is behind More.
on("click", "[data-gait], [data-tab]", closeMore);
when("played", (/** @type {{ move: string }} */ { move }) => move !== "target" && closeMore());

when("update", () => {
  forgetAStaleTarget();
  markTheStage();
});
markTheStage();
