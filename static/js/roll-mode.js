// Who sees this person's rolls, and whether they roll real dice.
import { kept, on } from "./page.js";

const REMINDERS = { all: "", gm: "Private rolls", blind: "Blind rolls" };

export const rollMode = { audience: "all", real: false };

export function setRollMode(changes) {
  Object.assign(rollMode, changes);
  kept.set("roll mode", rollMode);
  for (const { elements } of document.querySelectorAll("[data-roll-mode]")) {
    elements.audience.value = rollMode.audience;
    if (elements.real) elements.real.checked = rollMode.real;
  }
  const reminder = document.getElementById("roll-mode-reminder");
  reminder.textContent = REMINDERS[rollMode.audience];
  reminder.hidden = !reminder.textContent;
}

on("change", "[data-roll-mode]", ({ elements }) => {
  setRollMode({ audience: elements.audience.value, real: Boolean(elements.real?.checked) });
});

setRollMode(kept.get("roll mode"));
