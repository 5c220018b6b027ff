//! One of the two versions: its classes, and machines that have them.

use crate::Names;
use jvmspec_model::classfile::{ClassFile, MethodInfo, mutf8};
use jvmspec_model::linking::{link, resolve};
use jvmspec_model::machine::*;
use jvmspec_runtime::jdk::Vm;
use jvmspec_runtime::jdk::bench::{Bench, Halt};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use triomphe::Arc;

/// Class files by internal name.
pub type Classes = BTreeMap<String, Vec<u8>>;

/// Text of a class file. A lone surrogate stays apart from every other text.
pub(crate) fn text(bytes: &[u8]) -> String {
    let escaped = |unit: u16| format!("\\u{unit:04x}");
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\\') => text.into(),
        _ => char::decode_utf16(mutf8::to_utf16(bytes))
            .map(|it| match it {
                Ok('\\') => escaped('\\' as u16),
                Ok(c) => c.into(),
                Err(lone) => escaped(lone.unpaired_surrogate()),
            })
            .collect(),
    }
}

pub(crate) struct Version {
    /// Its classes, by their own names.
    pub files: BTreeMap<String, Arc<ClassFile>>,
    pub names: Names,
    /// A machine that has loaded none of them.
    pub fresh: Bench,
    /// A machine that links them, and runs none.
    pub linker: Bench,
    /// A machine on which some have run, so that it has less to do before the next run.
    pub warm: Bench,
    failed: FxHashMap<(ClassId, u16), String>,
}

impl Version {
    pub fn new(booted: &Vm, files: BTreeMap<String, Arc<ClassFile>>, names: Names) -> Version {
        let mut fresh =
            Bench::new(booted.clone(), files.iter().map(|it| (it.0.clone(), it.1.bytes().into())).collect());
        // The first call site would start this thread, and a run that starts a thread shows nothing.
        _ = fresh.perform(|c| c.library_class("jdk/internal/ref/CleanerFactory"));
        Version { files, names, linker: fresh.clone(), warm: fresh.clone(), fresh, failed: FxHashMap::default() }
    }

    /// The machine that links.
    pub fn m(&self) -> &Machine {
        &self.linker.vm
    }

    /// Does `work` on the machine that links, or says why it fails.
    fn linking<T>(&mut self, work: impl FnOnce(&mut Bench) -> Result<T, Halt>) -> Result<T, String> {
        let before = self.linker.clone();
        work(&mut self.linker).map_err(|halt| {
            let Halt::Threw(error) = halt else {
                self.linker = before;
                return "linking does not end".into();
            };
            let (m, error) = (self.m(), self.m().global(error));
            let message = Some(m.part::<Ref>(error, Part::Message)).filter(|it| !it.is_null());
            let message = message.map_or(String::new(), |message| m.string(message));
            format!("{}: {}", m.class(m.heap.class_of(error)).java_name(), message.lines().next().unwrap_or(""))
        })
    }

    pub fn load(&mut self, descriptor: &str) -> Result<ClassId, String> {
        self.linking(|bench| bench.load(descriptor))
    }

    /// Loads, verifies and prepares a class.
    pub fn link(&mut self, class: ClassId) -> Result<ClassId, String> {
        self.linking(|bench| bench.perform(|c| link(c, class).map(|()| class)))
    }

    pub fn resolve(&mut self, class: ClassId, index: u16) -> Result<Link, String> {
        match (self.m().link_of(class, index), self.failed.get(&(class, index))) {
            (_, Some(error)) => Err(error.clone()),
            (Link::Unresolved | Link::Failed(_), _) => self
                .linking(|bench| bench.perform(|c| resolve(c, class, index)))
                .inspect_err(|error| _ = self.failed.insert((class, index), error.clone())),
            (link, _) => Ok(link),
        }
    }

    /// Whether `class` of the machine `m` is one of this version's.
    pub fn has(&self, m: &Machine, class: ClassId) -> bool {
        m.class(class).loader != LoaderId::BOOT && self.files.contains_key(&text(&m.class(class).name))
    }

    pub fn class_name(&self, m: &Machine, class: ClassId) -> String {
        self.names.class(&text(&m.class(class).name))
    }

    pub fn method_name(&self, m: &Machine, method: MethodId) -> String {
        let (name, descriptor) = m.signature(method);
        self.names.member(&text(&m.class(m.method(method).class).name), &text(name), &text(descriptor))
    }

    pub fn field_name(&self, m: &Machine, field: Field) -> String {
        let (name, descriptor) = m.field_signature(field);
        self.names.member(&text(&m.class(field.class).name), &text(name), &text(descriptor))
    }

    pub fn declared_name(&self, file: &ClassFile, name: u16, descriptor: u16) -> String {
        self.names.member(&text(file.name()), &text(file.utf8(name)), &text(file.utf8(descriptor)))
    }

    /// Whether one of its classes declares the field that the first version calls `name`.
    pub fn has_field(&self, name: &str) -> bool {
        let class = self.names.own_descriptor(&crate::names::split_member(name).0);
        let declares = |file: &ClassFile| {
            file.fields.iter().any(|it| self.declared_name(file, it.name_index, it.descriptor_index) == name)
        };
        self.files.get(&class[1..class.len() - 1]).is_some_and(|file| declares(file))
    }

    /// The methods of a class file, by name.
    pub fn methods<'a>(&self, file: &'a ClassFile) -> BTreeMap<String, (usize, &'a MethodInfo)> {
        let named =
            |it: (usize, &'a MethodInfo)| (self.declared_name(file, it.1.name_index, it.1.descriptor_index), it);
        file.methods.iter().enumerate().map(named).collect()
    }

    /// The class of this version that declares a member which a reference names in `class`, if any does.
    pub fn declaring(&self, class: &str, name: &[u8], descriptor: &[u8]) -> Option<String> {
        let (mut rest, mut seen) = (vec![class.to_owned()], Vec::new());
        while let Some(class) = rest.pop() {
            let Some(file) = self.files.get(&class).filter(|_| !seen.contains(&class)) else { continue };
            if file.method(name, descriptor).is_some() || file.field(name, descriptor).is_some() {
                return Some(class);
            }
            rest.extend(file.interfaces.iter().chain([&file.super_class]).map(|&it| text(file.class_name(it))));
            seen.push(class);
        }
        None
    }
}
