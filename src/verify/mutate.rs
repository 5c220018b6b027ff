//! Small seeded changes to a class file, for testing verifiers against each other.
//!
//! A change never moves a byte. Most are aimed at one item of the structure, so that they get past the parser and reach
//! the later checks.

use crate::model::classfile::{Attributes, Bytecode, ClassFile, Code, Constant, OPCODES, Operands, Reader};
use fastrand::Rng;
use std::ops::Range;

/// A changed class file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutant {
    /// The new bytes, which are as many as the old.
    pub bytes: Vec<u8>,
    /// What was changed, such as `opcode at byte 812`.
    pub description: String,
}

/// Changes an item, and gives its offset in the file; `None` if the class has no such item.
type Change = fn(&mut Mutator) -> Option<usize>;

/// Each kind of change, and how often it is picked.
const CHANGES: [(&str, usize, Change); 13] = [
    ("any byte", 2, |m| m.byte_in(0..m.bytes.len())),
    ("constant pool", 2, |m| m.byte_in(8..m.header())),
    ("text", 2, |m| m.text()),
    ("flags", 2, |m| m.flags()),
    ("name or supertype", 1, |m| m.name_or_supertype()),
    ("attribute", 2, |m| m.attribute()),
    ("limit", 1, |m| m.limit()),
    ("opcode", 5, |m| m.opcode()),
    ("operand", 4, |m| m.operand()),
    ("order of instructions", 1, |m| m.exchange()),
    ("code byte", 1, |m| m.code().and_then(|code| m.byte_in(code.code.range()))),
    ("exception table", 2, |m| m.handler()),
    ("stack map", 3, |m| m.stack_map()),
];

/// Makes one change to a well-formed class. One time in three the class is also given an older version, so that older
/// rules and type inference have their turn. The same class and seed always give the same mutant.
pub fn mutate(class: &ClassFile, seed: u64) -> Mutant {
    let mut m = Mutator { class, bytes: class.bytes().to_vec(), rng: Rng::with_seed(seed) };
    let weighted: Vec<_> = CHANGES.iter().flat_map(|change| std::iter::repeat_n(change, change.1)).collect();
    let mut description = loop {
        let (name, _, change) = weighted[m.rng.usize(..weighted.len())];
        if let Some(offset) = change(&mut m).filter(|_| m.bytes != class.bytes()) {
            break format!("{name} at byte {offset}");
        }
    };
    if m.rng.u8(..3) == 0 {
        let major =
            m.rng.choice([45, 47, 48, 49, 49, 49, 50, 50, 51, 52, 55, 60]).unwrap_or(49).min(class.major_version);
        m.set_u2(6, major);
        description += &format!(", version {major}");
    }
    Mutant { bytes: m.bytes, description }
}

struct Mutator<'a> {
    class: &'a ClassFile,
    bytes: Vec<u8>,
    rng: Rng,
}

impl<'a> Mutator<'a> {
    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.rng.choice(Vec::from_iter(items))
    }

    fn u2(&self, offset: usize) -> u16 {
        Reader::new(&self.bytes[offset..]).u2().unwrap_or(0)
    }

    fn set_u2(&mut self, offset: usize, value: u16) -> Option<usize> {
        self.bytes.get_mut(offset..offset + 2)?.copy_from_slice(&value.to_be_bytes());
        Some(offset)
    }

    /// Flips a bit, adds or takes one, or picks a small or any value.
    fn byte_in(&mut self, range: Range<usize>) -> Option<usize> {
        let offset = self.rng.choice(range)?;
        let old = self.bytes[offset];
        let new =
            [old ^ 1 << self.rng.u8(..8), old.wrapping_add(1), old.wrapping_sub(1), self.rng.u8(..9), self.rng.u8(..)];
        self.bytes[offset] = self.rng.choice(new)?;
        Some(offset)
    }

    fn nudge_u2(&mut self, offset: usize) -> Option<usize> {
        let step = self.rng.i16(-3..=3);
        self.set_u2(offset, self.u2(offset).wrapping_add_signed(step))
    }

    /// Points the index at `offset` to another constant of the same kind.
    fn redirect(&mut self, offset: usize) -> Option<usize> {
        let (class, kind) = (self.class, self.class.constant(self.u2(offset)).kind());
        let other =
            self.pick((0..class.constant_pool.len() as u16).filter(|&index| class.constant(index).kind() == kind))?;
        self.set_u2(offset, other)
    }

    /// The attribute tables of the fields, then those of the methods.
    fn members(&self) -> impl Iterator<Item = Attributes> + use<'a> {
        let fields = self.class.fields.iter().map(|field| field.attributes);
        fields.chain(self.class.methods.iter().map(|method| method.attributes))
    }

    /// Where a field or method starts: its flags, name, descriptor and a count stand before its attributes.
    fn start_of(member: Attributes) -> usize {
        member.span().start as usize - 8
    }

    /// Where the constant pool ends and the flags of the class are.
    fn header(&self) -> usize {
        let after_counts =
            self.members().next().map_or(self.class.attributes.span().start as usize - 2, Self::start_of);
        let counts = if self.class.fields.is_empty() { 4 } else { 2 };
        after_counts - counts - 2 * self.class.interfaces.len() - 8
    }

    fn text(&mut self) -> Option<usize> {
        let class = self.class;
        let texts =
            class.constant_pool.iter().filter_map(|c| if let Constant::Utf8(span) = c { Some(span) } else { None });
        let text = self.pick(texts)?;
        let offset = self.rng.choice(text.range())?;
        self.bytes[offset] = *self.rng.choice(b"./;[<>()LIJDVZ$-a0")?;
        Some(offset)
    }

    fn flags(&mut self) -> Option<usize> {
        let member = self.pick(self.members().map(Self::start_of)).filter(|_| self.rng.u8(..4) > 0);
        let (offset, bit) = (member.unwrap_or(self.header()), 1 << self.rng.u8(..16));
        self.set_u2(offset, self.u2(offset) ^ bit)
    }

    fn name_or_supertype(&mut self) -> Option<usize> {
        let header = self.header();
        let supertypes = (0..self.class.interfaces.len()).map(|i| header + 8 + 2 * i).chain([header + 4]);
        let members = self.members().map(Self::start_of).flat_map(|start| [start + 2, start + 4]);
        let offset = if self.rng.bool() { self.pick(supertypes) } else { self.pick(members) }?;
        self.redirect(offset)
    }

    /// Changes a byte of any attribute but `Code`, or gives one the name of another.
    fn attribute(&mut self) -> Option<usize> {
        let class = self.class;
        let of_code = class.methods.iter().filter_map(|method| Some(method.code.as_ref()?.attributes));
        let tables = self.members().chain(of_code).chain([class.attributes]);
        let all: Vec<_> = tables.flat_map(|table| table.entries(class.bytes())).collect();
        let (name, _) = self.pick(all.iter().filter(|(name, _)| class.utf8(*name) != "Code"))?;
        let (_, contents) = self.pick(all.iter().filter(|(other, _)| other == name))?;
        match self.pick(&all).filter(|_| self.rng.u8(..5) == 0) {
            Some(&(other_name, _)) => self.set_u2(contents.start as usize - 6, other_name),
            None => self.byte_in(contents.range()),
        }
    }

    fn code(&mut self) -> Option<&'a Code> {
        self.code_with(|_| true)
    }

    fn code_with(&mut self, wanted: impl Fn(&Code) -> bool) -> Option<&'a Code> {
        self.pick(self.class.methods.iter().filter_map(|method| method.code.as_ref()).filter(|code| wanted(code)))
    }

    /// The bytes of each instruction of some method; longer methods are picked more often.
    fn instructions(&mut self) -> Option<Vec<Range<usize>>> {
        let code = [self.code()?, self.code()?].into_iter().max_by_key(|code| code.code.len)?.code;
        let pcs = Bytecode::decode(self.class.slice(code)).pcs;
        let starts: Vec<_> =
            pcs.iter().map(|&pc| code.range().start + usize::from(pc)).chain([code.range().end]).collect();
        Some(starts.windows(2).map(|pair| pair[0]..pair[1]).collect())
    }

    fn limit(&mut self) -> Option<usize> {
        let max_stack = self.code()?.code.start as usize - 8;
        let offset = self.rng.choice([max_stack, max_stack + 2])?;
        self.nudge_u2(offset)
    }

    /// Puts in another opcode whose operands are as long, and half the time one that is close by in the table.
    fn opcode(&mut self) -> Option<usize> {
        let offset = self.instructions().and_then(|all| self.pick(all))?.start;
        let (old, reach) = (self.bytes[offset], if self.rng.bool() { 8 } else { u8::MAX });
        let size = |opcode: u8| OPCODES.get(usize::from(opcode)).map(|opcode| opcode.operands.size());
        self.bytes[offset] =
            self.pick((0..=u8::MAX).filter(|&new| size(new) == size(old) && new.abs_diff(old) <= reach))?;
        Some(offset)
    }

    fn operand(&mut self) -> Option<usize> {
        let instructions = self.instructions()?;
        let bytes = self.pick(instructions.iter().filter(|bytes| bytes.len() > 1))?.clone();
        match OPCODES.get(usize::from(self.bytes[bytes.start]))?.operands {
            Operands::Constant2 | Operands::Class | Operands::Field | Operands::Method => {
                self.redirect(bytes.start + 1)
            }
            Operands::Branch => {
                let target = self.pick(&instructions)?.start;
                self.set_u2(bytes.start + 1, target.wrapping_sub(bytes.start) as u16)
            }
            _ => self.byte_in(bytes.start + 1..bytes.end),
        }
    }

    fn exchange(&mut self) -> Option<usize> {
        let instructions = self.instructions()?;
        let pair = self.pick(instructions.windows(2))?;
        self.bytes[pair[0].start..pair[1].end].rotate_left(pair[0].len());
        Some(pair[0].start)
    }

    fn handler(&mut self) -> Option<usize> {
        let code = self.code_with(|code| !code.exception_table.is_empty())?;
        let item = self.rng.usize(..4 * code.exception_table.len());
        let offset = code.code.range().end + 2 + 2 * item;
        match self.pick(Bytecode::decode(self.class.slice(code.code)).pcs).filter(|_| self.rng.bool()) {
            _ if item % 4 == 3 => self.redirect(offset),
            Some(pc) => self.set_u2(offset, pc),
            None => self.nudge_u2(offset),
        }
    }

    fn stack_map(&mut self) -> Option<usize> {
        let class = self.class;
        let table =
            |code: &Code| code.attributes.entries(class.bytes()).find(|&(name, _)| class.utf8(name) == "StackMapTable");
        let (_, contents) = table(self.code_with(|code| table(code).is_some())?)?;
        self.byte_in(contents.range())
    }
}
