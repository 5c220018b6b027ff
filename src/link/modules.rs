//! The modules of the JDK that a program on the class path has.

use crate::jdk::Image;
use crate::model::classfile::{ClassFile, Constant, Reader};
use crate::verify::TRUSTED;
use std::collections::{BTreeMap, BTreeSet};

const ACC_STATIC_PHASE: u16 = 0x0040;

/// What a module declares.
///
/// JVMS §4.7.25
pub struct Declaration {
    /// The modules that it needs at run time.
    requires: Vec<String>,
    /// Each package, with the modules that it is exported to. None stands for all.
    pub exports: Vec<(String, Vec<String>)>,
    uses: Vec<String>,
    provides: Vec<String>,
}

impl Declaration {
    fn read(bytes: Vec<u8>) -> Option<Declaration> {
        let file = ClassFile::parse(bytes, TRUSTED).ok()?;
        let name = |r: &mut Reader| match file.constant(r.u2()?) {
            Constant::Module(name) | Constant::Package(name) | Constant::Class(name) => {
                Some(file.utf8(name).to_string())
            }
            _ => None,
        };
        let offer = |r: &mut Reader| Some((name(r)?, r.u2().and_then(|_flags| r.table(name))?));
        let mut r = Reader::new(file.attribute(file.attributes, "Module")?.get(6..)?);
        let requires = r.table(|r| Some((name(r)?, r.u2()?, r.u2()?)))?;
        let requires = requires.into_iter().filter(|it| it.1 & ACC_STATIC_PHASE == 0).map(|it| it.0).collect();
        let (exports, _opens, uses) = (r.table(offer)?, r.table(offer)?, r.table(name)?);
        let provides = r.table(|r| name(r).zip(r.table(name)).map(|(service, _)| service))?;
        Some(Declaration { requires, exports, uses, provides })
    }
}

/// The modules that `java` resolves, by name (JEP 261): those that have an API and are not incubating, the `added` ones,
/// and all that these require or use as a service.
pub fn resolved(image: &Image, added: &[String]) -> BTreeMap<String, Declaration> {
    let read = |name: String| Some((name.clone(), Declaration::read(image.resource(&name, "module-info.class")?)?));
    let mut all: BTreeMap<_, _> = image.modules().into_iter().filter_map(read).collect();
    let is_root = |name: &str, module: &Declaration| {
        let has_api = module.exports.iter().any(|(_, to)| to.is_empty()) && !name.starts_with("jdk.incubator.");
        has_api || added.iter().any(|added| added == name || added == "ALL-SYSTEM")
    };
    let mut pending: Vec<_> = all.iter().filter(|(name, module)| is_root(name, module)).map(|it| it.0).collect();
    let mut found = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if let Some(module) = all.get(name).filter(|_| found.insert(name.clone())) {
            let providers = all.iter().filter(|(_, other)| other.provides.iter().any(|it| module.uses.contains(it)));
            pending.extend(module.requires.iter().chain(providers.map(|(name, _)| name)));
        }
    }
    all.retain(|name, _| found.contains(name));
    all
}
