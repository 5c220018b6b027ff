// The page of `jvmspec step --web`. Everything that it does is a command of the prompt, sent to the server.

import { byId, fill, grouped, make } from "./dom.js";
import { showObjects } from "./objects.js";
import { showCode, showFrame, showRule, showStatus, showTabs } from "./panels.js";
import { showTimeline, watchTimeline } from "./timeline.js";

/** The most commands that wait while another runs, so that a held key does not run on after its release. */
const LONGEST_QUEUE = 8;
const LONGEST_LOG = 2000;

const commandBox = /** @type {HTMLInputElement} */ (byId("command"));
const stepBox = /** @type {HTMLInputElement} */ (byId("step"));
const grain = /** @type {HTMLSelectElement} */ (byId("grain"));
const branches = /** @type {HTMLSelectElement} */ (byId("branch"));
const tabs = [...byId("tabs").querySelectorAll("button")];

/** @type {{command: string, isTyped: boolean}[]} */
const queue = [];
/** @type {Set<number>} */
const opened = new Set();
/** @type {string[]} */
const typed = [];
let recalled = 0;
let isBusy = false;
/** The state that is shown, and the one at the position before. @type {State | undefined} */
let state;
/** @type {State | undefined} */
let earlier;

/** @type {Actions} */
const actions = {
  run: (command) => send(command, false),
  propose(start, end) {
    commandBox.value = start + end;
    commandBox.focus();
    commandBox.setSelectionRange(start.length, commandBox.value.length);
  },
  toggle(object) {
    if (!opened.delete(object)) opened.add(object);
    actions.run("");
  },
};

/**
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<Response>}
 */
function post(path, body) {
  return fetch(path + location.search, { method: "POST", body: JSON.stringify(body) });
}

/**
 * Carries out commands one after another. Of several jumps that wait, only the last is made.
 * @param {string} command
 * @param {boolean} isTyped
 */
async function send(command, isTyped) {
  if (command.startsWith("goto ") && queue.at(-1)?.command.startsWith("goto ")) queue.pop();
  queue.push({ command, isTyped });
  if (isBusy) return;
  isBusy = true;
  document.body.ariaBusy = "true";
  for (let next; (next = queue.shift()); ) {
    const timer = setTimeout(() => document.body.classList.add("slow"), 300);
    try {
      const known = [state?.outline.key, state?.code?.listing.key, state?.code?.source.key].filter(Boolean);
      const response = await post("command", { command: next.command, opened: [...opened], known });
      if (!response.ok) throw new Error(await response.text());
      show(await response.json(), next.command, next.isTyped);
    } catch (error) {
      queue.length = 0;
      fill("status", [make("div.alert", `jvmspec does not answer: ${error instanceof Error ? error.message : error}`)]);
    }
    clearTimeout(timer);
    document.body.classList.remove("slow");
  }
  isBusy = false;
  document.body.ariaBusy = "false";
}

/**
 * The values of a state by their paths. Those of a frame count only if it is `frame`.
 * @param {State} of
 * @param {Invocation | null} frame
 * @returns {Map<string, string>}
 */
function valuesOf(of, frame) {
  const own = frame ? [...frame.locals, ...frame.stack] : [];
  const all = [...own, ...of.classes.flatMap((each) => each.statics), ...of.objects.flatMap((each) => each.fields)];
  return new Map(all.map((variable) => [variable.path, variable.text]));
}

/**
 * @param {State} now
 * @returns {(variable: Variable) => boolean} whether a variable differs from what it was at the position before
 */
function changesIn(now) {
  if (!earlier) return () => false;
  const isSame = (/** @type {Invocation} */ it) => it.depth === now.frame?.depth && it.method === now.frame.method;
  const frame = (earlier.thread === now.thread && earlier.frames.find(isSame)) || null;
  const old = valuesOf(earlier, frame);
  return ({ path, text }) => (old.has(path) ? old.get(path) !== text : frame !== null && path.startsWith("$"));
}

/**
 * @param {State} now
 * @param {string} command
 * @param {boolean} isTyped
 */
function show(now, command, isTyped) {
  const hasMoved = now.step !== state?.step || now.branch !== state.branch;
  if (hasMoved) earlier = state;
  state = now;
  const hasChanged = changesIn(now);
  document.title = `${now.program} · jvmspec step`;
  byId("program").textContent = now.program;
  stepBox.value = grouped(now.step);
  for (const box of byId("entered").querySelectorAll("input")) box.checked = now.entered[box.name];
  fill("branch", now.branches.map((fork, number) => make("option", `branch ${number}${fork ? `: ${fork[2]}` : ""}`)));
  [branches.selectedIndex, branches.hidden] = [now.branch, now.branches.length < 2];
  showTimeline(now.outline.value, now.step);
  showCode(now, actions);
  showStatus(now);
  showFrame(now, hasChanged, actions);
  showObjects(now, hasChanged, actions);
  showRule(now);
  showTabs(now, hasChanged, actions);
  const isTold = /^(origin|print)\b/.test(command);
  if (isTyped || isTold) log(command, now, isTold || !hasMoved);
}

/**
 * @param {string} command
 * @param {State} answer
 * @param {boolean} toFront
 */
function log(command, { lines, error }, toFront) {
  const panel = byId("log");
  const heading = make("div.current", `› ${command}`);
  panel.append(heading, make("div.alert", error));
  for (const line of lines.slice(0, LONGEST_LOG)) panel.append(make("div", ...line.map(([role, text]) => make(`.${role}`, text))));
  while (panel.childElementCount > LONGEST_LOG + 2) panel.firstElementChild?.remove();
  if (toFront) selectTab("log");
  panel.scrollTop = heading.offsetTop;
}

/** @param {string | null} id */
function selectTab(id) {
  for (const tab of tabs) {
    const panel = byId(tab.getAttribute("aria-controls") ?? "");
    [panel.hidden, tab.ariaSelected] = [panel.id !== id, String(panel.id === id)];
  }
}

/** @type {Record<string, string | (() => unknown)>} */
const KEYS = {
  ArrowRight: () => actions.run(grain.value === "line" ? "step" : "stepi"),
  ArrowLeft: () => actions.run(grain.value === "line" ? "reverse-step" : "reverse-stepi"),
  ArrowDown: () => actions.run(grain.value === "line" ? "next" : "nexti"),
  ArrowUp: () => actions.run(grain.value === "line" ? "reverse-next" : "reverse-nexti"),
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
  l: () => (grain.selectedIndex = 1 - grain.selectedIndex),
  "/": () => commandBox.focus(),
  "?": () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
  Escape() {
    queue.length = 0;
    if (isBusy) post("interrupt", null);
  },
};

/** @param {string} key */
function press(key) {
  const action = KEYS[key];
  if (typeof action === "string") actions.run(action);
  else action();
}

document.onkeydown = (event) => {
  const { key, target } = event;
  const isEditing = target === commandBox || target === stepBox || target instanceof HTMLSelectElement;
  if (key === "Escape") {
    if (isEditing) /** @type {HTMLElement} */ (target).blur();
    press(key);
  } else if (!isEditing && Object.hasOwn(KEYS, key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    if (!event.repeat || queue.length < LONGEST_QUEUE) press(key);
  }
};

commandBox.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Enter" && commandBox.value.trim()) {
    recalled = typed.push(commandBox.value);
    send(commandBox.value, true);
    commandBox.value = "";
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    recalled = Math.min(Math.max(recalled + (event.key === "ArrowUp" ? -1 : 1), 0), typed.length);
    commandBox.value = typed[recalled] ?? "";
  }
};

for (const control of byId("entered").querySelectorAll("input")) {
  control.onchange = () => actions.run(`${control.checked ? "enter" : "skip"} ${control.name}`);
}
for (const control of document.querySelectorAll("button")) {
  const [key, panel] = [control.dataset.key, control.getAttribute("aria-controls")];
  control.onclick = () => (key ? press(key) : selectTab(panel));
}
stepBox.onchange = () => {
  actions.run(`goto ${stepBox.value}`);
  stepBox.blur();
};
branches.onchange = () => {
  actions.run(`branch ${branches.selectedIndex}`);
  branches.blur();
};
grain.onchange = () => grain.blur();
watchTimeline((step) => actions.run(`goto ${step}`));
actions.run("");
