// Importing a folder or a zip of Markdown: sending it, showing what it holds, and then bringing it in.
import { link, on, parse } from "../page.js";
import { FAILED, request, sendInPieces, showProgress } from "../pieces.js";

// As the server has them.
const LARGEST = 300 * 1024 * 1024;
const LARGEST_FILE = 10 * 1024 * 1024;
const READ = /\.(md|markdown|txt|png|jpe?g|webp|gif)$/i;
const HIDDEN = /(^|\/)\./;

const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("#vault-dialog"));
let address = "";
let busy = false;

/** @param {string} selector */
const inDialog = (selector) => /** @type {HTMLElement} */ (dialog?.querySelector(selector));

/**
 * A zip goes as it is. Anything else goes as a line of paths and sizes, and then the files.
 * @param {File[]} chosen
 */
function packed(chosen) {
  if (chosen.length === 1 && /\.zip$/i.test(chosen[0].name)) return chosen[0];
  const pathOf = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
  const files = chosen.filter((file) => !HIDDEN.test(pathOf(file).replace(/^[^/]*\//, "")));
  // The server only names what it cannot use, so it needs no more of that than to tell.
  const parts = files.map((file) => file.slice(0, READ.test(file.name) ? LARGEST_FILE + 1 : 0));
  const listed = files.map((file, place) => [pathOf(file).replace(/^\.+/, ""), parts[place].size]);
  return new Blob([`${JSON.stringify(listed)}\n`, ...parts]);
}

/** @param {Record<string, string>} values */
const step = (values) => request(address, { method: "POST", body: new URLSearchParams(values) }, 1);

/** @param {File[]} files */
async function preview(files) {
  const file = packed(files);
  if (file.size > LARGEST) throw new Error("That is over the limit of 300 MB. Import it in parts.");
  if (!file.size) throw new Error("That file is empty.");
  address = await sendInPieces(`${link.root}vault/`, file, (share) => showProgress(dialog, "Sending", share));
  showProgress(dialog, "Reading the notes");
  for (let done = 0, total = 1; done < total; ) {
    ({ done, total } = await (await step({ step: "pictures", start: String(done) })).json());
    if (total) showProgress(dialog, `Read ${done} of ${total} pictures`, done / total);
  }
  inDialog("[data-plan]").replaceChildren(parse(await (await step({ step: "preview" })).text()));
  inDialog("[data-import]")?.focus();
}

async function bringIn() {
  showProgress(dialog, "Importing");
  await step({ step: "import" });
  inDialog("[data-plan]").replaceChildren();
  dialog?.close();
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  if (busy) return;
  busy = true;
  inDialog("[role=alert]").hidden = true;
  try {
    await work();
  } catch (error) {
    if (!dialog?.open) dialog?.showModal();
    inDialog("[role=alert]").textContent = error instanceof Error ? error.message : FAILED;
    inDialog("[role=alert]").hidden = false;
  } finally {
    busy = false;
    showProgress(dialog, "");
  }
}

on("click", "#vault-dialog [data-choose]", (/** @type {HTMLElement} */ button) => {
  inDialog(`[name=${button.dataset.choose}]`).click();
});
on("change", "#vault-dialog [type=file]", async (/** @type {HTMLInputElement} */ input) => {
  const files = [...(input.files ?? [])];
  if (!files.length || busy) return;
  inDialog("[data-plan]").replaceChildren();
  await attempt(() => preview(files));
  // Choosing the same folder again, once it is mended, must count as a change.
  input.value = "";
});
on("click", "#vault-dialog [data-import]", () => attempt(bringIn));
