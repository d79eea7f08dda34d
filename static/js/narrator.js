// Tells a screen reader what happens, a sentence each. The log cannot: it may be out of sight, or redrawn whole.
import { link, when } from "./page.js";

// Long enough for a form's dialog to shut after its roll, and for a new live region to be noticed.
const SETTLE_MS = 200;
const KEPT_MS = 5000;
const waiting = [];
let due;

function say(text) {
  waiting.push(text);
  due ??= setTimeout(speak, SETTLE_MS);
}

function speak() {
  // Anything outside an open dialog is inert, so the dialog needs a region of its own.
  const host = document.activeElement.closest("dialog") ?? document.body;
  const region = host.querySelector(":scope > .narrator");
  due = region ? null : setTimeout(speak, SETTLE_MS);
  if (!region) return host.append(document.querySelector("body > .narrator").cloneNode());
  for (const text of waiting.splice(0)) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    region.append(line);
    setTimeout(() => line.remove(), KEPT_MS);
  }
}

const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

/** Gives each phrase its capital and its full stop. */
function sentences(...phrases) {
  const closed = (phrase) => phrase[0].toUpperCase() + phrase.slice(1) + (/[.!?…]”?$/.test(phrase) ? "" : ".");
  return phrases.filter(Boolean).map(closed).join(" ").replaceAll(" · ", ", ").replaceAll(" → ", " to ");
}

function entrySentence(entry) {
  const has = (selector) => entry.querySelector(selector);
  const read = (selector) => words(has(selector));
  const who = read("header b");
  if (has(".emote")) return sentences(read(".spoken"));
  if (has(".say")) return sentences(`${who} ${read("header .secret") || "says"}: ${read(".spoken")}`);
  if (!has(".roll")) return sentences(read(".event, .change > p"));
  const title = read("header .note");
  // A title in lower case, such as "attacks the Hound", brings its own verb.
  const verb = /^\p{Ll}/u.test(title) || !who ? "" : has(".dice") ? " rolls" : ",";
  const deed = `${who}${verb} ${title}`.trim() + (has(".unseen") ? ", in private" : "");
  const result = [read(".lead strong"), read(".outcome strong"), read(".outcome > span")].filter(Boolean).join(", ");
  return sentences(result ? `${deed}: ${result}` : deed, read(".prose"));
}

/** What follows a roll, such as its damage, is added to its working. */
function allOf(entry) {
  const working = [...entry.querySelectorAll("dt")].map((label) => `${words(label)}: ${words(label.nextElementSibling)}`);
  return [entrySentence(entry), ...working.map((line) => sentences(line))];
}

// The number of the latest update that brought a line such as "Round 2, Juno's turn".
let marked;

/** Call before the entry goes into the log. Of a card that is sent again, only what is new is read. */
export function narrateEntry(entry) {
  const old = document.getElementById(entry.id);
  // An undo has an entry of its own.
  if (entry.querySelector(".struck")) return;
  if (!old && entry.dataset.look === "event") marked = link.after;
  const news = old ? allOf(entry).filter((text) => !allOf(old).includes(text)) : [entrySentence(entry)];
  if (news.length) say(news.join(" "));
}

function turnSentence(title) {
  if (marked !== link.after) return sentences(words(title), words(title.nextElementSibling));
  return title.closest(".yours") ? "It is your turn." : "";
}

/** What the table waits for, as sentences keyed by what would make each one news. */
function expectations() {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const answers = (prompt) => all("button > span", prompt).map(words).join(", ");
  const turns = all("#turn .title").map((title) => [words(title), turnSentence(title)]);
  const requests = all("#asks .request:not(.theirs)");
  // A request has its answers on its card too.
  const choices = all(".entries .prompt.mine:not(.idle)").filter((one) => !requests.map(answers).includes(answers(one)));
  return new Map([
    ...turns,
    ...requests.map((one) => [one.dataset.key, sentences(`Waiting for you: ${words(one.querySelector("b"))}`, answers(one))]),
    ...choices.map((one) => [`${one.parentElement.id} ${answers(one)}`, sentences(`Your choice: ${answers(one)}`)]),
  ]);
}

let known = expectations();
when("log", () => {
  const now = expectations();
  for (const [key, text] of now) if (text && !known.has(key)) say(text);
  known = now;
});
