//! Examples that a reader can step through. Every state is in the page, and a script shows one step at a time.

use super::Book;
use super::markup::*;
use crate::book::example::{Example, Snapshot, Way};
use crate::book::instruction::Page;
use crate::book::measure::Run;
use crate::stepper::view::Variable;

/// How many steps of its program an example has before and after the one that it is about.
const AROUND: (u32, u32) = (5, 3);

/// The most steps of a whole program that are shown.
const WHOLE: u32 = 120;

impl Book {
    /// The example in which the instruction `page` ends with the exception `ending`, or completes if that is `normal`.
    pub(super) fn example_of(&self, page: &str, ending: &str) -> String {
        let endings = Page::find(page).map_or(Vec::new(), |page| self.endings(page));
        let found = endings.into_iter().find(|(_, example)| example.way.exception().unwrap_or("normal") == ending);
        join(found, |(run, example)| self.example(run, example, None, true))
    }

    /// One instruction among its neighbours in time.
    pub(super) fn example(&self, run: &Run, example: &Example, index: Option<usize>, open: bool) -> String {
        let steps = self.steps(run, example.number.saturating_sub(AROUND.0)..example.number + AROUND.1 + 1);
        let shown = steps.iter().position(|it| it.number == example.number && it.way == example.way).unwrap_or(0);
        let class = if example.exception.is_some() { "throws" } else { "completes" };
        let (id, open) = (join(index, |index| format!(" id=\"ending-{index}\"")), if open { " open" } else { "" });
        format!(
            "<details class=\"example {class}\"{id}{open}><summary>{}</summary>\n{}<p class=\"from\">From the case {}.</p></details>\n",
            caption(example),
            walk(&steps, shown),
            case_link(&run.case.name),
        )
    }

    /// The case `name`, from its first instruction to its last.
    pub(super) fn whole_run(&self, name: &str) -> String {
        format!("<figure class=\"example\">{}</figure>\n", walk(&self.steps(self.run(name), 0..WHOLE), 0))
    }

    fn steps(&self, run: &Run, range: std::ops::Range<u32>) -> Vec<Example> {
        run.replay(&self.boots, range).expect("the case has run before").0
    }
}

/// What the marked instruction is, and what it does here.
fn caption(example: &Example) -> String {
    let (before, after) = (&example.before.frame, &example.after.frame);
    let name = |text: &str| format!("<code>{}</code>", escape(text));
    let deed = match &example.way {
        Way::Completes if example.exception.is_some() => "throws its operand".into(),
        Way::Completes | Way::Jumps if after.depth > before.depth => format!("invokes {}", name(&after.title)),
        Way::Completes | Way::Jumps if after.depth < before.depth => format!("returns to {}", name(&after.title)),
        Way::Completes => "completes".into(),
        Way::Jumps => format!("jumps to {}", after.pc.unwrap_or_default()),
        Way::Waits => "must wait".into(),
        Way::Raises(class, _) | Way::Meets(class) => format!("throws {}", name(class)),
    };
    format!("<b>{}</b> {deed}", name(&before.instruction))
}

/// Some steps, of which one is shown at first.
fn walk(steps: &[Example], shown: usize) -> String {
    let all = join(steps.iter().enumerate(), |(index, example)| {
        format!("<div class=\"step\"{}>{}</div>\n", if index == shown { "" } else { " hidden" }, step(example))
    });
    let buttons = "<button data-by=\"-1\">◀ Back</button><button data-by=\"1\">Step ▶</button><output></output>";
    format!("<div class=\"walk\"><div class=\"controls\" hidden>{buttons}</div>\n{all}</div>")
}

fn step(example: &Example) -> String {
    let Example { before, after, .. } = example;
    let lines = join(&example.code, |line| {
        let mark = if Some(line.pc) == before.frame.pc { " class=\"current\"" } else { "" };
        format!("<div{mark}><span>{}</span>{}</div>", line.pc, escape(&line.text))
    });
    let tasks = wrap("ol", join(&example.tasks, |task| wrap("li", escape(task))));
    let tasks = join(example.tasks.first(), |_| {
        format!("<div class=\"tasks\">First the machine does these tasks, listed as they begin:{tasks}</div>")
    });
    let exception = join(&example.exception, |it| {
        let message = join(&it.message, |message| format!(": {}", escape(message)));
        let raiser = join(example.raised_by, |item| format!("<p>Raised by {}</p>", item_link(item)));
        format!("<dt>pending</dt><dd class=\"pending\">{}{message}{raiser}</dd>", escape(&it.class))
    });
    format!(
        "<p class=\"caption\">{}. {}</p><div class=\"listing\">{lines}</div>{tasks}<div class=\"states\">{}{}</div>",
        caption(example),
        join(Page::find(example.page), |it| link(
            &section_address(it.section),
            &escape(&plain(&it.rule.doc.summary()))
        )),
        state("Before", before, after, ""),
        state("After", after, before, &exception),
    )
}

/// One state of an example, with what differs from the `other` marked.
fn state(heading: &str, this: &Snapshot, other: &Snapshot, more: &str) -> String {
    let is_same_frame = this.frame.depth == other.frame.depth;
    let values = |these: &[Variable], those: &[Variable], named: bool| {
        let cells = join(these, |value| {
            let is_kept = !is_same_frame || those.iter().any(|it| it.path == value.path && it.text == value.text);
            let note = if named { value.name.replace("$local", "local ") } else { value.type_name.clone() };
            let html = cell(&value.text, &note);
            if is_kept { html } else { html.replacen("\"cell\"", "\"cell changed\"", 1) }
        });
        if these.is_empty() {
            wrap("i", if named { "none" } else { "empty" }.into())
        } else {
            wrap("span class=\"cells\"", cells)
        }
    };
    let facts = join(&this.facts, |fact| {
        let mark = if other.facts.contains(fact) || other.facts.is_empty() { "span" } else { "mark" };
        format!("<div>{}: {}</div>", escape(&fact.0), wrap(mark, escape(&fact.1)))
    });
    let row = |name: &str, html: String| {
        join((!html.is_empty()).then_some(html), |it| format!("<dt>{name}</dt><dd>{it}</dd>"))
    };
    format!(
        "<div class=\"state\"><h4>{heading} <span>{}{}</span></h4><dl>{}{}{}{}{more}</dl></div>",
        escape(&this.frame.title),
        join(this.frame.pc, |pc| format!(", pc {pc}")),
        row("stack", values(&this.frame.stack, &other.frame.stack, false)),
        row("locals", values(&this.frame.locals, &other.frame.locals, true)),
        row("called from", wrap("div", escape(&this.invokers.join(" › ")))),
        row("other", facts),
    )
}
