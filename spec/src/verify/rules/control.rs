//! Branches on references, subroutines, returns and `athrow`.

use super::{Flow, objects};
use crate::classfile::Target;
use crate::verify::finding::Verified;
use crate::verify::method::Verifier;
use crate::verify::types::{THROWABLE, Type};

/// Compares two references of any types.
///
/// JVMS §4.10.1.9
pub fn if_acmp(v: &mut Verifier, target: Target) -> Verified<Flow> {
    objects::pop_identity(v)?;
    objects::pop_identity(v)?;
    Ok(Flow::Branch(target))
}

/// Tests a reference, which need not be initialized.
///
/// JVMS §4.10.1.9
pub fn ifnull(v: &mut Verifier, target: Target) -> Verified<Flow> {
    v.pop_if("a reference", |_, ty| ty.is_reference())?;
    Ok(Flow::Branch(target))
}

/// Pushes a return address, whose type names the subroutine and not the caller. Only inference has this rule.
///
/// JVMS §4.10.2.5
pub fn jsr(v: &mut Verifier, target: Target) -> Verified<Flow> {
    v.push(Type::ReturnAddress(v.bytecode.pcs[target.0 as usize]))?;
    Ok(Flow::Jsr(target))
}

/// The variable must hold a return address, which tells the subroutine that ends here. Only inference has this rule.
///
/// JVMS §4.10.2.5
pub fn ret(v: &mut Verifier, index: usize) -> Verified<Flow> {
    let address = v.read_local(index, "a return address", |ty| matches!(ty, Type::ReturnAddress(_)))?;
    Ok(if let Type::ReturnAddress(start_pc) = address.ty { Flow::Ret(start_pc) } else { Flow::Exit })
}

/// The method must be declared to return this very type, where `int` includes the smaller integral types.
///
/// JVMS §4.10.1.9
pub fn return_primitive(v: &mut Verifier, ty: Type) -> Verified<Flow> {
    fits_return_type(v, v.return_type == Some(ty))?;
    v.pop(ty).map(|_| Flow::Exit)
}

/// The method must be declared to return a reference, and the value must be assignable to that type.
///
/// JVMS §4.10.1.9
pub fn areturn(v: &mut Verifier) -> Verified<Flow> {
    let declared = v.return_type.unwrap_or(Type::Top);
    fits_return_type(v, declared.is_reference())?;
    v.pop(declared).map(|_| Flow::Exit)
}

/// The method must be void, and a constructor must have called another one on every path to here.
///
/// JVMS §4.10.1.9, JVMS §4.10.2.4
pub fn return_void(v: &mut Verifier) -> Verified<Flow> {
    fits_return_type(v, v.return_type.is_none())?;
    let too_early = v.frame.this_uninit && v.name == "<init>";
    v.require(!too_early, "4.9.2", "the constructor may return without having called this(…) or super(…)")?;
    Ok(Flow::Exit)
}

fn fits_return_type(v: &Verifier, fits: bool) -> Verified {
    if fits {
        return Ok(());
    }
    let declared = v.return_type.map_or("void".to_owned(), |ty| v.classes.names.show(ty));
    v.require(false, v.section("4.10.1.9"), format_args!("the method is declared to return {declared}"))
}

/// Throws an instance of `Throwable`.
///
/// JVMS §4.10.1.9
pub fn athrow(v: &mut Verifier) -> Verified<Flow> {
    v.pop(THROWABLE).map(|_| Flow::Exit)
}
