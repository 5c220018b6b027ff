// The box that takes commands, with its history and completions, and the log of their answers.

import { button, byId, fill, grouped, inputById, joined, make } from "./dom.js";
import { ask, lose, send } from "./server.js";
import { remember, settings } from "./settings.js";

const LONGEST_HISTORY = 200;
const LONGEST_LOG = 5000;

const box = inputById("command");
let recalled = settings.history.length;

/**
 * Puts a command into the box, with its end selected, for the user to finish.
 * @param {string} start
 * @param {string} end
 */
export function propose(start, end) {
  box.value = start + end;
  box.focus();
  box.setSelectionRange(start.length, box.value.length);
}

/**
 * @param {string} command
 * @param {Answer} answer
 */
export function log(command, { lines, error }) {
  const [panel, heading] = [byId("log"), make("div.current", `› ${command}`)];
  const rows = lines.slice(0, LONGEST_LOG).map((line) => make("div", joined(line.map(([role, text]) => make(`.${role}`, text)))));
  const rest = lines.length > LONGEST_LOG && `and ${grouped(lines.length - LONGEST_LOG)} more lines; ask for a smaller range`;
  panel.append(joined([heading, error && make("div.alert", error), ...rows, rest && make("div.alert", rest)]));
  while (panel.childElementCount > LONGEST_LOG + 3) panel.firstElementChild?.remove();
  panel.scrollTop = heading.offsetTop;
}

/** @returns {Promise<Completions | void>} what the last word in the box may become, unless the box changes meanwhile */
async function completions() {
  const command = box.value;
  const found = await ask("complete", { command }).catch(lose);
  if (box.value === command && document.activeElement === box) return found;
}

async function offer() {
  const { before, words } = (box.value && (await completions())) || { before: "", words: [] };
  const choices = words.filter((word) => before + word !== box.value).map((word) => {
    return Object.assign(button("", "", () => take(before + word), word), { tabIndex: -1 });
  });
  fill("completions", choices);
}

/** @param {string} text */
function take(text) {
  propose(text, "");
  offer();
}

/** Adds what all completions have in common, or else the first of them. */
async function complete() {
  const found = await completions();
  if (!found || found.words.length === 0) return;
  const [first, last] = [found.words[0], found.words[found.words.length - 1]];
  const difference = first.split("").findIndex((character, index) => character !== last[index]);
  const common = found.before + (difference < 0 ? first : first.slice(0, difference));
  const isCommand = found.before === "" && found.words.length === 1;
  take(isCommand ? `${common} ` : common === box.value ? found.before + first : common);
}

box.oninput = offer;
box.onblur = () => fill("completions", []);
// A click on a completion must not take the focus from the box.
byId("completions").onmousedown = (event) => event.preventDefault();
box.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const { key } = event;
  if (key === "Tab" && box.value && !event.shiftKey) {
    complete();
  } else if (key === "Enter" && box.value.trim()) {
    remember({ history: [...settings.history, box.value].slice(-LONGEST_HISTORY) });
    recalled = settings.history.length;
    send({ command: box.value, isTyped: true });
    take("");
  } else if (key === "ArrowUp" || key === "ArrowDown") {
    recalled = Math.min(Math.max(recalled + (key === "ArrowUp" ? -1 : 1), 0), settings.history.length);
    take(settings.history[recalled] ?? "");
  } else {
    return;
  }
  event.preventDefault();
};
