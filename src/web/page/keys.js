// The keys, and the buttons that stand for them.

import { byId } from "./dom.js";
import { backlog, stop } from "./server.js";
import { remember, settings } from "./settings.js";

/** The most commands that wait while another runs, so that a held key does not run on after its release. */
const LONGEST_BACKLOG = 8;

const grain = /** @type {HTMLSelectElement} */ (byId("grain"));
const dialog = /** @type {HTMLDialogElement} */ (byId("keys"));

/** @param {string} value */
function setGrain(value) {
  grain.value = value;
  remember({ grain: value });
}

/**
 * @param {string} command one that moves by lines
 * @returns {string} that, or its like for instructions
 */
function atGrain(command) {
  return grain.value === "line" ? command : `${command}i`;
}

/** A command, or a function that acts or gives one. @type {Record<string, string | ((state?: State) => string | void)>} */
const KEYS = {
  // A step from where a rule has raised an exception shows it being built, which is otherwise skipped.
  ArrowRight: (state) => (state?.exception?.phase === "raised" && !state.chosen && grain.value !== "line" ? "tick" : atGrain("step")),
  ArrowLeft: () => atGrain("reverse-step"),
  ArrowDown: () => atGrain("next"),
  ArrowUp: () => atGrain("reverse-next"),
  s: "step",
  S: "reverse-step",
  n: "next",
  N: "reverse-next",
  f: "finish",
  F: "reverse-finish",
  c: "continue",
  C: "reverse-continue",
  ".": "tick",
  ",": "reverse-tick",
  Home: "goto main",
  End: "goto end",
  o: "origin",
  b: () => /** @type {HTMLElement | null} */ (document.querySelector("#listing .here .gutter"))?.click(),
  l: () => setGrain(grain.value === "line" ? "instruction" : "line"),
  "/": () => byId("command").focus(),
  "?": () => dialog.showModal(),
  Escape: stop,
};

/**
 * @param {Actions} actions
 * @param {() => State | undefined} shown the state that is shown
 */
export function watchKeys(actions, shown) {
  const press = (/** @type {string} */ key) => {
    const meaning = KEYS[key];
    const isCurrent = document.body.ariaBusy !== "true";
    const command = typeof meaning === "string" ? meaning : meaning(isCurrent ? shown() : undefined);
    if (command) actions.run(command);
  };
  document.onkeydown = (event) => {
    const { key, target } = event;
    if (dialog.open || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const isEditing = target instanceof HTMLElement && target.matches("select, input:not([type=checkbox])");
    if (isEditing && key === "Escape") target.blur();
    else if (isEditing || !Object.hasOwn(KEYS, key)) return;
    event.preventDefault();
    if (!event.repeat || backlog() < LONGEST_BACKLOG) press(key);
  };
  for (const control of document.querySelectorAll("button")) {
    const { key } = control.dataset;
    if (key) control.onclick = () => press(key);
  }
  byId("close-keys").onclick = () => dialog.close();
  grain.value = settings.grain;
  grain.onchange = () => {
    setGrain(grain.value);
    grain.blur();
  };
}
