//! Where HotSpot departs from the JVMS, programs have come to depend on it. Each such place has a *remark* in the manual.

/// On which remarks to follow the letter of the JVMS, and not HotSpot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leniency {
    /// On all of them.
    pub strict: bool,
    /// On this one, which tells whether a run depends on it.
    pub enforced: Option<&'static str>,
}

impl Leniency {
    /// That which follows the letter on all remarks, or on none.
    pub fn of(strict: bool) -> Leniency {
        Leniency { strict, enforced: None }
    }

    /// Whether to do as HotSpot does, as the remark of this name explains. This is the only way in which a rule is lenient.
    pub fn waives(self, remark: &'static str) -> bool {
        !self.strict && self.enforced != Some(remark)
    }
}
