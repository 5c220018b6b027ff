//! Arrays in copy-on-write pages under a persistent spine.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::fmt;
use triomphe::Arc;

const SHELF: usize = 256;

type Shelf<T, const N: usize> = [Option<Arc<[T; N]>>; SHELF];

/// An endless array of `T`, in pages of `N` that exist once written. A copy shares everything, and the first write
/// after it duplicates one page, its shelf and the spine.
pub struct Pages<T, const N: usize> {
    spine: Arc<[Option<Arc<Shelf<T, N>>>]>,
}

impl<T: Clone + Default, const N: usize> Pages<T, N> {
    /// The page that holds element `index`, if it was ever written.
    #[inline(always)]
    pub fn page(&self, index: usize) -> Option<&[T; N]> {
        self.spine.get(index / N / SHELF)?.as_ref()?[index / N % SHELF].as_deref()
    }

    /// Element `index`, if its page was ever written.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.page(index)?[index % N])
    }

    /// Changes the page that holds element `index`.
    #[inline(always)]
    pub fn update(&mut self, index: usize, change: impl FnOnce(&mut [T; N])) {
        match self.unshared_page(index) {
            Some(page) => change(page),
            None => change(self.page_mut(index)),
        }
    }

    /// Replaces element `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        self.update(index, |page| page[index % N] = value);
    }

    /// The page that holds element `index`, if it exists and nothing else sees it.
    #[inline(always)]
    pub fn unshared_page(&mut self, index: usize) -> Option<&mut [T; N]> {
        let shelf = Arc::get_mut(&mut self.spine)?.get_mut(index / N / SHELF)?.as_mut()?;
        Arc::get_mut(Arc::get_mut(shelf)?[index / N % SHELF].as_mut()?)
    }

    /// The page that holds element `index`, created or copied so that nothing else sees it.
    #[inline(never)]
    pub fn page_mut(&mut self, index: usize) -> &mut [T; N] {
        Arc::make_mut(self.entry(index).get_or_insert_with(|| Arc::new(std::array::from_fn(|_| T::default()))))
    }

    /// Takes out the page that holds element `index`.
    pub(crate) fn remove(&mut self, index: usize) -> Option<Arc<[T; N]>> {
        self.page(index)?;
        self.entry(index).take()
    }

    /// Where the page for element `index` belongs, on a shelf that nothing else sees.
    pub(crate) fn entry(&mut self, index: usize) -> &mut Option<Arc<[T; N]>> {
        let place = index / N / SHELF;
        if place >= self.spine.len() || !self.spine.is_unique() {
            let length = self.spine.len().max((place + 1).next_power_of_two());
            self.spine = (0..length).map(|i| self.spine.get(i).cloned().flatten()).collect();
        }
        let spine = Arc::get_mut(&mut self.spine).expect("the spine was just made unique");
        let shelf = spine[place].get_or_insert_with(|| Arc::new([const { None }; SHELF]));
        &mut Arc::make_mut(shelf)[index / N % SHELF]
    }

    /// How many pages this does not share with `other`.
    pub fn count_apart_from(&self, other: &Self) -> usize {
        let apart = |(place, shelf): (usize, &Option<Arc<Shelf<T, N>>>)| match (shelf, other.spine.get(place)) {
            (None, _) => 0,
            (Some(ours), Some(Some(theirs))) => {
                let pairs = ours.iter().zip(theirs.iter()).filter_map(|(a, b)| Some((a.as_ref()?, b.as_ref())));
                pairs.filter(|(a, b)| !b.is_some_and(|b| Arc::ptr_eq(a, b))).count()
            }
            (Some(ours), _) => ours.iter().flatten().count(),
        };
        self.spine.iter().enumerate().map(apart).sum()
    }

    /// The pages that this does not share with `other`, each with the index of its first element. They hold all that
    /// has been written since the one was copied from the other.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, &'a [T; N])> {
        let shelves = self.spine.iter().enumerate().filter_map(|(i, shelf)| {
            let (shelf, theirs) = (shelf.as_deref()?, other.spine.get(i).and_then(Option::as_deref));
            (!theirs.is_some_and(|theirs| std::ptr::eq(shelf, theirs))).then_some((i, shelf, theirs))
        });
        shelves.flat_map(|(i, shelf, theirs)| {
            shelf.iter().enumerate().filter_map(move |(j, page)| {
                let (page, theirs) = (page.as_deref()?, theirs.and_then(|theirs| theirs[j].as_deref()));
                (!theirs.is_some_and(|theirs| std::ptr::eq(page, theirs))).then_some(((i * SHELF + j) * N, page))
            })
        })
    }

    /// Every page that exists, with the index of its first element.
    pub fn pages(&self) -> impl Iterator<Item = (usize, &[T; N])> {
        let shelves = self.spine.iter().enumerate().filter_map(|(i, shelf)| Some((i, shelf.as_deref()?)));
        shelves.flat_map(|(i, shelf)| {
            shelf.iter().enumerate().filter_map(move |(j, page)| Some(((i * SHELF + j) * N, page.as_deref()?)))
        })
    }
}

impl<T, const N: usize> Default for Pages<T, N> {
    fn default() -> Self {
        Self { spine: std::iter::empty().collect() }
    }
}

impl<T, const N: usize> Clone for Pages<T, N> {
    fn clone(&self) -> Self {
        Self { spine: self.spine.clone() }
    }
}

impl<T: Clone + Default + PartialEq, const N: usize> PartialEq for Pages<T, N> {
    fn eq(&self, other: &Self) -> bool {
        let within = |a: &Self, b: &Self| {
            a.pages().all(|(index, page)| match b.page(index) {
                Some(other) => std::ptr::eq(page, other) || page == other,
                None => page.iter().all(|element| *element == T::default()),
            })
        };
        Arc::ptr_eq(&self.spine, &other.spine) || (within(self, other) && within(other, self))
    }
}

impl<T: Clone + Default + Eq, const N: usize> Eq for Pages<T, N> {}

impl<T: Clone + Default, const N: usize> fmt::Debug for Pages<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} pages", self.pages().count())
    }
}

impl<T: Clone + Default + Serialize, const N: usize> Serialize for Pages<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_pages(self.pages(), serializer)
    }
}

impl<'de, T: Clone + Default + Deserialize<'de>, const N: usize> Deserialize<'de> for Pages<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut pages = Self::default();
        read_pages(deserializer, |index, page| *pages.page_mut(index) = page)?;
        Ok(pages)
    }
}

fn write_pages<'a, T: Serialize + 'a, const N: usize, S: Serializer>(
    pages: impl Iterator<Item = (usize, &'a [T; N])>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    pages.map(|(index, page)| ((index / N) as u32, &page[..])).collect::<Vec<_>>().serialize(serializer)
}

fn read_pages<'de, T: Deserialize<'de>, const N: usize, D: Deserializer<'de>>(
    deserializer: D,
    mut place: impl FnMut(usize, [T; N]),
) -> Result<(), D::Error> {
    for (number, elements) in Vec::<(u32, Vec<T>)>::deserialize(deserializer)? {
        place(number as usize * N, elements.try_into().map_err(|_| D::Error::custom("a page has the wrong size"))?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_not_seen_by_a_copy() {
        let mut pages = Pages::<u8, 4>::default();
        pages.set(5, 1);
        let copy = pages.clone();
        pages.set(5, 2);
        pages.set(1_000_000, 3);
        assert_eq!((copy.get(5), copy.get(1_000_000)), (Some(&1), None));
        assert_eq!((pages.get(5), pages.get(1_000_000)), (Some(&2), Some(&3)));
        assert_ne!(pages, copy);
    }

    #[test]
    fn a_blank_page_equals_no_page() {
        let mut pages = Pages::<u8, 4>::default();
        pages.set(9, 0);
        assert_eq!(pages, Pages::default());
    }
}
