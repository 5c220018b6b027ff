//! The commands that move, stop or change something.

use super::{Console, Role};
use crate::model::machine::ThreadId;
use crate::stepper::expression::{datum, evaluate};
use crate::stepper::names::method_title;
use crate::stepper::{Armed, Breakpoint, Checked, Direction, Halt, Move, Place, Source, view};
use anyhow::{Context, Result, bail, ensure};

/// A number as a person writes it, or `default` for nothing.
pub(super) fn number<T: std::str::FromStr>(text: &str, default: Option<T>) -> Result<T> {
    match text {
        "" => default.context("a number is missing"),
        _ => text.replace(['_', ','], "").parse().ok().with_context(|| format!("{text} is not a fitting number")),
    }
}

impl Console {
    pub(super) fn until(&mut self, place: &str) -> Result<()> {
        let id = self.stepper.add_breakpoint(self.parse_place(place)?.check(self.stepper.vm(), None)?.breakpoint, None);
        let halt = self.stepper.go(Move::Continue, Direction::Forward);
        self.stepper.remove_breakpoint(id)?;
        self.arrive(if halt == Halt::Breakpoint(id) { Halt::Arrived } else { halt })
    }

    /// A place, which may be given relative to the selected frame.
    pub(super) fn parse_place(&self, text: &str) -> Result<Breakpoint> {
        let text = ["in ", "at "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text).trim();
        let (vm, method) = (self.stepper.vm(), || self.method().context("no method is selected"));
        match text.strip_prefix(['@', '*']) {
            _ if text.parse::<u32>().is_ok() => {
                format!("{}:{text}", self.frame().file.context("this frame has no source file")?).parse()
            }
            _ if text.is_empty() => self.parse_place(&format!("@{}", self.frame().pc.unwrap_or(0))),
            Some(pc) => format!("{}{}@{pc}", method_title(vm, method()?), vm.signature(method()?).1).parse(),
            None => text.parse(),
        }
    }

    pub(super) fn set_breakpoint(&mut self, text: &str) -> Result<()> {
        self.arm(text, |console, place| console.parse_place(place))
    }

    pub(super) fn catch(&mut self, text: &str) -> Result<()> {
        self.arm(text, |_, class| {
            let class = if matches!(class, "" | "throw" | "all") { "java.lang.Throwable" } else { class };
            Ok(Breakpoint::Exception(class.into()))
        })
    }

    /// `Class.field` for a field of instances, or of a class that is not loaded yet, stops before each write to it.
    pub(super) fn watch(&mut self, text: &str) -> Result<()> {
        self.arm(text, |console, name| match evaluate(console.stepper.vm(), console.focus(), name) {
            Ok(found) => match found.place {
                Some(Place::Local(..) | Place::Operand(..)) | None => {
                    bail!("only fields and array elements can be watched; `origin {name}` finds the last write")
                }
                Some(place) => Ok(Breakpoint::Watch { place, name: name.into() }),
            },
            Err(error) => {
                let is_variable = |start| evaluate(console.stepper.vm(), console.focus(), start).is_ok();
                let is_class = name.split(['.', '[']).next().is_some_and(|start| !is_variable(start));
                // What looks like a variable and names no class is a mistake, and not a class that is yet to come.
                let is_meant = |write: &Breakpoint| {
                    name.rsplit('.').nth(1).is_some_and(|it| it.starts_with(char::is_uppercase))
                        || write.clone().check(console.stepper.vm(), None).is_ok_and(|it| !it.is_unknown)
                };
                format!("write {name}")
                    .parse()
                    .ok()
                    .filter(|it| is_class && !name.contains('[') && is_meant(it))
                    .ok_or(error)
            }
        })
    }

    fn arm(&mut self, text: &str, parse: impl FnOnce(&Console, &str) -> Result<Breakpoint>) -> Result<()> {
        let (place, condition) = text.split_once(" if ").map_or((text, None), |(place, test)| (place, Some(test)));
        let (wanted, condition) = (parse(self, place.trim())?, condition.map(str::parse).transpose()?);
        let Checked { breakpoint, is_unknown } = wanted.clone().check(self.stepper.vm(), condition.as_ref())?;
        let note = match wanted {
            _ if is_unknown => {
                "  (no such class is loaded or on the class path; it stops if a loader defines one)".into()
            }
            Breakpoint::Line { line, .. } if wanted != breakpoint => format!("  (line {line} has no code)"),
            _ => String::new(),
        };
        let mut all = self.stepper.breakpoints().iter();
        let same = all.find(|armed| armed.breakpoint == breakpoint && armed.condition == condition).map(|it| it.id);
        let id = same.unwrap_or_else(|| self.stepper.add_breakpoint(breakpoint.clone(), condition.clone()));
        let line = self.say(Role::Plain, format!("Breakpoint {id}: "));
        line.add(Role::Name, Armed { id, breakpoint, condition }).add(Role::Faint, note);
        Ok(())
    }

    pub(super) fn delete(&mut self, which: &str) -> Result<()> {
        let all = self.stepper.breakpoints();
        let ids: Vec<u32> = match which.split_whitespace().map(str::parse).collect() {
            _ if which.is_empty() => all.iter().map(|armed| armed.id).collect(),
            Ok(ids) => ids,
            Err(_) => {
                let is_it = |text: String| text == which || text.split_once(' ').is_some_and(|(_, name)| name == which);
                let found = all.iter().find(|armed| is_it(armed.breakpoint.to_string()));
                vec![found.with_context(|| format!("there is no breakpoint at {which}"))?.id]
            }
        };
        for id in ids {
            let armed = self.stepper.remove_breakpoint(id)?;
            self.say(Role::Plain, format!("Deleted {id}: ")).add(Role::Name, armed);
        }
        Ok(())
    }

    pub(super) fn list_breakpoints(&mut self) -> Result<()> {
        for armed in self.stepper.breakpoints().to_vec() {
            self.say(Role::Plain, format!("{:>3}  ", armed.id)).add(Role::Name, armed);
        }
        self.or_say("No breakpoints.")
    }

    fn variable(&self, text: &str) -> Result<Place> {
        evaluate(self.stepper.vm(), self.focus(), text)?.place.with_context(|| format!("{text} is not a variable"))
    }

    pub(super) fn origin(&mut self, text: &str) -> Result<()> {
        let place = self.variable(if text.is_empty() { "$top" } else { text })?;
        let vm = self.stepper.vm();
        let (name, value) = (view::name_of(vm, place), view::text_of(vm, place.get(vm).unwrap_or_default()));
        let trail = self.stepper.origin(place)?;
        self.say(Role::Name, name).add(Role::Plain, " = ").add(Role::Value, value);
        for (number, step) in (1..).zip(&trail.steps) {
            let verb = match trail.source {
                Source::Produced if number == trail.steps.len() => "produced by",
                Source::Allocated if number == trail.steps.len() => "default from",
                Source::Edited if number == trail.steps.len() => "set before",
                _ => "copied by",
            };
            let line = self.say(Role::Plain, format!("  {verb:12} ")).add(Role::Current, &step.text);
            line.add(Role::Faint, format!("  in {}, step {}", step.place, step.step));
        }
        match trail.source {
            Source::Initial => _ = self.say(Role::Plain, "  no earlier step wrote it: it is the initial value"),
            Source::Unfinished => _ = self.say(Role::Plain, "  and so on; `origin` goes further back from here"),
            _ => {}
        }
        self.arrive(Halt::Arrived)
    }

    pub(super) fn set(&mut self, text: &str) -> Result<()> {
        let text = ["var ", "variable "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
        let (variable, value) = text.split_once('=').context("write `set VARIABLE = VALUE`")?;
        let (place, value) = (self.variable(variable.trim())?, datum(self.stepper.vm(), self.focus(), value)?);
        self.stepper.set(place, value).with_context(|| format!("cannot set {}", variable.trim()))?;
        self.show_branch(self.stepper.branch());
        Ok(())
    }

    pub(super) fn thread_id(&self, text: &str) -> Result<ThreadId> {
        let name = text.trim_matches('"');
        let found =
            view::threads(self.stepper.vm()).find(|thread| thread.id.to_string() == text || thread.name == name);
        Ok(ThreadId(found.with_context(|| format!("there is no thread `{text}`; `threads` lists them"))?.id))
    }

    pub(super) fn switch(&mut self, thread: &str) -> Result<()> {
        self.stepper.switch_to(self.thread_id(thread)?)?;
        self.show_branch(self.stepper.branch());
        self.arrive(Halt::Arrived)
    }

    pub(super) fn branch(&mut self, which: &str) -> Result<()> {
        if which.is_empty() {
            (0..self.stepper.branches().len()).for_each(|each| self.show_branch(each));
            return Ok(());
        }
        self.stepper.select_branch(number(which, None)?)?;
        self.arrive(if self.stepper.is_at_end() { Halt::End } else { Halt::Arrived })
    }

    fn show_branch(&mut self, which: usize) {
        let branch = &self.stepper.branches()[which];
        let story = branch.fork.as_ref().map_or("the program as it is".into(), |(parent, step, change)| {
            format!("{change}, from step {step} of branch {parent}")
        });
        let (mark, at) = (if which == self.stepper.branch() { '*' } else { ' ' }, branch.step());
        let line = self.say(Role::Current, format!("{mark} Branch {which}: ")).add(Role::Plain, story);
        line.add(Role::Faint, format!("  (at step {at})"));
    }

    pub(super) fn save(&mut self, file: &str) -> Result<()> {
        let file = file.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(file);
        ensure!(!file.is_empty(), "name a file");
        let vm = self.stepper.vm();
        self.inputs
            .clone()
            .and_program(&vm.jdk, &vm.platform.program)
            .and(vm.host.files_read())
            .output(file)?
            .save(&self.stepper.save()?)?;
        self.say(Role::Plain, format!("Saved step {} to {file}", self.stepper.vm().steps));
        Ok(())
    }
}
