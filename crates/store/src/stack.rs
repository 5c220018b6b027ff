//! A stack whose copy costs the same at any depth.

/// How many elements are shared as one.
const SEGMENT: usize = 4;

/// A stack that is never empty. A copy duplicates the newest few elements, and shares the rest.
#[derive(Clone, Debug)]
pub struct Stack<T: Clone> {
    top: T,
    newer: Vec<T>,
    older: im::Vector<triomphe::Arc<[T; SEGMENT]>>,
}

impl<T: Clone> Stack<T> {
    /// A stack of one element.
    pub fn new(bottom: T) -> Self {
        Stack { top: bottom, newer: Vec::new(), older: im::Vector::new() }
    }

    /// The newest element.
    #[inline(always)]
    pub fn top(&self) -> &T {
        &self.top
    }

    /// The newest element, to be changed.
    #[inline(always)]
    pub fn top_mut(&mut self) -> &mut T {
        &mut self.top
    }

    /// How many elements lie below the newest.
    #[inline]
    pub fn depth(&self) -> usize {
        self.older.len() * SEGMENT + self.newer.len()
    }

    /// Adds an element.
    #[inline]
    pub fn push(&mut self, element: T) {
        if self.newer.len() == 2 * SEGMENT {
            self.share_oldest();
        }
        self.newer.push(std::mem::replace(&mut self.top, element));
    }

    #[cold]
    fn share_oldest(&mut self) {
        let mut oldest = self.newer.drain(..SEGMENT);
        self.older.push_back(triomphe::Arc::new(std::array::from_fn(|_| oldest.next().expect("there are so many"))));
    }

    /// Removes the newest element, unless it is the only one.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.newer.is_empty() {
            self.newer.extend(triomphe::Arc::unwrap_or_clone(self.older.pop_back()?));
        }
        Some(std::mem::replace(&mut self.top, self.newer.pop()?))
    }

    /// The element that has `depth` others below it.
    #[inline]
    pub fn get(&self, depth: usize) -> Option<&T> {
        match depth.checked_sub(self.older.len() * SEGMENT) {
            Some(place) if place == self.newer.len() => Some(&self.top),
            Some(place) => self.newer.get(place),
            None => Some(&self.older[depth / SEGMENT][depth % SEGMENT]),
        }
    }

    /// The same, to be changed.
    pub fn get_mut(&mut self, depth: usize) -> Option<&mut T> {
        match depth.checked_sub(self.older.len() * SEGMENT) {
            Some(place) if place == self.newer.len() => Some(&mut self.top),
            Some(place) => self.newer.get_mut(place),
            None => Some(&mut triomphe::Arc::make_mut(&mut self.older[depth / SEGMENT])[depth % SEGMENT]),
        }
    }

    /// All elements, the newest first. Skipping some takes no time.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        Elements { stack: self, depths: 0..self.depth() + 1 }
    }
}

#[derive(Clone)]
struct Elements<'a, T: Clone> {
    stack: &'a Stack<T>,
    depths: std::ops::Range<usize>,
}

impl<'a, T: Clone> Iterator for Elements<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.stack.get(self.depths.next_back()?)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<&'a T> {
        self.stack.get(self.depths.nth_back(n)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.depths.size_hint()
    }
}

impl<T: Clone> DoubleEndedIterator for Elements<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.stack.get(self.depths.next()?)
    }
}

impl<T: Clone> ExactSizeIterator for Elements<'_, T> {}

/// Which elements are shared makes no difference.
impl<T: Clone + PartialEq> PartialEq for Stack<T> {
    fn eq(&self, other: &Self) -> bool {
        self.depth() == other.depth() && self.iter().zip(other.iter()).all(|(a, b)| std::ptr::eq(a, b) || a == b)
    }
}

impl<T: Clone + Eq> Eq for Stack<T> {}

#[cfg(test)]
mod tests {
    use super::*;
    use quickcheck::{Gen, QuickCheck};

    #[test]
    fn it_behaves_as_a_vector_and_spares_its_copies() {
        fn holds(moves: Vec<u8>) -> bool {
            let (mut stack, mut plain, mut copies) = (Stack::new(0), vec![0], Vec::new());
            for each in moves {
                copies.push((stack.clone(), plain.clone()));
                let place = usize::from(each) % plain.len();
                match each % 4 {
                    0 => assert_eq!(stack.pop(), (plain.len() > 1).then(|| plain.pop().unwrap())),
                    1 => (*stack.get_mut(place).unwrap(), plain[place]) = (each, each),
                    _ => (stack.push(each), plain.push(each)).0,
                }
            }
            copies.iter().all(|(stack, plain)| stack.iter().eq(plain.iter().rev()) && stack.get(plain.len()).is_none())
        }
        QuickCheck::new().rng(Gen::from_size_and_seed(300, 1)).quickcheck(holds as fn(_) -> bool);
    }
}
