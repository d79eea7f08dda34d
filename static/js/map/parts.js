// Finding things on the map, with their types.
import { act } from "../commands.js";
import { openForm } from "../controls.js";
import { map, pane, terrain, toPane } from "./camera.js";

/** @typedef {{ x: number, y: number }} Point */

/** @param {string} selector */
export const find = (selector) =>
  /** @type {HTMLInputElement | null} */ (map?.querySelector(selector) ?? null);

/** @param {string} selector */
export const findAll = (selector) =>
  /** @type {HTMLElement[]} */ ([...(map?.querySelectorAll(selector) ?? [])]);

/** The scene's map. Tools run only while there is one. */
export const ground = () => /** @type {NonNullable<ReturnType<typeof terrain>>} */ (terrain());

export const isGm = () => Boolean(map?.hasAttribute("data-gm"));

/**
 * @param {Point} one
 * @param {Point} other
 */
export const distance = (one, other) => Math.hypot(other.x - one.x, other.y - one.y);

/**
 * Where a refusal is shown.
 * @param {Point} point
 */
function spotAt(point) {
  const { left, top } = pane?.getBoundingClientRect() ?? new DOMRect();
  const { x, y } = toPane(point);
  return { element: pane, rectangle: new DOMRect(left + x - 20, top + y - 20, 40, 40) };
}

/**
 * @param {string} move
 * @param {object} args
 * @param {Point} point
 * @param {string} [character]
 */
export function order(move, args, point, character) {
  return act({ move, args: { scene: ground().scene, ...args }, character }, spotAt(point), {});
}

/**
 * Opens a move's form for the `fields` that a gesture cannot give.
 * @param {{ move: string, title: string, fields: string }} form
 * @param {object} given
 * @param {Point} point
 */
export function ask({ move, title, fields }, given, point) {
  const args = JSON.stringify({ scene: ground().scene, ...given });
  return openForm({ dataset: { move, args, form: fields, title } }, spotAt(point));
}
