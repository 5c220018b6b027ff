//! The class that rewritten code calls, made to measure from `Log.j`.

use crate::asm::{Code, Constant, Insn, Item, Kind, Method, Source};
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

/// What to make of `Log.j`.
pub struct Settings<'a> {
    pub log: &'a Path,
    pub limit: i32,
    /// Whether it may use threads and weak references.
    pub full: bool,
    /// Whether it can sort the members that reflection lists.
    pub sorts: bool,
    /// 0 for never.
    pub buffer_from: i32,
}

/// Writes the logger into a folder of the class path.
pub fn write(folder: &Path, settings: &Settings, shapes: impl IntoIterator<Item = Shape>) -> Result<()> {
    let mut class = Source::parse("Log.j", source(settings))?.classes.swap_remove(0);
    let values = [
        ("PATH", "Ljava/lang/String;", Constant::string(&*settings.log.to_string_lossy())),
        ("LIMIT", "I", Constant::Integer(settings.limit)),
        ("BUFFER_FROM", "I", Constant::Integer(settings.buffer_from)),
    ];
    let stores = values.into_iter().flat_map(|(field, descriptor, value)| {
        [Insn::ldc(value), Insn::with(op!("putstatic"), Constant::field(NAME, field, descriptor))].map(Item::Insn)
    });
    class.code_mut().next().context("the logger has no initializer")?.items.splice(..0, stores);
    class.methods.extend(shapes.into_iter().map(Shape::method));
    super::copy::store(folder, &format!("{NAME}.class"), &class.write(&()).context("cannot make the logger")?)
}

/// `Log.j` without the parts that are not asked for. A VM that links eagerly would need all that they name.
fn source(settings: &Settings) -> String {
    let mut is_kept = true;
    let lines = include_str!("Log.j").lines().filter(|&line| {
        match line {
            ";if full" => is_kept = settings.full,
            ";if sort" => is_kept = settings.sorts,
            ";end" => is_kept = true,
            _ => {}
        }
        is_kept
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn the_plain_logger_asks_for_little() {
    use crate::profile::{Feature, Need, Needs};
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &Settings { log: Path::new("log"), limit: 9, full: false, sorts: false, buffer_from: 0 }, [])
        .unwrap();
    let bytes = std::fs::read(folder.path().join("jvmspec/Log.class")).unwrap();
    for name in ["ConstantValue", "java/lang/Thread", "Runnable", "WeakReference", "reflect"] {
        assert!(!bstr::ByteSlice::contains_str(&bytes[..], name), "{name}");
    }
    let needs = Needs::of_code(&[(NAME.into(), bytes)].into(), |_, _| true).0;
    let rare = [Need::Feature(Feature::ClassConstants), Need::Opcode(op!("swap")), Need::Opcode(op!("checkcast"))];
    assert!(rare.iter().all(|need| !needs.contains(need)), "{needs:?}");
}
