// Choosing tokens and moving them.
import { isDrawn } from "../drawn.js";
import { when } from "../page.js";
import { isPolling, sendGesture } from "../socket.js";
import { hover, placeOf, tokenOf } from "./camera.js";
import { distance, find, findAll, ground, isGm, order } from "./parts.js";
import { lengthInWords, line, show } from "./preview.js";
import { bends } from "./routes.js";
import { inside, middleOfSquare } from "./snapping.js";

/** @typedef {import("./parts.js").Point} Point */
/** @typedef {{ token: HTMLElement, end: Point, via: Point[], held: Point | null }} Walk */

export const MOVABLE = ".map-token[tabindex]";
const REPEAT_MS = 1000;

/**
 * The ids of the tokens that wait for a destination. The last leads the others.
 * @type {string[]}
 */
let ids = [];
/** @type {Walk | null} */
let walk = null;
let remark = "";
let waiting = 0;
let repeating = 0;

export const chosen = () => /** @type {HTMLElement[]} */ (ids.map(tokenOf).filter(Boolean));

/** @param {HTMLElement[]} tokens */
export function choose(tokens) {
  letGo();
  ids = tokens.map((token) => token.dataset.key ?? "");
}

/** @param {HTMLElement} token */
export function toggle(token) {
  const others = chosen().filter((each) => each !== token);
  choose(others.length < ids.length ? others : [...others, token]);
}

/** @param {Point[]} corners */
export function chooseWithin([start, end]) {
  /** @param {Point} at */
  const holds = (at) => (at.x - start.x) * (at.x - end.x) <= 0 && (at.y - start.y) * (at.y - end.y) <= 0;
  choose(findAll(MOVABLE).filter((token) => holds(placeOf(token))));
}

const gaits = () => find("[name=map-gait]");
const gait = () => (isDrawn(gaits()) ? gaits()?.value : "");

/**
 * A GM goes through walls, except with the character whose turn it is.
 * @param {HTMLElement} token
 */
const goesRound = (token) => !isGm() || (ids.length === 1 && token.matches(".active") && gait() !== "free");

/**
 * Shows where the chosen tokens would go. With `dragged`, they follow the pointer.
 * @param {Point} point
 */
export function aimAt(point, dragged = false) {
  const token = chosen().at(-1);
  if (!token) return;
  const end = middleOfSquare(point, Number(token.dataset.size));
  let via = walk?.via ?? [];
  if (!walk || distance(walk.end, end)) via = goesRound(token) ? bends(placeOf(token), end) : [];
  walk = { token, end, via, held: dragged ? point : null };
  if (dragged) for (const [each, place] of following(token, point)) hover(each, place);
  showWalk();
  clearInterval(repeating);
  if (ids.length > 1) return;
  tellSoon();
  if (dragged) repeating = setInterval(tellSoon, REPEAT_MS);
}

/**
 * Where each chosen token goes when their leader goes to a point.
 * @param {HTMLElement} leader
 * @param {Point} point
 * @returns {[HTMLElement, Point][]}
 */
function following(leader, point) {
  const start = placeOf(leader);
  return chosen().map((token) => {
    const { x, y } = placeOf(token);
    return [token, { x: x + point.x - start.x, y: y + point.y - start.y }];
  });
}

function showWalk() {
  if (!walk) return;
  const points = [placeOf(walk.token), ...walk.via, walk.end];
  const length = lengthInWords(points);
  const label = length && [length, remark].filter(Boolean).join(" · ");
  show({ path: line(points), end: walk.end, look: "for-move", label });
}

/**
 * @param {string} kind
 * @param {Walk} walk
 */
function tell(kind, { token, end, via }) {
  sendGesture({ kind, map: ground()?.id, at: end, via, token: token.dataset.key, gait: gait() });
}

/** The server passes a drag on to the others, and answers with what the move would cost. */
function tellSoon() {
  if (waiting) return;
  waiting = setTimeout(
    () => {
      waiting = 0;
      if (walk && ground()) tell(walk.held ? "drag" : "aim", walk);
    },
    isPolling() ? 400 : 50,
  );
}

when("remark", (/** @type {{ text: string }} */ { text }) => {
  remark = walk ? text : "";
  showWalk();
});

/** Ends the aiming, and gives back what was being aimed. */
function stop() {
  const stopped = walk;
  [walk, remark] = [null, ""];
  clearInterval(repeating);
  show(null);
  return stopped;
}

function letGo() {
  const stopped = stop();
  if (!stopped?.held) return;
  for (const token of chosen()) hover(token, null);
  if (ground()) tell("release", stopped);
}

/** Sends the chosen tokens to where they are aimed. */
export async function drop() {
  const dropped = stop();
  if (!dropped) return;
  const { token, end, via, held } = dropped;
  const going = following(token, end);
  ids = [];
  if (distance(placeOf(token), end)) {
    const places = going.map(([each, to]) => ({ character: each.dataset.key, to: inside(to) }));
    const sent =
      places.length > 1
        ? order("move_tokens", { places }, end)
        : order("move_token", { to: end, via, gait: gait(), warn: true }, end, token.dataset.key);
    const select = gaits();
    if (select instanceof HTMLSelectElement) select.selectedIndex = 0;
    // Each waits where it was dropped until the server has moved it, or snaps back.
    for (const [each, to] of going) hover(each, to);
    await sent;
  }
  for (const [each] of going) hover(each, null);
  if (held && ground()) tell("release", dropped);
}
