//! Whether a difference is the VM's fault.

use super::difference::{Culprit, Difference, Row, Standing};
use super::output::Divergence;
use super::{compare::endings_agree, latent};
use crate::jdk::stack::Site;
use crate::model::classfile::Instruction;
use crate::model::machine::*;
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Finished, Freedom, Freedoms, Observed, Raised};

/// The errors of loading and linking, by their simple names.
pub(super) const LINKAGE_ERRORS: [&str; 12] = [
    "AbstractMethodError",
    "ClassCircularityError",
    "ClassFormatError",
    "IllegalAccessError",
    "IncompatibleClassChangeError",
    "InstantiationError",
    "LinkageError",
    "NoClassDefFoundError",
    "NoSuchFieldError",
    "NoSuchMethodError",
    "UnsupportedClassVersionError",
    "VerifyError",
];

/// What the VM seems to have thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thrown<'a> {
    Nothing,
    /// It has gone on in a handler.
    Something,
    /// An instance of the class with this simple name.
    Named(&'a str),
}

impl<'a> Thrown<'a> {
    pub fn of(outcome: &'a Outcome) -> Thrown<'a> {
        match (outcome.ending, outcome.exception.as_deref().and_then(|class| class.rsplit('.').next())) {
            (_, Some(name)) => Thrown::Named(name),
            (Ending::Uncaught, None) => Thrown::Something,
            _ => Thrown::Nothing,
        }
    }

    pub fn may_be(self, name: &str) -> bool {
        self == Thrown::Something || self == Thrown::Named(name)
    }
}

/// What is known of a difference.
pub(super) struct Evidence<'a> {
    /// The machine before the program started.
    pub start: &'a Observed,
    /// The machine after the instruction at fault.
    pub model: &'a Observed,
    /// That instruction.
    pub culprit: Option<Site>,
    /// What the model raised there.
    pub raised: Option<&'a Raised>,
    pub thrown: Thrown<'a>,
    /// Whether the instruction may have loaded a class.
    pub has_loaded: bool,
    /// The freedoms that the instruction has used.
    pub recent: Freedoms,
    /// Those that were used earlier, and may have reached it.
    pub doubts: Freedoms,
}

impl<'a> Evidence<'a> {
    /// What is known if neither side has thrown anything, and no freedom was used.
    pub fn of(start: &'a Observed, model: &'a Observed, culprit: Option<Site>) -> Evidence<'a> {
        let (recent, doubts) = Default::default();
        Evidence { start, model, culprit, raised: None, thrown: Thrown::Nothing, has_loaded: true, recent, doubts }
    }

    /// Why the model has raised an exception, if it has.
    pub fn reason(&self) -> Option<&'a Reason> {
        self.raised?.reason()
    }

    /// Gives `difference` its standing, its culprit and its clause.
    pub fn judge(&self, difference: Difference) -> Difference {
        let m = &*self.model.vm;
        let exception = self.raised.map(|raised| raised.exception.class.replace('/', "."));
        let raised = exception.as_ref().zip(self.raised).map(|(class, raised)| match raised.message() {
            "" => class.clone(),
            message => format!("{class}: {message}"),
        });
        let library =
            self.culprit.filter(|_| difference.in_library && raised.is_none()).and_then(|it| self.library(it));
        let difference = Difference {
            standing: self.standing(),
            culprit: self.culprit.and_then(|site| Culprit::at(m, site)),
            library,
            thrown: if let Thrown::Named(name) = self.thrown { Some(name.into()) } else { None },
            exception,
            raised,
            ..difference
        };
        Difference { clause: self.clause(&difference), ..difference }
    }

    /// The method of the library that is called at `site`. A trace does not show the text of a string, so one that prints
    /// is named with the method that has just made its argument.
    fn library(&self, site: Site) -> Option<String> {
        let called = |site| self.model.called(site).filter(|it| self.model.vm.jdk.image.class(it.class).is_some());
        let last = called(site)?;
        let before = site.index.checked_sub(1).and_then(|index| called(Site { index, ..site }));
        let maker = before.filter(|it| last.class == "java/io/PrintStream" && it.descriptor.ends_with(b"/String;"));
        let names = maker.into_iter().chain([last]).map(|it| format!("{}.{}", dotted(it.class), it.name));
        Some(Vec::from_iter(names).join(" or "))
    }

    fn standing(&self) -> Standing {
        if let Some(remark) = self.departure() {
            return Standing::Departure(remark);
        }
        let doubtful = (!self.doubts.is_empty()).then_some(Standing::Doubtful(self.doubts));
        self.recent.iter().next().map(Standing::Open).or_else(|| self.error()).or(doubtful).unwrap_or_default()
    }

    /// The freedoms that a VM has in throwing errors.
    fn error(&self) -> Option<Standing> {
        let is_ours = |fault| self.has_raised(fault);
        let is_refused = is_ours(Fault::VerifyError) || is_ours(Fault::ClassFormatError);
        let doubt = |freedom: Freedom| Some(Standing::Doubtful(freedom.into()));
        match self.thrown {
            _ if matches!(self.reason(), Some(Reason::Malformed { error, .. }) if error.too_new) => {
                Some(Standing::Open(Freedom::Version))
            }
            Thrown::Named("UnsupportedClassVersionError") => doubt(Freedom::Version),
            Thrown::Named("IllegalMonitorStateException") if self.may_exit_own_monitor() => {
                doubt(Freedom::StructuredLocking)
            }
            Thrown::Named("StackOverflowError") => doubt(Freedom::StackDepth),
            Thrown::Named("OutOfMemoryError") => doubt(Freedom::HeapSize),
            Thrown::Named("VerifyError" | "ClassFormatError") if is_refused => {
                Some(Standing::Open(Freedom::WhichError))
            }
            Thrown::Named(name) if is_refused && LINKAGE_ERRORS.contains(&name) => doubt(Freedom::WhichError),
            Thrown::Named(name) if LINKAGE_ERRORS.contains(&name) => match latent::errors(self.start) {
                Some(errors) if !errors.contains(name) => None,
                Some(_) if self.raised.is_none() => Some(Standing::Open(Freedom::LinkingTime)),
                _ => doubt(Freedom::LinkingTime),
            },
            Thrown::Something if self.raised.is_none() && self.model.op(self.culprit?)?.links() => {
                latent::errors(self.start)
                    .is_none_or(|errors| !errors.is_empty())
                    .then(|| doubt(Freedom::LinkingTime))?
            }
            _ => None,
        }
    }

    /// Whether a `synchronized` method of the program has a `monitorexit`, which may undo the method's own entry.
    fn may_exit_own_monitor(&self) -> bool {
        let m = &*self.model.vm;
        let methods = m.classes().flat_map(|class| m.class(class).methods());
        let mut own = methods.filter(|&it| m.method(it).flags.is_synchronized()).filter_map(|it| self.model.own(it));
        own.any(|own| own.code.iter().any(|op| op.instruction == Instruction::Monitorexit))
    }
}

/// How two outcomes differ, if they do, when there is no trace to tell more. The lines of the output before `first_line`
/// are passed over, and so is the question whether a freedom has reached the output.
pub fn judge_outcomes(start: &Observed, run: &Finished, theirs: &Outcome, first_line: usize) -> Option<Difference> {
    let Finished { model, outcome: ours, .. } = run;
    let (divergence, last) = (Divergence::from_line(ours, theirs, first_line), model.notes.raised.as_deref());
    let names = |raised: &&Raised| divergence.as_ref().is_some_and(|at| at.is_in(&raised.exception.class));
    let (summary, raised, thrown) = if endings_agree(ours, theirs) {
        let divergence = divergence.as_ref()?;
        let is_early = ours.ending == Ending::Uncaught && divergence.vm.is_empty();
        let thrown = divergence.thrown_by_vm().map_or(Thrown::Nothing, Thrown::Named);
        (divergence.to_string(), last.filter(names), if is_early { Thrown::of(theirs) } else { thrown })
    } else {
        let raised = last.filter(|raised| ours.exception == Some(raised.exception.class.replace('/', ".")));
        (format!("the VM {theirs}, and the model {ours}"), raised, Thrown::of(theirs))
    };
    let (vm, rows) = (vec![Row::instead(None, theirs)], vec![Row::instead(None, ours)]);
    let difference = Difference { summary, vm, model: rows, in_library: raised.is_none(), ..Difference::default() };
    Some(
        Evidence { raised, thrown, ..Evidence::of(start, model, raised.and_then(|raised| raised.site)) }
            .judge(difference),
    )
}
