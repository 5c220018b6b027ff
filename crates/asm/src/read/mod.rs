//! From a class file to a class.

mod attribute;
mod code;

use super::{Attribute, Bootstrap, Class, Computed, Constant, Datum, Field, Member, Method, Name};
use jvmspec_model::classfile::{self, Attributes, ClassFile, FormatError, MethodInfo, Options};
use rustc_hash::FxHashSet;

impl Class {
    /// Reads a class file's structure, without checking its format.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Class, FormatError> {
        Class::read(&ClassFile::parse(bytes, Options { trusted: true, ..Options::default() })?)
    }

    /// Spells out a class file, with its limits and frames as they are.
    ///
    /// What cannot be understood, such as an unknown attribute or an illegal instruction, stays raw bytes. These may
    /// hold pool indices, so then [`Class::pool`] keeps every constant in its place.
    pub fn read(file: &ClassFile) -> Result<Class, FormatError> {
        let mut reading =
            Reading { file, texts: vec![None; file.constant_pool.len()], keep_pool: false, repeats: None };
        let mut class = Class::new(reading.class_name(file.this_class)?, file.major_version);
        (class.minor_version, class.flags) = (file.minor_version, file.access_flags);
        class.super_class = (file.super_class != 0).then(|| reading.class_name(file.super_class)).transpose()?;
        class.interfaces = file.interfaces.iter().map(|&index| reading.class_name(index)).collect::<Result<_, _>>()?;
        for info in &file.fields {
            let (name, descriptor) = (reading.name(info.name_index)?, reading.name(info.descriptor_index)?);
            let attributes = reading.attributes(info.attributes, None)?;
            class.fields.push(Field { attributes, ..Field::new(info.access_flags, name, descriptor) });
        }
        class.methods = file.methods.iter().map(|info| reading.method(&class.name, info)).collect::<Result<_, _>>()?;
        for entry in file.bootstrap_methods() {
            let arguments = entry.arguments.iter().map(|&index| reading.constant(index)).collect();
            class.bootstraps.push(Bootstrap { method: reading.constant(entry.method_ref), arguments });
        }
        let decoded = (!class.bootstraps.is_empty()).then_some("BootstrapMethods");
        class.attributes = reading.attributes(file.attributes, decoded)?;
        if reading.keep_pool {
            class.pool = (1..file.constant_pool.len()).filter_map(|index| reading.entry(index as u16)).collect();
        }
        Ok(class)
    }
}

struct Reading<'a> {
    file: &'a ClassFile,
    /// The `Utf8` entries that have been copied so far.
    texts: Vec<Option<Name>>,
    /// Whether something was left as raw bytes or a raw index.
    keep_pool: bool,
    /// For each entry, whether an equal one comes before it. It is worked out when first needed.
    repeats: Option<Vec<bool>>,
}

impl Reading<'_> {
    fn text(&mut self, index: u16) -> Option<Name> {
        let classfile::Constant::Utf8(span) = self.file.constant(index) else { return None };
        Some(self.texts[usize::from(index)].get_or_insert_with(|| self.file.slice(span).into()).clone())
    }

    fn name(&mut self, index: u16) -> Result<Name, FormatError> {
        self.text(index).ok_or_else(|| FormatError::new("4.4.7", format_args!("the name #{index} is not a Utf8")))
    }

    fn class_name(&mut self, index: u16) -> Result<Name, FormatError> {
        match self.file.constant(index) {
            classfile::Constant::Class(name) => self.name(name),
            _ => Err(FormatError::new("4.1", format_args!("the class #{index} is not a Class constant"))),
        }
    }

    fn name_and_type(&mut self, index: u16) -> Option<(Name, Name)> {
        let classfile::Constant::NameAndType(name, descriptor) = self.file.constant(index) else { return None };
        self.text(name).zip(self.text(descriptor))
    }

    fn member(&mut self, class: u16, name_and_type: u16) -> Option<Member> {
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Some(Member { class: self.class_name(class).ok()?, name, descriptor })
    }

    fn computed(&mut self, bootstrap: u16, name_and_type: u16) -> Option<Computed> {
        self.name_and_type(name_and_type).map(|(name, descriptor)| Computed { bootstrap, name, descriptor })
    }

    /// The entry at `index`, if it is there and points at entries of the right kinds.
    fn spelled_out(&mut self, index: u16) -> Option<Constant> {
        use classfile::Constant::*;
        Some(match self.file.constant(index) {
            Unusable => return None,
            Utf8(_) => Constant::Utf8(self.text(index)?),
            Integer(value) => Constant::Integer(value),
            Float(bits) => Constant::Float(bits),
            Long(value) => Constant::Long(value),
            Double(bits) => Constant::Double(bits),
            Class(name) => Constant::Class(self.text(name)?),
            String(text) => Constant::String(self.text(text)?),
            Fieldref(class, member) => Constant::Field(self.member(class, member)?),
            Methodref(class, member) => Constant::Method(self.member(class, member)?),
            InterfaceMethodref(class, member) => Constant::InterfaceMethod(self.member(class, member)?),
            NameAndType(name, descriptor) => Constant::NameAndType(self.text(name)?, self.text(descriptor)?),
            MethodHandle(kind, member) => {
                self.file.member_ref(member)?;
                Constant::MethodHandle(kind, Box::new(self.spelled_out(member)?))
            }
            MethodType(descriptor) => Constant::MethodType(self.text(descriptor)?),
            Dynamic(bootstrap, member) => Constant::Dynamic(self.computed(bootstrap, member)?),
            InvokeDynamic(bootstrap, member) => Constant::InvokeDynamic(self.computed(bootstrap, member)?),
            Module(name) => Constant::Module(self.text(name)?),
            Package(name) => Constant::Package(self.text(name)?),
        })
    }

    /// A use of the entry at `index`. Two equal entries that each resolve to an object of their own stay two.
    fn constant(&mut self, index: u16) -> Constant {
        match self.spelled_out(index) {
            Some(Constant::Dynamic(_) | Constant::MethodHandle(..)) | None => self.exactly(index),
            Some(constant) => constant,
        }
    }

    /// A use of the entry at `index` for which no equal entry will do.
    fn exactly(&mut self, index: u16) -> Constant {
        self.spelled_out(index).filter(|_| !self.is_repeat(index)).unwrap_or_else(|| {
            self.keep_pool |= index != 0;
            Constant::Index(index)
        })
    }

    fn is_repeat(&mut self, index: u16) -> bool {
        let repeats = self.repeats.take().unwrap_or_else(|| {
            let (mut seen, indices) = (FxHashSet::default(), 0..self.file.constant_pool.len() as u16);
            indices.map(|index| self.spelled_out(index).is_some_and(|entry| !seen.insert(entry))).collect()
        });
        self.repeats.insert(repeats)[usize::from(index)]
    }

    /// The entry at `index` itself, however malformed.
    fn entry(&mut self, index: u16) -> Option<Constant> {
        use Datum::{U1, U2};
        use classfile::Constant::*;
        self.spelled_out(index).or_else(|| {
            Some(Constant::Raw(match self.file.constant(index) {
                Class(a) => vec![U1(7), U2(a)],
                String(a) => vec![U1(8), U2(a)],
                Fieldref(a, b) => vec![U1(9), U2(a), U2(b)],
                Methodref(a, b) => vec![U1(10), U2(a), U2(b)],
                InterfaceMethodref(a, b) => vec![U1(11), U2(a), U2(b)],
                NameAndType(a, b) => vec![U1(12), U2(a), U2(b)],
                MethodHandle(kind, a) => vec![U1(15), U1(kind), U2(a)],
                MethodType(a) => vec![U1(16), U2(a)],
                Dynamic(a, b) => vec![U1(17), U2(a), U2(b)],
                InvokeDynamic(a, b) => vec![U1(18), U2(a), U2(b)],
                Module(a) => vec![U1(19), U2(a)],
                Package(a) => vec![U1(20), U2(a)],
                _ => return None,
            }))
        })
    }

    /// A table of attributes, less the first one named `decoded`.
    fn attributes(&mut self, table: Attributes, mut decoded: Option<&str>) -> Result<Vec<Attribute>, FormatError> {
        let (file, mut attributes) = (self.file, Vec::new());
        for (name, contents) in table.entries(file.bytes()) {
            let name = self.name(name)?;
            if decoded.take_if(|decoded| *name == **decoded).is_none() {
                attributes.push(self.attribute(name, file.slice(contents), None, 0));
            }
        }
        Ok(attributes)
    }

    fn method(&mut self, class: &Name, info: &MethodInfo) -> Result<Method, FormatError> {
        let (name, descriptor) = (self.name(info.name_index)?, self.name(info.descriptor_index)?);
        let mut method = Method::new(info.access_flags, name, descriptor, None);
        method.attributes = self.attributes(info.attributes, Some("Code"))?;
        method.code = info.code.as_ref().map(|code| self.code(class, &method, code)).transpose()?;
        Ok(method)
    }
}
