// What a sheet's rail needs beyond moves: copying its link, printing, and local times.
import "./copy.js";
import { on } from "./page.js";

on("click", "[data-print]", () => print());

on("htmx:load", ".history", (history) => {
  for (const time of history.querySelectorAll("time:empty")) {
    const then = new Date(time.dateTime);
    const today = then.toDateString() === new Date().toDateString();
    time.textContent = then.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
  }
});
