//! Checking that a `Utf8` constant is a name or a descriptor.

use super::{Checked, Checker, Quoted};
use crate::classfile::{descriptor, names};

/// What a `Utf8` constant may have to be.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// The name of a class or interface, or the descriptor of an array class.
    ClassName,
    UnqualifiedName,
    MethodName,
    FieldDescriptor,
    MethodDescriptor,
}

impl Form {
    fn description_and_section(self) -> (&'static str, &'static str) {
        match self {
            Form::ClassName => ("class name", "4.2.1"),
            Form::UnqualifiedName => ("unqualified name", "4.2.2"),
            Form::MethodName => ("method name", "4.2.2"),
            Form::FieldDescriptor => ("field descriptor", "4.3.2"),
            Form::MethodDescriptor => ("method descriptor", "4.3.3"),
        }
    }

    /// JVMS §4.2, JVMS §4.3, JVMS §4.4.1
    fn fits(self, text: &[u8]) -> bool {
        match self {
            Form::ClassName if !text.starts_with(b"[") => names::is_class_name(text),
            Form::UnqualifiedName => names::is_unqualified_name(text),
            Form::MethodName => names::is_method_name(text),
            Form::ClassName | Form::FieldDescriptor => descriptor::is_field(text),
            Form::MethodDescriptor => descriptor::is_method(text),
        }
    }

    /// HotSpot holds class files older than version 49 to the rule of their time: names are Java identifiers.
    fn fits_before_version_49(self, text: &[u8]) -> bool {
        match self {
            Form::ClassName if !text.starts_with(b"[") => is_identifiers_and_slashes(text) && !text.ends_with(b"/"),
            Form::MethodName if text.starts_with(b"<") => names::is_method_name(text),
            Form::UnqualifiedName | Form::MethodName => is_identifiers_and_slashes(text) && !text.contains(&b'/'),
            Form::ClassName | Form::FieldDescriptor => descriptor::is_field_with(text, is_identifiers_and_slashes),
            Form::MethodDescriptor => descriptor::is_method_with(text, is_identifiers_and_slashes),
        }
    }
}

/// A slash may come first or last, and a digit anywhere but first. Every character beyond ASCII passes for a letter.
fn is_identifiers_and_slashes(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'/' | 0x80..))
        && !name.windows(2).any(|pair| pair == b"//")
}

impl<'a> Checker<'a> {
    /// The text of the `Utf8` constant that `item` refers to, which must have the given form.
    #[inline]
    pub(super) fn text(&mut self, index: u16, form: Form, section: &'static str, item: &str) -> Checked<&'a [u8]> {
        let text = self.utf8(index, section, item)?;
        if self.forms[usize::from(index)] & 1 << form as u8 == 0 {
            self.has_form(text, form)?;
            self.forms[usize::from(index)] |= 1 << form as u8;
        }
        Ok(text)
    }

    fn has_form(&mut self, text: &[u8], form: Form) -> Checked {
        let (description, section) = form.description_and_section();
        let (fits, text_shown) = (form.fits(text), Quoted(text));
        let illegal = format_args!("{text_shown} is not a valid {description}");
        if self.major >= 49 {
            self.require(fits, section, illegal)
        } else if form.fits_before_version_49(text) {
            self.expect(fits, "format-old-names", section, illegal)
        } else {
            self.require(fits, section, illegal)?;
            let not_identifier = format_args!("{text_shown} is not made of Java identifiers before version 49");
            self.hotspot_requires(false, section, not_identifier).map_err(|error| error.remarked("format-old-names"))
        }
    }
}
