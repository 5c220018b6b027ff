// The search and the choice of colours. This is a plain script, since a page from a file may not load modules.
"use strict";

/** @typedef {[kind: string, title: string, address: string, names: string, text: string]} Target */

/** The most results that are shown. */
const SHOWN = 40;

/** The kinds of target. Of two that match equally well, the one of the earlier kind comes first. */
const KINDS = ["instruction", "error", "chapter", "section", "page", "remark", "function", "definition", "case"];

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
 * How well a target matches, or 0 if it lacks one of the words.
 * @param {Target} target
 * @param {string[]} words
 * @returns {number}
 */
function score([kind, title, , names, text], words) {
  const [heading, body] = [`${title} ${names}`.toLowerCase(), text.toLowerCase()];
  const parts = heading.split(/[\s§]+/);
  const points = words.map((word) => {
    if (parts.includes(word)) return 100;
    if (parts.some((part) => part.startsWith(word))) return 40;
    return heading.includes(word) ? 20 : Number(body.includes(word)) * 10;
  });
  return points.includes(0) ? 0 : points.reduce((sum, each) => sum + each) - KINDS.indexOf(kind);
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
  const words = input.value.toLowerCase().split(/[\s§]+/).filter((word) => word !== "" && word !== "jvms");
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

/** Unfolds the example that the address names. */
function unfold() {
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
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
  unfold();
}

useTheme();
document.addEventListener("DOMContentLoaded", start);
