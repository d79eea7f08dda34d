// The log: new entries, older pages, filters, and the reader's place in it.
import { morph } from "./morph.js";
import { narrateEntry } from "./narrator.js";
import { announce, fragment, on, parse } from "./page.js";

const list = document.querySelector(".entries");
const scroller = document.querySelector(".log-scroll");
const jump = document.querySelector("[data-jump]");
const MOST_KEPT = 300;
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { month: "short", day: "numeric" });
const inView = new IntersectionObserver((seen) => seen.forEach((one) => one.isIntersecting && loadOlder(one.target)));

// The scroller runs in reverse, so the newest entry is at zero.
const atLatest = () => !scroller || Math.abs(scroller.scrollTop) < 24;

export function localTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.textContent = (Date.now() - date < 18 * 3600_000 ? clock : calendar).format(date);
    time.title = date.toLocaleString();
  }
}

/** Make a change without moving what someone who has scrolled up is reading. */
export function keepingPlace(change) {
  const top = scroller?.getBoundingClientRect().top;
  const anchor = !atLatest() && [...list.querySelectorAll(".entry")].find((e) => e.getBoundingClientRect().bottom > top);
  const before = anchor && anchor.getBoundingClientRect().top;
  change();
  if (anchor?.isConnected) scroller.scrollTop += anchor.getBoundingClientRect().top - before;
}

export function takeEntries({ log, entries = [], whole }) {
  if (!list) return;
  if (log !== undefined) list.replaceChildren(prepared(parse(log)));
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
  if (scroller) content.querySelectorAll("[data-older]").forEach((button) => inView.observe(button));
  return content;
}

/** A long evening must not slow the page. What is dropped comes back on scrolling up. */
function trim() {
  if (list.children.length > MOST_KEPT) reload();
}

let generation = 0;

async function reload() {
  const mine = ++generation;
  const page = await fragment("log/", { show: list.dataset.show ?? "" }).catch(() => null);
  if (!page || mine !== generation) return;
  const newest = Number(page.lastElementChild?.dataset.seq ?? 0);
  const since = [...list.children].filter((entry) => Number(entry.dataset.seq) > newest);
  list.replaceChildren(prepared(page), ...since);
}

async function loadOlder(button) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  const query = { before: button.dataset.older, show: list.dataset.show ?? "" };
  const page = await fragment("log/", query).catch(() => null);
  button.ariaBusy = null;
  if (!page || !button.isConnected) return;
  for (const entry of page.querySelectorAll(".entry")) if (document.getElementById(entry.id)) entry.remove();
  keepingPlace(() => button.parentElement.replaceWith(prepared(page)));
}

export function showLatest() {
  if (scroller) scroller.scrollTop = 0;
}

on("click", "[data-older]", loadOlder);
on("click", "[data-jump]", showLatest);
on("change", "[name=show]", (filter) => {
  list.dataset.show = filter.value;
  showLatest();
  reload();
});
scroller?.addEventListener("scroll", () => (jump.hidden = atLatest()));
if (list) prepared(list);
