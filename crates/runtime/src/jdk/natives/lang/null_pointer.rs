//! The message of a `NullPointerException` that an instruction has raised: what could not be done, and which expression
//! was `null`. The wording is HotSpot's, since programs print it.

use super::throwable::origin;
use crate::jdk::natives::{Call, Natives};
use crate::model::classfile::{ClassFile, Code, Instruction, MethodInfo, WideOp, descriptor, mutf8};
use crate::model::machine::*;
use crate::model::verify::{Frames, Hierarchy, Missing, infer_frames};
use Instruction::*;
use bstr::BStr;
use triomphe::Arc;

/// How many fields and components of an expression are spelled out.
const DETAIL: usize = 5;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/NullPointerException")
        .add("getExtendedNPEMessage", |c: &mut Call, this: Ref| Ok(message(c, this)));
}

fn message(c: &Call, exception: Ref) -> Option<String> {
    let is_wanted = c.platform.program.options.switch("ShowCodeDetailsInExceptionMessages") != Some(false);
    let site = origin(c, exception).filter(|_| is_wanted)?;
    let (file, info, at) = (c.file(c.method(site.method).class), c.declaration(site.method).1, site.index as usize);
    let (action, depth) = failed_action(file, *c.bytecode(site.method)?.instructions.get(at)?)?;
    let object = &mut Unrelated(c.file(ClassId::OBJECT).clone());
    let analysis = infer_frames(file, info, object).ok().and_then(|frames| Analysis::new(file, info, frames, at));
    Some(action + &analysis.and_then(|analysis| analysis.cause(at, depth)).unwrap_or_default())
}

/// What `instruction` does with a reference, and how many slots lie above that on the operand stack. A constructor's
/// invocation is where a program makes an exception of its own.
fn failed_action(file: &ClassFile, instruction: Instruction) -> Option<(String, usize)> {
    let width = |descriptor: &BStr| Kind::of(descriptor).default_value().width();
    let load = |kind: &str| (format!("Cannot load from {kind} array"), 1);
    let store = |kind: &str, width: usize| (format!("Cannot store to {kind} array"), 1 + width);
    Some(match instruction {
        Iaload => load("int"),
        Laload => load("long"),
        Faload => load("float"),
        Daload => load("double"),
        Aaload => load("object"),
        Baload => load("byte/boolean"),
        Caload => load("char"),
        Saload => load("short"),
        Iastore => store("int", 1),
        Lastore => store("long", 2),
        Fastore => store("float", 1),
        Dastore => store("double", 2),
        Aastore => store("object", 1),
        Bastore => store("byte/boolean", 1),
        Castore => store("char", 1),
        Sastore => store("short", 1),
        Arraylength => ("Cannot read the array length".into(), 0),
        Athrow => ("Cannot throw exception".into(), 0),
        Monitorenter => ("Cannot enter synchronized block".into(), 0),
        Monitorexit => ("Cannot exit synchronized block".into(), 0),
        Getfield(index) => (format!("Cannot read field \"{}\"", member_name(file, index)?), 0),
        Putfield(index) => (
            format!("Cannot assign field \"{}\"", member_name(file, index)?),
            width(file.member_ref(index)?.descriptor),
        ),
        Invokevirtual(index) | Invokespecial(index) | Invokeinterface(index, _) => {
            let method = file.member_ref(index).filter(|method| method.name != "<init>")?;
            let arguments = descriptor::parameters(method.descriptor).map(width).sum();
            (format!("Cannot invoke \"{}\"", qualified_name(file, index)?), arguments)
        }
        _ => return None,
    })
}

fn member_name(file: &ClassFile, index: u16) -> Option<String> {
    Some(mutf8::to_string(file.member_ref(index)?.name))
}

/// A member with its class and any parameters. A parameter's name is cut short if it merely starts like `String`.
fn qualified_name(file: &ClassFile, index: u16) -> Option<String> {
    let (member, common) = (file.member_ref(index)?, ["java.lang.Object", "java.lang.String"]);
    let shorten = |name: String, is_common: bool| if is_common { name["java.lang.".len()..].into() } else { name };
    let class = dotted(member.class);
    let name = format!("{}.{}", shorten(class.clone(), common.contains(&&*class)), mutf8::to_string(member.name));
    if !member.descriptor.starts_with(b"(") {
        return Some(name);
    }
    let parameters = descriptor::parameters(member.descriptor).map(|each| type_name(each));
    let parameters = parameters.map(|name| shorten(name.clone(), common.iter().any(|start| name.starts_with(start))));
    Some(format!("{name}({})", parameters.collect::<Vec<_>>().join(", ")))
}

/// Only the depths of the operand stack are wanted from inference, so every class may pass for `Object`.
struct Unrelated(Arc<ClassFile>);

impl Hierarchy for Unrelated {
    fn class(&mut self, _: &BStr) -> Result<Arc<ClassFile>, Missing> {
        Ok(self.0.clone())
    }

    fn superclass(&mut self, _: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing> {
        Ok(None)
    }

    fn same_runtime_package(&mut self, _: &Arc<ClassFile>) -> bool {
        true
    }
}

/// What is known before an instruction.
#[derive(Clone, Default)]
struct Sources {
    /// For each slot of the operand stack, the one instruction that can have pushed it.
    stack: Vec<Option<usize>>,
    /// Which of the first 64 local variables may have been assigned.
    assigned: u64,
}

struct Analysis<'a> {
    file: &'a ClassFile,
    info: &'a MethodInfo,
    code: &'a Code,
    frames: Frames,
    before: Vec<Option<Sources>>,
}

impl<'a> Analysis<'a> {
    /// Goes through the code in order, as often as it takes to reach the instruction `goal`.
    fn new(file: &'a ClassFile, info: &'a MethodInfo, frames: Frames, goal: usize) -> Option<Self> {
        let (code, mut before) = (info.code.as_ref()?, vec![None; frames.before.len()]);
        for entry in &code.exception_table {
            before[frames.bytecode.index_of(entry.handler_pc)?] = Some(Sources { stack: vec![None], assigned: 0 });
        }
        before[0] = Some(Sources::default());
        frames.before[goal].as_ref()?;
        let mut analysis = Analysis { file, info, code, frames, before };
        for at in (0..analysis.before.len()).cycle().take(1 << 22) {
            if at == goal && analysis.before[at].is_some() {
                return Some(analysis);
            }
            analysis.pass_on(at);
        }
        None
    }

    fn successors(&self, at: usize) -> Vec<usize> {
        let instruction = self.frames.bytecode.instructions[at];
        let target = instruction.target().map(|target| target.0 as usize);
        match instruction {
            Tableswitch(switch) | Lookupswitch(switch) => {
                let switch = &self.frames.bytecode.switches[usize::from(switch)];
                [&switch.default].into_iter().chain(&switch.targets).map(|target| target.0 as usize).collect()
            }
            Goto(_) | GotoW(_) | Jsr(_) | JsrW(_) => target.into_iter().collect(),
            Ireturn | Lreturn | Freturn | Dreturn | Areturn | Return | Athrow => Vec::new(),
            Ret(_) | Wide(WideOp::Ret, ..) => Vec::new(),
            _ => [at + 1].into_iter().chain(target).collect(),
        }
    }

    fn pass_on(&mut self, at: usize) -> Option<()> {
        let (mut sources, successors) = (self.before[at].clone()?, self.successors(at));
        let depth = self.frames.before[*successors.first()?].as_ref()?.stack.len();
        self.apply(at, &mut sources, depth);
        for next in successors {
            if let Some(known) = &self.before[next] {
                sources.assigned |= known.assigned;
                sources.stack.iter_mut().zip(&known.stack).filter(|(a, b)| *a != *b).for_each(|(slot, _)| *slot = None);
            }
            self.before[next] = Some(sources.clone());
        }
        Some(())
    }

    /// The effect of instruction `at`, which leaves the operand stack `depth` slots deep.
    fn apply(&self, at: usize, Sources { stack, assigned }: &mut Sources, depth: usize) {
        let (instruction, top) = (self.frames.bytecode.instructions[at], stack.len());
        let mut duplicate = |under: usize| {
            stack.extend_from_within(2 * top - depth..);
            stack[2 * top - depth - under..].rotate_right(depth - top);
        };
        let is_void = |index| self.file.member_ref(index).is_some_and(|method| method.descriptor.ends_with(b")V"));
        let mut assign = |local: u16| *assigned |= 1_u64.checked_shl(local.into()).unwrap_or(0);
        match instruction {
            Dup | Dup2 => duplicate(0),
            DupX1 | Dup2X1 => duplicate(1),
            DupX2 | Dup2X2 => duplicate(2),
            Swap => stack.swap(top - 1, top - 2),
            Istore(local) | Astore(local) | IstoreN(local) | AstoreN(local) => assign(local.into()),
            Wide(WideOp::Istore | WideOp::Astore, local, _) => assign(local),
            Lstore(_) | Fstore(_) | Dstore(_) | LstoreN(_) | FstoreN(_) | DstoreN(_) => {}
            Wide(WideOp::Lstore | WideOp::Fstore | WideOp::Dstore | WideOp::Iinc, ..) => {}
            Iastore | Lastore | Fastore | Dastore | Aastore | Bastore | Castore | Sastore => {}
            Nop | Pop | Pop2 | Iinc(..) | Checkcast(_) | Putfield(_) | Putstatic(_) | Monitorenter | Monitorexit => {}
            Tableswitch(_) | Lookupswitch(_) => {}
            Invokevirtual(index) | Invokespecial(index) | Invokestatic(index) | Invokeinterface(index, _)
                if is_void(index) => {}
            _ if instruction.target().is_some() => {}
            _ => {
                stack.resize(depth.saturating_sub(1), None);
                stack.push(Some(at));
            }
        }
        stack.resize(depth, None);
    }

    /// The instruction that pushed what lies `depth` slots down before instruction `at`.
    fn source(&self, at: usize, depth: usize) -> Option<usize> {
        *self.before[at].as_ref()?.stack.iter().nth_back(depth)?
    }

    fn cause(&self, at: usize, depth: usize) -> Option<String> {
        let start = match self.frames.bytecode.instructions[self.source(at, depth)?] {
            Invokevirtual(_) | Invokespecial(_) | Invokestatic(_) | Invokeinterface(..) => "the return value of ",
            _ => "",
        };
        Some(format!(" because {start}\"{}\" is null", self.expression(at, depth, DETAIL, 0)?))
    }

    /// The expression for what lies `depth` slots down before instruction `at`, within `nesting` pairs of brackets.
    fn expression(&self, at: usize, depth: usize, detail: usize, nesting: usize) -> Option<String> {
        let source = self.source(at, depth).filter(|_| detail > 0 && nesting < 16)?;
        Some(match self.frames.bytecode.instructions[source] {
            Iload(local) | Aload(local) | IloadN(local) | AloadN(local) => self.variable(at, source, local.into()),
            Wide(WideOp::Iload | WideOp::Aload, local, _) => self.variable(at, source, local),
            AconstNull => "null".into(),
            IconstI(value) | Bipush(value) => value.to_string(),
            Sipush(value) => value.cast_unsigned().to_string(),
            Iaload | Aaload => {
                let array = self.expression(source, 1, detail - 1, nesting).unwrap_or("<array>".into());
                format!("{array}[{}]", self.expression(source, 0, detail, nesting + 1).unwrap_or("...".into()))
            }
            Getfield(index) => {
                let object = self.expression(source, 0, detail - 1, nesting).map(|object| object + ".");
                object.unwrap_or_default() + &member_name(self.file, index)?
            }
            Getstatic(index) | Invokevirtual(index) | Invokespecial(index) | Invokestatic(index) => {
                qualified_name(self.file, index)?
            }
            Invokeinterface(index, _) => qualified_name(self.file, index)?,
            _ => return None,
        })
    }

    /// The name of the variable that instruction `source` loads for instruction `at`.
    fn variable(&self, at: usize, source: usize, local: u16) -> String {
        let pc = self.frames.bytecode.pcs[source];
        let mut named = self.file.local_variables(self.code).into_iter().filter(|each| each.index == local);
        if let Some(variable) = named.find(|each| pc >= each.start_pc && pc - each.start_pc < each.length) {
            return mutf8::to_string(self.file.utf8(variable.name_index));
        }
        let receiver = (!self.info.access_flags.is_static()).then_some(0);
        let parameters = (1..).zip(descriptor::parameters(self.file.utf8(self.info.descriptor_index)));
        let slots = parameters.flat_map(|(number, each)| Kind::of(each).default_value().slots().map(move |_| number));
        let is_original = local < 64 && self.before[at].as_ref().is_some_and(|known| known.assigned >> local & 1 == 0);
        match receiver.into_iter().chain(slots).nth(local.into()).filter(|_| is_original) {
            Some(0) => "this".into(),
            Some(number) => format!("<parameter{number}>"),
            None => format!("<local{local}>"),
        }
    }
}
