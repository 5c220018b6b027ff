//! Control flow that no compiler writes: any block may lead to any other, with values on the stack, and most never end.

use super::engine::{compare, start};
use jvmspec::asm;
use jvmspec::jdk::engine::Mode;
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::options::Verify;
use quickcheck::{Arbitrary, Gen, QuickCheck};
use std::sync::LazyLock;

static START: LazyLock<(Jdk, Vm)> = LazyLock::new(|| start(Verify::Remote));

/// Each finds two `int`s on the stack, and leaves two.
const WORK: &[&str] = &[
    "nop",
    "swap",
    "pop, iconst_0",
    "pop2, iconst_1, iconst_2",
    "iadd, iload_1",
    "isub, dup",
    "dup2, imul, istore_1",
    "iinc 1 1",
    "istore_1, iload_2",
    "iload_1, iload_2, istore_1, istore_2",
    "dup_x1, istore_2",
    "iload_1, idiv",
    "iconst_0, irem",
    "i2l, lload_3, lxor, dup2, lstore_3, l2i",
    "aload_0, arraylength, iadd",
    "aload_0, swap, aaload, pop, iload_1",
    "getstatic Main/field I, iadd, dup, putstatic Main/field I",
    "iconst_3, iand, newarray int, arraylength",
    "iconst_1, iconst_1, multianewarray [[I 2, arraylength, iadd",
    "invokestatic Main/inlined(I)I",
    "invokestatic Main/called(I)I",
    "aload_0, invokestatic java/lang/System/identityHashCode(Ljava/lang/Object;)I, ixor",
];

/// How a block ends, with `@` for a label. Several tests have a result that is known beforehand.
const EXITS: &[&str] = &[
    "nop",
    "goto @",
    "iconst_0, ifeq @",
    "iconst_1, ifeq @",
    "aload_0, dup, if_acmpeq @",
    "aconst_null, ifnull @",
    "dup, ifeq @",
    "dup, ifgt @",
    "dup2, if_icmplt @",
    "iinc 2 1, iload_2, iconst_3, iand, ifne @",
    "iload_1, invokestatic Main/called(I)I, pop, iconst_0, ifeq @",
    "iload_1, invokestatic Main/inlined(I)I, iflt @",
    "dup, iconst_3, iand, lookupswitch, 0 : @, 2 : @, default : @",
    "iconst_2, tableswitch 1, @, @, default : @",
];

#[derive(Clone, Debug)]
struct Blocks(String);

impl Arbitrary for Blocks {
    fn arbitrary(g: &mut Gen) -> Blocks {
        let (count, mut text) = (1 + usize::arbitrary(g) % 7, String::new());
        for block in 0..count {
            text += &format!("B{block}:, ");
            (0..u8::arbitrary(g) % 4).for_each(|_| text += &format!("{}, ", g.choose(WORK).unwrap()));
            text += &format!("{}, ", g.choose(EXITS).unwrap());
        }
        text += "goto @, Caught:, pop, iload_1, iconst_5, goto @";
        while text.contains('@') {
            text = text.replacen('@', &format!("B{}", usize::arbitrary(g) % count), 1);
        }
        Blocks(text)
    }
}

/// A machine at the start of `main`, which it compiles at once.
fn at_main(source: &str) -> Vm {
    let mut vm = START.1.clone();
    let classes = asm::assemble("Main.j", source.replace(", ", "\n"), &START.0).unwrap();
    vm.set_classes("Main", classes.into_iter().collect());
    vm.run_watching(u64::MAX, Some(&|m, it| it.is_declared() && m.describe_method(it).contains(" Main.main")));
    vm.engine.mode = Mode::AtOnce;
    vm
}

#[test]
fn any_flow_of_control_goes_the_same_way() {
    fn property(Blocks(blocks): Blocks) -> bool {
        let source = format!(
            ".bytecode 49.0, .class public Main, .field static field I, \
             .method static inlined(I)I, iload_0, iconst_1, isub, ireturn, .end method, \
             .method static called(I)I, iload_0, ifeq Zero, iconst_3, ireturn, Zero:, iconst_m1, ireturn, .end method, \
             .method public static main([Ljava/lang/String;)V, .limit stack 6, .limit locals 5, \
             iconst_2, istore_1, iconst_0, istore_2, lconst_1, lstore_3, iconst_0, iload_1, {blocks}, \
             .catch all from B0 to Caught using Caught, .end method"
        );
        compare(&blocks, at_main(&source), 6000, 1000).ending.is_none()
    }
    let tests = std::env::var("JVMSPEC_METHODS").map_or(300, |count| count.parse().unwrap());
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 0)).tests(tests).max_tests(tests);
    check.quickcheck(property as fn(Blocks) -> bool);
}

#[test]
fn a_deep_stack_under_many_labels_goes_the_same_way() {
    let branches = String::from_iter((0..500).map(|n| format!("dup, ifeq L{n}, L{n}:, ")));
    let source = format!(
        ".bytecode 49.0, .class public Main, .method public static main([Ljava/lang/String;)V, .limit stack 5001, \
         .limit locals 1, {}{branches}return, .end method",
        "aload_0, arraylength, ".repeat(5000)
    );
    assert!(compare("the deep stack", at_main(&source), 100_000, 20_000).ending.is_some());
}
