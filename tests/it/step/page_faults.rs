//! The page says what is true, and hides nothing without a way to it.

use super::page::{gutter, line, on_page, on_shop};

#[test]
fn a_map_shows_all_its_entries_and_the_table_behind_them() {
    on_page(&["Few"], |page, _| {
        page.command(&["until 6"]);
        let (keys, map) = (r#""four"|"one"|"two"|"three"|"five""#, "#objects .box.library");
        assert_eq!(page.text("#locals .contents"), r#"{"four"=4, "one"=1, "two"=2, "three"=3, "five"=5}"#);
        assert_eq!(page.text(&format!("{map} button:not(.title) span:first-child")), keys);
        page.click("#locals > .variable:last-child .name");
        assert_eq!(
            [page.text("#locals .class"), page.text("#locals .parts .name")],
            ["java.util.HashMap", &format!("{keys}|fields")]
        );
        page.click("#locals .fields .name");
        assert!(page.text("#locals .parts .parts .name").contains("table"));

        page.click(&format!("{map} .title"));
        assert_eq!(page.text("#objects .box .more"), "6 more");
        page.click("#objects .box .more");
        assert_eq!(page.count("#objects .more"), 0);
        assert!(page.text("#objects .box button").contains("[15]"));
    });
}

#[test]
fn strings_and_descriptors_are_whole() {
    on_page(&["Str"], |page, _| {
        let call = "invokestatic Str.put(ILjava/lang/String;JLjava/util/List;)V";
        let listing = page.text("#listing .instruction");
        assert!(
            listing.starts_with(r#"ldc "text/html"|astore_1|ldc "/usr/local/bin""#) && listing.contains(call),
            "{listing}"
        );
        assert_eq!(page.text("#rule .instruction").split('|').next(), Some(r#"ldc "text/html""#));
        assert_eq!(page.text("#method-name"), "Str.main([Ljava/lang/String;)V");
        page.command(&["until put", "back"]);
        assert!(page.text("#rule .instruction").starts_with(call));
    });
}

#[test]
fn a_breakpoint_that_could_never_stop_is_moved_or_refused() {
    on_shop(|page, _| {
        page.click(&gutter(33));
        assert_eq!(page.text("#source .armed"), "34");
        assert!(page.text("#status").contains("line 33 has no code"));
        for (command, culprit) in [("break 30 if dd == 1", "dd"), ("watch Shop.nope", "nope")] {
            page.command(&[command]);
            assert!(page.text("#status .alert").contains(culprit), "{command}");
        }
        assert_eq!((page.text("#source .armed"), page.count("#breakpoints .entry")), ("34".into(), 1));
        page.press("c");
        assert_eq!(line(page), "34");
    });
}

#[test]
fn assembler_text_is_its_own_source() {
    on_page(&["src/test/java/Plain.j"], |page, _| {
        assert_eq!(page.text("#source .here"), "4    iconst_2");
        page.press("ArrowRight");
        assert_eq!(line(page), "5");
        page.click(&gutter(9));
        page.press("c c");
        assert_eq!(
            [page.text("#source .here"), page.text("#locals .variable:last-child .value")],
            ["9    iload_1", "0"]
        );
    });
}

#[test]
fn output_is_live_and_an_interruption_ends_in_the_programs_code() {
    on_page(&["Tick"], |page, address| {
        page.tap("c");
        page.wait_for(
            "document.body.matches('.running') && /tick \\d+/.test(document.getElementById('output').textContent)",
        );
        (0..3).for_each(|_| page.tap("Escape"));
        page.press("Escape");
        for _ in 0..2 {
            assert_eq!(
                [page.text("#status"), page.text("#frames .item > :first-child")],
                ["Interrupted.", "Tick.main"]
            );
            assert!(["4", "5", "6"].contains(&&*line(page)));
            page.wait_for(
                "(it => Number(it.ariaValueMax) >= Number(it.ariaValueNow))(document.querySelector('canvas'))",
            );
            assert_eq!(page.text("#legend .key"), "main|exception");
            page.visit(address);
        }
    });
}

#[test]
fn each_thread_of_a_deadlock_has_its_frames_and_line() {
    on_page(&["Dead"], |page, _| {
        page.press("c");
        assert!(page.text("#status").starts_with("deadlock"));
        assert_eq!([line(page), page.text("#frames .selected > :first-child")], ["8", "Dead.main"]);
        page.wait_for_text("#last", "the end");
        assert_eq!(page.text("#legend .key"), "main|Thread-0|exception");
        page.click("[aria-controls=threads]");
        page.click("#threads .entry:nth-child(2) button");
        assert!(page.text("#thread-name").contains("Thread-0"));
        assert_eq!([line(page), page.text("#frames .selected > :first-child")], ["4", "Dead.lambda$main$0"]);
        assert!(page.text("#frames").contains("Thread.run"));
        page.press("ArrowLeft");
        assert!(page.text("#thread-name").contains("Thread-0") && page.text("#rule").contains("monitorenter"));
    });
}

#[test]
fn long_output_stacks_and_lists_are_whole_or_say_how_to_get_more() {
    on_page(&["Big"], |page, _| {
        page.command(&["until 13"]);
        assert_eq!(page.text("#output"), String::from_iter((1..=1000).map(|i| format!("line {i}\n"))));
        assert_eq!(page.text("#objects .title").matches("Big$N#").count(), 50);
        page.command(&["until 6"]);
        assert_eq!(page.text("#frames .more"), "202 more");
        page.click("#frames .more");
        assert_eq!((page.count("#frames .item"), page.count("#frames .more")), (302, 0));
        page.click("#frames .item:last-child");
        assert_eq!(line(page), "13");
    });
    on_page(&["--max-steps", "30000000", "Tick"], |page, _| {
        page.press("End");
        let is_whole = "document.querySelector('#output span').textContent.startsWith('tick 0\\n')";
        assert_eq!(page.evaluate(is_whole), false);
        page.click("#output .more");
        assert_eq!((page.evaluate(is_whole), page.count("#output .more")), (true.into(), 0));
    });
}

#[test]
fn a_program_that_reads_gets_a_box_and_the_move_goes_on() {
    on_page(&["Ask"], |page, _| {
        page.press("n n n");
        assert_eq!(
            [page.text("#status"), line(page), page.text("#output")],
            ["The program waits for input.", "6", "Name? "]
        );
        page.write(" Zoë \"Z\"");
        page.press("Enter");
        assert_eq!((line(page), page.property("#asking", "hidden")), ("7".into(), true.into()));
        page.press("c");
        page.write("41");
        page.press("Enter");
        let whole = "Name?  Zoë \"Z\"\nAge? 41\nHi  Zoë \"Z\" 42\n";
        assert_eq!(page.text("#output"), whole);
        page.press("Home c");
        assert_eq!([page.text("#status"), page.text("#output")], ["The program has exited with status 0.", whole]);
    });
    on_page(&["Ask"], |page, _| {
        page.press("c");
        page.click("#end-input");
        assert!(page.text("#output .alert").contains("No line found"));
    });
}

#[test]
fn the_move_and_the_rule_follow_the_selection() {
    on_shop(|page, _| {
        page.command(&["break fib if n == 1", "continue", "delete"]);
        page.click("#frames .item:last-child");
        assert_eq!([line(page), page.text("#rule .instruction")], ["30", "invokestatic Shop.fib(I)J"]);
        page.press("n");
        assert_eq!((line(page), page.count("#frames .item")), ("31".into(), 1));

        page.command(&["until 40", "thread main"]);
        assert_eq!([line(page), page.text("#rule .instruction")], ["45", "invokevirtual java/lang/Thread.join()V"]);
        page.press("s");
        assert_eq!([line(page), page.text("#thread-name")], ["46", "thread 1 “main”"]);
    });
}

#[test]
fn a_double_click_a_reload_a_second_tab_and_the_keys() {
    on_shop(|page, address| {
        page.click_at(&gutter(28), 0.5, 2);
        assert_eq!(page.text("#breakpoints code"), "1  Shop.java:28");

        page.press("l");
        page.click("[aria-controls=classes]");
        page.click("#locals .name");
        page.visit(address);
        assert_eq!(page.property("#grain", "value"), "line");
        assert_eq!(
            [page.text("#tabs [aria-selected=true]"), page.text("#locals .class")],
            ["Classes", "java.lang.String[]"]
        );

        let first = page.tab.clone();
        page.open_tab(address);
        page.press("c");
        page.tab = first;
        page.wait_for_text("#source .here .gutter", "28");
        page.press("ArrowRight");

        page.press("? ArrowRight c");
        assert_eq!((page.property("#keys", "open"), line(page)), (true.into(), "29".into()));
        page.click("#close-keys");
        assert_eq!(page.property("#keys", "open"), false);
        page.press("? Escape");
        page.wait_for("!document.getElementById('keys').open");
    });
}
