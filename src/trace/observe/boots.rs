//! Booting the JDK once, and forking that state for each program.

use super::{Objects, Observed, Pace};
use crate::host::Host;
use crate::jdk::{Jdk, Vm, report};
use crate::launch::{Main, Options, Program, program::MEMORY_FOLDER};
use anyhow::{Result, ensure};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Gives machines that are about to start a program. Programs with the same flags share one start-up, if their classes
/// are in memory or in one folder.
pub struct Boots {
    /// The JDK.
    pub jdk: Jdk,
    booted: Mutex<Vec<(Options, Observed)>>,
}

impl Boots {
    /// How many start-ups are kept.
    const KEPT: usize = 8;

    /// Nothing is booted until a program is started.
    pub fn new(jdk: Jdk) -> Boots {
        Boots { jdk, booted: Mutex::default() }
    }

    /// A machine that has booted, and is about to load the main class of `program`.
    pub fn start(&self, program: &Program) -> Result<Observed> {
        let folder = match (&program.class_path[..], &program.main) {
            ([only], Main::Class(_)) if only == MEMORY_FOLDER => None,
            ([only], Main::Class(_)) if Path::new(only).is_dir() => Some(std::path::absolute(only)?),
            _ => return boot(Vm::sealed(&self.jdk, program.clone())?),
        };
        let mut fork = self.shared(Options { class_path: None, max_steps: None, ..program.options.clone() })?;
        if let Some(folder) = folder {
            let host: &mut dyn Host = &mut fork.vm.host;
            host.remove_directory(MEMORY_FOLDER.as_bytes())?;
            host.symlink(folder.as_os_str().as_bytes(), MEMORY_FOLDER.as_bytes())?;
        }
        program.add_classes_to(&mut fork.vm.host)?;
        fork.vm.set_program(program.clone());
        Ok(fork)
    }

    fn shared(&self, options: Options) -> Result<Observed> {
        let mut booted = self.booted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = booted.iter().find(|(known, _)| *known == options) {
            return Ok(found.clone());
        }
        // The class loader must find a folder there when it is made.
        let mut vm = Vm::sealed(&self.jdk, Program::from_classes(options.clone(), "Main", [("Main".into(), vec![])]))?;
        (&mut vm.host as &mut dyn Host).unlink(format!("{MEMORY_FOLDER}/Main.class").as_bytes())?;
        let fresh = boot(vm)?;
        booted.truncate(Self::KEPT - 1);
        booted.insert(0, (options, fresh.clone()));
        Ok(fresh)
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
