//! The rules of the commonest instructions, with their operands at hand.
//!
//! An instruction that links starts its rule by resolving and checking. Once that has succeeded it always will, so its
//! shortcut applies only the rest of the rule.

use super::fetch::{self, Handler, Run};
use super::fusion::{self, Rule};
use super::threaded::Op;
use crate::classfile::{Condition::*, Instruction, Target};
use crate::instructions::*;
use crate::machine::*;

/// Makes a [`Rule`] of each line, and a [`Shortcut`] that names it. After `after` stands what it can run together with.
macro_rules! shortcuts {
    (
        |$s:ident, $a:ident, $b:ident|
        $($flow:ident { $($name:ident after $prefixes:ident $(if $holds:expr)? => $rule:expr,)* })*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Shortcut {
            None,
            $($($name,)*)*
        }

        impl Shortcut {
            /// The function for the instructions `before` and this one, if there is one.
            pub(super) fn after(self, before: &[Shortcut]) -> Option<Handler> {
                match self {
                    Shortcut::None => None,
                    $($(Shortcut::$name => fusion::$prefixes::<$name>(before),)*)*
                }
            }
        }

        $($(
            pub(super) struct $name;

            #[allow(unused_variables)]
            impl Rule for $name {
                #[inline(always)]
                fn holds($s: &Machine, [$a, $b]: [u32; 2]) -> bool {
                    true $(&& $holds)?
                }
                #[inline(always)]
                fn apply($s: State, [$a, $b]: [u32; 2]) -> Step {
                    $rule
                }
                #[inline(always)]
                fn go_on<'a>(outcome: Step, next: u32, rest: &'a [Op], run: &mut Run<'a>) -> State {
                    fetch::$flow(outcome, next, rest, run)
                }
            }
        )*)*
    };
}

shortcuts! {
    |s, a, b|

    in_sequence {
        Iconst after value => s.push(a.cast_signed()),
        Fconst after nothing => s.push(f32::from_bits(a)),
        Lconst after nothing => s.push(join(a, b).cast_signed()),
        Dconst after nothing => s.push(f64::from_bits(join(a, b))),
        Aconst after nothing => { let value = s.global(Global(a)); s.push(value) },
        Iload after value => iload(s, a as u16),
        Lload after nothing => lload(s, a as u16),
        Dload after nothing => dload(s, a as u16),
        Aload after value => aload(s, a as u16),
        Istore after int => istore(s, a as u16),
        Lstore after long_result => lstore(s, a as u16),
        Dstore after double_result => dstore(s, a as u16),
        Astore after reference => astore(s, a as u16),
        Iinc after nothing => iinc(s, a as u16, b as i16),
        Dup after reference => dup(s),

        Iaload after component => iaload(s),
        Laload after component => laload(s),
        Daload after component => daload(s),
        Aaload after component => aaload(s),
        Baload after component => baload(s),
        Caload after component => caload(s),
        Iastore after component_value => iastore(s),
        Aastore after component_value => aastore(s),
        Bastore after component_value => bastore(s),
        Arraylength after object => arraylength(s),

        Iadd after ints => iadd(s),
        Isub after ints => isub(s),
        Imul after ints => imul(s),
        Idiv after ints => idiv(s),
        Irem after ints => irem(s),
        Ishl after ints => ishl(s),
        Ishr after ints => ishr(s),
        Iushr after ints => iushr(s),
        Iand after ints => iand(s),
        Ior after ints => ior(s),
        Ixor after ints => ixor(s),
        I2l after int => i2l(s),
        L2i after long => l2i(s),
        Ladd after longs => ladd(s),
        Lsub after longs => lsub(s),
        Lmul after longs => lmul(s),
        Land after longs => land(s),
        Lor after longs => lor(s),
        Lxor after longs => lxor(s),
        Lshl after distance => lshl(s),
        Lshr after distance => lshr(s),
        Lushr after distance => lushr(s),
        Lcmp after longs => lcmp(s),
        Dadd after doubles => dadd(s),
        Dsub after doubles => dsub(s),
        Dmul after doubles => dmul(s),
        Ddiv after doubles => ddiv(s),
        DcmpOp after doubles => dcmp_op(s, a as i8),

        GetStatic after nothing => push_static(s, static_field(b, Kind::Int)),
        GetWideStatic after nothing => push_static(s, static_field(b, Kind::Long)),
        PutStaticInt after nothing => store_static(s, static_field(b, Kind::Int)),
        PutStaticLong after nothing => store_static(s, static_field(b, Kind::Long)),
        GetReference after object if is_instance(s, 0, a) => get(s, b, Kind::Reference),
        GetInt after object if is_instance(s, 0, a) => get(s, b, Kind::Int),
        GetLong after object if is_instance(s, 0, a) => get(s, b, Kind::Long),
        GetDouble after object if is_instance(s, 0, a) => get(s, b, Kind::Double),
        GetByte after reference if is_instance(s, 0, a) => get(s, b, Kind::Byte),
        GetChar after reference if is_instance(s, 0, a) => get(s, b, Kind::Char),
        PutReference after field_value if is_instance(s, 1, a) => put(s, b, Kind::Reference),
        PutInt after field_value if is_instance(s, 1, a) => put(s, b, Kind::Int),
        PutLong after nothing if is_instance(s, 2, a) => put(s, b, Kind::Long),
        PutDouble after nothing if is_instance(s, 2, a) => put(s, b, Kind::Double),
        PutBoolean after field_value if is_instance(s, 1, a) => put(s, b, Kind::Boolean),
        New after nothing => push_new(s, ClassId(a)),
        Checkcast after reference if is_instance(s, 0, a) => Ok(s),
    }

    within_the_method {
        Ifeq after comparison => if_cond(s, Eq, Target(a)),
        Ifne after comparison => if_cond(s, Ne, Target(a)),
        Iflt after comparison => if_cond(s, Lt, Target(a)),
        Ifge after comparison => if_cond(s, Ge, Target(a)),
        Ifgt after comparison => if_cond(s, Gt, Target(a)),
        Ifle after comparison => if_cond(s, Le, Target(a)),
        IfIcmpeq after ints => if_icmp_cond(s, Eq, Target(a)),
        IfIcmpne after ints => if_icmp_cond(s, Ne, Target(a)),
        IfIcmplt after ints => if_icmp_cond(s, Lt, Target(a)),
        IfIcmpge after ints => if_icmp_cond(s, Ge, Target(a)),
        IfIcmpgt after ints => if_icmp_cond(s, Gt, Target(a)),
        IfIcmple after ints => if_icmp_cond(s, Le, Target(a)),
        IfAcmpeq after references => if_acmp_cond(s, Eq, Target(a)),
        IfAcmpne after references => if_acmp_cond(s, Ne, Target(a)),
        Ifnull after reference => ifnull(s, Target(a)),
        Ifnonnull after reference => ifnonnull(s, Target(a)),
        Goto after statement => goto(s, Target(a)),
    }

    to_another_method {
        Ireturn after int => ireturn(s),
        Areturn after reference => areturn(s),
        InvokeStatic after arguments => s.invoke(MethodId(a)),
        InvokeConstructor after reference => invoke_constructor(s, MethodId(a)),
        InvokeSelected after arguments if is_of_class(s, s.method(MethodId(a)).arguments - 1, b) => s.invoke(MethodId(a)),
    }
}

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// The class of the initialized object that lies under `depth` other slots of the operand stack.
#[inline(always)]
fn class_under(m: &Machine, depth: u16) -> Option<ClassId> {
    m.heap.class_if_any(m.thread.stack.peek(depth.into())?)
}

#[inline(always)]
fn is_of_class(m: &Machine, depth: u16, class: u32) -> bool {
    class_under(m, depth) == Some(ClassId(class))
}

#[inline(always)]
fn is_instance(m: &Machine, depth: u16, class: u32) -> bool {
    class_under(m, depth).is_some_and(|found| m.recall_subtype(found, ClassId(class)) == Some(true))
}

#[inline(always)]
fn static_field(offset: u32, kind: Kind) -> Field {
    Field { offset, kind, ..Field::default() }
}

/// A field that the object under `depth` slots is known to have, as one of the object's own class.
#[inline(always)]
fn own_field(m: &Machine, depth: u16, offset: u32, kind: Kind) -> Field {
    Field { class: class_under(m, depth).unwrap_or_default(), offset, kind, ..Field::default() }
}

#[inline(always)]
fn get(s: State, offset: u32, kind: Kind) -> Step {
    let field = own_field(&s, 0, offset, kind);
    push_field(s, field)
}

#[inline(always)]
fn put(s: State, offset: u32, kind: Kind) -> Step {
    let field = own_field(&s, kind.default_value().width() as u16, offset, kind);
    store_field(s, field)
}

/// A shortcut with its operands.
pub(super) type Prepared = (Shortcut, [u32; 2]);

fn constant(shortcut: Shortcut, bits: u64) -> Prepared {
    (shortcut, [bits as u32, (bits >> 32) as u32])
}

/// The shortcut of an instruction that needs no linking.
pub(super) fn prepare(instruction: Instruction) -> Prepared {
    use {Instruction as I, Shortcut as S};
    let (shortcut, a) = match instruction {
        I::IconstI(value) | I::Bipush(value) => (S::Iconst, value.into()),
        I::Sipush(value) => (S::Iconst, value.into()),
        I::LconstL(value) => return constant(S::Lconst, value.into()),
        I::DconstD(value) => return constant(S::Dconst, f64::from(value).to_bits()),
        I::Iload(index) | I::IloadN(index) => (S::Iload, index.into()),
        I::Lload(index) | I::LloadN(index) => (S::Lload, index.into()),
        I::Dload(index) | I::DloadN(index) => (S::Dload, index.into()),
        I::Aload(index) | I::AloadN(index) => (S::Aload, index.into()),
        I::Istore(index) | I::IstoreN(index) => (S::Istore, index.into()),
        I::Lstore(index) | I::LstoreN(index) => (S::Lstore, index.into()),
        I::Dstore(index) | I::DstoreN(index) => (S::Dstore, index.into()),
        I::Astore(index) | I::AstoreN(index) => (S::Astore, index.into()),
        I::Iinc(index, constant) => return (S::Iinc, [index.into(), i32::from(constant).cast_unsigned()]),
        I::DcmpOp(unordered) => (S::DcmpOp, unordered.into()),
        I::IfCond(c, _) => ([S::Ifeq, S::Ifne, S::Iflt, S::Ifge, S::Ifgt, S::Ifle][c as usize], 0),
        I::IfIcmpCond(c, _) => {
            ([S::IfIcmpeq, S::IfIcmpne, S::IfIcmplt, S::IfIcmpge, S::IfIcmpgt, S::IfIcmple][c as usize], 0)
        }
        I::IfAcmpCond(c, _) => (if c == Eq { S::IfAcmpeq } else { S::IfAcmpne }, 0),
        other => (namesake(other), 0_i32),
    };
    (shortcut, [instruction.target().map_or(a.cast_unsigned(), |target| target.0), 0])
}

fn namesake(instruction: Instruction) -> Shortcut {
    macro_rules! among {
        ($($name:ident)*) => {
            match instruction {
                $(Instruction::$name { .. } => Shortcut::$name,)*
                _ => Shortcut::None,
            }
        };
    }
    among! {
        Dup Iaload Laload Daload Aaload Baload Caload Iastore Aastore Bastore Arraylength
        Iadd Isub Imul Idiv Irem Ishl Ishr Iushr Iand Ior Ixor I2l L2i Ladd Lsub Lmul Land Lor Lxor Lshl Lshr Lushr Lcmp
        Dadd Dsub Dmul Ddiv Ifnull Ifnonnull Goto Ireturn Areturn
    }
}

/// The entry of the constant pool that an instruction links, if it may get a shortcut from that.
fn entry(instruction: Instruction) -> Option<u16> {
    use Instruction::*;
    match instruction {
        Ldc(index) => Some(index.into()),
        LdcW(index) | Ldc2W(index) | Getstatic(index) | Putstatic(index) => Some(index),
        Getfield(index) | Putfield(index) => Some(index),
        Invokevirtual(index) | Invokespecial(index) | Invokestatic(index) | Invokeinterface(index, _) => Some(index),
        New(index) | Checkcast(index) => Some(index),
        _ => None,
    }
}

pub(super) fn links(instruction: Instruction) -> bool {
    entry(instruction).is_some()
}

/// The shortcut that the next instruction gets if its rule succeeds. There is no answer while linking or initialization
/// may still change what the rule does.
pub(super) fn prepare_linked(m: &Machine, instruction: Instruction) -> Option<Prepared> {
    use {Instruction as I, Shortcut as S};
    let initialized = |class, prepared| (m.status(class) == Status::Initialized).then_some(prepared);
    let by_kind = |field: Field, all: &[(Kind, S)]| {
        (all.iter().find(|each| each.0 == field.kind).map_or(S::None, |each| each.1), [field.class.0, field.offset])
    };
    Some(match (instruction, *m.link_at(m.thread.stack.frame.pool, entry(instruction)?)?) {
        (_, Link::Unresolved) => return None,
        (_, Link::Int(value)) => constant(S::Iconst, value as u64),
        (_, Link::Float(bits)) => constant(S::Fconst, bits.into()),
        (_, Link::Long(value)) => constant(S::Lconst, value.cast_unsigned()),
        (_, Link::Double(bits)) => constant(S::Dconst, bits),
        (_, Link::Object(global)) => constant(S::Aconst, global.0.into()),
        (I::Getstatic(_), Link::Field(field)) => {
            let shortcut = if field.kind.size() == 8 { S::GetWideStatic } else { S::GetStatic };
            initialized(field.class, (shortcut, [0, field.offset]))?
        }
        (I::Putstatic(_), Link::Field(field)) => {
            initialized(field.class, by_kind(field, &[(Kind::Int, S::PutStaticInt), (Kind::Long, S::PutStaticLong)]))?
        }
        (I::Getfield(_), Link::Field(field)) => by_kind(field, GETTERS),
        (I::Putfield(_), Link::Field(field)) => by_kind(field, PUTTERS),
        (I::New(_), Link::Class(class)) => initialized(class, (S::New, [class.0, 0]))?,
        (I::Checkcast(_), Link::Class(class)) => (S::Checkcast, [class.0, 0]),
        (_, Link::Method(Callee { method, role: Role::InstanceInitialization, .. })) => {
            (S::InvokeConstructor, [method.0, 0])
        }
        (_, Link::Method(Callee { method, role: Role::Ordinary, is_static: true, .. })) => {
            initialized(m.method(method).class, (S::InvokeStatic, [method.0, 0]))?
        }
        (_, Link::Method(Callee { role: Role::Ordinary, arguments, .. })) => {
            (S::InvokeSelected, [0, class_under(m, arguments - 1)?.0])
        }
        _ => (S::None, [0; 2]),
    })
}

const GETTERS: &[(Kind, Shortcut)] = &[
    (Kind::Reference, Shortcut::GetReference),
    (Kind::Int, Shortcut::GetInt),
    (Kind::Long, Shortcut::GetLong),
    (Kind::Double, Shortcut::GetDouble),
    (Kind::Boolean, Shortcut::GetByte),
    (Kind::Byte, Shortcut::GetByte),
    (Kind::Char, Shortcut::GetChar),
];

const PUTTERS: &[(Kind, Shortcut)] = &[
    (Kind::Reference, Shortcut::PutReference),
    (Kind::Int, Shortcut::PutInt),
    (Kind::Long, Shortcut::PutLong),
    (Kind::Double, Shortcut::PutDouble),
    (Kind::Boolean, Shortcut::PutBoolean),
];
