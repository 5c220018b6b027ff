//! What rules ask about objects and do with them.

use super::path::*;
use super::side::{Results, Side};
use super::{Failure, Proving};
use crate::graph::*;
use crate::version::text;
use jvmspec_model::instructions::{Object, Question, Variable};
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::{ClassId, Fault, Kind, LoaderId, Role};
use jvmspec_terms::{Event, Term};

pub const STRING: &str = "Ljava/lang/String;";

/// Marks the class of an exception that the machine has raised.
const RAISED: &str = "raised ";

impl Side<'_> {
    /// Does what `event` asks for, unless that is an action.
    pub fn use_object(&mut self, path: &mut Path, event: Event, results: &mut Results) -> Proving<Option<Action>> {
        Ok(match event {
            Event::Initialize(class) => self.initialization(path, class),
            Event::Read(variable, _) => {
                let (place, volatile) = self.place(variable, results);
                results.push(self.graph.read(path.heap, place));
                volatile.map(|descriptor| self.volatile("read", place, vec![place.object], &descriptor))
            }
            Event::Write(variable, value) => {
                let ((place, volatile), value) = (self.place(variable, results), self.value(value.word, results));
                if volatile.is_none() {
                    path.heap = self.graph.write(path.heap, place, value);
                }
                volatile.map(|_| self.volatile("write", place, vec![place.object, value], "V"))
            }
            Event::Obtain(object, _) => {
                let object = self.obtain(path, object, results);
                results.push(object);
                None
            }
            Event::EnterMonitor(_) | Event::ExitMonitor(_) if path.frames.len() > 1 => {
                return Err(Failure::Open("a callee that is looked into uses a monitor".into(), None));
            }
            Event::EnterMonitor(object) => Some(Action {
                throws: false,
                ..Action::new("enter a monitor".into(), vec![self.value(object, results)], "V")
            }),
            Event::ExitMonitor(object) => {
                Some(Action::new("exit a monitor".into(), vec![self.value(object, results)], "V"))
            }
            other => unreachable!("{other:?} is about no object"),
        })
    }

    fn volatile(&self, verb: &str, place: Place, operands: Vec<Id>, result: &str) -> Action {
        Action {
            throws: false,
            ..Action::new(format!("{verb} the volatile {}", self.graph.text(place.key)), operands, result)
        }
    }

    /// Others can see that a class is initialized only if that runs an initializer from outside the JDK.
    fn initialization(&self, path: &Path, class: ClassId) -> Option<Action> {
        let m = self.version.m();
        let has_begun = |class| {
            let mut running = path.frames.iter().flat_map(|frame| m.ancestry(m.method(frame.method).class));
            running.any(|it| it == class) || self.initialized.contains(&self.version.class_name(m, class))
        };
        let has_initializer = |&class: &ClassId| {
            m.class(class).loader != LoaderId::BOOT
                && m.class(class).methods().any(|method| m.method(method).role == Role::ClassInitialization)
        };
        let mut involved = m.ancestry(class).chain(m.class(class).superinterfaces.iter().copied());
        if has_begun(class) || !involved.any(|it| has_initializer(&it) && !has_begun(it)) {
            return None;
        }
        let name = self.version.class_name(m, class);
        let action = Action::new(format!("initialize {name}"), Vec::new(), "V");
        Some(Action { initializes: Some(name), then: Then::Retry(None), ..action })
    }

    /// The place of a variable, and its descriptor if it is volatile.
    fn place(&mut self, variable: Variable<Term>, results: &Results) -> (Place, Option<String>) {
        let (object, field) = match variable {
            Variable::Static(field) => (NULL, field),
            Variable::Field(object, field) => (self.value(object.0, results), field),
            Variable::Component(array, index, kind) => {
                let (object, index) = (self.value(array.0, results), self.value(index.0, results));
                return (Place { key: self.graph.key(kind.name()), kind, object, index }, None);
            }
        };
        let m = self.version.m();
        let (key, descriptor) = (self.graph.key(&self.version.field_name(m, field)), text(m.field_signature(field).1));
        self.knowledge.declared.insert(Op::Read(key, field.kind), descriptor.clone());
        (Place { key, kind: field.kind, object, index: NULL }, field.flags.is_volatile().then_some(descriptor))
    }

    fn obtain(&mut self, path: &mut Path, object: Object<Term>, results: &Results) -> Id {
        let m = self.version.m();
        let (descriptor, counts) = match object {
            Object::Instance(class) => (text(&m.descriptor_of(class)), Vec::new()),
            Object::Array(component, count) => (format!("[{}", text(&m.descriptor_of(component))), vec![count]),
            Object::Arrays(component, counts) => (format!("[{}", text(&m.descriptor_of(component))), counts),
            Object::Mirror(class) => {
                return self.literal(&format!("class {}", self.version.class_name(m, class)), "Ljava/lang/Class;");
            }
            Object::Resolved(string) => {
                return self.string(&text(&jvmspec_model::classfile::mutf8::from_utf16(&m.utf16(m.global(string)))));
            }
        };
        let counts: Vec<Id> = counts.into_iter().map(|count| self.value(count.0, results)).collect();
        self.make(path, "", &descriptor, counts.len() < 2, &counts)
    }

    /// The string constant with this content.
    pub fn string(&mut self, content: &str) -> Id {
        self.literal(&format!("\"{content}"), STRING)
    }

    fn literal(&mut self, name: &str, descriptor: &str) -> Id {
        let op = Op::Literal(self.graph.key(name));
        self.knowledge.declared.insert(op, descriptor.into());
        self.graph.make(op, Sort::Name, &[])
    }

    /// A new object. It is the other version's too if that has made as many of the same `purpose` and class.
    pub fn make(&mut self, path: &mut Path, purpose: &str, descriptor: &str, is_blank: bool, parts: &[Id]) -> Id {
        let class = self.graph.key(&format!("{purpose}{}", self.version.names.descriptor(descriptor)));
        let op = Op::New {
            time: self.time,
            number: path.made.iter().filter(|&&it| it == class).count() as u32,
            class,
            is_blank,
        };
        path.made.push(class);
        self.knowledge.declared.insert(op, descriptor.into());
        self.graph.make(op, Sort::Name, parts)
    }

    pub fn raise_if(&mut self, path: &mut Path, condition: Id, class: Fault) -> Proving {
        let Some(mut raising) = self.split(path, condition) else { return Ok(()) };
        let exception = self.make(&mut raising, RAISED, &format!("L{};", String::from(class)), false, &[]);
        self.throw(raising, exception)?.into_iter().try_for_each(|path| self.go_on(path))
    }

    /// Of an exception that the machine has raised, only the class counts.
    pub fn as_seen_outside(&mut self, exception: Id) -> Id {
        self.graph.map_choices(exception, &mut |graph, it| match graph.node(it).op {
            Op::New { class, .. } if graph.text(class).starts_with(RAISED) => {
                graph.make(Op::Literal(class), Sort::Name, &[])
            }
            _ => it,
        })
    }

    pub fn answer(&mut self, question: Question, object: Id, other: Id) -> Id {
        match question {
            Question::IsInstance(class) => self.is_instance(object, class),
            Question::Length => self.graph.map_choices(object, &mut |graph, array| match graph.node(array) {
                Node { op: Op::New { class, .. }, parts, .. } if graph.text(*class).starts_with('[') => parts[0],
                _ => graph.function("length", Sort::Int, &[array]),
            }),
            Question::HasComponents(kind) => match self.declared(object).as_deref().and_then(|it| it.strip_prefix('['))
            {
                Some(component) => self.graph.constant(Sort::Truth, (Kind::of(component.as_bytes()) == kind).into()),
                None => self.graph.function(&format!("has {} components", kind.name()), Sort::Truth, &[object]),
            },
            Question::CanHold => self.graph.function("can hold", Sort::Truth, &[object, other]),
            Question::Class => self.graph.function("class", Sort::Name, &[object]),
        }
    }

    /// The descriptor of a type that `value` has, for whatever inputs.
    fn declared(&self, value: Id) -> Option<String> {
        match self.graph.node(value) {
            Node { op: Op::Read(key, _), parts, .. } if self.graph.text(*key) == Kind::Reference.name() => {
                self.declared(parts[1])?.strip_prefix('[').map(String::from)
            }
            node => self.knowledge.declared.get(&node.op).cloned(),
        }
    }

    pub fn is_instance(&mut self, value: Id, class: ClassId) -> Id {
        let mut leaves = Vec::new();
        self.graph.map_choices(value, &mut |_, leaf| *leaves.push_mut(leaf));
        let answers: Vec<(Id, Id)> = leaves.into_iter().map(|leaf| (leaf, self.is_one_instance(leaf, class))).collect();
        self.graph.map_choices(value, &mut |_, leaf| answers.iter().find(|it| it.0 == leaf).map_or(FALSE, |it| it.1))
    }

    fn is_one_instance(&mut self, value: Id, class: ClassId) -> Id {
        let declared = self.declared(value).and_then(|descriptor| self.version.load(&descriptor).ok());
        let (m, is_exact) = (self.version.m(), matches!(self.graph.node(value).op, Op::New { .. } | Op::Literal(_)));
        let fits = match declared {
            _ if class == ClassId::OBJECT => TRUE,
            Some(declared) if m.is_subtype(declared, class) => TRUE,
            Some(_) if is_exact => FALSE,
            _ => self.graph.function(&format!("is a {}", self.version.class_name(m, class)), Sort::Truth, &[value]),
        };
        let is_null = self.graph.same(value, NULL);
        self.graph.without(fits, is_null)
    }
}
