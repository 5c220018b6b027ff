//! Judging each VM by its profile: by its edition of the JVMS, and only on the cases that apply to it.

use super::{Case, Differ, Finding, Judgement, Source, Verdict};
use crate::conformance;
use crate::profile::{Need, Needs, NotApplicable, Overrides, Profile};
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// What is known of the VMs and of the cases of the suite. By default, each VM lacks nothing.
#[derive(Default)]
pub(super) struct Profiles {
    of_vms: Vec<Profile>,
    needs: FxHashMap<String, Needs>,
}

impl Differ {
    /// Probes each VM for what those of `sources` need that are from the suite. Other cases always apply.
    pub fn probe(&mut self, sources: &[Source], overrides: &Overrides) -> Result<()> {
        let measure = |source: &Source| match source {
            Source::Suite(case) => Some(Needs::of_case(case).map(|needs| (case.name.clone(), needs))),
            _ => None,
        };
        let needs: FxHashMap<_, _> = sources.par_iter().filter_map(measure).collect::<Result<_>>()?;
        let wanted = needs.values().flat_map(|needs| needs.0.iter().cloned()).collect();
        let probe = |vm| match needs.is_empty() {
            true => Ok(Profile::from(overrides.clone())),
            false => Profile::probe(vm, &wanted, overrides, self.settings.limits),
        };
        self.profiles = Profiles { of_vms: self.vms.iter().map(|vm| probe(&vm.0)).collect::<Result<_>>()?, needs };
        Ok(())
    }

    /// The profile of each VM, once they have been probed.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles.of_vms
    }

    /// Whether a case was left out for want of something that the JVMS requires, and that no profile file mentions.
    pub fn is_unaccounted_for(&self, finding: &Finding) -> bool {
        let profile = self.vms.iter().zip(self.profiles()).find(|(vm, _)| vm.0.to_string() == finding.vm);
        !finding.lacks.is_empty() && profile.is_some_and(|(_, profile)| !profile.accounts_for(&finding.lacks))
    }

    /// The finding that `judge` gives, unless the case does not apply to the VM or ends otherwise in its edition.
    pub(super) fn by_profile(
        &self,
        case: &Case,
        vm: usize,
        judge: impl FnOnce() -> Result<Finding>,
    ) -> Result<Finding> {
        let Some(profile) = self.profiles().get(vm) else { return judge() };
        let lacks = self.profiles.needs.get(&case.name).map(|needs| profile.lacking(needs)).unwrap_or_default();
        if !lacks.is_empty() {
            let names: Vec<_> = lacks.iter().map(Need::to_string).collect();
            let judgement = Judgement::new(Verdict::NotApplicable, format!("the VM lacks {}", names.join(", ")));
            return Ok(Finding { lacks, ..Finding::new(case, &self.vms[vm].0, judgement, None) });
        }
        let mut finding = judge()?;
        if let Some(judgement) = by_edition(case, profile.edition(), &finding) {
            finding.judgement = judgement;
        } else if case.header.is_none()
            && let Some(last) = last_edition_for(&finding)
        {
            let needs = [Need::Version(profile.newest_version())].into();
            let edition = Profile::probe(&self.vms[vm].0, &needs, &profile.saved(), self.settings.limits)?.edition();
            if edition <= last {
                let reason =
                    format!("{}; up to Java {last}, the JVMS asked for that error in some such cases", finding.reason);
                finding.judgement = Judgement::new(Verdict::Inconclusive, reason);
            }
        }
        Ok(finding)
    }
}

/// The judgement on an outcome that either the VM's edition or the newest gives, where those differ.
fn by_edition(case: &Case, edition: u16, finding: &Finding) -> Option<Judgement> {
    let (header, actual) = (case.header.as_ref()?, conformance::Outcome::of(finding.actual.as_ref()?)?);
    let (wanted, clause) = (header.in_edition(edition)?, header.sections.first().map(String::as_str));
    if actual == *wanted {
        return Some(Judgement::new(Verdict::Agrees, format!("that is the outcome in Java {edition}")));
    }
    let reason =
        format!("in Java {edition} the outcome is {wanted}, and the VM gives that of a later edition: {actual}");
    (actual == header.expected).then(|| Judgement::new(Verdict::Violates, reason).citing(clause, None))
}

/// The last edition in which a VM may have had to end with the error that it is accused of. The model follows the newest.
fn last_edition_for(finding: &Finding) -> Option<u16> {
    let [ours, theirs] = [&finding.expected, &finding.actual].map(|outcome| {
        outcome
            .as_ref()
            .and_then(|outcome| outcome.exception.as_deref()?.strip_prefix("java.lang."))
            .unwrap_or_default()
    });
    let culprit = finding.difference.as_ref().and_then(|difference| difference.culprit.as_ref());
    let last = match (ours, theirs) {
        (_, "BootstrapMethodError") if ours.ends_with("Error") => 8,
        (_, "IllegalAccessError") if culprit.is_some_and(|culprit| culprit.rule == "invokeinterface") => 10,
        ("IllegalAccessError", "IncompatibleClassChangeError" | "NoClassDefFoundError") => 14,
        ("IncompatibleClassChangeError", "VerifyError") => 15,
        _ => return None,
    };
    (finding.verdict == Verdict::Violates).then_some(last)
}

/// Those of some findings whose cases were left out.
pub fn not_applicable<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> NotApplicable<'a> {
    NotApplicable(findings.into_iter().map(|finding| &finding.lacks[..]).filter(|lacks| !lacks.is_empty()).collect())
}
