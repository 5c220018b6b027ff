//! What the debugger makes and invokes. It happens on forks, so the program never sees it.
//!
//! Work on the program's own objects starts a new fork. Work on an object that a fork has made goes on there, so that
//! an iterator moves on. If the objects are from several forks, the first does the work of the others again.

use super::Debuggee;
use super::ids::{ForkId, Ids, View};
use super::wire::{Error, Result, Tagged};
use crate::jdk::{Errand, Vm};
use crate::model::machine::*;
use crate::model::step::Edit;
use crate::stepper::find_object;
use std::collections::BTreeMap;

/// The most forks that are kept while the program is suspended.
const MOST_FORKS: usize = 4096;

/// The most steps of an invoked method.
const MOST_STEPS: u64 = 500_000_000;

/// Something that the debugger asks for. Types, members and objects are given by their IDs.
#[derive(Clone)]
pub enum Work {
    String(String),
    Array { class: u64, length: usize },
    Mirror(u64),
    SetField { object: u64, field: u64, value: Tagged },
    SetComponents { array: u64, first: usize, values: Vec<Tagged> },
    Invoke { thread: ThreadId, method: u64, how: Dispatch, arguments: Vec<Tagged> },
}

/// Which method is invoked. Unless it is static or makes an object, its first argument is the receiver.
#[derive(Clone, Copy, PartialEq)]
pub enum Dispatch {
    Exact,
    Virtual,
    New,
}

impl Work {
    fn objects(&self) -> Vec<u64> {
        let (target, values) = match self {
            Work::SetField { object, value, .. } => (Some(*object), std::slice::from_ref(value)),
            Work::SetComponents { array, values, .. } => (Some(*array), &values[..]),
            Work::Invoke { arguments, .. } => (None, &arguments[..]),
            _ => (None, &[][..]),
        };
        let objects = values.iter().filter(|value| value.as_primitive().is_none() && value.bits != 0);
        target.into_iter().chain(objects.map(|value| value.bits)).collect()
    }

    fn class(&self) -> Option<u64> {
        match *self {
            Work::Array { class, .. } | Work::Mirror(class) => Some(class),
            Work::Invoke { method, .. } => Some(method >> 16),
            _ => None,
        }
    }
}

/// The result of some work, and what it has thrown instead.
type Outcome = (Value, Kind, Ref);

#[derive(Clone)]
struct Fork {
    id: ForkId,
    vm: Vm,
    /// The identity of the last object that it shares with the program.
    shared: u32,
    /// Its work so far, each with a number of its own and the ID of the object that it gave.
    done: im::Vector<(u64, Work, u64)>,
    /// The identities of its copies of other forks' objects.
    copies: im::HashMap<u64, u32>,
}

#[derive(Default)]
pub struct Forks {
    all: BTreeMap<ForkId, Fork>,
    /// How much work has been asked for.
    count: u64,
}

impl Fork {
    fn view<'a>(&'a self, ids: &'a Ids) -> View<'a> {
        View { vm: &self.vm, fork: Some((self.id, self.shared)), ids }
    }

    fn object(&self, ids: &Ids, id: u64) -> Result<Ref> {
        match (self.copies.get(&id), ids.home(id)) {
            (Some(&identity), _) => find_object(&self.vm, identity).ok_or(Error::InvalidObject),
            (_, Ok((None, identity))) if identity <= self.shared => ids.find(&self.vm, id),
            (_, Ok((Some(fork), _))) if fork == self.id => ids.find(&self.vm, id),
            _ => Err(Error::InvalidObject),
        }
    }

    fn values(&self, ids: &Ids, values: &[Tagged]) -> Result<Vec<Value>> {
        let value = |tagged: &Tagged| match tagged.as_primitive() {
            None if tagged.bits == 0 => Ok(Ref::NULL.into()),
            None => self.object(ids, tagged.bits).map(Value::from),
            Some(primitive) => Ok(primitive),
        };
        values.iter().map(value).collect()
    }

    fn run(&mut self, errand: Errand, returns: Kind) -> Result<Outcome> {
        match self.vm.run_errand(errand, MOST_STEPS) {
            Some(Ok(value)) => Ok((value, returns, Ref::NULL)),
            Some(Err(exception)) => Ok((returns.default_value(), returns, exception)),
            None => Err(Error::Internal),
        }
    }

    fn write(&mut self, ids: &Ids, places: impl IntoIterator<Item = Location>, values: &[Tagged]) -> Result<Outcome> {
        let values = self.values(ids, values)?;
        places.into_iter().zip(values).for_each(|(place, value)| self.vm.edit(Edit::Write(place, value)));
        Ok((Value::None, Kind::Void, Ref::NULL))
    }

    fn perform(&mut self, ids: &Ids, work: &Work) -> Result<Outcome> {
        let view = self.view(ids);
        let errand = match work {
            Work::String(text) => Errand::String(text.clone()),
            Work::Mirror(class) => Errand::Mirror(view.find_class(*class)?),
            Work::Array { class, length } => {
                let component = view.vm.class(view.find_class(*class)?).component.ok_or(Error::InvalidArray)?;
                if (component.kind().size() * length) as u64 > view.vm.choices.heap_size {
                    return Err(Error::OutOfMemory);
                }
                Errand::Array(component, *length)
            }
            Work::SetField { object, field, value } => {
                let variable = Location::of(self.object(ids, *object)?, view.find_field(*field)?);
                return self.write(ids, [variable], &[*value]);
            }
            Work::SetComponents { array, first, values } => {
                let array = self.object(ids, *array)?;
                return self.write(ids, (*first as u32..).map(|index| Location::Component(array, index)), values);
            }
            Work::Invoke { thread, method, how, arguments } => {
                let (thread, method) = (*thread, view.find_method(*method)?);
                let Method { class, flags, returns, .. } = *view.vm.method(method);
                let returns = if *how == Dispatch::New { Kind::Reference } else { returns };
                if flags.is_static() || *how == Dispatch::New {
                    let initialized = self.run(Errand::Initialize(thread, class), returns)?;
                    if !initialized.2.is_null() {
                        return Ok(initialized);
                    }
                }
                let call = match how {
                    Dispatch::Exact => Errand::Invoke,
                    Dispatch::Virtual => Errand::InvokeVirtual,
                    Dispatch::New => Errand::Construct,
                };
                return self.run(call(thread, method, self.values(ids, arguments)?), returns);
            }
        };
        self.run(errand, Kind::Reference)
    }

    /// Does the work of `other` that this has not done, to have its objects too.
    fn repeat(&mut self, ids: &Ids, other: &Fork) -> Result<()> {
        for entry @ (number, work, result) in &other.done {
            if self.done.iter().all(|done| done.0 != *number) {
                if let (Value::Reference(object), ..) = self.perform(ids, work)?
                    && !object.is_null()
                    && self.object(ids, *result).is_err()
                {
                    self.copies.insert(*result, self.vm.heap.identity(object));
                }
                self.done.push_back(entry.clone());
            }
        }
        Ok(())
    }
}

impl Forks {
    /// Lets go of all forks, and so of the objects that they have made.
    pub fn clear(&mut self, ids: &Ids) {
        if !std::mem::take(&mut self.all).is_empty() {
            ids.retain(|fork, _| fork.is_none());
        }
    }
}

impl Debuggee<'_> {
    /// The program as it is.
    pub fn view(&self) -> View<'_> {
        View { vm: self.stepper.vm(), fork: None, ids: &self.session.ids }
    }

    /// The program, and then the forks from the newest on.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        let forks = self.session.forks.all.values().rev().map(|fork| fork.view(&self.session.ids));
        [self.view()].into_iter().chain(forks)
    }

    /// An object, and the state that has it.
    pub fn object(&self, id: u64) -> Result<(View<'_>, Ref)> {
        let view = match self.session.ids.home(id)?.0 {
            Some(fork) => self.session.forks.all.get(&fork).ok_or(Error::InvalidObject)?.view(&self.session.ids),
            None => self.view(),
        };
        Ok((view, view.ids.find(view.vm, id)?))
    }

    /// A class, and a state that has it: by preference one in which it is prepared.
    pub fn class(&self, id: u64) -> Result<(View<'_>, ClassId)> {
        let found = || self.views().filter_map(|view| Some((view, view.find_class(id).ok()?)));
        let prepared = found().find(|(view, class)| super::types::is_prepared(view.vm, *class));
        prepared.or_else(|| found().next()).ok_or(Error::InvalidClass)
    }

    /// Does `work` on a fork. Gives its result and the exception that it has thrown, if any.
    pub fn perform(&mut self, work: Work) -> Result<(Tagged, Tagged)> {
        let (ids, vm, number) = (&self.session.ids, self.stepper.vm(), self.session.forks.count + 1);
        let mut homes = work.objects().into_iter().map(|id| Ok(ids.home(id)?.0)).collect::<Result<Vec<_>>>()?;
        if let Some(class) = work.class().filter(|&class| self.view().find_class(class).is_err()) {
            homes.push(self.class(class)?.0.fork.map(|(fork, _)| fork));
        }
        let mut homes =
            homes.into_iter().flatten().map(|id| self.session.forks.all.get(&id).ok_or(Error::InvalidObject));
        let mut fork = homes.next().transpose()?.cloned().unwrap_or_else(|| {
            let (done, copies) = Default::default();
            Fork { id: number, vm: vm.clone(), shared: vm.heap.last_identity(), done, copies }
        });
        homes.try_for_each(|other| fork.repeat(ids, other?))?;
        let (value, kind, thrown) = fork.perform(ids, &work)?;
        let (result, thrown) = (fork.view(ids).value(value, kind), fork.view(ids).object(thrown));
        fork.done.push_back((number, work, if kind == Kind::Reference { result.bits } else { 0 }));
        let forks = &mut self.session.forks;
        forks.count = number;
        forks.all.insert(fork.id, fork);
        if forks.all.len() > MOST_FORKS {
            forks.all.pop_first();
        }
        Ok((result, thrown))
    }
}
