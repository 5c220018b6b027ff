use super::*;
use quickcheck::{Arbitrary, Gen};
use std::io::Read;

const HEADER: &str = r#"{"format":"jvmspec-trace","version":1,"main":"Main","args":[]}"#;
const STEP: &str =
    r#"{"thread":1,"method":"Main.f(J)V","pc":3,"op":"iadd","stack":[-5,"@1",null],"locals":["7L","-"]}"#;
const END: &str = r#"{"ending":"exit","status":0,"stdout":"hi\n"}"#;

/// Each step as it would be written, and the outcome.
fn read(source: impl Read) -> Result<(Vec<String>, Outcome), ReadError> {
    let (mut reader, mut steps) = (Reader::new(source)?, Vec::new());
    loop {
        match reader.next_line()? {
            Line::Step(step) => steps.push(step.to_string()),
            Line::End(outcome) => return Ok((steps, outcome)),
        }
    }
}

fn error(lines: &[&str]) -> String {
    read(lines.join("\n").as_bytes()).unwrap_err().to_string()
}

fn any_value(g: &mut Gen) -> Value {
    let bits = u64::arbitrary(g);
    let (float, double) = (f32::arbitrary(g).to_bits(), f64::arbitrary(g).to_bits());
    let numbers = [Value::Int(bits as i32), Value::Long(bits as i64), Value::Float(bits as u32), Value::Double(bits)];
    let others = [Value::Float(float), Value::Double(double), Value::Ref(bits as u32), Value::Null, Value::Empty];
    let markers = [Value::Uninitialized, Value::Unknown, Value::ReturnAddress(Arbitrary::arbitrary(g))];
    *g.choose(&[&numbers[..], &others, &markers].concat()).unwrap()
}

#[test]
fn any_step_reads_back_with_every_bit() {
    let g = &mut Gen::from_size_and_seed(20, 1);
    for _ in 0..3000 {
        let values: Vec<_> = (0..12).map(|_| any_value(g)).collect();
        let (odd, hashes) = (String::arbitrary(g), Vec::arbitrary(g));
        let step = Step {
            thread: Arbitrary::arbitrary(g),
            method: *g.choose(&[None, Some("a/B.c()V"), Some("a/B.c()V"), Some(&odd)]).unwrap(),
            pc: Some(u16::arbitrary(g)),
            op: bool::arbitrary(g).then_some("nop"),
            stack: bool::arbitrary(g).then_some(&values[..usize::arbitrary(g) % 6]),
            locals: bool::arbitrary(g).then_some(&values[6..]),
            hashes: if u8::arbitrary(g) < 40 { &hashes } else { &[] },
        };
        let header = Header { args: vec![odd.clone()], ..Header::default() };
        let outcome = Outcome::new(Ending::Exit, odd.as_bytes());
        let mut writer = Writer::new(Vec::new(), &header).unwrap();
        writer.step(step).unwrap();
        let trace = writer.finish(&outcome).unwrap();
        let mut reader = Reader::new(&trace[..]).unwrap();
        assert_eq!(reader.header(), &header);
        assert_eq!(reader.next_line().unwrap(), Line::Step(step));
        assert_eq!(reader.next_line().unwrap(), Line::End(outcome));
    }
}

#[test]
fn how_a_trace_was_saved_does_not_matter() {
    let clean = read([HEADER, STEP, END, ""].join("\n").as_bytes()).unwrap();
    assert_eq!(clean.0, [STEP]);
    let sorted = r#"{"locals": ["7L", "-"], "method": "Main.f(J)V", "op": "iadd", "pc": 3, "stack": [-5, "@1", null], "thread": 1}"#;
    let escaped = STEP.replace("Main", r"\u004dain").replace("{", "{\t\"mine\":[{}],");
    for step in [STEP, sorted, &escaped] {
        let saved = format!("\u{feff}{HEADER}\r\n\r\n  \r\n{step} \r\n\r\n{END}");
        assert_eq!(read(saved.as_bytes()).unwrap(), clean);
    }
}

#[test]
fn whatever_the_scanner_takes_is_json_with_that_meaning() {
    let mut taken = 0;
    for at in 0..STEP.len() {
        for (inserted, removed) in
            ["", "0", "-", " ", "\"", ",", "\\", "]", "}", "e", ".", "\t"].map(|s| [(s, 0), (s, 1)]).concat()
        {
            let (line, mut step) = (format!("{}{inserted}{}", &STEP[..at], &STEP[at + removed..]), StepBuf::default());
            if scan::step(&line, &mut step).is_some() {
                let by_serde = read([HEADER, &line.replacen('{', "{\"x\":0,", 1), END].join("\n").as_bytes());
                assert_eq!(by_serde.expect(&line).0, [step.get().to_string()]);
                taken += 1;
            }
        }
    }
    assert!(taken > 200);
}

#[test]
fn a_bad_line_is_reported_with_its_number() {
    assert!(error(&[HEADER, "", STEP, "{oops", END]).starts_with("4: malformed line"));
    assert!(error(&[HEADER, r#"{"stack":[2147483648]}"#, END]).starts_with("2: malformed line: invalid value"));
    assert!(error(&[HEADER, "[1]", END]).starts_with("2: malformed"));
    assert!(error(&[HEADER, "{}", END]).starts_with("2: malformed"));
    assert!(error(&[HEADER, HEADER, END]).contains("second header"));
    assert!(error(&[HEADER, END, STEP]).starts_with("3: malformed line: nothing may follow"));
    assert!(error(&[STEP, END]).starts_with("1: malformed line: a trace starts with"));
    assert!(error(&[&HEADER.replace(":1", ":2"), END]).contains("not 2"));
}

#[test]
fn a_trace_that_is_cut_anywhere_is_cut_off() {
    let whole = [HEADER, STEP, END].join("\n");
    for length in 0..whole.len() {
        let problem = read(&whole.as_bytes()[..length]).unwrap_err().problem;
        assert!(matches!(problem, Problem::CutOff), "{length}: {problem:?}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = read(HEADER.as_bytes().chain(&b"\n"[..]).chain(std::io::repeat(b'x'))).unwrap_err();
    assert_eq!(error.to_string(), "2: malformed line: it is longer than 64 MiB");
}
