// Buttons and forms that name a move, and the dialog in which a move's form opens.
import { act, commandOf, once, seeThrough } from "./commands.js";
import { focusOn } from "./focus.js";
import { fragment, onHtmx } from "./fragments.js";
import { announce, link, on } from "./page.js";
import { isSentence, refuse, spot } from "./refusals.js";
import { answerFor } from "./requests.js";
import { send } from "./socket.js";

const dialog = document.getElementById("form-dialog");

function query({ args, character = "" }) {
  return { args: JSON.stringify(args), character };
}

export async function openForm(button, where) {
  const command = commandOf(button);
  const asked = { ...query(command), ask: button.dataset.form, title: button.dataset.title ?? "" };
  const form = await fragment(dialog, `moves/${command.move}/form/`, asked);
  const problem = form ? form.querySelector("[data-refused]")?.textContent : "There is no connection. Try again.";
  if (problem) return refuse(where, { message: problem });
  dialog.replaceChildren(form);
  htmx.process(dialog);
  dialog.showModal();
  // Where one tap answers, a keyboard would only cover the answers.
  const first = dialog.querySelector(".answers .primary") ?? dialog.querySelector(".asked :is(input, select, textarea)");
  first?.focus();
}

// For each button and form: what it last asked for, the command that went for that, and the reply.
const presses = new WeakMap();

/** A press that only repeats the last sends the same command again, which the server carries out once. */
function press(source, command, where, isRepeat, options) {
  const asked = JSON.stringify(command);
  const deliver = async (sent) => {
    const reply = await send(sent);
    presses.set(source, { asked, sent: { ...sent, id: reply.id }, reply });
    return reply;
  };
  const last = presses.get(source);
  const unconfirmed = last?.reply.error?.code === "unsent" && source.matches("form");
  if (last?.asked === asked && (unconfirmed || (!last.reply.error && isRepeat(last.reply)))) {
    return seeThrough(last.sent, where, { ...options, deliver });
  }
  const go = () => act(command, where, { ...options, deliver });
  const answer = dialog.contains(source) ? null : answerFor(command);
  if (!answer) return go();
  const ways = [["Roll as asked", () => answer.click()], ["Make a separate roll", go]];
  return refuse(where, { message: "The GM has asked you for this roll." }, ways);
}

on("click", "button[data-move]", (button, { detail: clicks }) => {
  const where = spot(button);
  const command = commandOf(button);
  // Quick taps on a counter all count. A double click that makes something makes one.
  const isRepeat = (reply) => clicks > 1 && Boolean(reply.document) && command.move !== "adjust";
  once(button, () => (button.dataset.form === undefined ? press(button, command, where, isRepeat) : openForm(button, where)));
});

let doubleClicked = false;
on("click", "form[data-move] [type=submit]", (_, { detail: clicks }) => (doubleClicked = clicks > 1));

on("submit", "form[data-move]", (form, event) => {
  event.preventDefault();
  const command = commandOf(form, event.submitter);
  const where = { ...spot(form), rectangle: (event.submitter ?? form).getBoundingClientRect() };
  const done = (reply) => {
    if (form.dataset.stays === undefined) form.closest("dialog")?.close();
    announce("done", { form, command, reply });
    if (!reply.document) return;
    announce("made");
    if (form.dataset.opens) location.assign(`${link.root}${form.dataset.opens}${reply.document}/`);
  };
  const corrected = (offer) => {
    form.elements.expression.value = offer;
    form.elements.expression.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // A form that closes, or leads to another page, is used once.
  const isRepeat = doubleClicked || Boolean(form.dataset.opens) || (dialog.contains(form) && form.dataset.stays === undefined);
  doubleClicked = false;
  once(form, () => press(form, command, where, () => isRepeat, { done, corrected: form.elements.expression && corrected }));
});

// Enter would press a form's first button, which may be any skill; it presses the default or nothing.
on("keydown", "form[data-move] input", (input, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const submit = input.form.querySelector("[type=submit].primary");
  if (submit) input.form.requestSubmit(submit);
  // An on-screen keyboard covers the buttons that are left to choose from.
  else if (matchMedia("(pointer: coarse)").matches) focusOn(input.form, { preventScroll: true });
});

onHtmx("configRequest", "[data-preview]", ({ parameters }, preview) => {
  Object.assign(parameters, query(commandOf(preview.closest("form"))));
});

on("click", "[data-preset]", (button) => {
  const input = button.closest(".ask").querySelector("input");
  input.value = button.dataset.preset;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-close]", (button) => button.closest("dialog").close());

on("click", "[data-opens-dialog]", (button) => {
  const opened = document.getElementById(button.dataset.opensDialog);
  opened.showModal();
  opened.dispatchEvent(new Event("opened"));
});

// Controls that are ordinary requests, not moves, answer a refusal with its sentence.
document.addEventListener("htmx:beforeRequest", ({ detail }) => (detail.xhr.where = spot(detail.elt)));
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ target, detail: { xhr } }) => {
    if (target.matches("[data-fragment]")) return;
    const told = isSentence(xhr.status, xhr.getResponseHeader("Content-Type"));
    refuse(xhr.where, { message: told ? xhr.responseText : "That did not go through. Try again." });
  });
}

// While a GM views the table as a player, links stay in that view.
on("click", `main a[href^="${link.root}"]`, (anchor) => {
  if (link.as) anchor.search = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(anchor.search)), as: link.as });
});
