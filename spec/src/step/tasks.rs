//! Which procedure each task runs.

use super::exceptions::{continue_constructing, continue_resolving_catch_type, release_monitors};
use crate::linking::*;
use crate::machine::*;

/// Advances the task of the current frame.
pub fn continue_task(m: &mut Machine) -> Attempt<()> {
    match m.task().task.clone() {
        Task::Load { loader, name, reflective } => continue_loading(m, loader, &name, reflective),
        Task::Derive(derivation) => continue_deriving(m, &derivation),
        Task::Link(class, progress) => continue_linking(m, class, &progress),
        Task::Resolve(class, index) => continue_resolving(m, class, index),
        Task::ResolveCallSite(site, index) => continue_resolving_call_site(m, site, index),
        Task::DetermineNestHost(class) => continue_determining_nest_host(m, class),
        Task::Initialize(class) => continue_initializing(m, class),
        Task::Construct(exception) => continue_constructing(m, &exception),
        Task::ResolveCatchType(class, index) => continue_resolving_catch_type(m, class, index),
    }
}

/// Ends the task of the current frame, which `exception` has reached.
pub(super) fn fail_task(m: &mut Machine, exception: Ref) -> Attempt<()> {
    let TaskFrame { task, stage, .. } = m.task().clone();
    _ = release_monitors(m);
    m.end_task();
    match task {
        Task::Load { loader, name, reflective } => loading_failed(m, loader, &name, reflective, exception),
        Task::Link(class, _) => linking_failed(m, class, exception),
        Task::Resolve(class, index) => resolution_failed(m, class, index, exception),
        Task::ResolveCallSite(site, _) => call_site_failed(m, site, exception),
        Task::DetermineNestHost(class) => nest_host_failed(m, class, exception),
        Task::Initialize(class) => initialization_failed(m, class, stage, exception),
        Task::ResolveCatchType(class, index) => super::catch_type_failed(m, class, index, exception),
        Task::Derive(_) => derivation_failed(m, exception),
        Task::Construct(_) => Abrupt::Throw(exception).into(),
    }
}
