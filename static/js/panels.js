// Applies the parts that the server pushes.
import { morph } from "./morph.js";
import { parse, when } from "./page.js";
import { keepingPlace, takeEntries } from "./log.js";
import { markTerms } from "./terms.js";

when("update", (frame) =>
  keepingPlace(() => {
    const parts = (frame.parts ?? []).map((html) => markTerms(parse(html)).firstElementChild);
    const current = new Set(parts.map((part) => part.id));
    // A whole update names every open prompt, so any other on the page has been answered.
    const stale = frame.whole ? [...document.querySelectorAll(".choices[id]")].map(({ id }) => id) : [];
    for (const id of [...stale, ...(frame.gone ?? [])]) {
      if (!current.has(id)) empty(document.getElementById(id));
    }
    for (const part of parts) {
      const old = document.getElementById(part.id);
      if (!old) continue;
      morph(old, part);
      htmx.process(old);
    }
    takeEntries(frame);
  }),
);

function empty(element) {
  element?.replaceChildren();
  element?.toggleAttribute("hidden", true);
}
