//! Which objects a collection keeps, and where they go.

use super::Objects;
use super::objects::UNIT;

/// A set of objects: a bit for each unit that one of them fills. It always holds `null`.
#[derive(Clone, Debug)]
pub struct Marks(Vec<u64>);

impl Marks {
    /// None of `objects`.
    pub fn new(objects: &Objects) -> Marks {
        let mut words = vec![0; objects.end / UNIT / 64 + 1];
        words[0] = 1;
        Marks(words)
    }

    /// Whether `object` is marked.
    #[inline(always)]
    pub fn contains(&self, object: u32) -> bool {
        self.0[object as usize / 64] >> (object % 64) & 1 != 0
    }

    /// Marks `object`, which takes `size` bytes.
    #[inline(always)]
    pub fn insert(&mut self, object: u32, size: usize) {
        let (mut unit, end) = (object as usize, object as usize + size / UNIT);
        while unit < end {
            let count = (end - unit).min(64 - unit % 64);
            self.0[unit / 64] |= u64::MAX >> (64 - count) << (unit % 64);
            unit += count;
        }
    }

    /// The first unit from `from` on whose bit is as given.
    fn next(&self, from: usize, is_set: bool) -> Option<usize> {
        let flip = if is_set { 0 } else { u64::MAX };
        let first = (self.0.get(from / 64)? ^ flip) >> (from % 64) << (from % 64);
        let words = std::iter::once(first).chain(self.0[from / 64 + 1..].iter().map(|word| word ^ flip));
        let (place, word) = (from / 64..).zip(words).find(|&(_, word)| word != 0)?;
        Some(place * 64 + word.trailing_zeros() as usize)
    }

    /// The first unit and the length of each stretch of marked units.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.next(end, true)?;
            end = self.next(start, false)?;
            Some((start, end - start))
        })
    }
}

/// Where the marked objects have gone.
#[derive(Clone, Debug)]
pub struct Moves {
    marks: Marks,
    /// For each word of the marks, how many bits are set before it.
    before: Vec<u32>,
    /// The objects before this one have stayed where they were.
    first_gap: u32,
}

impl Moves {
    pub(crate) fn new(marks: Marks) -> Moves {
        let counts = marks.0.iter().scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())));
        Moves { before: counts.collect(), first_gap: marks.next(0, false).unwrap_or(0) as u32, marks }
    }

    /// The place of `object` now, which is `null` if it was not marked.
    #[inline(always)]
    pub fn of(&self, object: u32) -> u32 {
        if object < self.first_gap {
            return object;
        }
        let (place, bit) = (object as usize / 64, 1 << (object % 64));
        let word = self.marks.0[place];
        if word & bit == 0 { 0 } else { self.before[place] + (word & (bit - 1)).count_ones() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{HEADER, Header, aligned};
    use quickcheck::{Gen, QuickCheck};

    #[test]
    fn compaction_keeps_exactly_the_marked_objects_and_spares_a_copy() {
        fn holds(plan: Vec<(u16, bool)>) -> bool {
            let mut objects = Objects::default();
            let size = |length: u16| aligned(HEADER + 1 + usize::from(length) % 9000);
            let all: Vec<u32> = plan.iter().map(|&(length, _)| objects.allocate(1, 0, size(length))).collect();
            let mut marks = Marks::new(&objects);
            for (&object, &(length, is_kept)) in all.iter().zip(&plan) {
                objects.set(object, size(length) - 1, 1, 7);
                is_kept.then(|| marks.insert(object, size(length)));
            }
            let (copy, moves) = (objects.clone(), objects.compact(marks));
            let used: usize = plan.iter().filter(|each| each.1).map(|each| size(each.0)).sum();
            let is_right = |((&old, &(length, is_kept)), identity): ((&u32, &(u16, bool)), u32)| {
                let has_it = |objects: &Objects, object| {
                    objects.header(object, Header::Identity) == identity
                        && objects.get(object, size(length) - 1, 1) == 7
                };
                has_it(&copy, old) && if is_kept { has_it(&objects, moves.of(old)) } else { moves.of(old) == 0 }
            };
            let is_blank = (objects.end..copy.end).step_by(8).all(|at| objects.memory.word(at) == [0; 8]);
            objects.end == UNIT + used && is_blank && all.iter().zip(&plan).zip(1..).all(is_right)
        }
        QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).quickcheck(holds as fn(_) -> bool);
    }
}
