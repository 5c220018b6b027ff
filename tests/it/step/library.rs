//! The library against plain stepping.

use super::SHOP;
use jvmspec::jdk::{Vm, stack::is_program_code};
use jvmspec::model::machine::ThreadId;
use jvmspec::stepper::Direction::{self, Backward, Forward};
use jvmspec::stepper::{Breakpoint, Datum, Halt, Move, Source, Stepper, is_in_main, is_over, view};
use quickcheck::{Arbitrary, Gen, QuickCheck};
use std::sync::{Arc, LazyLock, Mutex};

/// The shop before its first step, and at `main`.
static MACHINES: LazyLock<(Vm, Vm)> = LazyLock::new(|| {
    let new = Vm::new(&SHOP.0, SHOP.1.clone(), SHOP.1.sealed_host().unwrap().with_stdin("A"));
    let mut at_main = new.clone();
    at_main.run_watching(u64::MAX, Some(&is_in_main));
    (new, at_main)
});

fn shop() -> Stepper {
    Stepper::new(MACHINES.1.clone())
}

fn shop_at(place: &str) -> Stepper {
    let mut stepper = shop();
    let id = stepper.add_breakpoint(place.parse().unwrap(), None);
    assert_eq!(stepper.go(Move::Continue, Forward), Halt::Breakpoint(id));
    stepper.remove_breakpoint(id).unwrap();
    stepper
}

fn line(stepper: &Stepper) -> u16 {
    view::frames(stepper.vm(), &stepper.vm().thread).find(|frame| !frame.library).unwrap().line.unwrap()
}

fn stdout_at_end(stepper: &mut Stepper) -> String {
    assert_eq!(stepper.go_to(u64::MAX), Halt::End);
    String::from_utf8(stepper.vm().host.stdout()).unwrap()
}

#[derive(Clone, Debug)]
enum Act {
    Go(Move, Direction),
    Jump(u64),
    Break(&'static str),
}

impl Arbitrary for Act {
    fn arbitrary(g: &mut Gen) -> Act {
        use Move::*;
        let kinds = [Tick, Instruction, OverInstruction, Line, OverLine, Out, Continue];
        match u8::arbitrary(g) % 8 {
            0 | 1 => Act::Jump(u64::from(u32::arbitrary(g)) % 600_000),
            2 => Act::Break(g.choose(&["fib", "Shop:34", "Shop:40", "exception Throwable", "init Item"]).unwrap()),
            _ => Act::Go(*g.choose(&kinds).unwrap(), *g.choose(&[Forward, Backward]).unwrap()),
        }
    }
}

#[test]
fn any_walk_ends_where_plain_stepping_does_and_repeats_no_output() {
    fn property(walk: Vec<Act>) -> bool {
        let (mut stepper, shown) = (shop(), Arc::new(Mutex::new(Vec::new())));
        let sink = shown.clone();
        stepper.on_output(move |output| sink.lock().unwrap().extend_from_slice(&output.bytes));
        let mut furthest = MACHINES.1.clone();
        for act in walk {
            let before = stepper.vm().steps;
            match act {
                Act::Jump(offset) => _ = stepper.go_to(MACHINES.1.steps + offset),
                Act::Break(place) => _ = stepper.add_breakpoint(place.parse().unwrap(), None),
                Act::Go(kind, direction) => {
                    let halt = stepper.go(kind, direction);
                    let (low, high) = (before.min(stepper.vm().steps), before.max(stepper.vm().steps));
                    assert_eq!(before, if direction == Forward { low } else { high });
                    assert!(low < high || matches!(halt, Halt::End | Halt::Beginning));
                }
            }
            furthest.run_until(stepper.vm().steps);
        }
        let mut plain = MACHINES.1.clone();
        plain.run_until(stepper.vm().steps.saturating_sub(1000));
        while plain.steps < stepper.vm().steps {
            plain.step();
        }
        plain == *stepper.vm() && *shown.lock().unwrap() == furthest.host.stdout()
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(20, 6)).tests(40).quickcheck(property as fn(Vec<Act>) -> bool);
}

/// The searches pass through methods at full speed. Here every state is looked at instead.
#[test]
fn moves_by_instruction_agree_with_a_look_at_every_state() {
    let (mut vm, mut states) = (MACHINES.1.clone(), Vec::new());
    while !is_over(&vm) {
        let (thread, method) = (&vm.thread, vm.thread.frames.top().method());
        let is_own = is_program_code(&vm, method) && !vm.class(vm.current_class()).hidden;
        if is_own && !thread.frames.has_task() && (!thread.retrying || thread.pending_exception.is_some()) {
            states.push((vm.steps, thread.id, thread.frames.depth()));
        }
        vm.run_until(vm.steps + 1);
    }
    let mut stepper = shop();
    for (place, &(step, thread, depth)) in states.iter().enumerate().step_by(3) {
        for (kind, deepest) in
            [(Move::Instruction, None), (Move::OverInstruction, Some(depth)), (Move::Out, Some(depth - 1))]
        {
            let fits = |it: &&(u64, ThreadId, usize)| deepest.is_none_or(|deepest| it.1 == thread && it.2 <= deepest);
            let expected =
                [(Forward, states[place + 1..].iter().find(fits)), (Backward, states[..place].iter().rfind(fits))];
            for (direction, wanted) in expected.into_iter().filter_map(|(way, state)| Some((way, state?.0))) {
                stepper.go_to(step);
                assert_eq!(stepper.go(kind, direction), Halt::Arrived);
                assert_eq!(stepper.vm().steps, wanted, "{kind:?} {direction:?} from state {place}");
            }
        }
    }
}

#[test]
fn moves_by_line_retrace_their_steps() {
    for (kind, lines) in
        [(Move::OverLine, &[27, 28, 29, 30, 31, 32, 34][..]), (Move::Line, &[27, 11, 12, 13, 14, 27, 28])]
    {
        let (mut stepper, mut trail) = (shop(), Vec::new());
        for &wanted in lines {
            trail.push(stepper.vm().steps);
            stepper.go(kind, Forward);
            assert_eq!(line(&stepper), wanted);
        }
        for step in trail.into_iter().rev() {
            stepper.go(kind, Backward);
            assert_eq!(stepper.vm().steps, step);
        }
    }
}

#[test]
fn skipped_frames_can_be_entered() {
    let titles = |change: fn(&mut Stepper)| {
        let mut stepper = shop_at("Shop:27");
        change(&mut stepper);
        let mut titles = std::collections::BTreeSet::new();
        for _ in 0..30 {
            stepper.go(Move::Instruction, Forward);
            titles.extend(view::frames(stepper.vm(), &stepper.vm().thread).next().map(|frame| frame.title));
        }
        titles
    };
    assert_eq!(Vec::from_iter(titles(|_| {})), ["Shop$Item.<init>", "Shop.main"]);
    assert!(titles(|it| it.entered.library = true).contains("java.lang.Object.<init>"));
    assert!(titles(|it| it.entered.initializers = true).contains("Shop$Item.<clinit>"));
    assert!(titles(|it| it.entered.loaders = true).contains("load Shop$Item"));
}

/// The step and line of each stop, up to the end or the beginning.
fn stops(stepper: &mut Stepper, direction: Direction) -> Vec<(u64, u16)> {
    let stop = || match stepper.go(Move::Continue, direction) {
        Halt::End | Halt::Beginning => None,
        _ => Some((stepper.vm().steps, line(stepper))),
    };
    std::iter::from_fn(stop).collect()
}

#[test]
fn each_kind_of_breakpoint_stops_at_the_same_steps_in_both_directions() {
    let cases: [(&str, Option<&str>, &[u16]); 12] = [
        ("fib", None, &[22; 9]),
        ("Shop.fib(I)J", Some("n == 0"), &[22; 2]),
        ("Item.<init>", None, &[11, 11]),
        ("Shop.share@2", None, &[18]),
        ("Shop.java:40", None, &[40]),
        ("Shop:13", Some("this.price > 1"), &[13]),
        ("opcode imul", None, &[27]),
        ("exception RuntimeException", None, &[18]),
        ("exception Error", None, &[]),
        ("init Shop.Item", None, &[27]),
        ("write Item.price", None, &[12, 12, 32, 32, 40]),
        ("read Item.made", None, &[13, 13]),
    ];
    for (place, condition, lines) in cases {
        let mut stepper = shop();
        stepper.add_breakpoint(place.parse().unwrap(), condition.map(|text| text.parse().unwrap()));
        let mut forward = stops(&mut stepper, Forward);
        assert_eq!(Vec::from_iter(forward.iter().map(|stop| stop.1)), lines, "{place}");
        forward.reverse();
        assert_eq!(stops(&mut stepper, Backward), forward, "{place}");
    }
}

#[test]
fn a_breakpoint_that_can_never_stop_is_moved_or_refused() {
    let check = |vm: &Vm, text: &str| {
        let (place, condition) =
            text.split_once(" if ").map_or((text, None), |(place, test)| (place, test.parse().ok()));
        match place.parse::<Breakpoint>().unwrap().check(vm, condition.as_ref()) {
            Ok(checked) => format!("{}{}", checked.breakpoint, if checked.is_unknown { "?" } else { "" }),
            Err(error) => format!("refused: {error}"),
        }
    };
    let cases = [
        ("Shop.java:24", "Shop.java:26"),
        ("Shop:8", "Shop:11"),
        ("Shop:12 if price > Item.made", "Shop:12"),
        ("Shop:34 if prices[item.next.price] == args.length", "Shop:34"),
        ("Item.<init> if this.next == null", "Item.<init>"),
        ("exception ZipException if $top != null", "exception ZipException"),
        ("Object.hashCode", "Object.hashCode"),
        ("Plugin.java:3 if x == 1", "Plugin.java:3?"),
        ("Shop:54", "refused: Shop has no code at line 54"),
        ("Shop:27 if sum == 1", "refused: `sum` is no variable"),
        ("Shop:34 if base == 1 && sum == 2", "refused: `1 && sum == 2` is no variable"),
        ("Shop:34 if prices[dd] == 1", "refused: `dd` is no variable"),
        ("Shop:34 if item.prize == 1", "refused: no class has a field prize"),
        ("share if Item.maid == 1", "refused: Item has no field maid"),
        ("Shop.shar", "refused: there is no Shop.shar: did you mean Shop.share?"),
        ("Shop.main@1", "refused: there is no Shop.main@1"),
        ("Runnable.run", "refused: there is no Runnable.run: the method is abstract"),
        ("break share", "refused: no class of the program has the method `break share`"),
        ("exception Shop", "refused: Shop is not an exception"),
        ("write Item.nope", "refused: Item has no field nope"),
    ];
    for vm in [&MACHINES.0, &MACHINES.1] {
        for (text, wanted) in cases {
            let found = check(vm, text);
            assert!(found == wanted || (wanted.starts_with("refused") && found.starts_with(wanted)), "{text}: {found}");
        }
    }
}

#[test]
fn a_watchpoint_sees_every_write_of_its_place_alone() {
    for (name, lines) in [("item.price", &[12, 32, 40][..]), ("prices[2]", &[28, 29]), ("Item.made", &[7, 13, 13])] {
        let mut stepper = shop_at("Shop:47");
        stepper.add_breakpoint(Breakpoint::Watch { place: stepper.place(name).unwrap(), name: name.into() }, None);
        let backward = stops(&mut stepper, Backward);
        assert_eq!(Vec::from_iter(backward.iter().rev().map(|stop| stop.1)), lines, "{name}");
        let after_writes = Vec::from_iter(backward.iter().rev().map(|stop| stop.0 + 1));
        assert_eq!(Vec::from_iter(stops(&mut stepper, Forward).iter().map(|stop| stop.0)), after_writes, "{name}");
    }
}

#[test]
fn conditions_and_watchpoints_stop_at_the_same_steps_in_compiled_code() {
    let mut line = jvmspec::launch::ProgramArgs::new([format!("{}/Hot.java", super::HERE)]).unwrap();
    line.local_names = true;
    let (jdk, program) = line.load().unwrap();
    let mut start = Stepper::at_main(Vm::sealed(&jdk, program).unwrap());
    start.add_breakpoint("Hot:11".parse().unwrap(), None);
    start.go(Move::Continue, Forward);
    let cases = [
        ("Hot:13", Some("i == 12345"), "12345"),
        ("Hot:13", Some("cells[i] == 1"), ""),
        ("Hot:17", Some("first.next.sum > Hot.total"), "15000"),
        ("Hot:18", Some("word == \"even\""), "15000"),
        ("total", Some("total == 17000"), "17000"),
        ("first.sum", None, "0 7000 14000"),
        ("cells[999]", None, "15000"),
        ("cells[5]", Some("i > 18000"), "18986 19985"),
    ];
    for (text, condition, wanted) in cases {
        let mut stepper = Stepper::new(start.vm().clone());
        let watch = stepper.place(text).map(|place| Breakpoint::Watch { place, name: text.into() });
        stepper.add_breakpoint(watch.or_else(|_| text.parse()).unwrap(), condition.map(|text| text.parse().unwrap()));
        for direction in [Forward, Backward] {
            let mut rounds = Vec::new();
            while !matches!(stepper.go(Move::Continue, direction), Halt::End | Halt::Beginning) {
                let main = view::frames(stepper.vm(), &stepper.vm().thread).last().unwrap();
                let round = main.locals.into_iter().find(|local| local.name == "i").unwrap().text;
                rounds.insert(if direction == Forward { rounds.len() } else { 0 }, round);
            }
            assert_eq!(rounds.join(" "), wanted, "{text} {condition:?} {direction:?}");
        }
    }
}

#[test]
fn origin_follows_copies_to_the_step_that_computed_the_value() {
    let cases = [
        ("Shop.share@2", "$stack0", "iload_0 invokestatic iaload iastore getfield putfield iload_1 invokespecial imul"),
        ("exception ArithmeticException", "$top", "iload_1 invokestatic iaload iastore iconst_0"),
        ("Shop:34", "sum", "lstore lreturn ladd"),
        ("Shop:34", "item.next", "putfield dup_x1 new"),
        ("Shop:34", "prices[2]", "invokestatic"),
        ("Shop:34", "item.next.next", "new"),
        ("Shop:36", "e", "astore look"),
        ("Shop:47", "item.price", "putfield iconst_0"),
    ];
    for (place, name, trail) in cases {
        let mut stepper = shop_at(place);
        let found = stepper.origin(stepper.place(name).unwrap()).unwrap();
        let words = Vec::from_iter(found.steps.iter().map(|step| step.text.split(' ').next().unwrap()));
        assert_eq!(words.join(" "), trail, "{name} at {place}");
        assert_eq!(stepper.vm().steps, found.steps.last().unwrap().step);
    }
}

#[test]
fn a_change_starts_a_branch_and_leaves_the_old_one() {
    let mut stepper = shop_at("Shop:34");
    let (fork, people) = (stepper.vm().steps, stepper.place("prices[1]").unwrap());
    assert!(stepper.set(people, Datum::Null).is_err());
    assert!(stepper.set(stepper.place("item.next").unwrap(), Datum::Text("no item".into())).is_err());
    stepper.set(people, Datum::Int(2)).unwrap();
    assert_eq!(stdout_at_end(&mut stepper), "21\n43\n65\n");

    stepper.go_to(fork - 1);
    assert_eq!(people.get(stepper.vm()), Some(0.into()));
    stepper.go_to(fork + 5);
    assert_eq!(stepper.origin(people).unwrap().source, Source::Edited);

    stepper.select_branch(0).unwrap();
    stepper.add_breakpoint("Shop:44".parse().unwrap(), None);
    stepper.go(Move::Continue, Forward);
    let clerk = view::threads(stepper.vm()).find(|thread| thread.name == "clerk").unwrap();
    stepper.switch_to(ThreadId(clerk.id)).unwrap();
    assert_eq!(stdout_at_end(&mut stepper), "nobody\n0\n65\n");
    stepper.select_branch(0).unwrap();
    assert_eq!(stdout_at_end(&mut stepper), "nobody\n43\n65\n");
}

#[test]
fn a_saved_position_has_its_past_and_its_future() {
    let mut stepper = Stepper::at_main(MACHINES.0.clone());
    stepper.go(Move::OverLine, Forward);
    stepper.set(stepper.place("base").unwrap(), Datum::Int(1)).unwrap();
    stepper.add_breakpoint("Shop:44".parse().unwrap(), None);
    stepper.go(Move::Continue, Forward);
    let file = stepper.save().unwrap();
    let mut restored = Stepper::restore(&file[..]).unwrap();
    assert!(restored.vm() == stepper.vm() && restored.breakpoints() == stepper.breakpoints());
    assert_eq!(stdout_at_end(&mut restored), "nobody\n8\n65\n");
    assert_eq!(restored.go_to(MACHINES.1.steps), Halt::Arrived);
    assert!(*restored.vm() == MACHINES.1);

    let refusal = |bytes: &[u8]| format!("{:#}", Stepper::restore(bytes).err().unwrap());
    let mut flipped = file.clone();
    flipped[file.len() / 2] ^= 1;
    assert!(refusal(&flipped).contains("damaged") && refusal(&file[..file.len() - 1]).contains("damaged"));
    assert!(refusal(b"").contains("not a position") && refusal(b"\xca\xfe\xba\xbe").contains("not a position"));
    assert!(refusal(b"jvmspec position 3 9.0.0\n").contains("jvmspec 9.0.0 saved it in format 3"));
    let packed = &file[file.iter().position(|&byte| byte == b'\n').unwrap()..];
    assert!(Stepper::restore(&[b"jvmspec position 2 0.0.1", packed].concat()[..]).unwrap().vm() == stepper.vm());
}

/// A position with its contents changed beneath the checksum.
fn forged(file: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> anyhow::Result<Stepper> {
    use flate2::{Compression, read::GzDecoder, write::GzEncoder};
    use std::io::{Read, Write};
    let ((line, packed), mut plain) =
        (file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 1), Vec::new());
    GzDecoder::new(packed).read_to_end(&mut plain).unwrap();
    change(&mut plain);
    let mut forged = GzEncoder::new(line.to_vec(), Compression::none());
    forged.write_all(&plain).unwrap();
    Stepper::restore(&forged.finish().unwrap()[..])
}

#[test]
fn the_past_stays_when_a_file_changes() {
    let (folder, jdk) = (tempfile::tempdir().unwrap(), &SHOP.0);
    let path = folder.path().join("in.txt");
    let source = format!(
        ".class public Main\n.method public static main([Ljava/lang/String;)V
        new java/io/FileInputStream\ndup\nldc {path:?}\ninvokespecial java/io/FileInputStream/<init>(Ljava/lang/String;)V
        invokevirtual java/io/InputStream/read()I\ninvokestatic java/lang/System/exit(I)V\nreturn\n.end method"
    );
    let classes = jvmspec::asm::assemble("Main.j", source, jdk).unwrap();
    let program = jvmspec::launch::Program::from_classes(Default::default(), "Main", classes);
    let mut stepper = Stepper::at_main(jvmspec::jdk::Vm::sealed(jdk, program).unwrap());
    std::fs::write(&path, "*").unwrap();
    stepper.go_to(u64::MAX);
    let (end, file) = (stepper.vm().clone(), stepper.save().unwrap());
    std::fs::remove_file(&path).unwrap();
    for mut stepper in [stepper, Stepper::restore(&file[..]).unwrap()] {
        assert_eq!((stepper.go_to(0), stepper.go_to(u64::MAX)), (Halt::Arrived, Halt::End));
        assert!(*stepper.vm() == end && jvmspec::jdk::report::exit_status(&end) == b'*');
    }
}

#[test]
fn a_position_whose_frames_are_wrong_is_refused_despite_its_checksum() {
    let stepper = Stepper::at_main(MACHINES.0.clone());
    // The frame begins with its kind and its method, which becomes one that is not there, or one that has no code.
    let (file, frame) = (stepper.save().unwrap(), postcard::to_stdvec(stepper.vm().thread.frames.top()).unwrap());
    for (method, message) in [([0xff, 0x7f], "a method that it lacks"), ([0x80, 0], "does not fit its class file")] {
        let error = forged(&file, |plain| {
            let start = plain.windows(frame.len()).position(|bytes| bytes == frame).unwrap();
            plain[start + 1..start + 3].copy_from_slice(&method);
        });
        let error = format!("{:#}", error.err().unwrap());
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_position_with_any_byte_changed_is_refused_or_can_be_stepped() {
    use quickcheck::{Arbitrary, Gen};
    let mut stepper = Stepper::new(jvmspec::jdk::Vm::sealed(&SHOP.0, SHOP.1.clone()).unwrap());
    stepper.go_to(12);
    let (file, g, mut refused) = (stepper.save().unwrap(), &mut Gen::from_size_and_seed(100, 1), 0);
    for _ in 0..std::env::var("JVMSPEC_MUTANTS").map_or(125, |count| count.parse().unwrap()) {
        // Class files fill the middle, and the tables lie around them.
        let change = |plain: &mut Vec<u8>| {
            let place = (u32::arbitrary(g) as usize % 16_000 + plain.len() - 8_000) % plain.len();
            plain[place] = u8::arbitrary(g);
        };
        match forged(&file, change) {
            Ok(mut stepper) => _ = stepper.go_to(300),
            Err(_) => refused += 1,
        }
    }
    assert!(refused >= 9, "{refused}");
}
