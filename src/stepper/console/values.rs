//! The commands that show variables and objects.

use super::show::LISTED;
use super::{Console, Line, Role};
use crate::model::machine::Kind;
use crate::stepper::expression::evaluate;
use crate::stepper::view::{self, ObjectView, Variable};
use anyhow::Result;
use std::ops::Range;

/// The most characters of a string that `print` shows.
const LONGEST_TEXT: usize = 1 << 20;

fn add_value(line: &mut Line, variable: &Variable) {
    line.add(Role::Value, &variable.text);
    variable.contents.iter().for_each(|contents| _ = line.add(Role::Plain, format!(" {contents}")));
}

pub(super) fn add_values(line: &mut Line, variables: &[Variable], named: bool) {
    if variables.is_empty() {
        line.add(Role::Faint, if named { "none" } else { "empty" });
    }
    for (place, variable) in variables.iter().enumerate() {
        line.add(Role::Plain, if place > 0 { ", " } else { "" });
        if named {
            line.add(Role::Name, &variable.name).add(Role::Plain, " = ");
        }
        add_value(line, variable);
    }
}

/// The two parts of `a[100..120]`.
fn split_range(text: &str) -> Option<(&str, Range<usize>)> {
    let (array, range) = text.strip_suffix(']')?.rsplit_once('[')?;
    let (from, to) = range.split_once("..")?;
    Some((array, from.trim().parse().ok()?..to.trim().parse().ok()?))
}

impl Console {
    pub(super) fn show_variable(&mut self, indent: &str, variable: &Variable) {
        let line = self.say(Role::Faint, format!("{indent}{} ", variable.type_name)).add(Role::Name, &variable.name);
        add_value(line.add(Role::Plain, " = "), variable);
    }

    pub(super) fn show_variables(&mut self, locals: bool) -> Result<()> {
        let frame = self.frame();
        let variables = if locals { frame.locals } else { frame.stack.into_iter().rev().collect() };
        variables.iter().for_each(|variable| self.show_variable("", variable));
        self.or_say(if locals { "No local variable has a value." } else { "The operand stack is empty." })
    }

    /// Shows a value with its parts. Those of a collection or a string are what it holds, unless `by_fields`.
    pub(super) fn print(&mut self, text: &str, by_fields: bool) -> Result<()> {
        let ((text, range), vm) = (split_range(text).unwrap_or((text, 0..LISTED)), self.stepper.vm().clone());
        let found = evaluate(&vm, self.focus(), text)?;
        let declared = found.place.and_then(|place| place.descriptor(&vm)).map_or(Kind::Void, |it| Kind::of(&it));
        let variable = Variable::new(&vm, text.into(), text.into(), found.value, declared);
        self.show_variable("", &variable);
        let Some(object) = variable.reference else { return Ok(()) };
        if let Some((whole, count)) = view::text_in(&vm, object, LONGEST_TEXT).filter(|_| !by_fields) {
            if count > view::LONGEST_STRING {
                let rest = if count > LONGEST_TEXT { "…" } else { "" };
                self.say(Role::Faint, format!("  {count} characters: ")).add(Role::Value, format!("{whole:?}{rest}"));
            }
            return Ok(());
        }
        let elements = ObjectView::by_elements(&vm, object, range.clone()).filter(|_| !by_fields);
        let object = elements.unwrap_or_else(|| ObjectView::of(&vm, object, range.clone()));
        object.fields.iter().for_each(|field| self.show_variable("  ", field));
        if let Some(length) = object.length.filter(|&length| length > range.end) {
            self.say(Role::Faint, format!("  `print {text}[{}..{length}]` shows the rest", range.end));
        }
        Ok(())
    }
}
