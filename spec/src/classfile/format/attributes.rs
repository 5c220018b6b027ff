//! The rules for the predefined attributes. One that is newer than the class file, or is not where it is defined to
//! appear, is ignored like any unknown attribute.

use super::text::Form;
use super::{Checked, Checker, Quoted, first_repeat};
use crate::classfile::{AccessFlags, Attributes, Code, FieldInfo, FormatError, InnerClass, Reader, RecordComponent};

/// The structure that a table of attributes belongs to.
#[derive(Clone, Copy)]
pub(super) enum Location<'a> {
    Class,
    Module,
    Field(&'a FieldInfo),
    Method,
    Code(&'a Code),
    RecordComponent,
}

const CLASS: u8 = 1;
const MODULE: u8 = 2;
const FIELD: u8 = 4;
const METHOD: u8 = 8;
const CODE: u8 = 16;
const COMPONENT: u8 = 32;
const DECLARATION: u8 = CLASS | FIELD | METHOD | COMPONENT;

impl Location<'_> {
    fn bit(self) -> u8 {
        match self {
            Location::Class => CLASS,
            Location::Module => MODULE,
            Location::Field(_) => FIELD,
            Location::Method => METHOD,
            Location::Code(_) => CODE,
            Location::RecordComponent => COMPONENT,
        }
    }
}

/// Each predefined attribute: its name, its section, the major version from which HotSpot reads it, and where it may
/// appear. The commonest come first.
///
/// JVMS §4.7
const PREDEFINED: [(&str, &str, u16, u8); 30] = [
    ("Code", "4.7.3", 45, METHOD),
    ("LineNumberTable", "4.7.12", 45, CODE),
    ("LocalVariableTable", "4.7.13", 45, CODE),
    ("StackMapTable", "4.7.4", 50, CODE),
    ("Signature", "4.7.9", 49, DECLARATION),
    ("Exceptions", "4.7.5", 45, METHOD),
    ("ConstantValue", "4.7.2", 45, FIELD),
    ("LocalVariableTypeTable", "4.7.14", 49, CODE),
    ("SourceFile", "4.7.10", 45, CLASS | MODULE),
    ("InnerClasses", "4.7.6", 45, CLASS | MODULE),
    ("EnclosingMethod", "4.7.7", 49, CLASS),
    ("Synthetic", "4.7.8", 45, CLASS | FIELD | METHOD),
    ("SourceDebugExtension", "4.7.11", 45, CLASS | MODULE),
    ("Deprecated", "4.7.15", 45, CLASS | FIELD | METHOD),
    ("RuntimeVisibleAnnotations", "4.7.16", 49, DECLARATION | MODULE),
    ("RuntimeInvisibleAnnotations", "4.7.17", 49, DECLARATION | MODULE),
    ("RuntimeVisibleParameterAnnotations", "4.7.18", 49, METHOD),
    ("RuntimeInvisibleParameterAnnotations", "4.7.19", 49, METHOD),
    ("RuntimeVisibleTypeAnnotations", "4.7.20", 49, DECLARATION | CODE),
    ("RuntimeInvisibleTypeAnnotations", "4.7.21", 49, DECLARATION | CODE),
    ("AnnotationDefault", "4.7.22", 49, METHOD),
    ("BootstrapMethods", "4.7.23", 51, CLASS),
    ("MethodParameters", "4.7.24", 45, METHOD),
    ("Module", "4.7.25", 53, MODULE),
    ("ModulePackages", "4.7.26", 53, MODULE),
    ("ModuleMainClass", "4.7.27", 53, MODULE),
    ("NestHost", "4.7.28", 55, CLASS),
    ("NestMembers", "4.7.29", 55, CLASS),
    ("Record", "4.7.30", 60, CLASS),
    ("PermittedSubclasses", "4.7.31", 61, CLASS),
];

impl Checker<'_> {
    /// JVMS §4.7, JVMS §4.7.1
    pub(super) fn attributes(&mut self, table: Attributes, location: Location) -> Checked {
        let (outer, mut seen) = (self.attribute, 0u32);
        for (name_index, contents) in table.entries(self.class.bytes()) {
            let name = self.utf8(name_index, "4.7", "attribute_name_index")?;
            let Some(row) = PREDEFINED.iter().position(|(known, ..)| known.as_bytes() == name) else { continue };
            let (name, section, _, locations) = PREDEFINED[row];
            let misplaced = matches!(location, Location::Module) && locations & MODULE == 0;
            self.require(!misplaced, "4.1", format_args!("a module cannot have the attribute {name}"))?;
            if self.recognizes(row, location) {
                self.attribute = Some((name, section));
                if seen & 1 << row != 0 {
                    self.repeated(name, location)?;
                }
                seen |= 1 << row;
                let r = &mut Reader::within(self.class.bytes(), contents);
                self.contents(name, r, location)?;
                self.attribute = outer;
            }
        }
        Ok(())
    }

    /// HotSpot reads a few attributes in class files that are older than they are.
    fn recognizes(&self, row: usize, location: Location) -> bool {
        let (name, _, read_since, locations) = PREDEFINED[row];
        let since = match name {
            _ if self.leniency.waives("format-extra-checks") => read_since,
            "SourceDebugExtension" => 49,
            "MethodParameters" | "RuntimeVisibleTypeAnnotations" | "RuntimeInvisibleTypeAnnotations" => 52,
            _ => read_since,
        };
        let on_instance_field = matches!(location, Location::Field(field) if !field.access_flags.is_static());
        self.major >= since && locations & location.bit() != 0 && !(on_instance_field && name == "ConstantValue")
    }

    /// Most attributes may appear only once in a table.
    fn repeated(&mut self, name: &str, location: Location) -> Checked {
        let (section, twice) = (self.section(), "there is more than one");
        match (name, location) {
            ("LineNumberTable" | "LocalVariableTable" | "LocalVariableTypeTable" | "Synthetic" | "Deprecated", _) => {
                Ok(())
            }
            ("RuntimeVisibleTypeAnnotations" | "RuntimeInvisibleTypeAnnotations", Location::Code(_)) => {
                self.expect(false, "format-unchecked-attributes", section, twice)
            }
            _ => self.require(false, section, twice),
        }
    }

    /// The contents must be as the attribute's section says, and fill its length exactly.
    ///
    /// JVMS §4.8, JVMS §4.7.8, JVMS §4.7.11, JVMS §4.7.15, JVMS §4.7.26, JVMS §4.7.27
    fn contents(&mut self, name: &str, r: &mut Reader, location: Location) -> Checked {
        match (name, location) {
            // The first was read with the class, the second is read by the verifier, and the third is free text.
            ("Code" | "StackMapTable" | "SourceDebugExtension", _) => return Ok(()),
            ("LineNumberTable", Location::Code(code)) => self.line_number_table(r, code)?,
            ("LocalVariableTable", Location::Code(code)) => self.local_variable_table(r, code, false)?,
            ("LocalVariableTypeTable", Location::Code(code)) => self.local_variable_table(r, code, true)?,
            ("ConstantValue", Location::Field(field)) => self.constant_value(r, field)?,
            ("Exceptions", _) => self.constants(r, "Class", "a declared exception").map(drop)?,
            ("InnerClasses", _) => self.inner_classes(r)?,
            ("EnclosingMethod", _) => self.enclosing_method(r)?,
            ("Synthetic" | "Deprecated", _) => {}
            ("Signature", _) => self.signature(self.u2(r)?, location)?,
            ("SourceFile", _) => self.item(r, "Utf8", "sourcefile_index").map(drop)?,
            ("BootstrapMethods", _) => self.bootstrap_methods(r)?,
            ("MethodParameters", _) => self.method_parameters(r)?,
            ("Module", _) => self.module_attribute(r)?,
            ("ModulePackages", _) => self.constants(r, "Package", "package_index").map(drop)?,
            ("ModuleMainClass", _) => self.item(r, "Class", "main_class_index").map(drop)?,
            ("NestHost", _) => self.item(r, "Class", "host_class_index").map(drop)?,
            ("NestMembers", _) => self.nest_members(r)?,
            ("Record", _) => self.record(r)?,
            ("PermittedSubclasses", _) => self.permitted_subclasses(r)?,
            _ if !self.leniency.waives("format-unchecked-attributes") => self.annotations(name, r, location)?,
            _ => return Ok(()),
        }
        let too_long = "attribute_length is more than the contents take";
        self.require(r.is_empty() || name == "InnerClasses" && self.major < 49, self.section(), too_long)?;
        self.expect(r.is_empty(), "format-unchecked-attributes", self.section(), too_long)
    }

    /// The constant must be of the field's type; an `Integer` serves all the types that are held as an `int`.
    ///
    /// JVMS §4.7.2
    fn constant_value(&mut self, r: &mut Reader, field: &FieldInfo) -> Checked {
        let kind = match &**self.class.utf8(field.descriptor_index) {
            b"I" | b"S" | b"C" | b"B" | b"Z" => "Integer",
            b"F" => "Float",
            b"J" => "Long",
            b"D" => "Double",
            b"Ljava/lang/String;" => "String",
            other => return self.require(false, "4.7.2", format_args!("the type {} has no constants", Quoted(other))),
        };
        self.item(r, kind, "constantvalue_index").map(drop)
    }

    /// HotSpot also holds the entries to the rules for the flags of a class, and refuses an entry that is repeated.
    ///
    /// JVMS §4.7.6
    fn inner_classes(&mut self, r: &mut Reader) -> Checked {
        let entries = self.complete(r.table(InnerClass::read))?;
        for entry in &entries {
            let (inner, outer) = (entry.inner_class_info_index, entry.outer_class_info_index);
            self.constant(inner, "Class", "4.7.6", "inner_class_info_index")?;
            let name = Quoted(self.class.class_name(inner));
            if outer != 0 {
                self.class_or_interface(outer, "4.7.6", "outer_class_info_index")?;
                self.require(outer != inner, "4.7.6", format_args!("{name} is a member of itself"))?;
            }
            if entry.inner_name_index != 0 {
                self.utf8(entry.inner_name_index, "4.7.6", "inner_name_index")?;
            } else if !self.leniency.waives("format-unchecked-attributes") && self.major >= 51 {
                self.require(outer == 0, "4.7.6", format_args!("{name} is anonymous, yet a member of a class"))?;
            }
            if self.leniency.waives("format-extra-checks") {
                let (flags, remarks) = (AccessFlags(entry.inner_class_access_flags), self.remarks.len());
                let checked = self.is_not_module(flags).and_then(|()| self.class_flags(flags, "4.7.6"));
                checked.map_err(|error| FormatError {
                    message: format!("{}, in the entry for {name}", error.message),
                    ..error
                })?;
                self.remarks.truncate(remarks);
            }
        }
        let items = |entry: &InnerClass| {
            let flags = entry.inner_class_access_flags & 0x763F;
            (entry.inner_class_info_index, entry.outer_class_info_index, entry.inner_name_index, flags)
        };
        let Some((twice, ..)) = first_repeat(entries.iter().map(items)) else { return Ok(()) };
        let otherwise = format_args!("{} has two entries", Quoted(self.class.class_name(twice)));
        self.require(self.major < 49, "4.7.6", otherwise)?;
        self.expect(false, "format-unchecked-attributes", "4.7.6", otherwise)
    }

    /// JVMS §4.7.7
    fn enclosing_method(&mut self, r: &mut Reader) -> Checked {
        self.item(r, "Class", "class_index")?;
        let method_index = self.optional_item(r, "NameAndType", "method_index")?;
        let is_method = method_index == 0 || self.class.name_and_type(method_index).1.starts_with(b"(");
        self.expect(is_method, "format-unchecked-attributes", "4.7.7", "method_index names a field")
    }

    /// JVMS §4.7.23
    fn bootstrap_methods(&mut self, r: &mut Reader) -> Checked {
        for _ in 0..self.u2(r)? {
            self.item(r, "MethodHandle", "bootstrap_method_ref")?;
            for _ in 0..self.u2(r)? {
                let argument = self.u2(r)?;
                let otherwise = format_args!("the argument #{argument} is not a loadable constant");
                self.require(self.class.constant(argument).is_loadable(), "4.7.23", otherwise)?;
            }
        }
        Ok(())
    }

    /// HotSpot leaves the names to reflection.
    ///
    /// JVMS §4.7.24
    fn method_parameters(&mut self, r: &mut Reader) -> Checked {
        for _ in 0..self.complete(r.u1())? {
            let (name_index, _flags) = (self.u2(r)?, self.u2(r)?);
            if !self.leniency.waives("format-unchecked-attributes") && name_index != 0 {
                self.text(name_index, Form::UnqualifiedName, "4.7.24", "name_index")?;
            }
        }
        Ok(())
    }

    /// JVMS §4.7.29
    fn nest_members(&mut self, r: &mut Reader) -> Checked {
        let has_host = self.class.attribute(self.class.attributes, "NestHost").is_some();
        self.require(!has_host, "4.7.29", "the class also has a NestHost attribute")?;
        self.constants(r, "Class", "a member").map(drop)
    }

    /// JVMS §4.7.30
    fn record(&mut self, r: &mut Reader) -> Checked {
        for component in self.complete(r.table(RecordComponent::read))? {
            self.text(component.name_index, Form::UnqualifiedName, "4.7.30", "name_index")?;
            self.text(component.descriptor_index, Form::FieldDescriptor, "4.7.30", "descriptor_index")?;
            self.attributes(component.attributes, Location::RecordComponent)?;
        }
        Ok(())
    }

    /// JVMS §4.7.31
    fn permitted_subclasses(&mut self, r: &mut Reader) -> Checked {
        self.require(!self.class.access_flags.is_final(), "4.7.31", "a final class cannot be sealed")?;
        self.constants(r, "Class", "a permitted subclass").map(drop)
    }

    /// The section of the attribute that is being checked.
    pub(super) fn section(&self) -> &'static str {
        self.attribute.map_or("4.7", |(_, section)| section)
    }

    /// What was read from the attribute, which must not have ended too early.
    #[inline]
    pub(super) fn complete<T>(&self, read: Option<T>) -> Checked<T> {
        read.ok_or_else(|| self.error(self.section(), &"attribute_length is less than the contents take"))
    }

    #[inline]
    pub(super) fn u2(&self, r: &mut Reader) -> Checked<u16> {
        self.complete(r.u2())
    }

    /// Reads the index of a constant of the given kind.
    pub(super) fn item(&self, r: &mut Reader, kind: &'static str, item: &str) -> Checked<u16> {
        let index = self.u2(r)?;
        self.constant(index, kind, self.section(), item).map(|_| index)
    }

    /// Reads the index of a constant of the given kind, or 0.
    pub(super) fn optional_item(&self, r: &mut Reader, kind: &'static str, item: &str) -> Checked<u16> {
        if r.clone().u2() == Some(0) { self.u2(r) } else { self.item(r, kind, item) }
    }

    /// Reads a count and that many indices of constants of the given kind.
    pub(super) fn constants(&self, r: &mut Reader, kind: &'static str, item: &str) -> Checked<Vec<u16>> {
        (0..self.u2(r)?).map(|_| self.item(r, kind, item)).collect()
    }
}
