// The dice tray: tap dice into an expression, and see its odds.
import { onHtmx } from "./fragments.js";
import { announce, kept, on, when } from "./page.js";
import { showLatest } from "./log.js";

const tray = document.getElementById("tray");
const form = tray?.querySelector("[data-tray]");
// After a roll, the next tap starts a new expression.
let rolled = false;

function show(open) {
  tray.hidden = !open;
  document.querySelector("[aria-controls=tray]").ariaExpanded = open;
  kept.set("tray", open);
}

function write(expression) {
  form.elements.expression.value = expression;
  rolled = false;
  announce("expression");
}

function withDie(expression, sides) {
  const same = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`);
  if (same.test(expression)) return expression.replace(same, (_, sign, n) => `${sign}${Number(n || 1) + 1}d${sides}`);
  const [, dice, bonus] = expression.match(/^(.*?)([+-]\d+)?$/s);
  return `${dice}${dice && "+"}1d${sides}${bonus ?? ""}`;
}

function withBonus(expression, step) {
  const [, dice, bonus] = expression.match(/^(.*?)([+-]\d+)?$/s);
  const sum = Number(bonus ?? 0) + step;
  return dice + (sum > 0 ? `+${sum}` : sum || "");
}

/** The tray rolls as the character that the page is showing, so that @names work. */
function followSpeaker() {
  form.dataset.character = document.getElementById("voices").dataset.speaker;
}

if (tray) {
  on("click", "[aria-controls=tray]", (_, { detail: clicks }) => {
    show(tray.hidden);
    // The tray comes before its button, so Tab would lead away from it. A tap must not raise the keyboard.
    if (!tray.hidden && !clicks) form.elements.expression.focus();
  });
  on("keydown", "#tray", (_, { key }) => {
    if (key !== "Escape") return;
    show(false);
    document.querySelector("[aria-controls=tray]").focus();
  });
  on("click", "[data-die]", ({ dataset }) => write(withDie(rolled ? "" : form.elements.expression.value, dataset.die)));
  on("click", "[data-bonus]", ({ dataset }) => write(withBonus(form.elements.expression.value, Number(dataset.bonus))));
  on("input", "[data-tray]", () => write(form.elements.expression.value));
  on("reset", "[data-tray]", () => write(""));
  on("pointerover", "[data-reading]", ({ dataset }) => (form.querySelector("[data-readout]").textContent = dataset.reading));
  onHtmx("configRequest", "#odds", ({ parameters }) => (parameters.character = form.dataset.character ?? ""));
  when("log", followSpeaker);
  when("done", (done) => {
    if (done.form !== form) return;
    rolled = done.command.move === "roll";
    showLatest();
  });
  followSpeaker();
  show(Boolean(kept.get("tray")));
}
