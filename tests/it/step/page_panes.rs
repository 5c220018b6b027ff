//! What people expect of a debugger's window.

use super::browser::Browser;
use super::jdk_25;
use super::page::{gutter, line, on_page, on_shop};

fn width(page: &mut Browser, selector: &str) -> i64 {
    page.property(selector, "offsetWidth").as_i64().unwrap()
}

#[test]
fn panes_resize_maximize_and_fit_a_phone() {
    on_shop(|page, address| {
        let before = width(page, "#source-pane");
        page.drag("#upper > .divider", 100.0);
        page.visit(address);
        assert!((width(page, "#source-pane") - before - 100).abs() <= 2);
        page.click_at("#rule-pane .maximize", 0.5, 1);
        assert!(width(page, "#rule-pane") > 1200);
        page.click_at("#rule-pane .maximize", 0.5, 1);
        assert!(width(page, "#rule-pane") < 600);

        let labels = page.text("#moves button");
        assert_eq!(std::collections::BTreeSet::from_iter(labels.split('|')).len(), 8, "{labels}");
        page.resize(390, 800);
        page.click(&gutter(34));
        page.click("[data-key=c]");
        page.click("#locals > .variable:last-child .name");
        page.click("[aria-controls=log]");
        page.click("[data-key=ArrowLeft]");
        assert_eq!(line(page), "32");
        assert_eq!(page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    });
}

#[test]
fn a_file_takes_breakpoints_before_its_class_is_loaded() {
    on_page(&["app.Bank"], |page, _| {
        page.click("[aria-controls=files]");
        page.wait_for_text("#file-list", "app/Bank.java");
        page.click("#file-filter");
        page.enter("fee");
        assert_eq!(page.text("#file-list .item"), "app/util/Fees.java");
        page.click("#file-list .item");
        page.click(&gutter(5));
        assert_eq!([page.text("#source .armed"), line(page)], ["5", ""]);
        page.press("c");
        assert_eq!([page.text("#source-name"), line(page)], ["app/util/Fees.java", "5"]);
        page.press("f");
        assert_eq!([page.text("#source-name"), line(page)], ["app/Bank.java", "13"]);
    });
}

#[test]
fn the_box_completes_and_steps_count_from_main() {
    on_shop(|page, _| {
        assert_eq!(page.property("#step", "value"), "0");
        page.press("ArrowRight ArrowRight /");
        assert_eq!(page.property("#step", "value"), "2");
        page.write("until Shop.");
        page.wait_for_text("#completions", "Shop.share");
        page.write("f");
        page.press("Tab");
        page.wait_for("document.getElementById('command').value === 'until Shop.fib'");
        page.press("Enter Escape");
        assert_eq!(line(page), "22");
        page.wait_for_text("#last", "main + ");
    });
}

#[test]
fn an_exception_is_seen_from_raised_to_caught() {
    let phases = |page: &mut Browser, count| {
        let next = |_| {
            let phase = page.text("#status b.phase");
            page.press("ArrowRight");
            phase
        };
        let mut seen = Vec::from_iter((0..count).map(next));
        seen.dedup();
        seen.join(" ")
    };
    on_shop(|page, _| {
        page.command(&["catch", "continue"]);
        assert_eq!(phases(page, 7), "raised building thrown caught ");
    });
    on_page(&["app.Bank"], |page, _| {
        page.command(&["until 15"]);
        assert_eq!(phases(page, 10), " building  thrown caught ");
    });
}

/// The book's own tests find each rule's address in it, since making it takes long.
#[test]
fn a_rule_links_to_the_book() {
    on_shop(|page, address| {
        let root = address.replace("?token=", "");
        assert_eq!(page.property("#rule a", "href"), format!("{root}/book/instructions/bipush.html"));
    });
}

#[test]
fn a_step_into_the_library_shows_the_source_of_jdk_25() {
    let Some(jdk) = jdk_25() else { return };
    on_page(&["--jdk", jdk.home.to_str().unwrap(), "Few"], |page, _| {
        page.press("n");
        page.command(&["enter java.util"]);
        page.press("s");
        assert_eq!(page.text("#source-name"), "java/util/HashMap.java");
        assert!(page.text("#source .here").contains("return putVal(hash(key), key, value, false, true);"));
        page.press("s");
        assert!(page.text("#source .here").contains("key.hashCode()"));
        page.press("f f");
        assert_eq!([page.text("#source-name"), line(page)], ["Few.java", "5"]);
    });
}
