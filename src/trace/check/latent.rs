//! The linking errors that a program holds, whether or not its run comes to them.
//!
//! A VM may link as early as it likes (JVMS §5.4), so it may throw an error that the model, which is lazy, never meets.

use crate::model::classfile::{Constant, descriptor};
use crate::model::linking::{link, load_type, resolve};
use crate::model::machine::*;
use crate::model::step::Edit;
use crate::trace::observe::{Arrival, Objects, Observed, Pace};
use std::collections::BTreeSet;

/// The most steps of the machine that the search may take.
const EFFORT: u64 = 300_000_000;

/// The simple names of the errors that linking everything that the program's classes name would throw. There is no
/// answer if that takes too long, or if the program takes no step.
pub(super) fn errors(start: &Observed) -> Option<BTreeSet<String>> {
    let (mut model, until) = (start.clone(), start.vm.steps + EFFORT);
    (model.advance(Pace::Scheduled, EFFORT, &Objects::default()) == Arrival::Step).then_some(())?;
    let (mut errors, mut next) = (BTreeSet::new(), start.vm.method_area.class_count());
    while next < model.vm.method_area.class_count() {
        let class = ClassId(next);
        next += 1;
        let Class { loader, hidden, file: Some(file), .. } = Class::clone(model.vm.class(class)) else { continue };
        if hidden || model.vm.jdk.image.class(file.name()).is_some() {
            continue;
        }
        let mut attempt = |work: &dyn Fn(&mut Machine) -> Attempt<()>| {
            errors.extend(complete(&mut model, until, work)?);
            Some(())
        };
        attempt(&|m| link(m, class))?;
        for index in 1..file.constant_pool.len() as u16 {
            match file.constant(index) {
                Constant::Class(_)
                | Constant::Fieldref(..)
                | Constant::Methodref(..)
                | Constant::InterfaceMethodref(..) => {
                    attempt(&|m| resolve(m, class, index).map(drop))?;
                }
                Constant::Utf8(_) if descriptor::is_method(file.utf8(index)) => {
                    let text = file.utf8(index);
                    for named in descriptor::parameters(text).chain([descriptor::return_type(text)]) {
                        attempt(&|m| load_type(m, loader, named).map(drop))?;
                    }
                }
                _ => {}
            }
        }
    }
    Some(errors)
}

/// Does some work above the current frame, with all the tasks that it needs, and gives the error that it ends in.
fn complete(model: &mut Observed, until: u64, work: &dyn Fn(&mut Machine) -> Attempt<()>) -> Option<Option<String>> {
    let vm = &mut model.vm;
    let (thread, depth) = (vm.thread.id, vm.thread.frames.depth());
    for _ in vm.steps..until {
        if vm.answer(|c| work(c)).is_some() {
            return Some(None);
        }
        let is_back = |m: &Machine, _| m.thread.id == thread && m.thread.frames.depth() <= depth;
        vm.run_watching(until, Some(&is_back));
        (vm.ending.is_none() && vm.steps < until).then_some(())?;
        let name = match &vm.thread.pending_exception {
            Some(Pending::Raised(exception)) => exception.class.clone(),
            Some(Pending::Thrown(error)) => vm.class(vm.heap.class_of(*error)).name().to_string(),
            None => continue,
        };
        vm.edit(Edit::DropException);
        return Some(name.rsplit('/').next().map(str::to_owned));
    }
    None
}
