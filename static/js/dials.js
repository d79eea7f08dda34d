// Settings such as the difficulty, with which the server draws the chances.
import { dials, kept, on, when } from "./page.js";
import { sendDials } from "./socket.js";

// The others are for one roll, and a forgotten modifier should not outlive a reload.
const LASTING = ["dial.character", "dial.difficulty"];

// Remembered, since such a dial may be out of the page by the time that it is used.
const once = new Set();

export function turn(name, value) {
  if (document.querySelector(`[data-once][data-dial="${name}"]`)) once.add(name);
  dials.set(`dial.${name}`, value);
  kept.set("dials", [...dials].filter(([key]) => LASTING.includes(key)));
  sendDials();
}

on("input", "[data-dial]", (field) => {
  turn(field.dataset.dial, field.type === "checkbox" ? Number(field.checked) : field.value);
});

on("click", "button[data-dial]", (button) => turn(button.dataset.dial, button.value));

on("click", "[data-turn]", (button) => {
  const field = button.parentElement.querySelector("[data-dial]");
  field.value = Number(field.value) + Number(button.dataset.turn);
  turn(field.dataset.dial, field.value);
});

// A modifier is for the one roll that used it.
when("played", ({ args }) => {
  for (const name of [...once].filter((each) => Number(args?.[each]))) {
    for (const field of document.querySelectorAll(`[data-once][data-dial="${name}"]`)) {
      if (field.type === "checkbox") field.checked = false;
      else field.value = 0;
    }
    turn(name, 0);
  }
});

for (const [key, value] of kept.get("dials") ?? []) dials.set(key, value);
