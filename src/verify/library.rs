//! The other classes that a judgement needs, loaded as an application's class loader would load them.

use super::report::Report;
use crate::classpath::Entry;
use crate::jdk::{Image, Jdk};
use crate::model::classfile::{ClassFile, Options, mutf8, names, show_name};
use crate::model::verify::{Hierarchy, Missing};
use bstr::{BStr, BString};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{PoisonError, RwLock};
use triomphe::Arc;

/// The longest chain of supertypes that is followed.
pub const MAX_HIERARCHY_DEPTH: usize = 512;

/// How classes are judged.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Follow the letter of the JVMS where HotSpot differs.
    pub strict: bool,
    /// Accept classes that depend on the JDK's preview features.
    pub preview: bool,
    /// Packages of the JDK, in internal form, that count as exported although their modules do not export them.
    pub added_exports: Vec<String>,
}

/// Why a class cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unloadable {
    /// This class, which is the one wanted or a supertype of it, is nowhere to be found.
    NotFound(BString),
    /// This class is found but of no use, for the reason given.
    Damaged(BString, String),
    /// This class is among its own supertypes.
    Circular(BString),
}

/// Finds the class file for a name.
type Finder<'a> = Box<dyn Fn(&str) -> anyhow::Result<Option<Vec<u8>>> + Send + Sync + 'a>;

/// A map that threads fill as they go. The first value for a key stays.
pub(crate) struct Memo<V>(RwLock<FxHashMap<BString, V>>);

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Memo(RwLock::default())
    }
}

impl<V: Clone> Memo<V> {
    pub(crate) fn get(&self, key: &BStr) -> Option<V> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    pub(crate) fn keep(&self, key: &BStr, value: V) -> V {
        self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key.into()).or_insert(value).clone()
    }

    pub(crate) fn get_or(&self, key: &BStr, make: impl FnOnce() -> V) -> V {
        self.get(key).unwrap_or_else(|| self.keep(key, make()))
    }
}

/// The classes of a JDK, and behind them those of some other places. It is shared between threads, and reads each class
/// once. As a [`Hierarchy`], a `&Library` takes no other class to be in the package of the one under verification.
pub struct Library<'a> {
    pub(super) settings: Settings,
    pub(super) max_major: u16,
    image: Image,
    finders: Vec<Finder<'a>>,
    classes: Memo<Result<Arc<ClassFile>, Unloadable>>,
    /// The judgement of each class that is a supertype of one that was judged.
    pub(super) linked: Memo<Arc<Report>>,
    modules: Memo<Option<Arc<str>>>,
    exports: Memo<Arc<FxHashSet<BString>>>,
}

impl<'a> Library<'a> {
    /// The classes of `jdk`, then those of a class path.
    pub fn new(jdk: &Jdk, class_path: impl IntoIterator<Item = &'a Entry>, settings: Settings) -> Self {
        let (classes, linked, modules, exports) = Default::default();
        let (max_major, image) = (jdk.feature + 44, jdk.image.clone());
        let library = Library { settings, max_major, image, finders: Vec::new(), classes, linked, modules, exports };
        class_path.into_iter().fold(library, |library, entry| library.then(|name| entry.class(name)))
    }

    /// Adds a last place to look in: a function from an internal name to a class file.
    pub fn then(mut self, finder: impl Fn(&str) -> anyhow::Result<Option<Vec<u8>>> + Send + Sync + 'a) -> Self {
        self.finders.push(Box::new(finder));
        self
    }

    /// The class of that name, if it and all its supertypes can be found and read.
    pub fn load(&self, name: &BStr) -> Result<Arc<ClassFile>, Unloadable> {
        self.load_below(name, &mut Vec::new())
    }

    /// `subtypes` are the classes whose loading waits for this one.
    fn load_below(&self, name: &BStr, subtypes: &mut Vec<BString>) -> Result<Arc<ClassFile>, Unloadable> {
        if let Some(known) = self.classes.get(name) {
            return known;
        }
        if subtypes.iter().any(|subtype| subtype == name) {
            return Err(Unloadable::Circular(name.into()));
        }
        if subtypes.len() > MAX_HIERARCHY_DEPTH {
            return Err(Unloadable::Damaged(name.into(), format!("it is over {MAX_HIERARCHY_DEPTH} supertypes away")));
        }
        subtypes.push(name.into());
        let loaded = self.read(name).and_then(|class| {
            supertypes(&class).try_for_each(|supertype| self.load_below(supertype, subtypes).map(drop))?;
            Ok(class)
        });
        subtypes.pop();
        self.classes.keep(name, loaded)
    }

    fn read(&self, name: &BStr) -> Result<Arc<ClassFile>, Unloadable> {
        let damaged = |reason| Unloadable::Damaged(name.into(), reason);
        let text = mutf8::to_string(name);
        let in_jdk = self.module_of(name).and_then(|module| self.image.resource(&module, &format!("{text}.class")));
        let elsewhere = self.finders.iter().filter_map(|finder| finder(&text).transpose());
        let bytes =
            in_jdk.map(Ok).into_iter().chain(elsewhere).next().ok_or_else(|| Unloadable::NotFound(name.into()))?;
        let bytes = bytes.map_err(|error| damaged(format!("{error:#}")))?;
        let class = ClassFile::parse(bytes, TRUSTED).map_err(|error| damaged(error.to_string()))?;
        if class.name() != name {
            return Err(damaged(format!("its file holds {}", show_name(class.name()))));
        }
        Ok(Arc::new(class))
    }

    /// The module of the JDK that has the package of this class. All other classes are in the unnamed module.
    pub(super) fn module_of(&self, class: &BStr) -> Option<Arc<str>> {
        let package = names::package(class);
        let find = || self.image.modules_with(&mutf8::to_string(package)).first().map(|&module| module.into());
        (!package.is_empty()).then(|| self.modules.get_or(package, find)).flatten()
    }

    /// Whether a module of the JDK exports a package to the unnamed module.
    pub(super) fn exports(&self, module: &str, package: &BStr) -> bool {
        let read = || {
            let declaration = ClassFile::parse(self.image.resource(module, "module-info.class")?, TRUSTED).ok()?;
            Some(declaration.unqualified_exports()?.into_iter().map(BString::from).collect())
        };
        self.exports.get_or(module.into(), || Arc::new(read().unwrap_or_default())).contains(package)
            || self.settings.added_exports.iter().any(|added| added == package)
    }
}

/// For reading a class that is not the one being judged.
pub(crate) const TRUSTED: Options = Options { trusted: true, strict: false, max_major: u16::MAX, preview: true };

/// The names of the direct superclass and superinterfaces.
pub(super) fn supertypes(class: &ClassFile) -> impl Iterator<Item = &BStr> {
    class.super_name().into_iter().chain(class.interfaces.iter().map(|&index| class.class_name(index)))
}

impl Hierarchy for &Library<'_> {
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing> {
        self.load(name).map_err(|_| Missing(name.into()))
    }

    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing> {
        class.super_name().map(|name| self.class(name)).transpose()
    }

    fn same_runtime_package(&mut self, _other: &Arc<ClassFile>) -> bool {
        false
    }
}

impl crate::asm::Classes for Library<'_> {
    fn find(&self, name: &BStr) -> Option<Arc<ClassFile>> {
        self.load(name).ok()
    }
}
