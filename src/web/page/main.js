// The page of `jvmspec step --web`. Everything that it does to the program is a command of the prompt.

import { showCode } from "./code.js";
import { log, propose } from "./console.js";
import { byId, fill, grouped, inputById, make } from "./dom.js";
import { watchKeys } from "./keys.js";
import { arrange, selectTab } from "./layout.js";
import { showObjects } from "./objects.js";
import { showLiveOutput, showOutput } from "./output.js";
import { showFrames, showRule, showStatus, showTabs, watchFiles } from "./panels.js";
import { connect, send } from "./server.js";
import { remember, settings } from "./settings.js";
import { showTimeline, watchTimeline } from "./timeline.js";
import { changesIn, showVariables } from "./variables.js";

const stepBox = inputById("step");
const branches = /** @type {HTMLSelectElement} */ (byId("branch"));
const kinds = byId("entered").querySelectorAll("input");

/** @type {State | undefined} */
let state;
/** The source file that is shown in place of the selected frame's. @type {string | null} */
let file = null;

/** @type {Actions} */
const actions = {
  run(command) {
    send({ command });
  },
  propose,
  open(key, count) {
    if (count === null) delete settings.opened[key];
    else settings.opened[key] = count;
    remember({});
    actions.run("");
  },
  toggle: (key) => actions.open(key, key in settings.opened ? null : 0),
  browse(path) {
    file = path;
    actions.run("");
  },
};

/**
 * @param {State} now
 * @returns {string} a text that changes with each move and each choice of a frame
 */
function placeOf({ branch, step, thread, frame }) {
  return [branch, step, thread, frame?.depth].join();
}

/** @param {State} now */
function showHeader(now) {
  document.title = `${now.program} · jvmspec step`;
  byId("program").textContent = now.program;
  byId("origin").textContent = now.main === 0 ? "step" : now.step < now.main ? "main −" : "main +";
  stepBox.value = grouped(Math.abs(now.step - now.main));
  stepBox.title = `Step ${grouped(now.step)} of the machine. Type a number to go there`;
  for (const box of kinds) box.checked = now.entered[box.name];
  const packages = Object.entries(now.packages).map(([name, isEntered]) => `${isEntered ? "enter" : "skip"} ${name}`);
  byId("packages").textContent = packages.join(", ");
  fill("branch", now.branches.map((fork, number) => make("option", `branch ${number}${fork ? `: ${fork[2]}` : ""}`)));
  [branches.selectedIndex, branches.hidden] = [now.branch, now.branches.length < 2];
}

/**
 * @param {Order} order
 * @param {Answer} answer
 */
function show(order, answer) {
  const now = answer.state;
  const hasMoved = state !== undefined && placeOf(now) !== placeOf(state);
  state = now;
  if (hasMoved && file !== null) actions.browse(null);
  const hasChanged = changesIn(now);
  document.body.classList.remove("running");
  showHeader(now);
  showTimeline(now);
  showCode(now, actions);
  showStatus(order, answer);
  showVariables(now, hasChanged, actions);
  showFrames(now, actions);
  showOutput(now, actions);
  showObjects(now, hasChanged, actions);
  showRule(now);
  showTabs(now, hasChanged, actions);
  const isTold = /^(origin|print)\b/.test(order.command);
  if (order.isTyped || isTold) {
    if (isTold || !hasMoved) selectTab("log");
    log(order.command, answer);
  }
}

for (const box of kinds) box.onchange = () => actions.run(`${box.checked ? "enter" : "skip"} ${box.name}`);
stepBox.onchange = () => {
  const sign = /^\s*[+-]/.test(stepBox.value) ? "" : state && state.step < state.main ? "-" : "+";
  actions.run(`goto main${sign}${stepBox.value}`);
  stepBox.blur();
};
branches.onchange = () => {
  actions.run(`branch ${branches.selectedIndex}`);
  branches.blur();
};
watchFiles(actions);
arrange();
watchKeys(actions, () => state);
watchTimeline((step) => actions.run(`goto ${step}`));
connect({
  wanted() {
    const known = state ? [state.code.listing.key, state.code.source.key, state.output.key] : [];
    return { file, opened: settings.opened, known: document.body.matches(".running") ? known.slice(0, 2) : known };
  },
  answered: show,
  running({ step, output }) {
    document.body.classList.add("running");
    fill("status", [make("div", "Running…")]);
    stepBox.value = grouped(step - (state?.main ?? 0));
    showLiveOutput(output);
  },
  isRunning: () => document.body.matches(".running"),
  lost: (reason) => fill("status", [make("div.alert", `jvmspec does not answer: ${reason}`)]),
});
