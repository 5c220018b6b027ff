//! A trace is read, and one that is whole can be written and read again.
#![no_main]

use jvmspec::trace::format::{Line, Reader, Writer};

/// The trace as the writer puts it.
fn copy(text: &[u8]) -> Option<Vec<u8>> {
    let mut reader = Reader::new(text).ok()?;
    let mut writer = Writer::new(Vec::new(), reader.header()).unwrap();
    loop {
        match reader.next_line().ok()? {
            Line::Step(step) => writer.step(step).unwrap(),
            Line::End(outcome) => return Some(writer.finish(&outcome).unwrap()),
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(written) = copy(text) {
        assert!(copy(&written).is_some(), "{}", String::from_utf8_lossy(&written));
    }
});
