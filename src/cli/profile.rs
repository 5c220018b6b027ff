//! `jvmspec profile`.

use crate::conformance;
use crate::jdk::report::printable;
use crate::profile::{self, LEVELS, Needs, NotApplicable, Overrides, Profile};
use crate::vm::{Launcher, Limits};
use anyhow::{Result, bail};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Find out what a VM has and lacks, and which cases of the suite apply to it
#[derive(clap::Args)]
#[command(after_help = "\
diff and fuzz probe a VM in the same way by themselves. What --json prints can be edited and given to them as --profile.

Examples:
  jvmspec profile --vm ./myvm
  jvmspec profile --vm ./myvm --json > myvm.json")]
pub struct Args {
    /// The VM: any launcher that takes java's arguments. It is split into words, and no shell sees it
    #[arg(long, value_name = "CMD")]
    vm: Launcher,
    #[command(flatten)]
    overrides: OverridesArg,
    /// Stop the VM after so many seconds on one probe
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = super::seconds)]
    timeout: Duration,
    /// Print the profile as one line of JSON
    #[arg(long)]
    json: bool,
}

/// The flag that names a profile file.
#[derive(clap::Args)]
pub struct OverridesArg {
    /// A JSON file that says what the VM has and lacks, in place of what probing finds; see `jvmspec profile`
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
}

impl OverridesArg {
    pub fn read(&self) -> Result<Overrides> {
        self.profile.as_deref().map_or_else(|| Ok(Overrides::default()), Overrides::read)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (cases, overrides) = (conformance::cases()?, args.overrides.read()?);
    let needs = cases.iter().map(Needs::of_case).collect::<Result<Vec<_>>>()?;
    let wanted = needs.iter().flat_map(|needs| needs.0.iter().cloned()).chain(profile::common_needs()).collect();
    let limits = Limits { time: args.timeout, ..Limits::default() };
    let profile = Profile::probe(&args.vm, &wanted, &overrides, limits)?;
    if profile.saved().versions.is_none() {
        let run = args.vm.run(profile::first_program()?.on_disk()?.program.java_args(), limits)?;
        let said = String::from_utf8_lossy(&run.stderr.bytes);
        bail!("`{}` does not run a class that prints one int: it {}\n{said}", args.vm, run.exit);
    }
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&profile.saved())?)?;
        return Ok(ExitCode::SUCCESS);
    }
    write!(out, "{}", printable(format!("Profile of `{}`:\n{profile:#}", args.vm)))?;
    let lacks: Vec<_> = needs.iter().map(|needs| (needs.level(), profile.lacking(needs))).collect();
    writeln!(out, "Cases that apply:")?;
    for (level, name) in (1..).zip(LEVELS) {
        let of_level = || lacks.iter().filter(|case| case.0 == level);
        let (apply, all) = (of_level().filter(|case| case.1.is_empty()).count(), of_level().count());
        writeln!(out, "  {apply:4} of {all:<4} level {level}: {name}")?;
    }
    let left_out = NotApplicable(lacks.iter().map(|case| &case.1[..]).filter(|lacks| !lacks.is_empty()).collect());
    left_out.next().map(|next| writeln!(out, "{next}")).transpose()?;
    Ok(ExitCode::SUCCESS)
}
