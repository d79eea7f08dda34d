// What the page adds to the server's drawing: who is caught in a shape, and tiles that do not blink.
import { when } from "../page.js";
import { map, tokenOf } from "./camera.js";
import { mark } from "./gestures.js";

const LONGEST_WAIT_MS = 10_000;

function markTheCaught() {
  for (const token of map?.querySelectorAll(".map-token.caught") ?? []) token.classList.remove("caught");
  for (const chance of map?.querySelectorAll(".chance") ?? []) chance.remove();
  for (const shape of map?.querySelectorAll("[data-caught]") ?? []) {
    for (const id of shape.getAttribute("data-caught")?.split(" ") ?? [])
      tokenOf(id)?.classList.add("caught");
  }
  const chances = document.querySelector("[data-chances]")?.getAttribute("data-chances") ?? "";
  for (const [, id, chance] of chances.matchAll(/(\w+)=(\S+)/g)) {
    const name = tokenOf(id)?.querySelector(".caption");
    if (name) mark("tspan", { class: "chance" }, name).textContent = ` ${chance}`;
  }
}

/**
 * A tile that shows more has a new address. Its last picture stands in until the new one has come.
 * @param {Element} standIns
 * @param {MutationRecord} change
 */
function standIn(standIns, { target, oldValue }) {
  if (!(target instanceof SVGImageElement && target.dataset.key && oldValue)) return;
  const copy = standIns.appendChild(/** @type {Element} */ (target.cloneNode()));
  copy.setAttribute("href", oldValue);
  target.addEventListener("load", () => copy.remove(), { once: true });
  setTimeout(() => copy.remove(), LONGEST_WAIT_MS);
}

const picture = map?.querySelector(".map-picture");
if (picture) {
  const standIns = mark("svg", { class: "map-stand-ins", "aria-hidden": "true" }, picture.parentElement);
  picture.after(standIns);
  new MutationObserver((changes) => {
    for (const change of changes) standIn(standIns, change);
  }).observe(picture, { subtree: true, attributeFilter: ["href"], attributeOldValue: true });
  // After the other listeners, one of which puts the update into the page.
  when("update", () => queueMicrotask(markTheCaught));
  markTheCaught();
}
