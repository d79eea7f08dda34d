// The map as drawn, and which part of it the window shows.
export const map = document.querySelector("[data-map]");
export const pane = map?.querySelector(".map-window");
const world = map?.querySelector(".map-world");

// In pixels on screen: the least that a token's radius shrinks to, and a square that a finger or a mouse can hit.
const SMALLEST_TOKEN = 11;
const HANDY_SQUARE = matchMedia("(pointer: coarse)").matches ? 28 : 12;
const LARGEST_SQUARE = 160;
// In smaller squares than this, conditions are left out, and in a crowd so are names.
const ROOMY_SQUARE = 24;
const CROWD = 12;
// As the token's template draws it.
const TOKEN_RADIUS = 20;
const OWN = ".map-token.own:not([data-seat=gm])";

const camera = { x: 0, y: 0, zoom: 1 };
let framed = "";
let touched = false;
// One's own token, while it has the turn.
let played = null;

/** What the server says of the map, or null if the scene has none. */
export function terrain() {
  const drawn = map?.querySelector(".map-terrain");
  if (!drawn) return null;
  const { id, scene, unit, symbol, scale, square, snaps } = drawn.dataset;
  const [width, height] = ["width", "height"].map((side) => Number(drawn.getAttribute(side)));
  return { id, scene, unit, symbol, width, height, scale: Number(scale), square: Number(square), snaps: snaps !== undefined };
}

export const tokenOf = (id) => map.querySelector(`.map-token[data-key="${CSS.escape(id)}"]`);

/** Where the server has it, whatever a drag shows. */
export function placeOf(token) {
  const [x, y] = token.getAttribute("transform").match(/\d+/g).map(Number);
  return { x, y };
}

/** Shows a token somewhere else for the length of a drag. With no point, it goes back. */
export function hover(token, point) {
  token.style.transform = point ? `translate(${point.x}px, ${point.y}px)` : "";
}

export function toMap({ clientX, clientY }) {
  const { left, top } = pane.getBoundingClientRect();
  return { x: (clientX - left - camera.x) / camera.zoom, y: (clientY - top - camera.y) / camera.zoom };
}

export const toPane = ({ x, y }) => ({ x: camera.x + x * camera.zoom, y: camera.y + y * camera.zoom });
export const middle = () => ({ x: (pane.clientWidth / 2 - camera.x) / camera.zoom, y: (pane.clientHeight / 2 - camera.y) / camera.zoom });

const fitting = ({ width, height }) => Math.min(pane.clientWidth / width, pane.clientHeight / height);
const between = (low, value, high) => Math.max(low, Math.min(value, high));

function look(point, zoom, at = { x: pane.clientWidth / 2, y: pane.clientHeight / 2 }) {
  const drawn = terrain();
  const least = fitting(drawn);
  camera.zoom = between(least, zoom, Math.max(least, LARGEST_SQUARE / drawn.square, 1));
  for (const [axis, size, room] of [["x", drawn.width, pane.clientWidth], ["y", drawn.height, pane.clientHeight]]) {
    const spare = room - size * camera.zoom;
    // A little slack keeps a token at the edge, and its name, in sight.
    camera[axis] = spare >= 0 ? spare / 2 : between(spare - 24, at[axis] - point[axis] * camera.zoom, 24);
  }
  world.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.zoom})`;
  world.style.setProperty("--pixel", 1 / camera.zoom);
  world.style.setProperty("--square", drawn.square);
  world.style.setProperty("--figure", Math.max(0.44 * drawn.square, SMALLEST_TOKEN / camera.zoom) / TOKEN_RADIUS);
  world.classList.toggle("tight", drawn.square * camera.zoom < ROOMY_SQUARE);
  pane.dispatchEvent(new Event("looked"));
}

export function pan(across, down) {
  touched = true;
  look(middle(), camera.zoom, { x: pane.clientWidth / 2 + across, y: pane.clientHeight / 2 + down });
}

export function zoom(factor, around = middle()) {
  touched = true;
  look(around, camera.zoom * factor, toPane(around));
}

export function fit() {
  touched = true;
  look(middle(), 0);
}

export function keepInSight(point) {
  const { x, y } = toPane(point);
  const [across, down] = [between(30, x, pane.clientWidth - 30) - x, between(30, y, pane.clientHeight - 30) - y];
  if (across || down) pan(across, down);
}

const inSight = ({ x, y }) => x > 0 && y > 0 && x < pane.clientWidth && y < pane.clientHeight;

/** The point and zoom that show every token, or else one's own, with squares that can still be hit. */
function opening({ square }, own) {
  const places = [...map.querySelectorAll(".map-token")].map(placeOf);
  const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => [Math.min, Math.max].map((end) => end(...places.map((place) => place[axis]))));
  const all = fitting({ width: right - left + 3 * square, height: bottom - top + 3 * square });
  const handy = HANDY_SQUARE / square;
  return all < 0.75 * handy ? [placeOf(own), handy] : [{ x: (left + right) / 2, y: (top + bottom) / 2 }, Math.min(all, handy)];
}

/** A map is shown whole, or around one's own token if it would be too small to play on, until one looks elsewhere. */
export function refit() {
  const drawn = terrain();
  if (!drawn || !pane.clientWidth) return;
  const identity = `${drawn.id} ${drawn.width} ${drawn.height} ${drawn.square}`;
  const own = pane.hasAttribute("tabindex") && (map.querySelector(`${OWN}.active`) ?? map.querySelector(OWN));
  const playing = own && own.matches(".active") ? own.dataset.key : null;
  const [fresh, turnCame] = [identity !== framed, playing && playing !== played];
  [framed, played] = [identity, playing];
  if (fresh) touched = false;
  world.classList.toggle("crowded", map.querySelectorAll(".map-token").length > CROWD);
  if (fresh && own) look(...opening(drawn, own));
  else look(middle(), touched || own ? camera.zoom : 0);
  if (own && (!touched || turnCame) && !inSight(toPane(placeOf(own)))) look(placeOf(own), camera.zoom);
}

if (map) new ResizeObserver(refit).observe(pane);
