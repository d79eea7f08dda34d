// In the editor of a campaign's own game, what has just been added opens with its name ready to type over.
import { turn } from "./dials.js";
import { when } from "./page.js";

let added = "";

function selectTheName() {
  const name = added && document.querySelector(`[data-path$=".${added}.name"]`);
  if (!(name instanceof HTMLInputElement)) return;
  added = "";
  name.focus();
  name.select();
}

when("done", (/** @type {{form: HTMLFormElement, reply: {document: string}}} */ { form, reply }) => {
  if (!form.dataset.turns) return;
  added = reply.document;
  turn(form.dataset.turns, added);
  selectTheName();
});
// By the next task, every listener has applied its share of the frame.
when("update", () => setTimeout(selectTheName));
