//! A `.j` text is assembled, and what comes of it is disassembled.
#![no_main]

use jvmspec::asm::{Class, assemble};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for (_, bytes) in assemble("Fuzz.j", text, &()).unwrap_or_default() {
        let _ = Class::from_bytes(bytes).map(|class| class.to_string());
    }
});
