//! The tables of the method area, which are read at almost every step and are far smaller than a heap.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use triomphe::Arc;

/// Like [`Pages`](super::Pages), but the spine holds the pages themselves. A read follows one pointer less, and the
/// first write after a copy duplicates a longer spine.
#[derive(Clone, Debug)]
pub struct Sparse<T, const N: usize> {
    spine: Arc<[Option<Arc<[T; N]>>]>,
}

impl<T: Clone + Default, const N: usize> Sparse<T, N> {
    /// The page that holds element `index`, if it was ever written.
    #[inline(always)]
    pub fn page(&self, index: usize) -> Option<&[T; N]> {
        self.spine.get(index / N)?.as_deref()
    }

    /// Element `index`, if its page was ever written.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.page(index)?[index % N])
    }

    /// Replaces element `index`.
    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        self.update(index, |element| *element = value);
    }

    /// Element `index`, in a page that nothing else sees.
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut self.page_mut(index)[index % N]
    }

    /// Changes element `index`.
    #[inline(always)]
    pub fn update(&mut self, index: usize, change: impl FnOnce(&mut T)) {
        let page = Arc::get_mut(&mut self.spine).and_then(|spine| Arc::get_mut(spine.get_mut(index / N)?.as_mut()?));
        match page {
            Some(page) => change(&mut page[index % N]),
            None => change(self.get_mut(index)),
        }
    }

    #[inline(never)]
    fn page_mut(&mut self, index: usize) -> &mut [T; N] {
        if index / N >= self.spine.len() || !self.spine.is_unique() {
            let length = if index / N < self.spine.len() { self.spine.len() } else { (index / N * 9 / 8) + 2 };
            self.spine = (0..length).map(|i| self.spine.get(i).cloned().flatten()).collect();
        }
        let page = &mut Arc::get_mut(&mut self.spine).expect("the spine was just made unique")[index / N];
        Arc::make_mut(page.get_or_insert_with(|| Arc::new(std::array::from_fn(|_| T::default()))))
    }

    /// Every page that exists, with the index of its first element.
    pub fn pages(&self) -> impl Iterator<Item = (usize, &[T; N])> {
        self.spine.iter().enumerate().filter_map(|(i, page)| Some((i * N, page.as_deref()?)))
    }

    /// The pages that this does not share with `other`. They hold all that has been written since the one was copied
    /// from the other.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, &'a [T; N])> {
        self.pages().filter(|&(index, page)| !other.page(index).is_some_and(|theirs| std::ptr::eq(page, theirs)))
    }
}

impl<T: Clone + Default + PartialEq, const N: usize> Sparse<T, N> {
    /// Makes each of these elements the default again. A page that holds nothing else is given up.
    pub fn clear(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.fill(indices, T::default(), None);
    }

    /// Sets these elements to `blank`, and puts `instead` in the place of each page that holds nothing else then.
    fn fill(&mut self, indices: impl IntoIterator<Item = usize>, blank: T, instead: Option<Arc<[T; N]>>) {
        let mut touched = std::collections::BTreeSet::new();
        for index in indices {
            if self.get(index).is_some_and(|element| *element != blank) {
                self.set(index, blank.clone());
                touched.insert(index / N);
            }
        }
        for number in touched {
            let page = &mut Arc::get_mut(&mut self.spine).expect("setting has made the spine unique")[number];
            if page.iter().flat_map(|page| page.iter()).all(|element| *element == blank) {
                page.clone_from(&instead);
            }
        }
    }
}

impl<T: Clone + Default + PartialEq, const N: usize> Table<T, N> {
    /// Sets these elements to `blank`. The pages that hold nothing else then take the memory of one.
    pub fn release(&mut self, indices: impl IntoIterator<Item = u32>, blank: T) {
        let page = Arc::new(std::array::from_fn(|_| blank.clone()));
        self.pages.fill(indices.into_iter().map(|index| index as usize), blank, Some(page));
    }
}

impl<T: Clone + Default + PartialEq, const N: usize> PartialEq for Sparse<T, N> {
    fn eq(&self, other: &Self) -> bool {
        let within = |a: &Self, b: &Self| a.unshared(b).all(|(index, page)| b.page(index) == Some(page));
        within(self, other) && within(other, self)
    }
}

impl<T: Clone + Default + Eq, const N: usize> Eq for Sparse<T, N> {}

impl<T, const N: usize> Default for Sparse<T, N> {
    fn default() -> Self {
        Self { spine: std::iter::empty().collect() }
    }
}

/// It is saved as the elements that are not the default, each with its index.
impl<T: Clone + Default + PartialEq + Serialize, const N: usize> Serialize for Sparse<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (all, blank) = (self.pages().flat_map(|(first, page)| (first as u32..).zip(page)), T::default());
        all.filter(|(_, element)| **element != blank).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, T: Clone + Default + Deserialize<'de>, const N: usize> Deserialize<'de> for Sparse<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut sparse, elements) = (Self::default(), Vec::<(u32, T)>::deserialize(deserializer)?);
        elements.into_iter().for_each(|(index, element)| sparse.set(index as usize, element));
        Ok(sparse)
    }
}

/// A growing list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table<T: Clone + Default, const N: usize> {
    pages: Sparse<T, N>,
    len: u32,
}

impl<T: Clone + Default, const N: usize> Table<T, N> {
    /// How many elements there are.
    pub fn count(&self) -> u32 {
        self.len
    }

    /// The pages that hold the elements.
    pub fn pages(&self) -> &Sparse<T, N> {
        &self.pages
    }

    /// Appends `value` and returns its index.
    pub fn push(&mut self, value: T) -> u32 {
        self.pages.set(self.len as usize, value);
        self.len += 1;
        self.len - 1
    }

    /// Element `index`, which must have been pushed.
    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        self.pages.get(index as usize).unwrap_or_else(|| missing())
    }

    /// All elements, in order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.pages().flat_map(|(_, page)| page).take(self.len as usize)
    }

    /// Changes element `index`.
    #[inline(always)]
    pub fn update(&mut self, index: u32, change: impl FnOnce(&mut T)) {
        self.pages.update(index as usize, change);
    }
}

impl<T: Clone + Default + Serialize, const N: usize> Serialize for Table<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, T: Clone + Default + Deserialize<'de>, const N: usize> Deserialize<'de> for Table<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|element| _ = table.push(element));
        Ok(table)
    }
}

#[cold]
#[inline(never)]
fn missing() -> ! {
    panic!("an identifier must name an entry of this state")
}
