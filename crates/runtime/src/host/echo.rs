//! Shows a sealed program's output once, however often its steps are taken.

use super::{Output, SealedHost};
use std::io::{self, Write};

/// Remembers how much of a run's output has been shown. Keep it outside the states that are stepped through.
#[derive(Clone, Debug, Default)]
pub struct Echo {
    shown: usize,
}

impl Echo {
    /// The writes of `host` that no earlier call gave. After going back there are none until the run is further on.
    pub fn fresh(&mut self, host: &SealedHost) -> Vec<Output> {
        let fresh: Vec<_> = host.output_from(self.shown).cloned().collect();
        self.shown += fresh.len();
        fresh
    }

    /// Copies the fresh writes to `stdout` and `stderr`, in their order.
    pub fn show(&mut self, host: &SealedHost, stdout: &mut dyn Write, stderr: &mut dyn Write) -> io::Result<()> {
        for output in self.fresh(host) {
            let stream: &mut dyn Write = if output.fd == 1 { &mut *stdout } else { &mut *stderr };
            stream.write_all(&output.bytes)?;
            stream.flush()?;
        }
        Ok(())
    }
}
