//! The rules for a class file that declares a module.

use super::attributes::Location;
use super::{Checked, Checker, Quoted, first_repeat};
use crate::classfile::{AccessFlags, Constant, Reader, names};

const ACC_OPEN: u16 = 0x0020;
const ACC_STATIC_PHASE: u16 = 0x0040;
const ACC_SYNTHETIC: u16 = 0x1000;

impl<'a> Checker<'a> {
    /// JVMS §4.1
    pub(super) fn module_declaration(&mut self) -> Checked {
        let module = self.class;
        self.require(self.major >= 53, "4.1", "a module needs version 53")?;
        self.require(module.access_flags == AccessFlags::MODULE, "4.1", "a module has ACC_MODULE and no other flag")?;
        self.require(module.name() == "module-info", "4.1", "the this_class of a module is module-info")?;
        let has_members = module.interfaces.len() + module.fields.len() + module.methods.len() > 0;
        self.require(module.super_class == 0 && !has_members, "4.1", "a module has no supertypes, fields or methods")?;
        self.require(module.attribute(module.attributes, "Module").is_some(), "4.1", "there is no Module attribute")?;
        self.attributes(module.attributes, Location::Module)
    }

    /// A module name has no control character, and has `\`, `:` and `@` only after a backslash.
    ///
    /// JVMS §4.2.3, JVMS §4.4.11
    pub(super) fn module_info(&self, name_index: u16) -> Checked {
        let name = self.utf8(name_index, "4.4.11", "name_index")?;
        let mut rest = name;
        while let [b'\\', b'\\' | b':' | b'@', after @ ..]
        | [0x20..=0x39 | 0x3B..=0x3F | 0x41..=0x5B | 0x5D.., after @ ..] = rest
        {
            if rest.starts_with(&[0xC0, 0x80]) {
                break;
            }
            rest = after;
        }
        self.require(rest.is_empty(), "4.2.3", format_args!("{} is not a valid module name", Quoted(name)))
    }

    /// JVMS §4.2.3, JVMS §4.4.12
    pub(super) fn package_info(&self, name_index: u16) -> Checked {
        let name = self.utf8(name_index, "4.4.12", "name_index")?;
        self.require(names::is_class_name(name), "4.2.3", format_args!("{} is not a valid package name", Quoted(name)))
    }

    /// JVMS §4.7.25
    pub(super) fn module_attribute(&mut self, r: &mut Reader) -> Checked {
        let (name, flags) = (self.item(r, "Module", "module_name_index")?, self.u2(r)?);
        self.optional_item(r, "Utf8", "module_version_index")?;
        self.requires(r, self.name_in(name) == b"java.base")?;
        self.exports_or_opens(r, "exports_index")?;
        let opens = self.exports_or_opens(r, "opens_index")?;
        self.require(flags & ACC_OPEN == 0 || opens == 0, "4.7.25", "an open module cannot open single packages")?;
        self.each_once(&self.constants(r, "Class", "uses_index")?)?;
        let mut services = Vec::new();
        for _ in 0..self.u2(r)? {
            services.push(self.item(r, "Class", "provides_index")?);
            let providers = self.constants(r, "Class", "provides_with_index")?;
            self.require(!providers.is_empty(), "4.7.25", "a service is provided with no class")?;
            self.each_once(&providers)?;
        }
        self.each_once(&services)
    }

    /// Every module requires `java.base`, which itself requires nothing.
    fn requires(&self, r: &mut Reader, is_java_base: bool) -> Checked {
        let (mut required, mut requires_base) = (Vec::new(), false);
        for _ in 0..self.u2(r)? {
            let (module, flags) = (self.item(r, "Module", "requires_index")?, self.u2(r)?);
            self.optional_item(r, "Utf8", "requires_version_index")?;
            required.push(module);
            if self.name_in(module) == b"java.base" {
                requires_base = true;
                let forbidden = if self.major < 54 { ACC_SYNTHETIC } else { ACC_SYNTHETIC | ACC_STATIC_PHASE };
                self.require(flags & forbidden == 0, "4.7.25", "java.base is required as synthetic or static")?;
            }
        }
        self.require(!is_java_base || required.is_empty(), "4.7.25", "java.base cannot require a module")?;
        self.require(is_java_base || requires_base, "4.7.25", "java.base is not required")?;
        self.each_once(&required)
    }

    /// Returns the number of packages.
    fn exports_or_opens(&self, r: &mut Reader, item: &str) -> Checked<usize> {
        let mut packages = Vec::new();
        for _ in 0..self.u2(r)? {
            packages.push(self.item(r, "Package", item)?);
            let _flags = self.u2(r)?;
            self.each_once(&self.constants(r, "Module", "a module that a package is offered to")?)?;
        }
        self.each_once(&packages).map(|()| packages.len())
    }

    fn each_once(&self, constants: &[u16]) -> Checked {
        match first_repeat(constants.iter().map(|&index| self.name_in(index))) {
            Some(name) => self.require(false, "4.7.25", format_args!("{} is listed twice", Quoted(name))),
            None => Ok(()),
        }
    }

    fn name_in(&self, index: u16) -> &'a [u8] {
        match self.class.constant(index) {
            Constant::Module(name) | Constant::Package(name) | Constant::Class(name) => self.class.utf8(name),
            _ => b"",
        }
    }
}
