// The page of notes: its folders and its search, which its address keeps.
import { on } from "../page.js";
import { Fetched, listing, whenNotesChange } from "./fetched.js";

const list = new Fetched(/** @type {HTMLElement} */ (document.querySelector("#notes [data-fetched]")));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#notes [type=search]"));
const asked = () => Object.fromEntries(new URLSearchParams(location.search));

/** @param {Record<string, string | undefined>} values */
function addressWith(values) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

function follow() {
  document.querySelector("[type=hidden][name=folder]")?.setAttribute("value", asked().folder ?? "");
  list.path = listing(asked());
  list.refresh();
}

on("click", "#notes [data-folder]", (/** @type {HTMLElement} */ { dataset }, /** @type {Event} */ event) => {
  event.preventDefault();
  history.pushState(null, "", addressWith({ folder: dataset.folder, start: dataset.start }));
  follow();
  search.scrollIntoView({ block: "nearest" });
});
search.addEventListener("input", () => {
  history.replaceState(null, "", addressWith({ q: search.value }));
  follow();
});
addEventListener("popstate", () => {
  search.value = asked().q ?? "";
  follow();
});
whenNotesChange(follow);
