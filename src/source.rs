//! The model's source, cut into modules and items with their doc comments.

use crate::model::source::FILES;
use rayon::prelude::*;
use std::sync::LazyLock;
use syn::spanned::Spanned;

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
    /// The trait that declares it, or the type in whose `impl` it is.
    pub owner: Option<&'static str>,
    /// Whether that `impl` is of a trait.
    pub of_trait: bool,
    /// Its doc comment.
    pub doc: Doc,
    /// The name and comment of each of its variants, if it is an enum.
    pub variants: Vec<(&'static str, Doc)>,
    /// Its code as it stands in the file, after its comment and attributes.
    pub text: &'static str,
}

impl Source {
    /// Reads files, each given by its path and text.
    pub fn read(files: &[(&'static str, &'static str)]) -> Source {
        let read = |&(path, text): &(&'static str, &'static str)| File { path, text, items: Vec::new() }.read();
        let (modules, items): (Vec<_>, Vec<_>) = files.par_iter().map(read).unzip();
        Source { modules, items: items.into_iter().flatten().enumerate().map(|(id, it)| Item { id, ..it }).collect() }
    }

    /// The file with this path.
    pub fn module(&self, path: &str) -> Option<&Module> {
        self.modules.iter().find(|module| module.path == path)
    }

    /// The item with this [title](Item::title) in the file or folder `within`.
    pub fn find(&self, title: &str, within: &str) -> Option<&Item> {
        let name = title.rsplit("::").next()?;
        self.items.iter().find(|item| item.name == name && item.path.starts_with(within) && item.title() == title)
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

/// One file, while it is read.
struct File {
    path: &'static str,
    text: &'static str,
    items: Vec<Item>,
}

/// A type or trait, and whether its `impl` is of a trait.
type Owner = Option<(&'static str, bool)>;

impl File {
    fn read(mut self) -> (Module, Vec<Item>) {
        let file = syn::parse_file(self.text).expect("the model is Rust");
        file.items.iter().for_each(|item| self.item(item));
        (Module { path: self.path, doc: self.doc(&file.attrs) }, self.items)
    }

    fn at(&self, syntax: &impl Spanned) -> &'static str {
        &self.text[syntax.span().byte_range()]
    }

    fn doc(&self, attributes: &[syn::Attribute]) -> Doc {
        Doc::of(attributes.iter().filter(|it| it.path().is_ident("doc")).map(|it| &self.at(&it.pound_token)[3..]))
    }

    fn item(&mut self, item: &syn::Item) {
        use syn::Item::*;
        match item {
            Fn(it) => self.add(Kind::Function, &it.sig.ident, None, &it.attrs, &it.block.brace_token.span.close()),
            Struct(it) => self.add(Kind::Type, &it.ident, None, &it.attrs, it),
            Type(it) => self.add(Kind::Type, &it.ident, None, &it.attrs, it),
            Const(it) => self.add(Kind::Constant, &it.ident, None, &it.attrs, it),
            Static(it) => self.add(Kind::Constant, &it.ident, None, &it.attrs, it),
            Macro(it) => {
                let name = it.ident.as_ref().map_or(it.mac.path.span(), Spanned::span);
                self.add(Kind::Macro, &name, None, &it.attrs, it);
            }
            Enum(it) => {
                self.add(Kind::Type, &it.ident, None, &it.attrs, it);
                let variants = it.variants.iter().map(|each| (self.at(&each.ident), self.doc(&each.attrs))).collect();
                self.items.last_mut().expect("it has just been added").variants = variants;
            }
            Trait(it) => {
                self.add(Kind::Type, &it.ident, None, &it.attrs, &it.brace_token.span.open());
                let owner = Some((self.at(&it.ident), false));
                for member in &it.items {
                    if let syn::TraitItem::Fn(it) = member {
                        self.add(Kind::Function, &it.sig.ident, owner, &it.attrs, it);
                    }
                }
            }
            Impl(it) => self.members(it),
            _ => {}
        }
    }

    fn members(&mut self, block: &syn::ItemImpl) {
        let name = identifier(self.at(&block.self_ty).trim_start_matches(['&', '(', '[']));
        let owner = Some((name, block.trait_.is_some()));
        for member in &block.items {
            match member {
                syn::ImplItem::Fn(it) => {
                    self.add(Kind::Function, &it.sig.ident, owner, &it.attrs, &it.block.brace_token.span.close())
                }
                syn::ImplItem::Const(it) => self.add(Kind::Constant, &it.ident, owner, &it.attrs, it),
                _ => {}
            }
        }
    }

    /// Adds the item whose code runs from the line of its `name` to the end of `last`.
    fn add(
        &mut self,
        kind: Kind,
        name: &impl Spanned,
        owner: Owner,
        attributes: &[syn::Attribute],
        last: &impl Spanned,
    ) {
        let (path, place) = (self.path, name.span());
        let start = self.text[..place.byte_range().start].rfind('\n').map_or(0, |end| end + 1);
        self.items.push(Item {
            id: 0,
            path,
            line: place.start().line,
            kind,
            name: self.at(name).trim_start_matches("r#"),
            owner: owner.map(|it| it.0),
            of_trait: owner.is_some_and(|it| it.1),
            doc: self.doc(attributes),
            variants: Vec::new(),
            text: &self.text[start..last.span().byte_range().end],
        });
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
        let is_outside_code = |&end: &usize| paragraph[..end].matches('`').count().is_multiple_of(2);
        let end = paragraph.match_indices(". ").map(|it| it.0).find(is_outside_code);
        end.map_or(paragraph.clone(), |end| paragraph[..=end].into())
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.id == other.id
    }
}

impl Item {
    /// The comment of its variant with this name.
    pub fn variant(&self, name: &str) -> Option<&Doc> {
        self.variants.iter().find(|variant| variant.0 == name).map(|variant| &variant.1)
    }

    /// The pattern and the whole of each arm of the first `match` that is a statement of this function.
    pub fn arms(&self) -> Vec<(&'static str, &'static str)> {
        let statements = syn::parse_str::<syn::ItemFn>(self.text).map_or(Vec::new(), |it| it.block.stmts);
        let arms = statements.into_iter().find_map(|statement| match statement {
            syn::Stmt::Expr(syn::Expr::Match(it), _) => Some(it.arms),
            _ => None,
        });
        let text = |span: proc_macro2::Span| &self.text[span.byte_range()];
        arms.iter().flatten().map(|arm| (text(arm.pat.span()), text(arm.span()))).collect()
    }

    /// Its name with that of its type, such as `Machine::raise`.
    pub fn title(&self) -> String {
        self.owner.map_or(self.name.into(), |owner| format!("{owner}::{}", self.name))
    }

    /// Its code for a reader: at the left margin, and without what only matters to the compiler.
    pub fn code(&self) -> String {
        let margin = indent(self.text);
        let is_noise = |line: &str| line.trim_start().starts_with("#[");
        let lines = self.text.lines().filter(|line| !is_noise(line)).map(|line| &line[margin.min(indent(line))..]);
        let code = lines.collect::<Vec<_>>().join("\n").replace("pub(crate) ", "").replace("pub(super) ", "");
        if code.ends_with('{') { code + " … }" } else { code }
    }
}

fn is_citation(text: &str) -> bool {
    let number = text.strip_prefix("JVMS §").or(text.strip_prefix("JLS §"));
    number.is_some_and(|number| !number.contains(' ') && !number.ends_with('.'))
}

/// How many spaces a line starts with.
fn indent(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

/// The identifier that `text` starts with.
pub(crate) fn identifier(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())]
}
