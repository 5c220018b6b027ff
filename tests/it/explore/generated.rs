//! Random programs: the search, the search without reduction, and all interleavings worked out here must agree.

use super::{load, machine, outcomes, racy_variables, search};
use jvmspec::explore::Options;
use quickcheck::{Arbitrary, Gen};
use std::collections::{BTreeSet, HashSet};

/// `a` and `b` are plain, and `v` is volatile.
const VARIABLES: [&str; 3] = ["a", "b", "v"];

/// A thread has one register.
#[derive(Clone, Copy, Debug)]
enum Op {
    Load(usize),
    Store(usize, u8),
    /// Stores unless the register is 0.
    StoreIf(usize),
    Await(usize),
    Print,
    Lock(usize),
    Unlock(usize),
}

fn statements(random: &mut Gen, count: usize, free_locks: &[usize], code: &mut Vec<Op>) {
    for _ in 0..count {
        let variable = usize::arbitrary(random) % VARIABLES.len();
        match (random.choose(&[0, 0, 1, 1, 1, 2, 3, 4, 5, 5, 5]).unwrap(), random.choose(free_locks)) {
            (0, _) => code.push(Op::Load(variable)),
            (2, _) => code.extend([Op::Load(variable), Op::StoreIf((variable + 1) % VARIABLES.len())]),
            (3, _) => code.push(Op::Await(variable)),
            (4, _) => code.push(Op::Print),
            (5, Some(&lock)) => {
                let rest: Vec<usize> = free_locks.iter().copied().filter(|&other| other != lock).collect();
                code.push(Op::Lock(lock));
                statements(random, rest.len() + 1, &rest, code);
                code.push(Op::Unlock(lock));
            }
            _ => code.push(Op::Store(variable, *random.choose(&[1, 2]).unwrap())),
        }
    }
}

fn java(name: usize, threads: &[Vec<Op>]) -> String {
    let statement = |op: &Op| match *op {
        Op::Load(variable) => format!("r = {};", VARIABLES[variable]),
        Op::Store(variable, more) => format!("{} = r + {more};", VARIABLES[variable]),
        Op::StoreIf(variable) => format!("if (r != 0) {} = r;", VARIABLES[variable]),
        Op::Await(variable) => format!("while ({} == 0) {{}}", VARIABLES[variable]),
        Op::Print => "System.out.write('0' + r); System.out.flush();".into(),
        Op::Lock(lock) => format!("synchronized (lock{lock}) {{"),
        Op::Unlock(_) => "}".into(),
    };
    let thread = |code: &Vec<Op>| {
        format!(
            "new Thread() {{ public void run() {{ int r = 0; {} }} }}",
            code.iter().map(statement).collect::<String>()
        )
    };
    format!("case \"{name}\": run({}); break;\n", threads.iter().map(thread).collect::<Vec<_>>().join(", "))
}

const FRAME: &str = "public class Main {
    static int a, b; static volatile int v; static final Object lock0 = new Object(), lock1 = new Object();
    static void run(Thread... threads) throws Exception {
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(new StringBuilder().append('=').append(a).append(b).append(v));
    }
    public static void main(String[] args) throws Exception { switch (args[0]) { CASES } }
}";

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    threads: [(usize, u8); 3],
    variables: [u8; 3],
    locked: [bool; 2],
    output: String,
}

/// The plain variable that `op` uses, and whether it writes.
fn plain_access(op: Op, register: u8) -> Option<(usize, bool)> {
    match op {
        Op::Load(variable) | Op::Await(variable) => Some((variable, false)),
        Op::Store(variable, _) => Some((variable, true)),
        Op::StoreIf(variable) if register != 0 => Some((variable, true)),
        _ => None,
    }
    .filter(|access| VARIABLES[access.0] != "v")
}

/// The outcomes of all interleavings, and the variables that two threads can be about to use in conflict.
fn interleave(threads: &[Vec<Op>]) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut outcomes, mut races, mut seen, mut waiting) =
        (BTreeSet::new(), BTreeSet::new(), HashSet::new(), vec![State::default()]);
    while let Some(state) = waiting.pop() {
        if !seen.insert(state.clone()) {
            continue;
        }
        let next: Vec<(usize, Op)> =
            (0..threads.len()).filter_map(|id| Some((id, *threads[id].get(state.threads[id].0)?))).collect();
        let accesses: Vec<_> = next.iter().filter_map(|&(id, op)| plain_access(op, state.threads[id].1)).collect();
        for (place, a) in accesses.iter().enumerate() {
            let conflicts = accesses[..place].iter().any(|b| a.0 == b.0 && (a.1 || b.1));
            races.extend(conflicts.then(|| format!("Main.{}", VARIABLES[a.0])));
        }
        let before = waiting.len();
        for &(id, op) in &next {
            let (mut after, register) = (state.clone(), state.threads[id].1);
            match op {
                Op::Await(variable) if state.variables[variable] == 0 => continue,
                Op::Lock(lock) if state.locked[lock] => continue,
                Op::Load(variable) => after.threads[id].1 = state.variables[variable],
                Op::Store(variable, more) => after.variables[variable] = register + more,
                Op::StoreIf(variable) if register != 0 => after.variables[variable] = register,
                Op::Print => after.output.push((b'0' + register).into()),
                Op::Lock(lock) | Op::Unlock(lock) => after.locked[lock] ^= true,
                Op::Await(_) | Op::StoreIf(_) => {}
            }
            after.threads[id].0 += 1;
            waiting.push(after);
        }
        if waiting.len() == before {
            let ([a, b, v], spins) = (state.variables, next.iter().any(|next| matches!(next.1, Op::Await(_))));
            let end = if next.is_empty() {
                format!("={a}{b}{v}")
            } else {
                if spins { "<Endless>" } else { "<Deadlock>" }.into()
            };
            outcomes.insert(state.output + &end);
        }
    }
    (outcomes, races)
}

/// `EXPLORE_PROGRAMS` asks for more programs than the usual few.
#[test]
fn reduction_loses_no_outcome_and_no_race() {
    let count = std::env::var("EXPLORE_PROGRAMS").map_or(6, |count| count.parse().unwrap());
    let mut random = Gen::from_size_and_seed(100, 6);
    let mut thread = |length| {
        let mut code = Vec::new();
        statements(&mut random, length, &[0, 1], &mut code);
        code
    };
    let programs: Vec<Vec<Vec<Op>>> = (0..count)
        .map(|n| if n % 9 == 8 { vec![thread(1), thread(2), thread(1)] } else { vec![thread(2), thread(2 + n % 2)] })
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("Main.java");
    let cases: String = programs.iter().enumerate().map(|(name, threads)| java(name, threads)).collect();
    std::fs::write(&source, FRAME.replace("CASES", &cases)).unwrap();
    let loaded = load(source.to_str().unwrap());
    for (name, threads) in programs.iter().enumerate() {
        let (vm, (expected, first_races)) = (machine(&loaded, &[&name.to_string()]), interleave(threads));
        for reduction in [true, false] {
            let report = search(&vm, Options { reduction, weak: false, ..Options::default() });
            let races: BTreeSet<String> = racy_variables(&report).into_iter().map(Into::into).collect();
            assert_eq!((report.limit, &outcomes(&report)), (None, &expected), "{reduction} {}", java(name, threads));
            assert!(
                races.is_superset(&first_races) && races.is_empty() == first_races.is_empty(),
                "{}",
                java(name, threads)
            );
        }
    }
}
