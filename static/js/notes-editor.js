// A note's text box. It saves as a sheet's field does, but merges with what others write meanwhile.
import { kept, link, on, when } from "./page.js";
import { clear, refuse, spot } from "./refusals.js";
import { send, setFocus } from "./socket.js";

const PAUSE_MS = 1200;
const form = document.getElementById("note-editor");
const box = form.elements.text;
const status = form.querySelector("[role=status]");
const clash = document.getElementById("clash-dialog");
// The text and revision that the server last sent. The text is missing for a seat that cannot edit.
const saved = document.getElementById("note-saved").dataset;
const draftName = `note ${link.document}`;

// The text from which what is in the box was edited.
let base = saved.text ?? "";
let saving, pause, undecided;

const edited = () => box.value !== base;

function showState() {
  status.textContent = saving ? "Saving…" : edited() ? "Not saved yet" : "Saved";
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

/** Takes the server's text, unless there is something unsaved in the box. */
function follow() {
  if (!saving && !edited() && !saved.body) form.hidden = true;
  if (!saving && !edited() && saved.body && saved.text !== base) {
    const { value, selectionStart, selectionEnd, scrollTop } = box;
    box.value = base = saved.text;
    box.setSelectionRange(moved(selectionStart, value, base), moved(selectionEnd, value, base));
    box.scrollTop = scrollTop;
  }
  showState();
}

async function write(text) {
  if (saved.text === base) {
    const args = { document: saved.body, path: "text", value: text, revision: saved.revision };
    const reply = await send({ move: "set_field", args });
    if (reply.error?.code !== "clash") return reply;
  }
  const reply = await send({ move: "merge_note", args: { note: link.document, base, text } });
  if (reply.error?.code !== "too_large") return reply;
  const message = "Someone else has changed this note, and it is too long to merge.";
  return { error: { code: "clash", message, theirs: saved.text, both: text } };
}

async function save() {
  clearTimeout(pause);
  if (saving || clash.open || undecided || !edited()) return;
  const text = box.value;
  saving = true;
  showState();
  const { error } = await write(text);
  saving = false;
  if (!error) {
    base = text;
    clear(spot(box));
  }
  follow();
  // A clash is settled only over the latest words, so none that were typed meanwhile are lost.
  if (!error || (error.code === "clash" && box.value !== text)) return save();
  form.hidden = false;
  if (error.code === "clash") return settle(error);
  refuse(spot(box), error, [["Try again", save]]);
}

function settle({ message, theirs, both }) {
  const { elements } = clash.querySelector("form");
  clash.querySelector("[data-reason]").textContent = message;
  elements.theirs.value = theirs;
  elements.mine.value = both;
  clash.returnValue = "";
  undecided = true;
  clash.onclose = () => {
    if (!clash.returnValue) {
      const again = () => ((undecided = false), save());
      return refuse(spot(box), { message: "This is not saved: someone changed the same lines." }, [["Compare them", again]]);
    }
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

box.addEventListener("input", () => {
  showState();
  clearTimeout(pause);
  pause = setTimeout(save, PAUSE_MS);
});
box.addEventListener("focus", () => setFocus(`${saved.body}:text`));
box.addEventListener("blur", () => {
  setFocus("");
  save();
});
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", () => kept.set(draftName, edited() ? { base, text: box.value } : null));
// By the next task, every listener has applied its share of the frame.
when("update", () => setTimeout(follow));

const draft = saved.body && kept.get(draftName);
box.value = draft ? draft.text : base;
if (draft) base = draft.base;
form.hidden = !saved.body || !(draft || (!base && !document.querySelector(".note-picture")));
showState();
save();
