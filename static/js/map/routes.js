// Finds a short way round the walls. The server checks it, and charges for its length.
import { distance, findAll, ground, isGm } from "./parts.js";
import { blockingPieces } from "./walls.js";

/** @typedef {import("./parts.js").Point} Point */
/** @typedef {import("./walls.js").Piece} Piece */

// As the server has them.
const MOST_BENDS = 20;
const TILE = 512;
const MOST_TRIED = 5000;
const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} point
 */
const side = (from, to, point) => (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);

/**
 * Touching a wall counts, unless the way starts on it.
 * @param {Piece} piece
 * @param {Point} from
 * @param {Point} to
 */
function blocks([a, b], from, to) {
  if (Math.max(a.x, b.x) < Math.min(from.x, to.x) || Math.min(a.x, b.x) > Math.max(from.x, to.x))
    return false;
  if (Math.max(a.y, b.y) < Math.min(from.y, to.y) || Math.min(a.y, b.y) > Math.max(from.y, to.y))
    return false;
  const startsOnIt =
    !side(a, b, from) && (a.x - from.x) * (b.x - from.x) + (a.y - from.y) * (b.y - from.y) <= 0;
  return !startsOnIt && side(from, to, a) * side(from, to, b) <= 0 && side(a, b, from) * side(a, b, to) <= 0;
}

/** A test of whether this seat may stop at a point. */
function knownGround() {
  const { width, height } = ground();
  const paths = isGm() ? [] : findAll(".map-fog .unknown path");
  const fog = new Map(paths.map((path) => [path.dataset.key, /** @type {unknown} */ (path)]));
  return (/** @type {Point} */ { x, y }) => {
    const tile = /** @type {SVGPathElement} */ (fog.get(`${Math.floor(x / TILE)}-${Math.floor(y / TILE)}`));
    return x >= 0 && y >= 0 && x < width && y < height && !tile?.isPointInFill(new DOMPoint(x, y));
  };
}

/**
 * A search in half squares, nearest the goal first.
 * @param {Point} start
 * @param {Point} end
 * @param {Piece[]} pieces
 * @returns {Point[]} The steps from start to end, or none if there is no way.
 */
function search(start, end, pieces) {
  const [step, isKnown] = [ground().square / 2, knownGround()];
  if (!isKnown(end)) return [];
  const waiting = [{ x: 0, y: 0, at: start, cost: 0, guess: 0, way: [start] }];
  const costs = new Map([["0 0", 0]]);
  for (let node = waiting.pop(); node && costs.size < MOST_TRIED; node = waiting.pop()) {
    const { at } = node;
    const near = pieces.filter(
      ([a, b]) => isAround(a.x, b.x, at.x, 2 * step) && isAround(a.y, b.y, at.y, 2 * step),
    );
    if (distance(at, end) <= 1.5 * step && !near.some((piece) => blocks(piece, at, end)))
      return [...node.way, end];
    for (const { x, y } of STEPS.map(({ x, y }) => ({ x: node.x + x, y: node.y + y }))) {
      const next = { x: Math.round(start.x + x * step), y: Math.round(start.y + y * step) };
      const cost = node.cost + distance(at, next);
      if (cost >= (costs.get(`${x} ${y}`) ?? Number.POSITIVE_INFINITY) - 0.01) continue;
      if (near.some((piece) => blocks(piece, at, next)) || !isKnown(next)) continue;
      costs.set(`${x} ${y}`, cost);
      const guess = cost + distance(next, end);
      const place = waiting.findLastIndex((other) => other.guess >= guess) + 1;
      waiting.splice(place, 0, { x, y, at: next, cost, guess, way: [...node.way, next] });
    }
  }
  return [];
}

/**
 * @param {number} one
 * @param {number} other
 * @param {number} value
 * @param {number} margin
 */
const isAround = (one, other, value, margin) =>
  Math.min(one, other) - margin <= value && value <= Math.max(one, other) + margin;

/**
 * @param {Point} start
 * @param {Point} end
 * @returns {Point[]} The corners to turn at. None if the straight line is clear, or nothing else is.
 */
export function bends(start, end) {
  const pieces = blockingPieces();
  /** @type {(from: Point, to: Point) => boolean} */
  const isClear = (from, to) => !pieces.some((piece) => blocks(piece, from, to));
  const steps = isClear(start, end) ? [] : search(start, end, pieces);
  const corners = [];
  for (let reached = 0; reached < steps.length - 1; ) {
    const from = steps[reached];
    reached = Math.max(
      reached + 1,
      steps.findLastIndex((to) => isClear(from, to)),
    );
    corners.push(steps[reached]);
  }
  return corners.length - 1 > MOST_BENDS ? [] : corners.slice(0, -1);
}
