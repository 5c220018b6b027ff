//! The command sets `ReferenceType`, `ClassType`, `ArrayType`, `InterfaceType`, `Method` and `ClassObjectReference`.

use super::forks::{Dispatch, Work};
use super::ids::{Type, View};
use super::wire::{DONE, Data, Error, Raw, Reply, Result, reply};
use super::{Debuggee, objects, variables};
use crate::model::classfile::{AccessFlags, Attributes, ClassFile, mutf8};
use crate::model::machine::*;
use crate::stepper::Place;

/// The bits of a class's status.
const VERIFIED_AND_PREPARED: i32 = 1 | 2;
const INITIALIZED: i32 = 4;
const FAILED: i32 = 8;

/// The bits by which a debugger knows a synthetic member.
const SYNTHETIC: i32 = 0xf000_0000_u32.cast_signed();

/// Whether `class` is one that a debugger is told of: an array class, or a class or interface that is linked.
pub fn is_prepared(m: &Machine, class: ClassId) -> bool {
    let is_there = m.class(class).file.is_some() || m.class(class).component.is_some();
    is_there && !matches!(m.status(class), Status::Loaded | Status::Unlinkable(_))
}

pub fn status(m: &Machine, class: ClassId) -> i32 {
    match m.status(class) {
        _ if m.class(class).file.is_none() => 0,
        Status::Loaded | Status::Unlinkable(_) => 0,
        Status::Linked | Status::BeingInitialized(_) => VERIFIED_AND_PREPARED,
        Status::Initialized => VERIFIED_AND_PREPARED | INITIALIZED,
        Status::Erroneous(..) => VERIFIED_AND_PREPARED | FAILED,
    }
}

/// The generic signature in `attributes`, or else nothing.
pub fn generic(file: &ClassFile, attributes: Attributes) -> String {
    file.signature(attributes).map(|text| mutf8::to_string(text)).unwrap_or_default()
}

/// The fields or the methods of a type.
fn members(of: &Type, methods: bool, with_generic: bool) -> Reply {
    let Some(file) = &of.file else { return reply(0) };
    let all: Vec<_> = match methods {
        true => {
            file.methods.iter().map(|it| (it.access_flags, it.name_index, it.descriptor_index, it.attributes)).collect()
        }
        false => {
            file.fields.iter().map(|it| (it.access_flags, it.name_index, it.descriptor_index, it.attributes)).collect()
        }
    };
    let text = |index| mutf8::to_string(file.utf8(index));
    let describe = |(index, (flags, name, descriptor, attributes)): (usize, (AccessFlags, _, _, _))| {
        let is_synthetic = flags.is_synthetic() || file.attribute(attributes, "Synthetic").is_some();
        let modifiers = i32::from(flags.0) | if is_synthetic { SYNTHETIC } else { 0 };
        (of.member(index), (text(name), text(descriptor)), with_generic.then(|| generic(file, attributes)), modifiers)
    };
    reply(Vec::from_iter(all.into_iter().enumerate().map(describe)))
}

/// The entries of the constant pool as the file has them. Only items of fixed sizes lie between them and the first
/// table of attributes (JVMS §4.1).
fn constant_pool(file: &ClassFile) -> &[u8] {
    let (table, between) = match (file.fields.first(), file.methods.first()) {
        (Some(field), _) => (field.attributes, 10),
        (None, Some(method)) => (method.attributes, 12),
        (None, None) => (file.attributes, 6),
    };
    &file.bytes()[10..table.span().range().start - between - 2 * file.interfaces.len() - 8]
}

impl Debuggee<'_> {
    /// The prepared classes that pass `test`, each once: the program's, and those that only a fork has loaded.
    pub fn classes(&self, test: impl Fn(View, ClassId) -> bool) -> Vec<(View<'_>, ClassId)> {
        let (mut seen, program) = (rustc_hash::FxHashSet::default(), self.view().vm);
        let is_new = |view: View, class: ClassId| {
            view.fork.is_none() || program.classes().nth(class.0 as usize).is_none_or(|it| !is_prepared(program, it))
        };
        let all = self.views().flat_map(|view| view.vm.classes().map(move |class| (view, class)));
        let all = all.filter(|&(view, class)| is_new(view, class) && is_prepared(view.vm, class) && test(view, class));
        all.filter(|&(view, class)| seen.insert(view.class(class))).collect()
    }

    pub fn reference_type(&mut self, command: u8, data: &mut Data) -> Reply {
        let it = self.session.ids.type_by_id(data.id()?)?;
        let file = it.file.as_ref().ok_or(Error::AbsentInformation);
        let text = |bytes: Option<&[u8]>| reply(mutf8::to_string(bytes.ok_or(Error::AbsentInformation)?));
        match command {
            1 => reply(&*it.signature),
            2 => self.class(it.id).and_then(|(view, class)| {
                reply(view.id(view.vm.global(view.vm.loader(view.vm.class(class).loader).object)))
            }),
            3 => reply(i32::from(it.modifiers)),
            4 | 5 | 14 | 15 => members(&it, command % 10 == 5, command > 10),
            6 => self
                .class(it.id)
                .and_then(|(view, _)| reply(data.list(|data| objects::field(view, Ref::NULL, data.id()?))?)),
            7 => text(file?.source_file().map(|name| &**name)),
            8 => {
                let prefix = format!("{}$", it.signature.trim_end_matches(';'));
                let is_member =
                    |name: &str| !name.contains('$') && !name.trim_end_matches(';').bytes().all(|c| c.is_ascii_digit());
                let nested = self.classes(|view, class| {
                    super::ids::signature(view.vm, class).strip_prefix(&prefix).is_some_and(is_member)
                });
                reply(Vec::from_iter(nested.into_iter().map(|(view, class)| view.class(class))))
            }
            9 => reply(self.class(it.id).map_or(0, |(view, class)| status(view.vm, class))),
            10 => reply(it.interfaces.clone()),
            11 => reply(self.perform(Work::Mirror(it.id))?.0.bits),
            12 => text(file?.attribute(file?.attributes, "SourceDebugExtension")),
            13 => reply((&*it.signature, file.map(|file| generic(file, file.attributes)).unwrap_or_default())),
            16 => self.live_objects(data.count()?, |view, object| view.class(view.vm.heap.class_of(object)).1 == it.id),
            17 => reply((i32::from(file?.major_version), i32::from(file?.minor_version))),
            18 => reply((file?.constant_pool.len(), constant_pool(file?).len(), Raw(constant_pool(file?)))),
            19 => self.class(it.id).and_then(|(view, class)| {
                reply(view.id(view.vm.global(view.vm.module(view.vm.class(class).module).object)))
            }),
            _ => Err(Error::NotImplemented),
        }
    }

    pub fn class_type(&mut self, command: u8, data: &mut Data) -> Reply {
        let it = self.session.ids.type_by_id(data.id()?)?;
        match command {
            1 => reply(it.superclass),
            2 => {
                for _ in 0..data.count()? {
                    let field = self.view().find_field(data.id()?)?;
                    let place = field.flags.is_static().then_some(Place::Static(field)).ok_or(Error::InvalidField)?;
                    self.set(place, data.untagged(field.kind.letter())?)?;
                }
                DONE
            }
            3 => self.invoke_on_type(Dispatch::Exact, data),
            4 => self.invoke_on_type(Dispatch::New, data),
            _ => Err(Error::NotImplemented),
        }
    }

    /// Invokes a static method or a constructor.
    pub fn invoke_on_type(&mut self, how: Dispatch, data: &mut Data) -> Reply {
        let (thread, method) = (self.invoking_thread(data.id()?)?, data.id()?);
        reply(self.perform(Work::Invoke { thread, method, how, arguments: data.list(Data::tagged)? })?)
    }

    pub fn new_array(&mut self, data: &mut Data) -> Reply {
        reply(self.perform(Work::Array { class: data.id()?, length: data.count()? })?.0)
    }

    pub fn method(&self, command: u8, data: &mut Data) -> Reply {
        let (holder, index) = data.id().and_then(|_| self.session.ids.member(data.id()?))?;
        let file = holder.file.as_ref().ok_or(Error::InvalidMethod)?;
        let method = file.methods.get(index).ok_or(Error::InvalidMethod)?;
        match (command, &method.code) {
            (1, Some(code)) => {
                let lines = Vec::from_iter(file.line_numbers(code).map(|(pc, line)| (i64::from(pc), i32::from(line))));
                reply((0_i64, file.slice(code.code).len() as i64 - 1, lines))
            }
            (1, None) => reply((-1_i64, -1_i64, 0)),
            (2 | 5, Some(code)) => variables::table(file, method, code, command == 5),
            (2 | 5, None) => {
                Err(if method.access_flags.is_native() { Error::NativeMethod } else { Error::AbsentInformation })
            }
            (3, code) => reply(code.as_ref().map(|code| file.slice(code.code).to_vec()).unwrap_or_default()),
            // No class is ever redefined, so no method is obsolete.
            (4, _) => reply(false),
            _ => Err(Error::NotImplemented),
        }
    }

    pub fn reflected_type(&self, data: &mut Data) -> Reply {
        let (view, mirror) = self.instance(data.id()?, "java/lang/Class", Error::InvalidObject)?;
        reply(view.class(view.vm.mirrored(mirror)))
    }

    /// An object that must be an instance of a class of the library.
    pub fn instance(&self, id: u64, class: &str, otherwise: Error) -> Result<(View<'_>, Ref)> {
        Some(self.object(id)?).filter(|(view, object)| view.vm.is_a(*object, class)).ok_or(otherwise)
    }
}
