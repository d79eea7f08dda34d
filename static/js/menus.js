// A button with data-menu opens the popover that follows it.
import { on, place } from "./page.js";

// Being tied to its menu is how a screen reader learns that the button opens one.
on("focusin", "[data-menu]", (button) => (button.popoverTargetElement = button.nextElementSibling));

on("click", "[data-menu]", (button, event) => {
  const menu = (button.popoverTargetElement = button.nextElementSibling);
  if (menu.matches(":popover-open")) return;
  event.preventDefault();
  menu.showPopover();
  place(menu, button.getBoundingClientRect());
});

// After the choice's own listener, which may need to know where it was.
on("click", ".menu:not(.adjusting) button", (button) => button.closest(".menu").hidePopover());
