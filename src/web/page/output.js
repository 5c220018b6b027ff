// What the program has written, and the box for its input.

import { byId, fill, inputById, make, moreOf } from "./dom.js";

/** The classes of standard input, output and error. */
const STREAMS = [".name", "", ".alert"];

const [panel, box] = [byId("output"), inputById("input")];
let limit = 0;

/**
 * @param {Child} before
 * @param {Pieces} pieces
 */
function write(before, pieces) {
  fill("output", [before, ...pieces.map(([fd, text]) => make(STREAMS[fd], text))], "Nothing has been written yet.");
}

/** @param {Pieces} pieces the last writes of a program that is running */
export function showLiveOutput(pieces) {
  write(null, pieces);
  panel.scrollTop = panel.scrollHeight;
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function showOutput({ output: { value }, waiting }, actions) {
  const wasWaiting = !byId("asking").hidden;
  if (!waiting) box.blur();
  byId("asking").hidden = !waiting;
  if (waiting && !wasWaiting) box.focus();
  if (value) {
    // When earlier output is added, what was read stays in its place.
    const fromEnd = value.limit > limit && limit > 0 ? panel.scrollHeight - panel.scrollTop : 0;
    limit = value.limit;
    write(moreOf(value, actions, "Earlier output"), value.shown);
    panel.scrollTop = panel.scrollHeight - fromEnd;
  }
  byId("end-input").onclick = () => actions.run("stdin EOF");
  box.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    actions.run(`stdin ${JSON.stringify(box.value)}`);
    box.value = "";
  };
}
