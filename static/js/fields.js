// Fields of a document, saved one at a time as they are edited.
import { drafts, restore, savedValue } from "./morph.js";
import { on } from "./page.js";
import { clear, refuse, spot } from "./refusals.js";
import { send, setFocus } from "./socket.js";

const FIELD = ":is(input, select, textarea)[data-path]";
const PAUSE_MS = 1200;
const indicator = document.querySelector(".saving");
const clash = document.getElementById("clash-dialog");
const saving = new Set();
let pause;

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const address = ({ dataset }) => ({ document: dataset.document, path: dataset.path });
export const unsaved = () => [...document.querySelectorAll(FIELD)].filter((field) => drafts.has(field));

function showState() {
  indicator.hidden = !document.querySelector(".paper, .folio");
  indicator.textContent = saving.size ? "Saving…" : unsaved().length ? "Not saved yet" : "All changes saved";
}

/** A draft remembers the revision that it started from. */
export function beginDraft(field, revision = field.dataset.revision) {
  if (!drafts.has(field)) drafts.set(field, revision);
  showState();
}

function dropDraft(field) {
  drafts.delete(field);
  field.ariaInvalid = null;
  restore(field);
  showState();
}

function commandFor(field, value) {
  const change = field.matches("[data-counter]") && value.replace("−", "-").match(/^\s*([+-])\s*(\d+)\s*$/);
  if (change) return { move: "adjust", args: { ...address(field), amount: Number(change[1] + change[2]) } };
  return { move: "set_field", args: { ...address(field), value, revision: drafts.get(field) } };
}

export async function save(field, id) {
  if (saving.has(field) || !drafts.has(field) || clash.open) return;
  const value = valueOf(field);
  if (value === savedValue(field)) return dropDraft(field);
  const where = spot(field);
  saving.add(field);
  showState();
  const reply = await send({ ...commandFor(field, value), id });
  saving.delete(field);
  showState();
  if (reply.error?.code === "clash") return settleClash(field, reply.error);
  if (reply.error) {
    field.ariaInvalid = "true";
    const retry = reply.error.code === "unsent" ? [["Send again", () => save(field, reply.id)]] : [];
    return refuse(where, reply.error, [...retry, ["Put it back", () => dropDraft(field)]]);
  }
  if (field.ariaInvalid) clear(where);
  if (valueOf(field) === value) return dropDraft(field);
  // More was typed meanwhile, and now starts from what has just been saved.
  drafts.set(field, field.dataset.revision);
  if (field !== document.activeElement) save(field);
}

function settleClash(field, { message, theirs, revision }) {
  if (field.matches("select, [type=checkbox]")) {
    dropDraft(field);
    return refuse(spot(field), { message });
  }
  const { elements } = clash.querySelector("form");
  clash.querySelector("[data-reason]").textContent = message;
  elements.theirs.value = theirs ?? "";
  elements.mine.value = field.value;
  clash.returnValue = "";
  clash.onclose = () => {
    if (clash.returnValue === "theirs") return dropDraft(field);
    field.value = elements.mine.value;
    if (clash.returnValue !== "mine") return;
    drafts.set(field, revision);
    save(field);
  };
  clash.showModal();
}

on("input", FIELD, (field) => {
  beginDraft(field);
  clearTimeout(pause);
  if (field.matches("select, [type=checkbox]")) save(field);
  else if (field.matches("textarea")) pause = setTimeout(save, PAUSE_MS, field);
});

on("focusin", FIELD, (field) => {
  if (field.readOnly) return;
  setFocus(`${field.dataset.document}:${field.dataset.path}`);
  if (field.matches("[data-counter], .is-number > *")) field.select();
});

on("focusout", FIELD, (field) => {
  setFocus("");
  save(field);
});

on("keydown", `${FIELD}:not(textarea)`, (field, event) => {
  if (event.key === "Enter") save(field);
  if (event.key === "Escape") dropDraft(field);
});

// Steps travel as differences, so two people's taps both count.
on("click", "[data-step]", async (button) => {
  const field = button.parentElement.querySelector("[data-counter]");
  const where = spot(button);
  const { error } = await send({ move: "adjust", args: { ...address(field), amount: Number(button.dataset.step) } });
  if (error) refuse(where, error);
});

document.addEventListener("visibilitychange", () => document.hidden && unsaved().forEach((field) => save(field)));
