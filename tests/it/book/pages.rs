//! The book in a browser, opened from disk.

use super::site::FILES;
use crate::step::browser::Browser;
use std::path::Path;

/// A browser at `page` of a book in a folder of its own, and the address of that folder.
fn open(page: &str) -> Option<(Browser, String)> {
    static FOLDER: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("book");
        for (path, text) in FILES.iter().map(|(path, text)| (folder.join(path), text)) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        format!("file://{}", folder.display())
    });
    Some((Browser::open(&format!("{}/{page}", *FOLDER))?, FOLDER.clone()))
}

/// Runs a script that leaves the page, and waits for the one whose address has `part`.
fn leave(browser: &mut Browser, script: &str, part: &str) {
    browser.evaluate(&format!("void setTimeout(() => {script})"));
    let has_arrived = format!("document.readyState === 'complete' && location.href.includes({part:?})");
    assert!((0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        browser.evaluate(&has_arrived) == true
    }));
}

#[test]
fn a_search_takes_what_traces_and_reports_print() {
    let Some((mut browser, _)) = open("index.html") else { return };
    for (query, wanted) in [
        ("java.lang.AbstractMethodError", "errors/AbstractMethodError.html"),
        ("Exception in thread \"main\" java.lang.VerifyError: Bad type", "errors/VerifyError.html"),
        ("6.5.iadd", "instructions/iadd.html"),
        ("JVMS §5.4.6", "sections/5.4.6.html"),
        ("JLS 12.4.2", "sections/jls-12.4.2.html"),
        ("0xb7", "instructions/invokespecial.html"),
        ("iload_2", "instructions/iload_n.html"),
        ("<clinit>", "initialization.html"),
        ("default method", "linking.html#part-selection--overriding-and-default-methods"),
        ("monitor-unbalanced", "remarks.html#monitor-unbalanced"),
        ("can_override", "model/linking/selection.html#can_override"),
    ] {
        browser.evaluate("results.replaceChildren(), document.querySelector('input').value = ''");
        browser.click("#search");
        browser.write(query);
        browser.wait_for("!results.hidden && results.childElementCount > 0");
        assert_eq!(browser.property("#results > *", "getAttribute('href')"), wanted, "{query}");
    }
}

#[test]
fn an_example_steps_both_ways() {
    let Some((mut browser, _)) = open("index.html") else { return };
    let current = "figure .step:not([hidden]) .caption b";
    assert_eq!(browser.text(current), "new Counter");
    (0..2).for_each(|_| browser.click("figure [data-by='1']"));
    assert!(browser.text(current).starts_with("invokespecial Counter"));
    (0..3).for_each(|_| browser.click("figure [data-by='-1']"));
    assert_eq!(browser.text(current), "new Counter");
}

#[test]
fn back_from_a_case_keeps_the_list_open_and_the_place() {
    let Some((mut browser, _)) = open("instructions/invokevirtual.html") else { return };
    let link = "document.querySelector('details.group tr:last-child a')";
    browser.click("details.group:not([open]) summary");
    let top = browser.evaluate(&format!(
        "{link}.scrollIntoView({{block: 'center'}}), Math.round({link}.getBoundingClientRect().top)"
    ));
    leave(&mut browser, &format!("{link}.click()"), "/cases/");
    leave(&mut browser, "history.back()", "invokevirtual.html");
    browser.wait_for(&format!("{link}.checkVisibility() && Math.round({link}.getBoundingClientRect().top) === {top}"));
}

#[test]
fn the_first_link_skips_to_the_text_and_a_narrow_window_does_not_scroll_sideways() {
    let Some((mut browser, root)) = open("instructions/iadd.html") else { return };
    assert_eq!(browser.property("a, button, input", "href"), format!("{root}/instructions/iadd.html#text"));
    browser.resize(390, 800);
    let chapters = FILES.keys().filter(|path| path.ends_with(".html") && !path.contains('/')).map(String::as_str);
    let others = "instructions/index instructions/invokespecial instructions/tableswitch errors/index errors/VerifyError \
        model/machine/choices sections/5.4.6 cases/selection cases/book/shapes";
    let wide = chapters.map(String::from).chain(others.split(' ').map(|it| format!("{it}.html"))).filter(|page| {
        browser.visit(&format!("{root}/{page}"));
        browser.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)");
        browser.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth") == true
    });
    super::assert_none("pages are too wide", wide);
}
