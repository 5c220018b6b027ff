//! The methods of `MethodHandleNatives` that do the class library's part of dynamic linking.

use super::natives::Call;
use crate::model::machine::*;

/// Invokes the method that stands for `upcall`.
pub(super) fn invoke(c: &mut Call, upcall: Upcall, mut arguments: Vec<Value>) -> Attempt<()> {
    let name = match upcall {
        Upcall::MethodType => "findMethodHandleType",
        Upcall::MethodHandle => "linkMethodHandleConstant",
        Upcall::Constant => "linkDynamicConstant",
        Upcall::CallSite => "linkCallSite",
        Upcall::PolymorphicCall => "linkMethod",
    };
    let method = c.library_method("java/lang/invoke/MethodHandleNatives", name)?;
    // JDK 17 also takes the index of the constant, and makes no use of it.
    if usize::from(c.method(method).arguments) > arguments.len() {
        arguments.insert(1, Value::Int(0));
    }
    Abrupt::Call(method, arguments).into()
}
