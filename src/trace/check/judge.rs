//! Whether a difference is the VM's fault.

use super::difference::{Culprit, Difference, Row, Standing};
use super::output::Divergence;
use super::{compare::endings_agree, latent};
use crate::jdk::stack::Site;
use crate::model::classfile::Instruction;
use crate::model::machine::*;
use crate::trace::format::{Ending, Outcome};
use crate::trace::observe::{Freedom, Freedoms, Observed, Raised};

/// The errors of loading and linking, by their simple names.
const LINKAGE_ERRORS: [&str; 12] = [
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

    fn may_be(self, name: &str) -> bool {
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
    /// The freedoms that the instruction has used.
    pub recent: Freedoms,
    /// Those that were used earlier, and may have reached it.
    pub doubts: Freedoms,
}

impl Evidence<'_> {
    /// Gives `difference` its standing, its culprit and its clause.
    pub fn judge(&self, difference: Difference) -> Difference {
        let m = &*self.model.vm;
        let culprit = self.culprit.and_then(|site| Culprit::at(m, site));
        let own = culprit.as_ref().map(|culprit| format!("6.5.{}", culprit.rule));
        let cited =
            self.raised.and_then(|raised| Some(raised.message().rsplit_once("(JVMS §")?.1.split(')').next()?.into()));
        let section = cited.or_else(|| self.raised?.section.clone()).or(own).unwrap_or("2.11".into());
        let raised = self.raised.map(|raised| {
            let (class, colon) = (raised.exception.class.replace('/', "."), !raised.message().is_empty());
            format!("{class}{}{}", if colon { ": " } else { "" }, raised.message())
        });
        Difference { standing: self.standing(), culprit, clause: format!("JVMS §{section}"), raised, ..difference }
    }

    fn standing(&self) -> Standing {
        if let Some(remark) = self.departure() {
            return Standing::Departure(remark);
        }
        let doubtful = (!self.doubts.is_empty()).then_some(Standing::Doubtful(self.doubts));
        self.recent.iter().next().map(Standing::Open).or_else(|| self.error()).or(doubtful).unwrap_or_default()
    }

    /// The bugs of HotSpot that the model does not copy.
    fn departure(&self) -> Option<&'static str> {
        let said = |words: &[&str]| self.raised.is_some_and(|it| words.iter().all(|word| it.message().contains(word)));
        let instruction = self.culprit.and_then(|site| self.model.op(site)).map(|op| op.instruction);
        let lacks_body = self.thrown.may_be("AbstractMethodError");
        let accepts = self.thrown != Thrown::Named("VerifyError");
        match instruction {
            Some(Instruction::Invokeinterface(..)) if lacks_body && said(&["Conflicting default methods"]) => {
                Some("select-conflict-by-interface")
            }
            Some(Instruction::Invokeinterface(..) | Instruction::Invokevirtual(_))
                if lacks_body && has_passed_private_method(&self.model.vm) =>
            {
                Some("select-private-hides-default")
            }
            _ if self.model.track.refused_handle
                && ["IncompatibleClassChangeError", "NoSuchMethodError"]
                    .iter()
                    .any(|name| self.thrown.may_be(name)) =>
            {
                Some("handle-kind-mismatch")
            }
            _ if self.thrown.may_be("NullPointerException")
                && self.raised.is_some_and(|it| it.on_null && it.exception.class.ends_with("Error")) =>
            {
                Some("invoke-null-before-linking")
            }
            _ if matches!(self.thrown, Thrown::Named(name) if LINKAGE_ERRORS.contains(&name) && name != "VerifyError")
                && self.raised.is_some_and(|raised| raised.amid_superinterfaces) =>
            {
                Some("derive-which-error")
            }
            _ if is_in_initializer_with_parameters(&self.model.vm) => Some("init-with-parameters"),
            Some(instruction) if self.thrown == Thrown::Nothing && self.may_be_remembered(instruction) => {
                Some("resolve-failure-forgotten")
            }
            _ if accepts && said(&["invokespecial", "interface", "§4.9.2"]) => Some("verify-invokespecial-class"),
            _ if accepts && said(&["an earlier object from here"]) => Some("verify-new-twice"),
            _ if accepts && said(&["putfield", "uninitializedThis", "§4.10.2"]) => Some("infer-uninitialized-objects"),
            _ => None,
        }
    }

    /// Whether the model has thrown again an error that HotSpot does not remember: one of a bootstrap method that is no
    /// `LinkageError`, or that of a class which verification missed.
    fn may_be_remembered(&self, instruction: Instruction) -> bool {
        use Instruction::*;
        let m = &*self.model.vm;
        let caught = m.thread.stack.peek::<Ref>(0).filter(|&top| m.is_a(top, "java/lang/Error"));
        let class = match m.ending.as_deref() {
            Some(crate::model::machine::Ending::Uncaught { class, .. }) => Some(class.clone()),
            _ => caught.map(|error| m.class(m.heap.class_of(error)).java_name()),
        };
        let has_missed = |class| matches!(m.status(class), Status::Unlinkable(it) if m.is_a(m.global(it), "java/lang/NoClassDefFoundError"));
        match class.as_deref().and_then(|class| class.rsplit('.').next()).filter(|_| self.recent.is_empty()) {
            Some("NoClassDefFoundError") => m.classes().any(has_missed),
            Some(name)
                if name != "BootstrapMethodError" && !LINKAGE_ERRORS.contains(&name) && name.ends_with("Error") =>
            {
                matches!(instruction, Ldc(_) | LdcW(_) | Ldc2W(_) | Invokedynamic(_))
            }
            _ => false,
        }
    }

    /// The freedoms that a VM has in throwing errors.
    fn error(&self) -> Option<Standing> {
        let is_ours = |fault| self.raised.is_some_and(|raised| raised.is(fault));
        let is_refused = is_ours(Fault::VerifyError) || is_ours(Fault::ClassFormatError);
        let doubt = |freedom: Freedom| Some(Standing::Doubtful(freedom.into()));
        match self.thrown {
            _ if is_ours(Fault::UnsupportedClassVersionError) && self.is_from_later_release() => {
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

    /// Whether the program has a class of a version that the model's JDK is too old for.
    fn is_from_later_release(&self) -> bool {
        let numbers = self.raised.map_or("", Raised::message).split(|c: char| !c.is_ascii_digit() && c != '.');
        let mut majors = numbers.filter_map(|number| number.split('.').next()?.parse::<u16>().ok());
        majors.any(|major| (self.model.vm.choices.major_version + 1..u16::MAX).contains(&major))
    }
}

/// Whether the model has just begun a class initialization method that has parameters.
fn is_in_initializer_with_parameters(m: &Machine) -> bool {
    let Frame { method, index, .. } = m.thread.stack.frame;
    index == 0 && m.method(method).role == Role::ClassInitialization && m.method(method).arguments > 0
}

/// Whether a default method has just been selected for a receiver whose class has a private method like it.
pub fn has_passed_private_method(m: &Machine) -> bool {
    let (frame, receiver) = (m.thread.stack.frame, m.thread.stack.local::<Ref>(0).filter(|it| !it.is_null()));
    let is_default = frame.method.is_declared() && frame.index == 0 && m.class(m.current_class()).is_interface();
    receiver.filter(|_| is_default).is_some_and(|receiver| {
        let (name, descriptor) = m.signature(frame.method);
        let mut declared =
            m.ancestry(m.heap.class_of(receiver)).filter_map(|c| m.class(c).declared_method(name, descriptor));
        declared.any(|method| m.method(method).flags.is_private())
    })
}

/// How two outcomes differ, if they do, when there is no trace to tell more. `model` has run from `start` to `ours`.
pub fn judge_outcomes(start: &Observed, model: &Observed, ours: &Outcome, theirs: &Outcome) -> Option<Difference> {
    let (divergence, last) = (Divergence::of(ours, theirs), model.notes.raised.as_deref());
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
    let (culprit, recent, doubts) = (raised.and_then(|raised| raised.site), Freedoms::default(), model.notes.used);
    let (vm, rows) = (vec![Row::instead(None, theirs)], vec![Row::instead(None, ours)]);
    let difference = Difference { summary, vm, model: rows, in_library: raised.is_none(), ..Difference::default() };
    Some(Evidence { start, model, culprit, raised, thrown, recent, doubts }.judge(difference))
}
