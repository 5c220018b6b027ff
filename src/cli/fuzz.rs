//! `jvmspec fuzz`.

use crate::diff::{Differ, Settings};
use crate::fuzz::{
    self, Campaign, Corpus, Family, Folder, Generator, Harness, Mode, Oracle, Plan, Shard, Source, State, report,
};
use crate::jdk::Jdk;
use crate::profile::Profile;
use crate::vm::{Launcher, Limits};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// How long a run with `--time` may go on examining the differences that it has.
const GRACE: Duration = Duration::from_secs(10);

/// The time between two lines of progress, where there is no terminal.
const INTERVAL: Duration = Duration::from_secs(10);

/// More cases than any campaign has.
const MAX_CASES: u64 = 1 << 50;

/// Find bugs in other VMs with generated programs, class hierarchies and nearly valid classes
#[derive(clap::Args)]
#[command(after_help = "\
Each finding is reduced and written to a folder in DIR. The same command resumes a campaign that DIR holds. Without
--time or --cases it runs until Ctrl-C. A finished campaign runs again. The exit status is 1 if a VM violates the JVMS,
crashes or hangs, and otherwise 2 if a difference is undecided or cases were not run.

Examples:
  jvmspec fuzz --vm ./myvm --time 20s -o findings
  jvmspec fuzz --vm 'java -Xcomp' --cases 100000 --shard 1/2 -o shard1
  jvmspec fuzz --vm 'java -Xbatch' --family loops --time 10m -o compilers
  jvmspec fuzz --merge shard1 shard2 -o findings")]
pub struct Args {
    /// A VM: any launcher that takes java's arguments. It is split into words, and no shell sees it
    #[arg(long, required_unless_present_any = ["merge", "show"], value_name = "CMD")]
    vm: Vec<Launcher>,
    /// The folder for the findings and the campaign's state
    #[arg(short, long, required_unless_present = "show", value_name = "DIR")]
    output: Option<PathBuf>,
    /// With a case's number, it decides the case
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start no case after this long, such as 20s, 5m or 2h
    #[arg(long, value_name = "TIME", value_parser = time)]
    time: Option<Duration>,
    /// Run the cases that are numbered below N, or a shard's part of them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_CASES))]
    cases: Option<u64>,
    /// Make near misses from these classes too: a class file, a folder or a jar
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// Generate only these families, in equal shares: program, hierarchy, near-miss, loops [default: a mix of all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    family: Vec<Family>,
    #[command(flatten)]
    profile: super::profile::OverridesArg,
    /// Run only the Ith of N parts, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Run nothing, and merge these shards' folders into DIR
    #[arg(long, num_args = 1.., value_name = "SHARD", conflicts_with_all = ["vm", "show", "shard", "cases", "time"])]
    merge: Vec<PathBuf>,
    /// Run nothing, and print the case of this number as .j text
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u64).range(..MAX_CASES))]
    show: Option<u64>,
    /// Count HotSpot's known departures from the JVMS as violations
    #[arg(long)]
    no_known_departures: bool,
    /// Put each batch on the class path of a new process, even if the VM has class loaders
    #[arg(long)]
    no_loaders: bool,
    /// The newest version of class file to generate
    #[arg(long, value_name = "MAJOR", default_value_t = fuzz::NEWEST_VERSION)]
    #[arg(value_parser = clap::value_parser!(u16).range(45..=i64::from(fuzz::NEWEST_VERSION)))]
    class_version: u16,
    /// Take a VM to hang after so many seconds on one case
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = super::seconds)]
    timeout: Duration,
    #[command(flatten)]
    memory: super::MemoryArg,
    /// How many blocks of cases run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The model's JDK, best the VM's own [default: JAVA_HOME, then the `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Print one JSON object for each finding, and one with the totals
    #[arg(long)]
    json: bool,
}

fn time(text: &str) -> Result<Duration> {
    let units = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400)];
    let scaled = units.iter().find_map(|&(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)));
    let (number, unit) = scaled.unwrap_or((text, 1));
    Ok(super::seconds(number).ok().context("it must be a time such as 20s, 5m or 2h")? * unit)
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(number) = args.show {
        let jdk = Jdk::locate(args.jdk.as_deref())?;
        let corpus = Corpus::read(&jdk, &args.corpus, args.class_version)?;
        let case = source(&plan(&args, &jdk, &corpus)?, &jdk, corpus)?.case(number)?.case;
        write!(io::stdout(), "{}", crate::reduce::text(&case.main, &case.classes))?;
        return Ok(ExitCode::SUCCESS);
    }
    let path = args.output.clone().unwrap_or_default();
    let (folder, state, is_whole) =
        if args.merge.is_empty() { campaign(&args, path)? } else { merge(&args.merge, path)? };
    report::write(&state, &folder, args.json, &mut io::stdout().lock())?;
    let has_failed = state.findings().iter().any(|(finding, _)| finding.cause.verdict.is_failure());
    Ok(ExitCode::from(if has_failed { 1 } else { 2 * u8::from(state.is_undecided() || !is_whole) }))
}

fn source(plan: &Plan, jdk: &Jdk, corpus: Corpus) -> Result<Source> {
    let generator = Generator::new(jdk, plan.seed, plan.class_version, corpus);
    Ok(Source {
        generator: generator.keeping_to(&plan.families, plan.profile.clone().into()),
        oracle: Oracle::new(jdk)?,
    })
}

/// The campaign that the arguments ask for. The VMs are probed for it.
fn plan(args: &Args, jdk: &Jdk, corpus: &Corpus) -> Result<Plan> {
    let (overrides, needs) = (args.profile.read()?, Generator::needs());
    let probe =
        |vm| Profile::probe(vm, &needs, &overrides, args.memory.limits(args.timeout.max(Limits::default().time)));
    let profile = args.vm.iter().map(probe).collect::<Result<Vec<_>>>()?.into_iter().reduce(Profile::meet);
    let is_asked_for = |family: &Family| args.family.is_empty() || args.family.contains(family);
    Ok(Plan {
        vms: args.vm.iter().map(Launcher::to_string).collect(),
        seed: args.seed,
        class_version: args.class_version,
        corpus: corpus.fingerprint(),
        jdk: jdk.feature,
        known_departures: !args.no_known_departures,
        shards: args.shard.count,
        families: Family::ALL.into_iter().filter(is_asked_for).collect(),
        profile: profile.map_or_else(|| overrides.clone(), |profile| profile.saved()),
    })
}

/// Also says whether all that was asked for has run.
fn campaign(args: &Args, path: PathBuf) -> Result<(Folder, State, bool)> {
    let (start, jdk, is_interrupted) = (Instant::now(), Jdk::locate(args.jdk.as_deref())?, super::catch_interrupt()?);
    let corpus = Corpus::read(&jdk, &args.corpus, args.class_version)?;
    let plan = plan(args, &jdk, &corpus)?;
    let modes = &Mode::ALL[usize::from(args.no_loaders)..];
    let harnesses = args.vm.iter().map(|vm| Harness::probe(vm, modes, args.timeout, &is_interrupted));
    let (harnesses, (folder, saved)) = (harnesses.collect::<Result<Vec<_>>>()?, Folder::open(&path)?);
    explain(args, &plan, modes[0], &harnesses);
    let mut state = saved.unwrap_or_else(|| State::new(plan.clone()));
    // A campaign goes on with the cases that it began with.
    let families = if args.family.is_empty() { &state.plan.families } else { &plan.families };
    let asked = Plan { families: families.clone(), profile: state.plan.profile.clone(), ..plan.clone() };
    let resumable = state.check(&asked).and_then(|()| {
        ensure!(state.next.keys().all(|&index| index == args.shard.index), "it holds other shards");
        Ok(())
    });
    resumable.with_context(|| format!("cannot resume in {}", path.display()))?;
    let (limit, builds) =
        (args.cases.unwrap_or(MAX_CASES), args.vm.iter().fold(0_u64, |all, vm| all.rotate_left(1) ^ vm.build()));
    let has_run_all = |state: &State| {
        state.next.get(&args.shard.index).is_some_and(|&next| args.shard.blocks(next, limit).next().is_none())
    };
    // A launcher may hide a new build, so only a run can tell what the VM does now.
    let is_rebuilt = state.builds.is_some_and(|before| before != builds);
    if is_rebuilt || has_run_all(&state) && state.unexamined() == 0 {
        let why = if is_rebuilt { "a VM has changed" } else { "these cases have all run before" };
        super::complain(format!(
            "{why}, so the campaign starts again; the old one is {}",
            folder.set_aside()?.display()
        ));
        state = State::new(plan);
    }
    state.builds = Some(builds);

    let (bar, due, before) = (ProgressBar::new_spinner(), Cell::new(INTERVAL), state.cases());
    bar.enable_steady_tick(Duration::from_millis(200));
    let progress = |state: &State| {
        let (elapsed, cases) = (start.elapsed(), (state.cases() - before) as f64);
        let line = format!(
            "{} s, {:.0} a second: {}",
            elapsed.as_secs(),
            cases / elapsed.as_secs_f64(),
            report::status(state)
        );
        if bar.is_hidden() && elapsed >= due.get() {
            due.set(elapsed + INTERVAL);
            _ = writeln!(io::stderr(), "{line}");
        }
        bar.set_message(line);
    };
    let is_past = |grace| is_interrupted() || args.time.is_some_and(|time| start.elapsed() >= time + grace);
    let settings = Settings { limits: args.memory.limits(args.timeout), ..Settings::default() };
    let campaign = Campaign {
        source: &source(&state.plan, &jdk, corpus)?,
        differ: &Differ::new(jdk, args.vm.clone(), settings),
        harnesses,
        folder: &folder,
        shard: args.shard,
        limit,
        jobs: args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get),
        is_due: &|| is_past(Duration::ZERO),
        is_over: &|| is_past(GRACE),
        progress: &progress,
    };
    let result = campaign.run(&mut state);
    bar.finish_and_clear();
    let is_whole = args.cases.is_none() || !is_interrupted() || has_run_all(&state);
    result.map(|()| (folder, state, is_whole))
}

/// Says what is left out, and why a VM is slower than it might be.
fn explain(args: &Args, plan: &Plan, best: Mode, harnesses: &[Harness]) {
    let profile = Profile::from(plan.profile.clone());
    if !profile.lacks_nothing() {
        super::tell(format!("No case is generated that needs more than this profile:\n{profile}"));
    }
    for (vm, harness) in args.vm.iter().zip(harnesses).filter(|(_, harness)| harness.mode() != best) {
        super::tell(match harness.mode() {
            Mode::Alone => format!("`{vm}` cannot take a batch of cases, so each case gets a process.\n"),
            _ => format!("`{vm}` cannot take batches in class loaders, so each batch gets a process.\n"),
        });
    }
}

/// The folder may hold an earlier merge of the same shards, but no work that they lack.
fn merge(shards: &[PathBuf], path: PathBuf) -> Result<(Folder, State, bool)> {
    let mut merged = None;
    for shard in shards {
        let state = fuzz::load(shard)?.with_context(|| format!("{} holds no campaign", shard.display()))?;
        let merged = merged.get_or_insert_with(|| State::new(state.plan.clone()));
        merged.merge(state).with_context(|| format!("cannot merge {}", shard.display()))?;
    }
    let (merged, (folder, saved)) = (merged.context("there is no shard")?, Folder::open(&path)?);
    if let Some(saved) = saved {
        saved.check(&merged.plan).with_context(|| format!("cannot merge into {}", path.display()))?;
        let is_included = saved.next.iter().all(|(index, next)| merged.next.get(index) >= Some(next));
        ensure!(is_included, "cannot merge into {}: it holds cases that these shards lack", path.display());
    }
    folder.save(&merged)?;
    let is_whole = merged.next.len() as u64 == merged.plan.shards;
    Ok((folder, merged, is_whole))
}
