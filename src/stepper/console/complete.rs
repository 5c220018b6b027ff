//! Completing the word that is being typed.

use super::commands::COMMANDS;
use super::{Console, find};
use crate::model::classfile::{OPCODES, mutf8};
use crate::model::machine::{ClassId, Value};
use crate::stepper::expression::{evaluate, fields_of};
use crate::stepper::names::{field_name, find_class, simple};
use crate::stepper::view;

impl Console {
    /// Where the last word of `line` starts, and what it may become.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let start = line.rfind([' ', '[', '=']).map_or(0, |last| last + 1);
        let (word, before) = (&line[start..], line[..start].split_whitespace().collect::<Vec<_>>());
        let command = before.first().and_then(|first| find(first).ok());
        let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let mut candidates = match (command.map(|command| (command.name(), command.usage)), before.last()) {
            (None, Some(_)) => Vec::new(),
            (None, None) | (Some(("help", _)), _) => COMMANDS.iter().map(|command| command.name().into()).collect(),
            (_, Some(&("opcode" | "op"))) => OPCODES.iter().map(|opcode| opcode.mnemonic.into()).collect(),
            (_, Some(&"exception")) | (Some(("catch", _)), _) => self.exception_names(),
            (_, Some(&"init")) | (Some(("classes", _)), _) => self.class_names().collect(),
            (Some(("enter" | "skip", _)), _) => {
                words("library loaders initializers all").into_iter().chain(self.package_names()).collect()
            }
            (Some(("goto", _)), _) => words("boot main end"),
            (Some(("info", _)), _) => words("breakpoints locals stack frame threads monitors classes branches"),
            (Some(("disassemble", _)), _) => self.method_names(word),
            (Some((_, usage)), _) if usage.contains("PLACE") && before.len() == 1 => {
                [self.method_names(word), words("opcode exception init read write")].concat()
            }
            (Some((_, usage)), _) if ["PLACE", "VARIABLE", "FIELD"].iter().any(|what| usage.contains(what)) => {
                self.variable_names(word)
            }
            _ => Vec::new(),
        };
        candidates.retain(|candidate| candidate.starts_with(word) && !candidate.contains(char::is_control));
        candidates.sort();
        candidates.dedup();
        (start, candidates)
    }

    fn class_name(&self, class: ClassId) -> String {
        simple(&self.stepper.vm().class(class).java_name()).into()
    }

    fn class_names(&self) -> impl Iterator<Item = String> {
        view::classes(self.stepper.vm(), false).map(|class| self.class_name(class))
    }

    fn package_names(&self) -> impl Iterator<Item = String> {
        let vm = self.stepper.vm();
        view::classes(vm, true).filter_map(|class| Some(vm.class(class).java_name().rsplit_once('.')?.0.to_owned()))
    }

    fn exception_names(&self) -> Vec<String> {
        let vm = self.stepper.vm();
        let is_exception = |&class: &ClassId| vm.ancestry(class).any(|it| vm.class(it).name() == "java/lang/Throwable");
        view::classes(vm, true).filter(is_exception).map(|class| self.class_name(class)).collect()
    }

    fn method_names(&self, word: &str) -> Vec<String> {
        let vm = self.stepper.vm();
        let names = |class| vm.class(class).methods().map(|method| mutf8::to_string(vm.signature(method).0));
        match word.rsplit_once('.') {
            Some((class, _)) => {
                find_class(vm, class).into_iter().flat_map(names).map(|name| format!("{class}.{name}")).collect()
            }
            None => view::classes(vm, false).flat_map(names).chain(self.class_names().map(|it| it + ".")).collect(),
        }
    }

    fn variable_names(&self, word: &str) -> Vec<String> {
        let (vm, focus) = (self.stepper.vm(), self.focus());
        let fields = |class| fields_of(vm, class).map(|field| field_name(vm, field));
        if let Some((owner, _)) = word.rsplit_once('.') {
            let class = match evaluate(vm, focus, owner).map(|found| found.value) {
                Ok(Value::Reference(object)) if !object.is_null() => Some(vm.heap.class_of(object)),
                _ => find_class(vm, owner),
            };
            return class.into_iter().flat_map(fields).map(|name| format!("{owner}.{name}")).collect();
        }
        let frame = self.frame();
        let variables = frame.locals.into_iter().chain(frame.stack).map(|variable| variable.name);
        let own = self.method().into_iter().flat_map(|method| fields(vm.method(method).class));
        variables.chain(own).chain(self.class_names().map(|name| name + ".")).chain(["$top".into()]).collect()
    }
}
