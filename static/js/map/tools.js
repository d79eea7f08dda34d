// What each tool makes of the points that it is given. `input.js` gathers them.
import { sendGesture } from "../socket.js";
import { pixel, placeOf, tokenOf } from "./camera.js";
import { ping } from "./gestures.js";
import { ask, distance, find, findAll, ground, order } from "./parts.js";
import { circle, cone, corners, lengthInWords, line, polygon, rectangle } from "./preview.js";
import { anywhere, cornerOfSquare, inside, joint, middleOfSquare, NEAR } from "./snapping.js";
import { nearestDoor } from "./walls.js";

/** @typedef {import("./parts.js").Point} Point */
/**
 * @typedef {object} Tool
 * @property {"one" | "two" | "corners" | "trace"} takes A drag gives two points, a rectangle or a trace.
 * @property {string} hint
 * @property {(point: Point) => Point} snap
 * @property {(points: Point[]) => unknown} finish
 * @property {(points: Point[]) => string} [outline] By default, a line.
 * @property {(points: Point[]) => string} [label]
 * @property {() => number} [width] Of a brush, in the map's pixels.
 * @property {(pressed: Point) => Point | null} [origin] A first point that needs no tap.
 * @property {"stays" | "goes on" | "at once"} [ending] To be read; from its end; or after one tap.
 */

const TWO_POINTS = "Drag, or tap two points";
const reach = () => Math.ceil(NEAR * pixel());
const secret = () => Boolean(find("[name=map-secret]")?.checked);

/** @param {Point[]} points */
function boxOf([start, end]) {
  const [x, y] = [Math.min(start.x, end.x), Math.min(start.y, end.y)];
  return { x, y, width: Math.abs(end.x - start.x), height: Math.abs(end.y - start.y) };
}

/**
 * @param {string} hint
 * @param {(box: object, end: Point) => unknown} finish
 * @returns {Tool}
 */
function boxTool(hint, finish, snap = cornerOfSquare) {
  return {
    takes: "two",
    hint,
    snap,
    outline: rectangle,
    finish(points) {
      const box = boxOf(points);
      if (box.width && box.height) finish(box, points[1]);
    },
  };
}

/**
 * @param {string} hint
 * @param {(at: Point) => unknown} finish
 * @returns {Tool}
 */
const tapTool = (hint, finish, snap = inside) => ({ takes: "one", hint, snap, finish: ([at]) => finish(at) });

/** @param {string} kind */
const areaTool = (kind) =>
  boxTool(`${TWO_POINTS}, to mark a box.`, (box, end) => order("mark_area", { kind, box }, end));

/** @param {Point} at */
function eraseArea(at) {
  const area = findAll("[data-area]").findLast((each) => {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) =>
      Number(each.getAttribute(name)),
    );
    return at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
  });
  if (area) order("erase_area", { area: area.dataset.area }, at);
}

/** @param {Point} at */
function roomAt({ x, y }) {
  return findAll(".map-room").find((room) => room.querySelector("path")?.isPointInFill(new DOMPoint(x, y)));
}

/**
 * Turns a mark of the nearest door on or off.
 * @param {"locked" | "secret"} mark
 * @param {Point} at
 */
function markDoor(mark, at) {
  const door = nearestDoor(at, Math.max(2 * reach(), ground().square / 2));
  if (!door) return;
  order("change_door", { door: door.dataset.key, [mark]: !door.classList.contains(mark) }, at);
}

/** The token of whoever the dock acts for, or else a player's own. */
function actor() {
  const acting = tokenOf(document.getElementById("dock")?.dataset.actor ?? "");
  return /** @type {HTMLElement | null} */ (acting ?? find(".map-token.own[tabindex]"));
}

/** @param {Point} at */
const movableAt = (at) =>
  findAll(".map-token[tabindex]").find((token) => distance(placeOf(token), at) < ground().square / 2);

/**
 * @param {"cone" | "circle"} shape
 * @returns {Pick<Tool, "takes" | "snap" | "label" | "finish">}
 */
function aiming(shape) {
  return {
    takes: "two",
    snap: anywhere,
    label: (points) => lengthInWords(points) && `${lengthInWords(points)} ${shape}`,
    finish([origin, edge]) {
      const by = shape === "cone" ? [actor(), movableAt(origin)] : [];
      const token = by.find((each) => each && !distance(placeOf(each), origin)) ?? actor();
      order("place_template", { shape, origin, edge }, edge, token?.dataset.key);
    },
  };
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  ruler: {
    takes: "two",
    hint: `${TWO_POINTS}, to measure.`,
    snap: (point) => middleOfSquare(point),
    label: lengthInWords,
    ending: "stays",
    finish() {},
  },
  ping: tapTool("Tap to show everyone a place.", (at) => {
    ping({ at });
    sendGesture({ kind: "ping", map: ground().id, at });
  }),

  "pen freehand": {
    takes: "trace",
    hint: "Drag to draw, or tap each point.",
    snap: anywhere,
    finish: (points) => points.length > 1 && order("draw_line", { points, secret: secret() }, points[0]),
  },
  "pen line": {
    takes: "two",
    hint: `${TWO_POINTS}.`,
    snap: joint,
    finish: (points) => order("draw_line", { points, secret: secret() }, points[1]),
  },
  "pen text": tapTool("Tap where the words go.", (at) =>
    ask({ move: "write_on_map", title: "Write on the map", fields: "text" }, { at, secret: secret() }, at),
  ),
  "pen eraser": {
    takes: "trace",
    hint: "Tap a drawing, or drag across several.",
    snap: anywhere,
    width: () => 2 * reach(),
    ending: "at once",
    finish: (points) => order("erase_drawings", { points, within: reach() }, points[0]),
  },

  "shapes cone": {
    ...aiming("cone"),
    hint: "Drag or tap to aim the cone.",
    outline: cone,
    origin(pressed) {
      const token = movableAt(pressed) ?? actor();
      return token && placeOf(token);
    },
  },
  "shapes circle": { ...aiming("circle"), hint: `${TWO_POINTS}: its middle, then its rim.`, outline: circle },

  "walls wall": {
    takes: "two",
    hint: "Tap each corner, or drag a straight wall.",
    snap: joint,
    ending: "goes on",
    finish: (points) => order("add_wall", { points }, points[1]),
  },
  "walls door": {
    takes: "two",
    hint: `${TWO_POINTS}, across a gap or along a wall.`,
    snap: joint,
    finish: (points) => order("add_wall", { points, door: true }, points[1]),
  },
  "walls lock": tapTool("Tap a door to lock or unlock it.", (at) => markDoor("locked", at)),
  "walls secret": tapTool("Tap a door to make it secret, or plain again.", (at) => markDoor("secret", at)),
  "walls erase": tapTool(
    "Tap a wall or a door.",
    (at) => order("erase_wall", { at, within: reach() }, at),
    anywhere,
  ),

  "fog room": {
    takes: "corners",
    hint: "Drag a rectangle, or tap each corner of a room.",
    snap: joint,
    outline: polygon,
    finish: (points) =>
      order("add_room", { points: points.length === 2 ? corners(points) : points }, points[0]),
  },
  "fog circle": {
    takes: "two",
    hint: `${TWO_POINTS}: its middle, then its rim.`,
    snap: joint,
    outline: circle,
    finish: (points) => order("add_room", { points, shape: "circle" }, points[1]),
  },
  "fog brush": {
    takes: "trace",
    hint: "Paint a cave or a passage, or tap along it.",
    snap: anywhere,
    width: () => 2 * ground().square,
    finish: (points) => order("add_room", { points, shape: "brush" }, points[0]),
  },
  "fog cover": boxTool(`${TWO_POINTS}, to hide a box from the players.`, (box, end) =>
    order("set_fog", { fogged: true, box }, end),
  ),
  "fog uncover": boxTool(`${TWO_POINTS}, to show a box to the players.`, (box, end) =>
    order("set_fog", { fogged: false, box }, end),
  ),
  "fog name": tapTool("Tap a room to name it.", (at) => {
    const { key, name } = roomAt(at)?.dataset ?? {};
    if (key) ask({ move: "name_room", title: "Name this room", fields: "name" }, { room: key, name }, at);
  }),
  "fog erase": tapTool("Tap a room to forget its outline. Its fog stays.", (at) => {
    const room = roomAt(at)?.dataset.key;
    if (room) order("erase_room", { room }, at);
  }),

  "setup start": tapTool(
    "Tap where the party starts.",
    (at) => order("set_start", { at }, at),
    (point) => middleOfSquare(point),
  ),
  "setup grid": boxTool(
    "Drag a box around a few of the picture’s own squares.",
    (box, end) => ask({ move: "align_map_grid", title: "Line up the grid", fields: "squares" }, { box }, end),
    anywhere,
  ),
  "setup scale": {
    takes: "two",
    hint: `${TWO_POINTS}, across a distance that you know.`,
    snap: anywhere,
    finish([start, end]) {
      const given = { unit: ground().unit, pixels: distance(start, end) };
      ask({ move: "set_map_scale", title: "Set the scale", fields: "" }, given, end);
    },
  },
  "setup light_cover": areaTool("light_cover"),
  "setup heavy_cover": areaTool("heavy_cover"),
  "setup difficult_terrain": areaTool("difficult_terrain"),
  "setup erase": tapTool("Tap the cover or terrain to erase.", eraseArea),
};

/**
 * @param {Tool} tool
 * @param {Point[]} points
 * @returns {import("./preview.js").Preview}
 */
export function previewOf(tool, points) {
  const [outline, width] = [tool.outline ?? line, tool.width?.()];
  const look = tool.outline ? "filled" : "";
  const end = points[points.length - 1];
  return { path: outline(points), end, label: tool.label?.(points), width, look: width ? "brush" : look };
}
