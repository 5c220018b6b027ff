//! A class file is parsed, verified and disassembled, and its text can be read again.
#![no_main]

use jvmspec::asm::{Class, Source};
use jvmspec::jdk::Jdk;
use jvmspec::verify::{Library, Settings};
use std::sync::LazyLock;

static LIBRARIES: LazyLock<[Library; 2]> = LazyLock::new(|| {
    let jdk = Jdk::locate(None).unwrap();
    [false, true].map(|strict| Library::new(&jdk, [], Settings { strict, ..Settings::default() }))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    LIBRARIES[bytes.len() % 2].judge(bytes).to_string();
    if let Ok(class) = Class::from_bytes(bytes.to_vec()) {
        let text = class.to_string();
        Source::parse("Fuzz.j", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    }
});
