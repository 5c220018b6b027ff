//! Making `conformance/recorded/` from `conformance/cases/`: each case's class files, and its trace on a real VM.

use super::index::{self, Entry, Index};
use super::{Case, Compiler, MAIN_CLASS, Outcome, TRACE_FILE, is_source};
use crate::classpath;
use crate::jdk::Jdk;
use crate::launch::{Options, Program};
use crate::trace::format;
use crate::trace::record::Recorder;
use crate::vm::{Exit, Launcher, Limits, Scratch};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

/// Flags that make HotSpot start quickly and leave no file behind. They change no outcome.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

/// So many steps of a case that [loops](Case::loops) are kept.
const STEPS_OF_A_LOOP: u64 = 20;

/// A suite on disk, and the tools to record it with.
pub struct Suite<'a> {
    /// The folder that holds `cases/` and `recorded/`.
    pub folder: &'a Path,
    /// The JDK whose `javac` compiles the cases and whose VM runs them.
    pub jdk: &'a Jdk,
    /// The jar of the Eclipse compiler.
    pub ecj: &'a Path,
}

/// What came of recording.
#[derive(Debug, Default)]
pub struct Report {
    /// The name and build of the VM.
    pub vm: String,
    /// How many cases were recorded.
    pub recorded: usize,
    /// The cases that were not, and why. Their earlier recordings are left as they were.
    pub failures: Vec<(String, anyhow::Error)>,
}

impl Suite<'_> {
    /// Records the cases that `wanted` picks, and deletes the recordings of cases that are gone.
    pub fn record(&self, wanted: impl Fn(&Case, &Index) -> bool) -> Result<Report> {
        let (all, mut index) = (self.cases()?, self.index()?);
        let cases: Vec<_> = all.iter().filter(|case| wanted(case, &index)).collect();
        let java = self.jdk.tool("java").to_string_lossy().into_owned();
        let vm: Launcher = shell_words::join([java.as_str()].into_iter().chain(QUICK_START)).parse()?;
        let (recorder, scratch) = (Recorder::new(&vm, Limits::default())?, Scratch::new()?);
        self.compile(&cases, &vm, scratch.path())?;

        let record = |case: &&Case| self.record_one(case, &vm, &recorder, scratch.path());
        let results: Vec<_> = cases.par_iter().map(record).collect();
        let mut report = Report { vm: recorder.name().into(), ..Report::default() };
        for (case, result) in cases.iter().zip(results) {
            match result {
                Ok((program, trace)) => {
                    self.store(case, &program, &trace)?;
                    index.0.insert(case.name.clone(), Entry { checksum: case.checksum(), vm: report.vm.clone() });
                    report.recorded += 1;
                }
                Err(error) => report.failures.push((case.file.clone(), error)),
            }
        }
        for (gone, _) in index.0.extract_if(.., |name, _| all.iter().all(|case| case.name != *name)) {
            self.clear(&gone)?;
        }
        fs::create_dir_all(self.folder.join("recorded"))?;
        fs::write(self.folder.join(index::FILE), index.to_string()).context("cannot write the index")?;
        Ok(report)
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let sources = files_under(&self.folder.join("cases"))?.into_iter().filter(|(file, _)| is_source(file));
        sources.map(|(file, path)| Case::parse(&file, String::from_utf8(classpath::read_file(&path)?)?)).collect()
    }

    fn index(&self) -> Result<Index> {
        let path = self.folder.join(index::FILE);
        if path.exists() { fs::read_to_string(path)?.parse() } else { Ok(Index::default()) }
    }

    /// Compiles the Java cases, all in one VM, each into the folder of its name under `scratch`.
    fn compile(&self, cases: &[&Case], vm: &Launcher, scratch: &Path) -> Result<()> {
        let mut jobs = String::new();
        for case in cases.iter().filter(|case| case.is_java()) {
            let compiler = match &case.header.compiler {
                Compiler::Javac(release) => format!("javac\t--release\t{release}\t-Xlint:-options"),
                Compiler::Ecj(release) => {
                    ensure!(self.ecj.is_file(), "{} needs ecj, but there is no {}", case.file, self.ecj.display());
                    format!("ecj\t-{release}")
                }
            };
            let (source, output) = (self.folder.join("cases").join(&case.file), scratch.join(&case.name));
            fs::create_dir_all(&output)?;
            // Without line numbers, a header can be edited and the recording stay true.
            jobs +=
                &format!("{compiler}\t-g:none\t-nowarn\t-proc:none\t-d\t{}\t{}\n", output.display(), source.display());
        }
        if jobs.is_empty() {
            return Ok(());
        }
        let (driver, list) = (scratch.join("Compile.java"), scratch.join("jobs"));
        fs::write(&driver, include_str!("Compile.java"))?;
        fs::write(&list, jobs)?;
        let limits = Limits { time: Duration::from_secs(600), ..Limits::default() };
        let run = vm.run([Path::new("-cp"), self.ecj, &driver, &list], limits)?;
        ensure!(
            run.exit == Exit::Status(0),
            "a case does not compile:\n{}",
            String::from_utf8_lossy(&run.stderr.bytes)
        );
        Ok(())
    }

    /// Runs a case as it is and then traced. Both runs must give one outcome, which the case's header lists.
    fn record_one(
        &self,
        case: &Case,
        vm: &Launcher,
        recorder: &Recorder,
        compiled: &Path,
    ) -> Result<(Program, Vec<u8>)> {
        let classes = if case.is_java() {
            let read = |(file, path): (String, PathBuf)| Ok((file.trim_end_matches(".class").into(), fs::read(path)?));
            files_under(&compiled.join(&case.name))?.into_iter().map(read).collect::<Result<_>>()?
        } else {
            crate::asm::assemble(&case.file, &case.source, self.jdk)?
        };
        let program = Program::from_classes(Options::default(), MAIN_CLASS, classes);
        let run = vm.run(program.on_disk()?.program.java_args(), Limits::default())?;
        let outcome = Outcome::of(&format::Outcome::from(&run)).with_context(|| format!("the VM {}", run.exit))?;
        ensure!(case.header.standing(&outcome).is_some(), "expected {}, but got {outcome}", case.header.expected);

        let mut trace = Vec::new();
        let options = Options { max_steps: case.loops().then_some(STEPS_OF_A_LOOP), ..Options::default() };
        let traced =
            recorder.record(self.jdk, &Program { options, ..program.clone() }, Default::default(), &mut trace)?.outcome;
        let is_cut = case.loops() && traced.ending == format::Ending::Budget;
        ensure!(is_cut || Outcome::of(&traced).as_ref() == Some(&outcome), "tracing changes the outcome to {traced:?}");
        Ok((program, trace))
    }

    fn store(&self, case: &Case, program: &Program, trace: &[u8]) -> Result<()> {
        let folder = self.clear(&case.name)?;
        program.write_classes(&folder)?;
        fs::write(folder.join(TRACE_FILE), trace).with_context(|| format!("cannot write in {}", folder.display()))
    }

    /// Deletes the recording of the case `name`, and says where it was.
    fn clear(&self, name: &str) -> Result<PathBuf> {
        ensure!(name.split('/').all(|part| !matches!(part, "" | "." | "..")), "{name:?} is not the name of a case");
        let folder = self.folder.join("recorded").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder).with_context(|| format!("cannot delete {}", folder.display()))?;
        }
        Ok(folder)
    }
}

/// The files under `folder` in order, each by its path from there and by its whole path.
fn files_under(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            files.push((path.strip_prefix(folder)?.to_string_lossy().into_owned(), path));
        }
    }
    Ok(files)
}
