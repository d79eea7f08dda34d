// Keeps a note's drawn text at the revision that the socket last named.
import { fragment } from "./fragments.js";
import { morph } from "./morph.js";
import { link, when } from "./page.js";

const drawn = document.getElementById("note-drawn");
const saved = document.getElementById("note-saved").dataset;
let fetching;

// What its links lead to may change while its text does not.
let stale;

async function redraw() {
  const { revision } = saved;
  if (fetching || (revision === drawn.dataset.revision && !stale)) return;
  stale = false;
  if (!revision) {
    drawn.dataset.revision = "";
    return drawn.replaceChildren();
  }
  fetching = true;
  // If this fails, the next update tries again.
  const text = await fragment(drawn, `notes/${link.document}/text/`);
  fetching = false;
  if (text) morph(drawn, text.firstElementChild);
  if (saved.revision !== revision || stale) redraw();
}

// By the next task, every listener has applied its share of the frame.
when("update", (frame) => {
  stale ||= frame.notes;
  setTimeout(redraw);
});
