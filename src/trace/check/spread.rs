//! Which parts of a program's output are computed from a freedom, and whether a VM differs in those alone.
//!
//! The model runs [variants](Observed::varied) of the program. A word that varies among their outputs is open, and one that
//! is the same in all of them is fixed.

use super::{endings_agree, outputs_agree};
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{FILLER, Finished, OPEN_LINE, OPEN_LINES, Observed};

/// The most variants that are run, and the least.
const MOST: u64 = 16;
const LEAST: u64 = 4;

/// The steps that the variants may take together, once the least have run.
const EFFORT: u64 = 1_000_000_000;

/// How an outcome stands with those of the model's variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// One of them gives that very outcome.
    Same,
    /// It differs only in what varies among them.
    Within,
    /// That cannot be told.
    Unknown,
    /// It differs in what is the same in all of them, first in this line of the output, counted from 0, or in its ending.
    Outside(Option<usize>),
}

/// How `theirs` stands with the variants of `base`, which has run from `start`. `replayed` is what the model gave when it
/// made the choices of a trace.
pub fn fit(start: &Observed, base: &Finished, replayed: Option<&Outcome>, theirs: &Outcome) -> Fit {
    let (used, steps) = (base.model.notes.used, base.model.vm.steps - start.vm.steps);
    let mut samples: Vec<_> = [&base.outcome].into_iter().chain(replayed).cloned().collect();
    let (mut sure, mut spent, mut found) = (base.sure, 0, compare(&samples, base.sure, theirs));
    for variant in (1..=MOST).filter(|_| !used.is_empty()) {
        if found == Fit::Within || variant > LEAST && spent > EFFORT {
            break;
        }
        let run = start.varied(variant, used).finish(2 * steps + 20_000_000);
        if run.has_ended() && endings_agree(&run.outcome, theirs) && outputs_agree(&run.outcome, theirs) {
            return Fit::Same;
        }
        spent += run.model.vm.steps - start.vm.steps;
        sure = [sure, run.sure].into_iter().flatten().min();
        samples.push(run.outcome);
        found = compare(&samples, sure, theirs);
    }
    found
}

/// Only the first `sure` bytes of the first sample were printed before a freedom that the samples do not cover.
fn compare(samples: &[Outcome], sure: Option<usize>, theirs: &Outcome) -> Fit {
    fn text(outcome: &Outcome) -> &str {
        outcome.stdout.as_deref().unwrap_or_default()
    }
    let is_whole =
        |it: &Outcome| matches!(it.ending, Ending::Exit | Ending::Uncaught | Ending::Deadlock) && !it.stdout_cut;
    let are_whole = samples.iter().all(is_whole) && !theirs.stdout_cut;
    let is_status_open = samples.iter().any(|it| it.ending == Ending::Exit && it.status != samples[0].status)
        && samples.iter().all(|it| it.ending == Ending::Exit);
    let ends_alike = |it: &&Outcome| endings_agree(it, theirs) || is_status_open && theirs.ending == Ending::Exit;
    let alike: Vec<_> = samples.iter().filter(|it| is_whole(it)).filter(ends_alike).map(text).collect();
    if let Some(line) = fixed_line(&Vec::from_iter(samples.iter().map(text)), are_whole, text(theirs)) {
        let whole_lines = |sure| text(&samples[0]).bytes().take(sure).filter(|&byte| byte == b'\n').count();
        return if sure.is_none_or(|sure| line < whole_lines(sure)) { Fit::Outside(Some(line)) } else { Fit::Unknown };
    }
    let is_ending_fixed = are_whole && sure.is_none() && samples.iter().all(|it| endings_agree(it, &samples[0]));
    match () {
        () if alike.is_empty() && is_ending_fixed => Fit::Outside(None),
        () if !theirs.stdout_cut && is_within(&alike, text(theirs)) => Fit::Within,
        () => Fit::Unknown,
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// The first line in which `theirs` lacks something that every sample has.
fn fixed_line(samples: &[&str], are_whole: bool, theirs: &str) -> Option<usize> {
    let (ours, theirs): (Vec<_>, _) = (samples.iter().map(|text| lines(text)).collect(), lines(theirs));
    let is_open = |line: &&str| line.contains(OPEN_LINES);
    let aligned = match are_whole && ours.iter().all(|it| it.len() == theirs.len()) {
        true => theirs.len(),
        false => (0..).take_while(|&at| is_shared(&ours, at) && !is_open(&ours[0][at])).count(),
    };
    let differs = |&at: &usize| {
        let ours: Vec<_> = ours.iter().map(|it| tokens(it[at])).collect();
        theirs.get(at).is_none_or(|line| contradiction(&ours, true, &tokens(line)).is_some())
    };
    (0..aligned).find(differs).or_else(|| {
        contradiction(&ours, are_whole, &theirs)
            .filter(|_| aligned < theirs.len() || ours.iter().any(|it| it.len() != theirs.len()))
    })
}

/// Whether every sample has the same item at a place.
fn is_shared(samples: &[Vec<&str>], at: usize) -> bool {
    samples.iter().all(|it| it.get(at).is_some() && it.get(at) == samples[0].get(at))
}

/// The first place at which all samples have one item and `theirs` has not. Places count from the start and from the end,
/// as far as the lengths allow.
fn contradiction(samples: &[Vec<&str>], are_whole: bool, theirs: &[&str]) -> Option<usize> {
    let (first, differs) = (&samples[0], |&at: &usize| samples[0].get(at) != theirs.get(at));
    let has_text = samples.iter().flatten().any(|item| is_open_text(item));
    if are_whole && !has_text && samples.iter().all(|it| it.len() == theirs.len()) {
        return (0..theirs.len()).filter(|&at| is_shared(samples, at)).find(differs);
    }
    let head = (0..).take_while(|&at| is_shared(samples, at)).count();
    let are_equal = are_whole && samples.iter().all(|it| it.len() == head);
    let back = |items: &[&'_ str], count: usize| items.len().checked_sub(count).filter(|&at| at >= head);
    let is_last = |&count: &usize| {
        let item = |items: &Vec<&str>| back(items, count).map(|at| items[at].to_owned());
        are_whole && item(first).is_some() && samples.iter().all(|it| item(it) == item(first))
    };
    let is_lacking = |&count: &usize| back(theirs, count).map(|at| theirs[at]) != Some(first[first.len() - count]);
    let in_tail = || (1..).take_while(is_last).filter(is_lacking).last().map(|count| first.len() - count);
    (0..head + usize::from(are_equal)).find(differs).or_else(in_tail)
}

fn is_open_text(token: &str) -> bool {
    token == OPEN_LINE || token == OPEN_LINES
}

/// What kind of token a character belongs to: a word or number, blanks, or one of its own.
fn kind(c: char) -> char {
    match c {
        _ if c.is_alphanumeric() || "._-$/".contains(c) => 'w',
        '\t' => ' ',
        _ => c,
    }
}

fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some(mark) = [OPEN_LINE, OPEN_LINES].into_iter().find(|mark| text.starts_with(mark)) {
            tokens.push(mark);
            text = text[mark.len()..].trim_start_matches(FILLER);
            continue;
        }
        let goes_on = |&(at, c): &(usize, char)| {
            let is_marked = text[at..].starts_with(OPEN_LINE) || text[at..].starts_with(OPEN_LINES);
            kind(c) == kind(first) && matches!(kind(c), 'w' | ' ') && !is_marked
        };
        let end = text.char_indices().skip(1).find(|it| !goes_on(it)).map_or(text.len(), |(at, _)| at);
        tokens.push(&text[..end]);
        text = &text[end..];
    }
    tokens
}

/// Whether `theirs` differs from the samples only as they do from each other.
fn is_within(samples: &[&str], theirs: &str) -> bool {
    if samples.iter().any(|sample| *sample != samples[0]) {
        for split in [lines, tokens] {
            let sorted = |text| {
                let mut items = split(text);
                items.sort_unstable();
                items
            };
            if samples.iter().all(|sample| sorted(sample) == sorted(samples[0])) {
                // Two samples may be one order of each other by chance, where more would show other values.
                return sorted(theirs) == sorted(samples[0]);
            }
        }
    }
    let (samples, theirs): (Vec<_>, _) = (samples.iter().map(|text| tokens(text)).collect(), tokens(theirs));
    let shape = |token: &&str| if is_open_text(token) { None } else { token.chars().next().map(kind) };
    samples.iter().any(|sample| {
        let like: Vec<_> = samples.iter().filter(|it| it.iter().map(shape).eq(sample.iter().map(shape))).collect();
        matches(&like, &theirs)
    })
}

/// Whether `theirs` has a fitting token for each place of samples of one shape, and any text for an open one.
fn matches(samples: &[&Vec<&str>], theirs: &[&str]) -> bool {
    let mut ends = vec![0];
    for (place, &token) in samples[0].iter().enumerate() {
        let seen: Vec<_> = samples.iter().map(|sample| sample[place]).collect();
        ends = match is_open_text(token) {
            true => {
                let reach = |from: usize| {
                    from + theirs[from..].iter().take_while(|&&it| token == OPEN_LINES || it != "\n").count()
                };
                let mut reached: Vec<usize> = Vec::new();
                for from in ends {
                    if reached.last().is_none_or(|&last| last < from) {
                        reached.extend(from..=reach(from));
                    }
                }
                reached
            }
            false => ends
                .iter()
                .filter(|&&at| theirs.get(at).is_some_and(|it| is_like(&seen, it)))
                .map(|at| at + 1)
                .collect(),
        };
    }
    ends.last() == Some(&theirs.len())
}

/// Whether a token is one that was `seen`, or varies as those do. Numbers that differ in their last bits stay that close.
fn is_like(seen: &[&str], token: &str) -> bool {
    if seen.contains(&token) || seen.iter().all(|it| *it == seen[0]) {
        return seen.contains(&token);
    }
    let numbers: Option<Vec<f64>> = seen.iter().map(|it| it.parse().ok()).collect();
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.abs();
    match (numbers, token.parse::<f64>()) {
        (Some(numbers), Ok(number)) => {
            let are_close = seen[0].contains('.') && numbers.iter().all(|&it| is_close(numbers[0], it));
            !are_close || is_close(numbers[0], number)
        }
        (Some(_), Err(_)) => false,
        (None, _) => token.chars().next().map(kind) == seen[0].chars().next().map(kind),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit_of(samples: &[&str], theirs: &str) -> Fit {
        let outcome = |text: &str| Outcome { status: Some(0), ..Outcome::new(Ending::Exit, text.as_bytes()) };
        compare(&Vec::from_iter(samples.iter().map(|text| outcome(text))), None, &outcome(theirs))
    }

    #[test]
    fn only_what_varies_is_open() {
        let timed = ["took 12 ms, sum 42\nend\n", "took 7000 ms, sum 42\nend\n"];
        assert_eq!(fit_of(&timed, "took 3 ms, sum 42\nend\n"), Fit::Within);
        assert_eq!(fit_of(&timed, "took 3 ms, sum 43\nend\n"), Fit::Outside(Some(0)));
        assert_eq!(fit_of(&timed, "took 3 ms, sum 42\n"), Fit::Outside(Some(1)));
        assert_eq!(fit_of(&timed, "took long ms, sum 42\nend\n"), Fit::Unknown);
        assert_eq!(fit_of(&["a\n", "a\n"], "a\nb\n"), Fit::Outside(Some(1)));
        assert_eq!(fit_of(&["0.30000000000000004\n", "0.3\n"], "0.4\n"), Fit::Unknown);
    }

    #[test]
    fn an_open_text_may_be_any_text_within_its_line() {
        let worded = ["a=/ by zero b=1 c=null\n", "a=0pen1ine~ b=1 c=0pen1ine~\n"];
        assert_eq!(fit_of(&worded, "a=division by 0! b=1 c=\n"), Fit::Within);
        assert_eq!(fit_of(&worded, "a=x b=2 c=y\n"), Fit::Unknown);
        assert_eq!(fit_of(&worded, "a=x\n b=1 c=y\n"), Fit::Unknown);
        assert_eq!(fit_of(&worded, "A=x b=1 c=y\n"), Fit::Outside(Some(0)));
    }

    #[test]
    fn an_open_order_leaves_the_items_fixed() {
        let shuffled = ["1\n2\n3\n", "2\n3\n1\n", "3\n1\n2\n"];
        assert_eq!(fit_of(&shuffled, "3\n2\n1\n"), Fit::Within);
        assert_eq!(fit_of(&shuffled, "3\n2\n4\n"), Fit::Unknown);
    }
}
