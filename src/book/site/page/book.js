// The search, the examples and the colours. This is a plain script, since a page from a file may not load modules.
"use strict";

/** @typedef {[kind: string, title: string, address: string, names: string, text: string]} Target */

/** The most results that are shown. */
const SHOWN = 40;

/** How much a match in each kind of target counts. */
const WEIGHTS = new Map(
  Object.entries({ instruction: 10, error: 10, chapter: 9, section: 8, remark: 6, page: 5, definition: 3, function: 2, case: 1 }),
);

/**
 * Uses the colours that the reader has chosen, or chooses others. A browser may refuse to remember them.
 * @param {string} [theme]
 */
function useTheme(theme) {
  try {
    theme ??= localStorage.getItem("jvmspec-theme") ?? "";
    localStorage.setItem("jvmspec-theme", theme);
  } catch {
    theme ??= "";
  }
  document.documentElement.dataset["theme"] = theme;
}

/** @type {Promise<Target[]> | undefined} */
let index;

/** @returns {Promise<Target[]>} */
function loadIndex() {
  return (index ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: "search-index.js" });
    script.onload = () => resolve(/** @type {Target[]} */ (Reflect.get(window, "BOOK_INDEX")));
    document.head.append(script);
  }));
}

/**
 * The words of a query. It may be a line of a stack trace or a report, with packages and punctuation.
 * @param {string} query
 * @returns {string[]}
 */
function wordsOf(query) {
  const thrown = /\w+(?:Error|Exception)\b/.exec(query.includes("java") ? query : "");
  const words = (thrown?.[0] ?? query).toLowerCase().replace(/\b(jls|jvms)[-:]/g, "$1 ").split(/[\s§`"(),;]+/);
  return words.map((word) => word.replace(/[.:]$/, "")).filter((word) => word !== "" && word !== "jvms");
}

/**
 * How well a target matches, or 0 if it lacks one of the words.
 * @param {Target} target
 * @param {string[]} words
 * @returns {number}
 */
function score([kind, title, , names, text], words) {
  const [heading, body] = [`${title} ${names}`.toLowerCase(), text.toLowerCase()];
  const [parts, phrase] = [heading.split(/[\s§,]+/), words.join(" ")];
  const points = words.map((word) => {
    if (parts.includes(word)) return 100;
    if (parts.some((part) => part.startsWith(word))) return 60;
    return heading.includes(word) ? 20 : Math.min(body.split(word).length - 1, 4) * 5;
  });
  if (points.includes(0)) return 0;
  const weight = (WEIGHTS.get(kind) ?? 1) - Number(title.startsWith("JLS") && !words.includes("jls"));
  const isItsName = title.toLowerCase() === phrase || names.toLowerCase() === phrase;
  return points.reduce((sum, each) => sum + each, body.includes(phrase) ? 5 : 0) * weight + (isItsName ? 300 : 0);
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * A result, with the part of its text that has `word`.
 * @param {Target} target
 * @param {string} word
 * @returns {HTMLElement}
 */
function result([kind, title, address, , text], word) {
  const found = text.toLowerCase().indexOf(word);
  const start = found > 100 ? text.lastIndexOf(" ", found - 40) + 1 : 0;
  const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, start + 160)}${text.length > start + 160 ? "…" : ""}`;
  return Object.assign(make("a", make("small", kind), title, make("span", excerpt)), { href: address });
}

/**
 * @param {HTMLInputElement} input
 * @param {HTMLElement} results
 */
async function search(input, results) {
  const targets = await loadIndex();
  const words = wordsOf(input.value);
  const scored = words.length === 0 ? [] : targets.map((target) => ({ target, points: score(target, words) }));
  const best = scored.filter(({ points }) => points > 0).sort((a, b) => b.points - a.points).slice(0, SHOWN);
  const shown = best.map(({ target }) => result(target, words[0] ?? ""));
  shown[0]?.classList.add("chosen");
  results.replaceChildren(...(shown.length > 0 ? shown : [make("p", "Nothing has all of these words.")]));
  results.hidden = words.length === 0;
}

/**
 * Moves among the results with the arrow keys, and follows one with Enter.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} results
 */
function steer(event, results) {
  const chosen = results.querySelector(".chosen");
  if (!(chosen instanceof HTMLElement) || results.hidden) return;
  if (event.key === "Enter") chosen.click();
  const next = { ArrowDown: chosen.nextElementSibling, ArrowUp: chosen.previousElementSibling }[event.key];
  if (next) {
    event.preventDefault();
    [chosen, next].forEach((each) => each.classList.toggle("chosen"));
    next.scrollIntoView({ block: "nearest" });
  }
}

/** Unfolds the example or helper that the address names. */
function unfold() {
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
}

/**
 * Lets the buttons of an example move among its steps.
 * @param {Element} walk
 */
function animate(walk) {
  const steps = /** @type {HTMLElement[]} */ ([...walk.querySelectorAll(".step")]);
  const [back, forward] = walk.querySelectorAll("button");
  let place = steps.findIndex((step) => !step.hidden);
  const move = (/** @type {number} */ by) => {
    place = Math.max(0, Math.min(place + by, steps.length - 1));
    steps.forEach((step, index) => (step.hidden = index !== place));
    back?.setAttribute("aria-disabled", String(place === 0));
    forward?.setAttribute("aria-disabled", String(place === steps.length - 1));
    walk.querySelector("output")?.replaceChildren(`${place + 1} of ${steps.length}`);
  };
  back?.addEventListener("click", () => move(-1));
  forward?.addEventListener("click", () => move(1));
  walk.querySelector(".controls")?.removeAttribute("hidden");
  move(0);
}

/** Keeps what is unfolded and how far the page is scrolled, since a page from a file is loaded afresh on Back. */
function keepPlace() {
  const folds = [...document.querySelectorAll("details")];
  const kept = /** @type {{open: boolean[], top: number} | null} */ (history.state);
  if (kept) {
    folds.forEach((fold, index) => (fold.open = kept.open[index] ?? fold.open));
    scrollTo(0, kept.top);
  }
  const keep = () => history.replaceState({ open: folds.map((fold) => fold.open), top: scrollY }, "");
  for (const kind of ["click", "toggle", "scrollend"]) document.addEventListener(kind, keep, true);
}

function start() {
  const [input, results] = [document.querySelector("input"), document.getElementById("results")];
  if (!input || !results) return;
  input.addEventListener("input", () => void search(input, results));
  input.addEventListener("focus", () => void search(input, results));
  input.addEventListener("keydown", (event) => steer(event, results));
  document.addEventListener("click", (event) => (results.hidden ||= event.target !== input));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") results.hidden = true;
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
  document.getElementById("theme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    useTheme((document.documentElement.dataset["theme"] || system) === "dark" ? "light" : "dark");
  });
  const [contents, current] = [document.querySelector("nav"), document.querySelector("[aria-current]")];
  if (contents && current instanceof HTMLElement) contents.scrollTop = current.offsetTop - contents.clientHeight * 0.6;
  addEventListener("hashchange", unfold);
  document.querySelectorAll(".walk").forEach(animate);
  unfold();
  keepPlace();
}

useTheme();
document.addEventListener("DOMContentLoaded", start);
