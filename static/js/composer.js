// The message box.
import { act } from "./commands.js";
import { showLatest } from "./log.js";
import { on } from "./page.js";
import { spot } from "./refusals.js";
import { rollMode } from "./roll-mode.js";
import { setFocus } from "./socket.js";

const TYPING_MS = 4000;
let lastLine = "";
let typing;

/** Lines that have left the box and that the server has not answered. */
export const unconfirmed = new Set();

on("submit", ".composer", async (form, event) => {
  event.preventDefault();
  const { text: box, voice, to } = form.elements;
  const text = box.value;
  if (!text.trim()) return;
  const usual = /^\s*\/(r|roll|table)\b/i.test(text) ? rollMode.audience : "all";
  const command = {
    move: "chat",
    args: { text, to: ["", "gm"].includes(to.value) ? [] : [to.value] },
    character: voice.value || undefined,
    audience: to.value === "gm" && usual === "all" ? "gm" : usual,
  };
  // Cleared at once, so that the next line can be typed. A line that does not go through comes back.
  lastLine = text;
  box.value = "";
  box.focus();
  setFocus("");
  let sent = false;
  let returned = false;
  const done = () => {
    sent = true;
    if (box.value === text && returned) box.value = "";
    showLatest();
  };
  const corrected = (offer) => {
    box.value = offer;
    box.focus();
  };
  unconfirmed.add(command);
  await act(command, spot(form), { done, corrected });
  unconfirmed.delete(command);
  returned = !sent;
  if (returned) box.value = `${text} ${box.value}`.trimEnd();
});

on("input", ".composer [name=text]", (box) => {
  // That someone is whispering is itself private.
  setFocus(box.value && !box.value.startsWith("/") && !box.form.elements.to.value ? "chat" : "");
  clearTimeout(typing);
  typing = setTimeout(() => setFocus(""), TYPING_MS);
});

on("keydown", ".composer [name=text]", (box, event) => {
  if (event.key !== "ArrowUp" || box.value) return;
  event.preventDefault();
  box.value = lastLine;
});
