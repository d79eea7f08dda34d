// Opens what a link leads to: in the pane beside the stage, or in a dialog on a page that has none.
import { kept, link, on, when } from "../page.js";
import { Fetched, listing, whenNotesChange } from "./fetched.js";

const HERE = "reading/";
const LONGEST_TRAIL = 30;
const pane = document.getElementById("reader");
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("reading-dialog"));
const holder = pane ?? dialog;
const body = new Fetched(/** @type {HTMLElement} */ (holder.querySelector("[data-fetched]")));
const search = /** @type {HTMLInputElement | null} */ (holder.querySelector("[type=search]"));
const title = document.getElementById("reader-title");
const editing = holder.querySelector("[data-edit-scene]");

/** @type {string[]} What has been opened since the scene's own notes, the latest last. */
let trail = pane ? (kept.get(`reading ${link.screen}`) ?? []) : [];
let version = title?.dataset.version;
let scene = title?.textContent;
let stale = true;

const isSearch = (path = "") => path.includes("?q=");
const isShowing = () => (pane ? Boolean(document.querySelector("#tab-notes:checked")) : dialog.open);

/** Nothing is fetched for a pane that is out of sight. */
async function show() {
  const path = trail.at(-1) ?? HERE;
  holder.dataset.page = path === HERE ? "here" : path.includes("/found/") ? "found" : "card";
  holder.toggleAttribute("data-first", trail.length < (pane ? 1 : 2));
  if (pane) kept.set(`reading ${link.screen}`, trail);
  if (search && search !== document.activeElement)
    search.value = new URLSearchParams(path.split("?")[1]).get("q") ?? "";
  stale = !isShowing();
  if (stale) return;
  const moved = path !== body.path;
  if ((await body.show(path)) && moved) (holder.closest(".pane") ?? holder).scrollTop = 0;
}

function refresh() {
  if (isShowing() && !stale) body.refresh();
  else show();
}

/** @param {string} path */
function open(path) {
  if (!pane && !dialog.open) {
    trail = [];
    body.element.replaceChildren();
    dialog.showModal();
  }
  if (isSearch(path) && isSearch(trail.at(-1))) trail.pop();
  if (path !== trail.at(-1)) trail = [...trail, path].slice(-LONGEST_TRAIL);
  if (pane && !isShowing())
    document
      .querySelector("[data-enlarge][aria-pressed=true]")
      ?.dispatchEvent(new Event("click", { bubbles: true }));
  if (pane && !isShowing()) document.getElementById("tab-notes")?.click();
  else show();
}

on("click", "[data-link]", (/** @type {HTMLAnchorElement} */ anchor, /** @type {MouseEvent} */ event) => {
  // Among notes, a link to another note is the way to its page.
  const amongNotes = anchor.closest(".folio.notes") && anchor.pathname.includes("/notes/");
  if (amongNotes || ((event.ctrlKey || event.metaKey) && !anchor.hash)) return;
  event.preventDefault();
  if (pane) anchor.closest("dialog")?.close();
  const { link: key, name = "", source = "" } = anchor.dataset;
  open(`reading/${key}/${name && `?${new URLSearchParams({ name, source })}`}`);
  body.element.focus({ preventScroll: true });
});
on("click", ".reader [data-folder]", (/** @type {HTMLElement} */ { dataset }, /** @type {Event} */ event) => {
  event.preventDefault();
  open(listing({ ...dataset }));
});
on("click", ".reader [data-back]", () => {
  trail.pop();
  show();
  body.element.focus({ preventScroll: true });
});
on("click", ".reader [data-search]", () => {
  open(listing({}));
  search?.focus();
});
search?.addEventListener("input", () => {
  if (isSearch(trail.at(-1)) && !search.value.trim()) {
    trail.pop();
    show();
  } else open(listing({ q: search.value }));
});

editing?.addEventListener("click", () => {
  const starts = editing.ariaPressed !== "true";
  editing.ariaPressed = String(starts);
  editing.querySelector("span")?.replaceChildren(starts ? "Done" : "Edit");
  if (starts) holder.querySelector("textarea")?.focus();
});
// A blank scene shows its text box at once, and it must not vanish under the first word.
on("focusin", "#scene-notes textarea", () => {
  if (editing?.ariaPressed === "false") editing.dispatchEvent(new Event("click"));
});

on("change", "[name=tab]", () => isShowing() && show());
whenNotesChange(refresh);
// A card's buttons, such as Start this scene, change what it says.
when("played", () => holder.dataset.page === "card" && refresh());
// By the next task, every listener has applied its share of the frame.
when("update", () =>
  setTimeout(() => {
    if (title?.dataset.version === version) return;
    if (title?.textContent !== scene) trail = [];
    [version, scene] = [title?.dataset.version, title?.textContent];
    show();
  }),
);

/** Beside a sheet's or a scene's text boxes, in which a link cannot be pressed. */
for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-links-of]"))) {
  const links = new Fetched(element);
  links.path = `reading/${element.dataset.linksOf}/links/`;
  new MutationObserver(() => element.toggleAttribute("hidden", !element.firstElementChild)).observe(element, {
    childList: true,
  });
  when("update", (/** @type {{notes?: boolean, parts?: string[]}} */ frame) => {
    if (frame.notes || frame.parts?.some((html) => /^<[^>]* id="(paper|setup)"/.test(html))) links.refresh();
  });
}
