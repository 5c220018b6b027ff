//! Which clause of the JVMS a difference breaks. That is the page of the instruction only if nothing else is at fault.

use super::judge::{Evidence, Thrown};
use super::{Culprit, Difference, Row};
use crate::model::classfile::{Constant, Instruction};
use crate::model::machine::{Field, Kind, LoaderId, Status, Value};
use crate::trace::observe::Variable;

/// The section that says when each error is thrown, for a VM that throws one without cause.
const SECTIONS_OF_ERRORS: [(&str, &str); 11] = [
    ("AbstractMethodError", "5.4.6"),
    ("ClassCircularityError", "5.3.5"),
    ("ClassFormatError", "4.8"),
    ("ExceptionInInitializerError", "5.5"),
    ("IllegalAccessError", "5.4.4"),
    ("LinkageError", "5.3.4"),
    ("NoClassDefFoundError", "5.3"),
    ("NoSuchFieldError", "5.4.3.2"),
    ("NoSuchMethodError", "5.4.3.3"),
    ("UnsupportedClassVersionError", "4.1"),
    ("VerifyError", "4.10"),
];

/// The section on the class libraries.
pub const LIBRARY: &str = "JVMS §2.12";

impl Evidence<'_> {
    /// The rule that the model has followed at the instruction.
    pub fn rule(&self) -> String {
        let own = self.culprit.and_then(|site| Culprit::at(&self.model.vm, site)).map(|it| format!("6.5.{}", it.rule));
        let stated = self.reason().and_then(|reason| reason.section()).map(str::to_owned);
        format!("JVMS §{}", stated.or_else(|| self.raised?.section.clone()).or(own).unwrap_or("2.11".into()))
    }

    /// The clause that `difference` breaks. A value that was stored and loaded leaves two.
    pub fn clause(&self, difference: &Difference) -> String {
        match (&difference.stored_by, self.procedure(difference)) {
            _ if self.raised.is_some() => self.rule(),
            _ if difference.library.is_some() => LIBRARY.into(),
            (Some(store), _) => format!("JVMS §6.5.{} or {}", store.rule, self.rule()),
            (None, Some(section)) => format!("JVMS §{section}"),
            (None, None) => self.rule(),
        }
    }

    /// The section of the procedure that has gone wrong behind the instruction, if the difference shows one.
    fn procedure(&self, difference: &Difference) -> Option<&'static str> {
        fn begins(rows: &[Row]) -> Option<&str> {
            rows.first().filter(|row| row.pc == Some(0))?.method.as_deref()
        }
        let (theirs, ours) = (begins(&difference.vm), begins(&difference.model));
        let instruction = self.culprit.and_then(|site| self.model.op(site)).map(|op| op.instruction);
        let is_initializer = |method: &str| method.ends_with(".<clinit>()V");
        let (m, goes_on) = (&*self.model.vm, difference.vm.first().is_some_and(|row| row.pc.is_some()));
        let has_failed =
            |class| m.class(class).loader != LoaderId::BOOT && matches!(m.status(class), Status::Erroneous(..));
        match (self.thrown, instruction, self.model.track.did.read) {
            (Thrown::Named("NoClassDefFoundError"), ..) if m.classes().any(has_failed) => Some("5.5"),
            (Thrown::Named(name), ..) => SECTIONS_OF_ERRORS.iter().find(|row| row.0 == name).map(|row| row.1),
            (.., Some(Variable::Static(field))) if difference.of_value && self.shows_namesake(field, difference) => {
                Some("5.4.3.2")
            }
            (.., Some(Variable::Static(field))) if difference.of_value => {
                m.file(field.class).fields[usize::from(field.index)].constant_value.map(|_| "4.7.2")
            }
            _ if ours == theirs => None,
            _ if ours.is_some_and(is_initializer) || theirs.is_some_and(is_initializer) => Some("5.5"),
            (_, Some(Instruction::Invokevirtual(_) | Instruction::Invokeinterface(..)), _) => {
                (ours.is_some() && goes_on && (theirs.is_some() || self.thrown == Thrown::Nothing)).then_some("5.4.6")
            }
            _ => None,
        }
    }

    /// Whether the VM has read the number that another static field with the name of `field` holds. Zero shows nothing.
    fn shows_namesake(&self, field: Field, difference: &Difference) -> bool {
        let m = &*self.model.vm;
        let ((name, descriptor), read) =
            (m.field_signature(field), difference.vm.first().and_then(|row| row.stack.as_ref()?.last()));
        let classes = m.classes().filter(|&class| class != field.class && m.class(class).loader != LoaderId::BOOT);
        let namesakes = classes.filter_map(|class| m.class(class).declared_field(name, descriptor));
        let numbers = namesakes.filter(|it| it.flags.is_static() && it.kind != Kind::Reference);
        // The model may not have initialized the class of the other.
        let constant = |it: Field| {
            let index = m.file(it.class).fields[usize::from(it.index)].constant_value?;
            match m.file(it.class).constant(index) {
                Constant::Integer(value) => Some(Value::Int(value)),
                Constant::Long(value) => Some(Value::Long(value)),
                _ => None,
            }
        };
        numbers
            .map(|it| constant(it).unwrap_or(m.get_static(it)))
            .any(|it| it.bits() != 0 && read == Some(&self.model.write_value(it, |_| 0)))
    }
}
