//! The flags before MAIN: those of `java`, and a few of ours.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Which classes are verified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verify {
    /// None: `--no-verify`, `-Xverify:none`.
    None,
    /// All but those of the boot loader.
    #[default]
    Remote,
    /// All: `-Xverify:all`.
    All,
}

/// One `-ea` or `-da`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assertions {
    /// Whether it turns assertions on.
    pub enabled: bool,
    /// A class (`a.B`), or a package with those below it (`a...`; the unnamed one is `...`).
    pub scope: String,
}

/// How the machine is to run a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// `--jdk`.
    pub jdk: Option<PathBuf>,
    /// `-cp`, as written. [`super::Program::class_path`] is the one in effect.
    pub class_path: Option<String>,
    /// `-Xbootclasspath/a`: what the boot loader searches after the JDK's modules.
    pub boot_class_path: Vec<String>,
    /// `-D`, in order.
    pub properties: Vec<(String, String)>,
    /// The flags for the module system, each under its long name, with its value.
    pub module_flags: Vec<(String, String)>,
    /// `-ea` without a scope: assertions in all classes but the boot loader's.
    pub user_assertions: bool,
    /// `-esa`: assertions in the boot loader's classes.
    pub system_assertions: bool,
    /// `-ea` and `-da` with a scope, in order.
    pub scoped_assertions: Vec<Assertions>,
    /// `--enable-preview`.
    pub enable_preview: bool,
    /// `-verbose:class`.
    pub verbose_class: bool,
    /// `-Xss`, in bytes.
    pub stack_size: Option<u64>,
    /// `-Xmx`, in bytes.
    pub max_heap: Option<u64>,
    /// `-Xverify`.
    pub verify: Verify,
    /// `--strict`: follow the letter of the JVMS where HotSpot is lenient.
    pub strict: bool,
    /// `--seed`: picks the schedule, and the sealed host's randomness.
    pub seed: Option<u64>,
    /// `--max-steps`.
    pub max_steps: Option<u64>,
    /// `--source`: the release for which a `.java` file is compiled.
    pub source: Option<String>,
    /// Flags that tune HotSpot or start an agent, as written.
    pub tuning: Vec<String>,
    /// `--no-engine`: take every instruction with the plain step. It changes no result, so it is not saved.
    pub no_engine: bool,
}

/// The flags that reach the module system as properties. A name that ends in a dot is numbered from 0.
const MODULE_FLAGS: [(&str, &str); 11] = [
    ("--module-path", "jdk.module.path"),
    ("--upgrade-module-path", "jdk.module.upgrade.path"),
    ("--limit-modules", "jdk.module.limitmods"),
    ("--add-modules", "jdk.module.addmods."),
    ("--add-opens", "jdk.module.addopens."),
    ("--add-exports", "jdk.module.addexports."),
    ("--add-reads", "jdk.module.addreads."),
    ("--patch-module", "jdk.module.patch."),
    ("--enable-native-access", "jdk.module.enable.native.access."),
    ("--illegal-native-access", "jdk.module.illegal.native.access"),
    ("--sun-misc-unsafe-memory-access", "sun.misc.unsafe.memory.access"),
];

/// The other flags whose value is the next word or follows `=`.
const VALUE_FLAGS: [&str; 8] =
    ["-cp", "-classpath", "--class-path", "-p", "--jdk", "--seed", "--max-steps", "--source"];

/// How flags start that are kept as they are written. Most mean nothing to the model.
const TUNING: [&str; 23] = [
    "-showversion",
    "--show-version",
    "-Xdebug",
    "-Xnoagent",
    "-splash:",
    "-XX:",
    "-Xint",
    "-Xmixed",
    "-Xcomp",
    "-Xbatch",
    "-Xms",
    "-Xmn",
    "-Xshare:",
    "-Xrs",
    "-Xlog",
    "-Xnoclassgc",
    "-Xcheck:jni",
    "-Xdiag",
    "-server",
    "-client",
    "-verbose:",
    "--illegal-access=",
    "--finalization=",
];

/// Whether the word after `flag` is its value.
pub(super) fn takes_value(flag: &str) -> bool {
    VALUE_FLAGS.contains(&flag) || MODULE_FLAGS.iter().any(|(name, _)| *name == flag)
}

impl Options {
    /// Takes in one flag, and from `rest` its value if that is a word of its own.
    pub(super) fn accept<'a>(&mut self, flag: &'a str, rest: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        match flag.split_once('=') {
            Some((name, value)) if name.starts_with("--") && takes_value(name) => self.accept_value(name, value),
            // The flags after `#!` in a script come as one word.
            _ if flag.starts_with("--source ") => self.accept_all(flag),
            _ if takes_value(flag) => {
                self.accept_value(flag, rest.next().with_context(|| format!("{flag} needs a value"))?)
            }
            _ => self.accept_word(flag),
        }
    }

    fn accept_all(&mut self, flags: &str) -> Result<()> {
        let mut words = flags.split_whitespace();
        while let Some(flag) = words.next() {
            self.accept(flag, &mut words)?;
        }
        Ok(())
    }

    fn accept_value(&mut self, flag: &str, value: &str) -> Result<()> {
        let number = || {
            value.replace('_', "").parse().ok().with_context(|| format!("{flag} needs a whole number, not `{value}`"))
        };
        match flag {
            "-cp" | "-classpath" | "--class-path" => self.class_path = Some(value.into()),
            "--jdk" => self.jdk = Some(value.into()),
            "--seed" => self.seed = Some(number()?),
            "--max-steps" => self.max_steps = Some(number()?),
            "--source" => self.source = Some(value.into()),
            "-p" => self.accept_value("--module-path", value)?,
            _ => self.module_flags.push((flag.into(), value.into())),
        }
        Ok(())
    }

    fn accept_word(&mut self, flag: &str) -> Result<()> {
        let size = |text| parse_size(text).with_context(|| format!("{flag} needs a size such as 512k, 64m or 2g"));
        let (name, argument) = flag.split_once(':').unwrap_or((flag, ""));
        match (name, argument) {
            ("-ea" | "-enableassertions" | "-da" | "-disableassertions", scope) => {
                let enabled = name.starts_with("-e");
                match scope {
                    "" => self.user_assertions = enabled,
                    _ => self.scoped_assertions.push(Assertions { enabled, scope: scope.into() }),
                }
            }
            ("-esa" | "-enablesystemassertions", "") => self.system_assertions = true,
            ("-dsa" | "-disablesystemassertions", "") => self.system_assertions = false,
            ("-Xbootclasspath/a", paths) => self.boot_class_path.extend(paths.split(':').map(str::to_owned)),
            ("-verbose", "" | "class") => self.verbose_class = true,
            ("-Xverify", "none") | ("--no-verify" | "-noverify", "") => self.verify = Verify::None,
            ("-Xverify", "remote") | ("-verifyremote", "") => self.verify = Verify::Remote,
            ("-Xverify", "all" | "") | ("-verify" | "-Xfuture", "") => self.verify = Verify::All,
            ("--enable-preview", "") => self.enable_preview = true,
            ("--no-engine", "") => self.no_engine = true,
            ("--strict", "") => self.strict = true,
            ("-javaagent", agent) => {
                check_agent(agent.split('=').next().unwrap_or(agent))?;
                self.tuning.push(flag.into());
            }
            ("-agentlib" | "-agentpath", _) => bail!("{name} is not supported: the model runs no native agents"),
            // These are the names that the sizes had first.
            _ if flag.get(..3).is_some_and(|start| matches!(start, "-ms" | "-mx" | "-ss")) => {
                self.accept_word(&format!("-X{}", &flag[1..]))?;
            }
            _ if let Some(property) = flag.strip_prefix("-D") => {
                match property.split_once('=').unwrap_or((property, "")) {
                    ("java.class.path", path) => self.class_path = Some(path.into()),
                    (key, value) => self.properties.push((key.into(), value.into())),
                }
            }
            _ if let Some(text) = flag.strip_prefix("-Xss") => {
                self.stack_size = Some(size(text)?).filter(|&size| size > 0)
            }
            _ if let Some(text) = flag.strip_prefix("-Xmx").or(flag.strip_prefix("-XX:MaxHeapSize=")) => {
                ensure!(size(text)? >= 2 << 20, "{flag} is too small: the least is 2m");
                self.max_heap = Some(size(text)?);
            }
            _ if TUNING.iter().any(|start| flag.starts_with(start)) => self.tuning.push(flag.into()),
            _ => bail!("unknown flag `{}`; --help lists the flags", flag.escape_debug()),
        }
        Ok(())
    }

    /// The values that a flag for the module system was given, such as `--patch-module`.
    pub fn module_flag(&self, name: &str) -> impl Iterator<Item = &str> {
        self.module_flags.iter().filter(move |(flag, _)| flag == name).map(|(_, value)| value.as_str())
    }

    /// What the last `-XX:+name` or `-XX:-name` says.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.tuning.iter().rev().find_map(|flag| match flag.strip_suffix(name)? {
            "-XX:+" => Some(true),
            "-XX:-" => Some(false),
            _ => None,
        })
    }

    /// The system properties that these flags set, as a VM passes them to the class library. Later ones win.
    pub fn system_properties(&self) -> Vec<(String, String)> {
        let mut properties = self.properties.clone();
        for (flag, key) in MODULE_FLAGS {
            for (index, value) in self.module_flag(flag).enumerate() {
                properties.push((if key.ends_with('.') { format!("{key}{index}") } else { key.into() }, value.into()));
            }
        }
        if self.tuning.iter().any(|flag| flag.starts_with("-javaagent:")) {
            let place = self.module_flag("--add-modules").count();
            properties.push((format!("jdk.module.addmods.{place}"), "java.instrument".into()));
        }
        if !self.boot_class_path.is_empty() {
            properties.push(("jdk.boot.class.path.append".into(), self.boot_class_path.join(":")));
        }
        let direct = self.tuning.iter().filter_map(|flag| parse_size(flag.strip_prefix("-XX:MaxDirectMemorySize=")?));
        properties.extend(direct.map(|size| ("sun.nio.MaxDirectMemorySize".into(), size.to_string())));
        properties
    }

    /// The flags that ask the same of `java`, without the class path and those that only jvmspec has.
    pub fn java_flags(&self) -> Vec<String> {
        let switches = [
            (self.user_assertions, "-ea"),
            (self.system_assertions, "-esa"),
            (self.enable_preview, "--enable-preview"),
            (self.verbose_class, "-verbose:class"),
            (self.verify == Verify::None, "-Xverify:none"),
            (self.verify == Verify::All, "-Xverify:all"),
        ];
        let mut flags = self.tuning.clone();
        flags.extend(switches.iter().filter(|(on, _)| *on).map(|(_, flag)| flag.to_string()));
        flags.extend(
            self.scoped_assertions.iter().map(|it| format!("{}:{}", if it.enabled { "-ea" } else { "-da" }, it.scope)),
        );
        flags.extend(self.stack_size.map(|size| format!("-Xss{size}")));
        flags.extend(self.max_heap.map(|size| format!("-Xmx{size}")));
        flags.extend(self.boot_class_path.iter().map(|path| format!("-Xbootclasspath/a:{path}")));
        flags.extend(self.properties.iter().map(|(key, value)| format!("-D{key}={value}")));
        flags.extend(self.module_flags.iter().map(|(flag, value)| format!("{flag}={value}")));
        flags
    }
}

fn check_agent(path: &str) -> Result<()> {
    let jar = crate::classpath::Archive::open(path.as_ref(), 0)?;
    ensure!(jar.manifest().get("Premain-Class").is_some(), "the manifest of the agent {path} names no Premain-Class");
    Ok(())
}

/// A number of bytes, with an optional `k`, `m`, `g` or `t`.
pub fn parse_size(text: &str) -> Option<u64> {
    let unit = "kmgt".find(text.chars().next_back()?.to_ascii_lowercase());
    let digits = if unit.is_some() { &text[..text.len() - 1] } else { text };
    digits.parse::<u64>().ok()?.checked_mul(unit.map_or(1, |index| 1024 << (10 * index)))
}
