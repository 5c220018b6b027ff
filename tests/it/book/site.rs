//! `jvmspec book`.

use super::{assert_none, without_jdk};
use jvmspec::book::example::Way;
use jvmspec::book::instruction::{Page, Side};
use jvmspec::book::sections::Section;
use jvmspec::book::site::{Book, Files, Folder, rule_address};
use jvmspec::book::{conditions, errors, remarks};
use jvmspec::jdk::Jdk;
use jvmspec::source::SOURCE;
use jvmspec::stepper::view::Variable;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::measure(Jdk::locate(None).unwrap()).unwrap());
pub(super) static FILES: LazyLock<Files> = LazyLock::new(|| BOOK.files());

/// Each value of an attribute in a page.
fn values<'a>(html: &'a str, attribute: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(attribute).skip(1).filter_map(|rest| Some(rest.split_once('"')?.0))
}

#[test]
fn each_internal_link_leads_somewhere() {
    let pages = || FILES.iter().filter(|(path, _)| path.ends_with(".html"));
    let mut places: BTreeSet<_> = FILES.keys().cloned().collect();
    let ids = pages().flat_map(|(path, html)| values(html, " id=\"").map(move |id| format!("{path}#{id}")));
    assert_none("ids are used twice", ids.filter(|id| !places.insert(id.clone())));
    let mut linked = BTreeSet::new();
    for (path, html) in pages() {
        let (head, rest) = html.split_once("<title>").unwrap();
        assert!(head.contains(&format!("<base href=\"./{}\">", "../".repeat(path.matches('/').count()))));
        linked.extend(values(rest, " href=\"").chain(values(rest, " src=\"")));
    }
    assert_none("pages have no link to them", pages().map(|it| it.0).filter(|path| !linked.contains(path.as_str())));
    let index = FILES["search-index.js"].trim_start_matches("var BOOK_INDEX = ").trim_end_matches(";\n");
    let targets: Vec<[String; 5]> = serde_json::from_str(index).unwrap();
    let rules = Vec::from_iter(Page::all().map(|page| rule_address(page.name, &format!("6.5.{}", page.name)).unwrap()));
    linked.extend(rules.iter().map(String::as_str));
    let internal = linked.into_iter().filter(|it| !it.starts_with("https://docs.oracle.com/") && *it != "data:,");
    assert_none(
        "links lead nowhere",
        internal.chain(targets.iter().map(|it| &*it[2])).filter(|it| !places.contains(*it)),
    );
}

#[test]
fn each_instruction_leads_with_an_ordinary_example_and_has_one_of_each_condition() {
    let mut missing = Vec::new();
    for page in Page::all() {
        let (endings, html) = (BOOK.endings(page), &FILES[&format!("instructions/{}.html", page.name)]);
        let first = endings[0].1;
        missing.extend((first.way.exception().is_some() || !first.is_ordinary).then_some((page.name, "ordinary")));
        let table = html.split_once("list conditions").map_or("", |it| it.1.split("</table>").next().unwrap());
        let rows = conditions::of(page).into_iter().zip(table.split("<tr><td>").skip(1));
        missing.extend(rows.filter(|(_, row)| !row.contains("#ending-")).map(|(it, _)| (page.name, it.reason)));
    }
    assert_none("endings are on no page", missing);
}

#[test]
fn each_error_has_an_example_and_no_markdown_shows() {
    let lacks_example = |name: &&str| !FILES[&format!("errors/{name}.html")].contains("part-an-example");
    let lacking = Vec::from_iter(errors::all().map(|error| error.name).filter(lacks_example));
    assert_eq!(lacking, ["InternalError"], "no program can count on getting that one");
    let is_shown = |error: &errors::Error| {
        let mut runs = BOOK.runs.iter().filter(|run| run.case.name == error.example);
        runs.all(|run| errors::uncaught(&run.case) == Some(error.name) || run.case.body().contains(error.name))
    };
    assert_none("examples do not meet their errors", errors::all().filter(|it| !is_shown(it)).map(|it| it.name));
    let outside_code = |html: &'static str| html.split("<pre>").map(|part| part.rsplit("</pre>").next().unwrap());
    let raw =
        FILES.iter().filter(|(path, html)| path.ends_with(".html") && outside_code(html).any(|it| it.contains('`')));
    assert_none("pages show backticks", raw.map(|it| it.0));
    assert_none("remarks have no title", remarks::all().filter(|it| it.title.is_empty()).map(|it| it.slug));
}

#[test]
fn each_stack_effect_agrees_with_every_run() {
    let fits = |side: &Side, stack: &[Variable]| {
        let Side::Values(values) = side else { return None };
        let rest = stack.len().checked_sub(values.len())?;
        let has_type = |(&(_, wanted), value): (&(&str, Option<&str>), &Variable)| match wanted {
            Some(category) if category.starts_with("category") => {
                (category == "category 2") == ["long", "double"].contains(&&*value.type_name)
            }
            Some("reference") | None => true,
            Some(wanted) => wanted == value.type_name,
        };
        values.iter().zip(&stack[rest..]).all(has_type).then_some(rest)
    };
    let is_fixed = |side: &Side| matches!(side, Side::Values(all) if all.iter().all(|it| !it.0.ends_with('…')));
    let examples =
        BOOK.runs.iter().flat_map(|run| &run.examples).filter(|it| matches!(it.way, Way::Completes | Way::Jumps));
    let wrong = examples.filter(|example| {
        let (forms, before, after) =
            (Page::find(example.page).unwrap().effects(), &example.before.frame, &example.after.frame);
        let agrees = |[takes, leaves]: &[Side; 2]| {
            fits(takes, &before.stack).is_some_and(|rest| fits(leaves, &after.stack) == Some(rest))
        };
        forms.iter().flatten().all(is_fixed) && !forms.iter().any(agrees)
    });
    assert_none("effects differ from a run", wrong.map(|example| example.page).collect::<BTreeSet<_>>());
}

#[test]
fn what_is_measured_is_what_ran() {
    let run = BOOK.runs.iter().find(|run| run.case.name == "arrays/aastore_wrong_class").unwrap();
    let has = |number| run.sections.contains(&Section::find("JVMS", number).unwrap());
    assert!(has("6.5.aastore") && has("2.10") && has("4.10.1") && has("5.4.3.1"));
    assert!(!has("6.5.return") && !has("6.5.iadd") && !has("4.10.2") && !has("5.4.3.2"));
    let stops_short = BOOK.runs.iter().filter(|run| {
        run.case.name.starts_with("resolution/")
            && run.examples.iter().all(|it| it.page != "invokevirtual" || it.exception.is_some())
    });
    let selection = Section::find("JVMS", "5.4.6").unwrap();
    assert!(
        { stops_short }
            .any(|run| run.examples.iter().any(|it| it.page == "invokevirtual") && !run.sections.contains(&selection))
    );
    let raised: Vec<_> = run.raised.iter().map(|(id, name)| (SOURCE.items[*id].path, name.as_str())).collect();
    assert!(raised.contains(&("instructions/arrays.rs", "ArrayStoreException")), "{raised:?}");
}

#[test]
fn no_cell_of_the_map_is_empty_and_no_example_is_missing() {
    let map = &FILES["map.html"];
    assert!(!map.contains("<td></td>"));
    assert_eq!(map.matches("<tr><td><a href=").count(), Section::mapped().count());
    for path in ["index", "machine", "linking", "initialization", "exceptions", "threads"] {
        assert!(FILES[&format!("{path}.html")].contains("<div class=\"walk"), "{path}");
    }
}

#[test]
fn each_remark_has_a_case_and_names_only_those_that_exist() {
    let lacking = remarks::all().filter(|remark| !BOOK.runs.iter().any(|run| remark.has(&run.case)));
    assert_none("remarks have no case", lacking.map(|remark| remark.slug));
    let topics: BTreeSet<_> = BOOK.runs.iter().filter_map(|run| run.case.name.split('/').next()).collect();
    let spans = remarks::all().flat_map(|remark| remark.text.split('`').skip(1).step_by(2));
    let named = spans.filter(|span| span.split_once('/').is_some_and(|(topic, _)| topics.contains(topic)));
    assert_none("cases do not exist", named.filter(|name| !BOOK.runs.iter().any(|run| run.case.name == *name)));
}

#[test]
fn only_its_own_files_are_replaced_or_removed() {
    let root = tempfile::tempdir().unwrap();
    let (file, read) = (|path| root.path().join(path), |path| fs::read_to_string(root.path().join(path)).ok());
    let write = |files: &[(&str, &str)]| {
        let files = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
        Folder::open(root.path())?.write(&files, |path: &Path, bytes| Ok(fs::write(path, bytes)?))
    };
    fs::write(file("mine"), "mine").unwrap();
    assert!(write(&[("a", "1"), ("mine", "1")]).unwrap_err().to_string().contains("mine"));
    assert_eq!((read("a"), read(".jvmspec-book")), (None, None));
    write(&[("a", "1"), ("b", "1"), ("c", "1")]).unwrap();
    fs::write(file("c"), "edited").unwrap();
    assert!(write(&[("a", "2"), ("c", "2")]).is_err());
    write(&[("a", "2")]).unwrap();
    assert_eq!(["a", "b", "c", "mine"].map(read), [Some("2".into()), None, Some("edited".into()), Some("mine".into())]);
}

#[test]
fn without_a_jdk_or_a_folder_nothing_is_written() {
    let root = tempfile::tempdir().unwrap();
    let target = root.path().join("book");
    assert_eq!(without_jdk(&["book", "-o", target.to_str().unwrap()]).status.code(), Some(2));
    assert!(!target.exists());
    fs::write(&target, "a file").unwrap();
    let output = without_jdk(&["book", "-o", target.to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("is not a folder"));
}
