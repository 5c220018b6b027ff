// Talking to jvmspec: commands one after another, and news of what other tabs and debuggers do.

/** The milliseconds between two requests for news. */
const PAUSE = 200;

/** @type {Order[]} */
const queue = [];
let isBusy = false;
let isStopping = false;
/** The position that was last shown, and how many answers have come. */
let [position, answers] = ["", 0];
/** @type {Listener} */
let listener;

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {object} [query]
 * @returns {Promise<Answers[Path]>}
 */
export async function ask(path, query = {}) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(query) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @returns {number} how many commands wait for another */
export function backlog() {
  return queue.length;
}

/**
 * Carries out a command after those before it. Of several jumps that wait, only the last is made.
 * @param {Order} order
 */
export async function send(order) {
  if (order.command.startsWith("goto ") && queue.at(-1)?.command.startsWith("goto ")) queue.pop();
  queue.push(order);
  if (isBusy) return;
  setBusy(true);
  try {
    for (let next; (next = queue.shift()); ) {
      const answer = await ask("command", { command: next.command, ...listener.wanted() }).catch(lose);
      if (!answer) break;
      [position, answers, isStopping] = [answer.state.position, answers + 1, false];
      listener.answered(next, answer);
    }
  } finally {
    setBusy(false);
  }
}

/** Ends the move in progress, whoever has begun it, and drops those that wait. */
export function stop() {
  queue.length = 0;
  isStopping = isBusy;
  ask("interrupt").catch(lose);
}

/** @param {boolean} now */
function setBusy(now) {
  isBusy = now;
  document.body.ariaBusy = String(now);
}

/** @param {unknown} error */
export function lose(error) {
  [queue.length, position] = [0, ""];
  listener.lost(error instanceof Error ? error.message : String(error));
}

async function followNews() {
  const before = answers;
  const news = await ask("news").catch(lose);
  if (news && answers === before) {
    if (news.position === undefined) {
      // An interruption that comes before its move has begun is lost.
      if (isStopping) stop();
      if (news.run) listener.running(news.run);
    } else if (!isBusy && (news.position !== position || listener.isRunning())) {
      send({ command: "" });
    }
  }
  setTimeout(followNews, news ? PAUSE : 10 * PAUSE);
}

/**
 * Shows the present state, and from then on every change.
 * @param {Listener} to
 */
export function connect(to) {
  listener = to;
  send({ command: "" }).then(followNews);
}
