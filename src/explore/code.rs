//! What a search works out once about each method.

use super::natives::Native;
use super::trust::{LibraryMethod, Mode, QUEUEING, REVEALING};
use crate::jdk::stack::is_of_program;
use crate::model::classfile::{Bytecode, ExceptionHandler, Instruction, WideOp};
use crate::model::machine::*;
use std::hash::BuildHasher;
use std::rc::Rc;
use triomphe::Arc;

/// A method whose invocation the search takes note of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Landmark {
    #[default]
    None,
    ToString,
    ShowsObjects,
    Queueing,
    Revealing,
    DefaultHandler,
    PrintStackTrace,
}

/// Facts about a method. The default stands for a frame that has none.
#[derive(Default)]
pub struct Facts {
    /// Its class, which tells it from a method that got the same number on another path.
    class: Option<Arc<Class>>,
    /// A hash of its name, which is the same on every path.
    pub name: u64,
    pub is_of_program: bool,
    /// Whether it is the program's and has a source.
    pub is_written: bool,
    /// Its mode, unless that is its caller's.
    pub mode: Option<Mode>,
    pub is_thread_safe: bool,
    pub landmark: Landmark,
    pub native: Native,
    pub code: Option<Arc<Bytecode>>,
    /// For each instruction, how many from there on concern only the frame, up to the next branch.
    pub spans: Vec<u16>,
    /// For each instruction, which of the first 64 local variables may yet be read.
    live: Vec<u64>,
}

impl Facts {
    fn of(m: &Machine, method: MethodId, inside_locks: bool) -> Facts {
        let (class, (name, descriptor)) = (m.class(m.method(method).class), m.signature(method));
        let (full, is_of_program) =
            (LibraryMethod(format!("{}.{name}", class.name())), is_of_program(m, m.method(method).class));
        let code = m.bytecode(method).filter(|_| !m.method(method).flags.is_native());
        let handlers = m.code(method).map_or(&[][..], |code| &code.exception_table);
        let landmark = match &*full.0 {
            _ if full.is_in(QUEUEING) => Landmark::Queueing,
            _ if full.is_in(REVEALING) => Landmark::Revealing,
            "java/lang/ThreadGroup.uncaughtException" => Landmark::DefaultHandler,
            _ if name == "toString" => Landmark::ToString,
            _ if name == "printStackTrace" => Landmark::PrintStackTrace,
            _ if full.shows_objects() => Landmark::ShowsObjects,
            _ => Landmark::None,
        };
        // The name of a hidden class depends on how many were made before it.
        let stable = if class.hidden { (&b""[..], name, descriptor) } else { (&class.name[..], name, descriptor) };
        let is_native = code.is_none() && m.method(method).role != Role::SignaturePolymorphic;
        Facts {
            class: Some(class.clone()),
            name: rustc_hash::FxBuildHasher.hash_one(stable),
            is_of_program,
            is_written: is_of_program && !class.hidden,
            mode: if is_of_program { Some(Mode::Open) } else { full.mode(inside_locks) },
            is_thread_safe: !is_of_program && full.is_thread_safe(),
            landmark,
            native: if is_native { Native::of(&full) } else { Native::Private },
            spans: code.as_deref().map(spans).unwrap_or_default(),
            live: code.as_deref().map(|code| liveness(code, handlers)).unwrap_or_default(),
            code,
        }
    }

    /// Whether `local` may be read before it is written, from instruction `index` on.
    pub fn is_live(&self, index: u32, local: usize) -> bool {
        local >= 64 || self.live.get(index as usize).is_none_or(|live| live >> local & 1 == 1)
    }
}

/// The facts about the methods that have been met.
pub struct Methods {
    known: Vec<Option<Rc<Facts>>>,
    none: Rc<Facts>,
    inside_locks: bool,
}

impl Methods {
    pub fn new(inside_locks: bool) -> Methods {
        Methods { known: Vec::new(), none: Rc::default(), inside_locks }
    }

    /// The facts about `method` of `m`.
    pub fn facts(&mut self, m: &Machine, method: MethodId) -> &Rc<Facts> {
        if !method.is_declared() {
            return &self.none;
        }
        let place = method.0 as usize;
        if self.known.len() <= place {
            self.known.resize(place + 1, None);
        }
        let class = m.class(m.method(method).class);
        self.known[place].take_if(|facts| !facts.class.as_ref().is_some_and(|known| Arc::ptr_eq(known, class)));
        self.known[place].get_or_insert_with(|| Rc::new(Facts::of(m, method, self.inside_locks)))
    }
}

fn spans(code: &Bytecode) -> Vec<u16> {
    let mut spans = vec![0; code.instructions.len() + 1];
    for (index, instruction) in code.instructions.iter().enumerate().rev() {
        spans[index] = match instruction.target() {
            Some(_) => 1,
            None if is_straight(*instruction) => spans[index + 1] + 1,
            None => 0,
        };
    }
    spans
}

/// Whether `instruction` only changes its frame, and always goes on to the next.
#[rustfmt::skip]
fn is_straight(instruction: Instruction) -> bool {
    use Instruction::*;
    variable(instruction).is_some() || matches!(
        instruction,
        Nop | AconstNull | IconstI(_) | LconstL(_) | FconstF(_) | DconstD(_) | Bipush(_) | Sipush(_)
            | Pop | Pop2 | Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap
            | Iadd | Ladd | Fadd | Dadd | Isub | Lsub | Fsub | Dsub | Imul | Lmul | Fmul | Dmul | Fdiv | Ddiv
            | Ineg | Lneg | Fneg | Dneg | Ishl | Lshl | Ishr | Lshr | Iushr | Lushr
            | Iand | Land | Ior | Lor | Ixor | Lxor | I2l | I2f | I2d | L2i | L2f | L2d | F2i | F2l | F2d
            | D2i | D2l | D2f | I2b | I2c | I2s | Lcmp | FcmpOp(_) | DcmpOp(_)
    )
}

/// The local variables that `instruction` loads or stores, as bits, and whether it stores.
fn variable(instruction: Instruction) -> Option<(u64, bool)> {
    use Instruction::*;
    let (first, bits, stores): (u16, u64, _) = match instruction {
        Iload(n) | Fload(n) | Aload(n) | IloadN(n) | FloadN(n) | AloadN(n) | Iinc(n, _) => (n.into(), 1, false),
        Lload(n) | Dload(n) | LloadN(n) | DloadN(n) => (n.into(), 3, false),
        Istore(n) | Fstore(n) | Astore(n) | IstoreN(n) | FstoreN(n) | AstoreN(n) => (n.into(), 1, true),
        Lstore(n) | Dstore(n) | LstoreN(n) | DstoreN(n) => (n.into(), 3, true),
        // Taking a store for a load only keeps a variable live.
        Wide(operation, n, _) if operation != WideOp::Ret => (n, 3, false),
        _ => return None,
    };
    Some((bits.checked_shl(first.into()).unwrap_or(0), stores))
}

/// The live variables before each instruction. With subroutines nothing is known.
fn liveness(code: &Bytecode, handlers: &[ExceptionHandler]) -> Vec<u64> {
    use Instruction::*;
    if code.instructions.iter().any(|each| matches!(each, Jsr(_) | JsrW(_))) {
        return Vec::new();
    }
    let mut live = vec![0_u64; code.instructions.len()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, &instruction) in code.instructions.iter().enumerate().rev() {
            let at = |index: usize| live.get(index).copied().unwrap_or(0);
            let jumped = instruction.target().map_or(0, |target| at(target.0 as usize));
            let after = match instruction {
                Tableswitch(table) | Lookupswitch(table) => {
                    let switch = &code.switches[usize::from(table)];
                    switch.targets.iter().chain([&switch.default]).fold(0, |all, target| all | at(target.0 as usize))
                }
                Goto(_) | GotoW(_) | Ireturn | Lreturn | Freturn | Dreturn | Areturn | Return | Athrow => jumped,
                _ => jumped | at(index + 1),
            };
            let before = match variable(instruction) {
                Some((bits, true)) => after & !bits,
                Some((bits, false)) => after | bits,
                None => after,
            };
            let covering = handlers.iter().filter(|handler| handler.covers(code.pcs[index]));
            let before = covering.fold(before, |all, handler| all | code.index_of(handler.handler_pc).map_or(0, at));
            has_changed |= std::mem::replace(&mut live[index], before) != before;
        }
    }
    live
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_is_live_until_its_last_load_and_around_a_loop() {
        // iload_0, istore_1, iload_2, ifeq 0, return
        let code = Bytecode::decode(&[0x1A, 0x3C, 0x1C, 0x99, 0xFF, 0xFD, 0xB1]);
        assert_eq!(liveness(&code, &[]), [0b101, 0b101, 0b101, 0b101, 0]);
        assert_eq!(spans(&code), [4, 3, 2, 1, 0, 0]);
    }
}
