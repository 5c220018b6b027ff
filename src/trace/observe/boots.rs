//! Booting the JDK once, and forking that state for each program.

use super::{Objects, Observed, Pace};
use crate::host::Host;
use crate::jdk::{Booted, Jdk, Vm, report};
use crate::launch::{Main, Options, Program, program::MEMORY_FOLDER};
use anyhow::{Result, ensure};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Gives machines that are about to start a program. Programs with the same flags share one start-up, if their classes
/// are in memory or in one folder.
pub struct Boots {
    /// The JDK.
    pub jdk: Jdk,
    booted: Booted<Options, Observed>,
}

impl Boots {
    /// Nothing is booted until a program is started.
    pub fn new(jdk: Jdk) -> Boots {
        Boots { jdk, booted: Booted::default() }
    }

    /// A machine that has booted, and is about to load the main class of `program`.
    pub fn start(&self, program: &Program) -> Result<Observed> {
        let folder = match (&program.class_path[..], &program.main) {
            ([only], Main::Class(_)) if only == MEMORY_FOLDER => None,
            ([only], Main::Class(_)) if Path::new(only).is_dir() => Some(std::path::absolute(only)?),
            _ => return boot(Vm::sealed(&self.jdk, program.clone())?),
        };
        let flags = Options { class_path: None, max_steps: None, ..program.options.clone() };
        let mut fork = self.booted.fork(flags, |flags| self.boot_without_classes(flags))?;
        if let Some(folder) = folder {
            let host: &mut dyn Host = &mut fork.vm.host;
            host.remove_directory(MEMORY_FOLDER.as_bytes())?;
            host.symlink(folder.as_os_str().as_bytes(), MEMORY_FOLDER.as_bytes())?;
        }
        program.add_classes_to(&mut fork.vm.host)?;
        fork.vm.set_program(program.clone());
        Ok(fork)
    }

    fn boot_without_classes(&self, options: &Options) -> Result<Observed> {
        // The class loader must find a folder there when it is made.
        let mut vm = Vm::sealed(&self.jdk, Program::from_classes(options.clone(), "Main", [("Main".into(), vec![])]))?;
        (&mut vm.host as &mut dyn Host).unlink(format!("{MEMORY_FOLDER}/Main.class").as_bytes())?;
        boot(vm)
    }
}

/// Runs the start-up, and lets the library's own threads come to rest.
fn boot(mut vm: Vm) -> Result<Observed> {
    let reason = |vm: &Vm| report::explain(vm).unwrap_or_else(|| String::from_utf8_lossy(&vm.host.stderr()).into());
    ensure!(vm.boot(), "the JDK does not start on the model: {}", reason(&vm).trim_end());
    let mut observed = Observed::new(vm);
    let (main, others) = (observed.vm.thread.id, observed.vm.enabled_threads().collect::<Vec<_>>());
    observed.notes.threaded = true;
    for thread in others.into_iter().filter(|&thread| thread != main) {
        observed.switch_to(thread);
        observed.advance(Pace::Directed, 1_000_000, &Objects::default());
    }
    observed.switch_to(main);
    observed.notes = Default::default();
    observed.notes.newest_at_start = observed.vm.heap.last_identity();
    observed.methods.learn(&observed.vm);
    Ok(observed)
}
