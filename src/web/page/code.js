// The source and the bytecode.

import { button, byId, fill, make, reveal } from "./dom.js";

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
 * An instruction, whole. The member that it names stands out from the class and the descriptor.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function instruction(text) {
  const [mnemonic] = text.split(" ", 1);
  const operands = text.slice(mnemonic.length);
  const [, owner, member, descriptor] = /^( [^"]*?\.)([^.(:]+)([(:].*)$/.exec(operands) ?? [];
  const parts = member
    ? [make(".faint", owner), make("wbr"), member, make("wbr"), make(".faint", descriptor)]
    : [make(operands.startsWith(' "') ? ".string" : "", operands)];
  return make(".instruction", make(".mnemonic", mnemonic), ...parts);
}

/**
 * A line of code whose number sets or clears a breakpoint. The second click of a double click does not undo the first.
 * @param {number} number
 * @param {string} place
 * @param {Node} text
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
function codeRow(number, place, text, actions) {
  const toggle = (/** @type {MouseEvent} */ click) => {
    if (click.detail < 2) actions.run(gutter.dataset.ids ? `delete ${gutter.dataset.ids}` : `break ${place}`);
  };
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
    gutter.removeAttribute("data-ids");
  }
  for (const [number] of breakpoints) {
    const ids = new Set(breakpoints.filter((each) => each[0] === number).map((each) => each[1]));
    rowAt(number)?.firstElementChild?.classList.add("armed");
    rowAt(number)?.firstElementChild?.setAttribute("data-ids", [...ids].join(" "));
  }
  const row = typeof current === "number" ? rowAt(current) : null;
  if (!(row instanceof HTMLElement)) return;
  row.classList.add("here");
  if (row !== previous) reveal(panel, row);
}

/**
 * @param {Listing} listing
 * @param {Actions} actions
 * @returns {HTMLElement[]}
 */
function listingRows({ method, lines, handlers }, actions) {
  const rows = lines.flatMap(({ pc, text, line }, index) => {
    const row = codeRow(pc, `${method}@${pc}`, instruction(text), actions);
    row.dataset.line = String(line);
    return line === null || line === lines[index - 1]?.line ? [row] : [make("div.line-mark", `line ${line}`), row];
  });
  const table = handlers.map(({ catches, start, end, handler }) => `catch ${catches} from ${start} to ${end} at ${handler}`);
  return [...rows, ...table.map((text) => make("div.line-mark", text))];
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function showCode({ code, site }, actions) {
  const [source, listing] = [code.source.value, code.listing.value];
  const isCurrent = code.path === null || code.path === site?.file;
  if (source) {
    fill("source", source.lines.map((line, i) => codeRow(i + 1, `${source.path}:${i + 1}`, highlighted(line), actions)));
    byId("source").scrollTo(0, 0);
  } else if (code.path === null) {
    const advice = site?.library ? "It would be in lib/src.zip of the JDK." : "Name its folder with --source-path.";
    fill("source", [], site ? `The source is not found. ${advice}` : "No method is running.");
  }
  if (listing !== undefined) {
    fill("listing", listing ? listingRows(listing, actions) : [], "No method is running.");
    byId("method-name").textContent = byId("method-name").title = listing?.method ?? "";
  }
  byId("source-name").textContent = code.path ?? site?.file ?? "";
  Object.assign(byId("follow"), { hidden: isCurrent || !site, onclick: () => actions.browse(null) });
  for (const row of byId("listing").querySelectorAll(".near")) row.classList.remove("near");
  for (const row of byId("listing").querySelectorAll(`[data-line="${site?.line ?? -1}"]`)) row.classList.add("near");
  mark("source", isCurrent ? site?.line : null, code.lines);
  mark("listing", site?.pc, code.pcs);
}
