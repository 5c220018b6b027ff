//! What type checking and type inference have in common: the environment of a method, its initial frame, its exception
//! handlers, and the step over one instruction.

use super::Frames;
use super::finding::{Failure, Finding, Merge, Verified};
use super::frame::{Frame, Origin, Slot, TypeState};
use super::rules::{Flow, instruction_is_type_safe};
use super::stack_map::StackMap;
use super::subtyping::{Classes, Doubt};
use super::types::{THROWABLE, Type};
use crate::classfile::{Bytecode, ClassFile, Code, ExceptionHandler, Leniency, MethodInfo, Remark, Target, descriptor};
use bstr::BStr;
use std::mem;
use std::ops::Range;
use triomphe::Arc;

/// The most types that are kept for the frames of one method. A method that needs more is refused.
pub const MAX_STORED_TYPES: usize = 1 << 24;

/// The most types that are copied, compared or merged for one method. A method that needs more is refused.
pub const MAX_WORK: usize = 1 << 29;

/// JVMS §4.10
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    Checking,
    Inference,
}

/// An exception handler, with instructions for offsets.
#[derive(Clone)]
pub(super) struct Handler {
    covers: Range<usize>,
    pub target: usize,
    exception: Type,
}

/// The verifier of one class. All but its first four fields are about the method that it is working on.
///
/// JVMS §4.10.1.1
pub(super) struct Verifier<'a> {
    pub class: &'a ClassFile,
    pub classes: Classes<'a>,
    pub leniency: Leniency,
    pub remarks: Vec<Remark>,

    pub strategy: Strategy,
    pub name: &'a BStr,
    pub descriptor: &'a BStr,
    /// `None` if the method is void.
    pub return_type: Option<Type>,
    pub max_stack: usize,
    pub max_locals: usize,
    pub code: &'a [u8],
    pub bytecode: Bytecode,
    pub handlers: Vec<Handler>,
    pub stack_map: StackMap,

    /// The instruction that is being looked at, if any, and its offset.
    pub index: Option<usize>,
    pub pc: u16,
    /// The types at that point.
    pub frame: TypeState,
    /// Whether the handlers that are active have yet to see the present local variables.
    pub locals_changed: bool,
    pub deepest: usize,
    pub merges: Vec<Merge>,
    /// Room for the parameter types of a call, and for the stack while a handler's takes its place.
    pub parameters: Vec<Type>,
    spare_stack: Vec<Slot>,
    work: usize,
    stored: usize,
    /// The instructions whose frames are wanted, and the frame before each.
    watched: Range<usize>,
    seen: Vec<Option<Frame>>,
    /// The local variables of the frame that was seen last, while they still hold.
    seen_locals: Option<Arc<[Slot]>>,
}

impl<'a> Verifier<'a> {
    pub fn new(classes: Classes<'a>, leniency: Leniency) -> Self {
        Verifier {
            class: classes.current,
            classes,
            leniency,
            remarks: Vec::new(),
            strategy: Strategy::Checking,
            name: BStr::new(""),
            descriptor: BStr::new(""),
            return_type: None,
            max_stack: 0,
            max_locals: 0,
            code: &[],
            bytecode: Bytecode::default(),
            handlers: Vec::new(),
            stack_map: StackMap::default(),
            index: None,
            pc: 0,
            frame: TypeState::default(),
            locals_changed: false,
            deepest: 0,
            merges: Vec::new(),
            parameters: Vec::new(),
            spare_stack: Vec::new(),
            work: 0,
            stored: 0,
            watched: 0..0,
            seen: Vec::new(),
            seen_locals: None,
        }
    }

    /// Verifies one method. A rule may fail half way through an instruction, so to report the frame before it the
    /// method is verified once more.
    pub fn verify(&mut self, method: &MethodInfo, strategy: Strategy) -> Result<(), Failure> {
        let Err(stop) = self.run(method, strategy, 0..0) else { return Ok(()) };
        let mut failure = *stop.0;
        if let (Failure::Rejected(finding), Some(index)) = (&mut failure, self.index) {
            _ = self.run(method, strategy, index..index + 1);
            finding.frame = self
                .seen
                .first()
                .and_then(Option::as_ref)
                .map(|frame| self.show_frame(self.pc, &frame.locals, &frame.stack));
        }
        Err(failure)
    }

    /// The first finding of each method.
    pub fn findings(&mut self, strategy: Strategy) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, method) in self.class.methods.iter().enumerate() {
            match self.verify(method, strategy) {
                Ok(()) => {}
                Err(Failure::Missing(missing)) => self.classes.note(missing),
                Err(Failure::Rejected(finding)) => findings.push(Finding { method_index: Some(index), ..*finding }),
            }
        }
        findings
    }

    pub fn frames(mut self, method: &MethodInfo, strategy: Strategy) -> Result<Frames, Failure> {
        self.run(method, strategy, 0..usize::MAX).map_err(|stop| *stop.0)?;
        self.seen.resize(self.bytecode.instructions.len(), None);
        let max_stack = self.seen.iter().flatten().map(|frame| frame.stack.len()).fold(self.deepest, usize::max);
        let names = self.classes.names.into_owned();
        Ok(Frames { bytecode: self.bytecode, before: self.seen, max_stack, names })
    }

    fn run(&mut self, method: &MethodInfo, strategy: Strategy, watched: Range<usize>) -> Verified {
        let Some(code) = &method.code else { return Ok(()) };
        self.begin(method, code, strategy, watched)?;
        match strategy {
            Strategy::Checking => self.method_is_type_safe(code),
            Strategy::Inference => self.infer(code),
        }
    }

    /// Turns to a method, and takes the types at its start.
    pub fn begin(&mut self, method: &MethodInfo, code: &Code, strategy: Strategy, watched: Range<usize>) -> Verified {
        (self.name, self.descriptor) = (self.class.utf8(method.name_index), self.class.utf8(method.descriptor_index));
        let limits = if self.classes.doubt == Doubt::Trust { [u16::MAX; 2] } else { [code.max_stack, code.max_locals] };
        [self.max_stack, self.max_locals] = limits.map(usize::from);
        (self.strategy, self.watched, self.code) = (strategy, watched, self.class.slice(code.code));
        (self.index, self.pc, self.deepest, self.work, self.stored) = (None, 0, 0, 0, 0);
        self.merges.clear();
        self.seen.clear();
        self.note_new_locals();
        self.bytecode.decode_again(self.code);
        self.code_is_whole_instructions()?;
        self.initial_frame(method);
        Ok(())
    }

    /// The first local variables hold `this` and the arguments. In a constructor `this` is not yet initialized, except
    /// in that of `Object`, which has no other constructor to call.
    ///
    /// JVMS §4.10.1.5
    fn initial_frame(&mut self, method: &MethodInfo) {
        let (frame, names) = (&mut self.frame, &mut self.classes.names);
        frame.locals.clear();
        frame.stack.clear();
        frame.subroutines.clear();
        frame.this_uninit = self.name == "<init>" && self.class.super_class != 0;
        if !method.access_flags.is_static() {
            let this = if frame.this_uninit { Type::UninitializedThis } else { self.classes.this };
            frame.locals.push(Slot::new(this, Origin::Argument));
        }
        for parameter in descriptor::parameters(self.descriptor) {
            let ty = names.of_descriptor(parameter);
            frame.locals.extend_from_slice(&[Slot::new(ty, Origin::Argument), Slot::SECOND_HALF][..ty.size()]);
        }
        let result = descriptor::return_type(self.descriptor);
        self.return_type = (result != "V").then(|| names.of_descriptor(result));
    }

    /// JVMS §4.10.1.5
    pub fn handlers_are_legal(&mut self, code: &Code) -> Verified {
        self.index = None;
        self.handlers.clear();
        for entry in &code.exception_table {
            let handler = self.handler_is_legal(entry)?;
            self.handlers.push(handler);
        }
        Ok(())
    }

    /// A handler covers whole instructions, starts at one, and catches a subclass of `Throwable`.
    ///
    /// JVMS §4.7.3, JVMS §4.10.1.5
    fn handler_is_legal(&mut self, entry: &ExceptionHandler) -> Verified<Handler> {
        let ExceptionHandler { start_pc, end_pc, handler_pc, catch_type } = *entry;
        let what = format_args!("the handler at {handler_pc} for {start_pc} to {end_pc}");
        let (Some(start), Some(end), Some(target)) =
            (self.bytecode.index_of(start_pc), self.boundary(end_pc.into()), self.bytecode.index_of(handler_pc))
        else {
            return Err(self
                .reject("4.7.3", &format_args!("{what} has an offset inside an instruction"))
                .into_format_error());
        };
        let exception = if catch_type == 0 { THROWABLE } else { self.class_constant(catch_type) };
        if !self.is_assignable(exception, THROWABLE)? {
            let exception = self.classes.names.show(exception);
            return Err(self.reject("4.9.2", &format_args!("{what} catches {exception}, which is not a Throwable")));
        }
        Ok(Handler { covers: start..end, target, exception })
    }

    /// The index of the instruction at `offset`, where the end of the code counts as one more.
    pub fn boundary(&self, offset: usize) -> Option<usize> {
        if offset == self.code.len() {
            Some(self.bytecode.pcs.len())
        } else {
            self.bytecode.index_of(offset.try_into().ok()?)
        }
    }

    /// Makes instruction `index` the one that findings are about.
    #[inline]
    pub fn look_at(&mut self, index: usize) {
        (self.index, self.pc) = (Some(index), self.bytecode.pcs[index]);
    }

    /// Applies the rule of instruction `index` to the frame. `edge` is called for each handler and branch target that
    /// control may go to, with the frame as it would be there.
    ///
    /// A constructor that throws leaves its object half made, and no handler may use it. So a handler must accept both
    /// the uninitialized type from before the call and the class type from after it, which only `top` does.
    ///
    /// JVMS §4.10.1.6, JVMS §4.10.2.2
    #[inline(always)]
    pub fn step(&mut self, index: usize, edge: &mut impl FnMut(&mut Self, usize) -> Verified) -> Verified<Flow> {
        self.look_at(index);
        if self.watched.contains(&index) {
            self.record_frame(index - self.watched.start)?;
        }
        let this_uninit = self.frame.this_uninit;
        if !self.handlers.is_empty() {
            self.satisfy_handlers(index, this_uninit, edge)?;
        }
        let flow = instruction_is_type_safe(self, self.bytecode.instructions[index])?;
        match flow {
            Flow::Initialized => self.satisfy_handlers(index, this_uninit, edge)?,
            Flow::Branch(Target(target)) | Flow::Goto(Target(target)) => edge(self, target as usize)?,
            Flow::Switch(table) => {
                let switch = self.bytecode.switches[usize::from(table)].clone();
                [switch.default].iter().chain(&switch.targets).try_for_each(|target| edge(self, target.0 as usize))?;
            }
            Flow::Next | Flow::Exit | Flow::Jsr(_) | Flow::Ret(_) => {}
        }
        Ok(flow)
    }

    /// A handler starts with the local variables as they are and only its exception on the stack. One that has seen
    /// these very variables at the instruction before need not see them again.
    ///
    /// JVMS §4.10.1.6
    fn satisfy_handlers(
        &mut self,
        index: usize,
        this_uninit: bool,
        edge: &mut impl FnMut(&mut Self, usize) -> Verified,
    ) -> Verified {
        let changed = mem::take(&mut self.locals_changed) || this_uninit != self.frame.this_uninit;
        for i in 0..self.handlers.len() {
            let Handler { ref covers, target, exception } = self.handlers[i];
            if covers.start == index || changed && covers.contains(&index) {
                mem::swap(&mut self.frame.stack, &mut self.spare_stack);
                let flag = mem::replace(&mut self.frame.this_uninit, this_uninit);
                self.frame.stack.clear();
                self.push_slot(Slot::new(exception, Origin::Handler(self.bytecode.pcs[target])))?;
                edge(self, target)
                    .map_err(|stop| stop.with(|finding| finding.message.insert_str(0, "if this throws, ")))?;
                self.frame.this_uninit = flag;
                mem::swap(&mut self.frame.stack, &mut self.spare_stack);
            }
        }
        self.spend(self.handlers.len() / 4)
    }

    #[cold]
    fn record_frame(&mut self, position: usize) -> Verified {
        self.seen.resize(self.seen.len().max(position + 1), None);
        let copied = self.frame.weight() - self.seen_locals.as_ref().map_or(0, |shared| shared.len());
        let locals = self.seen_locals.get_or_insert_with(|| self.frame.locals[..].into()).clone();
        let frame = Frame { locals, stack: self.frame.stack.clone(), subroutines: self.frame.subroutines.clone() };
        let first_visit = self.seen[position].replace(frame).is_none();
        if first_visit { self.store(copied) } else { self.spend(copied) }
    }

    /// To be called whenever the local variables change.
    #[inline]
    pub fn note_new_locals(&mut self) {
        (self.locals_changed, self.seen_locals) = (true, None);
    }

    /// Whether a value of type `from` may be used where `to` is wanted.
    ///
    /// JVMS §4.10.1.2, JVMS §4.10.2.2
    #[inline]
    pub fn is_assignable(&mut self, from: Type, to: Type) -> Verified<bool> {
        Ok(from == to || self.is_subtype(from, to)?)
    }

    fn is_subtype(&mut self, from: Type, to: Type) -> Verified<bool> {
        if self.classes.is_assignable(from, to)? {
            return Ok(true);
        }
        let lenient = self.strategy == Strategy::Inference && self.leniency.waives("infer-looser-than-checking");
        if !lenient || !self.classes.is_primitive_array_as_interface(from, to)? {
            return Ok(false);
        }
        let breach = format!("{} is used as {}", self.classes.names.show(from), self.classes.names.show(to));
        self.waive("infer-looser-than-checking", "4.9.2", breach).map(|()| true)
    }

    /// The type that a `Class` constant stands for.
    #[inline]
    pub fn class_constant(&mut self, index: u16) -> Type {
        self.classes.names.of_class_constant(self.class, index)
    }

    /// Counts work against [`MAX_WORK`].
    ///
    /// JVMS §4.11
    #[inline]
    pub fn spend(&mut self, work: usize) -> Verified {
        self.work += work;
        self.require(self.work <= MAX_WORK, "4.11", "the method is too complex: verifying it passes the limit on work")
    }

    /// Counts memory against [`MAX_STORED_TYPES`].
    pub fn store(&mut self, types: usize) -> Verified {
        self.stored += types;
        self.require(
            self.stored <= MAX_STORED_TYPES,
            "4.11",
            "the method is too large: its frames pass the limit on memory",
        )
    }
}
