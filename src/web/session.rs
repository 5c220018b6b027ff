//! What the page is told after each command. `page/types.d.ts` describes the same for the page.

use crate::model::machine::{MethodId, Ref};
use crate::stepper::console::{Console, Line, printable};
use crate::stepper::view::{self, ClassView, Listing, PendingView};
use crate::stepper::{Breakpoint, Entered, FrameId, Halt, Sample, Why};
use serde::Deserialize;
use serde_json::{Value, json};

/// How far the timeline reaches beyond the position when it is drawn.
const LOOK_AHEAD: u64 = 20_000_000;

/// The most frames, classes, objects, components of an array, and writes to the standard streams that are shown.
const FRAMES: usize = 200;
const CLASSES: usize = 200;
const OBJECTS: usize = 80;
const COMPONENTS: usize = 10;
const WRITES: usize = 500;

/// How many frames, from the selected one down, are roots of the drawing of objects.
const DRAWN_FRAMES: usize = 4;

/// A command, with what the page has already.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Query {
    command: String,
    /// The library's objects whose fields are to be drawn.
    opened: Vec<u32>,
    /// The keys of the parts that need not be sent again.
    known: Vec<String>,
}

struct Outline {
    /// The branch and the settings that it was made for.
    of: (usize, Entered),
    until: u64,
    samples: Vec<Sample>,
}

pub struct Session {
    console: Console,
    halt: Halt,
    outline: Option<Outline>,
}

impl Query {
    /// A large part that seldom changes.
    fn part<T: serde::Serialize>(&self, key: String, make: impl FnOnce() -> T) -> Value {
        if self.known.contains(&key) { json!({"key": key}) } else { json!({"key": key, "value": make()}) }
    }
}

impl Session {
    pub fn new(console: Console, halt: Halt) -> Session {
        Session { console, halt, outline: None }
    }

    /// Carries out a command, and describes the state after it.
    pub fn answer(&mut self, query: &Query) -> Value {
        let (lines, error): (Vec<Line>, _) = match self.console.execute(&query.command) {
            Ok(lines) => (lines, None),
            Err(error) => (Vec::new(), Some(printable(format!("{error:#}")))),
        };
        self.halt = self.console.halt.take().unwrap_or(self.halt.clone());
        let (outline, last) = (self.outline(query), self.console.stepper.why());
        let (vm, focus) = (self.console.stepper.vm().clone(), self.console.focus());
        let is_over = crate::stepper::is_over(&vm) && focus == FrameId::current(&vm);
        let thread = vm.thread_by_id(focus.thread).unwrap_or(&vm.thread);
        // A frame without code is shown with the code of the method that waits for it.
        let older = (1..=focus.depth).rev().zip(thread.frames.iter().skip(thread.frames.depth() - focus.depth));
        let shown = older.filter(|_| !is_over).find(|(_, view)| vm.code(view.method()).is_some());
        let site = shown.map(|(depth, view)| view::Invocation::of(&vm, depth, view));
        let code = shown.map(|(_, view)| self.code(query, view.method()));
        let classes: Vec<_> = view::classes(&vm, false).take(CLASSES).collect();
        let fields = classes.iter().flat_map(|&class| &vm.class(class).fields).filter(|field| field.flags.is_static());
        let statics = fields.flat_map(|&field| vm.get_static(field).slots());
        let drawn = thread.frames.iter().skip(thread.frames.depth() - focus.depth).take(DRAWN_FRAMES);
        let slots = drawn.filter(|_| !is_over).flat_map(|view| [view.locals(), view.operands()].concat());
        let roots: Vec<Ref> = slots.chain(statics).filter_map(|slot| slot.reference()).collect();
        let writes = vm.host.output_from(vm.host.output_count().saturating_sub(WRITES));
        let stepper = &self.console.stepper;
        json!({
            "lines": lines,
            "error": error,
            "program": vm.platform.program.main.name(),
            "step": vm.steps,
            "halt": self.console.explain(&self.halt),
            "entered": stepper.entered,
            "branch": stepper.branch(),
            "branches": stepper.branches().iter().map(|branch| &branch.fork).collect::<Vec<_>>(),
            "breakpoints": stepper.breakpoints().iter().map(|armed| (armed.id, armed.to_string())).collect::<Vec<_>>(),
            "running": vm.thread.id.0,
            "thread": focus.thread.0,
            "threads": view::threads(&vm).collect::<Vec<_>>(),
            "monitors": view::monitors(&vm),
            "frame": (!is_over).then(|| self.console.frame()),
            "frames": view::frames(&vm, thread).take(if is_over { 0 } else { FRAMES }).collect::<Vec<_>>(),
            "site": site,
            "code": code,
            "pending": PendingView::of(&vm, thread),
            "classes": classes.iter().map(|&class| ClassView::of(&vm, class)).collect::<Vec<_>>(),
            "objects": view::reachable(&vm, roots, &query.opened, OBJECTS, COMPONENTS),
            "output": writes.map(|write| (write.fd, String::from_utf8_lossy(&write.bytes))).collect::<Vec<_>>(),
            "last": last,
            "next": Why::next(&vm),
            "outline": outline,
        })
    }

    /// The listing and the source of `method`, with the breakpoints at its offsets and at the file's lines.
    fn code(&mut self, query: &Query, method: MethodId) -> Value {
        let (source, stepper) = (self.console.source_of(method), &self.console.stepper);
        let (vm, path) = (stepper.vm(), source.as_ref().map(|source| &source.path[..]).unwrap_or_default());
        let pcs = vm.bytecode(method).map(|code| code.pcs.clone()).unwrap_or_default();
        let at_pcs = stepper.breakpoints().iter().flat_map(|armed| {
            armed.breakpoint.instructions_in(vm, method).into_iter().map(|index| (pcs.get(index as usize), armed.id))
        });
        let at_lines = stepper.breakpoints().iter().filter_map(|armed| match &armed.breakpoint {
            Breakpoint::Line { file, line } if path.ends_with(file) => Some((line, armed.id)),
            _ => None,
        });
        json!({
            "listing": query.part(format!("method {} {}", stepper.branch(), method.0), || Listing::of(vm, method)),
            "source": query.part(format!("source {path}"), || source.as_deref()),
            "pcs": at_pcs.collect::<Vec<_>>(),
            "lines": at_lines.collect::<Vec<_>>(),
        })
    }

    fn outline(&mut self, query: &Query) -> Value {
        let stepper = &mut self.console.stepper;
        let (of, step) = ((stepper.branch(), stepper.entered), stepper.vm().steps);
        let outline = match self.outline.take().filter(|outline| outline.of == of && step <= outline.until) {
            Some(outline) => outline,
            None => {
                let until = step.max(stepper.main_step()) + LOOK_AHEAD;
                Outline { of, until, samples: stepper.outline(until).unwrap_or_default() }
            }
        };
        let (frontier, ends) = stepper.branches()[stepper.branch()].frontier();
        let is_complete = ends && frontier <= outline.until;
        let key = format!("outline {:?} {}", outline.of, outline.until);
        let part = query.part(key, || json!({"samples": outline.samples, "complete": is_complete}));
        self.outline = Some(outline);
        part
    }
}
