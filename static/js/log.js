// The log: new entries, older pages, filters, and the reader's place in it.
import { onHtmx } from "./fragments.js";
import { morph } from "./morph.js";
import { narrateEntry } from "./narrator.js";
import { announce, on, parse } from "./page.js";
import { markTerms } from "./terms.js";

const list = document.querySelector(".entries");
const scroller = document.querySelector(".log-scroll");
const jump = document.querySelector("[data-jump]");
const MOST_KEPT = 300;
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { month: "short", day: "numeric" });

// The scroller runs in reverse, so the newest entry is at zero.
const atLatest = () => !scroller || Math.abs(scroller.scrollTop) < 24;

export function localTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.textContent = (Date.now() - date < 18 * 3600_000 ? clock : calendar).format(date);
    time.title = date.toLocaleString();
  }
}

/** Notes what someone who has scrolled up is reading, and returns a function that puts it back there. */
function markPlace() {
  const top = scroller?.getBoundingClientRect().top;
  const anchor = !atLatest() && [...list.querySelectorAll(".entry")].find((e) => e.getBoundingClientRect().bottom > top);
  const before = anchor && anchor.getBoundingClientRect().top;
  return () => anchor?.isConnected && (scroller.scrollTop += anchor.getBoundingClientRect().top - before);
}

export function keepingPlace(change) {
  const restore = markPlace();
  change();
  restore();
}

export function takeEntries({ log, entries = [], whole }) {
  if (!list) return;
  if (log !== undefined) {
    list.replaceChildren(prepared(parse(log)));
    htmx.process(list);
  }
  const changed = entries.map((html) => prepared(parse(html)).firstElementChild);
  // A whole update catches up after a load or a lost connection, so it is history.
  if (!whole) changed.forEach(narrateEntry);
  const arrived = changed.filter(put);
  if (atLatest()) trim();
  announce("log", arrived);
}

/** Returns whether the entry is new at the end of the log. */
function put(entry) {
  const old = document.getElementById(entry.id);
  const seq = Number(entry.dataset.seq);
  if (old && old.dataset.seq === entry.dataset.seq) {
    morph(old, entry);
    return false;
  }
  old?.remove();
  // A card from before the oldest page on show arrives with that page.
  if (seq < Number(list.querySelector("[data-older]")?.dataset.older)) return false;
  const later = [...list.children].find((other) => Number(other.dataset.seq) > seq);
  entry.classList.add("arriving");
  list.insertBefore(entry, later ?? null);
  return !later;
}

function prepared(content) {
  localTimes(content);
  return markTerms(content);
}

/** A long evening must not slow the page. What is dropped comes back on scrolling up. */
function trim() {
  if (list.children.length <= MOST_KEPT) return;
  if (scroller) announce("reload-log");
  else list.firstElementChild.remove();
}

// The latest page replaces the list, except for what has arrived since it was drawn.
onHtmx("beforeSwap", ".log-scroll", (swap) => {
  const newest = Number(parse(swap.serverResponse).lastElementChild?.dataset.seq ?? 0);
  for (const entry of list.children) if (Number(entry.dataset.seq) > newest) swap.serverResponse += entry.outerHTML;
});

// An older page leaves out the entries that are already here.
let restorePlace;
onHtmx("beforeSwap", "[data-older]", (swap) => {
  const entries = [...parse(swap.serverResponse).children].filter(({ id }) => !document.getElementById(id));
  swap.serverResponse = entries.map((entry) => entry.outerHTML).join("");
  restorePlace = markPlace();
});

scroller?.addEventListener("htmx:afterSwap", ({ target }) => {
  prepared(target);
  restorePlace?.();
  restorePlace = null;
});

export function showLatest() {
  if (scroller) scroller.scrollTop = 0;
}

on("click", "[data-jump]", showLatest);
on("change", "[name=show]", (filter) => {
  list.dataset.show = filter.value;
  showLatest();
  announce("reload-log");
});
scroller?.addEventListener("scroll", () => (jump.hidden = atLatest()));
if (list) prepared(list);
