// Settings such as the difficulty, with which the server draws the chances.
import { dials, kept, on, when } from "./page.js";
import { sendDials } from "./socket.js";

// The others are for one roll, and a forgotten modifier should not outlive a reload.
const LASTING = ["dial.character", "dial.difficulty"];

export function turn(name, value) {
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

// A form names the dials that hold for one roll only.
when("done", ({ form }) => {
  if (form.dataset.resets === undefined) return;
  for (const name of form.dataset.resets.split(" ")) dials.delete(`dial.${name}`);
  form.reset();
  sendDials();
});

// A modifier is for the one roll that used it.
when("played", ({ args }) => {
  const used = [...document.querySelectorAll("[data-once]")].filter(({ name }) => Number(args?.[name]));
  for (const field of used) {
    field.value = 0;
    turn(field.dataset.dial, 0);
  }
});

for (const [key, value] of kept.get("dials") ?? []) dials.set(key, value);

// Which pane is showing is this page's own business, but should outlast a reload too.
const PANES = "[name=tab], [name=desk]";
on("change", PANES, (radio) => kept.set(radio.name, radio.id));
for (const radio of document.querySelectorAll(PANES)) radio.checked ||= kept.get(radio.name) === radio.id;
