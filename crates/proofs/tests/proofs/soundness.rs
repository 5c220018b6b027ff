//! Verified code does not get stuck.
//!
//! Take an instruction, a type state that its type rule accepts, and any frame that fits that state. Then its rule
//! passes every check, does nothing to the heap or to a callee that would break their types, and leaves a frame that fits
//! the type state of wherever it goes: the next instruction, a target or a handler.
//!
//! Both rules are the real ones. The frame is one of unknowns, so that the solver speaks of all values.

use crate::axioms::{Logic, Reference, Truth, all};
use crate::states::{Verify, accepted, universe};
use crate::world::{WORLD, World};
use crate::{LIMIT, solver};
use bstr::BStr;
use jvmspec_model::classfile::{Bytecode, Constant, Instruction, OPCODES, descriptor};
use jvmspec_model::instructions::{Invocation, Object, Question, Step, Variable, execute};
use jvmspec_model::linking::{Current, Selection};
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::words::{Operand, Typed, Word};
use jvmspec_model::machine::*;
use jvmspec_model::verify::{self, Successors, TypeRules, Types};
use jvmspec_proofs::samples::Sample;
use jvmspec_proofs::{Answer, Solver, smt};
use jvmspec_terms::{Event, Reading, Term, Terms};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

type Slot<'a> = Operand<Term<'a>>;

/// A rule, as the theorem reads it.
pub type Rule = dyn for<'r, 'a> Fn(&'r mut Reading<'a>, Instruction) -> Step<&'r mut Reading<'a>>;

/// What is left for the solver: each script that must be impossible, and what it is about.
pub type Questions = BTreeMap<String, String>;

/// The theorem for one instruction in one type state.
struct Case<'a> {
    logic: Logic<'a>,
    rules: &'a RefCell<TypeRules<'a>>,
    current: Current<'a>,
    code: &'a Bytecode,
    /// What holds so far.
    known: Vec<Truth<'a>>,
    /// What must hold, with how much was known by then.
    goals: Vec<(Truth<'a>, usize, &'static str)>,
}

impl<'a> Case<'a> {
    fn must(&mut self, goal: impl Into<Truth<'a>>, what: &'static str) {
        let goal = goal.into();
        if goal.0.bits() != Some(1) && !self.known.contains(&goal) {
            self.goals.push((goal, self.known.len(), what));
        }
    }

    /// Whether `value` may be held by a variable with this descriptor.
    fn is_of(&self, descriptor: &BStr, value: Slot<'a>) -> Truth<'a> {
        match Kind::of(descriptor) {
            kind if value.of != kind.computational_type() => false.into(),
            Kind::Reference => {
                self.is_a(descriptor.strip_prefix(b"L").map_or(descriptor, |it| &it[..it.len() - 1]), value)
            }
            _ => true.into(),
        }
    }

    fn is_a(&self, name: &[u8], value: Slot<'a>) -> Truth<'a> {
        value.reference().is_null()
            | self.logic.is_instance(value.reference(), self.logic.world.promised(self.logic.world.class(name)))
    }

    /// What it means that `value` fits `ty`, in a frame whose constructor has yet to initialize `this`.
    fn fits(&self, ty: verify::Type, value: Slot<'a>, this: Option<Term<'a>>) -> Truth<'a> {
        let (object, own) = (value.reference(), self.current.method().class);
        let is_this = this.map_or(false.into(), |this| object.equals(Reference::new(this)));
        match ty {
            verify::Type::Top => true.into(),
            _ if value.of != tag(ty) => false.into(),
            verify::Type::Null => object.is_null(),
            verify::Type::Reference(_) => self.is_a(self.rules.borrow().name(ty).unwrap(), value),
            verify::Type::UninitializedThis => is_this & self.logic.is_instance(object, own),
            verify::Type::Uninitialized(pc) => {
                let code = self.code;
                let Instruction::New(index) = code.instructions[code.index_of(pc).unwrap()] else {
                    return false.into();
                };
                !is_this
                    & self.logic.is_exactly(object, self.logic.world.class(self.current.file(own).class_name(index)))
            }
            _ => true.into(),
        }
    }

    /// What it means that a frame fits `types`. Uninitialized objects are the same if and only if their types are.
    fn frame_fits(
        &self,
        types: &Types,
        locals: &[Slot<'a>],
        stack: &[Slot<'a>],
        this: Option<Term<'a>>,
    ) -> Vec<Truth<'a>> {
        let fits_sizes = stack.len() == types.stack.len()
            && stack.len() <= self.current.method().max_stack.into()
            && types.locals.len() <= locals.len();
        let pairs = Vec::from_iter(types.locals.iter().zip(locals).chain(types.stack.iter().zip(stack)));
        let mut claims = vec![(fits_sizes && (this.is_none() || types.this_uninit)).into()];
        claims.extend(pairs.iter().map(|&(&ty, &value)| self.fits(ty, value, this)));
        let new = Vec::from_iter(
            pairs.iter().filter(|it| matches!((it.0, it.1.of), (verify::Type::Uninitialized(_), Type::Uninitialized))),
        );
        for (a, b) in new.iter().enumerate().flat_map(|(index, a)| new[..index].iter().map(move |b| (a, b))) {
            let same = a.1.reference().equals(b.1.reference());
            claims.push(if a.0 == b.0 { same } else { !same });
        }
        claims
    }

    fn must_fit(&mut self, types: Option<&Types>, frame: &Reading<'a>, what: &'static str) {
        let claims = types.map(|types| self.frame_fits(types, &frame.locals, &frame.stack, frame.uninitialized_this));
        claims.unwrap_or(vec![false.into()]).into_iter().for_each(|claim| self.must(claim, what));
    }

    /// Any frame that fits `types`. Where the type is `Top`, it holds nothing that a rule could use.
    fn any_frame(&mut self, types: &Types, is_this_uninitialized: bool) -> Reading<'a> {
        let mut frame = Reading::new(self.logic.terms, Some(self.current));
        let (this, mut made) = (frame.unknown(Type::Uninitialized), Vec::new());
        let mut value = |&ty: &verify::Type| match ty {
            verify::Type::Top => Slot { of: Type::None, word: Term::constant(Sort::Name, 0) },
            verify::Type::UninitializedThis => this,
            verify::Type::Uninitialized(_) if let Some(&(_, same)) = made.iter().find(|it: &&(_, _)| it.0 == ty) => {
                same
            }
            _ => made.push_mut((ty, frame.unknown(tag(ty)))).1,
        };
        let mut stack = Vec::from_iter(types.stack.iter().rev().map(&mut value));
        stack.reverse();
        let tops = std::iter::repeat(&verify::Type::Top);
        let locals = types.locals.iter().chain(tops).take(self.current.method().max_locals.into()).map(value).collect();
        (frame.stack, frame.locals, frame.uninitialized_this) =
            (stack, locals, is_this_uninitialized.then_some(this.word));
        self.known = self.frame_fits(types, &frame.locals, &frame.stack, frame.uninitialized_this);
        frame
    }

    /// An exception may come at any instruction. `last` picks the types that hold once a constructor has been invoked.
    fn handlers_fit(&mut self, successors: &Successors, frame: &Reading<'a>, last: bool) {
        let Current { m, method, .. } = self.current;
        let code = self.code;
        for handler in &m.code(method).unwrap().exception_table {
            let (mut caught, file) = (frame.clone(), m.file(m.method(method).class));
            let exception = Slot {
                of: Type::Reference,
                word: self.logic.terms.variable(Sort::Name, 100 + u32::from(handler.handler_pc)),
            };
            let class =
                if handler.catch_type == 0 { b"java/lang/Throwable" } else { &**file.class_name(handler.catch_type) };
            self.known.push(self.is_a(class, exception));
            caught.stack = vec![exception];
            let is_it = |it: &&(usize, Types)| Some(it.0) == code.index_of(handler.handler_pc) && it.1.stack.len() == 1;
            let mut edges = successors.others.iter().filter(is_it).map(|it| &it.1);
            self.must_fit(if last { edges.next_back() } else { edges.next() }, &caught, "the frame fits the handler");
        }
    }

    fn jump(&mut self, successors: &Successors, frame: &Reading<'a>, target: u32) {
        let types = successors.others.iter().rfind(|it| it.0 == target as usize).map(|it| &it.1);
        self.must_fit(types, frame, "the frame fits the target");
    }

    /// The variable exists. Gives its descriptor, unless it is a component.
    fn access(&mut self, variable: Variable<Term<'a>>) -> Option<&'a BStr> {
        match variable {
            Variable::Static(_) => {}
            Variable::Field(object, field) => {
                self.must(self.logic.is_instance(object, field.class), "the object has the field")
            }
            Variable::Component(array, index, kind) => {
                let has = |kind| self.logic.ask::<bool>(Question::HasComponents(kind), array);
                let is_inside = index.is_at_least(0) & index.is_below(self.logic.ask::<i32>(Question::Length, array));
                let is_right = has(kind) | has(Kind::Boolean) & (kind == Kind::Byte);
                self.must(!array.is_null() & is_right & is_inside, "the array has the component");
            }
        }
        let (Variable::Static(field) | Variable::Field(_, field)) = variable else { return None };
        Some(self.current.m.field_signature(field).1)
    }

    fn is_narrow(value: Slot<'a>, kind: Kind) -> Truth<'a> {
        let int = |slot: Slot<'a>| Typed::<i32, _>::new(slot.word);
        if value.of == Type::Int { int(value).equals(int(value.narrowed(kind))) } else { true.into() }
    }

    /// Every write keeps the type of its variable. So every read may count on it.
    fn write(&mut self, variable: Variable<Term<'a>>, value: Slot<'a>) {
        let fits = match (self.access(variable), variable) {
            (Some(descriptor), _) => self.is_of(descriptor, value) & Case::is_narrow(value, Kind::of(descriptor)),
            (_, Variable::Component(_, _, kind)) if value.of != kind.computational_type() => false.into(),
            (_, Variable::Component(array, _, Kind::Reference)) => {
                self.known.push(self.logic.of_store(array, value.reference()));
                self.logic.suits(array, value.reference())
            }
            (_, Variable::Component(array, _, kind)) => {
                let is_boolean = self.logic.ask::<bool>(Question::HasComponents(Kind::Boolean), array);
                Case::is_narrow(value, kind) & (!is_boolean | Case::is_narrow(value, Kind::Boolean))
            }
            _ => false.into(),
        };
        self.must(fits, "the variable can hold the value");
    }

    fn read(&mut self, variable: Variable<Term<'a>>, value: Slot<'a>) {
        let fact = match (self.access(variable), variable) {
            (Some(descriptor), _) => self.is_of(descriptor, value),
            (_, Variable::Component(array, _, Kind::Reference)) => self.logic.suits(array, value.reference()),
            _ => true.into(),
        };
        self.known.push(fact);
    }

    fn obtain(&mut self, object: &Object<Term<'a>>, new: Reference<'a>, before: &Reading<'a>) {
        let (m, world) = (self.current.m, self.logic.world);
        let (class, counts) = match object {
            Object::Instance(class) => (*class, Vec::new()),
            Object::Array(component, count) => (m.class_state(*component).array.unwrap(), vec![*count]),
            Object::Arrays(component, counts) => (m.class_state(*component).array.unwrap(), counts.clone()),
            Object::Mirror(_) => return self.known.push(self.logic.is_exactly(new, world.class(b"java/lang/Class"))),
            Object::Resolved(global) => {
                let classes = world.classes.iter().filter(|&&class| m.is_instance(m.global(*global), class));
                let fact = all(classes.map(|&class| self.logic.is_instance(new, class)));
                return self.known.push(if m.global(*global).is_null() { new.is_null() } else { fact });
            }
        };
        self.must(all(counts.iter().map(|count| count.is_at_least(0))), "no length is negative");
        let old = before.locals.iter().chain(&before.stack).filter(|it| it.of == Type::Uninitialized).map(|it| it.word);
        self.known.extend(old.chain(before.uninitialized_this).map(|old| !new.equals(Reference::new(old))));
        self.known.push(self.logic.is_exactly(new, class));
    }

    /// The arguments fit the callee. So its result may be counted on, as it is proved of each instruction that returns.
    fn invoke(&mut self, invocation: &Invocation<Term<'a>>, frame: &mut Reading<'a>, instruction: Instruction) {
        let (m, file) = (self.current.m, self.current.m.file(self.current.method().class));
        let (receiver, signature) = match *invocation {
            Invocation::Static(method) => (None, m.signature(method).1),
            Invocation::Constructor(method)
            | Invocation::Selected(
                Selection::Virtual(method) | Selection::Interface(method) | Selection::Special(method, _),
                _,
            ) => (Some(m.method(method).class), m.signature(method).1),
            Invocation::Invoker(_) | Invocation::Linker(_) => match (instruction.constant().unwrap(), instruction) {
                (index, _) if let Constant::InvokeDynamic(_, site) = file.constant(index) => {
                    (None, file.name_and_type(site).1)
                }
                (index, _) => {
                    file.member_ref(index).map(|it| (Some(self.logic.world.class(it.class)), it.descriptor)).unwrap()
                }
            },
        };
        let count = descriptor::parameter_slots(signature) + usize::from(receiver.is_some());
        let Some(first) = frame.stack.len().checked_sub(count).filter(|_| count == Reading::shape(m, invocation).0)
        else {
            return self.must(false, "the arguments are there");
        };
        let arguments = frame.stack[first..].to_vec();
        let mut rest = &arguments[..];
        if let Some(class) = receiver {
            let of = if let Invocation::Constructor(_) = invocation { Type::Uninitialized } else { Type::Reference };
            self.must(
                self.logic.is_instance(rest[0].reference(), class) & (rest[0].of == of),
                "the receiver has the method",
            );
            rest = &rest[1..];
        }
        for parameter in descriptor::parameters(signature) {
            self.must(self.is_of(parameter, rest[0]), "the argument fits its parameter");
            rest = &rest[descriptor::slots(parameter)..];
        }
        frame.resume(m, invocation);
        let result = frame.unknown(Reading::shape(m, invocation).1.computational_type());
        self.known.push(self.is_of(descriptor::return_type(signature), result));
        frame.put(result);
    }

    /// Follows what a rule asks for, from `before` to wherever it goes.
    fn follow(&mut self, rule: &Rule, instruction: Instruction, before: &Reading<'a>, successors: &Successors) {
        self.handlers_fit(successors, before, false);
        let mut frame = before.clone();
        let is_stuck = rule(&mut frame, instruction).is_err();
        for event in std::mem::take(&mut frame.events) {
            match event {
                Event::Require { condition, .. } => self.must(Truth::new(condition), "a check passes"),
                Event::Raise { condition, .. } => {
                    self.must(frame.locals == before.locals, "an exception leaves the local variables as they were");
                    self.known.push(!Truth::new(condition));
                }
                Event::Unresolved(_) => self.must(false, "the sample is linked"),
                Event::Initialize(_) => {}
                Event::SetLocal(index, value) => frame.locals = with_local(&frame.locals, index, value),
                Event::Read(variable, value) => self.read(variable, value),
                Event::Write(variable, value) => self.write(variable, value),
                Event::Obtain(object, new) => self.obtain(&object, Reference::new(new), before),
                Event::EnterMonitor(object) | Event::ExitMonitor(object) => {
                    self.must(!Reference::new(object).is_null(), "there is a monitor")
                }
                Event::Jump(condition, target) => {
                    self.jump(successors, &frame, target.0);
                    if condition.bits() == Some(1) {
                        return;
                    }
                }
                Event::Switch { cases, default, .. } => {
                    return cases
                        .iter()
                        .map(|it| it.1)
                        .chain([default])
                        .for_each(|it| self.jump(successors, &frame, it.0));
                }
                Event::JumpToAddress(_) => return,
                Event::Throw(object) => {
                    let throwable = self.logic.world.class(b"java/lang/Throwable");
                    return self
                        .must(self.logic.is_instance(Reference::new(object), throwable), "it throws a Throwable");
                }
                Event::Invoke(invocation) => {
                    self.invoke(&invocation, &mut frame, instruction);
                    self.handlers_fit(successors, &frame, true);
                }
                Event::Complete(result) => {
                    let declared = descriptor::return_type(self.current.m.signature(self.current.method).1);
                    let fits = result.map(|it| self.is_of(declared, it) & Case::is_narrow(it, Kind::of(declared)));
                    return self.must(
                        fits.unwrap_or((declared == "V").into()) & frame.uninitialized_this.is_none(),
                        "the result fits",
                    );
                }
            }
        }
        if is_stuck {
            self.must(false, "the rule is not stuck")
        } else {
            self.must_fit(successors.next.as_ref(), &frame, "the next frame fits")
        }
    }

    /// A goal is asked with what is known of its unknowns and their neighbours. One that has none gets all, which may be absurd.
    fn ask(self, about: impl Fn() -> String, questions: &mut Questions) {
        for &(goal, count, what) in &self.goals {
            let mut own = smt::unknowns([goal.0]);
            let near = self.known[..count].iter().filter(|it| own.keys().any(|&number| it.0.mentions(number)));
            own.extend(smt::unknowns(Vec::from_iter(near.map(|it| it.0))));
            let concerns = |it: &&Truth| {
                it.0.bits() != Some(1) && (own.is_empty() || own.keys().any(|&number| it.0.mentions(number)))
            };
            let claims = Vec::from_iter(self.known[..count].iter().filter(concerns).map(|it| it.0).chain([(!goal).0]));
            let objects = smt::unknowns(claims.clone()).into_iter().filter(|it| it.1 == Sort::Name);
            let mut script = smt::declarations(claims.clone());
            script.extend(objects.map(|(number, _)| format!("(assert (axioms v{number}))\n")));
            script.extend(claims.iter().map(|&it| format!("(assert {})\n", smt::term(it))));
            questions.entry(script).or_insert_with(|| format!("{}: {what}", about()));
        }
    }
}

/// The type that the machine gives the values of a verification type.
fn tag(ty: verify::Type) -> Type {
    match ty {
        verify::Type::Top => Type::None,
        verify::Type::Int => Type::Int,
        verify::Type::Float => Type::Float,
        verify::Type::Long => Type::Long,
        verify::Type::Double => Type::Double,
        verify::Type::Null | verify::Type::Reference(_) => Type::Reference,
        verify::Type::UninitializedThis | verify::Type::Uninitialized(_) => Type::Uninitialized,
        verify::Type::ReturnAddress(_) => Type::ReturnAddress,
    }
}

/// The machine's own [`set_local`], on values that stand for the slots by their places.
fn with_local<'a>(locals: &[Slot<'a>], index: u16, value: Slot<'a>) -> Vec<Slot<'a>> {
    let all = [locals, &[value]].concat();
    let mut places = Vec::from_iter(all.iter().zip(0..).map(|(slot, place)| Value::from_bits(slot.of, place)));
    let new = places.pop().unwrap();
    assert!(set_local(&mut places, index.into(), new));
    places.iter().map(|it| Slot { of: it.type_of(), word: all[it.bits() as usize].word }).collect()
}

/// Does `work` with the verifier of the method of a sample, its first types, and a way to begin a case.
fn in_method(
    sample: &Sample,
    method: MethodId,
    work: impl for<'a> FnOnce(&'a RefCell<TypeRules<'a>>, Types, &dyn Fn() -> Case<'a>),
) {
    let (world, terms): (&World, _) = (&WORLD, Terms::default());
    let (m, mut hierarchy) = (world.m(), world);
    let (rules, first) = TypeRules::of(
        m.file(m.method(method).class),
        (m.declaration(method).1, m.code(method).unwrap()),
        &mut hierarchy,
    )
    .unwrap();
    let (rules, current) =
        (std::mem::ManuallyDrop::new(RefCell::new(rules)), Current { m, method, pc: sample.index as u32 });
    let code = m.bytecode(method).unwrap();
    work(&rules, first, &|| Case {
        logic: Logic { terms: &terms, world },
        rules: &rules,
        code: &code,
        current,
        known: Vec::new(),
        goals: Vec::new(),
    });
}

/// The questions for one sample, and how many type states it has. `verify` may get between the theorem and the verifier.
pub fn examine(
    (sample, method): &(Sample, MethodId),
    rule: &Rule,
    verify: &dyn Fn(&mut TypeRules, usize, &Types) -> Result<Successors, verify::Failure>,
    questions: &mut Questions,
) -> usize {
    let mut count = 0;
    in_method(sample, *method, |rules, first, case| {
        let universe = universe(&mut rules.borrow_mut(), sample, first.this_uninit);
        let verify: &mut Verify = &mut |types| verify(&mut rules.borrow_mut(), sample.index, types);
        for (types, successors) in accepted(sample, &universe, verify) {
            let has_this = types.locals.iter().chain(&types.stack).any(|&it| it == verify::Type::UninitializedThis);
            for is_this_uninitialized in
                [false, true].into_iter().filter(|&it| if it { types.this_uninit } else { !has_this })
            {
                let mut case = case();
                let frame = case.any_frame(&types, is_this_uninitialized);
                case.follow(rule, sample.instruction, &frame, &successors);
                case.ask(|| format!("{} in {} with {types:?}", sample.text, sample.class), questions);
            }
            count += 1;
        }
    });
    count
}

/// What the solver cannot prove.
pub fn unproved(solver: &mut Solver, questions: &Questions) -> Vec<String> {
    let terms = Terms::default();
    let axioms = Logic { terms: &terms, world: &WORLD }.of_object(Reference::new(terms.variable(Sort::Name, 0)));
    let prelude = format!("{}(define-fun axioms ((v0 (_ BitVec 32))) Bool {})", smt::QUESTIONS, smt::term(axioms.0));
    let answers = solver.ask_each(&prelude, &Vec::from_iter(questions.keys()), LIMIT).unwrap();
    questions.values().zip(answers).filter(|it| it.1 != Answer::Impossible).map(|it| it.0.clone()).collect()
}

#[test]
fn verified_code_does_not_get_stuck() {
    let (mut questions, mut covered, mut states) = (Questions::new(), BTreeSet::new(), 0);
    for sample in &WORLD.samples {
        let count = examine(
            sample,
            &|s, instruction| execute(s, instruction),
            &|rules, index, types| rules.apply(index, types),
            &mut questions,
        );
        covered.extend((count > 0).then_some(sample.0.opcode.mnemonic));
        states += count;
    }
    println!("{} samples, {states} type states, {} questions", WORLD.samples.len(), questions.len());
    assert_eq!(covered, OPCODES.iter().map(|it| it.mnemonic).collect());
    let unproved = unproved(&mut solver(), &questions);
    assert!(unproved.is_empty(), "{} fail, such as {:#?}", unproved.len(), &unproved[..unproved.len().min(20)]);
}

/// Where paths join, a value that fits a type also fits each that the type is assignable to, and each merge of it. And
/// a method starts with a frame that fits its first types, if the arguments fit its descriptor.
#[test]
fn joins_and_entries_keep_frames_fitting() {
    let mut questions = Questions::new();
    for (sample, method) in WORLD.samples.iter().filter(|it| it.0.index == 0) {
        in_method(sample, *method, |rules, first, case| {
            let universe = universe(&mut rules.borrow_mut(), sample, first.this_uninit);
            for (from, other) in
                universe.iter().flat_map(|&a| universe.iter().map(move |&b| (a, b))).filter(|_| first.this_uninit)
            {
                let (mut case, merged) =
                    (case(), [(from, other), (other, from)].map(|(a, b)| rules.borrow_mut().merge(a, b).unwrap()));
                let frame = case.any_frame(&Types { locals: vec![from], stack: Vec::new(), this_uninit: true }, true);
                let assignable = rules.borrow_mut().is_assignable(from, other).unwrap().then_some(other);
                for to in merged.into_iter().chain(assignable) {
                    case.must(case.fits(to, frame.locals[0], frame.uninitialized_this), "the value fits");
                }
                case.ask(|| format!("{from:?} beside {other:?}"), &mut questions);
            }
            let (mut case, m) = (case(), WORLD.m());
            let (mut frame, callee) = (Reading::new(case.logic.terms, None), m.method(*method));
            if !callee.flags.is_static() {
                frame.push_unknown(if callee.initializes_receiver() { Type::Uninitialized } else { Type::Reference });
                case.known.push(case.logic.is_instance(frame.stack[0].reference(), callee.class));
                frame.uninitialized_this = callee.initializes_receiver().then_some(frame.stack[0].word);
            }
            for parameter in descriptor::parameters(m.signature(*method).1) {
                let argument = frame.unknown(Kind::of(parameter).computational_type());
                case.known.push(case.is_of(parameter, argument));
                frame.put(argument);
            }
            frame.locals = std::mem::take(&mut frame.stack);
            case.must_fit(Some(&first), &frame, "the first frame fits");
            case.ask(|| m.describe_method(*method), &mut questions);
        });
    }
    assert!(questions.len() > 50);
    assert_eq!(unproved(&mut solver(), &questions), [] as [String; 0]);
}
