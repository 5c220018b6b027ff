//! The engine must go through the very states that the plain step does.

use jvmspec::asm;
use jvmspec::fuzz::{Corpus, Coverage, Generator, NEWEST_VERSION};
use jvmspec::jdk::engine::{Access, Accessed, Mode, Operation, Test, Traps};
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::{Options, Program, options::Verify};
use jvmspec::model::machine::{Ending, Location, Machine, MethodId, Value};
use jvmspec::model::step::Edit;
use jvmspec::trace::observe::Boots;
use rayon::prelude::*;
use std::sync::Arc;

/// Runs both ways for at most so many steps, and compares the states at random steps, at most `stride` apart.
pub fn compare(name: &str, mut fast: Vm, steps: u64, stride: u64) -> Vm {
    let (mut plain, last, mut random) = (fast.clone(), fast.steps + steps, fastrand::Rng::with_seed(fast.steps));
    plain.engine.mode = Mode::Off;
    while fast.ending.is_none() && fast.steps < last {
        let (before, until) = ([fast.clone(), plain.clone()], fast.steps + random.u64(1..=stride));
        fast.run_until(until);
        plain.run_until(until);
        assert!(fast == plain, "{name}: {}", first_difference(before, until));
    }
    fast
}

/// Where the two machines part, and their newest frames then.
fn first_difference(before: [Vm; 2], until: u64) -> String {
    let at = |steps| before.clone().map(|mut vm| (vm.run_until(steps), vm).1);
    let steps = Vec::from_iter(before[0].steps..=until);
    let step = steps[steps.partition_point(|&steps| matches!(at(steps), [fast, plain] if fast == plain))];
    let frames = |vm: Vm| {
        let frames = vm.thread.frames.iter().take(2).filter(|frame| frame.method().is_declared());
        frames.map(|frame| format!("\n  {} {frame:?}", vm.describe_method(frame.method()))).collect::<String>()
    };
    let [fast, plain] = at(step).map(frames);
    format!("they differ at step {step}\nwith the engine:{fast}\nwithout:{plain}")
}

fn run_both_ways(name: &str, mut vm: Vm) -> Vm {
    vm.engine.mode = Mode::AtOnce;
    compare(name, vm, 20_000_000, 20_000)
}

#[test]
fn the_suite_goes_the_same_way() {
    let boots = Boots::new(Jdk::locate(None).unwrap());
    jvmspec::conformance::cases().unwrap().par_iter().for_each(|case| {
        let mut vm = boots.start(&case.program(Options::default())).unwrap().vm;
        vm.engine.mode = Mode::AtOnce;
        compare(&case.file, vm, 200_000, 4000);
    });
}

#[test]
fn javac_goes_the_same_way() {
    let (jdk, program) = super::load(&["-m", "jdk.compiler/com.sun.tools.javac.Main", "examples/Hello.java"]);
    assert!(compare("javac", Vm::sealed(&jdk, program).unwrap(), 20_000_000, 200_000).steps >= 20_000_000);
}

#[test]
fn every_operation_runs_and_goes_the_same_way() {
    let (jdk, program) = super::load(&["tests/it/machine/Operations.java"]);
    let mut vm = super::booted(&jdk, program);
    vm.engine.start_noting();
    vm.engine.mode = Mode::AtOnce;
    let vm = compare("Operations", vm, 50_000_000, 5000);
    assert_eq!(vm.ending.as_deref(), Some(&Ending::Exit(0)));
    let idle = Vec::from_iter(Operation::all().filter(|&operation| vm.engine.noted().all(|ran| ran != operation)));
    assert_eq!(idle, [Operation::Trap], "only the test of traps, below, may have an operation to itself");
}

/// Stops before `Main` stores a multiple of 1,000 in its static field.
struct Thousands;

impl Traps for Thousands {
    fn concerns(&self, m: &Machine, method: MethodId) -> bool {
        method.is_declared() && m.describe_method(method).contains(" Main.")
    }

    fn before(&self, _: &Machine, _: MethodId, _: u32, access: Option<Access>) -> Option<Test> {
        let Some(Access { of: Accessed::Static(field), is_write: true }) = access else { return None };
        Some(Arc::new(move |_, glimpse| {
            assert_eq!((glimpse.location(), glimpse.written()), (Some(Location::Static(field)), glimpse.local(1)));
            matches!(glimpse.written(), Value::Int(n) if n % 1000 == 0)
        }))
    }
}

#[test]
fn a_trap_stops_wherever_its_test_holds_and_seldom_elsewhere() {
    let (jdk, mut vm) = start(Verify::Remote);
    let classes = looping(&jdk, 30_000, "nop", "iload_1, putstatic Main/field I", "nop");
    vm.set_classes("Main", classes.into_iter().collect());
    let mut plain = vm.clone();
    vm.set_traps(Some(Arc::new(Thousands)));
    let (mut stops, mut stored) = (0, Vec::new());
    while vm.ending.is_none() {
        vm.run_watching(u64::MAX, Some(&|_, _| false));
        if let [Value::Int(n @ 1..)] = *vm.thread.frames.top().operands() {
            stored.extend((n % 1000 == 0 && vm.thread.frames.top().pc() == 4).then_some(n / 1000));
        }
        vm.run_until(vm.steps + 1);
        stops += 1;
    }
    stored.dedup();
    assert!(stored.into_iter().eq((1..=30).rev()) && stops < 1000, "{stops} stops");
    plain.run();
    assert!(plain == vm);
}

#[test]
fn a_frame_that_is_edited_into_an_ill_typed_one_gets_stuck() {
    let (jdk, mut vm) = start(Verify::Remote);
    let classes = looping(&jdk, 30_000, "iconst_1, istore_2", "iload_1, iload_2, iadd, pop", "nop");
    vm.set_classes("Main", classes.into_iter().collect());
    vm.run_watching(u64::MAX, Some(&|m, it| it.is_declared() && m.describe_method(it).contains(" Main.main")));
    vm.run_until(vm.steps + 50_000);
    vm.edit(Edit::Write(Location::Local(2), Value::Long(1)));
    let found = format!("{:?}", run_both_ways("the edited loop", vm).ending);
    assert!(found.contains("variable 2 must hold an int"), "{found}");
}

pub fn start(verify: Verify) -> (Jdk, Vm) {
    let (jdk, _) = super::load(&["Main"]);
    let vm = super::booted(&jdk, Program::from_classes(Options { verify, ..Options::default() }, "Main", []));
    (jdk, vm)
}

/// A class `Main` that runs `body` so many times, with the count in local variable 1.
fn looping(jdk: &Jdk, times: u16, before: &str, body: &str, rest: &str) -> Vec<(String, Vec<u8>)> {
    let source = format!(
        ".bytecode 49.0, .class public Main, .field static field I, .method public static main([Ljava/lang/String;)V, \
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
            10,
            "nop",
            &call,
            "Caught:, pop, goto Next, .catch all from Loop to Next using Caught",
        ));
        let mut vm = start.clone();
        vm.set_classes("Main", case.classes);
        assert_eq!(run_both_ways(&format!("case {number}"), vm).ending.as_deref(), Some(&Ending::Exit(0)));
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
fn unverified_code_stays_defensive_when_it_is_hot() {
    let (jdk, start) = start(Verify::None);
    for (first, last, usage, ending) in SPOILED {
        let body = format!("iload_1, ifne Use, {last}, Use:, {usage}");
        let mut vm = start.clone();
        vm.set_classes("Main", looping(&jdk, 3000, first, &body, "nop").into_iter().collect());
        let found = format!("{:?}", run_both_ways(usage, vm).ending);
        assert!(found.contains(ending), "{usage}: {found}");
    }
}
