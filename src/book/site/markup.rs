//! Text, Markdown and code as HTML, and the address of everything that can be linked to.

use super::Book;
use crate::book::instruction::Page;
use crate::book::sections::{Section, mentions};
use crate::book::tokens::{Class, Language, tokens};
use crate::book::{calls, errors, remarks};
use crate::source::{Item, Kind, SOURCE};
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use std::fmt::Write;

pub(super) fn escape(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("a string takes any text");
    html
}

/// What `show` makes of each of `things`, one after another.
pub(super) fn join<T>(things: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    things.into_iter().map(show).collect()
}

pub(super) fn link(address: &str, html: &str) -> String {
    format!("<a href=\"{}\">{html}</a>", escape(address))
}

/// `html` in an element, which is given by its opening tag without the brackets. Without `html` it is nothing.
pub(super) fn wrap(tag: &str, html: String) -> String {
    if html.is_empty() { html } else { format!("<{tag}>{html}</{}>", tag.split(' ').next().unwrap_or(tag)) }
}

/// The name of the place of a heading on its page.
pub(super) fn part_id(heading: &str) -> String {
    format!("part-{}", heading.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

/// `html` under a heading. Without `html` it is nothing.
pub(super) fn part(heading: &str, html: String) -> String {
    if html.is_empty() { html } else { format!("<h2 id=\"{}\">{heading}</h2>\n{html}\n", part_id(heading)) }
}

/// A table whose cells are HTML. Without rows it is nothing.
pub(super) fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = join(rows, |row| format!("<tr>{}</tr>\n", join(row, |cell| format!("<td>{cell}</td>"))));
    let head = join(heads, |head| format!("<th>{head}</th>"));
    if rows.is_empty() { rows } else { format!("<table class=\"list\"><thead><tr>{head}</tr></thead>\n{rows}</table>") }
}

/// The page of a file of the model.
pub(super) fn module_address(path: &str) -> String {
    format!("model/{}.html", path.trim_end_matches(".rs"))
}

/// The instruction page that `item` is the rule of.
pub(super) fn page_of(item: &Item) -> Option<Page> {
    item.path.starts_with("instructions/").then(|| Page::find(item.name))?.filter(|page| page.rule == item)
}

/// The name of the place of `item` on the page of its file.
pub(super) fn anchor(item: &Item) -> String {
    let name = item.title().replace("::", ".").replace('!', "-use");
    let same = |other: &&Item| other.name == item.name && other.owner == item.owner;
    let earlier = SOURCE.items[..item.id].iter().rev().take_while(|other| other.path == item.path).filter(same).count();
    if earlier == 0 { name } else { format!("{name}-{earlier}") }
}

pub(super) fn item_address(item: &Item) -> String {
    page_of(item)
        .map_or_else(|| format!("{}#{}", module_address(item.path), anchor(item)), |it| section_address(it.section))
}

pub(super) fn item_link(item: &Item) -> String {
    link(&item_address(item), &format!("<code>{}</code>", escape(&item.title())))
}

/// The page of the book about a section.
pub(super) fn section_address(section: Section) -> String {
    let prefix = if section.spec == "JLS" { "jls-" } else { "" };
    section
        .page()
        .map_or(format!("sections/{prefix}{}.html", section.number), |page| format!("instructions/{page}.html"))
}

pub(super) fn page_link(page: Page) -> String {
    link(&section_address(page.section), &format!("<code>{}</code>", escape(page.section.title)))
}

pub(super) fn remark_link(slug: &str) -> String {
    link(&format!("remarks.html#{slug}"), &format!("<code>{}</code>", escape(slug)))
}

/// Remarks by their titles.
pub(super) fn remark_list(remarks: impl Iterator<Item = remarks::Remark>) -> String {
    wrap("ul", join(remarks, |it| wrap("li", link(&format!("remarks.html#{}", it.slug), &escape(&plain(it.title))))))
}

/// A box with a value or a name, and a note under that.
pub(super) fn cell(text: &str, note: &str) -> String {
    format!("<span class=\"cell\">{}{}</span>", escape(text), wrap("small", escape(note)))
}

/// A link to the page of an error, if it has one.
pub(super) fn error_link(name: &str) -> String {
    let html = format!("<code>{}</code>", escape(name));
    if errors::all().any(|error| error.name == name) { link(&format!("errors/{name}.html"), &html) } else { html }
}

pub(super) fn case_link(name: &str) -> String {
    link(&format!("cases/{name}.html"), &format!("<code>{}</code>", escape(name).replace('/', "/<wbr>")))
}

/// A link to the official text of a section.
pub(super) fn official(section: Section) -> String {
    format!("<p><a class=\"official\" href=\"{}\">The official text of {section}</a></p>", section.url())
}

fn citation(section: Section, text: &str) -> String {
    format!(
        "<a class=\"cites\" href=\"{}\" title=\"{}\">{}</a>",
        section_address(section),
        escape(section.title),
        escape(text)
    )
}

/// A line of links to the pages of some sections.
pub(super) fn citations(sections: impl IntoIterator<Item = Section>) -> String {
    wrap("p class=\"citations\"", join(sections, |section| citation(section, &section.to_string()) + " "))
}

/// Text, with each section that it mentions linked to its page.
fn prose(text: &str) -> String {
    let (mut html, mut done) = (String::new(), 0);
    for (range, section) in mentions(text).into_iter().filter_map(|(range, section)| Some((range, section?))) {
        html += &(escape(&text[done..range.start]) + &citation(section, &text[range.clone()]));
        done = range.end;
    }
    html + &escape(&text[done..])
}

/// The words of some Markdown, on one line.
pub(super) fn plain(markdown: &str) -> String {
    let markdown = crate::source::unwrapped(markdown);
    let words = join(Parser::new_ext(&markdown, Options::ENABLE_TABLES), |event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => String::new(),
        Event::End(_) | Event::SoftBreak => " ".into(),
        _ => String::new(),
    });
    words.split_whitespace().filter(|word| !word.starts_with("{{")).collect::<Vec<_>>().join(" ")
}

/// A block of coloured code. If it is a part of an item, the names in it lead to their own entries.
pub(super) fn code(code: &str, language: Language, within: Option<&Item>) -> String {
    let mut html = String::new();
    for (at, token, class) in tokens(code, language) {
        let (before, after) = (&code[..at], &code[at + token.len()..]);
        let starts_line = || before.trim_end_matches(' ').ends_with('\n') || before.is_empty();
        let address = match (class, within) {
            (Class::Word, Some(within)) => calls::target(within, before, token, after).map(item_address),
            (Class::Word, None) if language == Language::Assembly && starts_line() => {
                Page::find(token).map(|page| section_address(page.section))
            }
            _ => None,
        };
        let style = match class {
            Class::Comment => "c",
            Class::Text => "s",
            Class::Number => "n",
            Class::Keyword => "k",
            Class::Word if language == Language::Assembly && address.is_none() => "",
            Class::Word if token.starts_with(char::is_uppercase) => "t",
            Class::Word if address.is_some() || before.ends_with("fn ") => "f",
            Class::Word | Class::Other => "",
        };
        let text = if class == Class::Comment { prose(token) } else { escape(token) };
        let _ = match address {
            Some(address) => write!(html, "<a class=\"{style}\" href=\"{address}\">{text}</a>"),
            None if style.is_empty() => write!(html, "{text}"),
            None => write!(html, "<span class=\"{style}\">{text}</span>"),
        };
    }
    format!("<pre><code>{html}</code></pre>\n")
}

impl Book {
    /// A piece of code in a sentence. The name of a case, a remark, an instruction or an error leads there.
    fn code_span(&self, text: &str) -> String {
        let html = format!("<code>{}</code>", escape(text));
        if text == "notes/remarks.md" {
            link("remarks.html", "The chapter of remarks")
        } else if text.contains('/') && self.runs.iter().any(|run| run.case.name == text) {
            case_link(text)
        } else if text.contains('-') && remarks::all().any(|remark| remark.slug == text) {
            remark_link(text)
        } else if let Some(page) = Page::find(text) {
            link(&section_address(page.section), &html)
        } else if text.ends_with("Error") || text.ends_with("Exception") {
            error_link(text)
        } else {
            html
        }
    }

    /// Markdown as it is meant in the model's file `from`. Links name items as they do for rustdoc.
    pub(super) fn markdown(&self, text: &str, from: &str) -> String {
        let address = |path: &str| {
            let module = SOURCE.module(&format!("{}/mod.rs", path.trim_start_matches("crate::").replace("::", "/")));
            let item = || calls::named(path, from).filter(|item| item.kind != Kind::Macro).map(item_address);
            module.map(|module| module_address(module.path)).or_else(item)
        };
        let by_name = |link: BrokenLink| Some((link.reference.trim_matches('`').to_owned().into(), "".into()));
        let parser = Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(by_name));
        let (mut closing, mut in_block) = (None, false);
        let events = pulldown_cmark::TextMergeStream::new(parser).map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                let found = match &*dest_url {
                    page if page.contains(".html") => Some(page.into()),
                    manual if manual.contains(".md") => None,
                    path => address(path),
                };
                closing = Some(if found.is_some() { "</a>" } else { "" });
                Event::InlineHtml(join(found, |address| format!("<a href=\"{}\">", escape(&address))).into())
            }
            Event::End(TagEnd::Link) => Event::InlineHtml(closing.take().unwrap_or_default().into()),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                in_block = !in_block;
                event
            }
            Event::Code(text) if closing.is_none() => Event::InlineHtml(self.code_span(&text).into()),
            Event::Text(text) if closing.is_none() && !in_block => Event::InlineHtml(prose(&text).into()),
            Event::Start(Tag::Table(_)) => Event::Html("<div class=\"wide\"><table>".into()),
            Event::End(TagEnd::Table) => Event::Html("</tbody></table></div>".into()),
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            event => event,
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        html
    }

    /// One paragraph of [Markdown](Self::markdown), without an element around it.
    pub(super) fn inline(&self, text: &str, from: &str) -> String {
        self.markdown(text, from).trim_end().trim_start_matches("<p>").trim_end_matches("</p>").into()
    }
}
