//! What a turn reads and writes, and where two turns conflict.

use crate::jdk::report::field_name;
use crate::jdk::stack::Site;
use crate::model::machine::*;
use crate::model::memory::Mode;
use rustc_hash::FxHashMap;

/// Something that threads can share. An object is known by its identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    /// The field at an offset in an object, or the component at an index.
    Heap(u32, u32),
    Static(u32),
    Monitor(u32),
    WaitSet(u32),
    /// What ends the waiting of the thread that this `Thread` stands for.
    Permit(u32),
    Initialization(ClassId),
    /// Standard output and the ending: what makes an outcome.
    Outcome,
    Clock,
    /// The order of full fences.
    Fences,
    /// What each thread is doing.
    Activities,
    /// Files, memory outside the heap and all else that native code keeps.
    World,
}

impl Place {
    /// The place of a shared variable.
    pub fn of(m: &Machine, location: Location) -> Place {
        match location {
            Location::Static(field) => Place::Static(field.offset),
            Location::Field(object, Field { offset: part, .. }) | Location::Component(object, part) => {
                Place::Heap(m.heap.identity(object), part)
            }
            Location::Local(_) | Location::Operand(_) => unreachable!("a frame is not shared"),
        }
    }

    /// The same place with another number for its object, if there is one.
    pub fn renamed(mut self, name: &dyn Fn(u32) -> Option<u32>) -> Option<Place> {
        if let Place::Heap(object, _) | Place::Monitor(object) | Place::WaitSet(object) | Place::Permit(object) =
            &mut self
        {
            *object = name(*object)?;
        }
        Some(self)
    }

    /// The identity of the object that it belongs to, or 0.
    pub fn object(self) -> u32 {
        match self {
            Place::Heap(object, _) | Place::Monitor(object) | Place::WaitSet(object) | Place::Permit(object) => object,
            _ => 0,
        }
    }
}

/// How a place is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    /// A change whose order among others of its kind makes no difference.
    Advance,
}

/// A variable that a data race can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Field(Field),
    /// A component of an array of this class.
    Component(ClassId),
}

impl Variable {
    pub fn field(self) -> Option<Field> {
        if let Variable::Field(field) = self { Some(field) } else { None }
    }

    pub fn kind(self, m: &Machine) -> Kind {
        match self {
            Variable::Field(field) => field.kind,
            Variable::Component(array) => m.class(array).component.map_or(Kind::Void, ClassId::kind),
        }
    }

    pub fn name(self, m: &Machine) -> String {
        match self {
            Variable::Field(field) => field_name(m, field),
            Variable::Component(array) => format!("a component of {}", type_name(&m.descriptor_of(array))),
        }
    }
}

/// What an access means for the happens-before order (JLS §17.4.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Nothing, and a race on it is not the program's.
    None,
    /// It is the program's, and the memory model decides.
    Watched(Variable, Mode),
    Acquire,
    Release,
    AcquireAndRelease,
    Start(ThreadId),
}

impl Order {
    /// The order of an access on which no race is reported.
    pub fn of(how: Use, synchronizes: bool) -> Order {
        match how {
            _ if !synchronizes => Order::None,
            Use::Read => Order::Acquire,
            _ => Order::Release,
        }
    }
}

/// One use of a place.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub place: Place,
    pub how: Use,
    pub order: Order,
    /// Names the operation that it is part of, by its instruction and how the program came to call that.
    pub point: u64,
    pub site: Site,
    /// The newest invocation of a method of the program.
    pub caller: Site,
}

impl Access {
    /// Whether it is in a data race with `other`, if they conflict and nothing orders them.
    pub fn can_race_with(&self, other: &Access) -> bool {
        let (Order::Watched(variable, mode), Order::Watched(_, others)) = (self.order, other.order) else {
            return false;
        };
        mode.min(others) == Mode::Plain && variable.field().is_none_or(|field| !field.flags.is_final())
    }
}

/// The accesses of one turn to places that other turns from the same state can reach.
pub struct Footprint<'a> {
    accesses: &'a [Access],
    /// For each place, the first access of each [`Use`].
    firsts: FxHashMap<Place, [u32; 3]>,
}

impl<'a> Footprint<'a> {
    pub fn new(accesses: &'a [Access]) -> Footprint<'a> {
        let mut firsts = FxHashMap::with_capacity_and_hasher(accesses.len().min(256), Default::default());
        for (index, access) in (0..).zip(accesses) {
            let first = &mut firsts.entry(access.place).or_insert([u32::MAX; 3])[access.how as usize];
            *first = index.min(*first);
        }
        Footprint { accesses, firsts }
    }

    /// The first access of this turn that conflicts with any of `other`, and the first there that it conflicts with.
    /// Nothing orders what comes before them, so some interleaving has the two next to each other.
    pub fn first_conflict(&self, other: &Footprint<'a>) -> Option<(&'a Access, &'a Access)> {
        self.accesses.iter().find_map(|access| {
            let [read, write, advance] = *other.firsts.get(&access.place)?;
            let first = match access.how {
                Use::Read => write.min(advance),
                Use::Write => write.min(advance).min(read),
                Use::Advance => write.min(read),
            };
            Some((access, other.accesses.get(first as usize)?))
        })
    }
}
