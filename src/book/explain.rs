//! The answer to a question about one instruction, section, error, remark or function.

use super::instruction::{Page, Side};
use super::remarks::{self, Remark};
use super::sections::{SECTIONS, SPECS, Section};
use super::{conditions, errors};
use crate::conformance::Case;
use crate::model::classfile::OPCODES;
use crate::source::{Item, SOURCE, unwrapped};
use anyhow::{Result, bail};
use serde::Serialize;

/// The most cases that an answer lists.
const CASES: usize = 5;

/// The opcodes that JVMS §6.2 keeps for a machine's own use.
const RESERVED: [(u8, &str); 3] = [(202, "breakpoint"), (254, "impdep1"), (255, "impdep2")];

/// What there is to say about one topic.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    /// What it is about.
    pub title: String,
    /// What it says.
    pub parts: Vec<Part>,
}

/// A part of an answer.
#[derive(Clone, Debug, Serialize)]
pub struct Part {
    /// Its heading. The first part has none.
    pub heading: &'static str,
    /// Its contents.
    pub blocks: Vec<Block>,
}

/// Something that is laid out in one way.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    /// Markdown, with each paragraph on one line.
    Text(String),
    /// Rust.
    Code(String),
    /// Terms, each with a description that may be empty.
    Terms(Vec<(String, String)>),
}

/// Explains `what`, with the first of `cases` that fit as examples. If it is not known, the error suggests what may
/// have been meant.
pub fn explain(what: &str, cases: &[Case]) -> Result<Answer> {
    let (what, word) = (what.trim(), what.trim().to_lowercase());
    let number = word.strip_prefix("0x").map_or(word.parse(), |digits| u64::from_str_radix(digits, 16)).ok();
    if let Some(number) = number.filter(|_| !word.starts_with('+')) {
        return opcode(number, cases);
    }
    if let Some((number, _)) = RESERVED.into_iter().find(|reserved| reserved.1 == word) {
        return opcode(number.into(), cases);
    }
    let items: Vec<_> =
        SOURCE.items.iter().filter(|it| !it.of_trait && (it.name == what || it.title() == what)).collect();

    if let Some(page) = Page::find(&word).or_else(|| Page::of(cited(&word)?)) {
        Ok(instruction(page, cases))
    } else if let Some(found) = cited(&word) {
        Ok(section(found, cases))
    } else if let Some(found) = errors::all().find(|it| it.name.eq_ignore_ascii_case(errors::simple(what))) {
        Ok(error(found, cases))
    } else if let Some(found) = remarks::all().find(|remark| remark.slug == word) {
        Ok(remark(found, cases))
    } else if !items.is_empty() {
        Ok(Answer::new(what, items.iter().flat_map(|item| entry(item)))
            .with("Citations", citations(items.iter().copied())))
    } else {
        let hint = match &near(&word)[..] {
            [] => "Give a mnemonic, an opcode, a section such as 5.4.6 or JLS 12.4.2, or the name of an error.".into(),
            near => format!("Did you mean: {}?", near.join(", ")),
        };
        bail!(
            "{:?} is no instruction, section or error that is known here\n{hint}",
            what.chars().take(80).collect::<String>()
        )
    }
}

/// The section that `word` names. Without the name of a standard, the JVMS comes first.
fn cited(word: &str) -> Option<Section> {
    let spec = SPECS.into_iter().find(|spec| word.starts_with(&spec.to_lowercase()));
    let number = word[spec.map_or(0, str::len)..].trim_start_matches([' ', '-', '§', ':']).trim_end_matches('.');
    let page = || Some(Page::find(number.strip_prefix("6.5.")?)?.section);
    Section::find(spec.unwrap_or("JVMS"), number).or_else(page).or_else(|| Section::find(spec.unwrap_or("JLS"), number))
}

/// The few topics that are spelled most like `word`, or have it in their name.
fn near(word: &str) -> Vec<String> {
    let word: String = word.chars().filter(|&c| c != '§').take(80).collect();
    let word = word.trim_start_matches("jvms").trim_start().trim_start_matches("java.lang.");
    let names = errors::all()
        .map(|it| it.name)
        .chain(OPCODES.iter().map(|it| it.mnemonic))
        .chain(remarks::all().map(|it| it.slug));
    let mut topics: Vec<_> = names.map(|name| (name.to_lowercase(), name.to_owned())).collect();
    for section in SECTIONS.iter().filter(|section| section.page().is_none()) {
        let name = if section.spec == "JLS" { format!("JLS {}", section.number) } else { section.number.into() };
        let shown = format!("{name} ({})", section.title);
        topics.extend([(name.to_lowercase(), shown.clone()), (section.title.to_lowercase(), shown)]);
    }
    let score = |key: &str| {
        let (distance, allowed) = (strsim::damerau_levenshtein(word, key), (word.len() / 3).clamp(1, 3));
        let has_it = word.len() >= 3 && key.contains(word);
        let distance = if word.rsplit_once('.').is_some_and(|it| it.0 == key) { 0 } else { distance };
        (distance <= allowed.min(word.len().saturating_sub(1)) || has_it)
            .then(|| (distance.min(allowed + 1), -(strsim::jaro_winkler(word, key) * 1e3) as i32))
    };
    let mut scored: Vec<_> = topics.into_iter().filter_map(|(key, shown)| Some((score(&key)?, shown))).collect();
    scored.sort();
    let best = scored.first().map_or(0, |first| first.0.0);
    scored.into_iter().take_while(|it| it.0.0 <= best + 1).take(5).map(|it| it.1).collect()
}

impl Answer {
    fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Answer {
        Answer { title: title.into(), parts: Vec::new() }.with("", blocks)
    }

    /// The same with another part, unless that would be empty.
    fn with(mut self, heading: &'static str, blocks: impl IntoIterator<Item = Block>) -> Answer {
        let has_content = |block: &Block| match block {
            Block::Text(text) | Block::Code(text) => !text.is_empty(),
            Block::Terms(terms) => !terms.is_empty(),
        };
        let blocks: Vec<_> = blocks.into_iter().filter(has_content).collect();
        self.parts.extend((!blocks.is_empty()).then_some(Part { heading, blocks }));
        self
    }
}

fn text(markdown: &str) -> Block {
    Block::Text(unwrapped(markdown))
}

fn terms(terms: impl IntoIterator<Item = (String, String)>) -> [Block; 1] {
    [Block::Terms(terms.into_iter().collect())]
}

fn code(item: &Item) -> Block {
    Block::Code(format!("// spec/src/{}:{}\n{}", item.path, item.line, item.code()))
}

fn entry(item: &Item) -> [Block; 2] {
    [text(&item.doc.text), code(item)]
}

fn summaries(items: Vec<&Item>) -> [Block; 1] {
    terms(items.into_iter().map(|item| {
        let summary = Some(item.doc.summary()).filter(|summary| !summary.is_empty());
        (item.title(), summary.map_or(format!("in spec/src/{}", item.path), |summary| unwrapped(&summary)))
    }))
}

fn citations<'a>(items: impl IntoIterator<Item = &'a Item>) -> [Block; 1] {
    let mut cited = Vec::new();
    for section in items.into_iter().flat_map(|item| &item.doc.citations).filter_map(|it| Section::cited(it)) {
        cited.extend((!cited.contains(&section)).then_some(section));
    }
    terms(cited.into_iter().map(|section| (section.to_string(), section.url())))
}

fn listing<'a>(cases: impl Iterator<Item = &'a Case>) -> [Block; 2] {
    let cases: Vec<_> = cases.collect();
    let more = (cases.len() > CASES).then(|| format!("There are {} in all.", cases.len()));
    let [shown] = terms(cases.iter().take(CASES).map(|case| (case.name.clone(), case.header.summary.clone())));
    [shown, Block::Text(more.unwrap_or_default())]
}

fn testing(section: Section, cases: &[Case]) -> impl Iterator<Item = &Case> {
    let place = move |case: &Case| case.header.sections.iter().position(|citation| section.is(citation));
    let chiefly = cases.iter().filter(move |case| place(case) == Some(0));
    chiefly.chain(cases.iter().filter(move |case| place(case) > Some(0)))
}

fn remarks_about(section: Section) -> [Block; 1] {
    terms(remarks::about(section).map(|remark| (remark.slug.into(), remark.title.into())))
}

fn opcode(number: u64, cases: &[Case]) -> Result<Answer> {
    let Ok(value) = u8::try_from(number) else { bail!("{number} is no opcode: they go from 0 to 255") };
    if let Some(page) = OPCODES.get(usize::from(value)).and_then(|opcode| Page::find(opcode.page)) {
        return Ok(instruction(page, cases));
    }
    let name =
        RESERVED.into_iter().find(|it| it.0 == value).map_or("not assigned".into(), |it| format!("{}, reserved", it.1));
    let rule = SOURCE.rule("illegal", "6.2");
    let answer = Answer::new(format!("opcode {value} ({value:#04x}): {name}"), rule.into_iter().flat_map(entry));
    Ok(answer.with("Citations", citations(rule)))
}

fn instruction(page: Page, cases: &[Case]) -> Answer {
    let (items, operands) = page.encoding();
    let items: String = items.iter().map(|(name, size)| format!(" | {name} ({size})")).collect();
    let [forms] =
        terms(page.opcodes().map(|(value, it)| (it.mnemonic.into(), format!("{value} ({value:#04x}){items}"))));
    let side = |side: &Side| match side {
        Side::Note(note) => (*note).into(),
        Side::Values(values) => values.iter().fold("…".to_owned(), |text, (name, kind)| {
            format!("{text}, {name}{}", kind.map_or(String::new(), |kind| format!(" ({kind})")))
        }),
    };
    let effects = page.effects().into_iter().map(|[takes, leaves]| format!("{} → {}", side(&takes), side(&leaves)));
    let conditions = conditions::of(page);
    let exceptions = conditions.iter().map(|condition| match condition.procedure() {
        Some(section) => (format!("errors of {}", condition.class), format!("{} See {section}.", condition.words)),
        None => (condition.class.into(), condition.words.clone()),
    });
    let order = match conditions.len() {
        0 => Some(text("None of its own.")),
        1 => None,
        _ => Some(text("If several conditions hold, the first decides.")),
    };
    let verifier = page
        .type_rule()
        .into_iter()
        .flat_map(|rule| [Block::Code(rule.arm)].into_iter().chain(rule.functions.into_iter().flat_map(entry)));
    let parts = page.parts();
    let (rules, helpers) = parts.iter().partition::<Vec<&Item>, _>(|part| Page::find(part.name).is_some());
    let helpers = helpers.into_iter().filter(|helper| !helper.doc.text.is_empty());
    Answer::new(page.section.title, [text(&page.rule.doc.text)])
        .with("Its family", page.family().map(text))
        .with("Encoding", [forms].into_iter().chain((!items.is_empty()).then(|| text(&operands))))
        .with("Operand stack", [Block::Text(effects.collect::<Vec<_>>().join("\n"))])
        .with("Exceptions", terms(exceptions).into_iter().chain(order))
        .with("Rule", [code(page.rule)].into_iter().chain(rules.into_iter().flat_map(entry)))
        .with("It calls", terms(helpers.chain(page.procedures()).map(|it| (it.title(), unwrapped(&it.doc.text)))))
        .with("Verifier", verifier)
        .with("Cases", listing(testing(page.section, cases)))
        .with("Remarks", remarks_about(page.section))
        .with("Citations", citations([page.rule].into_iter().chain(parts)))
}

fn section(section: Section, cases: &[Case]) -> Answer {
    let (items, modules) = (section.items(), section.modules());
    // An item that cites it first is about it. The others only touch it.
    let is_about = |item: &&Item| {
        let first = item.doc.citations.iter().find(|citation| citation.starts_with(section.spec));
        first.is_some_and(|citation| section.is(citation)) && !item.path.starts_with("instructions/")
    };
    let (mut about, mut others) = items.into_iter().partition::<Vec<_>, _>(is_about);
    if about.is_empty() && others.len() <= 3 {
        about = std::mem::take(&mut others);
    }
    let nothing =
        (about.is_empty() && others.is_empty() && modules.is_empty()).then_some("No rule cites this section.");
    let opening = section.reason().or(nothing).into_iter().chain(modules.iter().map(|module| &*module.doc.text));
    let pages = modules
        .iter()
        .flat_map(|module| SOURCE.items_of(module.path))
        .filter_map(|item| Page::find(item.name).filter(|page| page.rule == item).map(|page| page.section.title));
    let (instructions, parts) = section.parts().partition::<Vec<_>, _>(|part| part.page().is_some());
    let pages: Vec<_> = pages.chain(instructions.iter().map(|part| part.title)).collect();
    Answer::new(format!("{section} {}", section.title), opening.map(text))
        .with("In the model", about.into_iter().flat_map(entry))
        .with("Cited by", summaries(others))
        .with("Instructions", [Block::Text(pages.join(", "))])
        .with("Parts", terms(parts.into_iter().map(|part| (part.number.into(), part.title.into()))))
        .with("Cases", listing(testing(section, cases)))
        .with("Remarks", remarks_about(section))
        .with("Citations", terms([(section.to_string(), section.url())]))
}

fn error(errors::Error { name, section, meaning, .. }: errors::Error, cases: &[Case]) -> Answer {
    let (pages, functions) = (errors::instructions(name), errors::functions(name));

    let about: Vec<_> = remarks::all().filter(|it| it.text.contains(&format!("`{name}`"))).map(|it| it.slug).collect();
    let cited = terms(section.map(|section| (section.to_string(), section.url())));
    Answer::new(name, [text(meaning)])
        .with("Thrown by", [Block::Text(pages.iter().map(|page| page.section.title).collect::<Vec<_>>().join(", "))])
        .with("In the model", summaries(functions))
        .with("Cases that end with it", listing(cases.iter().filter(|case| errors::uncaught(case) == Some(name))))
        .with("Remarks", [Block::Text(about.join(", "))])
        .with("Citations", cited)
}

fn remark(remark: Remark, cases: &[Case]) -> Answer {
    Answer::new(remark.slug, [text(remark.title), text(remark.text)])
        .with("Cases", listing(cases.iter().filter(|case| remark.has(case))))
}
