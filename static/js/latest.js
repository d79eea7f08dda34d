// Where the log is out of sight: a copy of the latest roll, and a count of what is unread.
import { morph } from "./morph.js";
import { on, when } from "./page.js";

const strip = document.querySelector(".latest");
const badge = document.querySelector(".unread");
// Away from the table, an old roll would only be in the way.
let wanted = Boolean(badge);
let unread = 0;

function copyLatest() {
  const rolls = [...document.querySelectorAll(".entries .roll:has(.outcome)")];
  // A decision that is mine to make stays in view, whoever has rolled since.
  const mine = rolls.findLast((roll) => roll.querySelector(".prompt.mine .primary"));
  const roll = mine ?? (wanted && rolls.at(-1));
  strip.hidden = !roll;
  if (!roll) return;
  const copy = roll.cloneNode(true);
  copy.querySelectorAll("[id]").forEach((element) => element.removeAttribute("id"));
  copy.querySelector(".tools")?.remove();
  copy.dataset.key = roll.parentElement.id;
  copy.classList.add("arriving");
  const wrapper = strip.cloneNode();
  wrapper.append(copy);
  morph(strip, wrapper);
}

function count(number) {
  if (!badge) return;
  unread = document.getElementById("tab-log").checked ? 0 : number;
  badge.hidden = !unread;
  badge.textContent = unread;
}

// A board is where a turn is played, so a phone turns to it.
let myTurn = Boolean(document.querySelector(".turn.yours"));
when("log", () => {
  const began = !myTurn && document.querySelector(".turn.yours");
  myTurn = Boolean(document.querySelector(".turn.yours"));
  const busy = document.activeElement.matches("input:not([type=radio]), textarea, select, dialog *");
  if (began && !busy && document.querySelector("[data-drop], .targets")) document.getElementById("tab-scene")?.click();
});

if (strip) {
  when("log", (arrived) => {
    wanted ||= arrived.some((entry) => entry.dataset.look === "roll");
    count(unread + arrived.filter((entry) => entry.dataset.look === "say").length);
    copyLatest();
  });
  on("change", "#tab-log", () => count(0));
  copyLatest();
}
