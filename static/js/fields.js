// Fields of a document, saved one at a time as they are edited.
import { Draft, PAUSED, saveOnResume } from "./drafts.js";
import { isTyping } from "./focus.js";
import { drafts, restore, savedValue } from "./morph.js";
import { on } from "./page.js";
import { refuse, spot, withdraw } from "./refusals.js";
import { send, setFocus } from "./socket.js";

const FIELD = ":is(input, select, textarea)[data-path]";
const PAUSE_MS = 1200;
const indicator = document.querySelector(".saving");
const clash = document.getElementById("clash-dialog");
const saving = new Set();
let pause;

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const address = ({ dataset }) => ({ document: dataset.document, path: dataset.path });
const draftName = ({ dataset }) => `field ${dataset.document} ${dataset.path}`;
const unsaved = () => [...document.querySelectorAll(FIELD)].filter((field) => drafts.has(field));

function showState() {
  indicator.hidden = !document.querySelector(".paper, .folio, .your-game");
  indicator.textContent = saving.size ? "Saving…" : unsaved().length ? "Not saved yet" : "All changes saved";
}

/** A draft remembers the revision that it started from. */
function keepDraft(field) {
  if (!drafts.has(field)) {
    drafts.set(field, new Draft(draftName(field)));
    drafts.get(field).keep({ revision: field.dataset.revision });
  }
  drafts.get(field).keep({ value: valueOf(field) });
  showState();
}

function dropDraft(field) {
  drafts.get(field)?.discard();
  drafts.delete(field);
  field.ariaInvalid = null;
  withdraw(field);
  restore(field);
  showState();
}

function commandFor(field, { value, revision }) {
  const change = field.matches("[data-counter]") && value.replace("−", "-").match(/^\s*([+-])\s*(\d+)\s*$/);
  if (change) return { move: "adjust", args: { ...address(field), amount: Number(change[1] + change[2]) } };
  // In many countries a phone's keypad has only a comma. Three digits after one could be thousands.
  const typed = field.inputMode === "decimal" ? value.replace(/^(\d+),(\d\d?)$/, "$1.$2") : value;
  return { move: "set_field", args: { ...address(field), value: typed, revision } };
}

/** `asked` is for a save that the person asked for, and is waiting on. */
async function save(field, { asked = false, overrule } = {}) {
  if (saving.has(field) || !drafts.has(field) || clash.open) return;
  keepDraft(field);
  const draft = drafts.get(field);
  // An earlier save may have gone through, so it is settled before anything typed since.
  const earlier = draft.unanswered;
  const { value } = earlier?.content ?? draft.content;
  if (!earlier && value === savedValue(field)) return dropDraft(field);
  const where = spot(field);
  saving.add(field);
  showState();
  const { error } = await draft.send(earlier?.command ?? { ...commandFor(field, draft.content), overrule });
  saving.delete(field);
  showState();
  if (!drafts.has(field)) return;
  const typedSince = valueOf(field) !== value;
  if (error && error.code !== "unsent" && earlier && typedSince) return save(field);
  if (error) return showRefusal(field, where, error, asked && !typedSince);
  if (!typedSince) return dropDraft(field);
  field.ariaInvalid = null;
  withdraw(field);
  // What was typed meanwhile starts from what has just been saved, unless someone has changed that since.
  if (!earlier || value === savedValue(field)) drafts.get(field).keep({ revision: field.dataset.revision });
  if (field !== document.activeElement || asked) save(field);
}

function showRefusal(field, where, error, asked) {
  const wouldInterrupt = clash.open || (isTyping(document.activeElement) && !(asked && field === document.activeElement));
  if (error.code === "clash" && (!wouldInterrupt || field.matches("select, [type=checkbox]"))) return settleClash(field, error);
  field.ariaInvalid = "true";
  const putBack = ["Put it back", () => dropDraft(field)];
  if (error.code === "clash") {
    refuse(where, error, [["Compare them", () => settleClash(field, error)], putBack]);
  } else if (error.code === "paused") {
    refuse(where, PAUSED);
    saveOnResume(drafts.get(field), () => save(field));
  } else if (error.overrulable) {
    refuse(where, error, [["Do it anyway", () => save(field, { asked: true, overrule: [error.code] })], putBack]);
  } else {
    refuse(where, error, error.code === "unsent" ? [["Send again", () => save(field)], putBack] : [putBack]);
  }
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
    keepDraft(field);
    if (clash.returnValue !== "mine") return;
    drafts.get(field).keep({ revision });
    save(field);
  };
  clash.showModal();
}

on("input", FIELD, (field) => {
  keepDraft(field);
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
  if (event.key === "Enter") save(field, { asked: true });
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

/** A one-line box drops the line breaks of a stored text, which is not an edit. */
function wasEdited(field) {
  const saved = savedValue(field);
  if (saved === undefined) return false;
  return valueOf(field) !== (field.matches("input:not([type=checkbox])") ? saved.replace(/[\r\n]/g, "") : saved);
}

/** Takes up what an earlier page left unsaved, and what was typed here before this script had loaded. */
function restoreDrafts() {
  const left = new Map(Draft.all("field ").map((draft) => [draft.name, draft]));
  for (const field of document.querySelectorAll(FIELD)) {
    const draft = left.get(draftName(field));
    left.delete(draftName(field));
    if (!draft && !wasEdited(field)) continue;
    if (draft) drafts.set(field, draft);
    if (!wasEdited(field)) field[field.type === "checkbox" ? "checked" : "value"] = draft.content.value;
    keepDraft(field);
    if (field !== document.activeElement) save(field);
    // Half of a counter's "-12" must not be taken off.
    else if (!field.matches("[data-counter]")) pause = setTimeout(save, PAUSE_MS, field);
  }
}

restoreDrafts();
