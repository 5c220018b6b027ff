//! The tables of exceptions, against programs in which two conditions hold at once.

use jvmspec::asm;
use jvmspec::book::conditions::{self, name_of};
use jvmspec::book::instruction::Page;
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::launch::{Options, Program, options::Verify};
use jvmspec::model::machine::{Effect, Pending};

/// Conditions that no program can meet together.
const EXCLUSIVE: [[&str; 2]; 16] = [
    ["Null", "NotImplemented"],
    ["Null", "ForeignReceiver"],
    ["Null", "NotStorable"],
    ["ConflictingDefaults", "NoImplementation"],
    ["ConflictingDefaults", "SelectedNotPublic"],
    ["ConflictingDefaults", "UnsatisfiedLinkError"],
    ["ConflictingDefaults", "InstanceMethodExpected"],
    ["ConflictingDefaults", "resolution"],
    ["NoImplementation", "UnsatisfiedLinkError"],
    ["NoImplementation", "InstanceMethodExpected"],
    ["NoImplementation", "resolution"],
    ["NoSuchMethod", "InstanceMethodExpected"],
    ["NoSuchMethod", "ForeignReceiver"],
    ["NoSuchMethod", "ConflictingDefaults"],
    ["NoSuchMethod", "NoImplementation"],
    ["NoSuchMethod", "UnsatisfiedLinkError"],
];

/// The code of a method that runs `page` while the conditions `hold`, and the classes that it needs.
fn program(page: &str, hold: &[&str]) -> String {
    let has = |condition: &str| hold.contains(&condition);
    let pick = |condition: &str, yes: &'static str, no: &'static str| if has(condition) { yes } else { no };
    let (object, letter) = (pick("Null", "aconst_null", "invokestatic p/Maker/make()Lp/C;"), &page[..1]);
    let zero = match letter {
        "l" | "f" | "d" => format!("{letter}const_0"),
        "a" => pick("NotStorable", "ldc \"a\"", "aconst_null").into(),
        _ => "iconst_0".into(),
    };
    let wants_static = page.ends_with("static");
    let is_static =
        wants_static != ["OtherKindOfField", "StaticMethodExpected", "InstanceMethodExpected"].into_iter().any(has);
    let flags = format!("{} {}", pick("resolution", "private", "public"), if is_static { "static" } else { "" });
    let method = |flags: &str| match (has("NoImplementation"), has("UnsatisfiedLinkError")) {
        (true, _) => format!(".method {flags} abstract m()V, .end method"),
        (_, true) => format!(".method {flags} native m()V, .end method"),
        _ => format!(".method {flags} m()V, .limit locals 1, return, .end method"),
    };
    let declared = |flags: &str| format!(".method {flags} m()V, .limit locals 1, return, .end method");
    let code = match page {
        "getstatic" => "getstatic p/C/f I".into(),
        "putstatic" => "iconst_0, putstatic p/C/f I".into(),
        "getfield" => format!("{object}, getfield p/C/f I"),
        "putfield" => format!("{object}, iconst_0, putfield p/C/f I"),
        "new" => "new p/C".into(),
        "checkcast" => "ldc \"a\", checkcast p/C".into(),
        "anewarray" => format!("{}, anewarray p/C", pick("NegativeSize", "iconst_m1", "iconst_1")),
        "multianewarray" => format!("{}, multianewarray [[Lp/C; 1", pick("NegativeSize", "iconst_m1", "iconst_1")),
        "invokestatic" => "invokestatic p/C/m()V".into(),
        "invokevirtual" if has("WrongMethodTypeException") => {
            "aconst_null, invokevirtual java/lang/invoke/MethodHandle/invokeExact()V".into()
        }
        "invokevirtual" => format!("{object}, invokevirtual p/C/m()V"),
        "invokeinterface" => format!("{}, invokeinterface p/I/m()V 1", pick("NotImplemented", "ldc \"a\"", object)),
        "invokespecial" if has("NoSuchMethod") => format!("{object}, invokespecial p/Heir/<init>(I)V"),
        "invokespecial" if has("ForeignReceiver") => "ldc \"a\", invokespecial interface p/K/m()V".into(),
        "invokespecial" => format!(
            "{}, invokespecial p/C/m()V",
            pick("Null", "aconst_null", "new Main, dup, invokespecial Main/<init>()V")
        ),
        "monitorexit" => format!("{}, monitorexit", pick("Null", "aconst_null", "ldc \"a\"")),
        _ if page == "athrow" || page.ends_with("return") => {
            let own = pick("NotOwner", "ldc class Main, monitorexit", "nop");
            let other = pick("UnbalancedMonitors", "ldc \"a\", monitorenter", "nop");
            let thrown = "new java/lang/Error, dup, invokespecial java/lang/Error/<init>()V";
            let value = match page {
                "athrow" => pick("Null", "aconst_null", thrown),
                "return" => "nop",
                _ => &zero,
            };
            format!("{own}, {other}, {value}, {page}")
        }
        _ => {
            let kinds = [
                ("i", "int"),
                ("l", "long"),
                ("f", "float"),
                ("d", "double"),
                ("b", "byte"),
                ("c", "char"),
                ("s", "short"),
            ];
            let kind = kinds.into_iter().find(|kind| kind.0 == letter);
            let array = kind.map_or("iconst_1, anewarray Main".into(), |kind| format!("iconst_1, newarray {}", kind.1));
            let (array, index) =
                (if has("Null") { "aconst_null" } else { &array }, pick("OutOfBounds", "iconst_m1", "iconst_0"));
            format!("{array}, {index}, {}, {page}", if page.ends_with("store") { &zero } else { "nop" })
        }
    };
    let returns = match page {
        "ireturn" => "I",
        "lreturn" => "J",
        "freturn" => "F",
        "dreturn" => "D",
        "areturn" => "LMain;",
        _ => "V",
    };
    let names_class = matches!(page, "new" | "checkcast" | "anewarray" | "multianewarray");
    let access = if names_class { pick("resolution", "", "public") } else { "public" };
    let constructor = |of: &str| {
        format!(
            ".method public <init>()V, .limit stack 1, .limit locals 1, aload_0, invokespecial {of}/<init>()V, return, .end method"
        )
    };
    let (by_interface, conflicts) = (page == "invokeinterface", has("ConflictingDefaults"));
    let own = match (conflicts, by_interface) {
        (true, _) => String::new(),
        (_, true) => method(pick("SelectedNotPublic", "protected", "public")),
        _ => method(&flags),
    };
    let is_foreign = has("ForeignReceiver");
    let main = match is_foreign {
        true => ".interface public abstract Main, .implements p/K".into(),
        false => {
            format!(".class public Main, .super {}", if page == "invokespecial" { "p/C" } else { "java/lang/Object" })
        }
    };
    [
        main,
        if page == "invokespecial" && !is_foreign { constructor("p/C") } else { String::new() },
        format!(".method public static main([Ljava/lang/String;)V, .limit stack 2, .limit locals 1, invokestatic {} Main/run(){returns}, return, .end method", if is_foreign { "interface" } else { "" }),
        format!(".method public static {} run(){returns}, .limit stack 6, {code}, return, .end method", if is_foreign { "" } else { "synchronized" }),
        format!(".class {access} {} p/C, .implements p/I", if has("NotInstantiable") || has("NoImplementation") { "abstract" } else { "" }),
        pick("ConflictingDefaults", ".implements p/J", "").into(),
        format!(".field {flags} {} f I, {own}, {}", pick("FinalFieldWritten", "final", ""), constructor("java/lang/Object")),
        format!(".method {} <init>(I)V, .limit locals 2, return, .end method", pick("resolution", "private", "public")),
        pick("initialization", ".method static <clinit>()V, .limit stack 2, iconst_0, dup, idiv, return, .end method", "").into(),
        format!(".class public p/Heir, .super p/C, {}", constructor("p/C")),
        ".class public p/Maker, .method public static make()Lp/C;, .limit stack 2, new p/Heir, dup, invokespecial p/Heir/<init>()V, areturn, .end method".into(),
        format!(".interface public abstract p/I, {}", declared(if by_interface { &flags } else { "public" })),
        format!(".interface public abstract p/J, {}", declared("public")),
        match conflicts {
            true => ".interface public abstract p/K, .implements p/I, .implements p/J".into(),
            false => format!(".interface public abstract p/K, {}", if has("NoImplementation") { method(&flags) } else { declared(&flags) }),
        },
    ]
    .map(|part| part.replace(".class ", ".bytecode 55.0\n.class ").replace(".interface ", ".bytecode 55.0\n.interface "))
    .join(", ")
    .replace(", ", "\n")
}

/// The condition that `source` meets first.
fn first_met(jdk: &Jdk, start: &Vm, source: &str) -> String {
    let mut vm = start.clone();
    let classes = asm::assemble("Main.j", source, jdk).unwrap_or_else(|error| panic!("{error}\n{source}"));
    vm.set_classes("Main", classes.into_iter().collect());
    vm.run_watching(u64::MAX, Some(&|m, method| method.is_declared() && m.signature(method).0 == "run"));
    while let Some(event) = vm.step() {
        if let (Some(Pending::Raised(exception)), true) =
            (&vm.thread.pending_exception, event.effects.contains(&Effect::Raise))
        {
            return match exception.reason.0.as_ref().map(|reason| name_of(reason)).as_deref() {
                Some("InaccessibleClass" | "InaccessibleField" | "InaccessibleMethod") => "resolution".into(),
                Some("DivisionByZero") => "initialization".into(),
                reason => reason.unwrap_or(exception.class.trim_start_matches("java/lang/")).into(),
            };
        }
    }
    format!("{:?}", vm.ending)
}

#[test]
fn of_two_conditions_the_earlier_row_decides() {
    let jdk = Jdk::locate(None).unwrap();
    let program_of = Program::from_classes(Options { verify: Verify::None, ..Options::default() }, "Main", []);
    let mut start = Vm::sealed(&jdk, program_of).unwrap();
    assert!(start.boot());
    // Only then may a method give up its own monitor.
    let mut unstructured = start.clone();
    unstructured.choose(|choices| choices.structured_locking = false);
    let (mut wrong, mut tried) = (Vec::new(), 0);
    for page in Page::all() {
        let rows = Vec::from_iter(conditions::of(page).into_iter().map(|condition| condition.reason));
        for (first, second) in (0..rows.len()).flat_map(|i| (i + 1..rows.len()).map(move |j| (i, j))) {
            let hold = [rows[first], rows[second]];
            let is_exclusive = EXCLUSIVE.iter().any(|pair| hold.iter().all(|it| pair.contains(it)))
                || (hold.contains(&"WrongMethodTypeException") && hold[0] != "Null");
            if !is_exclusive {
                let start = if hold.contains(&"NotOwner") && hold[0] != "Null" { &unstructured } else { &start };
                let met = first_met(&jdk, start, &program(page.name, &hold));
                wrong.extend((met != hold[0]).then(|| format!("{} with {hold:?}: {met}", page.name)));
                tried += 1;
            }
        }
    }
    super::assert_none("runs go against their table", wrong);
    assert!(tried > 80, "only {tried} pairs were tried");
}

#[test]
fn each_exception_that_the_jvms_lists_has_a_row() {
    let missing = Page::all().flat_map(|page| {
        let rows = conditions::of(page);
        // The class that `multianewarray` cannot access is an error of resolution.
        let has_row = move |name: &&str| {
            rows.iter().any(|row| row.class == *name) || (page.name, *name) == ("multianewarray", "IllegalAccessError")
        };
        page.listed().into_iter().filter(move |name| !has_row(name)).map(move |name| (page.name, name))
    });
    super::assert_none("exceptions have no row", missing);
    let rows = conditions::of(Page::find("invokespecial").unwrap()).into_iter().map(|row| row.reason);
    let wanted =
        "resolution InstanceMethodExpected NoSuchMethod Null ForeignReceiver ConflictingDefaults NoImplementation";
    assert!(rows.eq(wanted.split(' ').chain(["UnsatisfiedLinkError"])));
}
