// Panes that can be resized and maximized, and the tabs of one of them.

import { button, byId, make } from "./dom.js";
import { remember, settings } from "./settings.js";

/** The pixels that a pane keeps, and that an arrow key moves a divider by. */
const [SMALLEST, NUDGE] = [60, 20];

const tabs = [...byId("tabs").querySelectorAll("button")];

/** @param {string} id of the panel to show */
export function selectTab(id) {
  for (const tab of tabs) {
    const panel = byId(tab.getAttribute("aria-controls") ?? "");
    [panel.hidden, tab.ariaSelected] = [panel.id !== id, String(panel.id === id)];
  }
  remember({ tab: id });
  byId(id).dispatchEvent(new Event("show"));
}

/** @param {string | null} id of the pane that is to fill the window */
export function maximize(id) {
  for (const pane of document.querySelectorAll("section")) {
    pane.classList.toggle("maximized", pane.id === id);
    const control = /** @type {HTMLElement} */ (pane.querySelector(".maximize"));
    control.title = control.ariaLabel = pane.id === id ? "Restore" : "Maximize";
  }
  remember({ maximized: id });
}

/**
 * A handle that shares out the room of two neighbours.
 * @param {HTMLElement} first
 * @param {HTMLElement} second
 * @param {boolean} isAcross whether they stand side by side
 * @returns {HTMLElement}
 */
function divider(first, second, isAcross) {
  const [start, extent] = /** @type {["left", "width"] | ["top", "height"]} */ (isAcross ? ["left", "width"] : ["top", "height"]);
  const size = (/** @type {HTMLElement} */ pane) => pane.getBoundingClientRect()[extent];
  const share = (/** @type {HTMLElement} */ pane) => Number(getComputedStyle(pane).flexGrow);
  const resize = (/** @type {number} */ wanted) => {
    const [room, shares] = [size(first) + size(second), share(first) + share(second)];
    const taken = (shares * Math.min(Math.max(wanted, SMALLEST), room - SMALLEST)) / room;
    [first.style.flexGrow, second.style.flexGrow] = [String(taken), String(shares - taken)];
    remember({ sizes: { ...settings.sizes, [first.id]: taken, [second.id]: shares - taken } });
  };
  const handle = make("div.divider");
  Object.assign(handle, { role: "separator", tabIndex: 0, ariaOrientation: isAcross ? "vertical" : "horizontal" });
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    const place = (isAcross ? event.clientX : event.clientY) - size(handle) / 2;
    if (handle.hasPointerCapture(event.pointerId)) resize(place - first.getBoundingClientRect()[start]);
  };
  // A drag leaves the arrow keys to the program.
  handle.onmousedown = (event) => event.preventDefault();
  handle.onkeydown = (event) => {
    const way = (isAcross ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
    if (way < 0) return;
    event.preventDefault();
    resize(size(first) + (way === 0 ? -NUDGE : NUDGE));
  };
  return handle;
}

/** Adds the dividers and the buttons, and restores what was chosen. */
export function arrange() {
  for (const split of document.querySelectorAll(".across, .down")) {
    const parts = /** @type {HTMLElement[]} */ ([...split.children]);
    for (const [index, part] of parts.entries()) {
      part.style.flexGrow = String(settings.sizes[part.id] ?? "");
      if (index > 0) part.before(divider(parts[index - 1], part, split.matches(".across")));
    }
  }
  for (const pane of document.querySelectorAll("section")) {
    pane.querySelector("h2")?.append(button(".maximize", "", () => maximize(settings.maximized === pane.id ? null : pane.id)));
  }
  for (const tab of tabs) tab.onclick = () => selectTab(tab.getAttribute("aria-controls") ?? "");
  // A pane that is asked for must not be behind another.
  document.addEventListener("focusin", ({ target }) => {
    const pane = target instanceof HTMLInputElement && target.closest("section");
    if (pane && settings.maximized && pane.id !== settings.maximized) maximize(null);
  });
  maximize(settings.maximized);
  selectTab(settings.tab);
}
