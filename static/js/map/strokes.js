// Gathers a tool's points, from taps or from a drag.
import { pixel } from "./camera.js";
import { distance } from "./parts.js";
import { rectangle, show } from "./preview.js";
import { NEAR } from "./snapping.js";
import { previewOf } from "./tools.js";

/** @typedef {import("./parts.js").Point} Point */
/** @typedef {import("./tools.js").Tool} Tool */

// As the server has it.
const MOST_POINTS = 200;
// In pixels on screen.
const FINEST = 3;

/** @type {Point[]} */
let points = [];

export const isUnfinished = () => points.length > 0;

export function abandon() {
  points = [];
  show(null);
}

/**
 * Hands over the points so far, if they are enough.
 * @param {Tool} tool
 */
export function finish(tool) {
  const given = thinned(points);
  abandon();
  const fewest = tool.takes === "one" || tool.takes === "trace" ? 1 : 2;
  if (given.length < fewest || (tool.takes === "two" && !distance(given[0], given[1]))) return;
  if (tool.ending === "stays") show(previewOf(tool, given));
  tool.finish(given);
}

/** @param {Point[]} all */
function thinned(all) {
  const every = Math.ceil(all.length / (MOST_POINTS - 1));
  return all.filter((_, index) => index % every === 0 || index === all.length - 1);
}

/**
 * Shows what a tap here would add.
 * @param {Tool} tool
 * @param {Point} point
 */
export function hoverAt(tool, point, byKeys = false) {
  const first = points.length ? null : tool.origin?.(point);
  const before = first && byKeys ? [first] : points;
  if (before.length || byKeys) show(previewOf(tool, [...before, tool.snap(point)]));
}

/**
 * A second tap on the last point ends a stroke, as does one on a room's first corner.
 * @param {Tool} tool
 * @param {Point} point
 */
export function tapAt(tool, point) {
  const at = tool.snap(point);
  const ends = tool.takes === "corners" ? [points[0], points.at(-1)] : [points.at(-1)];
  if (ends.some((end) => end && distance(end, at) < (NEAR * pixel()) / 2)) return finish(tool);
  const origin = points.length ? null : tool.origin?.(point);
  // A tap on the token that a cone starts from only chooses it.
  if (origin && distance(origin, at) < 2 * NEAR * pixel()) points = [origin];
  else points = [...(origin ? [origin] : points), at];
  const complete =
    tool.takes === "one" || tool.ending === "at once" || (tool.takes === "two" && points.length > 1);
  if (complete) finish(tool);
  if (complete && tool.ending === "goes on") points = [at];
  if (points.length) show(previewOf(tool, points));
}

/**
 * @param {Tool} tool
 * @param {Point} pressed
 * @param {Point} point
 */
export function dragTo(tool, pressed, point) {
  const [start, at] = [tool.origin?.(pressed) ?? tool.snap(pressed), tool.snap(point)];
  if (tool.takes !== "trace") points = [start, at];
  else if (!points.length) points = [start, at];
  else if (distance(points[points.length - 1], at) >= FINEST * pixel()) points.push(at);
  const preview = previewOf(tool, points);
  show(tool.takes === "corners" ? { ...preview, path: rectangle(points) } : preview);
}
