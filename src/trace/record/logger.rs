//! The class that rewritten code calls, made to measure from `Log.j`.

use crate::asm::{Attribute, Code, Constant, Insn, Kind, Method, Source};
use crate::model::classfile::AccessFlags;
use crate::op;
use anyhow::{Context, Result};
use std::path::Path;

/// Its internal name.
pub const NAME: &str = "jvmspec/Log";

/// What it prints when its file cannot be written.
pub const CANNOT_WRITE: &str = "jvmspec/Log cannot write";

const DESCRIPTORS: [&str; 5] = ["I", "J", "F", "D", "Ljava/lang/Object;"];

/// A call of one of its methods.
pub fn call(name: &str, descriptor: &str) -> Insn {
    Insn::with(op!("invokestatic"), Constant::method(NAME, name, descriptor))
}

/// The two ints that name an instruction by its class and its place there. The first is odd if it accesses the heap.
/// The second always fits `sipush`, so that a large class needs few new constants.
pub fn encode_site(class: u32, instruction: u32, accesses_heap: bool) -> [u32; 2] {
    [instruction >> 15 << 21 | class << 1 | u32::from(accesses_heap), instruction & 0x7FFF]
}

/// The class and the instruction that [`encode_site`] was given.
pub fn decode_site([first, second]: [u32; 2]) -> (usize, usize) {
    ((first >> 1 & 0xF_FFFF) as usize, (first >> 21 << 15 | second) as usize)
}

/// How many values of each [`Kind`] a call of `step` passes after the site. They go in the order of the kinds, which
/// keeps the number of different methods small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape([u16; 5]);

impl Shape {
    pub fn of(kinds: impl Iterator<Item = Kind>) -> Shape {
        let mut counts = [0u16; 5];
        kinds.for_each(|kind| counts[kind as usize] = counts[kind as usize].saturating_add(1));
        Shape(counts)
    }

    fn kinds(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().zip(self.0).flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()))
    }

    /// The size of the parameters, with the site's.
    pub fn slots(self) -> usize {
        2 + self.kinds().map(|kind| usize::from(kind.slots())).sum::<usize>()
    }

    pub fn descriptor(self) -> String {
        format!("(II{})V", self.kinds().map(|kind| DESCRIPTORS[kind as usize]).collect::<String>())
    }

    fn method(self) -> Method {
        let (mut code, mut index) = (Code { max_stack: Some(2), ..Code::default() }, 2);
        code.push(op!("iload_0")).push(op!("iload_1")).push(call("begin", "(II)V"));
        for kind in self.kinds() {
            code.push(Insn::load(kind, index)).push(call("put", &format!("({})V", DESCRIPTORS[kind as usize])));
            index += kind.slots();
        }
        code.push(call("end", "()V")).push(op!("return"));
        let flags = AccessFlags::PUBLIC | AccessFlags::STATIC | AccessFlags::SYNCHRONIZED;
        Method::new(flags, "step", self.descriptor(), Some(code))
    }
}

/// The constants of `Log.j`.
pub struct Settings<'a> {
    pub log: &'a Path,
    pub limit: i32,
    pub plain: bool,
    /// 0 for never.
    pub buffer_from: i32,
}

/// Writes the logger into a folder of the class path.
pub fn write(folder: &Path, settings: &Settings, shapes: impl IntoIterator<Item = Shape>) -> Result<()> {
    let mut class = Source::parse("Log.j", include_str!("Log.j"))?.classes.swap_remove(0);
    for field in &mut class.fields {
        let value = match field.name.as_slice() {
            b"PATH" => Constant::string(&*settings.log.to_string_lossy()),
            b"LIMIT" => Constant::Integer(settings.limit),
            b"PLAIN" => Constant::Integer(settings.plain.into()),
            b"BUFFER_FROM" => Constant::Integer(settings.buffer_from),
            _ => continue,
        };
        field.attributes.push(Attribute::of("ConstantValue", value));
    }
    class.methods.extend(shapes.into_iter().map(Shape::method));
    super::copy::store(folder, &format!("{NAME}.class"), &class.write(&()).context("cannot make the logger")?)
}
