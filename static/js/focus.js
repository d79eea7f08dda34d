// Keeps the keyboard's place: inside an open dialog or menu, and near a control that has gone.
import { isDrawn } from "./drawn.js";

const STOPS = "a[href], button, input:not([type=radio]), [type=radio]:checked, select, textarea, summary, [tabindex]";
const REGIONS = "li, article, section, form, dialog, header, main, [tabindex]";
const MENU = ".menu[popover]";

const usable = (element) => element.isConnected && !element.disabled && isDrawn(element);
const stopsIn = (holder) => [...holder.querySelectorAll(STOPS)].filter((stop) => stop.tabIndex >= 0 && usable(stop));

export const isTyping = (element) => element.matches("input:not([type=radio], [type=checkbox]), textarea, select");

/** Regions that can hold the focus only until it moves on, or every click in them would take it. */
export const lent = new WeakSet();

/** Focuses a control or a region, and returns whether it took the focus. */
export function focusOn(element, options) {
  if (!usable(element)) return false;
  if (!element.matches(STOPS)) {
    element.tabIndex = -1;
    lent.add(element);
  }
  element.focus(options);
  return element === document.activeElement;
}

// For the page and each dialog, most recent last: what had the focus there, and then its ancestors.
const trails = new Map();
let last, due;

const openerOf = (menu) => (menu.id ? document.querySelector(`[popovertarget="${menu.id}"]`) : menu.previousElementSibling);

function trailOf(element) {
  const menu = element.closest(".menu");
  const trail = [(menu && openerOf(menu)) ?? element];
  while (trail.at(-1).parentElement) trail.push(trail.at(-1).parentElement);
  return trail;
}

document.addEventListener("focusin", ({ target }) => {
  if (last !== target && lent.delete(last)) last.removeAttribute("tabindex");
  last = target;
  // A refusal is a detour from the control that was refused.
  if (target.closest("#bubble")) return;
  const scope = target.closest("dialog") ?? document.body;
  trails.delete(scope);
  trails.set(scope, trailOf(target));
});

const likeness = ({ nodeName, ariaLabel, textContent, dataset }) =>
  [nodeName, dataset.key ?? [ariaLabel ?? textContent, dataset.move, dataset.character]].join();

/** Never a neighbouring button: a second press of Enter would make a move that nobody chose. */
function* standIns([control, ...ancestors]) {
  yield control;
  const home = ancestors.find(usable);
  const twins = control.matches("a, button") ? stopsIn(home).filter((stop) => likeness(stop) === likeness(control)) : [];
  if (twins.length === 1) yield twins[0];
  yield* ancestors.filter((ancestor) => ancestor.matches(REGIONS));
  yield document.querySelector("main");
}

function recover() {
  due = null;
  const active = document.activeElement;
  if (!last || (active !== document.body && usable(active))) return;
  // What can still be used was left on purpose.
  if (usable(last)) return trails.clear();
  for (const trail of [...trails.values()].reverse()) {
    const shut = trail.some((element) => element.matches("dialog:not([open])"));
    for (const standIn of shut ? [] : standIns(trail)) if (focusOn(standIn, { preventScroll: true })) return;
  }
}

const check = () => (due ??= setTimeout(recover));
new MutationObserver(check).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "open"] });
for (const type of ["focusout", "change", "toggle"]) document.addEventListener(type, check, true);

document.addEventListener("toggle", ({ target }) => {
  if (target.matches(MENU) && isDrawn(target) && !target.contains(document.activeElement)) stopsIn(target)[0]?.focus();
}, true);

document.addEventListener("keydown", (event) => {
  const { target, key, shiftKey } = event;
  const menu = isDrawn(target.closest(MENU)) ? target.closest(MENU) : null;
  const holder = menu ?? target.closest("dialog");
  if (!holder || !["Tab", "ArrowDown", "ArrowUp", "Home", "End"].includes(key)) return;
  const stops = stopsIn(holder);
  const at = stops.indexOf(target);
  let next;
  if (key === "Tab") next = shiftKey ? at < 1 && stops.at(-1) : at === stops.length - 1 && stops[0];
  else if (menu && !isTyping(target)) next = stops.at({ ArrowDown: (at + 1) % stops.length, ArrowUp: at - 1, Home: 0, End: -1 }[key]);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

document.querySelector("main").id ||= "content";
document.querySelector(".skip a")?.addEventListener("click", (event) => {
  event.preventDefault();
  focusOn(document.querySelector("main"));
});
