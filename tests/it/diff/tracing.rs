//! The model's own traces.

use super::*;
use quickcheck::{Gen, QuickCheck};

#[test]
fn each_instruction_has_one_line_however_much_it_must_link() {
    let code = "ldc2_w 5\nlstore_1\nnew Other\ninvokespecial Other/<init>()V\nreturn";
    let other = ".class Other\n.method static <clinit>()V\nreturn\n.end method\n\
        .method <init>()V\naload_0\ninvokespecial java/lang/Object/<init>()V\nreturn\n.end method";
    let trace = trace_of(&assembled(code, other));
    let lines: Vec<serde_json::Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let rows = lines[1..lines.len() - 1]
        .iter()
        .map(|it| format!("{} {} {} {}", it["pc"], it["op"], it["stack"], it["locals"]));
    let wanted = [
        "0 ldc2_w [] [@1,-,-]",
        "3 lstore_1 [5L] [@1,-,-]",
        "4 new [] [@1,5L,-]",
        "0 return [] []",
        "7 invokespecial [new] [@1,5L,-]",
        "0 aload_0 [] [new]",
        "1 invokespecial [new] [new]",
        "4 return [] [@2]",
        "10 return [] [@1,5L,-]",
    ];
    assert_eq!(rows.map(|row| row.replace('"', "")).collect::<Vec<_>>(), wanted);
    assert_eq!(lines.last().unwrap(), &serde_json::json!({"ending": "exit", "status": 0, "stdout": ""}));
}

/// The steps and the output of a run that is collected after each of so many more steps of the machine.
fn collected(program: &Program, gaps: &[u16]) -> (Vec<String>, Vec<u8>) {
    let (mut tracer, mut steps) = (Tracer::new(BOOTS.start(program).unwrap()), Vec::new());
    let mut run_for = |tracer: &mut Tracer, gap: u64| {
        let until = tracer.observed.vm.steps.saturating_add(gap);
        while tracer.observed.vm.ending.is_none() && tracer.observed.vm.steps < until {
            steps.extend(tracer.next_step(until - tracer.observed.vm.steps).map(|step| step.to_string()));
        }
    };
    for &gap in gaps {
        run_for(&mut tracer, u64::from(gap));
        tracer.observed.vm.collect();
    }
    run_for(&mut tracer, u64::MAX);
    (steps, tracer.observed.vm.host.stdout())
}

#[test]
fn collecting_at_any_step_changes_no_trace() {
    type Reference = (Program, (Vec<String>, Vec<u8>));
    static RUNS: LazyLock<Vec<Reference>> = LazyLock::new(|| {
        let open = compiled("Open.java");
        let programs =
            ["hashes", "race", "pool", "message"].map(|which| Program { args: vec![which.into()], ..open.clone() });
        programs.into_iter().map(|program| (program.clone(), collected(&program, &[]))).collect()
    });
    fn holds(which: usize, gaps: Vec<u16>) -> bool {
        let (program, reference) = &RUNS[which % RUNS.len()];
        collected(program, &gaps) == *reference
    }
    assert!(RUNS.iter().all(|(_, (steps, _))| steps.len() > 20));
    QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).tests(16).quickcheck(holds as fn(usize, Vec<u16>) -> bool);
}
