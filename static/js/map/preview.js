// The outline of what a gesture would do, and the label that follows it.
import { pane, toPane } from "./camera.js";
import { mark, set } from "./gestures.js";
import { distance, find, ground } from "./parts.js";

/** @typedef {import("./parts.js").Point} Point */
/** @typedef {{ path: string, end: Point, look?: string, label?: string, width?: number }} Preview */

const label = find(".map-label");
const words = label?.appendChild(new Text());
/** @type {Preview | null} */
let shown = null;
/** @type {SVGElement | null} */
let group = null;

/** @param {Preview | null} preview */
export function show(preview) {
  // Adding an element makes the browser work out the whole page's styles again, so a drag keeps its own.
  if (!preview) {
    group?.remove();
    group = null;
  } else if (!group) {
    group = mark("g");
    mark("path", { class: "shadow" }, group);
    mark("path", { class: "outline" }, group);
    mark("circle", { class: "aim" }, group);
  }
  shown = preview;
  if (preview && group) {
    const [shadow, outline, aim] = group.children;
    set(group, { class: `map-stroke ${preview.look ?? ""}`, "stroke-width": preview.width ?? 0 });
    set(shadow, { d: preview.path });
    set(outline, { d: preview.path });
    set(aim, { cx: preview.end.x, cy: preview.end.y });
  }
  placeLabel();
}

function placeLabel() {
  if (!label || !words || !pane) return;
  label.toggleAttribute("hidden", !shown?.label);
  if (!shown?.label) return;
  words.data = shown.label;
  const { x, y } = toPane(shown.end);
  // Above the finger, unless there is no room.
  const left = Math.max(4, Math.min(x - label.offsetWidth / 2, pane.clientWidth - label.offsetWidth - 4));
  label.style.translate = `${left}px ${y > 110 ? y - 36 - label.offsetHeight : y + 36}px`;
}

pane?.addEventListener("looked", placeLabel);

/** @param {Point[]} points */
export function lengthInWords(points) {
  const { scale, symbol } = ground();
  const length = points.slice(1).reduce((sum, point, index) => sum + distance(points[index], point), 0);
  return length ? `${Math.round(length / scale)}${symbol}` : "";
}

/** @param {Point[]} points */
export const line = (points) => `M${[points[0], ...points].map(({ x, y }) => `${x} ${y}`).join(" ")}`;

/** @param {Point[]} points */
export const polygon = (points) => `${line(points)}Z`;

/** @param {Point[]} points */
export function corners([start, end = start]) {
  return [start, { x: end.x, y: start.y }, end, { x: start.x, y: end.y }];
}

/** @param {Point[]} points */
export const rectangle = (points) => polygon(corners(points));

/** @param {Point[]} points */
export function circle([{ x, y }, rim = { x, y }]) {
  const r = distance({ x, y }, rim);
  return `M${x + r} ${y}A${r} ${r} 0 0 0 ${x - r} ${y}A${r} ${r} 0 0 0 ${x + r} ${y}`;
}

/** @param {Point[]} points */
export function cone([origin, edge = origin]) {
  const [r, heading] = [distance(origin, edge), Math.atan2(edge.y - origin.y, edge.x - origin.x)];
  const [left, right] = [heading - Math.PI / 6, heading + Math.PI / 6].map(
    (angle) => `${origin.x + r * Math.cos(angle)} ${origin.y + r * Math.sin(angle)}`,
  );
  return `M${origin.x} ${origin.y}L${left}A${r} ${r} 0 0 1 ${right}Z`;
}
