//! The check on the receiver of a protected member.

use super::finding::Verified;
use super::frame::Slot;
use super::method::{Strategy, Verifier};
use super::subtyping::{Classes, Missing};
use super::types::OBJECT;
use crate::classfile::{ClassFile, MemberRef, show_name};
use triomphe::Arc;

impl Verifier<'_> {
    /// A class may use a protected member that it inherits from another run-time package only on its own instances and
    /// those of its subclasses. Resolution sees to every other use of a protected member.
    ///
    /// JVMS §4.9.2, JVMS §4.10.1.8
    pub(super) fn passes_protected_check(&mut self, member: MemberRef, receiver: Slot) -> Verified {
        let this = self.classes.this;
        if receiver.ty == this {
            return Ok(());
        }
        let Some(holder) = self.classes.assuming(None, |classes| protected_elsewhere(classes, member))? else {
            return Ok(());
        };
        if member.class == "java/lang/Object" && member.name == "clone" && self.classes.names.is_array(receiver.ty) {
            return self.waive("verify-array-clone", "4.10.1.8", "the protected Object.clone is called on an array");
        }
        // Any class is assignable to an interface, yet HotSpot's type checker does not let a plain `Object` through.
        let plain_object =
            receiver.ty == OBJECT && self.strategy == Strategy::Checking && self.leniency.waives("verify-extra-checks");
        if !plain_object && self.is_assignable(receiver.ty, this)? {
            return Ok(());
        }
        let (name, holder) = (show_name(member.name), show_name(holder.name()));
        let (wanted, found) = (self.classes.names.show(this), self.classes.names.show(receiver.ty));
        let message =
            format_args!("{name} is protected in {holder}, so the object must be a {wanted}, but it is a {found}");
        Err(self.blame(self.reject("4.10.1.8", &message), receiver).with(|finding| finding.wanted = Some(wanted)))
    }
}

/// The superclass that declares the member, if the reference names a superclass, and the member is protected, and that
/// class is in another run-time package.
fn protected_elsewhere(classes: &mut Classes, member: MemberRef) -> Result<Option<Arc<ClassFile>>, Missing> {
    let declared = |class: &ClassFile| match member.descriptor.first() {
        Some(b'(') => class.method(member.name, member.descriptor).map(|method| method.access_flags),
        _ => class.field(member.name, member.descriptor).map(|field| field.access_flags),
    };
    let found = classes.superclasses_from(member.class)?.iter().find_map(|class| Some((class, declared(class)?)));
    let holder = found.filter(|(_, flags)| flags.is_protected()).map(|(class, _)| class.clone());
    Ok(holder.filter(|holder| !classes.same_runtime_package(holder)))
}
