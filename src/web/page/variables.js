// Variables that open in place, and which of them have changed.

import { button, fill, joined, make, moreOf } from "./dom.js";

/** The values that each frame had when it was last shown, and under "" those of the heap. @type {Map<string, Map<string, string>>} */
let earlier = new Map();
/** The same for the present position. @type {typeof earlier} */
let latest = new Map();
let position = "";

/**
 * @param {Tree[]} trees
 * @returns {Variable[]} they and their open parts
 */
function flattened(trees) {
  return trees.flatMap((tree) => [tree, ...flattened([...(tree.elements?.shown ?? []), ...(tree.fields ?? [])])]);
}

/**
 * Notes the values of a state.
 * @param {State} now
 * @returns {HasChanged}
 */
export function changesIn({ branch, step, thread, frames, frame, classes, drawing }) {
  const nameOf = (/** @type {{depth: number, method: string | null}} */ { depth, method }) => `${thread} ${depth} ${method}`;
  if (position !== `${branch} ${step}`) {
    const alive = new Set(["", ...frames.shown.map(nameOf)]);
    earlier = new Map([...earlier, ...latest].filter(([name]) => alive.has(name)));
    [latest, position] = [new Map(), `${branch} ${step}`];
  }
  const trees = [...(frame?.locals ?? []), ...(frame?.stack ?? []), ...classes.shown.flatMap((each) => each.statics)];
  const owner = (/** @type {Variable} */ { path }) => (path.startsWith("$") && frame ? nameOf(frame) : "");
  const valueOf = (/** @type {Variable} */ { text, contents }) => text + (contents ?? "");
  if (frame) latest.set(nameOf(frame), new Map());
  latest.set("", new Map());
  for (const variable of [...flattened(trees), ...drawing.objects.shown.flatMap((each) => each.shown.fields)]) {
    latest.get(owner(variable))?.set(variable.path, valueOf(variable));
  }
  return (variable) => {
    const values = earlier.get(owner(variable));
    const old = values?.get(variable.path);
    return old === undefined ? values !== undefined && owner(variable) !== "" : old !== valueOf(variable);
  };
}

/**
 * @param {string} key
 * @param {boolean} isOpen
 * @param {string} name
 * @param {Actions} actions
 * @returns {HTMLElement}
 */
function opener(key, isOpen, name, actions) {
  return Object.assign(button(".name", name, () => actions.toggle(key), name), { ariaExpanded: String(isOpen) });
}

/**
 * @param {Variable} variable
 * @returns {string} its type, with the identity of an object whose value is shown without it
 */
function typeOf({ type, text, object, class: name, contents, plain }) {
  const simple = name?.split(".").at(-1) ?? type;
  return contents ? text : plain ? `${simple}#${object}` : simple;
}

/**
 * The rows of variables, each followed by its parts if it is open.
 * @param {Tree[]} trees
 * @param {HasChanged} hasChanged
 * @param {Actions} actions
 * @returns {DocumentFragment}
 */
export function variableRows(trees, hasChanged, actions) {
  const rows = (/** @type {Tree[]} */ some) => variableRows(some, hasChanged, actions);
  return joined(trees.flatMap((tree) => {
    const { name, path, text, object, contents, characters, elements, fields, fields_key: fieldsKey } = tree;
    const isOpen = Boolean(characters ?? elements ?? fields);
    const change = () => actions.propose(`set ${path} = `, object ? `#${object}` : text);
    const hint = `${[text, contents].join(" ")}\nClick to change it on a new branch`;
    const row = make(
      `div.variable${hasChanged(tree) ? ".changed" : ""}`,
      object ? opener(tree.key, isOpen, name, actions) : Object.assign(make(".name", name), { title: name }),
      button(".value", hint, change, contents ? make(".contents", contents) : (tree.plain ?? text)),
      make(
        ".actions",
        !path.startsWith("$") && button(".action", "Stop when it is written", () => actions.run(`watch ${path}`), "watch"),
        button(".action", "Go back to the step that produced it", () => actions.run(`origin ${path}`), "origin"),
      ),
      Object.assign(make(".type", typeOf(tree)), { title: tree.class ?? "" }),
    );
    const parts = isOpen && make(
      "div.parts",
      make("div.class", tree.class),
      characters && joined([make("div.characters", characters.shown), moreOf(characters, actions)]),
      elements && joined([rows(elements.shown), moreOf(elements, actions)]),
      fieldsKey && make("div.variable.fields", opener(fieldsKey, fields !== null, "fields", actions)),
      fields && (fieldsKey ? make("div.parts", rows(fields)) : rows(fields)),
    );
    return [row, parts];
  }));
}

/**
 * @param {State} state
 * @param {HasChanged} hasChanged
 * @param {Actions} actions
 */
export function showVariables({ frame, class: owner }, hasChanged, actions) {
  fill("stack", [variableRows(frame?.stack.toReversed() ?? [], hasChanged, actions)], "empty");
  fill("locals", [variableRows(frame?.locals ?? [], hasChanged, actions)], "none");
  const statics = owner?.statics ?? [];
  const heading = statics.length > 0 && make("h3", "Static fields", make("small", owner?.name));
  fill("statics", [heading, variableRows(statics, hasChanged, actions)]);
}
