//! Verification: every class of the JDK, beside HotSpot loading and linking them. The peer's start-up and its walk
//! through the image are subtracted; ours are not.

use crate::harness::{Bench, report};
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    bench.compile("17", ["tests/it/verify/Link.java"])?;
    let link = |mode| {
        let flags = ["-Xverify:all", "-Xshare:off", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
        let modules = ["--add-modules=ALL-SYSTEM", "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED"];
        bench.measure(bench.tool("java", &flags).args(modules).args(["Link", mode]))
    };
    let peer = link("image")?.minus(&link("list")?);
    report("whole image", &bench.measure(&mut bench.jvmspec(&["verify", "jrt:/"]))?, &peer);
    Ok(())
}
