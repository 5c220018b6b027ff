// The whole run as a strip: a bar a sample, as high as its stack and in its thread's colour.

import { byId, grouped } from "./dom.js";

const THREAD_COLOURS = ["#5b86e5", "#e09a3e", "#3faf85", "#a974d9", "#43aec4", "#b5a642"];
const THROWING = "#e0483f";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @type {Sample[]} */
let samples = [];
let position = 0;

/**
 * @param {Outline | undefined} outline if it has changed
 * @param {number} step
 */
export function showTimeline(outline, step) {
  if (outline) {
    samples = outline.samples;
    const [first, last] = [samples[0]?.step ?? 0, samples.at(-1)?.step ?? 0];
    byId("first").textContent = `step ${grouped(first)}`;
    byId("last").textContent = `step ${grouped(last)}, ${outline.complete ? "the end" : "and it goes on"}`;
    [canvas.ariaValueMin, canvas.ariaValueMax] = [String(first), String(last)];
  }
  position = Math.max(0, samples.findLastIndex((sample) => sample.step <= step));
  canvas.ariaValueNow = String(step);
  draw();
}

function draw() {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const threads = [...new Set(samples.map((sample) => sample.thread))];
  const deepest = Math.max(3, ...samples.map((sample) => sample.depth));
  const edge = (/** @type {number} */ index) => Math.round((index * width) / samples.length);
  const gap = width / samples.length > 4 ? 1 : 0;
  samples.forEach((sample, index) => {
    const bar = height * (0.12 + (0.76 * sample.depth) / deepest);
    pen.globalAlpha = index <= position ? 1 : 0.4;
    pen.fillStyle = sample.throwing ? THROWING : THREAD_COLOURS[threads.indexOf(sample.thread) % THREAD_COLOURS.length];
    pen.fillRect(edge(index), height - bar, edge(index + 1) - edge(index) - gap, bar);
  });
  const [x, unit] = [(edge(position) + edge(position + 1) - gap) / 2, devicePixelRatio];
  pen.globalAlpha = 1;
  pen.fillStyle = getComputedStyle(canvas).color;
  pen.fillRect(x - unit, 0, 2 * unit, height);
  pen.fill(new Path2D(`M${x - 6 * unit} 0h${12 * unit}l${-6 * unit} ${7 * unit}z`));
}

/** @param {(step: number) => void} seek */
export function watchTimeline(seek) {
  const follow = (/** @type {PointerEvent} */ event) => {
    const index = Math.floor((event.offsetX / canvas.clientWidth) * samples.length);
    const sample = samples[Math.min(Math.max(index, 0), samples.length - 1)];
    if (!sample) return;
    byId("hover").textContent = `step ${grouped(sample.step)} · thread ${sample.thread} · ${sample.place}`;
    if (event.buttons & 1) seek(sample.step);
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    follow(event);
  };
  canvas.onpointermove = follow;
  canvas.onpointerleave = () => (byId("hover").textContent = "");
  new ResizeObserver(draw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").onchange = draw;
}
