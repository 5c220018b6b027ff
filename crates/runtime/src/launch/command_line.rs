//! How every command takes a program: `[JAVA FLAGS] MAIN [ARGS]`, with the command's own flags mixed in before MAIN.
//!
//! A command flattens [`ProgramArgs`] into its arguments, last. [`arrange`] then puts the words in an order that clap
//! can read.

use super::options::takes_value;
use super::{Main, Options, Program, argfile};
use crate::installation::Jdk;
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::ffi::OsString;

#[cfg(feature = "clap")]
const ID: &str = "program";

#[cfg(feature = "clap")]
const HELP: &str = "\
The program, as `java` takes it. All words after MAIN go to the program.

MAIN is one of:
  a.b.Main                  a class on the class path
  FILE.class                a class file
  FILE.java                 a source file, compiled with the JDK's javac (--source N picks the release)
  FILE.j                    assembler text
  -jar FILE                 a jar with a Main-Class
  -m MODULE[/CLASS]         a module

Flags of jvmspec:
  --jdk DIR                 the JDK: 17, 21 or 25 [default: JAVA_HOME, then the `java` on PATH]
  --max-steps N             end the run after N steps
  --seed N                  pick another schedule of threads, repeatably
  --strict                  follow the JVMS where HotSpot is lenient
  --no-engine               take every instruction with the plain step, which is slower
  --no-verify               verify no class (-Xverify:none); -Xverify:all verifies the JDK's too

Flags of java:
  -cp, --class-path PATH    folders, jars and dir/*, joined by `:` [default: CLASSPATH, then .]
  -Dname=value              set a system property
  -ea[:SCOPE], -da[:SCOPE]  assertions on or off; -esa and -dsa for the JDK's
  -Xss SIZE, -Xmx SIZE      limits of a stack and of the heap, written as -Xss2m
  -p, --module-path PATH    where modules are; also --add-modules, --add-opens, --add-exports, --add-reads
  -javaagent:JAR[=OPTIONS]  start an agent before main
  --enable-preview, -Xbootclasspath/a:PATH, -verbose:class, @argfile
  Tuning flags such as -Xint, -Xms and -XX: are accepted.";

/// The words that name a program.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ProgramArgs {
    #[cfg_attr(feature = "clap", arg(
        id = ID,
        value_name = "JAVA FLAGS] MAIN [ARGS",
        help = "A class, a .class, .java or .j file, -jar FILE or -m MODULE, with java's flags before it (see --help)",
        long_help = HELP
    ))]
    words: Vec<String>,
    /// Whether a `.java` file is compiled with the names of its local variables (`javac -g`), and a `.j` file
    /// without `.line` is assembled with its own line numbers.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub local_names: bool,
}

impl ProgramArgs {
    /// Takes words that did not come through clap, such as `["-cp", "lib/*", "Main", "x"]`.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Result<ProgramArgs> {
        let (_, words) = separate(0, |_| None, words.into_iter().map(|word| word.into().into()).collect())?;
        Ok(ProgramArgs { words, local_names: false })
    }

    /// The flags alone, for a command that needs no MAIN.
    pub fn options(&self) -> Result<Options> {
        Ok(self.parse()?.0)
    }

    /// Takes out the first flag before MAIN that starts with `prefix`, and gives the rest of it.
    pub fn take_flag(&mut self, prefix: &str) -> Option<String> {
        let mut place = 0;
        while let Some(flag) =
            self.words.get(place).filter(|word| word.starts_with('-') && !word.starts_with("--module="))
        {
            if flag.starts_with(prefix) {
                return Some(self.words.remove(place).split_off(prefix.len()));
            }
            place += 1 + usize::from(takes_value(flag));
        }
        None
    }

    /// Whether the words go on to a MAIN.
    pub fn has_main(&self) -> bool {
        self.parse().is_ok_and(|(_, main, _)| main.is_some())
    }

    /// Finds the JDK, and reads, compiles or assembles MAIN if it is a file.
    pub fn load(&self) -> Result<(Jdk, Program)> {
        let (options, main, args) = self.parse()?;
        let main =
            main.context("no program given: name a class, a .class, .java or .j file, -jar FILE or -m MODULE")?;
        let jdk = Jdk::locate(options.jdk.as_deref())?;
        let mut program = Program::new(options, main, args);
        super::main_file::resolve(&mut program, &jdk, self.local_names)?;
        Ok((jdk, program))
    }

    fn parse(&self) -> Result<(Options, Option<Main>, Vec<String>)> {
        let mut words = self.words.iter().map(String::as_str);
        let (mut options, mut kind) = (Options::default(), Main::Class as fn(String) -> Main);
        let main = loop {
            match words.next() {
                None => break None,
                Some("-jar") => kind = Main::Jar,
                Some("-m" | "--module") => kind = Main::Module,
                Some(word) if let Some(module) = word.strip_prefix("--module=") => {
                    break Some(Main::Module(module.into()));
                }
                Some(flag) if flag.starts_with('-') => options.accept(flag, &mut words)?,
                Some(name) => break Some(kind(name.into())),
            }
        };
        Ok((options, main, words.map(str::to_owned).collect()))
    }
}

/// Rewrites a whole command line so that a command's own arguments come first, then `--`, then the program's words,
/// with `@argfiles` read in. For a command that takes no program, only `-cp` becomes `--class-path`.
#[cfg(feature = "clap")]
pub fn arrange(cli: &clap::Command, words: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut rest = VecDeque::from(words);
    let (mut command, mut line) = (cli, Vec::from_iter(rest.pop_front()));
    while let Some(subcommand) = rest.front().and_then(|name| command.find_subcommand(name)) {
        command = subcommand;
        line.extend(rest.pop_front());
    }
    if command.get_arguments().any(|argument| argument.get_id() == ID) {
        let positionals = command.get_positionals().take_while(|argument| argument.get_id() != ID).count();
        let (own, program) = separate(positionals, |word| own_flag(command, word), rest)?;
        line.extend(own.into_iter().chain(["--".into()]).chain(program.into_iter().map(Into::into)));
    } else {
        let is_class_path = |word: &OsString| word == "-cp" || word == "-classpath";
        line.extend(rest.into_iter().map(|word| if is_class_path(&word) { "--class-path".into() } else { word }));
    }
    Ok(line)
}

/// Parts the words of a command itself from those of the program. The command has so many `operands` before the
/// program. `own_flag` knows its flags, and says of each whether it needs a value. The command's words keep
/// their bytes, and the program's become text, as they do for `java`.
fn separate(
    operands: usize,
    own_flag: impl Fn(&str) -> Option<bool>,
    mut rest: VecDeque<OsString>,
) -> Result<(Vec<OsString>, Vec<String>)> {
    let (mut own, mut program) = (Vec::new(), Vec::new());
    let mut positionals = operands;
    // The last so many words come straight from the command line. Those before them are from a file, and stay as they are.
    let (mut direct, mut value_due, mut own_flags) = (rest.len(), false, true);
    while let Some(mut exact) = rest.pop_front() {
        let mut word = exact.to_string_lossy().into_owned();
        if rest.len() < direct && word.len() > 1 && word.starts_with('@') {
            word.remove(0);
            if !word.starts_with('@') {
                direct = rest.len();
                rest = argfile::read(&word)?.into_iter().map(Into::into).chain(rest).collect();
                continue;
            }
        }
        if std::mem::take(&mut value_due) {
            program.push(word);
        } else if word == "--" {
            own_flags = false;
        } else if own_flags && matches!(word.as_str(), "-h" | "--help" | "-help" | "-?") {
            own.push(if word == "-h" { exact } else { "--help".into() });
        } else if let Some(needs_value) = own_flag(&word).filter(|_| own_flags) {
            let value = (needs_value && !word.contains('=')).then(|| rest.pop_front());
            exact.extend(value.flatten().into_iter().flat_map(|value| ["=".into(), value]));
            own.push(exact);
        } else if word.starts_with('-') && !word.starts_with("--module=") && (word != "-" || positionals == 0) {
            value_due = takes_value(&word);
            program.push(word);
        } else if positionals > 0 {
            own.insert(operands - positionals, exact);
            positionals -= 1;
        } else {
            program.push(word);
            break;
        }
    }
    program.extend(rest.iter().map(|word| word.to_string_lossy().into_owned()));
    Ok((own, program))
}

/// If `word` is a flag of the command, as `--name`, `--name=value` or `-n`: whether it needs a value.
#[cfg(feature = "clap")]
fn own_flag(command: &clap::Command, word: &str) -> Option<bool> {
    let name = word.split('=').next()?;
    let flag = command.get_arguments().find(|flag| {
        let mut longs = flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default());
        longs.any(|long| name.strip_prefix("--") == Some(long))
            || flag.get_short().is_some_and(|short| name == format!("-{short}"))
    })?;
    Some(flag.get_action().takes_values() && flag.get_num_args().is_none_or(|range| range.min_values() > 0))
}

#[cfg(all(test, feature = "clap"))]
mod tests {
    use super::*;
    use crate::launch::options::Verify;
    use clap::{CommandFactory, Parser};

    #[derive(Parser)]
    enum Cli {
        Check {
            trace: String,
            #[arg(short, long)]
            output: Option<String>,
            #[arg(long)]
            json: bool,
            #[command(flatten)]
            program: ProgramArgs,
        },
    }

    fn parse(line: &str) -> Cli {
        Cli::parse_from(arrange(&Cli::command(), line.split(' ').map(Into::into).collect()).unwrap())
    }

    #[test]
    fn own_flags_mix_with_javas_before_main_only() {
        let Cli::Check { trace, output, json, program } =
            parse("jvmspec check -cp --json -o -x t.jsonl -ea --seed=3 Main --json -- @x -h");
        assert_eq!((trace.as_str(), output.as_deref(), json), ("t.jsonl", Some("-x"), false));
        let (options, main, args) = program.parse().unwrap();
        assert_eq!(
            (options.class_path.as_deref(), options.user_assertions, options.seed),
            (Some("--json"), true, Some(3))
        );
        assert_eq!(main, Some(Main::Class("Main".into())));
        assert_eq!(args, ["--json", "--", "@x", "-h"]);
    }

    #[test]
    fn an_argfile_can_hold_any_part_of_the_line() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "\u{feff}--json -Xss2m\r\n-jar 'my app.jar' @a").unwrap();
        let Cli::Check { json, program, .. } = parse(&format!("jvmspec check t @{} @b", file.path().display()));
        let (options, main, args) = program.parse().unwrap();
        assert_eq!((json, options.stack_size, main), (true, Some(2 << 20), Some(Main::Jar("my app.jar".into()))));
        assert_eq!(args, ["@a", "@b"]);
    }

    #[test]
    fn flags_survive_the_way_back_to_java() {
        let line = "-Da=b=c -Dd -ea:p... -da:p.C -esa -ea -p m --add-opens a/b=c --add-opens=d/e=f -Xmx1G -Xss512k -Xint \
                    -XX:+X --no-verify -verbose:class --enable-preview -Xbootclasspath/a:x:y";
        let options = ProgramArgs::new(line.split_whitespace()).unwrap().options().unwrap();
        assert_eq!((options.max_heap, options.verify, options.switch("X")), (Some(1 << 30), Verify::None, Some(true)));
        assert_eq!(ProgramArgs::new(options.java_flags()).unwrap().options().unwrap(), options);
        let properties: Vec<_> =
            options.system_properties().iter().map(|(key, value)| format!("{key} {value}")).collect();
        let expected = "a b=c,d ,jdk.module.path m,jdk.module.addopens.0 a/b=c,jdk.module.addopens.1 d/e=f,\
                        jdk.boot.class.path.append x:y";
        assert_eq!(properties.join(","), expected);
    }

    #[test]
    fn bad_flags_are_named() {
        for (line, message) in [
            ("--stat Main", "unknown flag `--stat`"),
            ("-Xmxlots Main", "-Xmxlots needs a size"),
            ("-Xss99999999999t Main", "needs a size"),
            ("--seed x Main", "--seed needs a whole number"),
            ("-cp", "-cp needs a value"),
            ("-jar", "no program given"),
            ("Missing.java", "cannot read Missing.java"),
            ("-jar missing.jar", "cannot read missing.jar"),
        ] {
            let error = format!("{:#}", ProgramArgs::new(line.split(' ')).unwrap().load().unwrap_err());
            assert!(error.contains(message), "{line}: {error}");
        }
    }
}
