//! The commands that only show something.

use super::control::number;
use super::values::add_values;
use super::{Console, Line, Role};
use crate::jdk::report;
use crate::model::machine::*;
use crate::stepper::names::names_class;
use crate::stepper::scope::is_over;
use crate::stepper::view::{self, ClassView, Invocation, Listing, PendingView};
use crate::stepper::{Halt, SourceFile, Why};
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

/// The most frames and elements that are listed unless more are asked for.
pub(super) const LISTED: usize = 100;

fn position_of(frame: &Invocation) -> String {
    let file = frame.file.as_deref().and_then(|path| path.rsplit('/').next());
    let line = file.zip(frame.line).map_or(String::new(), |(file, line)| format!(" ({file}:{line})"));
    line + &frame.pc.map_or(String::new(), |pc| format!(" pc {pc}"))
}

impl Console {
    /// The method of the selected frame, if it has one.
    pub fn method(&self) -> Option<MethodId> {
        Some(self.focus().view(self.stepper.vm())?.method()).filter(|method| method.is_declared())
    }

    /// The selected frame.
    pub fn frame(&self) -> Invocation {
        let (vm, focus) = (self.stepper.vm(), self.focus());
        let thread = vm.thread_by_id(focus.thread).unwrap_or(&vm.thread);
        Invocation::of(vm, focus.depth, focus.view(vm).unwrap_or(thread.frames.top()))
    }

    /// The source file of `method`, if it can be found.
    pub fn source_of(&mut self, method: MethodId) -> Option<Arc<SourceFile>> {
        self.sources.of(self.stepper.vm(), self.stepper.vm().method(method).class)
    }

    pub(super) fn or_say(&mut self, nothing: &str) -> Result<()> {
        if self.answer.is_empty() {
            self.say(Role::Plain, nothing);
        }
        Ok(())
    }

    /// Why a move has ended, in a sentence or a few lines, unless it has simply arrived.
    pub fn explain(&self, halt: &Halt) -> Option<String> {
        let vm = self.stepper.vm();
        let armed = |id| self.stepper.breakpoints().iter().find(|armed| armed.id == id).map(ToString::to_string);
        Some(match (halt, vm.ending.as_deref()) {
            _ if self.stepper.awaits_input() => "The program waits for input.".into(),
            (Halt::Arrived, _) => return None,
            (Halt::Breakpoint(id), _) => format!("Breakpoint {id}: {}", super::printable(armed(*id)?)),
            (Halt::Watchpoint { id, old, new }, _) => {
                super::printable(format!("Breakpoint {id}: {}: {old} -> {new}", armed(*id)?))
            }
            (Halt::Beginning, _) if vm.steps == self.stepper.main_step() && vm.steps > 0 => {
                "At the start of main.".into()
            }
            (Halt::Beginning, _) => "There is no earlier step.".into(),
            (Halt::Interrupted, _) => "Interrupted.".into(),
            (Halt::End, Some(Ending::Exit(status))) => format!("The program has exited with status {status}."),
            (Halt::End, Some(Ending::Uncaught { class, .. })) => {
                format!("The program has ended with an uncaught {}.", super::printable(class))
            }
            (Halt::End, _) => report::explain(vm)?,
        })
    }

    /// The lines that say why a move has ended, and where.
    pub fn describe(&mut self, halt: &Halt) -> Vec<Line> {
        self.show_halt(halt);
        std::mem::take(&mut self.answer)
    }

    pub(super) fn show_halt(&mut self, halt: &Halt) {
        for (number, line) in self.explain(halt).unwrap_or_default().lines().enumerate() {
            self.say(if number == 0 { Role::Alert } else { Role::Plain }, line);
        }
        if is_over(self.stepper.vm()) {
            self.say(Role::Faint, format!("step {}, the last", self.stepper.vm().steps));
        } else {
            self.show_location();
        }
    }

    pub(super) fn show_location(&mut self) {
        let (frame, focus, vm) = (self.frame(), self.focus(), self.stepper.vm().clone());
        let heading =
            format!("step {}, thread {} \"{}\": ", vm.steps, focus.thread.0, report::thread_name(&vm, focus.thread));
        self.say(Role::Faint, heading).add(Role::Name, &frame.title).add(Role::Faint, position_of(&frame));
        if let Some((source, line)) = self.method().and_then(|method| self.source_of(method)).zip(frame.line) {
            self.show_source_line(&source, line.into(), Role::Plain, "  ");
        }
        if let Some(pc) = frame.pc {
            self.say(Role::Current, format!("=> {pc:>4}: {}", frame.instruction));
            add_values(self.say(Role::Faint, "   stack: "), &frame.stack, false);
            add_values(self.say(Role::Faint, "  locals: "), &frame.locals, true);
        } else if frame.method.is_some() {
            add_values(self.say(Role::Faint, "  native method; arguments: "), &frame.locals, false);
        }
        if let Some(pending) = vm.thread_by_id(focus.thread).and_then(|thread| PendingView::in_sight(&vm, thread)) {
            let message = pending.message.map_or(String::new(), |message| format!(": {message}"));
            let (label, phase) = match pending.phase {
                "caught" => ("  caught: ", String::new()),
                phase => (" pending: ", format!(" ({phase})")),
            };
            self.say(Role::Faint, label)
                .add(Role::Alert, format!("{}{message}", pending.class))
                .add(Role::Faint, phase);
        }
    }

    fn show_source_line(&mut self, source: &SourceFile, number: usize, role: Role, mark: &str) {
        if let Some(text) = source.lines.get(number.wrapping_sub(1)) {
            self.say(Role::Faint, format!("{mark}{number:>5}  ")).add(role, text);
        }
    }

    pub(super) fn list(&mut self, around: &str) -> Result<()> {
        let source = self.method().and_then(|method| self.source_of(method));
        let source = source.context("the source is not found; name its folder with --source-path, or try `disas`")?;
        let current = self.frame().line.map(usize::from);
        let middle = number::<u32>(around, Some(current.unwrap_or(1) as u32))? as usize;
        for line in middle.saturating_sub(5)..=middle + 5 {
            let (role, mark) = if Some(line) == current { (Role::Current, "=>") } else { (Role::Plain, "  ") };
            self.show_source_line(&source, line, role, mark);
        }
        self.or_say("The file is not so long.")
    }

    pub(super) fn disassemble(&mut self, which: &str) -> Result<()> {
        let (vm, place) = (self.stepper.vm().clone(), self.parse_place(which)?);
        let all = view::classes(&vm, true).flat_map(|class| vm.class(class).methods());
        let named = all.filter(|&method| !place.instructions_in(&vm, method).is_empty());
        let methods: Vec<MethodId> =
            if which.is_empty() { self.method().into_iter().collect() } else { named.collect() };
        for (method, listing) in methods.into_iter().filter_map(|method| Some((method, Listing::of(&vm, method)?))) {
            let (source, mut line) = (self.source_of(method), None);
            let current = self.frame().pc.filter(|_| self.method() == Some(method));
            self.say(Role::Name, listing.method);
            for instruction in listing.lines {
                match (instruction.line.filter(|_| instruction.line != line), &source) {
                    (Some(number), Some(source)) => self.show_source_line(source, number.into(), Role::Faint, "  "),
                    (Some(number), None) => _ = self.say(Role::Faint, format!("   line {number}")),
                    (None, _) => {}
                }
                let (role, mark) =
                    if current == Some(instruction.pc) { (Role::Current, "=>") } else { (Role::Plain, "  ") };
                self.say(role, format!("{mark} {:>4}: {}", instruction.pc, instruction.text));
                line = instruction.line;
            }
            for each in listing.handlers {
                self.say(
                    Role::Faint,
                    format!("   catch {} from {} to {} at {}", each.catches, each.start, each.end, each.handler),
                );
            }
        }
        ensure!(!self.answer.is_empty(), "no loaded method with code is there");
        Ok(())
    }

    pub(super) fn backtrace(&mut self, which: &str) -> Result<()> {
        let (vm, focus) = (self.stepper.vm().clone(), self.focus());
        let count = if which == "all" { LISTED } else { number(which, Some(LISTED))? };
        for thread in vm.threads().filter(|thread| which == "all" || thread.id == focus.thread) {
            if which == "all" {
                self.say(Role::Current, format!("thread {} \"{}\"", thread.id.0, report::thread_name(&vm, thread.id)));
            }
            for (number, frame) in view::frames(&vm, thread).enumerate().take(count) {
                let mark = if (thread.id, frame.depth) == (focus.thread, focus.depth) { '*' } else { ' ' };
                let line = self.say(Role::Plain, format!("{mark} #{number:<3}"));
                line.add(if frame.library { Role::Plain } else { Role::Name }, &frame.title);
                line.add(Role::Faint, position_of(&frame));
            }
            if thread.frames.depth() > count {
                self.say(Role::Faint, format!("  and {} more; `where N` shows N", thread.frames.depth() - count));
            }
        }
        Ok(())
    }

    pub(super) fn show_threads(&mut self) -> Result<()> {
        let vm = self.stepper.vm().clone();
        for thread in view::threads(&vm) {
            let line = self
                .say(Role::Plain, format!("{} {:<3}", if thread.id == vm.thread.id.0 { '*' } else { ' ' }, thread.id));
            line.add(if thread.library { Role::Faint } else { Role::Name }, format!("\"{}\" ", thread.name));
            line.add(if thread.library { Role::Faint } else { Role::Plain }, thread.activity);
            line.add(Role::Faint, thread.place.map_or(String::new(), |place| format!(" in {place}")));
        }
        Ok(())
    }

    pub(super) fn show_monitors(&mut self) -> Result<()> {
        for monitor in view::monitors(self.stepper.vm()) {
            let owner =
                monitor.owner.map(|owner| format!(" is owned by thread {owner} (entry count {})", monitor.entries));
            let line = self.say(Role::Value, monitor.object).add(Role::Plain, owner.unwrap_or(" is free".into()));
            for (verb, threads) in [("wanted", monitor.entering), ("waited on", monitor.waiting)] {
                threads.iter().for_each(|thread| _ = line.add(Role::Plain, format!(", {verb} by thread {thread}")));
            }
        }
        self.or_say("No monitor is in use.")
    }

    pub(super) fn show_classes(&mut self, which: &str) -> Result<()> {
        let vm = self.stepper.vm().clone();
        let is_wanted = |&class: &ClassId| matches!(which, "" | "all") || names_class(&vm, which, class);
        for class in view::classes(&vm, !which.is_empty()).filter(is_wanted) {
            let whence = view::whence(&vm, class).map_or(String::new(), |place| format!(", from {place}"));
            let class = ClassView::of(&vm, class);
            let line = self.say(Role::Name, class.name).add(Role::Plain, format!(": {}", class.state));
            line.add(Role::Faint, format!("  (loader {}{whence})", class.loader));
            class.statics.iter().filter(|_| which != "all").for_each(|field| self.show_variable("  ", field));
        }
        self.or_say("No such class is loaded.")
    }

    pub(super) fn show_output(&mut self) -> Result<()> {
        let writes = self.stepper.vm().host.output_from(0);
        let bytes: Vec<u8> = writes.flat_map(|write| write.bytes.iter().copied()).collect();
        String::from_utf8_lossy(&bytes).replace('\t', "    ").lines().for_each(|line| _ = self.say(Role::Plain, line));
        self.or_say("Nothing has been written yet.")
    }

    pub(super) fn why(&mut self, which: &str) -> Result<()> {
        let why = match which {
            "" | "next" if let Some(frame) = self.chosen() => {
                Why::in_frame(self.stepper.vm(), frame).context("this frame is at no instruction")?
            }
            "" => self.stepper.why().context("no step has been taken")?,
            "next" => Why::next(self.stepper.vm()).context("there is no next step")?,
            _ => bail!("write `why` or `why next`"),
        };
        let line = self.say(Role::Faint, format!("step {}: ", why.step.step)).add(Role::Current, why.step.text);
        line.add(Role::Faint, format!("  in {}", why.step.place));
        let line = self.say(Role::Faint, "    rule: ").add(Role::Name, why.step.rule);
        line.add(Role::Plain, format!(", JVMS §{}", why.step.section));
        why.explanation
            .iter()
            .flat_map(|text| text.lines())
            .for_each(|line| _ = self.say(Role::Plain, format!("    {line}")));
        for (label, stack) in [("  before: ", why.before), ("   after: ", why.after.filter(|_| why.raised.is_none()))] {
            stack.iter().for_each(|stack| add_values(self.say(Role::Faint, label), stack, false));
        }
        if let Some((class, source)) = why.raised {
            let line = self.say(Role::Faint, "  raised: ").add(Role::Alert, class);
            line.add(Role::Faint, source.map_or(String::new(), |source| format!("  at {source}")));
        }
        for line in crate::link::explain_pending(self.stepper.vm()).iter().flat_map(|cause| cause.lines()) {
            self.say(Role::Plain, format!("    {line}"));
        }
        if why.skipped > 0 {
            self.say(Role::Faint, format!("    then: {} steps in skipped frames", why.skipped));
        }
        Ok(())
    }
}
