// A character's menu, which the server builds only when it is opened.
import { fragment } from "../fragments.js";
import { link, place } from "../page.js";
import { refuse, spot } from "../refusals.js";

const menu = /** @type {HTMLElement} */ (document.getElementById("character-menu"));

/**
 * @param {Element} opener
 * @param {string} character
 */
export async function openMenu(opener, character) {
  const where = spot(opener);
  const scene = new URLSearchParams({ scene: link.screen === "scene" ? link.document : "" });
  const choices = await fragment(menu, `menus/${character}/?${scene}`);
  if (!choices) return refuse(where, { message: "There is no connection. Try again." });
  menu.replaceChildren(choices);
  const only = menu.childElementCount === 1 && menu.querySelector("[data-portrait]");
  if (only instanceof HTMLElement) return only.click();
  if (!menu.childElementCount) return;
  // The focus goes back to whatever names the menu as its own.
  document.querySelector(`[popovertarget="${menu.id}"]`)?.removeAttribute("popovertarget");
  opener.setAttribute("popovertarget", menu.id);
  menu.showPopover();
  place(menu, where.rectangle);
}
