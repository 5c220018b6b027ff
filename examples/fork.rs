// Boots a JDK, steps into a program, looks at its frame, and runs two futures of it: `cargo run --example fork`.

use anyhow::{Context, Result, ensure};
use jvmspec::jdk::Vm;
use jvmspec::launch::ProgramArgs;
use jvmspec::model::machine::{Ending, Location, Value};
use jvmspec::model::step::Edit;

fn main() -> Result<()> {
    let (jdk, program) = ProgramArgs::new(["conformance/cases/book/caught.java"])?.load()?;
    let mut vm = Vm::sealed(&jdk, program)?;
    ensure!(vm.boot(), "the JDK does not start");

    // Run until `divide(7, 0)` has been invoked, and look at its frame.
    vm.run_watching(u64::MAX, Some(&|m, method| method.is_declared() && m.signature(method).0 == "divide"));
    ensure!(vm.thread.frames.top().locals().starts_with(&[Value::Int(7), Value::Int(0)]));

    // A copy costs about a microsecond. This one gets another divisor.
    let mut fork = vm.clone();
    fork.edit(Edit::Write(Location::Local(1), Value::Int(2)));

    // Each loads its two operands, and divides.
    for (vm, raises) in [(&mut vm, true), (&mut fork, false)] {
        let event = (0..3).filter_map(|_| vm.step()).last().context("the machine has ended")?;
        println!("{}: {:?}", event.action.rule().function, event.effects);
        ensure!(event.raised.is_some() == raises);
        vm.run();
        ensure!(vm.ending.as_deref() == Some(&Ending::Exit(0)));
    }
    Ok(())
}
