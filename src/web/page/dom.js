// Making elements. The program's names and strings only ever become text nodes.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} kind a tag and its classes, as in `div.row.here`
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElement}
 */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag || "span");
  element.className = classes.join(" ");
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} classes
 * @param {string} title
 * @param {() => void} action
 * @param {...(Node | string | false | null)} children
 * @returns {HTMLElement}
 */
export function button(classes, title, action, ...children) {
  return Object.assign(make(`button${classes}`, ...children), { title, onclick: action });
}

/**
 * Replaces the contents of a panel.
 * @param {string} id
 * @param {Node[]} children
 * @param {string} [otherwise] what to say if there are none
 */
export function fill(id, children, otherwise) {
  const contents = document.createDocumentFragment();
  for (const child of children) contents.append(child);
  if (children.length === 0 && otherwise) contents.append(make("div.empty", otherwise));
  byId(id).replaceChildren(contents);
}

/**
 * @param {number} number
 * @returns {string}
 */
export function grouped(number) {
  return number.toLocaleString("en-US");
}
