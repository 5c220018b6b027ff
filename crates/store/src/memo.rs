//! Results that are kept only to save computing them again.

use super::Sparse;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Something derived from the rest of the state. It is not compared and not saved, and a file need not mention it.
#[derive(Clone, Debug, Default)]
pub struct Cache<T>(pub T);

impl<T> Serialize for Cache<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_none()
    }
}

impl<'de, T: Default> Deserialize<'de> for Cache<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::<()>::deserialize(deserializer).map(|_| Cache::default())
    }
}

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Cache<T> {}

/// Remembered values of a function of two numbers, of which the first is never zero: an open-addressed hash table.
#[derive(Clone, Debug)]
pub struct Memo {
    entries: Sparse<(u64, u32), 64>,
    mask: usize,
    used: usize,
}

impl Default for Memo {
    fn default() -> Self {
        Self { entries: Sparse::default(), mask: 4095, used: 0 }
    }
}

impl Memo {
    /// The value remembered for `a` and `b`.
    #[inline(always)]
    pub fn get(&self, a: u32, b: u32) -> Option<u32> {
        self.find(u64::from(a) << 32 | u64::from(b)).ok()
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 38) as usize & self.mask
    }

    /// Remembers `value` for `a` and `b`.
    pub fn insert(&mut self, a: u32, b: u32, value: u32) {
        if self.used * 4 > self.mask {
            let old = std::mem::replace(self, Self { mask: self.mask * 2 + 1, ..Self::default() });
            for &(key, value) in old.entries.pages().flat_map(|(_, page)| page).filter(|entry| entry.0 != 0) {
                self.place(key, value);
            }
        }
        self.place(u64::from(a) << 32 | u64::from(b), value);
    }

    fn place(&mut self, key: u64, value: u32) {
        if let Err(free) = self.find(key) {
            self.entries.set(free, (key, value));
            self.used += 1;
        }
    }

    /// The value under `key`, or else the free place where it belongs.
    #[inline(always)]
    fn find(&self, key: u64) -> Result<u32, usize> {
        let mut place = self.home(key);
        loop {
            match self.entries.get(place) {
                Some(&(found, value)) if found == key => return Ok(value),
                None | Some((0, _)) => return Err(place),
                Some(_) => place = (place + 1) & self.mask,
            }
        }
    }
}
