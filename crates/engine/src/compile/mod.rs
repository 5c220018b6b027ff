//! From a method to register form.
//!
//! The compiler does not know what any instruction means. It applies the instruction's rule to a [`Reading`], and lays
//! out what the rule has asked for. A requirement is dropped, since verification has shown that it holds. A condition
//! for an exception becomes a reason to hand back. So does anything for which there is no operation.

mod calls;
mod comparisons;
mod events;
mod layout;
mod stack;
mod traps;
mod values;

pub(crate) use calls::{INLINED_FRAMES, native};

use crate::code::{Code, Fields, Op, Point, Source};
use crate::execute::control::note;
use crate::{Frameless, Operation, Outside, Tables};
use jvmspec_model::instructions::Operand;
use jvmspec_model::linking::Current;
use jvmspec_model::machine::{Machine, MethodId, Type, frame_size};
use jvmspec_terms::{Reading, Term, Terms};

/// There is no operation for something.
struct Unfit;

type Fit<T = ()> = Result<T, Unfit>;

/// An entry of the operand stack.
type Entry<'a> = Operand<Term<'a>>;

struct Compiler<'a> {
    m: &'a Machine,
    method: MethodId,
    tables: &'a mut Tables,
    outside: &'a dyn Outside,
    /// Whether each operation is to be noted as it runs.
    notes: bool,
    /// The frame. An unknown is the register of that number.
    reading: Reading<'a>,
    made: Made,
    layout: layout::Layout,
    /// How many steps of the current stretch lie before the instruction.
    steps: i32,
    /// The instruction that is being compiled.
    at: Before<'a>,
    next_temporary: usize,
    /// The register that the last operation has written, if it could write another in its place.
    last_written: Option<usize>,
    /// The terms that are in registers already, while one is being computed.
    computed: Vec<(Term<'a>, usize)>,
}

/// The parts of the [`Code`] so far.
#[derive(Default)]
struct Made {
    ops: Vec<Op>,
    exits: Vec<u32>,
    /// Until its stretch has ended, a point has the steps before it as `paid`.
    points: Vec<Point>,
    operands: Vec<(Type, Source)>,
    selectors: Vec<crate::code::Selector>,
    inlined: Vec<MethodId>,
    assumes: Vec<MethodId>,
    traps: Vec<crate::code::Trap>,
    /// The operations that jump to where they hand back.
    guards: Vec<usize>,
    has_gaps: bool,
}

/// The frame before an instruction, which is what its operations hand back.
#[derive(Default)]
struct Before<'a> {
    pc: u32,
    steps: i32,
    stack: Vec<Entry<'a>>,
    this_is_uninitialized: bool,
    point: Option<u32>,
    /// The conditions for handing back that no operation tests yet.
    conditions: Vec<Term<'a>>,
    /// The references that have been tested and are not `null`.
    non_null: Vec<Term<'a>>,
    /// Whether the machine has been changed, so that it is too late to hand back.
    has_effect: bool,
    /// How many calls are being inlined, one within the other.
    inlining: usize,
}

/// Compiles a method that has been verified, unless it does something that the engine cannot follow.
pub(crate) fn compile(
    m: &Machine,
    method: MethodId,
    tables: &mut Tables,
    outside: &dyn Outside,
    notes: bool,
) -> Option<Code> {
    let (terms, bytecode) = (Terms::default(), m.bytecode(method)?);
    let mut compiler = Compiler {
        m,
        method,
        tables,
        outside,
        notes,
        reading: Reading::new(&terms, Some(Current { m, method, pc: 0 })),
        made: Made::default(),
        layout: layout::Layout::new(bytecode),
        steps: 0,
        at: Before::default(),
        next_temporary: 0,
        last_written: None,
        computed: Vec::new(),
    };
    let first = compiler.lay_out().ok()?;
    let (Made { ops, exits, points, operands, selectors, inlined, assumes, traps, has_gaps, .. }, facts) =
        (compiler.made, m.method(method));
    Some(Code {
        ops: ops.into(),
        first_steps: points[first as usize].paid,
        size: frame_size(facts.max_locals.into()) as i32,
        after_arguments: crate::code::register(facts.arguments.into()),
        method,
        exits: exits.into(),
        points: points.into(),
        operands: operands.into(),
        entries: compiler.layout.entries.into(),
        selectors: selectors.into(),
        inlined: inlined.into(),
        assumes: assumes.into(),
        traps: traps.into(),
        has_gaps,
        generation: 0,
    })
}

/// What notes that `operation` is about to run.
fn noting(operation: Operation) -> Op {
    let constant = Operation::all().position(|each| each == operation).unwrap_or(0) as u64;
    Op { handler: note, fields: Fields { constant, ..Fields::default() } }
}

impl<'a> Compiler<'a> {
    /// Adds an operation that stops, if it does, at `exit`. Gives its place.
    fn emit_stopping(&mut self, operation: Operation, fields: Fields, exit: u32) -> Fit<usize> {
        let handler = operation.handler().ok_or(Unfit)?;
        if self.notes {
            self.push(noting(operation), 0);
        }
        Ok(self.push(Op { handler, fields }, exit))
    }

    fn push(&mut self, op: Op, exit: u32) -> usize {
        self.last_written = None;
        self.made.ops.push(op);
        self.made.exits.push(exit);
        self.made.ops.len() - 1
    }

    /// Adds an operation that always goes on.
    fn emit(&mut self, operation: Operation, fields: Fields) -> Fit {
        self.emit_stopping(operation, fields, 0).map(drop)
    }

    /// Adds an operation that may hand the instruction back.
    fn emit_checking(&mut self, operation: Operation, fields: Fields) -> Fit<usize> {
        if self.at.has_effect {
            return Err(Unfit);
        }
        let point = match self.at.point {
            Some(point) => point,
            None => self.made.point(self.at.pc, self.at.steps, &self.at.stack, self.at.this_is_uninitialized)?,
        };
        self.at.point = Some(point);
        self.emit_stopping(operation, fields, point)
    }

    /// A point with the frame as it is now.
    fn point(&mut self, pc: u32) -> Fit<u32> {
        self.made.point(pc, self.steps, &self.reading.stack, self.reading.uninitialized_this.is_some())
    }
}

impl Made {
    fn point(&mut self, pc: u32, steps: i32, stack: &[Entry], this_is_uninitialized: bool) -> Fit<u32> {
        let start = self.operands.len() as u32;
        for entry in stack {
            self.operands.push((entry.of, stack::source_of(entry.word).ok_or(Unfit)?));
        }
        self.points.push(Point { pc, paid: steps, stack: (start, self.operands.len() as u32), this_is_uninitialized });
        Ok(self.points.len() as u32 - 1)
    }

    /// How much has been made, for [`undo`](Self::undo).
    fn mark(&self) -> [usize; 4] {
        [self.ops.len(), self.points.len(), self.inlined.len(), self.guards.len()]
    }

    fn undo(&mut self, [ops, points, inlined, guards]: [usize; 4]) {
        self.ops.truncate(ops);
        self.exits.truncate(ops);
        self.points.truncate(points);
        self.inlined.truncate(inlined);
        self.guards.truncate(guards);
    }
}
