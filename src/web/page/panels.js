// The status, the rule, and the panels that are lists.

import { instruction } from "./code.js";
import { button, byId, fill, grouped, inputById, make, moreOf, reveal } from "./dom.js";
import { ask, lose } from "./server.js";
import { variableRows } from "./variables.js";

const PHASES = ["raised", "building", "thrown", "caught"];

/** The most files that are listed at once. */
const FILES = 500;

/**
 * Why the program has stopped, and its exception. What a click has done to the breakpoints is told here too.
 * @param {Order} order
 * @param {Answer} answer
 */
export function showStatus({ command }, { error, lines, state: { halt, exception, site } }) {
  const told = /^(break|watch) /.test(command) && lines[0]?.map(([, text]) => text).join("");
  const phases = PHASES.map((phase) => make(phase === exception?.phase ? "b.phase" : ".phase", phase));
  const text = exception && `${exception.class}${exception.message === null ? "" : `: ${exception.message}`}`;
  const note = told ? `Set ${told.replace(/^B/, "b")}` : halt?.trimEnd();
  const notes = [error ? make("div.alert", error) : note && make("div", note), text && make("div.alert", ...phases, make(".exception", text))];
  fill("status", notes, site ? `In ${site.title}` : "");
  document.body.classList.toggle("throwing", exception !== null && exception.phase !== "caught");
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function showFrames({ frame, frames, thread, threads }, actions) {
  const items = frames.shown.map(({ depth, title, library, line, pc }, number) => {
    const place = [line !== null && `line ${line}`, pc !== null && `pc ${pc}`].filter(Boolean).join(" · ");
    const classes = `.item${depth === frame?.depth ? ".selected" : ""}`;
    const short = make(library ? ".faint" : "", title.includes(" ") ? title : title.split(".").slice(-2).join("."));
    return button(classes, title, () => actions.run(`frame ${number}`), short, make(".type", place));
  });
  const before = byId("frames").querySelector(".selected")?.textContent;
  fill("frames", [...items, moreOf(frames, actions)], "none");
  const selected = items.find((item) => item.matches(".selected"));
  if (selected && selected.textContent !== before) reveal(byId("frames"), selected);
  byId("thread-name").textContent = `thread ${thread} “${threads.find((each) => each.id === thread)?.name}”`;
}

/**
 * @param {string} when
 * @param {Rule} rule
 * @returns {HTMLElement}
 */
function ruleArticle(when, { why: { text, place, section, explanation, before, after, raised, skipped }, address }) {
  const stack = (/** @type {Variable[]} */ all) => make("code", `[${all.map((each) => each.text).join(", ")}]`);
  const prose = (/** @type {string} */ markdown) => markdown.split("`").map((part, i) => (i % 2 ? make("code", part) : part));
  const link = address && { href: `book/${address}`, target: "book", title: "Read this rule in the book" };
  const citation = Object.assign(make(link ? "a.citation" : ".citation", `JVMS §${section}`), link);
  return make(
    "article",
    Object.assign(make("h3", citation, make(".when", when), section.startsWith("6.5.") ? instruction(text) : text), { title: place }),
    ...(explanation ?? "").split("\n\n").map((paragraph) => make("p", ...prose(paragraph))),
    before && after && !raised && make("p.faint", stack(before), " → ", stack(after)),
    raised && make("p.alert", `Raised ${raised[0]}`, raised[1] && make(".faint", ` at ${raised[1]}`)),
    skipped > 0 && make("p.faint", `Then ${grouped(skipped)} steps in skipped frames.`),
  );
}

/** @param {State} state */
export function showRule({ next, last, chosen }) {
  fill("rule", [next && ruleArticle(chosen ? "at" : "next", next), last && ruleArticle("last", last)]);
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function showThreads(state, actions) {
  const threads = state.threads.toSorted((a, b) => Number(a.library) - Number(b.library)).map((thread) => {
    const { id, name, activity, enabled, place, library } = thread;
    const select = button(library ? ".faint" : "", "Show its frames", () => actions.run(`thread ${id}`), `${id} ${name}`);
    const run = () => actions.run(`switch ${id}`);
    const offer = enabled && id !== state.running && button(".action", "On a new branch", run, "run this next");
    const heading = make(`div.item${id === state.thread ? ".selected" : ""}`, select, offer);
    return make("div.entry", heading, make("div.detail", activity, !library && place && ` in ${place}`));
  });
  const monitors = state.monitors.map(({ object, owner, entries, entering, waiting }) => {
    const facts = [
      owner === null ? "free" : `owned by thread ${owner}, entry count ${entries}`,
      ...entering.map((thread) => `wanted by thread ${thread}`),
      ...waiting.map((thread) => `waited on by thread ${thread}`),
    ];
    return make("div.entry", make("div.item", make("code.value", object)), make("div.detail", facts.join("; ")));
  });
  fill("threads", [...threads, monitors.length > 0 && make("h3", "Monitors"), ...monitors]);
}

/**
 * The tabs that are lists.
 * @param {State} state
 * @param {HasChanged} hasChanged
 * @param {Actions} actions
 */
export function showTabs(state, hasChanged, actions) {
  showThreads(state, actions);
  const classes = state.classes.shown.map(({ name, state: status, whence, statics }) => {
    const heading = make("div.item", make("b", name), make(".faint", status));
    return make("div.entry", heading, whence && make("div.detail", `from ${whence}`), variableRows(statics, hasChanged, actions));
  });
  fill("classes", [...classes, moreOf(state.classes, actions)], "No class of the program is loaded yet.");
  const breakpoints = state.breakpoints.map(([id, text]) => {
    const remove = button(".action", "", () => actions.run(`delete ${id}`), "delete");
    return make("div.entry", make("div.item", make("code", `${id}  ${text}`), remove));
  });
  fill("breakpoints", breakpoints, "Click a line number, or type break, watch or catch below.");
}

/**
 * Lists the program's source files whenever their tab is shown.
 * @param {Actions} actions
 */
export function watchFiles(actions) {
  const filter = inputById("file-filter");
  /** @type {string[]} */
  let paths = [];
  filter.oninput = () => {
    const found = paths.filter((path) => path.toLowerCase().includes(filter.value.trim().toLowerCase()));
    const items = found.slice(0, FILES).map((path) => button(".item", path, () => actions.browse(path), make("code", path)));
    const rest = found.length > FILES && make("div.empty", `and ${grouped(found.length - FILES)} more; type a part of the name`);
    fill("file-list", [...items, rest], "No source file is found.");
  };
  byId("files").addEventListener("show", async () => {
    paths = (await ask("files").catch(lose)) ?? paths;
    filter.dispatchEvent(new Event("input"));
  });
}
