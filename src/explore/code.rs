//! What a search works out once about each method.

use super::liveness::{VARIABLES, liveness};
use super::modes::{Modes, fence_named};
use super::natives::Native;
use super::trust::{ACCESSORS, LibraryMethod, Mode, QUEUEING, REVEALING};
use crate::jdk::stack::is_of_program;
use crate::model::machine::*;
use crate::model::memory::Fence;
use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::rc::Rc;
use triomphe::Arc;

/// A method whose invocation the search takes note of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Landmark {
    #[default]
    None,
    ToString,
    ShowsObjects,
    Queueing,
    Revealing,
    DefaultHandler,
    PrintStackTrace,
    Fence(Fence),
}

/// Facts about a method. The default stands for a frame that has none.
#[derive(Default)]
pub struct Facts {
    /// Its class, which tells it from a method that got the same number on another path.
    class: Option<Arc<Class>>,
    /// A hash of its name, which is the same on every path.
    pub name: u64,
    pub is_of_program: bool,
    /// Whether it is the program's and has a source.
    pub is_written: bool,
    /// Its mode, unless that is its caller's.
    pub mode: Option<Mode>,
    pub is_thread_safe: bool,
    /// Whether it is part of `java.util.concurrent`.
    pub is_concurrent: bool,
    /// Whether it accesses a variable for its caller, and how, if it is a method of `Unsafe`.
    pub is_accessor: bool,
    pub modes: Option<Modes>,
    /// Whether it is a constructor of a class with `final` fields.
    pub freezes: bool,
    /// Whether it is part of an unmodifiable collection, which may be all that guards the program's objects in it.
    pub is_unmodifiable: bool,
    pub landmark: Landmark,
    pub native: Native,
    /// For each instruction, the local variables that may yet be read.
    live: OnceCell<Vec<u64>>,
}

impl Facts {
    fn of(m: &Machine, method: MethodId, inside_locks: bool) -> Facts {
        let (class, (name, descriptor)) = (m.class(m.method(method).class), m.signature(method));
        let (full, is_of_program) =
            (LibraryMethod(format!("{}.{name}", class.name())), is_of_program(m, m.method(method).class));
        let of_unsafe = full.0.strip_prefix("jdk/internal/misc/Unsafe.");
        let landmark = match &*full.0 {
            _ if let Some(fence) = of_unsafe.and_then(fence_named) => Landmark::Fence(fence),
            _ if full.is_in(QUEUEING) => Landmark::Queueing,
            _ if full.is_in(REVEALING) => Landmark::Revealing,
            "java/lang/ThreadGroup.uncaughtException" => Landmark::DefaultHandler,
            _ if name == "toString" => Landmark::ToString,
            _ if name == "printStackTrace" => Landmark::PrintStackTrace,
            _ if full.shows_objects() => Landmark::ShowsObjects,
            _ => Landmark::None,
        };
        // The name of a hidden class depends on how many were made before it.
        let stable = if class.hidden { (&b""[..], name, descriptor) } else { (&class.name[..], name, descriptor) };
        let is_native = !m.method(method).has_code && m.method(method).role != Role::SignaturePolymorphic;
        Facts {
            class: Some(class.clone()),
            name: rustc_hash::FxBuildHasher.hash_one(stable),
            is_of_program,
            is_written: is_of_program && !class.hidden,
            mode: if is_of_program { Some(Mode::Open) } else { full.mode(inside_locks) },
            is_thread_safe: !is_of_program && full.is_thread_safe(),
            is_concurrent: full.is_in(&["java/util/concurrent/*"]),
            is_accessor: !is_of_program && full.is_in(ACCESSORS),
            modes: of_unsafe.and_then(Modes::named),
            freezes: name == "<init>" && class.fields.iter().any(|it| it.flags.is_final() && !it.flags.is_static()),
            is_unmodifiable: full.is_in(&["java/util/ImmutableCollections*"]),
            landmark,
            native: if is_native { Native::of(&full) } else { Native::Private },
            live: OnceCell::new(),
        }
    }

    /// Whether `local` may be read before it is written, from where `frame` of this method is.
    pub fn is_live(&self, m: &Machine, frame: &Activation, local: usize) -> bool {
        let live =
            self.live.get_or_init(|| if self.class.is_some() { liveness(m, frame.method()) } else { Vec::new() });
        local >= VARIABLES || live.get(frame.pc() as usize).is_none_or(|live| live >> local & 1 == 1)
    }
}

/// The facts about the methods that have been met.
pub struct Methods {
    known: Vec<Option<Rc<Facts>>>,
    none: Rc<Facts>,
    inside_locks: bool,
}

impl Methods {
    pub fn new(inside_locks: bool) -> Methods {
        Methods { known: Vec::new(), none: Rc::default(), inside_locks }
    }

    /// The facts about `method` of `m`.
    pub fn facts(&mut self, m: &Machine, method: MethodId) -> &Rc<Facts> {
        if !method.is_declared() {
            return &self.none;
        }
        let place = method.0 as usize;
        if self.known.len() <= place {
            self.known.resize(place + 1, None);
        }
        let class = m.class(m.method(method).class);
        self.known[place].take_if(|facts| !facts.class.as_ref().is_some_and(|known| Arc::ptr_eq(known, class)));
        self.known[place].get_or_insert_with(|| Rc::new(Facts::of(m, method, self.inside_locks)))
    }
}
