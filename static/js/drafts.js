// Keeps what is typed and not yet saved across a reload, such as the one after an update.
import { unconfirmed } from "./composer.js";
import { beginDraft, save, unsaved } from "./fields.js";
import { drafts } from "./morph.js";
import { kept, link } from "./page.js";

const name = `drafts ${link.screen} ${link.document}`;
const box = document.querySelector(".composer [name=text]");

addEventListener("pagehide", () => {
  // A counter's "-3" may have gone through, and must not be taken off twice.
  const fields = unsaved().filter((field) => !field.matches("[type=checkbox], [data-counter]"));
  kept.set(name, {
    message: [...[...unconfirmed].map(({ args }) => args.text), box?.value ?? ""].join(" ").trim(),
    fields: fields.map((field) => ({ ...field.dataset, value: field.value, revision: drafts.get(field) })),
  });
});

const { message = "", fields = [] } = kept.get(name) ?? {};
kept.set(name, null);
if (box) box.value = message;
for (const draft of fields) {
  const field = document.querySelector(`[data-document="${draft.document}"][data-path="${draft.path}"]`);
  if (!field) continue;
  field.value = draft.value;
  beginDraft(field, draft.revision);
  save(field);
}
