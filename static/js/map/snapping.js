// Where a point that is aimed at goes.
import { pixel } from "./camera.js";
import { distance, ground } from "./parts.js";
import { allPieces, nearestOn } from "./walls.js";

/** @typedef {import("./parts.js").Point} Point */

// In pixels on screen.
export const NEAR = matchMedia("(pointer: coarse)").matches ? 18 : 10;

/**
 * A whole pixel of the map, whose right and bottom edges count.
 * @param {Point} point
 */
export function anywhere({ x, y }) {
  const { width, height } = ground();
  return { x: Math.round(Math.max(0, Math.min(x, width))), y: Math.round(Math.max(0, Math.min(y, height))) };
}

/** @param {Point} point */
export function inside({ x, y }) {
  return anywhere({ x: Math.min(x, ground().width - 1), y: Math.min(y, ground().height - 1) });
}

/**
 * The nearest point of a lattice, whose `step` and `shift` from the grid's corners are in squares.
 * @param {Point} point
 * @param {number} step
 * @param {number} shift
 */
function onLattice(point, step, shift) {
  const { square, origin } = ground();
  /** @param {"x" | "y"} axis */
  const along = (axis) => {
    const squares = (point[axis] - origin[axis]) / square - shift;
    return origin[axis] + (Math.round(squares / step) * step + shift) * square;
  };
  return { x: along("x"), y: along("y") };
}

/**
 * On a grid, the middle of the squares that a token of that size would cover.
 * @param {Point} point
 */
export function middleOfSquare(point, size = 1) {
  return inside(ground().snaps ? onLattice(inside(point), 1, (size % 2) / 2) : point);
}

/** @param {Point} point */
export const cornerOfSquare = (point) => anywhere(ground().snaps ? onLattice(point, 1, 0) : point);

/**
 * The end of a wall, a corner of the grid, a wall's line or the middle of a square's side, if one is near.
 * @param {Point} point
 */
export function joint(point) {
  const [pieces, { snaps, square }] = [allPieces(), ground()];
  const reach = Math.min(NEAR * pixel(), square / 3);
  const kinds = [
    pieces.flat(),
    snaps ? [onLattice(point, 1, 0)] : [],
    snaps ? [onLattice(point, 0.5, 0)] : [],
    pieces.map((piece) => nearestOn(piece, point)),
  ];
  for (const candidates of kinds) {
    const near = candidates.filter((each) => distance(each, point) <= reach);
    near.sort((one, other) => distance(one, point) - distance(other, point));
    if (near.length) return anywhere(near[0]);
  }
  return anywhere(point);
}
