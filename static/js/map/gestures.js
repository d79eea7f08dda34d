// Other people's drags and pings.
import { when } from "../page.js";
import { hover, map, terrain, tokenOf } from "./camera.js";

const PING_MS = 2400;
// A drag is repeated while it lasts, so one that falls silent has lost its connection.
const SILENCE_MS = 2500;

const lapses = new WeakMap();

/** A new SVG element on top of the map. */
export function mark(name, attributes = {}, parent = map.querySelector(".map-marks")) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  set(element, attributes);
  return element;
}

export function set(element, attributes) {
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
}

export function ping({ at, by = "", colour = "gm" }) {
  const group = mark("g", { class: "map-ping", "data-seat": colour, transform: `translate(${at.x} ${at.y})` });
  mark("circle", { r: 26 }, group);
  mark("text", { y: -34 }, group).textContent = by;
  setTimeout(() => group.remove(), PING_MS);
}

when("gesture", (gesture) => {
  if (gesture.map !== terrain()?.id) return;
  if (gesture.kind === "ping") return ping(gesture);
  const token = tokenOf(gesture.token);
  if (!token) return;
  clearTimeout(lapses.get(token));
  token.classList.toggle("gliding", gesture.kind === "drag");
  hover(token, gesture.kind === "drag" && gesture.at);
  lapses.set(token, setTimeout(() => hover(token, null), SILENCE_MS));
});
