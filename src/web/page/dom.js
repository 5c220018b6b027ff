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
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} kind a tag and its classes, as in `div.row.here`
 * @param {...Child} children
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
 * @param {Child[]} children any number of them
 * @returns {DocumentFragment}
 */
export function joined(children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  return fragment;
}

/**
 * @param {string} classes
 * @param {string} title
 * @param {(event: MouseEvent) => void} action
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function button(classes, title, action, ...children) {
  return Object.assign(make(`button${classes}`, ...children), { title, onclick: action });
}

/**
 * Replaces the contents of a panel. If a button in it had the focus, the one that takes its place gets that.
 * @param {string} id
 * @param {Child[]} children
 * @param {string} [otherwise] what to say if there are none
 */
export function fill(id, children, otherwise) {
  const [panel, contents] = [byId(id), joined(children)];
  const buttons = () => [...panel.querySelectorAll("button")];
  const focused = panel.contains(document.activeElement) ? buttons().findIndex((it) => it === document.activeElement) : -1;
  if (!contents.hasChildNodes() && otherwise) contents.append(make("div.empty", otherwise));
  panel.replaceChildren(contents);
  if (focused >= 0) buttons()[focused]?.focus({ preventScroll: true });
}

/**
 * The button that shows more of a list, if some is left out.
 * @param {Portion<unknown>} portion
 * @param {Actions} actions
 * @param {string} [label]
 * @returns {HTMLElement | false}
 */
export function moreOf({ key, limit, hidden }, actions, label = `${grouped(hidden)} more`) {
  return hidden > 0 && button(".more", "Show more", () => actions.open(key, Math.max(100, 4 * limit)), label);
}

/**
 * Scrolls a panel of rows so that one of them is well within it.
 * @param {HTMLElement} panel
 * @param {HTMLElement} row
 */
export function reveal(panel, row) {
  const [top, margin] = [row.offsetTop - panel.scrollTop, panel.clientHeight / 10];
  if (top < margin || top + row.offsetHeight > panel.clientHeight - margin) {
    panel.scrollTop = row.offsetTop - panel.clientHeight * 0.4;
  }
}

/**
 * @param {number} number
 * @returns {string}
 */
export function grouped(number) {
  return number.toLocaleString("en-US");
}
