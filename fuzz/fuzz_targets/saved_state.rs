//! A saved position is read. A checksum turns away nearly every changed file, so the input also serves as a list of
//! changes to a real position, made beneath the checksum: three bytes of offset and one of value each.
#![no_main]

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use jvmspec::jdk::{Jdk, Vm};
use jvmspec::stepper::Stepper;
use std::io::{Read, Write};
use std::sync::LazyLock;

/// The first line and the unpacked rest of a position early in the run of a conformance case.
static POSITION: LazyLock<(Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
    let program = jvmspec::conformance::cases().unwrap()[0].program(Default::default());
    let mut stepper = Stepper::new(Vm::sealed(&Jdk::locate(None).unwrap(), program).unwrap());
    stepper.add_breakpoint("exception ArithmeticException".parse().unwrap(), None);
    stepper.go_to(50);
    let file = stepper.save().unwrap();
    let (line, packed) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let mut unpacked = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut unpacked).unwrap();
    (line.to_vec(), unpacked)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Stepper::restore(input);
    let (line, mut unpacked) = POSITION.clone();
    for &[a, b, c, value] in input.as_chunks().0 {
        let offset = u32::from_le_bytes([a, b, c, 0]) as usize % unpacked.len();
        unpacked[offset] = value;
    }
    let mut file = GzEncoder::new(line, Compression::none());
    file.write_all(&unpacked).unwrap();
    let _ = Stepper::restore(&file.finish().unwrap()[..]);
});
