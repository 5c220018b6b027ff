//! `equiv` on 5,000 methods that have each been rewritten, beside `javac` compiling one version of them.

use crate::harness::{Bench, report};
use anyhow::Result;

/// The bodies of a method, before and after. `K` is a number of its own.
const BODIES: [[&str; 2]; 4] = [
    ["return n * 8 + K;", "return K + (n << 3);"],
    ["if (a == null || n < K) return 0; return a[n];", "return a != null && K <= n ? a[n] : 0;"],
    [
        "int s = K; for (int e : a) s += e * n; return s;",
        "int s = K; for (int i = 0; i < a.length; i++) s += n * a[i]; return s;",
    ],
    ["return (\"a\" + n + K).length();", "return new StringBuilder(\"a\").append(n).append(K).toString().length();"],
];

pub fn run(bench: &Bench) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let compile = |side: usize| {
        let method = |k: u32| {
            format!(
                "static int m{k}(int[] a, int n) {{ {} }}\n",
                BODIES[k as usize % 4][side].replace('K', &k.to_string())
            )
        };
        let class = |c: u32| format!("class C{c} {{\n{}}}\n", String::from_iter((c * 50..c * 50 + 50).map(method)));
        let source = folder.path().join("Classes.java");
        std::fs::write(&source, String::from_iter((0..100 * bench.scale).map(class)))?;
        bench.measure(bench.tool("javac", &["-d", ["before", "after"][side]]).arg(source))
    };
    let peer = compile(0).and_then(|_| compile(1))?;
    report("all proved", &bench.measure(&mut bench.jvmspec(&["equiv", "before", "after"]))?, &peer);
    Ok(())
}
