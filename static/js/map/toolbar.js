// Which tool is in hand, and the hint and buttons that go with it.
import { targetButton } from "../stage/dock.js";
import { pane, placeOf } from "./camera.js";
import { chosen, MOVABLE } from "./moving.js";
import { find, findAll, ground, isGm } from "./parts.js";
import { TOOLS } from "./tools.js";
import { nearestDoor } from "./walls.js";

// In squares, as the server has it.
const DOOR_REACH = 1.25;

export const toolName = () => find("[name=map-tool]:checked")?.value ?? "move";
const modeName = () => find(`[name=map-${toolName()}]:checked`)?.value;
export const takesSeveral = () => toolName() === "move" && modeName() === "several";

/**
 * None for Move.
 * @returns {import("./tools.js").Tool | undefined}
 */
export const toolInHand = () => TOOLS[[toolName(), modeName()].filter(Boolean).join(" ")];

/**
 * @param {string} name
 * @param {string} [mode]
 */
export function takeUp(name, mode) {
  const radios = [find(`[name=map-${name}][value="${mode}"]`), find(`[name=map-tool][value=${name}]`)];
  for (const radio of radios) if (radio) radio.checked = true;
  radios[1]?.dispatchEvent(new Event("change", { bubbles: true }));
}

function movingHint() {
  const tokens = chosen();
  if (tokens.length > 1) return `${tokens.length} tokens: drag one of them, or tap where to go.`;
  if (takesSeveral()) return "Tap tokens, or drag a box around them.";
  if (tokens.length) return `${tokens[0].querySelector("title")?.textContent}: tap where to go.`;
  if (!find("[data-unplaced]")) return find(MOVABLE) ? "Drag a token to move it." : "Drag to look around.";
  return isGm()
    ? "Nobody sees anything yet. Under Set up, tap where the party starts."
    : "The party is not here yet.";
}

/**
 * @param {string} selector
 * @param {unknown} shown
 */
function offer(selector, shown) {
  const element = find(selector);
  element?.toggleAttribute("hidden", !shown);
  return shown ? element : null;
}

/** @param {HTMLElement | null} token */
function offerFor(token) {
  const { key = "", secrecy, size = "1" } = token?.dataset ?? {};
  offer("[data-aim-at]", token && targetButton(key));
  offer("[data-token-menu]", token)?.setAttribute("data-character-menu", key);
  const sizes = offer("[name=map-size]", token);
  if (sizes && sizes !== document.activeElement) sizes.value = size;
  const hiding = offer("button[data-secrecy]", secrecy);
  if (!hiding) return;
  hiding.textContent = secrecy === "hidden" ? "Reveal" : "Hide";
  const args = JSON.stringify({ hidden: secrecy !== "hidden" });
  Object.assign(hiding.dataset, { move: "set_hidden", args, character: key });
}

/** A token that stands beside a door covers its handle. */
export function doorAtHand() {
  const token =
    chosen().at(-1) ?? (isGm() ? null : (find(".map-token.own.active") ?? find(".map-token.own")));
  if (!token || toolInHand()) return undefined;
  return nearestDoor(placeOf(token), ground().square * (DOOR_REACH + (Number(token.dataset.size) - 1) / 2));
}

/** @param {boolean} unfinished Whether some points wait for more. */
export function explain(unfinished) {
  const [tokens, tool] = [chosen(), toolInHand()];
  for (const each of findAll(`${MOVABLE}[aria-pressed]`)) each.removeAttribute("aria-pressed");
  for (const each of tokens) each.setAttribute("aria-pressed", "true");
  for (const each of findAll("[data-for]")) each.toggleAttribute("hidden", each.dataset.for !== toolName());
  pane?.classList.toggle("aiming", Boolean(tokens.length || tool));
  const [line, hint] = [find("[data-hint]"), tool?.hint ?? movingHint()];
  if (line && line.textContent !== hint) line.textContent = hint;
  const door = doorAtHand();
  const swinging = offer("[data-door]", door);
  if (swinging) swinging.textContent = door?.matches(".open") ? "Shut the door" : "Open the door";
  offer("[data-done]", unfinished);
  offerFor(tokens.length === 1 ? tokens[0] : null);
}
