//! Reading the `StackMapTable` attribute.

use super::finding::{Stop, Verified};
use super::frame::{Origin, Slot, TypeState};
use super::method::Verifier;
use super::types::Type;
use crate::classfile::{Code, Constant, Instruction, Reader};
use std::fmt::Display;
use std::ops::Range;

/// The frames that a method declares. Their types are ranges of one list, since most frames repeat the local variables
/// of the one before.
#[derive(Default)]
pub(super) struct StackMap {
    pub types: Vec<Type>,
    /// In the order of the code.
    pub frames: Vec<MapFrame>,
}

/// JVMS §4.10.1.4
#[derive(Clone)]
pub(super) struct MapFrame {
    /// The instruction that the frame is for.
    pub index: usize,
    pub locals: Range<usize>,
    pub stack: Range<usize>,
    /// Set exactly when a local variable is `uninitializedThis`.
    pub this_uninit: bool,
}

impl StackMap {
    pub fn at(&self, index: usize) -> Option<MapFrame> {
        self.frames.binary_search_by_key(&index, |frame| frame.index).ok().map(|found| self.frames[found].clone())
    }

    /// Makes `frame` what is declared for offset `pc`.
    pub fn copy(&self, declared: &MapFrame, pc: u16, frame: &mut TypeState) {
        let slots =
            |range: &Range<usize>| self.types[range.clone()].iter().map(|&ty| Slot::new(ty, Origin::StackMap(pc)));
        frame.locals.clear();
        frame.locals.extend(slots(&declared.locals));
        frame.stack.clear();
        frame.stack.extend(slots(&declared.stack));
        frame.this_uninit = declared.this_uninit;
    }
}

impl Verifier<'_> {
    /// Each entry says how far its offset is past that of the entry before, and how its frame differs. Before the first
    /// stands the initial frame of the method. No attribute is the same as one with no entries.
    ///
    /// JVMS §4.7.4
    pub(super) fn read_stack_map(&mut self, code: &Code) -> Verified {
        self.stack_map.frames.clear();
        self.stack_map.types.clear();
        let Some(attribute) = self.class.attribute(code.attributes, "StackMapTable") else { return Ok(()) };
        if let [] | [0, 0, _, ..] = attribute {
            let breach = "an empty StackMapTable has the wrong length";
            return self.waive("format-unchecked-attributes", "4.7.4", breach).map_err(Stop::into_format_error);
        }
        self.stack_map.types.extend(self.frame.locals.iter().map(|slot| slot.ty));
        let (r, mut locals, mut next_pc) = (&mut Reader::new(attribute), 0..self.stack_map.types.len(), 0);
        for _ in 0..self.item(r.u2())? {
            let (offset_delta, stack) = self.stack_map_frame(r, &mut locals)?;
            let pc = next_pc + usize::from(offset_delta);
            let Some(index) = self.boundary(pc).filter(|_| pc < self.code.len()) else {
                return Err(
                    self.reject("4.10.1.5", &format_args!("there is a stack map frame at {pc}, but no instruction"))
                );
            };
            let this_uninit = self.stack_map.types[locals.clone()].contains(&Type::UninitializedThis);
            self.spend(locals.len())?;
            self.stack_map.frames.push(MapFrame { index, locals: locals.clone(), stack, this_uninit });
            next_pc = pc + 1;
        }
        if r.is_empty() { Ok(()) } else { Err(self.malformed("has bytes after its last entry")) }
    }

    /// Reads one entry, changes `locals` as it says, and returns its `offset_delta` and its stack.
    ///
    /// JVMS §4.7.4
    fn stack_map_frame(&mut self, r: &mut Reader, locals: &mut Range<usize>) -> Verified<(u16, Range<usize>)> {
        let frame_type = self.item(r.u1())?;
        let offset_delta = if frame_type < 128 { u16::from(frame_type % 64) } else { self.item(r.u2())? };
        let stack_items = match frame_type {
            0..64 | 251 => 0,
            64..128 | 247 => 1,
            128..247 => return Err(self.malformed(format_args!("has the reserved frame type {frame_type}"))),
            248..251 => (frame_type..251).try_for_each(|_| self.chop(locals)).map(|()| 0)?,
            252..255 => {
                let start = self.stack_map.types.len();
                self.store(locals.len())?;
                self.stack_map.types.extend_from_within(locals.clone());
                *locals = start..self.verification_types(r, u16::from(frame_type - 251))?.end;
                0
            }
            255 => {
                let number_of_locals = self.item(r.u2())?;
                *locals = self.verification_types(r, number_of_locals)?;
                0
            }
        };
        self.fits("local variables", locals.len(), "max_locals", self.max_locals)?;
        let stack_items = if frame_type == 255 { self.item(r.u2())? } else { stack_items };
        let stack = self.verification_types(r, stack_items)?;
        self.fits("stack entries", stack.len(), "max_stack", self.max_stack)?;
        Ok((offset_delta, stack))
    }

    /// Drops the last local variable, with both its halves if it has two.
    fn chop(&self, locals: &mut Range<usize>) -> Verified {
        locals.end -= match self.stack_map.types[locals.clone()] {
            [] => return Err(self.misfit("chops more local variables than there are")),
            [.., Type::Long | Type::Double, _] => 2,
            _ => 1,
        };
        Ok(())
    }

    fn verification_types(&mut self, r: &mut Reader, count: u16) -> Verified<Range<usize>> {
        let start = self.stack_map.types.len();
        for _ in 0..count {
            let ty = self.verification_type_info(r)?;
            self.stack_map.types.extend_from_slice(&[ty, Type::Top][..ty.size()]);
        }
        self.store(count.into())?;
        Ok(start..self.stack_map.types.len())
    }

    /// JVMS §4.7.4
    fn verification_type_info(&mut self, r: &mut Reader) -> Verified<Type> {
        use Type::*;
        match self.item(r.u1())? {
            tag @ 0..=6 => Ok([Top, Int, Float, Double, Long, Null, UninitializedThis][usize::from(tag)]),
            7 => match self.item(r.u2())? {
                index if matches!(self.class.constant(index), Constant::Class(_)) => Ok(self.class_constant(index)),
                index => Err(self.malformed(format_args!("has the type #{index}, which is not a Class constant"))),
            },
            8 => match self.item(r.u2())? {
                pc if self.class_made_at(pc).is_some() => Ok(Uninitialized(pc)),
                pc => Err(self.misfit(format_args!("has the type uninitialized({pc}), but no new is at {pc}"))),
            },
            tag => Err(self.malformed(format_args!("has a type with the unknown tag {tag}"))),
        }
    }

    /// The operand of the `new` at `pc`, if there is one.
    pub(super) fn class_made_at(&self, pc: u16) -> Option<u16> {
        if let Instruction::New(class) = self.bytecode.instructions[self.bytecode.index_of(pc)?] {
            Some(class)
        } else {
            None
        }
    }

    fn fits(&self, what: &str, count: usize, limit_name: &str, limit: usize) -> Verified {
        if count <= limit {
            Ok(())
        } else {
            Err(self.misfit(format_args!("has {count} {what}, but {limit_name} is {limit}")))
        }
    }

    #[inline]
    fn item<T>(&self, read: Option<T>) -> Verified<T> {
        read.ok_or_else(|| self.malformed("is cut off"))
    }

    #[cold]
    fn malformed(&self, how: impl Display) -> Stop {
        self.misfit(how).with(|finding| finding.unreadable = true)
    }

    /// A table that can be read, but does not suit its method.
    #[cold]
    fn misfit(&self, how: impl Display) -> Stop {
        let entry = self.stack_map.frames.len();
        self.reject("4.7.4", &format_args!("at entry {entry}, the StackMapTable {how}")).into_format_error()
    }
}
