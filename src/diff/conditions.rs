//! Starting the model and each VM from the same files and settings.

use crate::launch::{Options, Program, ProgramArgs};
use crate::vm::{Launcher, Scratch};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// How the flags start that change what a program does, and not only how the VM does it.
const MEANINGFUL: [&str; 10] =
    ["-D", "-ea", "-da", "-esa", "-dsa", "-enable", "-disable", "--enable-preview", "--add-opens=", "--add-exports="];

/// How those start among them that tell a VM where its own files are.
const OF_THE_VM: [&str; 4] = ["-Djava.home", "-Djava.class.path", "-Djava.library.path", "-Dsun.boot."];

/// The program with the settings that `java` takes from the environment, and with those in the command of `vm`. Each then
/// reaches the model, a VM that reads no such variable, and the header of a trace.
pub fn with_settings(program: &Program, vm: Option<&Launcher>) -> Result<Program> {
    let variable = |name| {
        let text = std::env::var(name).unwrap_or_default();
        shell_words::split(&text).with_context(|| format!("cannot split {name} into words"))
    };
    let is_meaningful = |flag: &String| {
        ProgramArgs::new([flag]).is_ok_and(|alone| alone.options().is_ok())
            && MEANINGFUL.iter().any(|it| flag.starts_with(it))
            && !OF_THE_VM.iter().any(|it| flag.starts_with(it))
    };
    let own = vm.map_or(&[][..], Launcher::flags).to_vec();
    let mut first = [variable("JAVA_TOOL_OPTIONS")?, variable("JDK_JAVA_OPTIONS")?, own].concat();
    let mut last = variable("_JAVA_OPTIONS")?;
    [&mut first, &mut last].into_iter().for_each(|flags| flags.retain(is_meaningful));
    let all = [first, program.options.java_flags(), last].concat();
    let Options {
        properties, module_flags, user_assertions, system_assertions, scoped_assertions, enable_preview, ..
    } = ProgramArgs::new(all)?.options().context("cannot take the VM's settings")?;
    let options = Options {
        properties,
        module_flags,
        user_assertions,
        system_assertions,
        scoped_assertions,
        enable_preview,
        ..program.options.clone()
    };
    Ok(Program { options, ..program.clone() })
}

/// Does `work`, and then puts what is at `paths` back as it was.
pub(super) fn restoring<T>(paths: &[PathBuf], work: impl FnOnce() -> Result<T>) -> Result<T> {
    if paths.is_empty() {
        return work();
    }
    let scratch = Scratch::new()?;
    let kept: Vec<_> = paths.iter().enumerate().map(|(n, path)| (path, scratch.path().join(n.to_string()))).collect();
    for (path, kept) in kept.iter().filter(|(path, _)| path.symlink_metadata().is_ok()) {
        copy(path, kept).with_context(|| format!("cannot keep {}, which the program changes", path.display()))?;
    }
    let result = work();
    let restore = |(path, kept): &(&PathBuf, PathBuf)| {
        put_back(kept, path).with_context(|| format!("cannot undo the program's change to {}", path.display()))
    };
    kept.iter().map(restore).fold(Ok(()), Result::and).and(result)
}

/// A file that is still a file is written over, so that it keeps its other names.
fn put_back(kept: &Path, path: &Path) -> Result<()> {
    let kind = |path: &Path| path.symlink_metadata().map(|found| found.file_type()).ok();
    match (kind(kept), kind(path)) {
        (Some(old), Some(new)) if old.is_file() && new.is_file() => {}
        (_, Some(new)) if new.is_dir() => fs::remove_dir_all(path)?,
        (_, Some(_)) => fs::remove_file(path)?,
        (_, None) => {}
    }
    kind(kept).map_or(Ok(()), |_| copy(kept, path))
}

/// Copies a file, link or folder with its permissions and times.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let output = Command::new("cp").arg("-RPpf").args([from, to]).output().context("cannot start cp")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(())
}
