//! The command sets `ObjectReference`, `StringReference`, `ArrayReference`, `ClassLoaderReference` and `ModuleReference`.

use super::Debuggee;
use super::forks::{Dispatch, Work};
use super::ids::View;
use super::wire::{DONE, Data, Error, Reply, Result, Tagged, Untagged, reply};
use crate::jdk::Vm;
use crate::model::machine::*;
use crate::stepper::{Datum, Place};

/// The option of an invocation that turns off dynamic dispatch.
const NONVIRTUAL: i32 = 2;

fn place_of(view: View, object: Ref, id: u64) -> Result<(Place, Field)> {
    let field = view.find_field(id)?;
    match field.flags.is_static() {
        true => Ok((Place::Static(field), field)),
        false if !object.is_null() && view.vm.is_subtype(view.vm.heap.class_of(object), field.class) => {
            Ok((Place::Field(view.vm.heap.identity(object), field), field))
        }
        false => Err(Error::InvalidField),
    }
}

/// The value of a field, which is static if `object` is `null`.
pub fn field(view: View, object: Ref, id: u64) -> Result<Tagged> {
    let (place, field) = place_of(view, object, id)?;
    Ok(view.value(place.get_in(view.vm, object).unwrap_or(field.kind.default_value()), field.kind))
}

/// The text of a `String`. One that is `null` or not yet constructed has none.
pub fn text(m: &Machine, string: Ref) -> String {
    if string.is_null() || m.get::<Ref>(string, "value").is_null() { String::new() } else { m.string(string) }
}

impl Debuggee<'_> {
    /// Changes a variable of the program. Of what a fork has made, only a string can be given to it.
    pub fn set(&mut self, place: Place, value: Tagged) -> Result<()> {
        let datum = match value.as_primitive() {
            Some(primitive) => Datum::of(self.stepper.vm(), primitive).or(Err(Error::TypeMismatch))?,
            None if value.bits == 0 => Datum::Null,
            None => match self.object(value.bits)? {
                (View { fork: None, vm, .. }, object) => Datum::Object(vm.heap.identity(object)),
                (View { vm, .. }, object) if vm.is_a(object, "java/lang/String") => Datum::Text(text(vm, object)),
                _ => return Err(Error::InvalidObject),
            },
        };
        self.stepper.set(place, datum).or(Err(Error::TypeMismatch))?;
        self.follow_branch();
        Ok(())
    }

    /// A copy of the program's state without its garbage.
    pub fn collected(&self) -> Vm {
        let mut copy = self.stepper.vm().clone();
        copy.collect();
        copy
    }

    /// The reachable objects that pass `test`: at most `limit`, unless that is 0.
    pub fn live_objects(&self, limit: usize, test: impl Fn(View, Ref) -> bool) -> Reply {
        let view = View { vm: &self.collected(), ..self.view() };
        let found =
            view.vm.objects().filter(|&object| test(view, object)).take(if limit == 0 { usize::MAX } else { limit });
        reply(Vec::from_iter(found.map(|object| view.object(object))))
    }

    pub fn object_reference(&mut self, command: u8, data: &mut Data) -> Reply {
        let id = data.id()?;
        let found = self.object(id);
        if command == 9 {
            return reply(found.is_err());
        }
        let (view, object) = found?;
        match command {
            1 => reply(view.class(view.vm.heap.class_of(object))),
            2 => reply(data.list(|data| field(view, object, data.id()?))?),
            3 => {
                let (is_own, changes) = (
                    view.fork.is_none(),
                    data.list(|data| {
                        let member = data.id()?;
                        let (place, field) = place_of(view, object, member)?;
                        Ok((place, member, data.untagged(field.kind.letter())?))
                    })?,
                );
                for (place, field, value) in changes {
                    if is_own {
                        self.set(place, value)?
                    } else {
                        _ = self.perform(Work::SetField { object: id, field, value })?
                    }
                }
                DONE
            }
            5 => monitor(view, object),
            6 => {
                let (thread, _, method) = (self.invoking_thread(data.id()?)?, data.id()?, data.id()?);
                let mut arguments = data.list(Data::tagged)?;
                let (holder, index) = self.session.ids.member(method)?;
                let declared =
                    holder.file.as_ref().and_then(|file| file.methods.get(index)).ok_or(Error::InvalidMethod)?;
                let is_static = declared.access_flags.is_static();
                arguments.splice(..0, (!is_static).then_some(Tagged { tag: b'L', bits: id }));
                let how = if is_static || data.int()? & NONVIRTUAL != 0 { Dispatch::Exact } else { Dispatch::Virtual };
                reply(self.perform(Work::Invoke { thread, method, how, arguments })?)
            }
            // Nothing is collected while the program is suspended. Once it runs, the debugger must not change what is.
            7 | 8 => DONE,
            10 => {
                let identity = view.fork.is_none().then(|| view.vm.heap.identity(object));
                self.live_objects(data.count()?, |View { vm, .. }, other| {
                    vm.references_in(other).any(|it| !it.is_null() && Some(vm.heap.identity(it)) == identity)
                })
            }
            _ => Err(Error::NotImplemented),
        }
    }

    pub fn string_value(&self, data: &mut Data) -> Reply {
        let (view, string) = self.instance(data.id()?, "java/lang/String", Error::InvalidString)?;
        reply(text(view.vm, string))
    }

    pub fn array_reference(&mut self, command: u8, data: &mut Data) -> Reply {
        let id = data.id()?;
        let (view, array) = self.object(id)?;
        let kind = view.vm.class(view.vm.heap.class_of(array)).component.ok_or(Error::InvalidArray)?.kind();
        let (length, identity) = (view.vm.heap.length(array), view.vm.heap.identity(array));
        let mut range = || {
            let first =
                usize::try_from(data.int()?).ok().filter(|&first| first <= length).ok_or(Error::InvalidIndex)?;
            let count = match data.int()? {
                -1 => Some(length - first),
                count => usize::try_from(count).ok().filter(|count| first + count <= length),
            };
            Ok(first..first + count.ok_or(Error::InvalidLength)?)
        };
        match command {
            1 => reply(length),
            2 => {
                let values = range()?.filter_map(|index| Place::Component(identity, index).get_in(view.vm, array));
                let values = values.map(|value| view.value(value, kind));
                match kind {
                    Kind::Reference => reply((b'L', Vec::from_iter(values))),
                    _ => reply((kind.letter(), Vec::from_iter(values.map(Untagged)))),
                }
            }
            3 => {
                let range = range()?;
                let values = range.clone().map(|_| data.untagged(kind.letter())).collect::<Result<Vec<_>>>()?;
                if view.fork.is_some() {
                    return self.perform(Work::SetComponents { array: id, first: range.start, values }).and(DONE);
                }
                range
                    .zip(values)
                    .try_for_each(|(index, value)| self.set(Place::Component(identity, index), value))
                    .and(DONE)
            }
            _ => Err(Error::NotImplemented),
        }
    }

    /// The classes that a loader is known to give: those that it has loaded or, to spare the debugger from loading one
    /// of the library's again, the bootstrap loader has, and arrays of these.
    pub fn visible_classes(&self, data: &mut Data) -> Reply {
        let (home, loader) = self.instance(data.id()?, "java/lang/ClassLoader", Error::InvalidClassLoader)?;
        let identity = home.vm.heap.identity(loader);
        let loader = loaders(home.vm).find(|&each| {
            let object = home.vm.global(home.vm.loader(each).object);
            !object.is_null() && home.vm.heap.identity(object) == identity
        });
        let visible = self.classes(|View { vm, .. }, class| {
            let element = vm.element_type(class);
            let loaded = loaders(vm)
                .find(|&each| Some(each) == loader)
                .and_then(|it| vm.loader(it).classes.get(&vm.class(element).name));
            loaded.map_or(vm.class(element).loader == LoaderId::BOOT && !vm.class(element).hidden, |&it| it == element)
        });
        reply(Vec::from_iter(visible.into_iter().map(|(view, class)| view.class(class))))
    }

    pub fn module_reference(&self, command: u8, data: &mut Data) -> Reply {
        let (view, module) = self.instance(data.id()?, "java/lang/Module", Error::InvalidModule)?;
        match command {
            1 => reply(text(view.vm, view.vm.get(module, "name"))),
            2 => reply(view.id(view.vm.get(module, "loader"))),
            _ => Err(Error::NotImplemented),
        }
    }
}

fn loaders(m: &Machine) -> impl Iterator<Item = LoaderId> {
    (0..m.method_area.loaders.count()).map(LoaderId)
}

/// The owner of the monitor of `object`, how often that has entered it, and the threads in its wait set.
fn monitor(view: View, object: Ref) -> Reply {
    let owner = view.vm.heap.owner(object).and_then(|owner| view.vm.thread_by_id(owner));
    let entries = owner.iter().flat_map(|owner| &owner.locks).filter(|lock| lock.object == object && !lock.undone);
    let waiting =
        view.vm.threads().filter(|thread| matches!(thread.activity, Activity::Waiting(on, _) if on == object));
    let waiting = Vec::from_iter(waiting.map(|thread| view.id(thread.object)));
    reply((owner.map_or(0, |owner| view.id(owner.object)), entries.count(), waiting))
}
