//! The body of a method, with labels in place of offsets.

use super::{Attribute, Constant, Datum, Insn, Method, Name, OBJECT, Operand};
use bstr::BStr;
use jvmspec_model::classfile::descriptor;
use triomphe::Arc;

/// A place in one method's code. [`Code::label`] makes one, and an [`Item::Label`] says where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub u32);

/// One element of a method's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// An instruction.
    Insn(Insn),
    /// The label is here.
    Label(Label),
    /// The label is this many bytes from here, which may be inside an instruction or outside the code.
    Offset(Label, i32),
    /// What follows is from this line of the source.
    Line(u16),
    /// Raw bytes.
    Bytes(Vec<Datum>),
}

impl From<Insn> for Item {
    fn from(insn: Insn) -> Item {
        Item::Insn(insn)
    }
}

impl From<super::Op> for Item {
    fn from(op: super::Op) -> Item {
        Item::Insn(op.into())
    }
}

impl From<Label> for Item {
    fn from(label: Label) -> Item {
        Item::Label(label)
    }
}

/// An entry of the exception table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handler {
    /// The start of the code that it covers.
    pub from: Label,
    /// The first place that it no longer covers.
    pub to: Label,
    /// The handler's code.
    pub using: Label,
    /// The class that it catches, or [`Constant::NONE`] for all.
    pub catch: Constant,
}

/// A type in a stack map frame (JVMS §4.7.4). `Long` and `Double` stand for both their slots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FrameType {
    /// Nothing usable.
    Top,
    /// An `int`, or a narrower type.
    Integer,
    /// A `float`.
    Float,
    /// A `double`.
    Double,
    /// A `long`.
    Long,
    /// The type of `null`.
    Null,
    /// `this` before its constructor has called another.
    UninitializedThis,
    /// A class by its name, or an array class by its descriptor.
    Object(Name),
    /// The object that the `new` at this label made, before its constructor has run.
    Uninitialized(Label),
}

impl FrameType {
    /// The types that take no operand, with their names in text. Each one's place is its tag in a class file.
    pub(super) const SIMPLE: [(FrameType, &str); 7] = [
        (FrameType::Top, "Top"),
        (FrameType::Integer, "Integer"),
        (FrameType::Float, "Float"),
        (FrameType::Double, "Double"),
        (FrameType::Long, "Long"),
        (FrameType::Null, "Null"),
        (FrameType::UninitializedThis, "UninitializedThis"),
    ];

    /// Its tag in a class file.
    pub(super) fn tag(&self) -> u8 {
        match self {
            FrameType::Object(_) => 7,
            FrameType::Uninitialized(_) => 8,
            _ => Self::SIMPLE.iter().take_while(|simple| simple.0 != *self).count() as u8,
        }
    }

    /// The type of a value that has this field descriptor.
    pub fn of(field: &BStr) -> FrameType {
        match &**field {
            b"F" => FrameType::Float,
            b"D" => FrameType::Double,
            b"J" => FrameType::Long,
            [b'L', name @ .., b';'] => FrameType::Object(name.into()),
            [b'[', ..] => FrameType::Object(field.into()),
            _ => FrameType::Integer,
        }
    }

    /// The number of local variables, or units of operand stack, that it takes.
    pub fn slots(&self) -> usize {
        if matches!(self, FrameType::Long | FrameType::Double) { 2 } else { 1 }
    }

    /// The local variables as a method starts, against which its first frame is written.
    pub(super) fn on_entry(class: &Name, method: &Method) -> Vec<FrameType> {
        let unborn = *method.name == "<init>" && **class != OBJECT;
        let this = if unborn { FrameType::UninitializedThis } else { FrameType::Object(class.clone()) };
        let parameters = descriptor::parameters(&method.descriptor).map(FrameType::of);
        method.has_this().then_some(this).into_iter().chain(parameters).collect()
    }
}

/// A stack map frame, in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The instruction that it comes before.
    pub at: Label,
    /// The local variables, from 0.
    pub locals: Arc<[FrameType]>,
    /// The operand stack, from the bottom.
    pub stack: Vec<FrameType>,
}

/// A `Code` attribute. What is `None` is computed when the class is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    /// The greatest depth of the operand stack.
    pub max_stack: Option<u16>,
    /// The number of local variables.
    pub max_locals: Option<u16>,
    /// The `StackMapTable`; with no frame in it, none is written.
    pub frames: Option<Vec<Frame>>,
    /// The instructions, and the labels and line numbers between them.
    pub items: Vec<Item>,
    /// The exception table.
    pub handlers: Vec<Handler>,
    /// The attributes other than `StackMapTable` and `LineNumberTable`.
    pub attributes: Vec<Attribute>,
    /// The number of labels made so far.
    pub labels: u32,
}

impl Code {
    /// A new label, which is nowhere until it is pushed.
    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    /// A new label at the present end of the code.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.push(label);
        label
    }

    /// Adds an instruction, a bare opcode or a label.
    pub fn push(&mut self, item: impl Into<Item>) -> &mut Code {
        self.items.push(item.into());
        self
    }

    /// The instructions, in order.
    pub fn instructions(&self) -> impl Iterator<Item = &Insn> {
        self.items.iter().filter_map(|item| if let Item::Insn(insn) = item { Some(insn) } else { None })
    }

    /// Forgets the limits and frames, so that they are computed for the code as it is when it is written.
    pub fn recompute(&mut self) {
        (self.max_stack, self.max_locals, self.frames) = (None, None, None);
    }

    /// Whether some instruction is reached other than from the one before it, or not at all.
    pub fn needs_frames(&self) -> bool {
        let mut ended = false;
        let joins = |insn: &Insn| {
            std::mem::replace(&mut ended, !insn.op.falls_through())
                || matches!(insn.operand, Operand::Jump(_) | Operand::Switch(_))
        };
        !self.handlers.is_empty() || self.instructions().any(joins)
    }
}
