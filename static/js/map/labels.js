// Puts each token's name on a side where it covers no other name and no token.
// An area's name shows only where it fits whole.
import { map, pane } from "./camera.js";

// As the token's template draws them, in its own units.
const HALO = 48;
const BELOW = 22;
const GAP = 2;
const FIXED = ".map-door .knob, .map-room.covered .sign, .map-drawings text, .map-templates text";
let due = 0;

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * Below, above, right and left of a disc.
 * @param {DOMRect} disc
 * @param {DOMRect} label
 */
function sides(disc, { width, height }) {
  const [x, y] = [disc.x + (disc.width - width) / 2, disc.y + (disc.height - height) / 2];
  const corners = [
    [x, disc.bottom + GAP],
    [x, disc.top - height - GAP],
    [disc.right + GAP, y],
    [disc.left - width - GAP, y],
  ];
  return corners.map(([left, top]) => new DOMRect(left, top, width, height));
}

/** @param {Element} token */
function measured(token) {
  const captions = /** @type {SVGElement} */ (token.querySelector(".captions"));
  const [disc, halo] = [".disc", ".halo"].map(
    (part) => token.querySelector(part)?.getBoundingClientRect() ?? new DOMRect(),
  );
  const first = token.matches(".active, .aimed, .own");
  return { captions, disc, first, label: captions.getBoundingClientRect(), scale: halo.width / HALO };
}

/** @param {Element} area */
function measuredArea(area) {
  const text = /** @type {SVGElement} */ (area.querySelector("text"));
  const width = area.querySelector("rect")?.getBoundingClientRect().width ?? 0;
  return { text, width, label: text.getBoundingClientRect() };
}

function placeLabels() {
  const tokens = [...(map?.querySelectorAll(".map-token") ?? [])];
  // Everything is measured before anything moves, so the page is laid out once.
  for (const token of tokens) token.querySelector(".captions")?.removeAttribute("style");
  const figures = tokens.map(measured).filter(({ scale }) => scale);
  const frame = pane?.getBoundingClientRect() ?? new DOMRect();
  const areas = [...(map?.querySelectorAll(".map-area") ?? [])].map(measuredArea);
  const fixed = [...(map?.querySelectorAll(FIXED) ?? [])].map((each) => each.getBoundingClientRect());
  const taken = [...figures.map(({ disc }) => disc), ...fixed];
  figures.sort((one, other) => Number(other.first) - Number(one.first));
  for (const { captions, disc, label, scale } of figures) {
    const clear = sides(disc, label).filter((side) => !taken.some((box) => overlap(side, box)));
    const free = clear.find((side) => side.left >= frame.left && side.right <= frame.right) ?? clear[0];
    captions.style.setProperty("--fits", free ? "1" : "0");
    if (!free) continue;
    taken.push(free);
    const [across, down] = [(free.x - label.x) / scale, BELOW + (free.y - label.y) / scale];
    captions.style.setProperty("--shift", `${across}px, ${down}px`);
  }
  for (const { text, label, width } of areas) {
    const fits = label.width + 2 * GAP < width && !taken.some((box) => overlap(label, box));
    text.style.setProperty("--fits", fits ? "1" : "0");
    if (fits) taken.push(label);
  }
}

// The camera looks again after every update, as well as on a pan or a zoom.
pane?.addEventListener("looked", () => {
  clearTimeout(due);
  due = setTimeout(placeLabels, 60);
});
