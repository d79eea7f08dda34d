// A stroke runs from one point to another, and each tool makes something else of it.
import { act } from "../commands.js";
import { openForm } from "../controls.js";
import { when } from "../page.js";
import { isPolling, sendGesture } from "../socket.js";
import { hover, map, pane, placeOf, terrain, toPane } from "./camera.js";
import { mark, ping, set } from "./gestures.js";

const label = map?.querySelector(".map-label");
const words = label?.appendChild(new Text());
const setting = (name) => map.querySelector(`[name=map-${name}]`);
const REPEAT_MS = 1000;

export const HINTS = {
  ruler: "Drag across the map, or tap two points.",
  ping: "Tap the map to show everyone a place.",
  area: "Drag a box, or tap two corners.",
  fog: "Drag a box, or tap two corners, to hide it from the players.",
  uncover: "Drag a box, or tap two corners, to show it to the players.",
  scale: "Drag across a distance that you know, or tap its two ends.",
};

/** The stroke under way: its `tool`, `start` and `end`, and for a move its `token`. */
let shown = null;
let remark = "";
let drawing, waiting, repeating;

const isBox = (tool) => ["area", "fog", "uncover"].includes(tool);
const length = ({ start, end }) => Math.hypot(end.x - start.x, end.y - start.y);

/** On a grid, tokens and the ruler go to the middle of a square, and boxes to its corners. */
export function snapped({ x, y }, tool) {
  const { width, height, square, snaps } = terrain();
  const along = (value, size) => {
    const inside = Math.max(0, Math.min(value, size - (isBox(tool) ? 0 : 1)));
    if (!snaps || tool === "scale" || tool === "ping") return Math.round(inside);
    if (isBox(tool)) return Math.min(size, Math.round(Math.round(inside / square) * square));
    return Math.min(size - 1, Math.round((Math.floor(inside / square) + 0.5) * square));
  };
  return { x: along(x, width), y: along(y, height) };
}

function boxOf({ start, end }) {
  const [x, y] = [Math.min(start.x, end.x), Math.min(start.y, end.y)];
  return { x, y, width: Math.abs(end.x - start.x), height: Math.abs(end.y - start.y) };
}

function shapesFor(tool) {
  const group = mark("g", { class: `map-stroke for-${tool}` });
  if (!isBox(tool)) mark("line", { class: "shadow" }, group);
  mark(isBox(tool) ? "rect" : "line", {}, group);
  mark("circle", { class: "aim" }, group);
  return group;
}

/** Draws a stroke in place of the last one. `held` is the point where a dragged token is shown. */
export function show(stroke) {
  if (shown?.token !== stroke?.token) remark = "";
  // Adding an element makes the browser work out the whole page's styles again, so a drag keeps its own.
  if (shown?.tool !== stroke?.tool) {
    drawing?.remove();
    drawing = stroke && shapesFor(stroke.tool);
  }
  shown = stroke;
  clearInterval(repeating);
  if (stroke) {
    const { start, end, token, held } = stroke;
    const line = { x1: start.x, y1: start.y, x2: end.x, y2: end.y };
    const attributes = { rect: boxOf(stroke), line, circle: { cx: end.x, cy: end.y } };
    for (const shape of drawing.children) set(shape, attributes[shape.localName]);
    if (held) hover(token, held);
    if (token) tellSoon();
    if (held) repeating = setInterval(tellSoon, REPEAT_MS);
  }
  placeLabel();
}

function placeLabel() {
  label.toggleAttribute("hidden", !shown || isBox(shown.tool) || !length(shown));
  if (label.hidden) return;
  const { scale, symbol } = terrain();
  words.data = [`${Math.round(length(shown) / scale)}${symbol}`, remark].filter(Boolean).join(" · ");
  const { x, y } = toPane(shown.end);
  // Above the finger, unless there is no room.
  const left = Math.max(4, Math.min(x - label.offsetWidth / 2, pane.clientWidth - label.offsetWidth - 4));
  label.style.translate = `${left}px ${y > 64 ? y - 36 - label.offsetHeight : y + 36}px`;
}

const gait = () => (setting("gait")?.checkVisibility() ? setting("gait").value : "");

function tell(kind, { token, end }) {
  sendGesture({ kind, map: terrain().id, at: end, token: token.dataset.key, gait: gait() });
}

/** The server passes a drag on to the others, and answers with what the move would cost. */
function tellSoon() {
  waiting ??= setTimeout(
    () => {
      waiting = null;
      if (shown?.token && terrain()) tell(shown.held ? "drag" : "aim", shown);
    },
    isPolling() ? 400 : 50,
  );
}

when("remark", ({ text }) => {
  if (!shown?.token) return;
  remark = text;
  placeLabel();
});
pane?.addEventListener("looked", placeLabel);

function spotAt(point) {
  const [{ left, top }, { x, y }] = [pane.getBoundingClientRect(), toPane(point)];
  return { element: pane, rectangle: new DOMRect(left + x - 20, top + y - 20, 40, 40) };
}

export function order(move, args, point, character) {
  return act({ move, args: { scene: terrain().scene, ...args }, character }, spotAt(point));
}

export function letGo(stroke) {
  if (!stroke?.held) return;
  hover(stroke.token, null);
  if (terrain()) tell("release", stroke);
}

export function pingAt(at) {
  ping({ at });
  sendGesture({ kind: "ping", map: terrain().id, at });
}

async function move(stroke) {
  const { token, end } = stroke;
  const { x, y } = placeOf(token);
  if (x !== end.x || y !== end.y) {
    const moving = order("move_token", { to: end, gait: gait(), warn: true }, end, token.dataset.key);
    if (setting("gait")) setting("gait").selectedIndex = 0;
    // It waits where it was dropped until the server has moved it, or snaps back.
    hover(token, end);
    await moving;
    hover(token, null);
  }
  letGo(stroke);
}

export function finish(stroke) {
  const { tool, end } = stroke;
  const box = boxOf(stroke);
  // A ruler stays to be read.
  show(tool === "ruler" ? stroke : null);
  if (tool === "move") return move(stroke);
  if (tool === "scale" && length(stroke) >= 1) {
    const { scene, unit } = terrain();
    const args = JSON.stringify({ scene, unit, pixels: length(stroke) });
    return openForm({ dataset: { move: "set_map_scale", args, form: "", title: "Set the scale" } }, spotAt(end));
  }
  if (!isBox(tool) || !box.width || !box.height) return;
  if (tool === "area") return order("mark_area", { kind: setting("area").value, box }, end);
  return order("set_fog", { fogged: tool === "fog", box }, end);
}
