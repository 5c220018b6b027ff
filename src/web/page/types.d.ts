// What the server answers to a command: see session.rs and the `view` module of the stepper.

interface Variable { name: string; path: string; type: string; text: string; object?: number }

interface Invocation {
  depth: number;
  title: string;
  method: string | null;
  pc: number | null;
  file: string | null;
  line: number | null;
  library: boolean;
  locals: Variable[];
  stack: Variable[];
}

interface Listing {
  method: string;
  lines: { pc: number; text: string; line: number | null }[];
  handlers: { start: number; end: number; handler: number; catches: string }[];
}

interface SourceFile { path: string; lines: string[] }

interface ObjectView { id: number; class: string; text: string; library: boolean; length: number | null; fields: Variable[] }

interface Why {
  text: string;
  place: string;
  rule: string;
  section: string;
  explanation: string | null;
  before: Variable[] | null;
  after: Variable[] | null;
  raised: [string, string | null] | null;
  skipped: number;
}

interface Sample { step: number; thread: number; depth: number; place: string; throwing: boolean }

interface Outline { samples: Sample[]; complete: boolean }

/** Something large. Its value is left out if the page has said that it knows the key. */
interface Part<T> { key: string; value?: T }

interface State {
  lines: [role: string, text: string][][];
  error: string | null;
  program: string;
  step: number;
  halt: string | null;
  entered: Record<string, boolean>;
  branch: number;
  branches: ([parent: number, step: number, change: string] | null)[];
  breakpoints: [id: number, text: string][];
  running: number;
  thread: number;
  threads: { id: number; name: string; activity: string; enabled: boolean; place: string | null; library: boolean }[];
  monitors: { object: string; owner: number | null; entries: number; entering: number[]; waiting: number[] }[];
  frame: Invocation | null;
  frames: Invocation[];
  site: Invocation | null;
  code: {
    listing: Part<Listing>;
    source: Part<SourceFile | null>;
    pcs: [pc: number, id: number][];
    lines: [line: number, id: number][];
  } | null;
  pending: { phase: string; class: string; message: string | null } | null;
  classes: { name: string; loader: string; state: string; statics: Variable[] }[];
  objects: ObjectView[];
  output: [fd: number, text: string][];
  last: Why | null;
  next: Why | null;
  outline: Part<Outline>;
}

/** What the panels can ask for. */
interface Actions {
  /** Carries out a command. */
  run(command: string): void;
  /** Puts a command into the box, with its end selected, for the user to finish. */
  propose(start: string, end: string): void;
  /** Shows or hides the fields of one of the library's objects. */
  toggle(object: number): void;
}
