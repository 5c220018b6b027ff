//! What an observer notes between the steps: the freedoms that the run has used, and the exceptions that it has raised.

use super::freedom::{CHANGING_FILES, FILE_CLASSES, FIXED_PROPERTIES, PROPERTIES_OF_VM};
use super::methods::Part;
use super::objects::Sweeper;
use super::vary::Varies;
use super::{Did, Freedom, Freedoms, LISTS_OF_MEMBERS, Objects, Observed};
use crate::jdk::stack::Site;
use crate::model::classfile::{Constant, Instruction, descriptor};
use crate::model::machine::*;
use crate::model::step::{Action, Edit};
use bstr::ByteSlice;
use std::sync::Arc;

/// The class of the threads that the library starts for its own ends.
pub const LIBRARYS_THREAD: &str = "jdk/internal/misc/InnocuousThread";

/// How many refusals of classes are kept.
const REFUSALS: usize = 1000;

/// What a whole run has depended on.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// Every freedom that has reached the program.
    pub used: Freedoms,
    /// Those that may have left a mark in the library's objects, where no trace shows it.
    pub lasting: Freedoms,
    /// Whether one has whose choices the [variants](Observed::varied) do not cover.
    pub unsure: bool,
    /// Which variant this run is, or 0.
    pub(super) variant: u64,
    /// The last class that the program's own code has needed, and its loader has not found.
    pub lacking: Option<String>,
    /// Whether a thread has been started.
    pub threaded: bool,
    /// The exception that the machine raised last.
    pub raised: Option<Arc<Raised>>,
    /// The first few with which it has refused a class, for its format or in verification.
    pub refusals: im::Vector<Arc<Raised>>,
    /// The internal names of the classes of all that it has raised.
    pub raised_classes: im::HashSet<String>,
    /// The kinds of the elements of the arrays that have passed between the program and the library, a bit each.
    shared_arrays: u16,
    /// The objects that have had the model's own identity hash taken.
    hashed: im::HashSet<u32>,
    /// The newest object of the start-up, which may have taken the hash of any up to it.
    pub(super) newest_at_start: u32,
    sweeper: Sweeper,
}

/// What one thread has done since its last step.
#[derive(Clone, Debug)]
pub struct Track {
    /// The thread.
    pub thread: ThreadId,
    /// Its last step.
    pub last: Option<Site>,
    /// Whether that step has yet to be taken.
    pub shown: bool,
    /// What its instruction has done.
    pub did: Did,
    /// What that will do, once somebody has asked.
    pub(super) foreseen: Option<Did>,
    /// How many entries into monitors the thread had at that step.
    pub locks: usize,
    /// Whether the step has called the library, or returned to it.
    pub in_library: bool,
    /// Whether it has asked reflection for a list that is to be sorted.
    pub(super) lists_members: bool,
    /// Whether it has failed to resolve a method handle with an `IllegalAccessError`.
    pub refused_handle: bool,
    /// The freedoms that the step has used.
    pub recent: Freedoms,
    /// The last exception that the machine has raised in it.
    pub raised: Option<Arc<Raised>>,
}

/// An exception that the machine has raised.
#[derive(Clone, Debug)]
pub struct Raised {
    /// The exception.
    pub exception: Exception,
    /// The newest invocation of the program's own.
    pub site: Option<Site>,
    /// The section for the procedure that raised it, if that was not an instruction.
    pub section: Option<String>,
    /// Whether that invocation is at a call whose receiver is `null`.
    pub on_null: bool,
    /// Whether a class was being derived that may have another fault: it has superinterfaces, or a superclass that
    /// is final, sealed or an interface.
    pub has_rivals: bool,
}

impl Raised {
    /// Its message, for showing.
    pub fn message(&self) -> &str {
        if let Argument::Message(message) = &self.exception.argument { message } else { "" }
    }

    /// Why the machine raised it, unless a native method did.
    pub fn reason(&self) -> Option<&Reason> {
        self.exception.reason.0.as_deref()
    }

    /// Whether it is of the class `fault`.
    pub fn is(&self, fault: Fault) -> bool {
        self.exception.class == String::from(fault)
    }
}

impl Track {
    #[inline]
    pub(super) fn new(thread: ThreadId) -> Track {
        let recent = Freedoms::default();
        Track {
            thread,
            last: None,
            shown: false,
            did: Did::default(),
            foreseen: None,
            locks: 0,
            in_library: false,
            lists_members: false,
            refused_handle: false,
            recent,
            raised: None,
        }
    }
}

impl Notes {
    /// Whether the library may have had its hands on `array`.
    pub fn is_shared(&self, m: &Machine, array: Ref) -> bool {
        self.shared_arrays & element_bit(m, array) != 0
    }

    pub(super) fn share_arrays(&mut self, m: &Machine, slots: &[Value]) {
        let objects = slots.iter().filter_map(|slot| slot.reference());
        self.shared_arrays = objects.fold(self.shared_arrays, |kinds, object| kinds | element_bit(m, object));
    }
}

fn element_bit(m: &Machine, object: Ref) -> u16 {
    let is_array = !object.is_null() && m.heap.component_kind(object) != Kind::Void;
    if is_array { 1 << m.element_type(m.heap.class_of(object)).kind() as u16 } else { 0 }
}

impl Observed {
    /// Notes that the current step has used a freedom, and whether that may show later in what the library does.
    pub fn note(&mut self, freedom: Freedom, lasting: bool) {
        self.notes.used.insert(freedom);
        lasting.then(|| self.notes.lasting.insert(freedom));
        (freedom != Freedom::Threads).then(|| self.track.recent.insert(freedom));
    }

    /// Takes a step in a method through which a freedom may reach the program.
    pub(super) fn step_source(&mut self, freedom: Freedom, mut varies: Varies, objects: &Objects) {
        if self.site().index > 0 || self.vm.thread.pending_exception.is_some() {
            return self.step();
        }
        let argument = self.vm.thread.frames.top().get(Location::Local(0));
        if let (Freedom::IdentityHash, Value::Reference(object)) = (freedom, argument)
            && !object.is_null()
        {
            let identity = self.vm.heap.identity(object);
            match self.settled_hash(object, objects) {
                Some(hash) => return self.vm.edit(Edit::Return(hash.into())),
                None if identity <= self.notes.newest_at_start => varies = Varies::Never,
                None if self.notes.variant > 0 => return self.vm.edit(Edit::Return(self.varied_hash(identity).into())),
                None => {}
            }
        }
        let is_noted = self.notes.lasting.contains(freedom) && self.track.recent.contains(freedom);
        let is_covered = matches!(varies, Varies::ByItself | Varies::Returned);
        let is_varied = self.notes.variant > 0 && varies == Varies::Returned
            || self.notes.variant % 2 == 1 && varies == Varies::Skipped;
        let is_news = !is_noted || is_varied || !(is_covered || self.notes.unsure);
        if is_news && self.is_free(freedom, argument) && self.note_source(freedom) {
            self.notes.unsure |= !is_covered;
            if let Some(result) = is_varied.then(|| self.other_result(freedom, argument)).flatten() {
                return self.vm.edit(Edit::Return(result));
            }
        }
        self.step();
    }

    /// Whether the method that has just been invoked on `argument` leaves a VM any choice.
    fn is_free(&self, freedom: Freedom, argument: Value) -> bool {
        let (m, name) = (&*self.vm, self.vm.signature(self.site().method).0);
        let text = |at: usize| {
            let text = m.thread.frames.top().local::<Ref>(at).filter(|&text| m.is_a(text, "java/lang/String"));
            text.map(|text| m.string(text))
        };
        match (freedom, argument) {
            (Freedom::IdentityHash, Value::Reference(object)) => !object.is_null(),
            (Freedom::Threads, Value::Reference(thread)) => !m.is_a(thread, LIBRARYS_THREAD),
            (Freedom::LoaderLock, Value::Reference(object)) => m.is_a(object, "java/lang/ClassLoader"),
            (Freedom::HiddenName, Value::Reference(mirror)) => m.class(m.element_type(m.mirrored(mirror))).hidden,
            (Freedom::NanBits, Value::Float(value)) => value.is_nan(),
            (Freedom::NanBits, Value::Double(value)) => value.is_nan(),
            (Freedom::Messages, Value::Reference(this)) if name == "getMessage" => self.is_machine_made(this),
            _ if name == "getenv" => text(0).is_none(),
            _ if name == "open" || name == "getPath" => {
                text(1).is_some_and(|path| CHANGING_FILES.iter().any(|start| path.starts_with(start)))
            }
            _ if name == "getProperty" => text(0).is_some_and(|key| {
                let is_given = self.vm.platform.program.options.properties.iter().any(|given| given.0 == key);
                !is_given && !FIXED_PROPERTIES.contains(&&*key) && PROPERTIES_OF_VM.iter().any(|it| key.starts_with(it))
            }),
            _ => true,
        }
    }

    /// Whether the machine has raised an exception of the class of `exception`, and so may have worded its message.
    fn is_machine_made(&self, exception: Ref) -> bool {
        let class = self.vm.class(self.vm.heap.class_of(exception));
        let is_linkage = class.loader == LoaderId::BOOT && self.vm.is_a(exception, "java/lang/LinkageError");
        is_linkage || class.name().to_str().is_ok_and(|name| self.notes.raised_classes.contains(name))
    }

    /// The identity hash that the trace gave `object`, unless the model's own has been taken and differs.
    fn settled_hash(&mut self, object: Ref, objects: &Objects) -> Option<i32> {
        let (m, Notes { hashed, sweeper, newest_at_start, .. }) = (&*self.vm, &mut self.notes);
        let identity = m.heap.identity(object);
        let was_taken = identity <= *newest_at_start || hashed.contains(&identity);
        match objects.hash(identity) {
            Some(hash) if !was_taken || hash == m.heap.identity_hash(object) => return Some(hash),
            _ => hashed.insert(identity),
        };
        if let Some(living) = sweeper.due(hashed.len(), m, |identity| hashed.contains(&identity)) {
            *hashed = living.into_iter().collect();
        }
        None
    }

    /// A freedom counts if the program's own code has asked for it, with no discreet caller in between. A number that
    /// goes straight to the program leaves no mark, since a trace shows it. Says whether it counts.
    fn note_source(&mut self, freedom: Freedom) -> bool {
        if freedom == Freedom::Threads {
            self.notes.threaded = true;
            self.note(freedom, true);
            return true;
        }
        let (thread, method) = (&self.vm.thread, self.site().method);
        let is_property = self.vm.signature(method).0 == "getProperty";
        let is_incidental = matches!(freedom, Freedom::IdentityHash | Freedom::Collection);
        let counts = |view: &&Activation| match self.methods.part(view.method()) {
            Some(Part::Own(_)) => Some(true),
            Some(Part::Discreet) => Some(false),
            Some(Part::Task) => {
                let is_seeding = freedom == Freedom::Clock && matches!(view.task(), Some(Task::Initialize(_)));
                (!is_seeding).then_some(false)
            }
            _ if is_incidental && self.handles_files(view.method()) => Some(false),
            _ => is_property.then_some(false),
        };
        let found = thread.frames.iter().skip(1).enumerate().find_map(|(at, view)| Some((at, counts(&view)?)));
        let is_sorted =
            || self.methods.sorts_members() && LISTS_OF_MEMBERS.iter().any(|name| self.vm.signature(method).0 == *name);
        if found == Some((0, true)) && freedom == Freedom::Order && is_sorted() {
            self.track.lists_members = true;
            self.notes.used.insert(freedom);
        } else if let Some((between, true)) = found {
            let gives_number = !matches!(self.vm.method(method).returns, Kind::Void | Kind::Reference);
            self.note(freedom, between > 0 || !gives_number);
        }
        matches!(found, Some((_, true)))
    }

    /// Whether `method` is of the library's classes for files.
    fn handles_files(&self, method: MethodId) -> bool {
        let is_of = |start: &&str| self.vm.class(self.vm.method(method).class).name.starts_with(start.as_bytes());
        method.is_declared() && FILE_CLASSES.iter().any(is_of)
    }

    /// Notes the exception that the current task is about to make, or to fail with.
    pub(super) fn note_task(&mut self) {
        let m = &*self.vm;
        let freedom = match (m.current_task(), &m.thread.pending_exception) {
            (Some(Task::Construct(exception)), None) if m.thread.frames.top().operands().is_empty() => {
                let raised = Arc::new(self.raised(exception));
                self.notes.raised_classes.insert(raised.exception.class.clone());
                let is_refusal =
                    matches!(raised.reason(), Some(Reason::Malformed { .. } | Reason::Unverifiable { .. }));
                if is_refusal && self.notes.refusals.len() < REFUSALS {
                    self.notes.refusals.push_back(raised.clone());
                }
                if let Some(Reason::NotFound { loader, name }) = raised.reason()
                    && *loader != LoaderId::BOOT
                {
                    self.notes.lacking = Some(dotted(name));
                }
                // The launcher looks for its messages when it reports why the main class has failed.
                let is_aside = raised.site.is_none() && raised.exception.class == "java/lang/ClassNotFoundException";
                if !is_aside || self.notes.raised.is_none() {
                    (self.track.raised, self.notes.raised) = (Some(raised.clone()), Some(raised.clone()));
                }
                match () {
                    () if raised.is(Fault::StackOverflowError) => Freedom::StackDepth,
                    () if raised.is(Fault::OutOfMemoryError) => Freedom::HeapSize,
                    () if matches!(raised.reason(), Some(Reason::Operand(Check::ForeignReceiver(..)))) => {
                        Freedom::SpecialReceiver
                    }
                    () => return,
                }
            }
            (Some(task), &Some(Pending::Thrown(error))) => {
                match (task, &*m.class(m.heap.class_of(error)).java_name()) {
                    (Task::ResolveCatchType(..), _) => Freedom::CatchType,
                    (Task::Link(..), "java.lang.NoClassDefFoundError") => Freedom::LinkingTime,
                    (&Task::Resolve(class, index), "java.lang.IllegalAccessError")
                        if matches!(m.file(class).constant(index), Constant::MethodHandle(..)) =>
                    {
                        self.track.refused_handle = true;
                        return;
                    }
                    _ => return,
                }
            }
            _ => return,
        };
        self.notes.unsure |= freedom != Freedom::StackDepth;
        self.note(freedom, true);
    }

    fn raised(&self, exception: &Exception) -> Raised {
        let (m, thread) = (&*self.vm, &self.vm.thread);
        let task = thread.frames.iter().nth(1).and_then(|view| view.task());
        let newest = thread.frames.iter().find(|view| self.own(view.method()).is_some());
        let site = newest.map(|view| Site { method: view.method(), index: view.pc() });
        let receiver = newest.zip(site.and_then(|site| self.op(site))).and_then(|(view, op)| {
            use Instruction::*;
            let (Invokevirtual(index) | Invokespecial(index) | Invokeinterface(index, _)) = op.instruction else {
                return None;
            };
            let called = m.declaration(view.method()).0.member_ref(index)?;
            view.operands().iter().rev().nth(descriptor::parameter_slots(called.descriptor))?.reference()
        });
        let is_closed = |class: ClassId| {
            let Class { flags, file, .. } = &**m.class(class);
            flags.is_final()
                || flags.is_interface()
                || file.as_ref().is_some_and(|it| it.permitted_subclasses().is_some())
        };
        let has_rivals = |task: &Task| {
            let Task::Derive(derivation) = task else { return false };
            let mut named = m.classes().filter(|&class| derivation.file.super_name() == Some(m.class(class).name()));
            let is_denied = exception.class.ends_with("/IllegalAccessError");
            !derivation.file.interfaces.is_empty() || is_denied && named.any(is_closed)
        };
        Raised {
            exception: exception.clone(),
            site,
            on_null: receiver == Some(Ref::NULL),
            has_rivals: thread.frames.tasks().any(has_rivals),
            section: task.map(|task| Action::Continue(task.clone()).rule().section),
        }
    }
}
