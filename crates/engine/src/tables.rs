//! What the engine has compiled and learned. Resolution, initialization and the creation of a class are never undone,
//! so code stays right until a new class overrides a method that it calls without selection.

use crate::code::{Code, Selector};
use crate::compile::{compile, native};
use crate::hierarchy::Hierarchy;
use crate::{Mode, Outside, Traps};
use jvmspec_model::linking::is_verified;
use jvmspec_model::machine::storage::{Map, Memo, Sparse};
use jvmspec_model::machine::{Machine, Method, MethodId};
use jvmspec_model::verify::is_well_typed;
use triomphe::Arc;

/// The code of each method that has been compiled.
pub(crate) type Codes = Sparse<Option<Arc<Code>>, 128>;

/// Compiling a method takes about as long as so many plain steps, and so many more for each byte of its code.
pub(crate) const PRICE: u32 = 200;
const PRICE_OF_A_BYTE: u32 = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Verdict {
    #[default]
    Unknown,
    Verified,
    /// It does not verify, or cannot be compiled.
    Refused,
}

#[derive(Clone, Default)]
pub(crate) struct Tables {
    pub codes: Codes,
    /// What depends only on a class: the method that it selects, and whether it is a subtype.
    pub answers: Memo,
    pub traps: Option<std::sync::Arc<dyn Traps>>,
    /// The methods whose code has traps.
    trapped: Vec<MethodId>,
    pub hierarchy: Hierarchy,
    selectors: Map<Selector, u32>,
    verdicts: Sparse<Verdict, 1024>,
}

pub(crate) fn is_unloaded(m: &Machine, method: MethodId) -> bool {
    *m.method(method) == Method::default()
}

impl Tables {
    #[inline]
    pub fn code(&self, method: MethodId) -> Option<&Code> {
        self.codes.get(method.0 as usize)?.as_deref()
    }

    #[inline]
    pub fn has_traps_in(&self, m: &Machine, method: MethodId) -> bool {
        self.traps.as_ref().is_some_and(|traps| traps.concerns(m, method))
    }

    /// Drops the traps, and the code that has them.
    pub fn drop_traps(&mut self) {
        self.traps = None;
        self.trapped.drain(..).for_each(|method| self.codes.set(method.0 as usize, None));
    }

    /// Drops the code that lacks these traps.
    pub fn set_traps(&mut self, m: &Machine, traps: std::sync::Arc<dyn Traps>) {
        self.drop_traps();
        let is_concerned = |&it: &MethodId| is_unloaded(m, it) || traps.concerns(m, it);
        self.drop_where(|code| code.inlined.iter().chain([&code.method]).any(is_concerned));
        self.traps = Some(traps);
    }

    fn drop_where(&mut self, is_wrong: impl Fn(&Code) -> bool) {
        let all = self.codes.pages().flat_map(|(_, page)| page).flatten();
        for method in Vec::from_iter(all.filter(|code| is_wrong(code)).map(|code| code.method)) {
            self.codes.set(method.0 as usize, None);
        }
    }

    /// Drops the code that new classes have made wrong.
    #[inline]
    pub fn catch_up(&mut self, m: &Machine) {
        if !self.hierarchy.is_current(m)
            && let broken @ [_, ..] = &self.hierarchy.update(m)[..]
        {
            self.drop_where(|code| code.assumes.iter().any(|method| broken.contains(method)));
        }
    }

    /// The number under which the answers for `selector` are kept.
    pub fn number_of(&mut self, selector: Selector) -> u32 {
        let next = self.selectors.len() as u32;
        *self.selectors.entry(selector).or_insert(next)
    }

    fn verdict(&self, method: MethodId) -> Verdict {
        self.verdicts.get(method.0 as usize).copied().unwrap_or_default()
    }

    /// Whether `method` is type safe. Linking takes the class library on trust, so a method of that is checked here.
    pub fn is_verified(&mut self, m: &Machine, method: MethodId) -> bool {
        if self.verdict(method) == Verdict::Unknown {
            let id = m.method(method).class;
            let is_safe = is_verified(m, m.class(id))
                || !m.class(id).privileged && is_well_typed(m.file(id), m.declaration(method).1);
            self.verdicts.set(method.0 as usize, if is_safe { Verdict::Verified } else { Verdict::Refused });
        }
        self.verdict(method) == Verdict::Verified
    }

    /// Whether compiling `method`, or compiling it again, could be of no use.
    #[inline]
    pub fn is_final(&self, method: MethodId) -> bool {
        !method.is_declared()
            || self.code(method).is_some_and(|code| !code.has_gaps)
            || self.verdict(method) == Verdict::Refused
    }

    /// How many plain steps of `method` make it worth compiling. The price doubles each time, so compiling never takes
    /// much longer than running has.
    pub fn price(&self, m: &Machine, method: MethodId, mode: Mode) -> u32 {
        let generation = self.code(method).map_or(0, |code| code.generation + 1);
        let bytes = m.code(method).map_or(0, |code| m.declaration(method).0.slice(code.code).len() as u32);
        let price = if mode == Mode::AtOnce { bytes / 64 } else { PRICE + PRICE_OF_A_BYTE * bytes };
        price.saturating_add(generation.into()).saturating_mul(1 << generation.min(20))
    }

    /// Compiles `method`, or notes that it cannot be.
    #[cold]
    pub fn compile(&mut self, m: &Machine, method: MethodId, outside: &dyn Outside, notes: bool) {
        self.catch_up(m);
        let generation = self.code(method).map_or(0, |code| code.generation.saturating_add(1).min(200));
        let code = match m.method(method).has_code {
            true => self.is_verified(m, method).then(|| compile(m, method, self, outside, notes)).flatten(),
            false if self.has_traps_in(m, method) => return,
            false => outside.frameless(m, method).and_then(|it| native(m, method, it, notes)),
        };
        self.trapped.extend(code.as_ref().is_some_and(|code| !code.traps.is_empty()).then_some(method));
        match code {
            Some(code) => self.codes.set(method.0 as usize, Some(Arc::new(Code { generation, ..code }))),
            None => self.verdicts.set(method.0 as usize, Verdict::Refused),
        }
    }
}
