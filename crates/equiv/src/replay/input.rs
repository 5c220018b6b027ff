//! The inputs of a run, as a recipe that a machine of either version, or a Java program, can follow.

use crate::names::{simple_name, split_member};
use crate::version::Version;
use jvmspec_model::classfile::{descriptor, mutf8};
use jvmspec_model::linking::initialize;
use jvmspec_model::machine::*;
use jvmspec_runtime::jdk::bench::{Bench, Halt};
use std::fmt;

/// How to make a value. Types are descriptors, and members are named as in a report: both as the first version has them.
#[derive(Clone, Debug)]
pub enum Input {
    /// A number, or `null`.
    Plain(Kind, Value),
    Text(String),
    /// The `Class` object of a type.
    Mirror(String),
    /// An array of this component type.
    Array(String, Vec<Input>),
    /// An instance on which no constructor has run, with these fields set.
    Object(String, Vec<(String, Input)>),
    /// What a constructor or static method gives for these arguments.
    Made(String, Vec<Input>),
    /// What a static field holds.
    Constant(String),
    /// An instance of an interface whose methods do nothing, and return this number, its lowest bit, or `null`.
    Stub(String, i8),
    /// The same object as an earlier argument.
    Again(usize),
}

pub const NULL: Input = Input::Plain(Kind::Reference, Value::Reference(Ref::NULL));

/// The arguments of a method, with its receiver first, and values for static fields.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub arguments: Vec<Input>,
    pub statics: Vec<(String, Input)>,
}

/// A number as Java writes it, but that NaN and the infinities have no class before them.
pub fn show_number(kind: Kind, value: Value) -> String {
    let real = |text: String, suffix: &str| match &*text {
        "inf" | "-inf" | "NaN" => text.replace("inf", "Infinity"),
        _ => text + suffix,
    };
    match (kind, value) {
        (Kind::Boolean, Value::Int(value)) => (value != 0).to_string(),
        (Kind::Char, Value::Int(code @ 32..127)) => format!("{:?}", char::from(code as u8)),
        (Kind::Char, Value::Int(code)) => format!("(char) {code}"),
        (_, Value::Int(value)) => value.to_string(),
        (_, Value::Long(value)) => format!("{value}L"),
        (_, Value::Float(value)) => real(format!("{value:?}"), "f"),
        (_, Value::Double(value)) => real(format!("{value:?}"), ""),
        _ => "null".into(),
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |inputs: &[Input]| Vec::from_iter(inputs.iter().map(Input::to_string)).join(", ");
        match self {
            Input::Plain(kind, value) => f.write_str(&show_number(*kind, *value)),
            Input::Text(text) => write!(f, "{text:?}"),
            Input::Mirror(class) => write!(f, "{}.class", simple_name(class)),
            Input::Array(component, values) => write!(f, "new {}[]{{{}}}", simple_name(component), list(values)),
            Input::Object(class, fields) => {
                let fields = fields.iter().map(|(field, value)| format!("{} = {value}", split_member(field).1));
                write!(f, "{}{{{}}}", simple_name(class), Vec::from_iter(fields).join(", "))
            }
            Input::Made(method, arguments) => match split_member(method) {
                (class, "<init>") => write!(f, "new {}({})", simple_name(&class), list(arguments)),
                (class, name) => write!(f, "{}.{name}({})", simple_name(&class), list(arguments)),
            },
            Input::Constant(field) => write!(f, "{}.{}", simple_name(&split_member(field).0), split_member(field).1),
            Input::Stub(interface, result) => write!(f, "<a {} that returns {result}>", simple_name(interface)),
            Input::Again(index) => write!(f, "<input {}>", index + 1),
        }
    }
}

/// Follows recipes on a machine of one version.
pub struct Builder<'a> {
    pub version: &'a Version,
    pub bench: &'a mut Bench,
    /// The arguments so far.
    pub arguments: Vec<Global>,
}

/// The steps that a constructor of an input may take.
const MAKING_STEPS: u64 = 2_000_000;

impl Builder<'_> {
    /// Sets the static fields of `case`, and makes its arguments.
    pub fn build(&mut self, case: &Case) -> Result<(), Halt> {
        for input in &case.arguments {
            let argument = self.make(input)?;
            self.arguments.push(argument);
        }
        case.statics.iter().try_for_each(|(field, input)| self.set(Global::NULL, field, input))
    }

    fn load(&mut self, descriptor: &str) -> Result<ClassId, Halt> {
        self.bench.load(&self.version.names.own_descriptor(descriptor))
    }

    pub fn initialized(&mut self, descriptor: &str) -> Result<ClassId, Halt> {
        let class = self.load(descriptor)?;
        self.bench.perform(|c| initialize(c, class).map(|()| class))
    }

    pub fn field(&mut self, name: &str) -> Result<Field, Halt> {
        let (class, m) = (self.initialized(&split_member(name).0)?, &self.bench.vm);
        m.class(class).fields.iter().copied().find(|&it| self.version.field_name(m, it) == name).ok_or(Halt::Stopped)
    }

    fn set(&mut self, object: Global, field: &str, input: &Input) -> Result<(), Halt> {
        let (field, value) = (self.field(field)?, self.make(input)?);
        let (object, value) = (self.bench.vm.global(object), self.bench.value(value));
        self.bench.perform(|c| {
            c.set_field(object, field, value);
            Ok(())
        })
    }

    fn make_all(&mut self, inputs: &[Input]) -> Result<Vec<Global>, Halt> {
        inputs.iter().map(|input| self.make(input)).collect()
    }

    fn held(&mut self, make: impl Fn(&mut Machine) -> Ref) -> Result<Global, Halt> {
        self.bench.perform(|c| Ok(make(c.m))).map(|object| self.bench.hold(object.into()))
    }

    fn make(&mut self, input: &Input) -> Result<Global, Halt> {
        match input {
            Input::Plain(_, value) => Ok(self.bench.hold(*value)),
            Input::Again(index) => Ok(self.arguments[*index]),
            Input::Text(text) => self.held(|m| m.new_string(text)),
            Input::Mirror(class) => self.load(class).and_then(|class| self.held(|m| m.mirror(class))),
            Input::Constant(field) => self.field(field).map(|field| self.bench.hold(self.bench.vm.get_static(field))),
            Input::Array(component, values) => {
                let (component, values) = (self.load(component)?, self.make_all(values)?);
                self.held(|m| {
                    let array = m.new_array(component, values.len());
                    for (index, &value) in (0..).zip(&values) {
                        m.write(Location::Component(array, index), m.method_area.global(value));
                    }
                    array
                })
            }
            Input::Object(class, fields) => {
                let object = self.initialized(class).and_then(|class| self.held(|m| m.new_instance(class)))?;
                fields.iter().try_for_each(|(field, input)| self.set(object, field, input)).map(|()| object)
            }
            Input::Made(name, arguments) => self.call(name, arguments),
            Input::Stub(interface, result) => self.stub(interface, *result),
        }
    }

    fn call(&mut self, name: &str, arguments: &[Input]) -> Result<Global, Halt> {
        let (class, m) = (self.initialized(&split_member(name).0)?, &self.bench.vm);
        let is_it = |&method: &MethodId| self.version.method_name(m, method) == name;
        let method = m.class(class).methods().find(is_it).ok_or(Halt::Stopped)?;
        let object = (!m.method(method).flags.is_static()).then(|| self.held(|m| m.new_instance(class))).transpose()?;
        let arguments = self.make_all(arguments)?;
        self.bench.begin(method, object.iter().chain(&arguments).map(|&it| self.bench.value(it)).collect());
        self.bench.finish(self.bench.vm.steps + MAKING_STEPS).map(|result| object.unwrap_or(result))
    }

    /// Defines a class that implements `interface`, in its package unless that is the JDK's.
    fn stub(&mut self, interface: &str, result: i8) -> Result<Global, Halt> {
        use jvmspec_asm::{Class, Code, Insn, Method, op};
        use jvmspec_model::classfile::AccessFlags;
        let (interface, m) = (self.load(interface)?, &self.bench.vm);
        let own = mutf8::to_string(&m.class(interface).name);
        let name = format!("{}{own}$Stub{result}", if self.version.has(m, interface) { "" } else { "stub/" });
        let mut class = Class::new(&*name, 52);
        class.interfaces.push((&*own).into());
        let all = m.class(interface).superinterfaces.iter().chain([&interface]).flat_map(|&it| m.class(it).methods());
        let mut signatures =
            Vec::from_iter(all.filter(|&it| m.method(it).flags.is_abstract()).map(|it| m.signature(it)));
        signatures.retain(|(name, descriptor)| m.class(ClassId::OBJECT).declared_method(name, descriptor).is_none());
        signatures.sort();
        signatures.dedup();
        for (name, descriptor) in signatures {
            let mut code = Code::default();
            let number = Insn::int(result.into());
            match Kind::of(descriptor::return_type(descriptor)) {
                Kind::Void => code.push(op!("return")),
                Kind::Reference => code.push(op!("aconst_null")).push(op!("areturn")),
                Kind::Long => code.push(number).push(op!("i2l")).push(op!("lreturn")),
                Kind::Float => code.push(number).push(op!("i2f")).push(op!("freturn")),
                Kind::Double => code.push(number).push(op!("i2d")).push(op!("dreturn")),
                _ => code.push(number).push(op!("ireturn")),
            };
            class.methods.push(Method::new(
                AccessFlags::PUBLIC,
                &*name.to_string(),
                &*descriptor.to_string(),
                Some(code),
            ));
        }
        let (bytes, loader) = (class.write(&()).map_err(|_| Halt::Stopped)?, self.bench.loader);
        let class = self.bench.perform(|c| {
            if !c.loader(loader).classes.contains_key(name.as_bytes()) {
                jvmspec_model::linking::load_found_class(c, loader, name.as_bytes(), Some(bytes.clone()))?;
            }
            let class = jvmspec_model::linking::load(c, loader, name.as_bytes())?;
            initialize(c, class).map(|()| class)
        })?;
        self.held(|m| m.new_instance(class))
    }
}
