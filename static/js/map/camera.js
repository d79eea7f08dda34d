// The map as drawn, and which part of it the window shows.
export const map = document.querySelector("[data-map]");
export const pane = map?.querySelector(".map-window");
const world = map?.querySelector(".map-world");

// In pixels on screen: the least that a token's radius shrinks to, and a square that a finger or a mouse can hit.
const SMALLEST_TOKEN = 11;
const HANDY_SQUARE = matchMedia("(pointer: coarse)").matches ? 28 : 12;
const LARGEST_SQUARE = 160;
// In smaller squares than this, conditions are left out.
const ROOMY_SQUARE = 24;
// As the token's template draws it.
const TOKEN_RADIUS = 20;
const OWN = ".map-token.own:not([data-seat=gm])";

const camera = { x: 0, y: 0, zoom: 1 };
let framed = "";
let sized = "";
let touched = false;
// One's own token, while it has the turn.
let played = null;

/** What the server says of the map, or null if the scene has none. */
export function terrain() {
  const drawn = map?.querySelector(".map-terrain");
  if (!drawn) return null;
  const { id, scene, unit, symbol, scale, square, snaps, left, top } = drawn.dataset;
  const origin = { x: Number(left), y: Number(top) };
  const [width, height] = ["width", "height"].map((side) => Number(drawn.getAttribute(side)));
  return { id, scene, unit, symbol, width, height, origin, scale: Number(scale), square: Number(square), snaps: snaps !== undefined };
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

/** How many of the map's pixels one on screen is. */
export const pixel = () => 1 / camera.zoom;

export const toPane = ({ x, y }) => ({ x: camera.x + x * camera.zoom, y: camera.y + y * camera.zoom });

/** The part of the window that no tool floats over, which its padding leaves. */
function room() {
  const style = getComputedStyle(pane);
  const [top, right, bottom, left] = ["Top", "Right", "Bottom", "Left"].map((side) => parseFloat(style[`padding${side}`]));
  const [width, height] = [Math.max(1, pane.clientWidth - left - right), Math.max(1, pane.clientHeight - top - bottom)];
  return { left, top, width, height, centre: { x: left + width / 2, y: top + height / 2 } };
}

export function middle() {
  const { x, y } = room().centre;
  return { x: (x - camera.x) / camera.zoom, y: (y - camera.y) / camera.zoom };
}

const fitting = ({ width, height }) => Math.min(room().width / width, room().height / height);
const between = (low, value, high) => Math.max(low, Math.min(value, high));

function look(point, zoom, at = room().centre) {
  const { left, top, width, height } = room();
  const drawn = terrain();
  const least = fitting(drawn);
  camera.zoom = between(least, zoom, Math.max(least, LARGEST_SQUARE / drawn.square, 1));
  for (const [axis, size, start, length] of [["x", drawn.width, left, width], ["y", drawn.height, top, height]]) {
    const spare = length - size * camera.zoom;
    // A little slack keeps a token at the edge, and its name, in sight.
    camera[axis] = start + (spare >= 0 ? spare / 2 : between(spare - 24, at[axis] - start - point[axis] * camera.zoom, 24));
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
  const { x, y } = room().centre;
  look(middle(), camera.zoom, { x: x + across, y: y + down });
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
  const { left, top, width, height } = room();
  const [across, down] = [between(left + 20, x, left + width - 20) - x, between(top + 20, y, top + height - 20) - y];
  if (across || down) pan(across, down);
}

function inSight({ x, y }) {
  const { left, top, width, height } = room();
  return x > left && y > top && x < left + width && y < top + height;
}

/** The left, top, right and bottom of what the party can see, if that is not the whole map. */
const seen = () => map.querySelector("[data-seen]")?.dataset.seen.split(" ").map(Number);

/** The point and zoom that show what the party can see, or every token, or else one's own, with squares that can still be hit. */
function opening({ square }, own) {
  const places = [...map.querySelectorAll(".map-token")].map(placeOf);
  const around = [Math.min, Math.max].flatMap((end) => ["x", "y"].map((axis) => end(...places.map((place) => place[axis]))));
  const handy = HANDY_SQUARE / square;
  for (const [edges, margin, closest] of [[seen(), square, 2 * ROOMY_SQUARE / square], [own && around, 3 * square, handy]]) {
    if (!edges) continue;
    const [left, top, right, bottom] = edges;
    const all = fitting({ width: right - left + margin, height: bottom - top + margin });
    if (all >= 0.75 * handy || !own) return [{ x: (left + right) / 2, y: (top + bottom) / 2 }, Math.min(all, closest)];
  }
  return [placeOf(own), handy];
}

/** A map is shown whole, or as far as the party sees it, or around one's own token, until one looks elsewhere. */
export function refit() {
  const drawn = terrain();
  if (!drawn || !pane.clientWidth) return;
  const own = pane.hasAttribute("tabindex") && (map.querySelector(`${OWN}.active`) ?? map.querySelector(OWN));
  const identity = `${drawn.id} ${drawn.width} ${drawn.height} ${drawn.square} ${Boolean(own)}`;
  const playing = own && own.matches(".active") ? own.dataset.key : null;
  const [fresh, turnCame] = [identity !== framed, playing && playing !== played];
  [framed, played] = [identity, playing];
  if (fresh) touched = false;
  // Until one looks elsewhere, a window that has changed its size is framed again.
  const size = `${pane.clientWidth} ${pane.clientHeight}`;
  const resized = size !== sized && !touched;
  sized = size;
  if (own ? fresh || resized : seen() && !touched) look(...opening(drawn, own));
  else look(middle(), touched || own ? camera.zoom : 0);
  if (own && (!touched || turnCame) && !inSight(toPane(placeOf(own)))) look(placeOf(own), camera.zoom);
}

if (map) new ResizeObserver(refit).observe(pane);
