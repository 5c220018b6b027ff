//! A file in place of MAIN.

use super::program::MEMORY_FOLDER;
use super::sources::{Compiled, compile};
use super::{Main, Program};
use crate::asm;
use crate::classpath::{Archive, ClassPath, Entry, read_file};
use crate::installation::Jdk;
use crate::model::classfile::{self, ClassFile};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

type Classes = BTreeMap<String, Vec<u8>>;

/// The property that names the source file of a program.
const SOURCE_FILE: &str = "jdk.launcher.sourcefile";

/// If MAIN is a file, makes `program` start in the class that it holds. Fails if a damaged jar keeps it from starting.
pub fn resolve(program: &mut Program, jdk: &Jdk, local_names: bool) -> Result<()> {
    let path = PathBuf::from(program.main.name());
    let Compiled { classes, start } = match (&program.main, path.extension().and_then(|extension| extension.to_str())) {
        (Main::Module(_), _) => return Ok(()),
        (Main::Jar(_), _) => return start_in_jar(program, &path, jdk),
        (_, Some("jar")) if path.is_file() => return start_in_jar(program, &path, jdk),
        (_, Some("class")) => return start_in_class_file(program, &path),
        (_, Some("java")) => compile(program, &path, jdk, local_names)?,
        (_, Some("j")) => Compiled { classes: assemble(program, &path, jdk, local_names)?, start: None },
        _ if program.options.source.is_some() => compile(program, &path, jdk, local_names)?,
        (Main::Class(name), _) => return blame_damaged_jar(&program.class_path, name, jdk),
    };
    let main = start.or_else(|| main_class(&classes, &stem(&path)));
    let main = main.with_context(|| format!("{} declares no class", path.display()))?;
    // Each property makes the JDK's start-up longer, so this one is set only for a program that asks for it.
    if classes.values().any(|bytes| bstr::ByteSlice::contains_str(&bytes[..], SOURCE_FILE)) {
        program.options.properties.push((SOURCE_FILE.into(), std::path::absolute(&path)?.to_string_lossy().into()));
    }
    start_in(program, &main, MEMORY_FOLDER);
    (program.classes, program.source) = (classes, Some(path));
    Ok(())
}

/// Makes the class `name`, in the folder `root`, the main class. The default class path gives way to that folder.
fn start_in(program: &mut Program, name: &str, root: &str) {
    if program.options.class_path.is_none() && program.class_path == ["."] {
        program.class_path.clear();
    }
    program.class_path.insert(0, root.into());
    program.main = Main::Class(name.replace('/', "."));
}

fn start_in_jar(program: &mut Program, path: &Path, jdk: &Jdk) -> Result<()> {
    let jar = Archive::open(path, jdk.feature)?;
    ensure!(jar.manifest().get("Main-Class").is_some(), "the manifest of {} names no Main-Class", path.display());
    program.class_path = vec![program.main.name().into()];
    program.main = Main::Jar(program.main.name().into());
    Ok(())
}

/// The class path's root is as far above the file as its package is deep. A file that lies elsewhere is read in.
fn start_in_class_file(program: &mut Program, path: &Path) -> Result<()> {
    let bytes = read_file(path)?;
    // What is wrong with a damaged class is for the machine to say, when it loads it.
    let name = parse(&bytes).map_or_else(|| stem(path), |class| class.name().to_string());
    let absolute = std::path::absolute(path)?;
    let file = format!("{name}.class");
    match [path, &absolute].into_iter().find(|path| path.ends_with(&file)) {
        Some(path) => start_in(program, &name, &folder_above(path, name.split('/').count())),
        None => {
            start_in(program, &name, &folder_above(path, 1));
            program.class_path.insert(0, MEMORY_FOLDER.into());
            program.classes.insert(name, bytes);
        }
    }
    Ok(())
}

/// `java` passes over a damaged jar, and then only says that the main class is missing.
fn blame_damaged_jar(class_path: &[String], main: &str, jdk: &Jdk) -> Result<()> {
    let name = main.replace('.', "/");
    let mut damage = None;
    for path in class_path.iter().map(Path::new).filter(|path| path.exists()) {
        match Entry::open(path, jdk.feature).and_then(|entry| entry.class(&name)) {
            Ok(Some(_)) => return Ok(()),
            Ok(None) => {}
            Err(error) => damage = damage.or(Some(error)),
        }
    }
    match damage {
        Some(error) if jdk.image.class(name.as_bytes()).is_none() => Err(error.context(format!("cannot load {main}"))),
        _ => Ok(()),
    }
}

fn assemble(program: &Program, path: &Path, jdk: &Jdk, with_lines: bool) -> Result<Classes> {
    let class_path = ClassPath::open(&program.class_path, jdk.feature)?;
    let mut source = asm::Source::parse(&path.to_string_lossy(), read_file(path)?)?;
    if with_lines {
        source.number_lines();
    }
    Ok(source.write(&(&asm::Outlines::from_iter(&source.classes), &(jdk, &class_path)))?.into_iter().collect())
}

/// The class to start in: one with a `main` method if there is any, and by preference the one named as the file is.
fn main_class(classes: &Classes, stem: &str) -> Option<String> {
    let rank = |name: &str, bytes: &[u8]| {
        let simple = name.rsplit('/').next().unwrap_or(name);
        let runs = parse(bytes).is_none_or(|class| {
            class.method(b"main", b"([Ljava/lang/String;)V").or(class.method(b"main", b"()V")).is_some()
        });
        let from_file = bstr::ByteSlice::contains_str(bytes, format!("{stem}.java"));
        (!runs, simple != stem, !from_file, simple != "Main", name.contains('$'))
    };
    classes.iter().min_by_key(|(name, bytes)| rank(name, bytes)).map(|(name, _)| name.clone())
}

pub(super) fn parse(bytes: &[u8]) -> Option<ClassFile> {
    ClassFile::parse(bytes.to_vec(), classfile::Options { trusted: true, preview: true, ..Default::default() }).ok()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn folder_above(path: &Path, levels: usize) -> String {
    let folder = path.ancestors().nth(levels).filter(|folder| !folder.as_os_str().is_empty());
    folder.map_or(".".into(), |folder| folder.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use crate::launch::{Main, ProgramArgs};

    #[test]
    fn source_and_class_files_run_on_java_as_programs() {
        let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
        let at = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
        let load = |words: &[&str]| ProgramArgs::new(words.iter().copied()).unwrap().load().unwrap();
        std::fs::create_dir(at("p")).unwrap();
        let app =
            "\u{feff}package p;\r\nclass App { public static void main(String[] a) { System.out.print(A.X + a[0]); } }";
        std::fs::write(at("p/App.java"), app).unwrap();
        std::fs::write(at("p/A.java"), "package p; class A { static String X = System.getProperty(\"x\"); }").unwrap();

        let (jdk, program) = load(&["-Dx=1", &at("p/App.java"), "2"]);
        assert_eq!(program.main, Main::Class("p.App".into()));
        let on_disk = program.on_disk().unwrap();
        let output = std::process::Command::new(jdk.tool("java")).args(on_disk.program.java_args()).output().unwrap();
        assert_eq!(output.stdout, b"12");
        let temporary = on_disk.program.class_path[0].clone();
        drop(on_disk);
        assert!(!std::fs::exists(temporary).unwrap());

        program.write_classes(folder.path()).unwrap();
        let (_, from_class) = load(&[&at("p/App.class")]);
        assert_eq!((&from_class.main, from_class.class_path[0].as_ref()), (&program.main, folder.path()));
        std::fs::rename(at("p/App.class"), at("moved.class")).unwrap();
        assert_eq!(load(&[&at("moved.class")]).1.classes["p/App"], program.classes["p/App"]);
    }
}
