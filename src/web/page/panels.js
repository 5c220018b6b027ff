// The panels that are lists or text.

import { button, byId, fill, grouped, make } from "./dom.js";

const KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class continue default do double else enum extends false final
  finally float for if implements import instanceof int interface long native new null package private protected public
  record return short static super switch synchronized this throw throws transient true try var void volatile while
  yield`.split(/\s+/),
);

/** A comment, a string or character, a number, or a word. */
const TOKEN = /(\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*(?:\s.*|\/|$))|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+')|(\b\d[\w.]*)|[\w$]+/g;

/**
 * @param {string} line
 * @returns {HTMLElement}
 */
function highlighted(line) {
  const element = make("");
  let end = 0;
  for (const match of line.matchAll(TOKEN)) {
    const kind = match[1] ? "comment" : match[2] ? "string" : match[3] ? "number" : KEYWORDS.has(match[0]) && "keyword";
    if (!kind) continue;
    element.append(line.slice(end, match.index), make(`.${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  element.append(line.slice(end));
  return element;
}

/**
 * A line of code whose number sets or clears a breakpoint.
 * @param {number} number
 * @param {string} place
 * @param {Node} text
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
function codeRow(number, place, text, actions) {
  const toggle = () => actions.run(gutter.dataset.id ? `delete ${gutter.dataset.id}` : `break ${place}`);
  const gutter = button(".gutter", "Set or clear a breakpoint", toggle, String(number));
  const row = make("div.row", gutter, text);
  gutter.tabIndex = -1;
  row.dataset.number = String(number);
  return row;
}

/**
 * Marks the current row and the breakpoints of a panel of code, and scrolls to the row if need be.
 * @param {string} id
 * @param {number | null | undefined} current
 * @param {[number, number][]} breakpoints
 */
function mark(id, current, breakpoints) {
  const panel = byId(id);
  const rowAt = (/** @type {unknown} */ number) => panel.querySelector(`[data-number="${Number(number)}"]`);
  const previous = panel.querySelector(".here");
  previous?.classList.remove("here");
  for (const gutter of panel.querySelectorAll(".armed")) {
    gutter.classList.remove("armed");
    gutter.removeAttribute("data-id");
  }
  for (const [number, breakpoint] of breakpoints) {
    rowAt(number)?.firstElementChild?.classList.add("armed");
    rowAt(number)?.firstElementChild?.setAttribute("data-id", String(breakpoint));
  }
  const row = typeof current === "number" ? rowAt(current) : null;
  if (!(row instanceof HTMLElement)) return;
  row.classList.add("here");
  const top = row.offsetTop - panel.scrollTop;
  if (row !== previous && (top < 30 || top > panel.clientHeight - 70)) panel.scrollTop = row.offsetTop - panel.clientHeight * 0.4;
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function showCode({ code, site }, actions) {
  const [source, listing] = [code?.source.value, code?.listing.value];
  if (!code) for (const id of ["source", "listing"]) fill(id, [], "No method is running.");
  if (source !== undefined) {
    const rows = source?.lines.map((line, i) => codeRow(i + 1, `${source.path}:${i + 1}`, highlighted(line), actions));
    fill("source", rows ?? [], "The source is not found. Name its folder with --source-path.");
  }
  if (listing) {
    const rows = listing.lines.flatMap(({ pc, text, line }, index) => {
      const [mnemonic] = text.split(" ", 1);
      const operands = text.slice(mnemonic.length);
      const short = operands.startsWith(' "') ? make(".string", operands) : make(".faint", withoutPackages(operands));
      const row = codeRow(pc, `${listing.method}@${pc}`, make("", make(".mnemonic", mnemonic), short), actions);
      [row.title, row.dataset.line] = [text, String(line)];
      return line === null || line === listing.lines[index - 1]?.line ? [row] : [make("div.line-mark", `line ${line}`), row];
    });
    const handlers = listing.handlers.map(({ catches, start, end, handler }) =>
      make("div.line-mark", `catch ${catches} from ${start} to ${end} at ${handler}`),
    );
    fill("listing", [...rows, ...handlers]);
    byId("method-name").textContent = withoutPackages(listing.method);
  }
  if (!code) byId("method-name").textContent = "";
  byId("source-name").textContent = site?.file ?? "";
  for (const row of byId("listing").querySelectorAll(".near")) row.classList.remove("near");
  for (const row of byId("listing").querySelectorAll(`[data-line="${Number(site?.line)}"]`)) row.classList.add("near");
  mark("source", site?.line, code?.lines ?? []);
  mark("listing", site?.pc, code?.pcs ?? []);
}

/**
 * @param {string} text with names in internal form
 * @returns {string}
 */
function withoutPackages(text) {
  return text.replace(/\b(L?)(?:[a-z]\w*\/)+/g, "$1");
}

/**
 * @param {Variable} variable
 * @param {boolean} hasChanged
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
function variableRow({ name, path, type, text, object }, hasChanged, actions) {
  const change = () => actions.propose(`set ${path} = `, object ? `#${object}` : text);
  return make(
    `div.variable${hasChanged ? ".changed" : ""}`,
    make(".name", name),
    button(".value", `${text}\nClick to change it on a new branch`, change, text),
    button(".action", "Go back to the step that produced it", () => actions.run(`origin ${path}`), "origin"),
    make(".type", type),
  );
}

/**
 * @param {State} state
 * @param {(variable: Variable) => boolean} hasChanged
 * @param {Actions} actions
 */
export function showFrame({ frame, frames, thread, threads }, hasChanged, actions) {
  const rows = (/** @type {Variable[]} */ all) => all.map((each) => variableRow(each, hasChanged(each), actions));
  fill("stack", rows(frame?.stack ?? []).reverse(), "empty");
  fill("locals", rows(frame?.locals ?? []), "none");
  const items = frames.map(({ depth, title, library, line, pc }, number) => {
    const place = [line !== null && `line ${line}`, pc !== null && `pc ${pc}`].filter(Boolean).join(" · ");
    const classes = `.item${depth === frame?.depth ? ".selected" : ""}`;
    return button(classes, title, () => actions.run(`frame ${number}`), make(library ? ".faint" : "", title), make(".type", place));
  });
  fill("frames", items, "none");
  byId("thread-name").textContent = `thread ${thread} “${threads.find((each) => each.id === thread)?.name}”`;
}

/** @param {State} state */
export function showStatus({ error, halt, pending }) {
  const exception = pending && `${pending.class}${pending.message === null ? "" : `: ${pending.message}`}`;
  const notes = [
    error && make("div.alert", error),
    halt && make("div", halt.trimEnd()),
    pending && make("div.alert", make("b", pending.phase), " ", exception),
  ];
  fill("status", notes.filter((note) => note instanceof HTMLElement));
  document.body.classList.toggle("throwing", pending !== null);
}

/**
 * @param {string} when
 * @param {Why} why
 * @returns {HTMLElement}
 */
function ruleArticle(when, { text, place, section, explanation, before, after, raised, skipped }) {
  const stack = (/** @type {Variable[]} */ all) => make("code", `[${all.map((each) => each.text).join(", ")}]`);
  const prose = (/** @type {string} */ markdown) => markdown.split("`").map((part, i) => (i % 2 ? make("code", part) : part));
  const heading = make("h3", make(".when", when), make("code", withoutPackages(text)), make(".citation", `JVMS §${section}`));
  heading.title = `${text} in ${place}`;
  return make(
    "article",
    heading,
    ...(explanation ?? "").split("\n\n").map((paragraph) => make("p", ...prose(paragraph))),
    before && after && !raised && make("p.faint", stack(before), " → ", stack(after)),
    raised && make("p.alert", `Raised ${raised[0]}`, raised[1] && make(".faint", ` at ${raised[1]}`)),
    skipped > 0 && make("p.faint", `Then ${grouped(skipped)} steps in skipped frames.`),
  );
}

/** @param {State} state */
export function showRule({ next, last }) {
  fill("rule", [next && ruleArticle("next", next), last && ruleArticle("last", last)].filter((each) => each !== null));
}

/**
 * The tabs beside the rule.
 * @param {State} state
 * @param {(variable: Variable) => boolean} hasChanged
 * @param {Actions} actions
 */
export function showTabs(state, hasChanged, actions) {
  fill("output", state.output.map(([fd, text]) => make(fd === 2 ? ".alert" : "", text)), "Nothing has been written yet.");
  byId("output").scrollTop = byId("output").scrollHeight;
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
  fill("threads", [...threads, ...(monitors.length > 0 ? [make("h2", "Monitors"), ...monitors] : [])]);
  const classes = state.classes.map(({ name, state: status, statics }) => {
    const fields = statics.map((field) => variableRow(field, hasChanged(field), actions));
    return make("div.entry", make("div.item", make("b", name), make(".faint", status)), ...fields);
  });
  fill("classes", classes, "No class of the program is loaded yet.");
  const breakpoints = state.breakpoints.map(([id, text]) => {
    const remove = button(".action", "", () => actions.run(`delete ${id}`), "delete");
    return make("div.entry", make("div.item", make("code", `${id}  ${text}`), remove));
  });
  fill("breakpoints", breakpoints, "Click a line number, or type break, watch or catch below.");
}
