//! Writing frames as a `StackMapTable`.

use super::pool::{Offsets, Pool, Put};
use super::{Result, fail};
use crate::{Attribute, Datum, Frame, FrameType};

/// Gives each frame, at its offset, as the shortest change to the one before (JVMS §4.7.4).
pub fn stack_map_table(
    on_entry: &[FrameType],
    frames: &[(i32, Frame)],
    offsets: &Offsets,
    pool: &mut Pool,
) -> Result<Attribute> {
    let mut out = Vec::new();
    out.fit(frames.len(), "the number of frames")?;
    let (mut before, mut last_pc) = (on_entry, -1);
    for &(pc, Frame { ref locals, ref stack, .. }) in frames {
        let Ok(delta) = u16::try_from(i64::from(pc) - i64::from(last_pc) - 1) else {
            return fail(format!("there is a second frame at offset {pc}, or that offset is outside the code"));
        };
        let grown = locals.len() as isize - before.len() as isize;
        let agree = locals.iter().zip(before).all(|(now, then)| now == then);
        let (kind, listed): (u8, &[FrameType]) = match (stack.len(), grown) {
            (0, 0) if agree && delta < 64 => (delta as u8, &[]),
            (1, 0) if agree => (if delta < 64 { 64 + delta as u8 } else { 247 }, stack),
            (0, -3..=3) if agree => ((251 + grown) as u8, locals.get(before.len()..).unwrap_or_default()),
            _ => (255, &[]),
        };
        out.push(kind);
        if kind >= 128 {
            out.u2(delta);
        }
        put_types(&mut out, listed, offsets, pool)?;
        for types in [&locals[..], stack].into_iter().filter(|_| kind == 255) {
            out.fit(types.len(), "the number of types in a frame")?;
            put_types(&mut out, types, offsets, pool)?;
        }
        (before, last_pc) = (locals, pc);
    }
    Ok(Attribute::new("StackMapTable", [Datum::Bytes(out)]))
}

fn put_types(out: &mut Vec<u8>, types: &[FrameType], offsets: &Offsets, pool: &mut Pool) -> Result<()> {
    for each in types {
        out.push(each.tag());
        match each {
            FrameType::Object(class) => pool.put_class(out, class)?,
            FrameType::Uninitialized(new) => pool.put_data(out, &[Datum::Pc(*new)], offsets)?,
            _ => {}
        }
    }
    Ok(())
}
