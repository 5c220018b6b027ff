//! How `verify` and `link` take classes.

use crate::classpath::{self, ClassPath};
use crate::jdk::Jdk;
use crate::verify::{Input, Settings};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ClassArgs {
    /// The JDK whose classes and class file versions count [default: JAVA_HOME, then the java on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Where to find other classes that the judgement needs; also written -cp
    #[arg(long, value_name = "PATH")]
    class_path: Vec<String>,
    /// Follow the letter of the JVMS where HotSpot differs
    #[arg(long)]
    strict: bool,
    /// Accept classes that depend on the JDK's preview features
    #[arg(long)]
    enable_preview: bool,
    /// Let classes use a package that the JDK does not export
    #[arg(long, value_name = "MODULE/PACKAGE=ALL-UNNAMED", value_parser = exported_package)]
    add_exports: Vec<String>,
    /// Class files, .j files, folders, jars, wars, ears, aars, jmods, or modules of the JDK; jrt:/ is all its modules
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// The package, in internal form.
fn exported_package(text: &str) -> Result<String, &'static str> {
    let package = text.split(['/', '=']).nth(1).filter(|_| text.contains('/'));
    Ok(package.ok_or("it names no package, as java.base/sun.nio.ch=ALL-UNNAMED does")?.replace('.', "/"))
}

/// What the arguments name. Whatever is missing from it has been reported.
pub struct Classes {
    pub jdk: Jdk,
    pub class_path: ClassPath,
    pub settings: Settings,
    pub inputs: Vec<Input>,
    /// Whether an input, or an archive in one, cannot be read.
    pub has_unreadable: bool,
    /// Whether the class path has an entry that does not exist.
    pub has_gap: bool,
}

impl ClassArgs {
    /// Fails if there is no class at all.
    pub fn open(self) -> Result<Classes> {
        let jdk = Jdk::locate(self.jdk.as_deref())?;
        let entries: Vec<_> = self.class_path.iter().flat_map(|text| classpath::expand(text)).collect();
        let class_path = ClassPath::open(&entries, jdk.feature)?;
        let gaps = entries.iter().filter(|entry| !entry.is_empty() && !Path::new(entry).exists());
        let gaps: Vec<_> =
            gaps.map(|entry| format!("{entry} is on the class path, but there is no such file")).collect();
        let (mut inputs, mut errors) = (Vec::new(), Vec::new());
        for path in &self.paths {
            match Input::open(path, &jdk, &class_path) {
                Ok(input) => errors.append(&mut inputs.push_mut(input).unreadable),
                Err(error) => errors.push(error),
            }
        }
        gaps.iter().for_each(super::complain);
        errors.iter().for_each(|error| super::complain(format!("{error:#}")));
        for input in &inputs {
            for (folder, count) in input.left_out() {
                super::complain(format!(
                    "{folder}: left out, as JDK {} does not load it ({count} in all)",
                    jdk.feature
                ));
            }
            if input.is_empty() {
                super::complain(format!("there are no class files in {}", input.given.display()));
            }
        }
        ensure!(!inputs.iter().all(Input::is_empty), "nothing was checked");
        // A jar of resources is common among others, but an empty folder is a build that has not run.
        let has_unreadable = !errors.is_empty() || inputs.iter().any(|input| input.is_empty() && input.given.is_dir());
        let settings = Settings { strict: self.strict, preview: self.enable_preview, added_exports: self.add_exports };
        Ok(Classes { jdk, class_path, settings, inputs, has_unreadable, has_gap: !gaps.is_empty() })
    }
}
