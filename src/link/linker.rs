//! The model's own loading, linking, resolution and selection, on a machine that runs no Java code.
//!
//! A procedure of the model stops short when it needs a task done, a class file, or the class library. The linker does
//! the task, supplies the file, and answers for the library with `null`. No class is initialized.

use super::cause::Cause;
use super::places::{Places, package};
use crate::model::classfile::{ClassFile, mutf8};
use crate::model::linking::*;
use crate::model::machine::*;
use crate::verify::Memo;
use anyhow::{Result, anyhow};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The most tasks that may wait for each other, as the derivation of a class waits for that of its superclass.
const MAX_DEPTH: usize = 1024;

/// How the names start of classes that the JDK refers to, and makes when it first needs them.
const GENERATED: &str = "java/lang/invoke/BoundMethodHandle$Species_";

/// Why something does not link.
#[derive(Clone)]
pub enum Failure {
    /// A VM would throw an error.
    Error(Arc<Cause>),
    /// It is no error of linking. Code that is not well formed is reported by verification.
    Stuck,
    /// There is no telling, for this reason.
    Unchecked(Arc<str>),
}

pub type Linked<T> = Result<T, Failure>;

#[derive(Clone)]
pub struct Linker<'a> {
    pub m: Machine,
    pub places: &'a Places<'a>,
    /// The loader of all classes outside the JDK. Those within are the bootstrap class loader's.
    pub application: LoaderId,
    modules: Arc<FxHashMap<&'a str, ModuleId>>,
    /// The class files that any copy of this linker has read.
    files: Arc<Memo<triomphe::Arc<ClassFile>>>,
    unloadable: FxHashMap<Name, Failure>,
    unlinkable: FxHashMap<ClassId, Failure>,
}

impl<'a> Linker<'a> {
    pub fn new(places: &'a Places<'a>) -> Result<Linker<'a>> {
        let (strict, preview) = (places.settings.strict, places.settings.preview);
        let choices = Choices { strict, preview, major_version: 44 + places.jdk.feature, ..Choices::default() };
        let mut m = Machine::clone(&State::new(choices, Arc::new(NoLibrary)));
        let mut add_module = |name: Option<&str>| {
            let (name, reads) = (name.map(|name| name.as_bytes().into()), Modules { all: true, ..Modules::default() });
            m.add_module(Ref::NULL, Module { name, reads, ..Module::default() })
        };
        let modules = Arc::new(places.modules.keys().map(|name| (&**name, add_module(Some(name)))).collect());
        let loader = Loader { built_in: true, unnamed_module: add_module(None), ..Loader::default() };
        let application = LoaderId(m.method_area.loaders.push(loader));
        let (files, unloadable, unlinkable) = Default::default();
        let mut linker = Linker { m, places, application, modules, files, unloadable, unlinkable };
        for name in FIRST_CLASSES {
            linker.load(name).map_err(|_| anyhow!("cannot load {name} from {}", places.jdk.home.display()))?;
        }
        Ok(linker)
    }

    /// The class that the application means by `name`.
    pub fn load(&mut self, name: &str) -> Linked<ClassId> {
        let (loader, name) = (self.application, mutf8::from_str(name));
        self.settle(|m| load(m, loader, &name))
    }

    /// Verifies and prepares a class and its supertypes.
    pub fn link(&mut self, class: ClassId) -> Linked<()> {
        self.settle(|m| link(m, class))
    }

    /// Applies the half of an instruction's rule that links.
    pub fn at<T>(&mut self, method: MethodId, pc: u32, half: impl Fn(Current) -> Attempt<T>) -> Linked<T> {
        self.settle(|m| half(Current { m, method, pc }))
    }

    /// The method that runs for a receiver of `class`.
    pub fn select(&mut self, selection: Selection, class: ClassId) -> Linked<MethodId> {
        self.settle(|m| selection.search(m, class))
    }

    /// Tries `procedure` until it has all that it needs.
    fn settle<T>(&mut self, procedure: impl Fn(&mut Machine) -> Attempt<T>) -> Linked<T> {
        loop {
            match procedure(&mut self.m) {
                Ok(result) => return Ok(result),
                Err(abrupt) => self.meet(*abrupt)?,
            }
        }
    }

    fn meet(&mut self, abrupt: Abrupt) -> Linked<()> {
        match abrupt {
            Abrupt::Raise(exception) => Err(self.failure(&exception)),
            Abrupt::Perform(task) => self.perform(task),
            Abrupt::Ask(Request::ClassFile(loader, name)) => match self.unloadable.get(&name) {
                Some(failure) => Err(failure.clone()),
                None => {
                    self.supply(loader, &name).inspect_err(|failure| _ = self.unloadable.insert(name, failure.clone()))
                }
            },
            Abrupt::Ask(Request::Library(..)) => {
                self.m.keep(Ref::NULL);
                if let Activation::Task(frame) = self.m.thread.frames.top_mut() {
                    frame.resume();
                }
                Ok(())
            }
            _ => Err(Failure::Stuck),
        }
    }

    pub fn failure(&self, exception: &Exception) -> Failure {
        let origin = |class: ClassId| self.places.origin(&mutf8::to_string(&self.m.class(class).name));
        Cause::of(&self.m, exception, &origin).map_or(Failure::Stuck, |cause| Failure::Error(Arc::new(cause)))
    }

    fn perform(&mut self, task: Task) -> Linked<()> {
        let depth = self.m.thread.frames.depth();
        match task {
            Task::Link(class, _) if let Some(failure) = self.unlinkable.get(&class) => return Err(failure.clone()),
            // A constant that is among its own arguments overflows the stack, which is no error of linking.
            Task::Resolve(..) if depth > MAX_DEPTH => return Err(Failure::Stuck),
            _ if depth > MAX_DEPTH + 1 => {
                return Err(Failure::Unchecked(format!("its supertypes are over {MAX_DEPTH} deep").into()));
            }
            Task::Initialize(class) => {
                self.m.update_class(class, |state| state.status = Status::Initialized);
                return Ok(());
            }
            _ => {}
        }
        let frame = TaskFrame { task: task.clone(), stage: Stage::Begun, kept: Vec::new() };
        self.m.thread.frames.push(Activation::Task(frame));
        let Err(failure) = self.settle(crate::model::step::continue_task) else { return Ok(()) };
        self.m.thread.frames.pop();
        match task {
            Task::DetermineNestHost(class) => {
                self.m.update_class(class, |state| state.nest_host = Some(class));
                return Ok(());
            }
            Task::Link(class, _) => _ = self.unlinkable.insert(class, failure.clone()),
            _ => {}
        }
        Err(failure)
    }

    fn supply(&mut self, loader: LoaderId, name: &Name) -> Linked<()> {
        let text = mutf8::to_string(name);
        let module = self.places.module_of(&text);
        if let Some(module) = &module {
            if loader != LoaderId::BOOT {
                let class = self.settle(|m| load(m, LoaderId::BOOT, name))?;
                return self.settle(|m| record_initiating_loader(m, loader, name, class));
            }
            self.define_package(module, package(&text));
        }
        let file = match self.files.get(name[..].into()) {
            Some(file) if module.is_some() == (loader == LoaderId::BOOT) => file,
            _ => {
                let found =
                    self.places.class(&text).map_err(|error| Failure::Unchecked(format!("{error:#}").into()))?;
                let Some(bytes) = found.filter(|_| module.is_some() == (loader == LoaderId::BOOT)) else {
                    if text.starts_with(GENERATED) {
                        return Err(Failure::Stuck);
                    }
                    return self.settle(|m| load_found_class(m, loader, name, None));
                };
                let parsed = parse(&self.m, loader, Some(name), bytes);
                let file = parsed.or_else(|abrupt| self.meet(*abrupt).and(Err(Failure::Stuck)))?;
                self.files.keep(name[..].into(), file)
            }
        };
        let derived = derive(&mut self.m, Derivation { loader, file, hidden: false, requested: false });
        derived.or_else(|abrupt| self.meet(*abrupt))
    }

    fn define_package(&mut self, module: &str, name: &str) {
        if self.m.loader(LoaderId::BOOT).packages.contains_key(name.as_bytes()) {
            return;
        }
        let targets =
            self.places.modules[module].exports.iter().find(|export| export.0 == name).map(|export| &export.1);
        let exported_to = Modules {
            all: targets.is_some_and(Vec::is_empty),
            all_unnamed: self.places.settings.added_exports.iter().any(|added| added == name),
            listed: targets.into_iter().flatten().filter_map(|target| self.modules.get(&**target).copied()).collect(),
        };
        let package = Package { module: self.modules[module], exported_to };
        self.m
            .method_area
            .loaders
            .update(LoaderId::BOOT.0, |boot| _ = boot.packages.insert(name.as_bytes().into(), package));
    }
}

/// The class library of a machine in which no code looks at an object, and no exception is made.
#[derive(Debug)]
struct NoLibrary;

impl Library for NoLibrary {
    fn get(&self, _: &Machine, _: Ref, _: Part) -> Value {
        Value::None
    }

    fn set(&self, _: &mut Machine, _: Ref, _: Part, _: Value) {}

    fn fill_string(&self, _: &mut Machine, _: Ref, _: &[u16]) {}

    fn code_units(&self, _: &Machine, _: Ref) -> Vec<u16> {
        Vec::new()
    }

    fn fill_mirror(&self, _: &mut Machine, _: Ref, _: ClassId) {}

    fn referent(&self, _: &ClassFile) -> Option<(Strength, Option<usize>)> {
        None
    }

    fn linker(&self, _: &[u8]) -> Option<crate::model::machine::Linker> {
        None
    }

    fn is_privileged(&self, _: &Machine, _: LoaderId, _: ClassId) -> bool {
        false
    }

    fn replaces(&self, _: &[u8], _: &[u8]) -> bool {
        false
    }

    fn carrier_while_waiting(&self, _: &Machine, thread: &Thread) -> Carrier {
        thread.carrier
    }

    fn word(&self, _: &Machine, _: &Reason) -> Option<String> {
        None
    }
}
