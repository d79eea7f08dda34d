// Keyboard shortcuts. A single key only moves the focus, so a line typed outside the message box makes no move.
import { isDrawn } from "./drawn.js";
import { focusOn, isTyping } from "./focus.js";
import { on } from "./page.js";

const allowed = document.querySelector("#single-keys input");
const find = (selector) => document.querySelector(selector);
const inSight = (selector) => [...document.querySelectorAll(selector)].find(isDrawn);

/** `pane` is the radio button that brings the region into sight, where panes take turns. */
function go(region, pane) {
  if (!inSight(region) && pane) find(pane)?.click();
  if (inSight(region)) focusOn(inSight(region));
}

function openTray() {
  if (find("#tray")?.hidden) find("[aria-controls=tray]").click();
  go("#tray [name=expression]", "#tab-log");
}

const SINGLE = {
  "?": () => document.getElementById("shortcuts-dialog").showModal(),
  a: () => go("#dock", "#tab-scene"),
  c: () => go(".hero, .pane-cast", "#tab-hero, #tab-cast"),
  d: openTray,
  g: () => go(".tabs :checked"),
  l: () => go(".log-scroll", "#tab-log"),
  m: () => go(".composer [name=text]", "#tab-log"),
  s: () => go(".scene, .table-page", "#tab-scene"),
  t: () => go("#turn"),
  w: () => go(".request:not(.theirs), .prompt.mine:not(.idle)"),
  x: () => go(".targets", "#tab-scene"),
};

const WITH_CONTROL = {
  enter: () => find('#turn button:has([href$="#next"])')?.click(),
  z: () => find("#undo [data-move=undo]")?.click(),
};

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (event.defaultPrevented || event.repeat || isTyping(target) || find("dialog[open], .menu:popover-open")) return;
  const key = event.key.toLowerCase();
  const held = ctrlKey || metaKey;
  // The browser opens a link in a new tab with these keys.
  if (altKey || (held && (shiftKey || (key === "enter" && target.matches("a"))))) return;
  const action = held ? WITH_CONTROL[key] : allowed.checked && SINGLE[key];
  if (!action) return;
  event.preventDefault();
  action();
});

on("click", "[data-skip]", (button) => SINGLE[button.dataset.skip]());

// The way out of the message box, back to where single keys work.
on("keydown", ".composer [name=text]", (_, { key, isComposing }) => key === "Escape" && !isComposing && SINGLE.l());

allowed.checked = localStorage.getItem("single keys") !== "false";
allowed.addEventListener("change", () => localStorage.setItem("single keys", allowed.checked));
