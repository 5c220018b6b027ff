//! The inputs that show differences, as a Java program for any VM.

use crate::Line;
use crate::names::split_member;
use crate::replay::input::Input;
use jvmspec_model::classfile::descriptor;
use jvmspec_model::machine::{Kind, Value};

impl Line {
    /// The source of a class `name` that runs each method of `lines` that differs on its inputs, and prints the outcome.
    /// With arguments, it runs only the methods of those names.
    pub fn program(lines: &[Line], name: &str) -> String {
        let mut cases = String::new();
        for (method, witness) in lines.iter().filter_map(|line| Some((line.subject.name(), line.witness.as_ref()?))) {
            let (arguments, own) = (&witness.case.arguments, quoted(split_member(method).1));
            cases += &format!("if (names.length == 0 || Arrays.asList(names).contains({own})) {{\n");
            cases += &format!("            in = new Object[{}];\n", arguments.len());
            for (index, input) in arguments.iter().enumerate() {
                cases += &format!("            in[{index}] = {};\n", java(input));
            }
            for (field, input) in &witness.case.statics {
                cases += &format!("            set(null, {}, {});\n", member(field), java(input));
            }
            // A class that does not link has no inputs, and initializing it shows that.
            let is_whole = arguments.len() >= parameters(method).len() && !witness.before.contains("link");
            let method = if is_whole {
                method.to_owned()
            } else {
                format!("{}.<clinit>()V", method.split('.').next().unwrap_or(""))
            };
            cases += &format!("            run({}, in);\n        }}\n        ", signature(&method));
        }
        include_str!("Witness.java").replace("Witness", name).replace("/* CASES */", cases.trim_end())
    }
}

/// A literal. Whatever is no plain character is an escape that the compiler does not take for source text.
fn quoted(text: &str) -> String {
    let escaped = text.encode_utf16().map(|unit| match unit {
        0..32 | 34 | 92 => format!("\\{unit:03o}"),
        32..127 => char::from(unit as u8).into(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// A type as `Class.forName` takes it, or `;` and the letter of a primitive type.
fn type_name(descriptor: &str) -> String {
    let name = descriptor.strip_prefix('L').map_or(descriptor, |name| name.trim_end_matches(';'));
    quoted(&if descriptor.len() == 1 { format!(";{name}") } else { name.replace('/', ".") })
}

fn member(member: &str) -> String {
    let (class, name) = split_member(member);
    format!("{}, {}", type_name(&class), quoted(name))
}

fn parameters(method: &str) -> Vec<String> {
    descriptor::parameters(method[method.find('(').unwrap_or(0)..].into())
        .map(|it| type_name(&it.to_string()))
        .collect()
}

fn signature(method: &str) -> String {
    format!("{}, new String[] {{{}}}", member(method), parameters(method).join(", "))
}

fn java(input: &Input) -> String {
    let list = |inputs: &[Input]| format!("new Object[] {{{}}}", Vec::from_iter(inputs.iter().map(java)).join(", "));
    match input {
        Input::Plain(Kind::Boolean, value) => (value.bits() != 0).to_string(),
        Input::Plain(kind, Value::Int(value)) => format!("({}) {value}", kind.name()),
        Input::Plain(_, Value::Long(value)) => format!("{value}L"),
        Input::Plain(_, Value::Float(value)) => {
            format!("Float.valueOf(\"{}\")", format!("{value:?}").replace("inf", "Infinity"))
        }
        Input::Plain(_, Value::Double(value)) => {
            format!("Double.valueOf(\"{}\")", format!("{value:?}").replace("inf", "Infinity"))
        }
        Input::Plain(..) => "null".into(),
        Input::Text(text) => format!("new String({})", quoted(text)),
        Input::Mirror(class) => format!("type({})", type_name(class)),
        Input::Array(component, values) => format!("array({}, {})", type_name(component), list(values)),
        Input::Object(class, fields) => {
            fields.iter().fold(format!("blank({})", type_name(class)), |object, (field, value)| {
                format!("set({object}, {}, {})", member(field), java(value))
            })
        }
        Input::Made(method, arguments) => format!("call({}, {})", signature(method), list(arguments)),
        Input::Constant(field) => format!("get({})", member(field)),
        Input::Stub(interface, result) => format!("stub({}, {result})", type_name(interface)),
        Input::Again(index) => format!("in[{index}]"),
    }
}
