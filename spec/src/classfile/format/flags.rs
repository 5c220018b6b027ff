//! The legal combinations of access flags. HotSpot does not hold class files older than version 49 to the rules that
//! came with that version.

use super::{Checked, Checker};
use crate::classfile::AccessFlags as F;

const VISIBILITY: F = F(F::PUBLIC.0 | F::PRIVATE.0 | F::PROTECTED.0);

impl Checker<'_> {
    /// The flags of the class itself, or of an entry of `InnerClasses`.
    ///
    /// JVMS §4.1
    pub(super) fn class_flags(&mut self, flags: F, section: &'static str) -> Checked {
        if flags.is_interface() {
            self.flag_rule(flags, flags.is_abstract(), 50, section, "an interface must be abstract")?;
            self.flag_rule(flags, !flags.is_final(), 45, section, "an interface cannot be final")?;
            let rule = "an interface cannot have ACC_SUPER or ACC_ENUM";
            self.flag_rule(flags, !flags.intersects(F::SUPER | F::ENUM), 49, section, rule)
        } else {
            let rule = "a class cannot be both final and abstract";
            self.flag_rule(flags, !flags.contains(F::FINAL | F::ABSTRACT), 45, section, rule)?;
            self.flag_rule(flags, !flags.is_annotation(), 49, section, "only an interface can have ACC_ANNOTATION")
        }
    }

    /// JVMS §4.5
    pub(super) fn field_flags(&mut self, flags: F) -> Checked {
        self.one_visibility(flags, 45, "4.5")?;
        let rule = "a field cannot be both final and volatile";
        self.flag_rule(flags, !flags.contains(F::FINAL | F::VOLATILE), 45, "4.5", rule)?;
        if self.class.access_flags.is_interface() {
            let rule = "a field of an interface must be public, static and final, and at most synthetic besides";
            let is_constant = flags.contains(F::PUBLIC | F::STATIC | F::FINAL) && !flags.intersects(F::TRANSIENT);
            self.flag_rule(flags, is_constant, 45, "4.5", rule)?;
            self.flag_rule(flags, !flags.is_enum(), 49, "4.5", rule)?;
        }
        Ok(())
    }

    /// A class initializer is exempt from all rules but one.
    ///
    /// JVMS §4.6
    pub(super) fn method_flags(&mut self, flags: F, name: &[u8]) -> Checked {
        if name == b"<clinit>" {
            return self.flag_rule(flags, flags.is_static(), 45, "4.6", "<clinit> must be static from version 51 on");
        }
        let in_interface = self.class.access_flags.is_interface();
        self.one_visibility(flags, if in_interface { 49 } else { 45 }, "4.6")?;
        if in_interface {
            self.interface_method_flags(flags)?;
        }
        if flags.is_abstract() {
            let rule = "an abstract method cannot be private, static, final, synchronized, native or strictfp";
            let is_strictfp = flags.contains(F::STRICT) && (46..=60).contains(&self.major);
            self.flag_rule(flags, !flags.intersects(F::STATIC | F::FINAL | F::NATIVE), 45, "4.6", rule)?;
            self.flag_rule(flags, !flags.is_private(), if in_interface { 49 } else { 45 }, "4.6", rule)?;
            self.flag_rule(flags, !flags.is_synchronized() && !is_strictfp, 49, "4.6", rule)?;
        }
        if name == b"<init>" {
            let rule = "<init> cannot be static, final, synchronized, a bridge, native or abstract";
            let forbidden = F::STATIC | F::FINAL | F::SYNCHRONIZED | F::NATIVE | F::ABSTRACT;
            self.flag_rule(flags, !flags.intersects(forbidden), 45, "4.6", rule)?;
            self.flag_rule(flags, !flags.contains(F::BRIDGE), 49, "4.6", rule)?;
        }
        Ok(())
    }

    /// JVMS §4.6
    fn interface_method_flags(&mut self, flags: F) -> Checked {
        if self.major < 52 {
            let rule = "before version 52 a method of an interface must be public and abstract";
            return self.flag_rule(flags, flags.contains(F::PUBLIC | F::ABSTRACT), 45, "4.6", rule);
        }
        let rule = "a method of an interface must be public or private, and not final, synchronized or native";
        let holds =
            flags.intersects(F::PUBLIC | F::PRIVATE) && !flags.intersects(F::FINAL | F::SYNCHRONIZED | F::NATIVE);
        self.flag_rule(flags, holds, 45, "4.6", rule)
    }

    fn one_visibility(&mut self, flags: F, enforced_since: u16, section: &'static str) -> Checked {
        let rule = "at most one of public, private and protected may be set";
        self.flag_rule(flags, (flags & VISIBILITY).0.count_ones() <= 1, enforced_since, section, rule)
    }

    /// A rule that HotSpot enforces from major version `enforced_since` on.
    #[inline]
    fn flag_rule(&mut self, flags: F, holds: bool, enforced_since: u16, section: &'static str, rule: &str) -> Checked {
        let otherwise = format_args!("the flags are {:#06X}, but {rule}", flags.0);
        self.require(holds || self.major < enforced_since, section, otherwise)?;
        self.expect(holds, "format-old-flags", section, otherwise)
    }
}
