//! Instructions and their operands.

use super::Parser;
use super::lexer::{Fault, Position, Result, Token};
use crate::op;
use crate::syntax::Usual;
use crate::{Constant, Insn, Op, Operand, Switch};
use jvmspec_model::classfile::{Operands, descriptor, opcodes::ARRAY_TYPES};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Every mnemonic, with the older names that Jasmin takes.
static MNEMONICS: LazyLock<FxHashMap<&str, Op>> = LazyLock::new(|| {
    let older = [
        ("invokenonvirtual", op!("invokespecial")),
        ("int2byte", op!("i2b")),
        ("int2char", op!("i2c")),
        ("int2short", op!("i2s")),
    ];
    Op::all().map(|op| (op.mnemonic(), op)).chain(older).collect()
});

fn has_wide_form(op: &Op) -> bool {
    matches!(op.operands(), Operands::Local | Operands::Iinc)
}

/// Whether the count of an `invokeinterface` of this method would not fit in its byte.
fn has_too_many_slots(method: &Constant) -> bool {
    method.member().is_some_and(|method| descriptor::parameter_slots(&method.descriptor) >= 255)
}

impl Parser<'_> {
    pub(super) fn instruction(&mut self, mnemonic: Token) -> Result<()> {
        let (op, wide) = self.opcode(mnemonic)?;
        let words = &mut self.words;
        let operand = match op.operands() {
            Operands::Implicit | Operands::Wide => Operand::None,
            Operands::Byte => Operand::Int(words.integer("a byte", -0x80..=0x7F)? as i16),
            Operands::Short => Operand::Int(words.integer("a short", -0x8000..=0x7FFF)? as i16),
            Operands::Local => Operand::Local(words.u2("a local variable")?),
            Operands::Iinc => {
                Operand::Iinc(words.u2("a local variable")?, words.integer("the increment", -0x8000..=0x7FFF)? as i16)
            }
            Operands::ArrayType => match ARRAY_TYPES.iter().find(|known| words.eat(known.1)) {
                Some(known) => Operand::Int(known.0.into()),
                None => Operand::Int(words.u1("a primitive type")?.into()),
            },
            Operands::Branch | Operands::WideBranch => Operand::Jump(self.label()?),
            Operands::Tableswitch => Operand::Switch(Box::new(self.tableswitch(mnemonic.at)?)),
            Operands::Lookupswitch => Operand::Switch(Box::new(self.lookupswitch(mnemonic.at)?)),
            Operands::Multianewarray => {
                Operand::Counted(self.constant(Usual::Class)?, self.words.u1("the number of dimensions")?)
            }
            operands => {
                let constant = self.constant(Usual::after(op))?;
                match self.words.peek() {
                    Some(_) if operands == Operands::Invokeinterface => {
                        Operand::Counted(constant, self.words.u1("the count")?)
                    }
                    None if operands == Operands::Invokeinterface && has_too_many_slots(&constant) => {
                        return Err(mnemonic.fault("the arguments take more than 255 slots, so give a count"));
                    }
                    _ => Insn::with(op, constant).operand,
                }
            }
        };
        self.body().push(mnemonic.at, Insn { op, operand, wide });
        Ok(())
    }

    /// The opcode, and whether `wide` is asked for: by that word, on this line or the one before, or by `_w`.
    fn opcode(&mut self, mnemonic: Token) -> Result<(Op, bool)> {
        let wide = |word| MNEMONICS.get(word).copied().filter(has_wide_form).map(|op| (op, true));
        match MNEMONICS.get(mnemonic.word()) {
            Some(op) if op.operands() == Operands::Wide => {
                if self.words.peek().is_none() {
                    self.words.next_statement()?;
                }
                let wanted = "a load, a store, `iinc` or `ret` after `wide`";
                let modified = self.words.take(wanted)?;
                wide(modified.word()).ok_or_else(|| modified.not(wanted))
            }
            Some(&op) => Ok((op, false)),
            None => (mnemonic.word().strip_suffix("_w").and_then(wide))
                .ok_or_else(|| mnemonic.fault(format_args!("unknown instruction {}", mnemonic.shown()))),
        }
    }

    /// Reads the lines of a switch, of which `key` reads what comes before the label.
    fn switch(&mut self, at: Position, mut key: impl FnMut(&mut Self) -> Result<i32>) -> Result<Switch> {
        let mut cases = Vec::new();
        loop {
            if !self.words.next_statement()? || self.words.peek_word().starts_with('.') {
                return Err(Fault(at, "no `default : LABEL` ends this switch".into()));
            }
            if self.words.eat("default") {
                self.words.expect(":")?;
                return Ok(Switch { cases, default: self.label()? });
            }
            cases.push((key(self)?, self.label()?));
        }
    }

    fn tableswitch(&mut self, at: Position) -> Result<Switch> {
        let low = self.words.i32("the lowest key")?;
        let high = self.words.peek().map(|_| self.words.i32("the highest key")).transpose()?;
        let mut keys = low..=i32::MAX;
        let switch =
            self.switch(at, |_| keys.next().ok_or_else(|| Fault(at, "the keys pass the greatest int".into())))?;
        match (switch.cases.last(), high) {
            (None, _) => Err(Fault(at, "a tableswitch needs a case; use `.bytes` to write one without".into())),
            (Some(last), Some(high)) if last.0 != high => {
                Err(Fault(at, format!("the labels are for the keys {low} to {}, not {low} to {high}", last.0)))
            }
            _ => Ok(switch),
        }
    }

    fn lookupswitch(&mut self, at: Position) -> Result<Switch> {
        let sorted = !self.words.eat("unsorted");
        let mut switch = self.switch(at, |parser| {
            let key = parser.words.i32("a key or `default`")?;
            parser.words.expect(":").map(|()| key)
        })?;
        if sorted {
            switch.cases.sort_by_key(|case| case.0);
        }
        Ok(switch)
    }
}
