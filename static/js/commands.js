// Sends a command on someone's behalf, and sees it through real dice and refusals.
import { announce } from "./page.js";
import { askForFaces } from "./real-dice.js";
import { clear, refuse } from "./refusals.js";
import { rollMode, setRollMode } from "./roll-mode.js";
import { send } from "./socket.js";

/** The command that a button or a form stands for. */
export function commandOf(source, submitter) {
  const args = JSON.parse(source.dataset.args ?? "{}");
  // A setting that was changed a moment ago counts, although the server has yet to draw the roll with it.
  const settings = source.matches?.(".skill") ? source.closest("[data-settings]")?.querySelectorAll("[data-dial][name]") : null;
  for (const field of source.elements ?? settings ?? []) {
    if (field.name && !field.disabled && (field.type !== "submit" || field === submitter)) read(field, args);
  }
  return { move: submitter?.dataset.instead ?? source.dataset.move, args, character: source.dataset.character || undefined };
}

function read(field, args) {
  const { into, many, number } = field.dataset;
  // A document's values are keyed by whole paths; arguments nest.
  const steps = [...(into ? [into] : []), ...(into === "values" ? [field.name] : field.name.split("."))];
  const name = steps.pop();
  const holder = steps.reduce((object, step) => (object[step] ??= {}), args);
  if (many !== undefined) {
    holder[name] = [...(holder[name] ?? []), ...(field.checked ? [field.value] : [])];
  } else if (field.type === "checkbox") {
    holder[name] = field.checked;
  } else if (field.type === "radio" && !field.checked) {
    return;
  } else if (field.validity.badInput) {
    holder[name] = "?"; // The browser withholds what was typed, and the server will say what it wants.
  } else if (field.type === "number" || number !== undefined) {
    if (field.value !== "") holder[name] = Number(field.value);
  } else if (field.value !== "" || field.matches("input, textarea")) {
    holder[name] = field.value;
  }
}

/**
 * `where` is a `spot`. `done` gets the reply if the command goes through, now or on a second try.
 * `corrected` gets the spelling that the person picked from those offered.
 * `deliver` stands in for the socket's `send`.
 */
export function act(command, where, options) {
  const { audience, real } = rollMode;
  if (audience !== "all") command = { mode: audience, ...command };
  if (real) command = { dice: [], ...command };
  return seeThrough(command, where, options);
}

/** Like `act`, but adds nothing to the command: one that is sent again must not differ from the first. */
export async function seeThrough(command, where, options = {}) {
  const { done = () => {}, corrected, deliver = send } = options;
  clear(where);
  const again = (changes) => act({ ...command, id: undefined, ...changes }, where, options);

  const reply = await deliver(command);
  const { error } = reply;
  if (!error) {
    announce("played", command);
    return done(reply);
  }
  if (error.code === "dice_needed") {
    const faces = await askForFaces(error.die);
    return faces && again({ dice: faces.length ? [...command.dice, ...faces] : null });
  }
  if (error.code === "typed_dice_off") setRollMode({ real: false });

  const fresh = { dice: command.dice && [] };
  const ways = corrected ? (error.offers ?? []).map((offer) => [offer, () => corrected(offer)]) : [];
  if (error.overrulable) {
    ways.push(["Do it anyway", () => again({ ...fresh, overrule: [...(command.overrule ?? []), error.code] })]);
  }
  if (error.retry) {
    const { label, move, args, mode = command.mode } = error.retry;
    ways.push([label, () => again(move ? { mode, move, args } : { mode, args: { ...command.args, ...args } })]);
  }
  if (error.code === "unsent") ways.push(["Send again", () => seeThrough({ ...command, id: reply.id }, where, options)]);
  refuse(where, error, ways);
}

/** A second tap while the first is on its way does nothing. */
export async function once(element, work) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await work();
  } finally {
    element.ariaBusy = null;
  }
}
