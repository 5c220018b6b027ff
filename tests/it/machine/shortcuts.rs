//! Hot code runs by shortcuts, and a single step never does. Both must go through the same states.

use jvmspec::asm;
use jvmspec::fuzz::{Corpus, Coverage, Generator, NEWEST_VERSION};
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::{Options, Program, options::Verify};
use jvmspec::model::machine::Ending;
use rayon::prelude::*;

/// Runs to the end both ways, in stretches that end anywhere in a shortcut.
fn run_both_ways(mut at_once: Vm) -> Vm {
    let mut one_by_one = at_once.clone();
    for stretch in (5000..).step_by(997) {
        at_once.run_until(at_once.steps + stretch);
        while one_by_one.steps < at_once.steps || at_once.ending.is_some() && one_by_one.ending.is_none() {
            one_by_one.run_until(one_by_one.steps + 1);
        }
        assert!(one_by_one == at_once, "they differ by step {}", at_once.steps);
        if at_once.ending.is_some() {
            break;
        }
    }
    at_once
}

fn start(verify: Verify) -> (Jdk, Vm) {
    let (jdk, _) = super::load(&["Main"]);
    let vm = super::booted(&jdk, Program::from_classes(Options { verify, ..Options::default() }, "Main", []));
    (jdk, vm)
}

/// A class `Main` that runs `body` so many times, with the count in local variable 1.
fn looping(jdk: &Jdk, times: u16, before: &str, body: &str, rest: &str) -> Vec<(String, Vec<u8>)> {
    let source = format!(
        ".bytecode 49.0, .class public Main, .field field I, .method public static main([Ljava/lang/String;)V, \
         .limit stack 4, .limit locals 4, {before}, sipush {times}, istore_1, \
         Loop:, {body}, Next:, iinc 1 -1, iload_1, ifge Loop, return, {rest}, .end method"
    );
    asm::assemble("Main.j", source.replace(", ", "\n"), jdk).unwrap().into_iter().collect()
}

#[test]
fn generated_cases_go_the_same_way() {
    let (jdk, start) = start(Options::default().verify);
    let generator = Generator::new(&jdk, 1, NEWEST_VERSION, Corpus::default());
    (0..60).into_par_iter().for_each(|number| {
        let mut case = generator.generate(number, &Coverage::default()).unwrap().case;
        let call = format!("aload_0, invokestatic {}/main([Ljava/lang/String;)V", case.main);
        case.classes.extend(looping(
            &jdk,
            30,
            "nop",
            &call,
            "Caught:, pop, goto Next, .catch all from Loop to Next using Caught",
        ));
        let mut vm = start.clone();
        vm.set_classes("Main", case.classes);
        assert_eq!(run_both_ways(vm).ending.as_deref(), Some(&Ending::Exit(0)));
    });
}

/// What local variable 2 holds at first, what it holds in the last round, its use, and part of how that ends.
#[rustfmt::skip]
const SPOILED: &[(&str, &str, &str, &str)] = &[
    ("iconst_1, istore_2", "fconst_1, fstore_2", "iload_1, iload_2, iadd, pop", "variable 2 must hold an int"),
    ("iconst_1, istore_2", "iconst_0, istore_2", "iload_1, iload_2, idiv, pop", "ArithmeticException"),
    ("iconst_1, istore_2", "lconst_0, iconst_0", "iload_1, iload_2, iadd, pop", "max_stack"),
    ("lconst_1, lstore_2", "iconst_0, istore_3", "lload_2, lconst_1, ladd, pop2", "must hold a long"),
    ("iconst_0, istore_2", "iconst_1, istore_2", "iconst_1, newarray int, iload_2, iaload, pop", "Index 1 out of bounds"),
    ("ldc \"a\", astore_2", "aconst_null, astore_2", "aload_2, invokevirtual java/lang/String/length()I, pop", "NullPointer"),
    ("ldc \"a\", astore_2", "aload_0, astore_2", "aload_2, invokevirtual java/lang/String/length()I, pop", "able to receive"),
    ("ldc \"a\", astore_2", "aload_0, astore_2", "aload_2, checkcast java/lang/String, pop", "ClassCastException"),
    ("iconst_1, istore_2", "aload_0, astore_2", "iload_2, invokestatic java/lang/Math/abs(I)I, pop", "must hold an int"),
    (RECORD, "aload_0, astore_2", "aload_2, getfield java/sql/DriverPropertyInfo/required Z, pop", "must be an instance of"),
    (RECORD, "new Main, astore_2", "aload_2, iconst_1, putfield java/sql/DriverPropertyInfo/required Z", "must be initialized"),
];

const RECORD: &str = "new java/sql/DriverPropertyInfo, dup, aconst_null, aconst_null, \
    invokespecial java/sql/DriverPropertyInfo/<init>(Ljava/lang/String;Ljava/lang/String;)V, astore_2";

#[test]
fn a_check_fails_in_hot_code_as_it_does_in_cold() {
    let (jdk, start) = start(Verify::None);
    for (first, last, usage, ending) in SPOILED {
        let body = format!("iload_1, ifne Use, {last}, Use:, {usage}");
        let mut vm = start.clone();
        vm.set_classes("Main", looping(&jdk, 3000, first, &body, "nop").into_iter().collect());
        let found = format!("{:?}", run_both_ways(vm).ending);
        assert!(found.contains(ending), "{usage}: {found}");
    }
}
