//! Where each class is: in the JDK, or in which folders and jars.

use super::Job;
use super::cause::{Cause, Concerned};
use super::modules::{self, Declaration};
use super::report::Use;
use super::scan::Problem;
use crate::classpath::{Entry, read_file};
use crate::jdk::Jdk;
use crate::model::classfile::{ClassFile, mutf8};
use crate::verify::{Input, Memo, Settings, Source, TRUSTED};
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A folder, jar or single file that holds classes.
struct Holder<'a> {
    /// What reports call it.
    name: String,
    contents: Contents<'a>,
    is_input: bool,
}

enum Contents<'a> {
    /// What lies below a folder of the entry, such as `WEB-INF/classes/`.
    Below(&'a Entry, String),
    /// One class, with its name.
    Single(String, Vec<u8>),
}

pub struct Places<'a> {
    pub jdk: &'a Jdk,
    pub settings: &'a Settings,
    pub modules: BTreeMap<String, Declaration>,
    holders: Vec<Holder<'a>>,
    /// For each class outside the JDK, its holders in the order of the search.
    copies: FxHashMap<String, Vec<usize>>,
    /// The classes of the inputs that a class loader would find there.
    pub subjects: Vec<String>,
    /// The number of classes in each input that the JDK hides, as their packages are its own.
    pub hidden: BTreeMap<String, usize>,
    module_of_package: Memo<Option<Arc<str>>>,
}

/// The package of a class, in internal form.
pub fn package(class: &str) -> &str {
    class.rsplit_once('/').map_or("", |(package, _)| package)
}

/// The web application that is or holds the archive at `path`.
fn war_of(path: &Path) -> Option<String> {
    let path = format!("{}!/", path.display());
    path.rfind(".war!/").map(|end| path[..end].to_owned())
}

/// The web applications among the inputs, or one `None` if there is none.
pub fn wars(inputs: &[Input]) -> BTreeSet<Option<String>> {
    let all = inputs.iter().flat_map(Input::containers).map(|container| war_of(container.entry.path()));
    Some(all.filter(Option::is_some).collect::<BTreeSet<_>>()).filter(|wars| !wars.is_empty()).unwrap_or([None].into())
}

fn declared_name(bytes: Vec<u8>) -> Option<String> {
    ClassFile::parse(bytes, TRUSTED).ok().map(|class| mutf8::to_string(class.name()))
}

/// The folders within an input at which packages start. One class of each folder tells.
fn roots(entry: &Entry) -> Result<BTreeSet<String>> {
    let classes = entry.classes()?;
    let samples: FxHashMap<_, _> = classes.iter().map(|class| (package(class), class)).collect();
    let root = |sample: &String| {
        let name = entry.class(sample).ok().flatten().and_then(declared_name);
        name.and_then(|name| sample.strip_suffix(&name)).filter(|root| root.ends_with('/')).unwrap_or("").to_owned()
    };
    Ok(samples.into_values().map(root).collect())
}

impl<'a> Holder<'a> {
    fn of(entry: &'a Entry, root: String, is_input: bool) -> Holder<'a> {
        let name = match (entry, root.trim_end_matches('/')) {
            (_, "") => entry.path().display().to_string(),
            (Entry::Folder(folder), root) => folder.join(root).display().to_string(),
            (Entry::Archive(archive), root) => format!("{}!/{root}", archive.path().display()),
        };
        Holder { name, contents: Contents::Below(entry, root), is_input }
    }

    fn single(file: &Path, bytes: Vec<u8>) -> Holder<'a> {
        let stem = || file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let class = declared_name(bytes.clone()).unwrap_or_else(stem);
        Holder { name: file.display().to_string(), contents: Contents::Single(class, bytes), is_input: true }
    }

    /// The holders of an input or of the class path, each jar followed by those that its manifest adds.
    fn all(job: &'a Job, war: Option<&str>) -> Result<Vec<Holder<'a>>> {
        let real = |entry: &Entry| entry.path().canonicalize().unwrap_or_else(|_| entry.path().into());
        let given: FxHashSet<PathBuf> =
            job.inputs.iter().flat_map(Input::containers).map(|it| real(&it.entry)).collect();
        let (mut holders, mut seen) = (Vec::new(), FxHashSet::default());
        let mut add = |holders: &mut Vec<Holder<'a>>, entry: &'a Entry| -> Result<()> {
            let (path, is_foreign) = (real(entry), war_of(entry.path()).is_some_and(|its| Some(&*its) != war));
            match given.contains(&path) {
                true if is_foreign => {}
                _ if !seen.insert(path) => {}
                true => holders.extend(roots(entry)?.into_iter().map(|root| Holder::of(entry, root, true))),
                false => holders.push(Holder::of(entry, String::new(), false)),
            }
            Ok(())
        };
        for Input { given, source, .. } in job.inputs {
            match source {
                Source::ClassFile => holders.push(Holder::single(given, read_file(given)?)),
                Source::Assembled(classes) => {
                    holders.extend(classes.iter().map(|it| Holder::single(given, it.clone())))
                }
                Source::Containers(containers) => {
                    let mut entries = containers.iter().flat_map(|it| [&it.entry].into_iter().chain(&it.added));
                    entries.try_for_each(|entry| add(&mut holders, entry))?;
                }
                Source::Image(..) => {}
            }
        }
        job.class_path.entries.iter().try_for_each(|entry| add(&mut holders, entry))?;
        Ok(holders)
    }

    /// The names of its classes. Those below another root of the same entry belong to that.
    fn classes(&self, all: &[Holder]) -> Result<Vec<String>> {
        let (entry, root) = match &self.contents {
            Contents::Single(name, _) => return Ok(Vec::from_iter((name != "module-info").then(|| name.clone()))),
            Contents::Below(entry, root) => (*entry, root),
        };
        let deeper = all.iter().filter_map(|other| match &other.contents {
            Contents::Below(same, other) if std::ptr::eq(*same, entry) && other.len() > root.len() => Some(other),
            _ => None,
        });
        let (deeper, mut classes) = (deeper.collect::<Vec<_>>(), entry.classes()?);
        classes.retain(|class| !deeper.iter().any(|root| class.starts_with(*root)) && !class.ends_with("/module-info"));
        Ok(classes.iter().filter_map(|class| class.strip_prefix(root)).map(str::to_owned).collect())
    }

    fn class(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match &self.contents {
            Contents::Below(entry, root) => entry.class(&format!("{root}{name}")),
            Contents::Single(_, bytes) => Ok(Some(bytes.clone())),
        }
    }
}

impl<'a> Places<'a> {
    /// The places of a job, without any web application but `war`.
    pub fn new(job: &'a Job, war: Option<&str>) -> Result<Places<'a>> {
        let images = job.inputs.iter().filter_map(|input| match &input.source {
            Source::Image(jdk, files) => Some((jdk, files)),
            _ => None,
        });
        let jdk = images.clone().next().map_or(job.jdk, |(jdk, _)| jdk);
        let own_files = images.flat_map(|(_, files)| files);
        let added: BTreeSet<_> = own_files.clone().map(|(module, _)| module).chain(&job.added_modules).collect();
        let modules = modules::resolved(&jdk.image, &Vec::from_iter(added.into_iter().cloned()));
        let own = own_files.filter_map(|(_, file)| file.strip_suffix(".class")).filter(|&name| name != "module-info");
        let (subjects, holders) = (own.map(str::to_owned).collect(), Holder::all(job, war)?);
        let lists = holders.par_iter().map(|holder| holder.classes(&holders)).collect::<Result<Vec<_>>>()?;
        let (copies, hidden, module_of_package) = Default::default();
        let mut places =
            Places { jdk, settings: &job.settings, modules, holders, copies, subjects, hidden, module_of_package };
        for (index, name) in
            lists.into_iter().enumerate().flat_map(|(index, list)| list.into_iter().map(move |it| (index, it)))
        {
            let Holder { name: holder, is_input, .. } = &places.holders[index];
            if *is_input && places.module_of(&name).is_some() {
                *places.hidden.entry(holder.clone()).or_default() += 1;
            } else if *is_input && !places.copies.contains_key(&name) {
                places.subjects.push(name.clone());
            }
            places.copies.entry(name).or_default().push(index);
        }
        Ok(places)
    }

    /// The module of the JDK that has the package of this class.
    pub fn module_of(&self, class: &str) -> Option<Arc<str>> {
        let holders = || self.jdk.image.modules_with(package(class));
        let find = || holders().into_iter().find(|&module| self.modules.contains_key(module)).map(Arc::from);
        self.module_of_package.get_or(package(class).into(), find).filter(|_| class.contains('/'))
    }

    /// The class file that the application's class loader finds.
    pub fn class(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.module_of(name) {
            Some(module) => Ok(self.jdk.image.resource(&module, &format!("{name}.class"))),
            None => self.holders_of(name).next().map_or(Ok(None), |holder| holder.class(name)),
        }
    }

    /// Where that class file is, if anywhere.
    pub fn origin(&self, name: &str) -> Option<String> {
        let in_jdk = self.module_of(name).map(|module| format!("jrt:/{module}"));
        in_jdk.or_else(|| Some(self.holders_of(name).next()?.name.clone()))
    }

    fn holders_of(&self, name: &str) -> impl Iterator<Item = &Holder<'a>> {
        self.copies.get(name).into_iter().flatten().map(|&index| &self.holders[index])
    }

    /// The copies of a class that are never loaded, each with its place.
    pub fn unused_copies(&self, name: &str) -> impl Iterator<Item = (&str, Vec<u8>)> {
        let unused = self.holders_of(name).skip(usize::from(self.module_of(name).is_none()));
        unused.filter_map(move |holder| Some((&*holder.name, holder.class(name).ok()??)))
    }

    /// The names of all classes outside the JDK, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.copies.keys().map(String::as_str)
    }

    /// The classes that `META-INF/services` lists as providers of `service`.
    pub fn providers(&self, service: &str) -> Vec<String> {
        let file = format!("META-INF/services/{}", service.replace('/', "."));
        let lists = self.holders.iter().filter_map(|holder| match &holder.contents {
            Contents::Below(entry, root) => entry.read(&format!("{root}{file}")).ok()?,
            Contents::Single(..) => None,
        });
        let text = lists.map(|list| String::from_utf8_lossy(&list).into_owned() + "\n").collect::<String>();
        let names = text.lines().filter_map(|line| line.split('#').next()).map(|name| name.trim().replace('.', "/"));
        names.filter(|name| !name.is_empty()).collect()
    }

    /// Those of `classes` of which a later place has another copy, with other bytes.
    pub fn differing_copies(&self, classes: &[String]) -> Vec<Problem> {
        let compare = |name: &String| {
            let mut copies = self.unused_copies(name).filter(|_| self.module_of(name).is_none()).peekable();
            let used = copies.peek().and_then(|_| self.class(name).ok()?);
            let first = self.origin(name).unwrap_or_default();
            let problem = |(other, _): (&str, _)| {
                let classes = [&*first, other].map(|origin| Concerned { class: name.clone(), origin: origin.into() });
                let message = format!("both have these classes, with different contents; those of {first} are loaded");
                let cause = Cause {
                    classes: classes.into(),
                    ..Cause::new("copies", format!("{first} and {other}"), "5.3.2", message)
                };
                Problem::new(
                    Arc::new(Cause { target: name.clone(), ..cause }),
                    Use::of_class(name, self, "has another copy"),
                )
            };
            copies.filter(|(_, bytes)| used.as_ref() != Some(bytes)).map(problem).collect::<Vec<_>>()
        };
        classes.par_iter().filter(|name| !name.ends_with("package-info")).flat_map_iter(compare).collect()
    }
}
