//! What else is known about a missing class or member: where it is, was, or has gone.

use super::cause::{Cause, Concerned};
use super::places::{Places, package};
use crate::classpath::Archive;
use crate::model::classfile::ClassFile;
use crate::verify::TRUSTED;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::LazyCell;

/// The APIs of earlier releases, which a JDK keeps in `lib/ct.sym` for `javac --release`. A file there is called
/// `RELEASES/MODULE/CLASS.sig`, with one digit of base 36 for each release, and is a class file without code.
#[derive(Default)]
struct History {
    archive: Option<Archive>,
    /// For each class, its files with the last release of each.
    files: FxHashMap<String, Vec<(u32, String)>>,
}

impl History {
    fn open(places: &Places) -> History {
        let Ok(archive) = Archive::open(&places.jdk.home.join("lib/ct.sym"), 0) else { return History::default() };
        let mut files = FxHashMap::<_, Vec<_>>::default();
        for file in archive.files() {
            if let [releases, _module, class] = file.splitn(3, '/').collect::<Vec<_>>()[..]
                && let Some(last) = releases.chars().filter_map(|digit| digit.to_digit(36)).max()
            {
                files.entry(class.trim_end_matches(".sig").to_owned()).or_default().push((last, file.clone()));
            }
        }
        History { archive: Some(archive), files }
    }

    /// The last release in which `class` was in the API with such a class file.
    fn last(&self, class: &str, fits: impl Fn(Vec<u8>) -> bool) -> Option<u32> {
        let read = |file: &str| self.archive.as_ref()?.read(file).ok()?;
        self.files.get(class)?.iter().filter(|(_, file)| read(file).is_some_and(&fits)).map(|file| file.0).max()
    }
}

type Lazy<'a, T> = LazyCell<T, Box<dyn FnOnce() -> T + 'a>>;

/// The classes outside the JDK by simple name, and their packages.
type Index<'a> = (FxHashMap<&'a str, Vec<&'a str>>, FxHashSet<&'a str>);

pub struct Hints<'a> {
    places: &'a Places<'a>,
    history: Lazy<'a, History>,
    index: Lazy<'a, Index<'a>>,
}

fn simple_name(class: &str) -> &str {
    class.rsplit('/').next().unwrap_or(class)
}

impl<'a> Hints<'a> {
    pub fn new(places: &'a Places<'a>) -> Hints<'a> {
        let index = || {
            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            places.names().for_each(|class| by_name.entry(simple_name(class)).or_default().push(class));
            (by_name, places.names().map(package).collect())
        };
        Hints { places, history: Lazy::new(Box::new(|| History::open(places))), index: Lazy::new(Box::new(index)) }
    }

    /// Whether no class at all is in the package of `class`, which is not the unnamed one.
    pub fn lacks_package(&self, class: &str) -> bool {
        class.contains('/') && !self.index.1.contains(package(class)) && self.places.module_of(class).is_none()
    }

    /// Adds what is known to `cause`.
    pub fn add_to(&self, cause: &mut Cause) {
        if cause.kind == "missing-class" {
            return self.missing_class(cause);
        } else if cause.classes.is_empty() {
            let origin = self.places.origin(&cause.subject);
            cause.classes.extend(origin.map(|origin| Concerned { class: cause.subject.clone(), origin }));
        }
        let Some((name, descriptor, searched)) = &cause.searched else { return };
        let declares = |bytes| {
            let has =
                |file: ClassFile| file.method(name, descriptor).is_some() || file.field(name, descriptor).is_some();
            ClassFile::parse(bytes, TRUSTED).is_ok_and(has)
        };
        for class in searched.iter().take(if **name == *b"<init>" { 1 } else { usize::MAX }) {
            for (place, _) in self.places.unused_copies(class).filter(|(_, bytes)| declares(bytes.clone())) {
                cause
                    .notes
                    .push(format!("the copy of {} in {place} has it, but is never loaded", class.replace('/', ".")));
            }
        }
        let of_jdk =
            searched.iter().filter(|class| *class != "java/lang/Object" && self.places.module_of(class).is_some());
        let last = of_jdk.filter_map(|class| self.history.last(class, declares)).max();
        cause.notes.extend(last.filter(|&last| last < self.places.jdk.feature.into()).map(removed));
    }

    fn missing_class(&self, cause: &mut Cause) {
        let (class, jdk) = (&*cause.target, self.places.jdk);
        if let Some((module, _)) = jdk.image.class(class.as_bytes()) {
            cause.notes.push(format!("it is in {module}, which is resolved only with --add-modules {module}"));
        } else if let Some(last) = self.history.last(class, |_| true) {
            cause.notes.push(removed(last));
        } else if let Some(module) = self.places.module_of(class) {
            cause
                .notes
                .push(format!("its package belongs to the JDK's module {module}, and is looked for nowhere else"));
            let copies = self.places.unused_copies(class);
            cause.notes.extend(copies.map(|(place, _)| format!("the copy in {place} is never loaded")));
        }
        let likeness =
            |other: &&str| ((strsim::normalized_levenshtein(other, class) * 100.0) as u32, other.to_string());
        let (by_name, _) = &*self.index;
        let moved = by_name.get(simple_name(class)).into_iter().flatten().copied().filter(|&other| other != class);
        // A class that has moved or been shaded mostly keeps the last part of its package.
        let is_related = |other: &&str| {
            simple_name(package(other)) == simple_name(package(class))
                || (likeness(other).0 >= 60 && !self.lacks_package(class))
        };
        let renamed = self.places.names().take(if self.lacks_package(class) { 0 } else { usize::MAX });
        let is_alike = |other: &&str| {
            *other != class
                && package(other) == package(class)
                && strsim::levenshtein(other, class) <= simple_name(class).len() / 4
        };
        let nearest =
            moved.filter(is_related).max_by_key(likeness).or_else(|| renamed.filter(is_alike).max_by_key(likeness));
        cause.nearest = nearest.map(|name| format!("{name} in {}", self.places.origin(name).unwrap_or_default()));
    }
}

fn removed(last: u32) -> String {
    format!("the JDK had it until Java {last}, and has removed it")
}
