//! What is said about a source that cannot be assembled.

use super::{EVERYTHING, with_body};
use jvmspec::asm;
use quickcheck::{Arbitrary, Gen};

fn error(text: &str) -> String {
    asm::assemble("T.j", text, &()).unwrap_err().to_string()
}

#[test]
fn an_error_in_a_method_has_its_line_and_column() {
    let too_long = "nop\n".repeat(65536);
    let too_many = format!("invokeinterface I/m({})V", "I".repeat(255));
    for (body, wanted) in [
        ("  iadd 1", "4:8: expected the end of the line"),
        ("\tfrob", "4:2: unknown instruction `frob`"),
        ("nop\r\n goto Nowhere", "5:7: the label `Nowhere` is not defined"),
        ("A: nop\nA: nop", "5:1: the label `A` is defined twice"),
        (".limit stack 65536", "4:14: the limit must be from 0 to 65535"),
        (".limit locals -1", "4:15: the limit must be from 0 to 65535"),
        ("bipush 128", "4:8: a byte must be from -128 to 127"),
        ("bipush 0xc8", "4:8: a byte must be from -128 to 127"),
        ("sipush 40000", "4:8: a short must be from -32768 to 32767"),
        ("ldc 1e39", "4:5: `1e39` is out of the range of a float"),
        ("ldc2_w -0x1p-1075", "4:8: `-0x1p-1075` is out of the range of a double"),
        ("new #65536", "4:5: an index must be from 0 to 65535"),
        (&too_many, "4:1: the arguments take more than 255 slots"),
        ("ldc 2147483648", "4:5: `2147483648` does not fit in 32 bits"),
        ("ldc \"é\\q\"", "4:7: unknown or incomplete escape"),
        ("ldc \"open", "4:5: this quote is not closed"),
        ("iload", "4:6: expected a local variable before the end of the line"),
        ("invokedynamic none f()V", "4:15: this class has no `.bootstrap` named `none`"),
        ("tableswitch 0 5\nA\ndefault : A\nA:", "4:1: the labels are for the keys 0 to 0"),
        ("fconst_0\n ifeq A\nA: return", "5:2: cannot compute frames"),
        ("lconst_0\nlstore 65535\nreturn", "3:1: the number of locals is 65537"),
        (&too_long, "3:1: the code takes 65536 bytes"),
    ] {
        let error = error(&with_body(".bytecode 52", body));
        assert!(error.starts_with(&format!("T.j:{wanted}")), "{error}");
    }
}

#[test]
fn an_error_in_a_class_has_its_line_and_column() {
    let deep = format!(".class A\n.const {}", "methodhandle 1 ".repeat(100_000));
    for (text, wanted) in [
        ("", "1:1: the file has no `.class`"),
        (".class A\n.method f()V\nnop", "2:1: no `.end method`"),
        (".class A\n.class A", "2:1: a class cannot be stored as \"A\""),
        (".class '../A'", "1:1: a class cannot be stored as \"../A\""),
        (".class A\n.patch 9999 0", "1:1: the offset 9999 of a patch is outside"),
        (".class A\n.append fill 99999999999 0", "2:14: a count must be from 0 to"),
        (".class A\n\x1b[2J", "2:1: `\\u{1b}[2J` is not a directive"),
        (&deep, "2:1521: this is nested more than 100 deep"),
    ] {
        assert!(error(text).starts_with(&format!("T.j:{wanted}")), "{}", error(text));
    }
    assert!(error(EVERYTHING).contains("the class java/lang/"));
}

#[test]
fn a_source_with_words_swapped_never_panics() {
    let words: Vec<_> = EVERYTHING.split_inclusive([' ', '\n']).collect();
    let (g, mut assembled) = (&mut Gen::from_size_and_seed(100, 3), 0);
    let any_class =
        |name: &bstr::BStr| asm::Classes::find(&asm::Outlines::from_iter([&asm::Class::new(name, 50)]), name);
    for _ in 0..3000 {
        let mut changed = words.clone();
        for _ in 0..=u8::arbitrary(g) % 3 {
            let word = *g.choose(&words).unwrap();
            let odd = *g.choose(&[word, word, "", "-1 ", "#3 ", "'' ", "$-9 ", "\\\n", "2147483647 "]).unwrap();
            changed[usize::arbitrary(g) % words.len()] = odd;
        }
        assembled += usize::from(asm::assemble("T.j", changed.concat(), &any_class).is_ok());
    }
    assert!((100..2900).contains(&assembled), "{assembled}");
}
