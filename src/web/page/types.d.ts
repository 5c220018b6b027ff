// What the server answers: see the Rust files of the folder above, and the `view` module of the stepper.

interface Answers {
  command: Answer;
  complete: Completions;
  files: string[];
  interrupt: object;
  /** The position if the program is stopped, and otherwise how far it has come, if that is known. */
  news: { position?: string; run?: Run | null };
  timeline: Timeline;
}

interface Answer { lines: [role: string, text: string][][]; error: string | null; state: State }

interface Completions { before: string; words: string[] }

interface Run { step: number; output: Pieces }

interface Timeline { samples: Sample[]; growing: boolean; complete: boolean }

interface Sample { step: number; thread: number; thread_name: string; depth: number; place: string; throwing: boolean }

/** Something large. Its value is left out if the page has said that it knows the key. */
interface Part<T> { key: string; value?: T }

/** The start of a list. More of it is asked for under its key. */
interface Portion<T> { key: string; limit: number; hidden: number; shown: T }

type Pieces = [fd: number, text: string][];

interface Variable {
  name: string;
  path: string;
  type: string;
  text: string;
  object?: number;
  class?: string;
  contents?: string;
  plain?: string;
}

interface Tree extends Variable {
  key: string;
  characters: Portion<string> | null;
  elements: Portion<Tree[]> | null;
  fields_key: string | null;
  fields: Tree[] | null;
}

interface Invocation {
  depth: number;
  title: string;
  method: string | null;
  pc: number | null;
  file: string | null;
  line: number | null;
  library: boolean;
}

interface Listing {
  method: string;
  lines: { pc: number; text: string; line: number | null }[];
  handlers: { start: number; end: number; handler: number; catches: string }[];
}

interface ClassView { name: string; state: string; whence: string | null; statics: Tree[] }

interface ObjectView { id: number; class: string; text: string; library: boolean; length: number | null; fields: Variable[] }

interface Drawing {
  roots: { title: string; depth: number | null; fields: Variable[] }[];
  objects: Portion<Portion<ObjectView>[]>;
}

interface Rule {
  why: {
    text: string;
    place: string;
    section: string;
    explanation: string | null;
    before: Variable[] | null;
    after: Variable[] | null;
    raised: [string, string | null] | null;
    skipped: number;
  };
  /** Its page in the book. */
  address: string | null;
}

interface State {
  position: string;
  program: string;
  step: number;
  main: number;
  halt: string | null;
  waiting: boolean;
  entered: Record<string, boolean>;
  packages: Record<string, boolean>;
  branch: number;
  branches: ([parent: number, step: number, change: string] | null)[];
  breakpoints: [id: number, text: string][];
  running: number;
  thread: number;
  /** Whether the selected frame is another than the one that takes the next step. */
  chosen: boolean;
  threads: { id: number; name: string; activity: string; enabled: boolean; place: string | null; library: boolean }[];
  monitors: { object: string; owner: number | null; entries: number; entering: number[]; waiting: number[] }[];
  frames: Portion<Invocation[]>;
  frame: { depth: number; method: string | null; stack: Tree[]; locals: Tree[] } | null;
  /** The frame whose code is shown, and its class. */
  site: Invocation | null;
  class: ClassView | null;
  code: {
    listing: Part<Listing | null>;
    source: Part<{ path: string; lines: string[] } | null>;
    path: string | null;
    pcs: [pc: number, id: number][];
    lines: [line: number, id: number][];
  };
  exception: { phase: string; class: string; message: string | null } | null;
  classes: Portion<ClassView[]>;
  drawing: Drawing;
  output: Part<Portion<Pieces>>;
  last: Rule | null;
  next: Rule | null;
}

// What the page's modules hand each other.

type Child = Node | string | false | null | undefined;

/** Whether a variable differs from what it was at the position before. */
type HasChanged = (variable: Variable) => boolean;

interface Order { command: string; isTyped?: boolean }

/** What the panels can ask for. */
interface Actions {
  /** Carries out a command. */
  run(command: string): void;
  /** Puts a command into the box, with its end selected, for the user to finish. */
  propose(start: string, end: string): void;
  /** Shows so many parts of something, or with `null` closes it. */
  open(key: string, count: number | null): void;
  toggle(key: string): void;
  /** Shows a source file until the next move, or with `null` that of the selected frame. */
  browse(path: string | null): void;
}

/** Who is told what the server says. */
interface Listener {
  /** What a command's answer is to show. */
  wanted(): object;
  answered(order: Order, answer: Answer): void;
  running(run: Run): void;
  isRunning(): boolean;
  lost(reason: string): void;
}

interface Settings {
  grain: string;
  tab: string;
  /** The shares of the panes that have been resized. */
  sizes: Record<string, number>;
  maximized: string | null;
  history: string[];
  /** What has been opened, with how many of its parts are wanted. */
  opened: Record<string, number>;
}
