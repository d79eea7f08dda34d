// The walls that this page has been sent, as straight pieces.
import { distance, findAll } from "./parts.js";

/** @typedef {import("./parts.js").Point} Point */
/** @typedef {[Point, Point]} Piece */

/** @type {WeakMap<Element, { path: string, pieces: Piece[] }>} */
const read = new WeakMap();

/** @param {Element} element */
function piecesOf(element) {
  const path = element.getAttribute("d") ?? "";
  const known = read.get(element);
  if (known?.path === path) return known.pieces;
  const pieces = path.split("M").flatMap((run) => {
    const points = [...run.matchAll(/(\d+) (\d+)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
    return points.slice(1).map((end, index) => /** @type {Piece} */ ([points[index], end]));
  });
  read.set(element, { path, pieces });
  return pieces;
}

export const allPieces = () => findAll(".map-walls path, .map-door > path").flatMap(piecesOf);

export const blockingPieces = () => findAll(".map-walls path, .map-door:not(.open) > path").flatMap(piecesOf);

/**
 * @param {Piece} piece
 * @param {Point} point
 */
export function nearestOn([start, end], point) {
  const [across, down] = [end.x - start.x, end.y - start.y];
  const along =
    ((point.x - start.x) * across + (point.y - start.y) * down) / (distance(start, end) ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return { x: start.x + share * across, y: start.y + share * down };
}

/**
 * @param {Point} point
 * @param {number} within
 */
export function nearestDoor(point, within) {
  /** @param {Element} door */
  const away = (door) => distance(nearestOn(piecesOf(door.children[0])[0], point), point);
  const near = findAll(".map-door").filter((door) => away(door) <= within);
  return near.sort((one, other) => away(one) - away(other)).at(0);
}
