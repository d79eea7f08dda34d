// A note's text box. It saves as a sheet's field does, but merges with what others write meanwhile.
import { Draft, PAUSED, saveOnResume } from "./drafts.js";
import { isTyping } from "./focus.js";
import { link, on, when } from "./page.js";
import { refuse, spot, withdraw } from "./refusals.js";
import { setFocus } from "./socket.js";

// The start of a list item, a quotation or a heading, with no words yet.
const BARE_MARKER = /^(?=.*\S)(?:[-*+>#\s]|\d+[.)]|\[ \])+$/;
const PAUSE_MS = 1200;
const LONGEST_BASE = 10_000;
// A shorter line takes no more room than its place in the text would.
const SHORTEST_SHARED = 5;
const form = document.getElementById("note-editor");
const box = form.elements.text;
const status = form.querySelector("[role=status]");
const clash = document.getElementById("clash-dialog");
// The text and revision that the server last sent. The text is missing for a seat that cannot edit.
const saved = document.getElementById("note-saved").dataset;
const draft = new Draft(`note ${link.document}`);

// The text from which what is in the box was edited.
let base = saved.text ?? "";
let saving, pause, undecided;
// The text that was warned of. Sent again on a blur, it would replace the button that is being pressed.
let warned;

const edited = () => box.value !== base;

function showState() {
  const unsaved = edited() || draft.unanswered;
  status.textContent = saving ? "Saving…" : unsaved ? "Not saved yet" : "Saved";
  if (unsaved) draft.keep({ base, text: box.value });
  else if (draft.content) draft.discard();
}

function inCommon(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length += 1;
  return length;
}

/** Where a caret belongs once others' lines have come in around it. */
function moved(caret, old, text) {
  const after = old.slice(caret);
  const line = old.slice(0, caret).split("\n").pop();
  if (line && text.startsWith(old.slice(0, caret))) return caret;
  if (text.endsWith(line + after)) return text.length - after.length;
  if (text.startsWith(old.slice(0, caret))) return caret;
  const found = `\n${text}\n`.indexOf(`\n${line}${after.split("\n", 1)[0]}\n`, inCommon(old.slice(0, caret - line.length), text));
  return found < 0 ? caret : found + line.length;
}

const lineAt = (text, caret) => text.slice(0, caret).split("\n").pop() + text.slice(caret).split("\n", 1)[0];

function isInALink() {
  const line = lineAt(box.value, box.selectionStart);
  return line.split("[[").length > line.split("]]").length;
}

/** Whether someone else has written in the bullet that this person has just started. Merging keeps them apart. */
function bulletIsTaken() {
  const { value, selectionStart: caret } = box;
  if (box !== document.activeElement || !BARE_MARKER.test(lineAt(value, caret))) return false;
  return lineAt(saved.text, moved(caret, value, saved.text)) !== lineAt(value, caret);
}

/** Takes the server's text, unless there is something unsaved in the box. */
function follow() {
  const settled = !saving && !edited() && !draft.unanswered;
  if (settled && !saved.body) form.hidden = true;
  if (settled && saved.body && saved.text !== base && !bulletIsTaken()) {
    const { value, selectionStart, selectionEnd, scrollTop } = box;
    box.value = base = saved.text;
    box.setSelectionRange(moved(selectionStart, value, base), moved(selectionEnd, value, base));
    box.scrollTop = scrollTop;
  }
  showState();
}

/**
 * A long base would not fit in one message with the text, so it names the lines that the two share.
 * @param {string} text
 * @returns {{base: string} | {base_lines: (string | number[])[]}}
 */
function baseFor(text) {
  if (base.length <= LONGEST_BASE) return { base };
  const own = text.split("\n");
  const places = new Map(own.map((line, place) => [line, place]));
  const entries = [];
  for (const line of base.split("\n")) {
    const last = entries.at(-1);
    const place = places.get(line);
    if (Array.isArray(last) && own[last[1]] === line) last[1] += 1;
    else if (place !== undefined && line.length >= SHORTEST_SHARED) entries.push([place, place + 1]);
    else if (typeof last === "string") entries[entries.length - 1] += `\n${line}`;
    else entries.push(line);
  }
  return { base_lines: entries };
}

async function write(text, overrule) {
  const plain = { move: "set_field", overrule, args: { document: saved.body, path: "text", value: text, revision: saved.revision } };
  const first = draft.unanswered?.command ?? (saved.text === base && plain);
  if (first) {
    const reply = await draft.send(first);
    if (reply.error?.code !== "clash" || first.move === "merge_note") return reply;
  }
  const reply = await draft.send({ move: "merge_note", overrule, args: { note: link.document, ...baseFor(text), text } }, { text });
  if (reply.error?.code !== "too_large") return reply;
  const message = "Someone else has changed this note, and it is too long to merge.";
  return { error: { code: "clash", message, theirs: saved.text, both: text } };
}

/** `asked` is for a save that the person asked for, and is waiting on. */
async function save({ asked = false, overrule } = {}) {
  clearTimeout(pause);
  if (saving || clash.open || undecided || !(edited() || draft.unanswered)) return;
  if (box.value === warned && !overrule) return;
  warned = undefined;
  // An earlier save may have gone through, so it is settled before anything typed since.
  const text = draft.unanswered?.content.text ?? box.value;
  saving = true;
  showState();
  const { error } = await write(text, overrule);
  saving = false;
  if (!error) {
    base = text;
    withdraw(box);
  }
  follow();
  // A clash is settled only over the latest words, so none that were typed meanwhile are lost.
  if (!error || (error.code === "clash" && box.value !== text)) return save({ asked });
  form.hidden = false;
  if (error.code === "clash") return asked || !isTyping(document.activeElement) ? settle(error) : offerToCompare();
  if (error.overrulable) {
    warned = text;
    const anyway = () => save({ overrule: [...(overrule ?? []), error.code] });
    return refuse(spot(box), { ...error, message: `This is not saved. ${error.message}` }, [["Do it anyway", anyway]], { lasting: true });
  }
  if (error.code !== "paused") return refuse(spot(box), error, [["Try again", save]], { lasting: true });
  refuse(spot(box), PAUSED, [], { lasting: true });
  saveOnResume(draft, save);
}

function offerToCompare() {
  undecided = true;
  const compare = () => {
    undecided = false;
    save({ asked: true });
  };
  const message = "This is not saved: someone changed the same lines.";
  refuse(spot(box), { message }, [["Compare them", compare]], { lasting: true });
}

function settle({ message, theirs, both }) {
  const { elements } = clash.querySelector("form");
  clash.querySelector("[data-reason]").textContent = message;
  elements.theirs.value = theirs;
  elements.mine.value = both;
  clash.returnValue = "";
  undecided = true;
  clash.onclose = () => {
    if (!clash.returnValue) return offerToCompare();
    undecided = false;
    base = theirs;
    box.value = clash.returnValue === "mine" ? elements.mine.value : theirs;
    follow();
    save();
  };
  clash.showModal();
  const differs = inCommon(theirs, both) / (both.length || 1);
  for (const version of [elements.theirs, elements.mine]) version.scrollTop = differs * version.scrollHeight - 48;
}

on("click", "[data-edit-note]", () => {
  form.hidden = !form.hidden;
  if (!form.hidden) box.focus();
});

// A note is for everyone or for chosen people, so ticking one unticks the other.
on("click", "[data-move=share_note] [type=checkbox]", (ticked) => {
  if (!ticked.checked) return;
  const others = ticked.name === "everyone" ? "[name=seats]" : "[name=everyone]";
  for (const other of ticked.form.querySelectorAll(others)) other.checked = false;
});

box.addEventListener("input", () => {
  showState();
  clearTimeout(pause);
  // Half a link is plain text, in which a secret name would reach the note's readers.
  if (!isInALink()) pause = setTimeout(save, PAUSE_MS);
});
box.addEventListener("focus", () => setFocus(`${saved.body}:text`));
box.addEventListener("blur", () => {
  setFocus("");
  follow();
  save();
});
document.addEventListener("visibilitychange", () => document.hidden && save());
// By the next task, every listener has applied its share of the frame.
when("update", () => setTimeout(follow));

box.value = draft.content?.text ?? base;
base = draft.content?.base ?? base;
form.hidden = !draft.content && (!saved.body || Boolean(base) || Boolean(document.querySelector(".note-picture")));
showState();
save();
