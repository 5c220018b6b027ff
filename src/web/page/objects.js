// The reachable objects as boxes and arrows, in columns by their distance from the variables.

import { button, fill, joined, make, moreOf } from "./dom.js";

const [WIDTH, ROW, COLUMN_GAP, BOX_GAP, MARGIN] = [156, 18, 44, 8, 10];

/**
 * @typedef {object} Box
 * @property {string} title
 * @property {Variable[]} fields
 * @property {number | null} [depth] that of a frame
 * @property {Portion<ObjectView>} [object]
 * @property {number} x
 * @property {number} y
 */

/**
 * @param {Drawing} drawing
 * @returns {{boxes: Box[], placed: Map<number, Box>}}
 */
function layOut({ roots, objects }) {
  const unplaced = new Map(objects.shown.map((object) => [object.shown.id, object]));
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
  for (const { title, depth, fields } of roots) {
    const names = title.split(".");
    place({ title: depth === null ? `class ${names.at(-1)}` : names.slice(-2).join("."), fields, depth, x: MARGIN, y: 0 });
  }
  for (const from of boxes) {
    for (const field of from.fields) {
      const object = unplaced.get(field.object ?? 0);
      if (!object) continue;
      const { id, text, fields } = object.shown;
      unplaced.delete(id);
      placed.set(id, place({ title: text, fields, object, x: from.x + WIDTH + COLUMN_GAP, y: from.y }));
    }
  }
  return { boxes, placed };
}

/**
 * @param {Box} box
 * @returns {number}
 */
function rowCount(box) {
  return 1 + box.fields.length + Math.sign(box.object?.hidden ?? 0);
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
 * The title of one of the library's objects turns it from its contents to its fields, and back.
 * @param {Box} box
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
function titleOf({ title, object }, actions) {
  if (!object) return make("div.title", make("", title));
  const { id, library, length, fields } = object.shown;
  const act = () => (library ? actions.toggle(`#${id} fields`) : actions.run(`print #${id}`));
  const sign = library && make("", length === null && fields.length > 0 ? "−" : "+");
  return button(".title", `${object.shown.class}${library ? "\nClick to show or hide its fields" : ""}`, act, make("", title), sign);
}

/**
 * @param {State} state
 * @param {HasChanged} hasChanged
 * @param {Actions} actions
 */
export function showObjects({ drawing, frame }, hasChanged, actions) {
  const { boxes, placed } = layOut(drawing);
  const svg = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [sheet, lines, heads] = [svg("svg"), svg("path"), svg("path")];
  /** @type {[string, string][]} */
  const arrows = [];
  const elements = boxes.map((box) => {
    const { object, depth } = box;
    const rows = box.fields.map((field, row) => {
      const target = placed.get(field.object ?? 0);
      if (target) arrows.push(arrow(box, row, target));
      const [name, value] = [make("", field.name), make(target ? ".faint" : ".value", target ? "●" : (field.plain ?? field.text))];
      const isLocal = typeof depth === "number";
      const propose = () => actions.propose("", isLocal ? `print #${field.object}` : `watch ${field.path}`);
      const isChanged = (!isLocal || depth === frame?.depth) && hasChanged(field);
      return button(isChanged ? ".changed" : "", `${field.name} = ${field.text}`, propose, name, value);
    });
    const kind = object ? (object.shown.library ? ".library" : "") : ".root";
    const element = make(`div.box${kind}`, titleOf(box, actions), joined(rows), object && moreOf(object, actions));
    Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${WIDTH}px` });
    return element;
  });
  lines.setAttribute("d", arrows.map(([line]) => line).join(""));
  heads.setAttribute("d", arrows.map(([, head]) => head).join(""));
  heads.classList.add("head");
  sheet.setAttribute("width", String(boxes.reduce((most, box) => Math.max(most, box.x + WIDTH + COLUMN_GAP * 0.6), 0)));
  sheet.setAttribute("height", String(boxes.reduce((most, box) => Math.max(most, box.y + rowCount(box) * ROW + MARGIN), 0)));
  sheet.append(lines, heads);
  const more = moreOf(drawing.objects, actions, `These are the nearest ${drawing.objects.limit} objects. Draw more`);
  fill("objects", boxes.length > 0 ? [more, make("div.sheet", sheet, joined(elements))] : [], "No object is reachable from here.");
}
