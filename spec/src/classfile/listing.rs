//! Instructions and constants as text, for people to read.

use super::{Bytecode, ClassFile, Constant, Instruction, OPCODES, Operands, Reader, Target, WideOp, mutf8, opcodes};

/// The names of the kinds of method handle, from kind 1 on.
///
/// JVMS §5.4.3.5
pub const REFERENCE_KINDS: [&str; 9] = [
    "getField",
    "getStatic",
    "putField",
    "putStatic",
    "invokeVirtual",
    "invokeStatic",
    "invokeSpecial",
    "newInvokeSpecial",
    "invokeInterface",
];

/// A name for display. Control characters, which names may hold, are escaped.
pub fn show_name(name: &[u8]) -> String {
    let mut shown = String::with_capacity(name.len());
    for c in mutf8::to_string(name).chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

fn show_member(name: &[u8], descriptor: &[u8]) -> String {
    let separator = if descriptor.starts_with(b"(") { "" } else { ":" };
    format!("{}{separator}{}", show_name(name), show_name(descriptor))
}

/// The constant at `index`, with everything that it refers to spelled out.
pub fn show_constant(class: &ClassFile, index: u16) -> String {
    use Constant::*;
    let name_and_type = |index| {
        let (name, descriptor) = class.name_and_type(index);
        show_member(name, descriptor)
    };
    let member = |index| match class.member_ref(index) {
        Some(member) => format!("{}.{}", show_name(member.class), show_member(member.name, member.descriptor)),
        None => format!("#{index}"),
    };
    match class.constant(index) {
        Unusable => format!("#{index}"),
        Utf8(_) => show_name(class.utf8(index)),
        Integer(value) => value.to_string(),
        Float(bits) => format!("{:?}f", f32::from_bits(bits)),
        Long(value) => format!("{value}L"),
        Double(bits) => format!("{:?}d", f64::from_bits(bits)),
        String(text) => format!("{:?}", mutf8::to_string(class.utf8(text))),
        Class(name) | MethodType(name) | Module(name) | Package(name) => show_name(class.utf8(name)),
        Fieldref(..) | Methodref(..) | InterfaceMethodref(..) => member(index),
        NameAndType(..) => name_and_type(index),
        MethodHandle(kind, reference) => {
            let kind = REFERENCE_KINDS.get(usize::from(kind).wrapping_sub(1)).unwrap_or(&"unknown");
            format!("REF_{kind} {}", member(reference))
        }
        Dynamic(bootstrap, what) | InvokeDynamic(bootstrap, what) => {
            format!("{} by bootstrap method {bootstrap}", name_and_type(what))
        }
    }
}

/// Instruction `index` of `bytecode`, which was decoded from `code`: its mnemonic, then its operands with constants
/// spelled out and targets as offsets.
pub fn show_instruction(class: &ClassFile, code: &[u8], bytecode: &Bytecode, index: usize) -> String {
    let (Some(&instruction), Some(&pc)) = (bytecode.instructions.get(index), bytecode.pcs.get(index)) else {
        return "<end of code>".to_owned();
    };
    let mut r = Reader::new(code.get(usize::from(pc)..).unwrap_or_default());
    let value = r.u1().unwrap_or(u8::MAX);
    let Some(opcode) = OPCODES.get(usize::from(value)) else { return format!("<opcode {value}>") };
    match operands(class, bytecode, instruction, opcode.operands, pc, &mut r) {
        Some(operands) if operands.is_empty() => opcode.mnemonic.to_owned(),
        Some(operands) => format!("{} {operands}", opcode.mnemonic),
        None => format!("{} <malformed>", opcode.mnemonic),
    }
}

fn operands(
    class: &ClassFile,
    bytecode: &Bytecode,
    instruction: Instruction,
    format: Operands,
    pc: u16,
    r: &mut Reader,
) -> Option<String> {
    use Operands::*;
    Some(match (format, instruction) {
        (Implicit, _) => String::new(),
        (Byte, _) => (r.u1()? as i8).to_string(),
        (Short, _) => (r.u2()? as i16).to_string(),
        (Local, _) => r.u1()?.to_string(),
        (Iinc, _) => format!("{} {}", r.u1()?, r.u1()? as i8),
        (Constant1, _) => show_constant(class, r.u1()?.into()),
        (Constant2 | Class | Field | Method | Invokeinterface | Invokedynamic, _) => show_constant(class, r.u2()?),
        (ArrayType, _) => opcodes::array_type(r.u1()?)?.0.to_owned(),
        (Multianewarray, _) => format!("{} {}", show_constant(class, r.u2()?), r.u1()?),
        (Branch, _) => (i64::from(pc) + i64::from(r.u2()? as i16)).to_string(),
        (WideBranch, _) => (i64::from(pc) + i64::from(r.u4()? as i32)).to_string(),
        (_, Instruction::Tableswitch(table) | Instruction::Lookupswitch(table)) => cases(bytecode, table)?,
        (_, Instruction::Wide(WideOp::Iinc, local, constant)) => format!("iinc {local} {constant}"),
        (_, Instruction::Wide(op, local, _)) => format!("{} {local}", OPCODES[op as usize].mnemonic),
        (Tableswitch | Lookupswitch | Wide, _) => return None,
    })
}

/// The first few cases of a switch, and its default.
fn cases(bytecode: &Bytecode, table: u16) -> Option<String> {
    const SHOWN: usize = 8;
    let switch = bytecode.switches.get(usize::from(table))?;
    let offset = |target: Target| bytecode.pcs.get(target.0 as usize).map_or("?".to_owned(), u16::to_string);
    let key = |i: usize| switch.keys.get(i).copied().unwrap_or(switch.low.wrapping_add(i as i32));
    let case = |(i, &target)| format!("{}: {}, ", key(i), offset(target));
    let cases: String = switch.targets.iter().enumerate().take(SHOWN).map(case).collect();
    let more = if switch.targets.len() > SHOWN { "…, " } else { "" };
    Some(format!("{{ {cases}{more}default: {} }}", offset(switch.default)))
}
