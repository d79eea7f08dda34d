// Mouse, touch and keys on the map. Whatever a drag does, two taps do, and so do the arrows with Enter.
import { on, when } from "../page.js";
import { tapped, targetButton } from "../stage/dock.js";
import { fit, keepInSight, map, middle, pan, pane, placeOf, refit, terrain, toMap, tokenOf, zoom } from "./camera.js";
import { finish, HINTS, letGo, order, pingAt, show, snapped } from "./strokes.js";

const THRESHOLD = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOVABLE = ".map-token[tabindex]";

// The id of the token that waits for a destination, the first of two taps, and where the arrow keys aim.
let chosen, first, aim;
// Fingers and the mouse that are down, and what the only one of them is doing.
const pointers = new Map();
let press;

const tool = () => map.querySelector("[name=map-tool]:checked").value;
const erasing = () => tool() === "area" && map.querySelector("[name=map-area]").value === "erase";
const chosenToken = () => (chosen ? tokenOf(chosen) : null);

function choose(token) {
  [chosen, first, aim] = [token?.dataset.key, null, null];
  show(null);
  explain();
}

/**
 * A game's own Move button takes up the token, so the map stays the one way to move.
 * @param {HTMLElement} button
 */
function takeUp({ dataset }) {
  const token = tokenOf(dataset.token);
  if (!token) return;
  map.querySelector("[name=map-tool][value=move]").checked = true;
  map.querySelector("[name=map-gait]").value = dataset.gait;
  choose(token);
  map.scrollIntoView({ block: "nearest" });
  token.focus({ preventScroll: true });
  keepInSight(placeOf(token));
}

function explain() {
  const token = chosenToken();
  for (const each of map.querySelectorAll(`${MOVABLE}[aria-pressed]`)) each.removeAttribute("aria-pressed");
  token?.setAttribute("aria-pressed", "true");
  pane.classList.toggle("aiming", Boolean(token) || tool() !== "move");
  const moving = map.querySelector(MOVABLE) ? "Drag a token, or tap it and then where it goes." : "Drag to look around.";
  const hint = token ? `${token.querySelector("title").textContent}: tap where to go.` : (HINTS[tool()] ?? moving);
  const line = map.querySelector("[data-hint]");
  const text = erasing() ? "Tap the area to erase." : hint;
  if (line.textContent !== text) line.textContent = text;
  map.querySelector("[data-aim-at]").hidden = !token || !targetButton(token.dataset.key);
  const options = map.querySelector("[data-token-menu]");
  options.hidden = !token;
  options.dataset.characterMenu = chosen ?? "";
  const secrecy = map.querySelector("button[data-secrecy]");
  secrecy.hidden = !token?.dataset.secrecy;
  if (secrecy.hidden) return;
  const hidden = token.dataset.secrecy === "hidden";
  secrecy.textContent = hidden ? "Reveal" : "Hide";
  Object.assign(secrecy.dataset, { move: "set_hidden", args: JSON.stringify({ hidden: !hidden }), character: chosen });
}

/** The stroke that a tap at this point would end, if one has been begun. */
function pending(point) {
  const [token, end] = [chosenToken(), snapped(point, tool())];
  if (token) return { tool: "move", token, start: placeOf(token), end };
  return first ? { tool: tool(), start: first, end } : null;
}

function areaAt({ x, y }) {
  const holds = (area) => [["x", "width", x], ["y", "height", y]].every(([edge, size, at]) => {
    const from = area[edge].baseVal.value;
    return at >= from && at < from + area[size].baseVal.value;
  });
  return [...map.querySelectorAll("[data-area]")].findLast(holds);
}

function tap(point, token) {
  const stroke = pending(point);
  if (tool() === "ping") return pingAt(snapped(point, "ping"));
  if (erasing()) return areaAt(point) && order("erase_area", { area: areaAt(point).dataset.area }, point);
  if (tool() === "move" && token) {
    if (token.matches(MOVABLE)) return choose(token === chosenToken() ? null : token);
    choose(null);
    return tapped(token, token.dataset.key);
  }
  if (stroke) {
    [chosen, first] = [null, null];
    explain();
    finish(stroke);
  } else if (tool() !== "move") {
    first = snapped(point, tool());
    show(pending(point));
  }
}

function drag(event) {
  const point = toMap(event);
  if (press.pans) {
    const last = pointers.get(event.pointerId);
    return pan(event.clientX - last.clientX, event.clientY - last.clientY);
  }
  const token = tool() === "move" ? press.token : null;
  if (token && chosen !== token.dataset.key) choose(token);
  const start = token ? placeOf(token) : snapped(press.point, tool());
  show((press.stroke = { tool: tool(), token, start, end: snapped(point, tool()), held: token && point }));
}

function pinch(event) {
  const other = [...pointers].find(([id]) => id !== event.pointerId)[1];
  const last = pointers.get(event.pointerId);
  const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
  zoom(apart(event) / apart(last), toMap({ clientX: (last.clientX + other.clientX) / 2, clientY: (last.clientY + other.clientY) / 2 }));
  pan((event.clientX - last.clientX) / 2, (event.clientY - last.clientY) / 2);
}

function cancel() {
  letGo(press?.stroke);
  press = null;
  choose(null);
}

function down(event) {
  if (event.button > 1) return;
  pane.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) return cancel();
  const token = event.target.closest(".map-token");
  const draws = tool() === "move" ? token?.matches(MOVABLE) : tool() !== "ping" && !erasing();
  press = { event, token, point: toMap(event), pans: event.button === 1 || !draws };
}

function moved(event) {
  if (!terrain()) return;
  if (!pointers.has(event.pointerId)) return pending(toMap(event)) && show(pending(toMap(event)));
  if (pointers.size > 1) {
    pinch(event);
  } else if (press) {
    press.dragged ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > THRESHOLD;
    if (press.dragged) drag(event);
  }
  pointers.set(event.pointerId, event);
}

function up(event) {
  pointers.delete(event.pointerId);
  if (!press) return;
  if (event.type === "pointercancel" || !terrain()) return cancel();
  const { stroke, dragged, point, token } = press;
  press = null;
  if (stroke) {
    choose(null);
    finish(stroke);
  } else if (!dragged && !event.button) {
    tap(point, token);
  }
}

function key(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [arrow, token] = [ARROWS[event.key], event.target.closest(".map-token")];
  if (arrow && token && !chosen && tool() === "move") choose(token);
  if (arrow && (chosen || tool() !== "move")) {
    const step = terrain().square * (event.shiftKey ? 5 : 1);
    const from = aim ?? (chosenToken() ? placeOf(chosenToken()) : middle());
    aim = snapped({ x: from.x + arrow[0] * step, y: from.y + arrow[1] * step }, tool());
    keepInSight(aim);
    show(pending(aim) ?? { tool: tool(), start: aim, end: aim });
  } else if (arrow) {
    pan(-60 * arrow[0], -60 * arrow[1]);
  } else if (event.key === "Enter" || event.key === " ") {
    const at = aim;
    if (tool() === "move") aim = null;
    tap(at ?? middle(), at ? null : (token ?? chosenToken()));
  } else if (event.key === "Escape") {
    if (!chosen && !first && !press) return;
    cancel();
  } else if ("+=-0".includes(event.key)) {
    event.key === "0" ? fit() : zoom(event.key === "-" ? 0.7 : 1.43);
  } else {
    return;
  }
  event.preventDefault();
}

function wheel(event) {
  event.preventDefault();
  // Firefox counts lines, and a pinch on a touchpad comes in small steps with Ctrl.
  const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 4 : 1);
  zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 500), toMap(event));
}

if (map) {
  const listeners = { pointerdown: down, pointermove: moved, pointerup: up, pointercancel: up, keydown: key };
  for (const [type, listener] of Object.entries(listeners)) pane.addEventListener(type, listener);
  pane.addEventListener("wheel", wheel, { passive: false });
  on("focusin", `${MOVABLE}:focus-visible`, (token) => keepInSight(placeOf(token)));
  on("change", "[name=map-tool], [name=map-area]", cancel);
  on("click", "[data-zoom]", ({ dataset }) => (dataset.zoom === "fit" ? fit() : zoom(Number(dataset.zoom))));
  on("click", "[data-gait]", takeUp);
  on("click", "[data-aim-at]", () => {
    targetButton(chosen).click();
    choose(null);
  });

  let drawn = terrain()?.id;
  when("update", () => {
    if (drawn !== terrain()?.id || (chosen && !chosenToken())) cancel();
    drawn = terrain()?.id;
    refit();
    explain();
  });
  explain();
}
