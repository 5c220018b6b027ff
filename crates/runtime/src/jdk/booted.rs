//! Keeping machines that have booted, so that programs with the same flags share one start-up.

use std::sync::{Mutex, PoisonError};

/// The machines that were booted last, each with the flags that it serves.
pub struct Booted<K, M>(Mutex<Vec<(K, M)>>);

impl<K, M> Default for Booted<K, M> {
    fn default() -> Self {
        Booted(Mutex::default())
    }
}

impl<K: PartialEq, M: Clone> Booted<K, M> {
    /// How many are kept.
    const KEPT: usize = 8;

    /// A copy of the machine for `flags`, which `boot` makes unless one is kept. Other threads wait for that.
    pub fn fork(&self, flags: K, boot: impl FnOnce(&K) -> anyhow::Result<M>) -> anyhow::Result<M> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = kept.iter().find(|(known, _)| *known == flags) {
            return Ok(found.clone());
        }
        let fresh = boot(&flags)?;
        kept.truncate(Self::KEPT - 1);
        kept.insert(0, (flags, fresh.clone()));
        Ok(fresh)
    }
}
