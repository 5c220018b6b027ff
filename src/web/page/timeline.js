// The whole run as a strip: a bar a sample, as high as its stack and in its thread's colour. It grows while the page is
// idle.

import { byId, fill, grouped, make } from "./dom.js";
import { ask, lose } from "./server.js";

const THREAD_COLOURS = ["#5b86e5", "#e09a3e", "#3faf85", "#a974d9", "#43aec4", "#b5a642"];
const THROWING = "#e0483f";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @type {Sample[]} */
let samples = [];
/** @type {Map<number, {name: string, colour: string}>} */
let threads = new Map();
/** The present step, and that at which main starts. */
let [step, main] = [0, 0];
/** What the samples must be of, and whether more must be asked for. */
let [subject, isStale] = ["", false];

/**
 * @param {number} number of a step
 * @returns {string}
 */
function counted(number) {
  return main > 0 ? `main + ${grouped(number - main)}` : `step ${grouped(number)}`;
}

/** @param {State} state */
export function showTimeline(state) {
  const wanted = JSON.stringify([state.branch, state.main, state.entered, state.packages, state.waiting && state.step]);
  [step, main, canvas.ariaValueNow] = [state.step, state.main, String(state.step - state.main)];
  isStale ||= wanted !== subject || step >= (samples.at(-1)?.step ?? 0);
  subject = wanted;
  draw();
  if (isStale && canvas.ariaBusy !== "true") grow();
}

async function grow() {
  canvas.ariaBusy = "true";
  while (isStale) {
    isStale = false;
    const timeline = await ask("timeline").catch(lose);
    if (!timeline) break;
    isStale ||= timeline.growing;
    take(timeline);
  }
  canvas.ariaBusy = "false";
}

/** @param {Timeline} timeline */
function take(timeline) {
  samples = timeline.samples;
  const names = new Map(samples.map((sample) => [sample.thread, sample.thread_name]));
  threads = new Map([...names].map(([id, name], index) => [id, { name, colour: THREAD_COLOURS[index % THREAD_COLOURS.length] }]));
  const listed = [...threads.values()].slice(0, THREAD_COLOURS.length);
  const keys = [...listed, { name: "exception", colour: THROWING }].map(({ name, colour }) => {
    const key = make(".key", name);
    key.style.setProperty("--colour", colour);
    return key;
  });
  const others = threads.size > listed.length && make("", `and ${threads.size - listed.length} threads`);
  fill("legend", [...keys.slice(0, -1), others, keys.at(-1), make("", "height: depth of calls")]);
  const last = samples.at(-1)?.step ?? 0;
  byId("last").textContent = `${counted(last)}, ${timeline.complete ? "the end" : "and it goes on"}`;
  [canvas.ariaValueMin, canvas.ariaValueMax] = ["0", String(last - main)];
  draw();
}

function draw() {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const position = Math.max(0, samples.findLastIndex((sample) => sample.step <= step));
  const deepest = Math.max(3, ...samples.map((sample) => sample.depth));
  const edge = (/** @type {number} */ index) => Math.round((index * width) / samples.length);
  const gap = width / samples.length > 4 ? 1 : 0;
  samples.forEach((sample, index) => {
    const bar = height * (0.12 + (0.76 * sample.depth) / deepest);
    pen.globalAlpha = index <= position ? 1 : 0.4;
    pen.fillStyle = sample.throwing ? THROWING : (threads.get(sample.thread)?.colour ?? "");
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
    byId("hover").textContent = `${counted(sample.step)} · ${sample.thread_name} · ${sample.place}`;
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
