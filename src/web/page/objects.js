// The reachable objects as boxes and arrows, in columns by their distance from the variables.

import { button, fill, make } from "./dom.js";

const [WIDTH, ROW, COLUMN_GAP, BOX_GAP, MARGIN] = [156, 18, 44, 8, 10];

/** How many frames are drawn, from the selected one down. */
const FRAMES = 4;

/** The classes whose instances are written as values, and get no box. */
const PLAIN = /^java\.lang\.(String|Class|Integer|Long|Short|Byte|Character|Boolean|Float|Double)$/;

/**
 * @typedef {object} Box
 * @property {string} title
 * @property {Variable[]} fields
 * @property {ObjectView} [object]
 * @property {number} x
 * @property {number} y
 */

/**
 * @param {State} state
 * @returns {{boxes: Box[], placed: Map<number, Box>}}
 */
function layOut(state) {
  const objects = new Map(state.objects.filter((each) => !PLAIN.test(each.class)).map((each) => [each.id, each]));
  const frames = state.frames.filter((frame) => frame.depth <= (state.frame?.depth ?? 0)).slice(0, FRAMES);
  const roots = frames.map(({ title, depth, locals, stack }) => {
    const fields = [...locals, ...stack].filter((variable) => objects.has(variable.object ?? 0));
    const inReach = depth === state.frame?.depth ? fields : fields.map((field) => ({ ...field, path: `#${field.object}` }));
    return { title: title.split(".").slice(-2).join("."), fields: inReach };
  });
  roots.push(...state.classes.map(({ name, statics }) => ({ title: `class ${name.split(".").at(-1)}`, fields: statics })));
  /** @type {Box[]} */
  const boxes = [];
  /** @type {Map<number, Box>} */
  const placed = new Map();
  /** How far down each column is filled. @type {Map<number, number>} */
  const filled = new Map();
  const place = (/** @type {Box} */ box) => {
    box.y = Math.max(box.y, filled.get(box.x) ?? MARGIN);
    filled.set(box.x, box.y + rowCount(box) * ROW + BOX_GAP);
    boxes.push(box);
    return box;
  };
  for (const root of roots) if (root.fields.length > 0) place({ ...root, x: MARGIN, y: 0 });
  for (const from of boxes) {
    for (const field of from.fields) {
      const object = objects.get(field.object ?? 0);
      if (!object || placed.has(object.id)) continue;
      const x = from.x + WIDTH + COLUMN_GAP;
      placed.set(object.id, place({ title: object.text, fields: object.fields, object, x, y: from.y }));
    }
  }
  return { boxes, placed };
}

/**
 * @param {Box} box
 * @returns {number} how many components of an array are left out
 */
function hidden(box) {
  return Math.max(0, (box.object?.length ?? 0) - box.fields.length);
}

/**
 * @param {Box} box
 * @returns {number}
 */
function rowCount(box) {
  return 1 + box.fields.length + Math.sign(hidden(box));
}

/**
 * An arrow from a field to the title of a box: between the sides that face each other, or round the right in one column.
 * @param {Box} from
 * @param {number} row
 * @param {Box} to
 * @returns {[line: string, head: string]}
 */
function arrow(from, row, to) {
  const [y, endY, bend] = [from.y + (row + 1.5) * ROW, to.y + ROW / 2, COLUMN_GAP * 0.6];
  const [x, out] = to.x < from.x ? [from.x, -1] : [from.x + WIDTH, 1];
  const [endX, way] = to.x > from.x ? [to.x, 1] : [to.x + WIDTH, -1];
  const line = `M${x} ${y}C${x + out * bend} ${y} ${endX - way * (bend + 4)} ${endY} ${endX - way * 5} ${endY}`;
  return [line, `M${endX} ${endY}l${-way * 7} -3.5v7z`];
}

/**
 * @param {State} state
 * @param {(variable: Variable) => boolean} hasChanged
 * @param {Actions} actions
 */
export function showObjects(state, hasChanged, actions) {
  const { boxes, placed } = layOut(state);
  const svg = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [drawing, lines, heads] = [svg("svg"), svg("path"), svg("path")];
  /** @type {[string, string][]} */
  const arrows = [];
  const elements = boxes.map((box) => {
    const { object } = box;
    const rows = box.fields.map((field, row) => {
      const target = placed.get(field.object ?? 0);
      if (target) arrows.push(arrow(box, row, target));
      const [name, value] = [make("", field.name), make(target ? ".faint" : ".value", target ? "●" : field.text)];
      const verb = object || box.title.startsWith("class ") ? "watch" : "print";
      const propose = () => actions.propose("", `${verb} ${field.path}`);
      return button(hasChanged(field) ? ".changed" : "", `${field.path} = ${field.text}`, propose, name, value);
    });
    const open = () => object && (object.library ? actions.toggle(object.id) : actions.run(`print #${object.id}`));
    const isClosed = object?.library && box.fields.length === 0;
    const title = button(".title", object?.class ?? box.title, open, make("", box.title), isClosed ? make("", "+") : null);
    const more = hidden(box) > 0 && button(".faint", "", open, `${hidden(box)} more`);
    const element = make(`div.box${object ? (object.library ? ".library" : "") : ".root"}`, title, ...rows, more);
    Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${WIDTH}px` });
    return element;
  });
  lines.setAttribute("d", arrows.map(([line]) => line).join(""));
  heads.setAttribute("d", arrows.map(([, head]) => head).join(""));
  heads.classList.add("head");
  drawing.setAttribute("width", String(Math.max(0, ...boxes.map((box) => box.x + WIDTH + COLUMN_GAP * 0.6))));
  drawing.setAttribute("height", String(Math.max(0, ...boxes.map((box) => box.y + rowCount(box) * ROW + MARGIN))));
  drawing.append(lines, heads);
  fill("objects", boxes.length > 0 ? [drawing, ...elements] : [], "No object is reachable from here.");
}
