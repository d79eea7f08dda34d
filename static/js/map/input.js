// Mouse, touch and keys on the map. Whatever a drag does, taps do, and so do the arrows with Enter.
import { on, when } from "../page.js";
import { tapped, targetButton } from "../stage/dock.js";
import {
  fit,
  keepInSight,
  map,
  middle,
  pan,
  pane,
  placeOf,
  refit,
  terrain,
  tokenOf,
  toMap,
  zoom,
} from "./camera.js";
import * as moving from "./moving.js";
import { find, ground, isGm, order } from "./parts.js";
import { rectangle, show } from "./preview.js";
import { inside } from "./snapping.js";
import * as strokes from "./strokes.js";
import { doorAtHand, explain, takesSeveral, takeUp, toolInHand, toolName } from "./toolbar.js";

/** @typedef {import("./parts.js").Point} Point */
/** @typedef {"pans" | "draws" | "carries" | "gathers"} Dragging */

const THRESHOLD = 6;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const THINGS = ".map-token, .map-door, .map-room .switch";

/**
 * Fingers and the mouse that are down.
 * @type {Map<number, PointerEvent>}
 */
const pointers = new Map();
/** @type {{ event: PointerEvent, point: Point, thing: HTMLElement | null, does: Dragging, dragged?: boolean } | null} */
let press = null;
/**
 * Where the arrow keys aim.
 * @type {Point | null}
 */
let aim = null;

const update = () => explain(strokes.isUnfinished() && !press?.dragged);

/** @param {Event} event */
const thingOf = ({ target }) =>
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(THINGS));

function cancel() {
  [press, aim] = [null, null];
  moving.choose([]);
  strokes.abandon();
  update();
}

/**
 * A door's handle, or a room's button.
 * @param {HTMLElement} thing
 * @param {Point} point
 */
function operate(thing, point) {
  const room = /** @type {HTMLElement | null} */ (thing.closest(".map-room"));
  if (room) order("set_room", { room: room.dataset.key, covered: !room.matches(".covered") }, point);
  else order("set_door", { door: thing.dataset.key, open: !thing.matches(".open") }, point);
}

/**
 * @param {Point} point
 * @param {HTMLElement | null} thing
 * @param {boolean} adding
 */
function tap(point, thing, adding) {
  const [tool, [chosen, ...more]] = [toolInHand(), moving.chosen()];
  if (thing && !thing.matches(".map-token") && !strokes.isUnfinished()) {
    operate(thing, point);
  } else if (tool) {
    strokes.tapAt(tool, point);
  } else if (thing?.matches(moving.MOVABLE)) {
    if (takesSeveral() || (adding && isGm())) moving.toggle(thing);
    else moving.choose(thing === chosen && !more.length ? [] : [thing]);
  } else if (thing) {
    moving.choose([]);
    tapped(thing, thing.dataset.key ?? "");
  } else if (chosen) {
    moving.aimAt(point);
    moving.drop();
  }
  update();
}

/**
 * @param {PointerEvent} event
 * @param {HTMLElement | null} thing
 * @returns {Dragging}
 */
function draggingFrom(event, thing) {
  const tool = toolInHand();
  // Between the taps of a long outline, a drag brings more of the map into sight.
  if (event.button === 1 || tool?.takes === "one" || strokes.isUnfinished()) return "pans";
  if (tool) return "draws";
  if (thing?.matches(moving.MOVABLE)) return "carries";
  return takesSeveral() ? "gathers" : "pans";
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.button > 1 || !terrain()) return;
  pane?.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) {
    if (press?.dragged && press.does !== "pans") cancel();
    press = null;
    return;
  }
  const thing = thingOf(event);
  press = { event, thing, point: toMap(event), does: draggingFrom(event, thing) };
}

/**
 * @param {PointerEvent} event
 * @param {PointerEvent} last
 */
function drag(event, last) {
  if (!press) return;
  const [{ does, thing, point }, tool] = [press, toolInHand()];
  if (does === "pans") pan(event.clientX - last.clientX, event.clientY - last.clientY);
  if (does === "draws" && tool) strokes.dragTo(tool, point, toMap(event));
  if (does === "gathers") show({ path: rectangle([point, toMap(event)]), end: toMap(event), look: "filled" });
  if (does !== "carries" || !thing) return;
  const group = moving.chosen();
  if (group.at(-1) !== thing) {
    moving.choose([...(group.includes(thing) ? group.filter((each) => each !== thing) : []), thing]);
    update();
  }
  moving.aimAt(toMap(event), true);
}

/**
 * @param {PointerEvent} event
 * @param {PointerEvent} last
 */
function pinch(event, last) {
  const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId) ?? last;
  /** @param {PointerEvent} finger */
  const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
  const between = {
    clientX: (last.clientX + other.clientX) / 2,
    clientY: (last.clientY + other.clientY) / 2,
  };
  zoom(apart(event) / apart(last), toMap(between));
  pan((event.clientX - last.clientX) / 2, (event.clientY - last.clientY) / 2);
}

/** @param {PointerEvent} event */
function moved(event) {
  if (!terrain()) return;
  const [last, tool] = [pointers.get(event.pointerId), toolInHand()];
  if (!last) return tool ? strokes.hoverAt(tool, toMap(event)) : moving.aimAt(toMap(event));
  if (pointers.size > 1) {
    pinch(event, last);
  } else if (press) {
    const { clientX, clientY } = press.event;
    press.dragged ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > THRESHOLD;
    if (press.dragged) drag(event, last);
  }
  pointers.set(event.pointerId, event);
}

/** @param {PointerEvent} event */
function up(event) {
  pointers.delete(event.pointerId);
  if (!press) return;
  if (event.type === "pointercancel" || !terrain()) return cancel();
  const [{ does, dragged, point, thing }, tool] = [press, toolInHand()];
  press = null;
  if (!dragged) return event.button || tap(point, thing, event.shiftKey);
  if (does === "draws" && tool) strokes.finish(tool);
  if (does === "carries") moving.drop();
  if (does === "gathers") moving.chooseWithin([point, toMap(event)]);
  update();
}

/**
 * Tools step by half a square, to reach both the middles of squares and their corners.
 * @param {number[]} arrow
 * @param {boolean} far
 */
function steer([across, down], far) {
  const [tool, leader, { square, origin }] = [toolInHand(), moving.chosen().at(-1), ground()];
  const step = square * (far ? 5 : 1) * (tool && !far && toolName() !== "ruler" ? 0.5 : 1);
  const { x, y } = middle();
  const corner = { x: x - ((x - origin.x) % square), y: y - ((y - origin.y) % square) };
  const from = aim ?? (leader ? placeOf(leader) : corner);
  aim = inside({ x: from.x + across * step, y: from.y + down * step });
  keepInSight(aim);
  if (tool) strokes.hoverAt(tool, aim, true);
  else moving.aimAt(aim);
}

/** @param {KeyboardEvent} event */
function key(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !terrain()) return;
  const [arrow, thing, tool] = [ARROWS[event.key], thingOf(event), toolInHand()];
  if (arrow && !tool && !moving.chosen().length && thing?.matches(moving.MOVABLE)) moving.choose([thing]);
  if (arrow && (tool || moving.chosen().length)) {
    steer(arrow, event.shiftKey);
    update();
  } else if (arrow) {
    pan(-60 * arrow[0], -60 * arrow[1]);
  } else if (event.key === "Enter" || event.key === " ") {
    const at = aim;
    if (!tool) aim = null;
    tap(at ?? middle(), at ? null : (thing ?? moving.chosen().at(-1) ?? null), event.shiftKey);
  } else if (event.key === "Escape") {
    if (!(moving.chosen().length || strokes.isUnfinished() || press)) return;
    cancel();
  } else if (event.key === "0") {
    fit();
  } else if ("+=-".includes(event.key)) {
    zoom(event.key === "-" ? 0.7 : 1.43);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  // Firefox counts lines, and a pinch on a touchpad comes in small steps with Ctrl.
  const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 4 : 1);
  zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 500), toMap(event));
}

/**
 * A game's own Move button takes up the token, so the map stays the one way to move.
 * @param {HTMLElement} button
 */
function takeUpToken({ dataset }) {
  const [token, gaits] = [
    /** @type {HTMLElement | null} */ (tokenOf(dataset.token)),
    find("[name=map-gait]"),
  ];
  if (!token || !gaits) return;
  takeUp("move", "one");
  gaits.value = dataset.gait ?? "";
  moving.choose([token]);
  update();
  map?.scrollIntoView({ block: "nearest" });
  token.focus({ preventScroll: true });
  keepInSight(placeOf(token));
}

function listenToTheButtons() {
  on("change", ".map [type=radio]", cancel);
  on("click", "[data-gait]", takeUpToken);
  on("click", "[data-zoom]", (/** @type {HTMLElement} */ { dataset }) =>
    dataset.zoom === "fit" ? fit() : zoom(Number(dataset.zoom)),
  );
  on("click", "[data-done]", () => {
    const tool = toolInHand();
    if (tool) strokes.finish(tool);
    update();
  });
  on("click", "[data-door]", (/** @type {Element} */ button) => {
    const [door, { x, bottom }] = [doorAtHand(), button.getBoundingClientRect()];
    if (door) operate(door, toMap({ clientX: x, clientY: bottom }));
  });
  on("click", "[data-aim-at]", () => {
    targetButton(moving.chosen()[0].dataset.key ?? "")?.click();
    cancel();
  });
  on("change", "[name=map-size]", (/** @type {HTMLSelectElement} */ { value }) => {
    const [token] = moving.chosen();
    order("set_token_size", { size: Number(value) }, placeOf(token), token.dataset.key);
  });
  on("click", "[data-aim-shape]", () => {
    takeUp("shapes");
    /** @type {HTMLElement} */ (pane).focus({ preventScroll: true });
  });
  on("click", "[data-clear-shapes]", () => order("remove_templates", {}, middle()));
  // What was aimed or placed is next to be acted on.
  when("played", (/** @type {{ move: string }} */ { move }) => {
    if (["place_template", "remove_templates", "set_start"].includes(move)) takeUp("move");
  });
}

if (pane instanceof HTMLElement) {
  pane.addEventListener("pointerdown", down);
  pane.addEventListener("pointermove", moved);
  pane.addEventListener("pointerup", up);
  pane.addEventListener("pointercancel", up);
  pane.addEventListener("keydown", key);
  pane.addEventListener("wheel", wheel, { passive: false });
  // Or Chromium takes a quick drag for a fling, and swallows the next tap as the one that stops it.
  pane.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  on("focusin", ".map-world :focus-visible", (/** @type {Element} */ thing) => {
    const { x, y, width, height } = (thing.querySelector(".disc") ?? thing).getBoundingClientRect();
    keepInSight(toMap({ clientX: x + width / 2, clientY: y + height / 2 }));
  });
  listenToTheButtons();

  let drawn = terrain()?.id;
  when("update", () => {
    if (drawn !== terrain()?.id) cancel();
    if (toolName() === "pen" && !find("[data-draws]")) takeUp("move");
    drawn = terrain()?.id;
    refit();
    update();
  });
  update();
}
