//! What the page is told of a position.

use super::output::{USUAL_LENGTH, tail};
use super::query::Query;
use super::variables::{drawing, trees};
use crate::book::site::rule_address;
use crate::jdk::Vm;
use crate::model::machine::{ClassId, MethodId};
use crate::stepper::console::{Console, Typed};
use crate::stepper::view::{self, ClassView, Invocation, Listing, PendingView};
use crate::stepper::{Breakpoint, FrameId, Stepper, Why, is_over};
use serde_json::{Value, json};

/// How many frames and classes are listed unless more are asked for.
const FRAMES: usize = 100;
const CLASSES: usize = 100;

/// How many frames, from the selected one down, are roots of the drawing of objects.
const DRAWN_FRAMES: usize = 4;

/// A text that changes whenever a page would have to.
pub fn position(console: &Console) -> String {
    let (stepper, vm) = (&console.stepper, console.stepper.vm());
    let place = (stepper.branch(), vm.steps, console.chosen(), &console.halt, vm.host.lacks_input());
    format!("{place:?} {:?} {:?}", stepper.entered, stepper.breakpoints())
}

/// The lines that the program has waited for up to this position.
pub fn typed_so_far(console: &Console) -> Vec<Typed> {
    let (branch, step) = (console.stepper.branch(), console.stepper.vm().steps);
    console.typed.iter().filter(|line| line.at.0 == branch && line.at.1 < step).cloned().collect()
}

pub fn describe(console: &mut Console, query: &Query) -> Value {
    let (vm, focus, chosen) = (&console.stepper.vm().clone(), console.focus(), console.chosen());
    let thread = vm.thread_by_id(focus.thread).unwrap_or(&vm.thread);
    let has_frames = !is_over(vm) || chosen.is_some();
    let under = |frame: FrameId| frame.and_callers(vm).take(if has_frames { frame.depth.max(1) } else { 0 });
    // A frame without code is shown with the code of the method that waits for it.
    let site = under(focus).find(|(_, view)| vm.code(view.method()).is_some());
    let method = site.map(|(_, view)| view.method());
    let drawn = under(focus).take(DRAWN_FRAMES).map(|(frame, view)| Invocation::of(vm, frame.depth, view));
    let drawn = Vec::from_iter(drawn);
    let newest = FrameId::newest(thread);
    let frames = query.portion("frames", FRAMES.max(newest.depth - focus.depth + 1), |limit| {
        let listed = under(newest).take(limit).map(|(frame, view)| Invocation::bare(vm, frame.depth, view));
        (Vec::from_iter(listed), under(newest).count())
    });
    let classes = query.portion("classes", CLASSES, |limit| {
        let listed = view::classes(vm, false).take(limit).map(|class| describe_class(vm, query, class));
        (Vec::from_iter(listed), view::classes(vm, false).count())
    });
    let has_past = chosen.is_none() && vm.steps != console.stepper.main_step();
    let (last, code) = (has_past.then(|| console.stepper.aside(Stepper::why)).flatten(), code(console, query, method));
    let stepper = &console.stepper;
    json!({
        "position": position(console),
        "program": vm.platform.program.main.name(),
        "step": vm.steps,
        "main": stepper.main_step(),
        "halt": console.halt.as_ref().and_then(|halt| console.explain(halt)),
        "waiting": stepper.awaits_input(),
        "entered": stepper.entered,
        "packages": stepper.entered.packages,
        "branch": stepper.branch(),
        "branches": Vec::from_iter(stepper.branches().iter().map(|branch| &branch.fork)),
        "breakpoints": Vec::from_iter(stepper.breakpoints().iter().map(|armed| (armed.id, armed.to_string()))),
        "running": vm.thread.id.0,
        "thread": focus.thread.0,
        "chosen": chosen.is_some(),
        "threads": Vec::from_iter(view::threads(vm)),
        "monitors": view::monitors(vm),
        "frames": frames,
        "frame": has_frames.then(|| console.frame()).map(|frame| json!({
            "depth": frame.depth,
            "method": frame.method,
            "stack": trees(vm, query, "stack", frame.stack),
            "locals": trees(vm, query, "locals", frame.locals),
        })),
        "class": method.map(|method| describe_class(vm, query, vm.method(method).class)),
        "site": site.map(|(frame, view)| Invocation::bare(vm, frame.depth, view)),
        "code": code,
        "exception": has_frames.then(|| PendingView::in_sight(vm, thread)),
        "classes": classes,
        "drawing": drawing(vm, query, drawn),
        "output": output(console, query),
        "last": last.map(rule),
        "next": has_frames.then(|| Why::in_frame(vm, focus).map(rule)),
    })
}

fn describe_class(vm: &Vm, query: &Query, class: ClassId) -> Value {
    let ClassView { name, state, statics, .. } = ClassView::of(vm, class);
    let statics = trees(vm, query, &format!("class {name}"), statics);
    json!({"name": name, "state": state, "whence": view::whence(vm, class), "statics": statics})
}

/// A step, with the address of its rule in the book.
fn rule(why: Why) -> Value {
    let address = rule_address(why.step.rule, &why.step.section);
    json!({"why": why, "address": address})
}

fn output(console: &Console, query: &Query) -> Value {
    let (host, typed) = (&console.stepper.vm().host, typed_so_far(console));
    let contents = (console.stepper.branch(), host.output_count(), typed.len(), query.opened("output"));
    query.part(format!("output {contents:?}"), || {
        query.portion("output", USUAL_LENGTH, |limit| {
            let (pieces, is_cut) = tail(host, &typed, limit);
            (pieces, limit.saturating_add(is_cut.into()))
        })
    })
}

/// The listing of `method` and a source file, with the breakpoints at the offsets of one and the lines of the other.
fn code(console: &mut Console, query: &Query, method: Option<MethodId>) -> Value {
    let chosen = query.file.as_ref().and_then(|path| console.sources.file(console.stepper.vm(), path));
    let (source, stepper) = (chosen.or_else(|| console.source_of(method?)), &console.stepper);
    let (vm, path) = (stepper.vm(), source.as_ref().map(|source| &source.path[..]));
    let listing = method.and_then(|method| Listing::of(vm, method));
    let (mut pcs, mut lines) = (Vec::new(), Vec::new());
    for armed in stepper.breakpoints() {
        let indexes = method.map(|method| armed.breakpoint.instructions_in(vm, method)).unwrap_or_default();
        let instructions = indexes.into_iter().filter_map(|index| listing.as_ref()?.lines.get(index as usize));
        pcs.extend(instructions.map(|instruction| (instruction.pc, armed.id)));
        if let Breakpoint::Line { file, line } = &armed.breakpoint
            && path.is_some_and(|path| names_file(file, path))
        {
            lines.push((line, armed.id));
        }
    }
    json!({
        "listing": query.part(format!("method {} {method:?}", stepper.branch()), || listing),
        "source": query.part(format!("source {path:?}"), || source.as_deref()),
        "path": path,
        "pcs": pcs,
        "lines": lines,
    })
}

/// Whether a breakpoint that names a file or a class as `written` is in the file at `path`.
fn names_file(written: &str, path: &str) -> bool {
    let class = written.split('$').next().unwrap_or(written).replace('.', "/");
    let (written, path) = (std::path::Path::new(written), std::path::Path::new(path));
    path.ends_with(written) || written.ends_with(path) || path.with_extension("").ends_with(class)
}
