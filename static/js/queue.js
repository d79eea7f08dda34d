// Says how many of the things that wait are out of sight in their list, and scrolls to them.
import { on, when } from "./page.js";

const queue = document.getElementById("asks");

function countHidden() {
  const button = queue.querySelector("[data-more]");
  if (!button) return;
  const edge = queue.getBoundingClientRect().bottom + 1;
  const below = [...queue.querySelectorAll(".request")].filter((request) => request.getBoundingClientRect().bottom > edge);
  button.hidden = !below.length;
  button.textContent = `${below.length} more below`;
}

if (queue) {
  on("click", "#asks [data-more]", () => queue.scrollBy({ top: queue.clientHeight * 0.7 }));
  queue.addEventListener("scroll", countHidden);
  new ResizeObserver(countHidden).observe(queue);
  when("log", countHidden);
}
