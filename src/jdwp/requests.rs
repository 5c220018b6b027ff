//! The command set `EventRequest`: which events the debugger wants, and the filters that narrow them.

use super::Debuggee;
use super::ids::View;
use super::steps::Step;
use super::wire::{DONE, Data, Error, Location, Reply, Result, reply};
use crate::model::classfile::mutf8;
use crate::model::machine::*;

/// The kinds of event.
pub mod kind {
    pub const SINGLE_STEP: u8 = 1;
    pub const BREAKPOINT: u8 = 2;
    pub const EXCEPTION: u8 = 4;
    pub const THREAD_START: u8 = 6;
    pub const THREAD_DEATH: u8 = 7;
    pub const CLASS_PREPARE: u8 = 8;
    /// It may be asked for, as JDI always does, but is not sent: going back can bring the class back.
    pub const CLASS_UNLOAD: u8 = 9;
    pub const FIELD_ACCESS: u8 = 20;
    pub const FIELD_MODIFICATION: u8 = 21;
    pub const METHOD_ENTRY: u8 = 40;
    pub const METHOD_EXIT: u8 = 41;
    pub const METHOD_EXIT_WITH_VALUE: u8 = 42;
    pub const MONITOR_CONTENDED_ENTER: u8 = 43;
    pub const MONITOR_CONTENDED_ENTERED: u8 = 44;
    pub const MONITOR_WAIT: u8 = 45;
    pub const MONITOR_WAITED: u8 = 46;
    pub const VM_START: u8 = 90;
    pub const VM_DEATH: u8 = 99;
}

/// What an event suspends.
pub const SUSPEND_THREAD: u8 = 1;
pub const SUSPEND_ALL: u8 = 2;

enum Filter {
    /// How many more events it takes for one to pass. After that none does.
    Count(usize),
    Thread(ThreadId),
    Subtype(u64),
    /// A pattern, and whether the name of the class must match it.
    Name(String, bool),
    Location(Location),
    Exception {
        class: u64,
        caught: bool,
        uncaught: bool,
    },
    Field(u64),
    /// An identity, or 0 for none.
    Instance(u32),
    Source(String),
    PlatformThread,
}

pub struct Request {
    pub id: i32,
    pub kind: u8,
    pub policy: u8,
    filters: Vec<Filter>,
    pub step: Option<Step>,
}

/// What the filters look at.
#[derive(Clone, Copy)]
pub struct Subject {
    pub thread: ThreadId,
    /// The class of the place where it happens, or the one that is prepared.
    pub class: Option<ClassId>,
    pub location: Location,
    /// The receiver there, or the object whose field is used.
    pub instance: Ref,
    /// The class of an exception, and whether it will be caught.
    pub exception: Option<(ClassId, bool)>,
    pub field: Option<Field>,
}

impl Subject {
    pub fn of(thread: ThreadId) -> Subject {
        Subject {
            thread,
            class: None,
            location: Location::default(),
            instance: Ref::NULL,
            exception: None,
            field: None,
        }
    }
}

/// A pattern is a name, which may start or end with `*`.
fn matches(pattern: &str, name: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(end), _) => name.ends_with(end),
        (_, Some(start)) => name.starts_with(start),
        _ => name == pattern,
    }
}

fn is_subtype(view: View, class: ClassId, of: u64) -> bool {
    view.find_class(of).is_ok_and(|of| view.vm.is_subtype(class, of))
}

impl Filter {
    /// Whether an event in `class` can pass.
    fn admits(&self, view: View, class: ClassId) -> bool {
        let file = view.vm.class(class).file.as_ref();
        match self {
            Filter::Subtype(of) => is_subtype(view, class, *of),
            Filter::Name(pattern, wanted) => matches(pattern, &view.vm.class(class).java_name()) == *wanted,
            Filter::Source(pattern) => {
                let source = file.and_then(|file| file.source_file());
                source.is_some_and(|source| matches(pattern, &mutf8::to_string(source)))
            }
            _ => true,
        }
    }

    fn passes(&mut self, view: View, it: &Subject) -> bool {
        match *self {
            Filter::Count(left) => {
                *self = Filter::Count(left.saturating_sub(1));
                left == 1
            }
            Filter::Thread(thread) => it.thread == thread,
            Filter::Location(at) => (at.method, at.offset) == (it.location.method, it.location.offset),
            Filter::Exception { class, caught, uncaught } => it.exception.is_none_or(|(thrown, is_caught)| {
                (if is_caught { caught } else { uncaught }) && (class == 0 || is_subtype(view, thrown, class))
            }),
            Filter::Field(id) => it.field.is_some_and(|field| view.field(field) == id),
            Filter::Instance(0) => it.instance.is_null(),
            Filter::Instance(identity) => !it.instance.is_null() && view.vm.heap.identity(it.instance) == identity,
            Filter::PlatformThread => {
                let thread = view.vm.thread_by_id(it.thread);
                thread.is_none_or(|thread| !view.vm.is_a(thread.object, "java/lang/BaseVirtualThread"))
            }
            _ => it.class.is_none_or(|class| self.admits(view, class)),
        }
    }
}

impl Request {
    /// Applies the filters in their order, so a count counts what has passed those before it.
    pub fn passes(&mut self, view: View, subject: &Subject) -> bool {
        self.filters.iter_mut().all(|filter| filter.passes(view, subject))
    }

    /// Whether an event in `class` can pass the filters, or be counted by one.
    pub fn admits(&self, view: View, class: ClassId) -> bool {
        let uncounted = self.filters.iter().take_while(|filter| !matches!(filter, Filter::Count(_)));
        uncounted.into_iter().all(|filter| filter.admits(view, class))
    }

    pub fn is_spent(&self) -> bool {
        self.filters.iter().any(|filter| matches!(filter, Filter::Count(0)))
    }

    pub fn location(&self) -> Option<Location> {
        self.filters.iter().find_map(|filter| if let Filter::Location(at) = filter { Some(*at) } else { None })
    }

    pub fn field(&self) -> Option<u64> {
        self.filters.iter().find_map(|filter| if let Filter::Field(id) = filter { Some(*id) } else { None })
    }
}

impl Debuggee<'_> {
    pub fn event_request(&mut self, command: u8, data: &mut Data) -> Reply {
        self.session.watched.clear();
        match command {
            1 => {
                let request = self.read_request(data)?;
                request.step.iter().for_each(|step| self.session.tracks.count_as_seen(step.thread));
                self.session.last_request = request.id;
                reply(self.session.requests.push_mut(request).id)
            }
            2 => {
                let cleared = (data.byte()?, data.int()?);
                self.session.requests.retain(|request| (request.kind, request.id) != cleared);
                DONE
            }
            3 => {
                self.session.requests.retain(|request| request.kind != kind::BREAKPOINT);
                DONE
            }
            _ => Err(Error::NotImplemented),
        }
    }

    fn read_request(&self, data: &mut Data) -> Result<Request> {
        use kind::*;
        let (kind, policy, mut step) = (data.byte()?, data.byte()?, None);
        let filters = data.list(|data| self.read_filter(data, &mut step))?;
        let request = Request { id: self.session.last_request + 1, kind, policy, filters, step };
        let is_complete = match kind {
            SINGLE_STEP => request.step.is_some(),
            BREAKPOINT => request.location().is_some(),
            FIELD_ACCESS | FIELD_MODIFICATION => request.field().is_some(),
            EXCEPTION | THREAD_START..=CLASS_UNLOAD | METHOD_ENTRY..=MONITOR_WAITED | VM_DEATH => true,
            _ => return Err(Error::InvalidEventType),
        };
        (is_complete && policy <= SUSPEND_ALL).then_some(request).ok_or(Error::IllegalArgument)
    }

    fn read_filter(&self, data: &mut Data, step: &mut Option<Step>) -> Result<Filter> {
        let ids = &self.session.ids;
        Ok(match data.byte()? {
            1 => Filter::Count(data.count().ok().filter(|&count| count > 0).ok_or(Error::InvalidCount)?),
            3 => Filter::Thread(self.thread(data.id()?)?.id),
            4 => Filter::Subtype(ids.type_by_id(data.id()?)?.id),
            modifier @ (5 | 6) => Filter::Name(data.string()?, modifier == 5),
            7 => {
                let at = data.location()?;
                let (holder, index) = ids.member(at.method)?;
                let file = holder.file.as_ref().ok_or(Error::InvalidLocation)?;
                let code = file.methods.get(index).and_then(|it| it.code.as_ref()).ok_or(Error::InvalidLocation)?;
                let bytecode = crate::model::classfile::Bytecode::decode(file.slice(code.code));
                u16::try_from(at.offset).ok().and_then(|pc| bytecode.index_of(pc)).ok_or(Error::InvalidLocation)?;
                Filter::Location(at)
            }
            8 => Filter::Exception { class: data.id()?, caught: data.byte()? != 0, uncaught: data.byte()? != 0 },
            9 => Filter::Field(data.id().and_then(|_| data.id())?),
            10 => {
                let thread = self.thread(data.id()?)?;
                *step = Some(Step::new(self.stepper.vm(), thread, data.int()?, data.int()?)?);
                Filter::Thread(thread.id)
            }
            11 => Filter::Instance(match data.id()? {
                0 => 0,
                id => Some(ids.home(id)?).filter(|home| home.0.is_none()).ok_or(Error::InvalidObject)?.1,
            }),
            12 => Filter::Source(data.string()?),
            13 => Filter::PlatformThread,
            _ => return Err(Error::NotImplemented),
        })
    }
}
