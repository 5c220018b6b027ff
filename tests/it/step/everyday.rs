//! Collections, packages, jars and clocks at the prompt.

use super::script::{assert_in_order, step};
use super::{CLASSES, PROGRAMS, jdk_25, project};
use jvmspec::jdk::Vm;
use jvmspec::launch::Main;
use jvmspec::stepper::console::Console;
use jvmspec::stepper::{Stepper, view};

fn run(args: &[&str], script: &str) -> String {
    let (status, out, err) = step(project().path(), &[&["-cp", CLASSES], args].concat(), script);
    assert_eq!((status, &err[..]), (0, ""), "{out}");
    out
}

#[test]
fn contents_are_what_to_string_gives_on_each_jdk() {
    for jdk in [PROGRAMS.0.clone()].into_iter().chain(jdk_25()) {
        let program = jvmspec::launch::Program { main: Main::Class("Holders".into()), ..PROGRAMS.1.clone() };
        let mut stepper = Stepper::at_main(Vm::sealed(&jdk, program).unwrap());
        stepper.go_to(u64::MAX);
        let (vm, printed) = (stepper.vm(), String::from_utf8(stepper.vm().host.stdout()).unwrap());
        let parts = |name: &str| {
            let object = stepper.place(name).unwrap().get(vm).unwrap();
            let array = view::Variable::new(vm, name.into(), name.into(), object, jvmspec::model::machine::Kind::Void);
            view::ObjectView::of(vm, array.reference.unwrap(), 0..1000).fields
        };
        assert_eq!(parts("Holders.all").len(), printed.lines().count());
        for (variable, line) in parts("Holders.all").into_iter().zip(printed.lines()) {
            let class = variable.class.unwrap();
            let contents = variable.contents.unwrap_or_else(|| panic!("{class} has no contents"));
            let words = |text: &str| {
                let text =
                    text.replace("Holders$Day.", "").replace(['"', '\''], "").replace(|c: char| !c.is_ascii(), "?");
                let mut words = Vec::from_iter(text.split(|c| "[]{}, ".contains(c)).map(String::from));
                words.retain(|word| !matches!(&word[..], "" | "Point" | "Optional"));
                // These have no order, and the JDK shuffles them.
                if class.contains("ImmutableCollections$Set") || class.contains("$MapN") || class.ends_with("Hashtable")
                {
                    words.sort();
                }
                words
            };
            assert_eq!(words(&contents), words(line), "{class} on {}", jdk.version);
        }
        for map in &parts("Holders.large")[..2] {
            assert_eq!(view::ObjectView::by_elements(vm, map.reference.unwrap(), 0..99).unwrap().fields.len(), 12);
        }
        let mut console = Console::new(stepper);
        let mut print =
            |what| console.execute(what).unwrap().iter().map(|line| format!("{line}\n")).collect::<String>();
        assert_in_order(&print("print Holders.large[2]"), &["[7, 7, ", "more]", "[99] = Integer(7)", "[100..1000]`"]);
        assert!(print("print Holders.large[3]").contains("[[[ArrayList#"));
    }
}

#[test]
fn a_map_prints_its_entries_and_dumps_its_fields() {
    let out = run(&["Few"], "until 6\nprint m\ndump m\n");
    let parts =
        ["System.out.println(m);", r#"{"four"=4, "one"=1,"#, r#"reference "three" = Integer(3)"#, "int size = 5"];
    assert_in_order(&out, &parts);
}

#[test]
fn packages_are_skipped_and_entered() {
    let titles = |setting: &str| {
        let out = run(&["app.Bank"], &format!("next\n{setting}\n{}", "step\n".repeat(4)));
        let titles = out.lines().filter_map(|line| line.split_once("\"main\": ")?.1.split(' ').next());
        std::collections::BTreeSet::from_iter(titles.map(String::from)).into_iter().collect::<Vec<_>>().join(" ")
    };
    assert!(titles("").contains("app.util.Fees.of"));
    assert_eq!(titles("skip app.util.* app.Bank$Refused"), "app.Bank.main");
    assert!(titles("skip app\nenter app.util app.Bank").contains("app.util.Fees.of"));
    assert_eq!(titles("skip app.util\nenter java.util"), "app.Bank.main java.util.ArrayList.add");
    let (status, _, err) = step(project().path(), &["-cp", CLASSES, "app.Bank"], "skip libary\n");
    assert!(status == 2 && err.contains("`libary` is unknown"), "{err}");
}

#[test]
fn classes_names_the_jar() {
    let folder = project();
    let mut jar = zip::ZipWriter::new(std::fs::File::create(folder.path().join("my fees.jar")).unwrap());
    jar.start_file("app/util/Fees.class", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut jar, &PROGRAMS.1.classes["app/util/Fees"]).unwrap();
    jar.finish().unwrap();
    for jdk in [PROGRAMS.0.clone()].into_iter().chain(jdk_25()) {
        let args = ["--jdk", jdk.home.to_str().unwrap(), "-cp", "my fees.jar:target/test-classes", "app.Bank"];
        let (_, out, _) = step(folder.path(), &args, "until 17\nclasses\nclasses ArrayList\n");
        let parts =
            ["app.Bank: ", "/target/test-classes/)", "app.util.Fees: ", "/my fees.jar)", "from module java.base"];
        assert_in_order(&out, &parts);
    }
}

#[test]
fn the_clock_can_be_set_and_is_slower_than_a_run() {
    assert!(run(&["Clocked"], "c\n").contains("\n1767225600\n9\n"));
    assert!(run(&["--clock", "2000-01-01", "--clock-rate", "2.5", "Clocked"], "c\n").contains("\n946684800\n225\n"));
    assert!(run(&["--clock", "2000-01-01T00:01:00Z", "--seed", "0", "Clocked"], "c\n").contains("\n946684860\n900\n"));
    let (status, _, err) = step(project().path(), &["--clock", "noon", "Clocked"], "");
    assert!(status == 2 && err.contains("--clock"), "{err}");
}
