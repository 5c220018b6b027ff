//! A difference as text.

use super::{Culprit, Difference, Row, Spot, Standing};
use crate::jdk::report::printable;
use crate::trace::format::Value;
use std::fmt::{self, Display, Formatter};

/// How many steps that agreed are shown.
const AGREED: usize = 5;

/// How many values of a stack or of the locals are shown.
const WIDTH: usize = 16;

impl Display for Culprit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "`{}` at pc {} in {}", self.instruction, self.pc, self.method)?;
        self.source_line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// A list of values, and a row of carets under those that are marked. A long one is cut around the first mark.
fn list(values: Option<&[Value]>, marks: &[usize]) -> [String; 2] {
    let Some(values) = values else { return Default::default() };
    let first = marks.first().map_or(0, |mark| (mark + 2).min(values.len()).saturating_sub(WIDTH));
    let mut text = String::from(if first > 0 { "[..., " } else { "[" });
    let mut carets = String::new();
    for (index, value) in values.iter().enumerate().skip(first).take(WIDTH) {
        text += if index > first { ", " } else { "" };
        if marks.contains(&index) {
            carets = format!("{carets:0$}{1}", text.len(), "^".repeat(value.to_string().len()));
        }
        text += &value.to_string();
    }
    text += if values.len() > first + WIDTH { ", ...]" } else { "]" };
    if marks.iter().any(|&mark| mark >= values.len()) {
        carets = format!("{carets:0$}^", text.len() - 1);
    }
    [text, carets]
}

/// A line of the table, or text that spans its columns.
enum Entry {
    Cells([String; 6]),
    Text(String, String),
}

fn entries(label: &str, row: &Row, spots: &[Spot], context: &mut String, table: &mut Vec<Entry>) {
    let number = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    if let Some(text) = &row.instead {
        return table.push(Entry::Text(label.into(), text.clone()));
    }
    let thread = row.thread.filter(|&thread| thread != 1).map(|thread| format!(", thread {thread}"));
    let place = format!("in {}{}", row.method.as_deref().unwrap_or("?"), thread.unwrap_or_default());
    if row.method.is_some() && std::mem::replace(context, place) != *context {
        table.push(Entry::Text(String::new(), context.clone()));
    }
    let marks = |is: fn(Spot) -> Option<usize>| spots.iter().filter_map(|&spot| is(spot)).collect::<Vec<_>>();
    let [stack, under_stack] =
        list(row.stack.as_deref(), &marks(|it| if let Spot::Stack(at) = it { Some(at) } else { None }));
    let [locals, under_locals] =
        list(row.locals.as_deref(), &marks(|it| if let Spot::Local(at) = it { Some(at) } else { None }));
    let (pc, op) = (number(row.pc.map(u64::from)), printable(row.op.as_deref().unwrap_or_default()));
    let under = |text: &str| "^".repeat(if spots.contains(&Spot::Place) { text.len() } else { 0 });
    let carets = [String::new(), String::new(), under(&pc), under(&op), under_stack, under_locals];
    table.push(Entry::Cells([label.into(), number(row.line), pc, op, stack, locals]));
    table.extend(carets.iter().any(|cell| !cell.is_empty()).then_some(Entry::Cells(carets)));
}

impl Difference {
    /// The last steps that agreed, then the state of each side, with the difference marked.
    fn table(&self, f: &mut Formatter) -> fmt::Result {
        let (mut context, heading) = (String::new(), ["", "line", "pc", "op", "stack", "locals"]);
        let mut table = vec![Entry::Cells(heading.map(str::to_owned))];
        for row in &self.agreed[self.agreed.len().saturating_sub(AGREED)..] {
            entries("both", row, &[], &mut context, &mut table);
        }
        for (label, rows) in [("VM", &self.vm), ("model", &self.model)] {
            rows.iter().take(1).for_each(|row| entries(label, row, &self.spots, &mut context, &mut table));
        }
        let cells =
            || table.iter().filter_map(|entry| if let Entry::Cells(cells) = entry { Some(cells) } else { None });
        let width = |column: usize| cells().map(|cells| cells[column].len()).max().unwrap_or(0).min(200);
        let [w1, w2, w3, w4] = [1, 2, 3, 4].map(width);
        for entry in table.iter().filter(|_| cells().count() > 1) {
            let line = match entry {
                Entry::Cells([label, line, pc, op, stack, locals]) => {
                    format!("{label:5}  {line:>w1$}  {pc:>w2$}  {op:w3$}  {stack:w4$}  {locals}")
                }
                Entry::Text(label, text) => format!("{label:5}  {text}"),
            };
            writeln!(f, "  {}", line.trim_end())?;
        }
        Ok(())
    }

    /// What a report says after the steps, each with its label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let rule = self.culprit.as_ref().map(|culprit| format!("{} (JVMS §6.5.{0})", culprit.rule));
        let is_cited = rule.as_ref().is_some_and(|rule| rule.contains(&self.clause)) || self.stored_by.is_some();
        let facts = [
            ("instruction", self.culprit.as_ref().map(Culprit::to_string)),
            ("stored by", self.stored_by.as_ref().map(|store| format!("{store} (JVMS §6.5.{})", store.rule))),
            ("model raised", self.raised.clone()),
            ("rule", rule),
            ("clause", (!is_cited).then(|| self.clause.clone())),
            ("standing", (self.standing != Standing::Violation).then(|| self.standing.to_string())),
        ];
        facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Standing::Violation => f.write_str("a violation"),
            Standing::Departure(remark) => {
                write!(f, "it looks like a known departure of HotSpot: see {remark} in notes/remarks.md")
            }
            Standing::Open(freedom) => write!(f, "it turns on {freedom} ({})", freedom.clause()),
            Standing::Doubtful(freedoms) => write!(f, "not certain: the cause may be {freedoms}"),
        }
    }
}

/// The summary, then indented lines. Names from the program are as they are: pass it through [`printable`].
impl Display for Difference {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.summary)?;
        self.table(f)?;
        self.facts().iter().try_for_each(|(label, text)| writeln!(f, "  {label}: {text}"))
    }
}
