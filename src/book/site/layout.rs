//! What surrounds the text of each page: the table of contents, the search box, and the links to its neighbours.

use super::Page;
use super::markup::{escape, join, link};

/// Each page as a whole file, with its path. The first page of a chapter stands for it.
pub(super) fn lay_out(chapters: &[Vec<Page>]) -> Vec<(String, String)> {
    let listed: Vec<_> = chapters.iter().flatten().filter(|page| page.listed).collect();
    let pages = chapters.iter().flat_map(|chapter| chapter.iter().map(move |page| (&chapter[0], page)));
    let whole = |(lead, page): (&Page, &Page)| {
        let place = listed.iter().position(|other| other.path == page.path);
        let neighbour = |relation: &str, offset| {
            let other = place.and_then(|place| listed.get(place.checked_add_signed(offset)?));
            join(other, |it| format!("<a rel=\"{relation}\" href=\"{}\">{}</a>", it.path, escape(&it.title)))
        };
        let above = if lead.path == page.path { String::new() } else { link(&lead.path, &escape(&lead.title)) };
        let html = format!(
            include_str!("page/page.html"),
            root = format_args!("./{}", "../".repeat(page.path.matches('/').count())),
            path = page.path,
            title = escape(&page.title),
            contents = contents(chapters, lead, page),
            above = above,
            parts = parts(page),
            body = page.body,
            neighbours = neighbour("prev", -1) + &neighbour("next", 1),
            version = env!("CARGO_PKG_VERSION"),
        );
        (page.path.clone(), html)
    };
    pages.map(whole).collect()
}

/// Links to the parts of a page, if it has many.
fn parts(page: &Page) -> String {
    let headings =
        page.body.split("<h2 id=\"").skip(1).filter_map(|rest| rest.split_once("</h2>")?.0.split_once("\">"));
    let links: Vec<_> = headings.map(|(id, heading)| link(&format!("{}#{id}", page.path), heading)).collect();
    if links.len() < 4 { String::new() } else { format!("<p class=\"names parts\">{}</p>", links.join(" ")) }
}

/// The chapters, and the pages of the one that starts with `lead`.
fn contents(chapters: &[Vec<Page>], lead: &Page, current: &Page) -> String {
    let line = |page: &Page| {
        let mark = if page.path == current.path { " aria-current=\"page\"" } else { "" };
        format!("<a href=\"{}\"{mark}>{}</a>", page.path, escape(&page.title))
    };
    join(chapters, |chapter| {
        let open = chapter[1..].iter().filter(|page| page.listed && chapter[0].path == lead.path);
        let pages = join(open, |page| format!("<li>{}</li>", line(page)));
        let class = if lead.path.starts_with("instructions/") { " class=\"mnemonics\"" } else { "" };
        let pages = if pages.is_empty() { pages } else { format!("<ul{class}>{pages}</ul>") };
        format!("<li>{}{pages}</li>", line(&chapter[0]))
    })
}
