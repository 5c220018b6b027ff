//! Laws of the rules and the state, on a machine whose whole class library is five empty classes.

use jvmspec_model::classfile::ClassFile;
use jvmspec_model::linking::{initialize, load, load_found_class};
use jvmspec_model::machine::*;
use jvmspec_model::step::{self, Transition};
use quickcheck::{Gen, QuickCheck, Testable};
use std::sync::Arc;

#[derive(Debug)]
struct Empty;

impl Library for Empty {
    fn get(&self, _: &Machine, _: Ref, _: Part) -> Value {
        Value::None
    }
    fn set(&self, _: &mut Machine, _: Ref, _: Part, _: Value) {}
    fn fill_string(&self, _: &mut Machine, _: Ref, _: &[u16]) {}
    fn code_units(&self, _: &Machine, _: Ref) -> Vec<u16> {
        Vec::new()
    }
    fn fill_mirror(&self, _: &mut Machine, _: Ref, _: ClassId) {}
    fn referent(&self, _: &ClassFile) -> Option<(Strength, Option<usize>)> {
        None
    }
    fn linker(&self, _: &[u8]) -> Option<Linker> {
        None
    }
    fn is_privileged(&self, _: &Machine, _: LoaderId, _: ClassId) -> bool {
        false
    }
    fn replaces(&self, _: &[u8], _: &[u8]) -> bool {
        false
    }
    fn carrier_while_waiting(&self, _: &Machine, _: &Thread) -> Carrier {
        Carrier::Released
    }
    fn word(&self, _: &Machine, _: &Reason) -> Option<String> {
        None
    }
}

/// Answers requests: `Main` has one method, with this code, which the thread calls on `arguments`.
fn settle((mut s, mut next): Transition, code: &str, arguments: &[Value]) -> State {
    let letter = |value: &Value| " IJFD".as_bytes()[value.type_of() as usize] as char;
    while let Some(request) = next {
        (s, next) = step::answer(s, |m| match *request {
            Request::ClassFile(loader, name) => {
                let descriptor = String::from_iter(arguments.iter().map(letter));
                let text = match &*String::from_utf8_lossy(&name) {
                    "java/lang/Object" => ".class public java/lang/Object".into(),
                    "Main" => format!(
                        ".class Main, .method static run({descriptor})V, .limit stack 9, .limit locals 9, {code}, \
                         return, .end method"
                    ),
                    name if ARRAY_INTERFACES.contains(&name) => format!(".interface public abstract {name}"),
                    name => format!(".class public {name}"),
                };
                let classes = jvmspec_asm::assemble("a.j", format!(".bytecode 49.0, {text}").replace(", ", "\n"), &());
                load_found_class(m, loader, &name, Some(classes.unwrap().remove(0).1))
            }
            Request::Work => {
                FIRST_CLASSES.iter().try_for_each(|name| load(m, LoaderId::BOOT, name.as_bytes()).map(drop))?;
                let main = load(m, LoaderId::BOOT, b"Main")?;
                initialize(m, main)?;
                Abrupt::Call(m.class(main).first_method, arguments.to_vec()).into()
            }
            request => panic!("{request:?} is not expected"),
        });
    }
    s
}

/// The states from the first instruction of `code` until it has run out, raised or got stuck.
fn states(code: &str, arguments: &[Value]) -> Vec<State> {
    let is_in_code = |s: &State| matches!(s.thread.frames.top(), Activation::Method(_));
    let next = |s: &State| {
        let goes_on = s.ending.is_none() && s.thread.pending_exception.is_none();
        goes_on.then(|| settle(step::step(s.clone()), code, arguments))
    };
    let all = std::iter::successors(Some(State::new(Choices::default(), Arc::new(Empty))), next);
    all.skip_while(|s| !is_in_code(s)).take_while(is_in_code).collect()
}

/// The operand stack that `code` leaves when it starts with `operands` there, or how it fails.
fn run(code: &str, operands: &[Value]) -> Result<Vec<Value>, String> {
    let (mut loads, mut index) = (String::new(), 0);
    for value in operands {
        loads += &format!("{}load {index}, ", " ilfd".as_bytes()[value.type_of() as usize] as char);
        index += value.width();
    }
    let last = states(&(loads + code), operands).pop().unwrap();
    match (&last.thread.pending_exception, &last.ending) {
        (Some(Pending::Raised(exception)), _) => Err(exception.class.to_string()),
        (_, Some(ending)) => Err(format!("{ending:?}")),
        _ => Ok(last.thread.frames.top().operands().iter().copied().filter(|&it| it != Value::None).collect()),
    }
}

fn gives<const N: usize>(code: &str, operands: &[Value], results: [Value; N]) -> bool {
    run(code, operands) == Ok(results.into())
}

fn check(law: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).tests(200).quickcheck(law);
}

#[test]
fn a_quotient_and_a_remainder_make_up_the_dividend() {
    fn law(a: i32, b: i32) -> bool {
        let outcome = run("idiv, iload_1, imul, iload_0, iload_1, irem, iadd", &[a.into(), b.into()]);
        outcome == if b == 0 { Err("java/lang/ArithmeticException".into()) } else { Ok(vec![a.into()]) }
    }
    check(law as fn(_, _) -> _);
    assert!(gives("idiv", &[i32::MIN.into(), (-1).into()], [i32::MIN.into()]));
}

#[test]
fn shifts_take_the_low_bits_of_the_distance() {
    fn law(a: i32, b: i64, n: i32) -> bool {
        gives("ishr", &[a.into(), n.into()], [a.wrapping_shr(n as u32).into()])
            && gives("lshl", &[b.into(), n.into()], [b.wrapping_shl(n as u32).into()])
            && gives("lushr", &[b.into(), n.into()], [((b as u64).wrapping_shr(n as u32) as i64).into()])
    }
    check(law as fn(_, _, _) -> _);
}

#[test]
fn conversions_saturate_and_nan_gives_zero() {
    fn law(f: f32, d: f64) -> bool {
        gives("f2i", &[f.into()], [(f as i32).into()])
            && gives("f2l", &[f.into()], [(f as i64).into()])
            && gives("d2i", &[d.into()], [(d as i32).into()])
            && gives("d2l", &[d.into()], [(d as i64).into()])
    }
    check(law as fn(_, _) -> _);
}

#[test]
fn the_two_comparisons_differ_only_in_nan() {
    fn law(a: f64, b: f64) -> bool {
        let order = |unordered: i32| [a.partial_cmp(&b).map_or(unordered, |it| it as i32).into()];
        gives("dcmpl", &[a.into(), b.into()], order(-1)) && gives("dcmpg", &[a.into(), b.into()], order(1))
    }
    check(law as fn(_, _) -> _);
}

#[test]
fn a_floating_remainder_truncates() {
    fn law(a: f64, b: f64) -> bool {
        let found = run("drem, dup2, dup2, dcmpl", &[a.into(), b.into()]).unwrap();
        if (a % b).is_nan() { found[1] == (-1).into() } else { found[0] == (a % b).into() }
    }
    check(law as fn(_, _) -> _);
}

#[test]
fn an_array_keeps_what_fits_its_components_within_its_bounds() {
    fn law(length: u8, index: i8, value: i32) -> bool {
        let code = "pop2, newarray short, dup, iload_1, iload_2, sastore, iload_1, saload";
        let outcome = run(code, &[i32::from(length).into(), i32::from(index).into(), value.into()]);
        match u8::try_from(index) {
            Ok(index) if index < length => outcome == Ok(vec![i32::from(value as i16).into()]),
            _ => outcome == Err("java/lang/ArrayIndexOutOfBoundsException".into()),
        }
    }
    check(law as fn(_, _, _) -> _);
}

#[test]
fn an_operand_of_another_type_gets_the_machine_stuck() {
    for (code, operands) in [("iadd", [1.into(), 1f32.into()]), ("swap", [1.into(), 1i64.into()])] {
        assert!(run(code, &operands).unwrap_err().starts_with("Stuck"), "{code}");
    }
}

#[test]
fn a_step_changes_no_copy_and_observing_or_collecting_changes_no_step() {
    fn law(values: Vec<i16>) -> bool {
        let store = |value| format!("iconst_1, newarray int, pop, dup, iconst_0, sipush {value}, iastore, ");
        let code = format!("iconst_1, newarray int, {}iconst_0, iaload", String::from_iter(values.iter().map(store)));
        let (all, again) = (states(&code, &[]), states(&code, &[]));
        let observed = |s: &State| step::observe(s.clone(), &mut Vec::new(), |s| step::step(s).0);
        let collected = (1..all.len()).fold(all[0].clone(), |s, _| collect(step::step(s).0));
        all.windows(2).all(|pair| observed(&pair[0]) == pair[1])
            && all == again
            && collected.thread.frames.top().operands() == [i32::from(values.last().copied().unwrap_or(0)).into()]
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(8, 1)).tests(30).quickcheck(law as fn(_) -> _);
}
