//! The table of commands, and the help that is made from it.

use super::{Console, Role, find};
use crate::stepper::Direction::{Backward, Forward};
use crate::stepper::Move;
use anyhow::Result;

pub(super) struct Command {
    /// Its name and then its other names, joined by spaces.
    all_names: &'static str,
    pub usage: &'static str,
    about: &'static str,
    pub run: fn(&mut Console, &str) -> Result<()>,
}

impl Command {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.all_names.split(' ')
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }
}

const fn command(
    all_names: &'static str,
    usage: &'static str,
    about: &'static str,
    run: fn(&mut Console, &str) -> Result<()>,
) -> Command {
    Command { all_names, usage, about, run }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("step s", "[N]", "go to the next line, into calls", |c, n| match n {
        "up" => c.go(Move::Out, Forward, ""),
        _ => c.go(Move::Line, Forward, n),
    }),
    command("next n", "[N]", "go to the next line, over calls", |c, n| c.go(Move::OverLine, Forward, n)),
    command("stepi si", "[N]", "execute one instruction", |c, n| c.go(Move::Instruction, Forward, n)),
    command("nexti ni", "[N]", "execute one instruction, over calls", |c, n| c.go(Move::OverInstruction, Forward, n)),
    command("finish fin out", "[N]", "go on until the method has returned", |c, n| c.go(Move::Out, Forward, n)),
    command("continue c cont", "[N]", "go on to a breakpoint or the end", |c, n| c.go(Move::Continue, Forward, n)),
    command("tick", "[N]", "take one step of the machine, skipping nothing", |c, n| c.tick(Forward, n)),
    command("reverse-step rs", "[N]", "`step` backwards", |c, n| c.go(Move::Line, Backward, n)),
    command("reverse-next rn", "[N]", "`next` backwards", |c, n| c.go(Move::OverLine, Backward, n)),
    command("reverse-stepi rsi back", "[N]", "`stepi` backwards", |c, n| c.go(Move::Instruction, Backward, n)),
    command("reverse-nexti rni", "[N]", "`nexti` backwards", |c, n| c.go(Move::OverInstruction, Backward, n)),
    command("reverse-finish rf", "[N]", "go back to the call of this method", |c, n| c.go(Move::Out, Backward, n)),
    command("reverse-continue rc", "[N]", "`continue` backwards", |c, n| c.go(Move::Continue, Backward, n)),
    command("reverse-tick rt", "[N]", "`tick` backwards", |c, n| c.tick(Backward, n)),
    command("goto g", "STEP", "go to a step: N, +N, -N, boot, main, main+N or end", Console::go_to),
    command("start", "", "go to the start of main", |c, _| c.go_to("main")),
    command("run r", "", "continue from the start of main", Console::run),
    command("until advance u", "PLACE", "continue to a place without setting a breakpoint", Console::until),
    command("enter", "[KIND]...", "stop in library, loaders, initializers, all, or a package", |c, kinds| c.enter(kinds, true)),
    command("skip", "[KIND]...", "pass through such frames", |c, kinds| c.enter(kinds, false)),
    command("stdin", "TEXT", "give the program a line of input, or with EOF end it", Console::give_input),

    command("break b stop", "PLACE [if TEST]", "set a breakpoint; see `help break`", Console::set_breakpoint),
    command("catch", "[CLASS]", "stop when such an exception is raised or thrown", Console::catch),
    command("watch", "VARIABLE", "stop when a field or array element is written", Console::watch),
    command("rwatch", "CLASS.FIELD", "stop before a field is read", |c, field| c.set_breakpoint(&format!("read {field}"))),
    command("delete d clear unwatch", "[ID]...", "delete breakpoints, or all", Console::delete),
    command("breakpoints watchpoints", "", "list the breakpoints", |c, _| c.list_breakpoints()),

    command("where bt backtrace", "[all]", "show the frames of this thread, or of all", Console::backtrace),
    command("frame f", "[NUMBER]", "select a frame and show it", Console::select_frame),
    command("up", "[COUNT]", "select the caller", |c, count| c.shift_frame(count, true)),
    command("down", "[COUNT]", "select the callee", |c, count| c.shift_frame(count, false)),
    command("locals args", "", "show the local variables", |c, _| c.show_variables(true)),
    command("stack operands", "", "show the operand stack", |c, _| c.show_variables(false)),
    command("print p eval", "VARIABLE", "show a value, with its elements or fields; see `help print`", |c, it| c.print(it, false)),
    command("dump fields", "VARIABLE", "the same, but a collection or a string with its fields", |c, it| c.print(it, true)),
    command("list l", "[LINE]", "show the source", Console::list),
    command("disassemble disas code", "[METHOD]", "show the instructions with their source lines", Console::disassemble),
    command("threads", "", "list the threads", |c, _| c.show_threads()),
    command("thread t", "ID", "select a thread, at its newest frame that is not skipped", Console::select_thread),
    command("monitors locks", "", "list the monitors that are in use", |c, _| c.show_monitors()),
    command("classes class", "[NAME|all]", "show the state, the jar and the static fields of classes", Console::show_classes),
    command("output", "", "show what the program has written up to here", |c, _| c.show_output()),
    command("info i", "WHAT", "as in gdb: info locals, info breakpoints, info threads", Console::info),
    command("why", "[next]", "show the rule that the last step used, or the next will", Console::why),
    command("origin o", "[VARIABLE]", "go back to the step that produced a value, by default $top", Console::origin),

    command("set", "VARIABLE = VALUE", "change a local, operand, field or element, on a new branch", Console::set),
    command("switch", "ID", "let a thread take the next step, on a new branch", Console::switch),
    command("branch branches", "[NUMBER]", "list the branches, or go to one", Console::branch),
    command("save", "FILE", "save this position, for `jvmspec step --resume FILE`", Console::save),
    command("help h ?", "[COMMAND]", "list the commands, or explain one", Console::help),
    command("quit q exit", "", "leave", |c, _| {
        c.has_quit = true;
        Ok(())
    }),
];

const PLACES: &str = "\
A PLACE is one of:
  12, Tour.java:12, Tour:12     a source line
  divide, Tour.divide(II)I      the start of a method; class and descriptor may be left out
  Tour.divide@2, @2             a pc in a method, or in this one
  opcode idiv                   every instruction with an opcode
  exception ArithmeticException where such an exception is raised or thrown
  init Tour                     the initialization of a class
  read Node.next, write Node.next   every instruction that uses a field, of any object
A TEST compares two values: i >= 1000, name == \"x\".";

const VARIABLES: &str = "\
A VARIABLE is one of:
  n, this                       a local variable, or a field of this object or class
  $local2, $stack0, $top        a local by index, an operand counted from the bottom, the top operand
  #12                           an object by its number
  Tour.count, x.next, a[i]      a field or array element; `print a[100..120]` shows a range
A VALUE is a variable or a literal: 5, 0x1f, 5L, 1.5, 1.5f, 'c', true, null, \"text\".";

impl Console {
    fn help(&mut self, topic: &str) -> Result<()> {
        let commands = if topic.is_empty() { COMMANDS } else { std::slice::from_ref(find(topic)?) };
        for command in commands {
            let others = command.names().skip(1).collect::<Vec<_>>().join(", ");
            let line = self.say(Role::Name, format!("{:24}", format!("{} {}", command.name(), command.usage)));
            line.add(Role::Plain, command.about);
            if !others.is_empty() {
                line.add(Role::Faint, format!("  ({others})"));
            }
        }
        let more = match commands {
            [command] if command.usage.contains("PLACE") => PLACES,
            [command] if command.usage.contains("VARIABLE") => VARIABLES,
            _ => "",
        };
        more.lines().for_each(|line| _ = self.say(Role::Plain, line));
        Ok(())
    }

    fn info(&mut self, what: &str) -> Result<()> {
        let known =
            ["breakpoints", "watchpoints", "locals", "args", "stack", "frame", "threads", "monitors", "classes"];
        let found = known.into_iter().chain(["branches"]).find(|name| !what.is_empty() && name.starts_with(what));
        self.dispatch(found.ok_or_else(|| anyhow::anyhow!("`info` takes {}, or branches", known.join(", ")))?)
    }
}
