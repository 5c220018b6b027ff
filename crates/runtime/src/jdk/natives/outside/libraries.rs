//! Native libraries and the run-time image.

use crate::host::system::path_bytes;
use crate::jdk::memory::Backing;
use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("jdk/internal/loader/NativeLibraries")
        .add("findBuiltinLib", find_built_in)
        .add("load", load)
        .ignore("unload");
    n.class("jdk/internal/jimage/NativeImageBuffer").add("getNativeMap", map_image);
}

/// The JDK's own libraries count as built into the machine, whose table of natives stands in for them.
fn find_built_in(c: &mut Call, file: String) -> Attempt<Option<String>> {
    let is_own = c.host.access(&path_bytes(c.jdk.home.join("lib").join(&file)), 0).is_ok();
    Ok(file.strip_prefix("lib").and_then(|name| name.strip_suffix(".so")).filter(|_| is_own).map(str::to_owned))
}

fn load(c: &mut Call, library: Ref, name: String, built_in: bool) -> Attempt<bool> {
    if !built_in {
        return unsupported(format!("JNI (the native library {name})"));
    }
    c.set(library, "handle", 1_i64);
    Ok(true)
}

/// A buffer over the image that the machine has open. Given `null`, the library maps any other image itself.
fn map_image(c: &mut Call, path: String) -> Attempt<Ref> {
    const BUFFER: &str = "java/nio/DirectByteBuffer";
    if c.stage() > 0 || c.jdk.home.join("lib/modules") != std::path::Path::new(&path) {
        return Ok(c.kept(0));
    }
    c.library_class(BUFFER)?;
    let size = c.jdk.image.bytes().len() as i64;
    let Some(address) = c.platform.memory.map(size as u64, Backing::Image) else { return Ok(Ref::NULL) };
    let (descriptor, size) = if c.jdk.feature < 21 { ("(JI)V", (size as i32).into()) } else { ("(JJ)V", size.into()) };
    c.construct(BUFFER, descriptor, &[(address as i64).into(), size])
}
