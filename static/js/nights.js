// The notice of where we left off, and what keeps a recap current.
import { link, on, when } from "./page.js";

// Lines that were dismissed as one night ended are shown again to whoever returns for the next.
const AWAY = 6 * 3600_000;
const REFRESH_AFTER = 500;
const name = `${link.root}:left-off`;

function showUnlessDismissed() {
  const notice = document.getElementById("left-off");
  const { version, seen } = JSON.parse(localStorage.getItem(name)) ?? {};
  const dismissed = version === notice?.dataset.version && Date.now() - seen < AWAY;
  notice?.parentElement.classList.toggle("returning", !dismissed);
  if (dismissed) remember(version);
}

function remember(version) {
  localStorage.setItem(name, JSON.stringify({ version, seen: Date.now() }));
}

on("click", "#left-off [data-dismiss]", (button) => {
  remember(button.closest("#left-off").dataset.version);
  showUnlessDismissed();
});

function localTimes() {
  for (const time of document.querySelectorAll(".recap main time")) {
    const day = "day" in time.dataset;
    const style = day ? { dateStyle: "full" } : { dateStyle: time.closest(".hits") ? "medium" : undefined, timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}

const recap = document.querySelector("[data-recap]");
let shown = link.after;
let timer;

when("update", ({ seq }) => {
  showUnlessDismissed();
  if (!recap || seq === shown) return;
  shown = seq;
  clearTimeout(timer);
  timer = setTimeout(() => recap.dispatchEvent(new Event("recap:stale")), REFRESH_AFTER);
});

if (recap) document.addEventListener("htmx:load", localTimes);
localTimes();
showUnlessDismissed();
