//! The model's source, cut into modules and items with their doc comments.
//!
//! The source is formatted by rustfmt, so indentation tells where an item ends. That is a hundred times quicker than
//! parsing it, which `explain` could not afford.

use crate::model::source::FILES;
use std::sync::LazyLock;

/// The source of the model that this binary runs.
pub static SOURCE: LazyLock<Source> = LazyLock::new(|| Source::read(FILES));

/// What the rule `function` for a `section` of the JVMS says, in Markdown without links. Each paragraph is one line.
pub fn rule_text(function: &str, section: &str) -> Option<String> {
    Some(unwrapped(&SOURCE.rule(function, section)?.doc.text))
}

/// Markdown without links, and with each paragraph, item of a list or row of a table on one line.
pub(crate) fn unwrapped(markdown: &str) -> String {
    let mut text = String::new();
    for line in markdown.lines() {
        let is_numbered = line.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
        let starts_block = line.is_empty() || line.starts_with("- ") || line.starts_with('|') || is_numbered;
        if !text.is_empty() {
            text.push(if starts_block || text.ends_with('\n') { '\n' } else { ' ' });
        }
        text += line.trim_start();
    }
    let mut parts = text.split("`](");
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |text, part| format!("{text}`]{}", part.split_once(')').map_or(part, |it| it.1)));
    let linked = text.split("[`").enumerate();
    linked.map(|(i, part)| if i == 0 { part.into() } else { format!("`{}", part.replacen("`]", "`", 1)) }).collect()
}

/// All files and their items.
#[derive(Debug, Default)]
pub struct Source {
    /// The files, in the order of their paths.
    pub modules: Vec<Module>,
    /// The items of all files, in the same order.
    pub items: Vec<Item>,
}

/// One file.
#[derive(Debug)]
pub struct Module {
    /// Its path under `spec/src/`.
    pub path: &'static str,
    /// Its opening comment.
    pub doc: Doc,
}

/// A doc comment.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Doc {
    /// Its Markdown, without the citations.
    pub text: String,
    /// The sections that it cites, each in the form `JVMS §6.5.idiv`.
    pub citations: Vec<&'static str>,
}

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A function or method.
    Function,
    /// A struct, enum, trait or alias.
    Type,
    /// A constant or static.
    Constant,
    /// A macro, or a use of one.
    Macro,
}

/// A function, type or constant.
#[derive(Debug)]
pub struct Item {
    /// Its place in [`Source::items`].
    pub id: usize,
    /// The path of its file under `spec/src/`.
    pub path: &'static str,
    /// The number of the first line of its code.
    pub line: usize,
    /// What it is.
    pub kind: Kind,
    /// Its name, without any `r#`.
    pub name: &'static str,
    /// The type in whose `impl` it is.
    pub owner: Option<&'static str>,
    /// Whether that `impl` is of a trait.
    pub of_trait: bool,
    /// Its doc comment.
    pub doc: Doc,
    /// Its code as it stands in the file, after its comment and attributes.
    pub text: &'static str,
}

impl Source {
    /// Reads files, each given by its path and text.
    pub fn read(files: &[(&'static str, &'static str)]) -> Source {
        let mut source = Source::default();
        files.iter().for_each(|&(path, text)| source.add(path, text));
        source
    }

    fn add(&mut self, path: &'static str, text: &'static str) {
        let opening = text.lines().map_while(|line| line.strip_prefix("//!"));
        self.modules.push(Module { path, doc: Doc::of(opening) });
        let mut lines = text.lines().zip(1..).take_while(|&(line, _)| line != "#[cfg(test)]").peekable();
        let (mut comment, mut block) = (Vec::new(), None);
        while let Some((first, line)) = lines.next() {
            let code = first.trim_start();
            if let Some(doc) = code.strip_prefix("///") {
                comment.push(doc);
            } else if first.starts_with("impl") && first.ends_with('{') {
                block = Some(implemented(first));
                comment.clear();
            } else if first == "}" {
                block = None;
            } else if !code.is_empty() && !code.starts_with(['#', '/']) {
                let mut last = first;
                while let Some((next, _)) = lines.next_if(|(next, _)| continues(next, indent(first))) {
                    last = if next.is_empty() { last } else { next };
                }
                let doc = Doc::of(comment.drain(..));
                let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
                let text = &text[offset(first)..offset(last) + last.len()];
                let (id, owner, of_trait) = (self.items.len(), block.map(|it| it.0), block.is_some_and(|it| it.1));
                let item = |(kind, name)| Item { id, path, line, kind, name, owner, of_trait, doc, text };
                self.items.extend(declared(code).map(item));
            }
        }
    }

    /// The file with this path.
    pub fn module(&self, path: &str) -> Option<&Module> {
        self.modules.iter().find(|module| module.path == path)
    }

    /// The items of one file.
    pub fn items_of<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a Item> {
        self.items.iter().filter(move |item| item.path == path)
    }

    /// The function that `Action::rule` means by this name and section.
    pub fn rule(&self, function: &str, section: &str) -> Option<&Item> {
        let folders: &[&str] =
            if section.starts_with("6.") { &["instructions/"] } else { &["step/", "linking/", "intrinsics/"] };
        let is_there = |item: &Item| item.owner.is_none() && folders.iter().any(|folder| item.path.starts_with(folder));
        self.items.iter().find(|item| item.name == function && is_there(item))
    }

    /// The item that has a line of a file. The file is named as the compiler does, with any folders before `src/`.
    pub fn at(&self, file: &str, line: usize) -> Option<&Item> {
        let (package, path) = file.rsplit_once("src/")?;
        let has_line = |item: &Item| (item.line..item.line + item.text.lines().count()).contains(&line);
        self.items.iter().find(|item| !package.is_empty() && item.path == path && has_line(item))
    }
}

impl Doc {
    fn of(lines: impl Iterator<Item = &'static str>) -> Doc {
        let mut doc = Doc::default();
        for line in lines.map(|line| line.strip_prefix(' ').unwrap_or(line)) {
            let parts = line.split(',').map(str::trim).filter(|part| !part.is_empty());
            if line.starts_with('J') && parts.clone().all(is_citation) {
                doc.citations.extend(parts);
            } else {
                doc.text.extend([line, "\n"]);
            }
        }
        doc.text.truncate(doc.text.trim_end().len());
        doc
    }

    /// Its first sentence, on one line.
    pub fn summary(&self) -> String {
        let paragraph = self.text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.find(". ").map_or(paragraph.clone(), |end| paragraph[..=end].into())
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.id == other.id
    }
}

impl Item {
    /// The doc comment of the field or variant whose line starts with `start`.
    pub fn comment_of(&self, start: &str) -> String {
        let before: Vec<_> = self.text.lines().map(str::trim).take_while(|line| !line.starts_with(start)).collect();
        let first = before.iter().rposition(|line| !line.starts_with("///")).map_or(0, |last| last + 1);
        Doc::of(before[first..].iter().map(|line| &line["///".len()..])).text
    }

    /// Its name with that of its type, such as `State::raise`.
    pub fn title(&self) -> String {
        self.owner.map_or(self.name.into(), |owner| format!("{owner}::{}", self.name))
    }

    /// Its code for a reader: at the left margin, and without what only matters to the compiler.
    pub fn code(&self) -> String {
        let margin = indent(self.text);
        let is_noise = |line: &str| line.trim_start().starts_with("#[") || line.trim() == "cold_path();";
        let lines = self.text.lines().filter(|line| !is_noise(line)).map(|line| &line[margin.min(indent(line))..]);
        lines.collect::<Vec<_>>().join("\n").replace("pub(crate) ", "").replace("pub(crate) ", "")
    }
}

fn is_citation(text: &str) -> bool {
    let number = text.strip_prefix("JVMS §").or(text.strip_prefix("JLS §"));
    number.is_some_and(|number| !number.contains(' ') && !number.ends_with('.'))
}

/// How many spaces a line starts with.
pub(crate) fn indent(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

/// Whether `line` still belongs to an item that began at `margin`.
pub(crate) fn continues(line: &str, margin: usize) -> bool {
    let closes = || line[margin..].starts_with(['}', ')', ']', '{', '>']) || line[margin..].starts_with("where");
    line.is_empty() || indent(line) > margin || (indent(line) == margin && closes())
}

/// The identifier that `text` starts with.
pub(crate) fn identifier(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// The type that an `impl` line is for, and whether it implements a trait.
fn implemented(line: &'static str) -> (&'static str, bool) {
    match line.split_once(" for ") {
        Some((_, name)) => (identifier(name.trim_start_matches(['&', '(', '['])), true),
        None if line.starts_with("impl<") => (identifier(line.split_once("> ").map_or(line, |it| it.1)), false),
        None => (identifier(&line["impl ".len()..]), false),
    }
}

/// What a line declares, unless that is only an import or a module.
fn declared(line: &'static str) -> Option<(Kind, &'static str)> {
    let mut words = line.split(' ').skip_while(|word| word.starts_with("pub"));
    let (keyword, name) = match (words.next()?, words.next()?) {
        ("const", "fn") => ("fn", words.next()?),
        pair => pair,
    };
    let kind = match keyword {
        "fn" => Kind::Function,
        "struct" | "enum" | "trait" | "type" => Kind::Type,
        "const" | "static" => Kind::Constant,
        "macro_rules!" => Kind::Macro,
        _ if keyword.ends_with('!') => return Some((Kind::Macro, keyword)),
        _ => return None,
    };
    Some((kind, identifier(name.trim_start_matches("r#"))))
}
