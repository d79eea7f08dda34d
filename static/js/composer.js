// The message box. Each line is a draft with its own recipient and voice, until the server has taken it.
import { act, seeThrough } from "./commands.js";
import { Draft } from "./drafts.js";
import { showLatest } from "./log.js";
import { restore } from "./morph.js";
import { link, on, when } from "./page.js";
import { clear, refuse, spot } from "./refusals.js";
import { newId, setFocus } from "./socket.js";

const TYPING_MS = 4000;
const PREFIX = `message ${link.screen} `;
// A voice that is only a name, and no character.
const NAMED = "as:";
const ONLY_A_NAME = /^\s*\/as(?:\s+([^:："“]{1,100}?)\s*:?)?\s*$/i;
const PASSAGE = /%%.+%%|<!--.+-->/;
const form = document.querySelector(".composer");
const box = form?.elements.text;
const USUAL_PROMPT = box?.placeholder;
let lastLine, typing;

// The line in the box. A line's `place` is "box", "sending", or "aside" if it came back to a box in use.
let current;

const choiceOf = (select) => ({ value: select.value, label: select.selectedOptions[0].textContent });
const isGone = (select) => select.selectedOptions[0].dataset.key === "gone" && !select.value.startsWith(NAMED);

/** A choice that is no longer offered stays chosen, or a whisper would fall back to everyone. */
function choose(select, choice) {
  const gone = select.querySelector("[data-key=gone]");
  // Left to itself, the browser would choose the first, which for a GM is a player's character.
  if (gone?.selected) restore(select);
  gone?.remove();
  if (!choice) return;
  if (![...select.options].some(({ value }) => value === choice.value)) {
    const option = new Option(choice.label, choice.value);
    option.dataset.key = "gone";
    select.append(option);
    select.hidden = false;
  }
  select.value = choice.value;
}

/** Why the line cannot go as it is addressed, if it cannot. */
function obstacle() {
  const { to, voice } = form.elements;
  if (to.value === "unknown") return "Choose who hears this before you send it.";
  if (isGone(to)) return `This is not sent: “${choiceOf(to).label}” is for someone who has left the table. Choose who hears it.`;
  if (isGone(voice)) return `This is not sent: you can no longer speak “${choiceOf(voice).label}”. Choose another voice.`;
  return "";
}

function showAddress() {
  const { text, to, voice } = current.content;
  choose(form.elements.to, to);
  // With nothing typed, the voice follows the character that the page is showing.
  const named = voice?.value.startsWith(NAMED);
  choose(form.elements.voice, text || named ? voice : undefined);
  box.placeholder = named ? `Speak ${voice.label.replace("As", "as")}` : USUAL_PROMPT;
  if (text && obstacle()) refuse(spot(form), { message: obstacle() });
}

function keepBox() {
  current.keep({ text: box.value, to: choiceOf(form.elements.to), voice: choiceOf(form.elements.voice), place: "box" });
}

function startLine() {
  current = new Draft(PREFIX + newId());
  box.value = "";
  keepBox();
}

/** Two lines never share the box, since they may be meant for different people. */
function putInBox(line) {
  if (box.value) setAside(current, "");
  else current.discard();
  current = line;
  line.keep({ place: "box" });
  box.value = line.content.text;
  showAddress();
}

const asideOf = (line) => form.querySelector(`[data-line="${line.name}"]`);

function setAside(line, reason) {
  line.keep({ place: "aside", reason });
  const item = form.querySelector("template").content.firstElementChild.cloneNode(true);
  item.dataset.line = line.name;
  item.querySelector("q").textContent = line.content.text;
  item.querySelector("[data-to]").textContent = `Not sent · ${line.content.to.label}`;
  item.querySelector("[data-reason]").textContent = reason ?? "";
  item.querySelector("button").onclick = () => {
    item.remove();
    clear(spot(form));
    putInBox(line);
    box.focus();
  };
  form.querySelector(".unsent").append(item);
}

/** The line leaves the box at once, so that the next can be typed. If it does not go through, it comes back. */
function optionsFor(line) {
  const deliver = async (command) => {
    if (line === current) startLine();
    asideOf(line)?.remove();
    line.keep({ place: "sending" });
    const reply = await line.send(command);
    if (!reply.error) line.discard();
    else if (box.value) setAside(line, reply.error.message);
    else putInBox(line);
    return reply;
  };
  const corrected = (text) => {
    line.keep({ text });
    asideOf(line)?.remove();
    if (line === current) box.value = text;
    else putInBox(line);
    box.focus();
  };
  return { deliver, corrected, done: showLatest };
}

function commandFor({ text, to, voice }) {
  const speaker = voice.value.startsWith(NAMED) ? voice.value.slice(NAMED.length) : undefined;
  return {
    move: "chat",
    args: { text, to: ["", "gm"].includes(to.value) ? [] : [to.value], speaker },
    character: (!speaker && voice.value) || undefined,
    audience: to.value === "gm" ? "gm" : "all",
  };
}

/** Until another voice is chosen. With no name, the usual voice comes back. */
function speakAs(name) {
  box.value = "";
  choose(form.elements.voice, name && { value: NAMED + name, label: `As ${name}` });
  keepBox();
  showAddress();
}

const isSame = (one, other) => one.text === other.text && one.to.value === other.to.value && one.voice.value === other.voice.value;

on("submit", ".composer", (_, event) => {
  event.preventDefault();
  if (!box.value.trim()) return;
  const naming = box.value.match(ONLY_A_NAME);
  if (naming) return speakAs(naming[1]?.trim());
  if (obstacle()) return refuse(spot(form), { message: obstacle() });
  if (!wouldTellAPassage()) return send();
  const message = "This is not sent. Chat hides nothing, so players would read that passage for GMs.";
  refuse(spot(form), { message }, [["Send it anyway", send]]);
});

function wouldTellAPassage() {
  const toGms = form.elements.to.value === "gm" || /^\s*\/gm\b/i.test(box.value);
  return form.querySelector(".voices[data-gm]") && !toGms && PASSAGE.test(box.value);
}

function send() {
  keepBox();
  const { content, unanswered } = current;
  lastLine = content;
  box.focus();
  setFocus("");
  if (unanswered && isSame(unanswered.content, content)) seeThrough(unanswered.command, spot(form), optionsFor(current));
  else act(commandFor(content), spot(form), optionsFor(current));
}

on("input", ".composer", () => {
  keepBox();
  showAddress();
});

on("input", ".composer [name=text]", () => {
  // That someone is whispering is itself private.
  setFocus(box.value && !box.value.startsWith("/") && !form.elements.to.value ? "chat" : "");
  clearTimeout(typing);
  typing = setTimeout(() => setFocus(""), TYPING_MS);
});

on("keydown", ".composer [name=text]", (_, event) => {
  if (event.key !== "ArrowUp" || box.value || !lastLine) return;
  event.preventDefault();
  current.keep(lastLine);
  box.value = lastLine.text;
  showAddress();
});

function restoreLines() {
  const lines = Draft.all(PREFIX);
  const usedEarly = box.value || form.elements.to.value;
  current = new Draft(PREFIX + newId());
  keepBox();
  for (const line of lines) {
    const { place, text, reason } = line.content;
    if (place === "sending" && line.unanswered) seeThrough(line.unanswered.command, spot(form), optionsFor(line));
    else if (place === "box" && !usedEarly) putInBox(line);
    else if (text) setAside(line, reason);
    else line.discard();
  }
}

if (form) {
  restoreLines();
  when("log", showAddress);
}
