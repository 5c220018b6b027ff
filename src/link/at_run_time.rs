//! The cause of an error of linking in a program that runs.

use super::Job;
use super::cause::{Cause, Concerned};
use super::hints::Hints;
use super::places::Places;
use crate::classpath::ClassPath;
use crate::jdk::Vm;
use crate::jdk::failures::Failure;
use crate::model::classfile::{Constant, descriptor, mutf8};
use crate::model::machine::*;
use crate::verify::{Library, Settings};
use bstr::BStr;

/// What `link` or `verify` would say of a failure, if it is one of linking.
pub fn explain<H>(vm: &Vm<H>, failure: &Failure) -> Option<String> {
    let (program, reason) = (&vm.platform.program, failure.exception.reason.0.as_deref()?);
    // The classes of a source file lie in a folder that is the run's own.
    let shown = |origin: String| match &program.source {
        Some(source) if origin.trim_end_matches('/') == program.class_path[0] => source.display().to_string(),
        _ => origin,
    };
    let mut cause = Cause::of(vm, &failure.exception, &|class| vm.origin_of(class).map(shown))?;
    if let Some(origin) = failure.origin.clone().map(shown).filter(|_| matches!(cause.kind, "constraint" | "malformed"))
    {
        cause.classes.push(Concerned { class: cause.subject.clone(), origin });
    }
    // The working directory may be all of a user's files.
    let entries = program.class_path.iter().filter(|entry| !matches!(entry.as_str(), "." | ""));
    let class_path = ClassPath::open(entries, vm.jdk.feature).unwrap_or_default();
    let settings = Settings { strict: vm.choices.strict, preview: vm.choices.preview, added_exports: Vec::new() };
    let job =
        Job { jdk: &vm.jdk, inputs: &[], class_path: &class_path, settings, added_modules: Vec::new(), main: None };
    match *reason {
        Reason::Unverifiable { class, .. } if let Some(report) = verify(vm, class, &job, &cause) => {
            return Some(report);
        }
        Reason::BoundToOtherClass { loader, bound } => {
            cause.notes.extend(constraint(vm, loader, &vm.class(bound).name))
        }
        Reason::LoadersDisagree { a, ref name, .. } => cause.notes.extend(constraint(vm, vm.class(a).loader, name)),
        _ => Places::new(&job, None).iter().for_each(|places| Hints::new(places).add_to(&mut cause)),
    }
    let section = Some(cause.section).filter(|section| !section.is_empty());
    Some(format!("{cause}  rule: JVMS §{}\n", section.unwrap_or("6.5")))
}

/// The cause of the current thread's pending exception, or of the error that has ended the run.
pub fn explain_pending<H>(vm: &Vm<H>) -> Option<String> {
    match &vm.thread.pending_exception {
        Some(Pending::Raised(exception)) => explain(vm, &Failure::new(vm, Exception::clone(exception))),
        Some(Pending::Thrown(thrown)) => explain(vm, vm.failures().behind(vm, *thrown)?),
        None => explain(vm, vm.fatal_failure()?),
    }
}

/// The report of `verify` on every method of `class`, among the classes that its loader has.
fn verify(m: &Machine, class: ClassId, job: &Job, cause: &Cause) -> Option<String> {
    let loaded = &m.loader(m.class(class).loader).classes;
    let library = Library::new(job.jdk, [], job.settings.clone()).then(|name| {
        let known = loaded.get(name.as_bytes()).and_then(|&class| m.class(class).file.as_ref());
        Ok(known.map(|file| file.bytes().to_vec()).or(job.class_path.find(name.as_bytes())?.map(|found| found.bytes)))
    });
    let mut report = library.judge(m.file(class).bytes());
    (report.file, report.entry) = (cause.subject.clone(), cause.classes.first().map(|it| it.origin.clone()));
    report.is_rejection().then(|| report.to_string())
}

/// What has bound `loader` to agree with another on the class `name`: a reference from a class of one to a member of the
/// other, or else a method of one that overrides the other's.
///
/// JVMS §5.3.4
fn constraint(m: &Machine, loader: LoaderId, name: &[u8]) -> Option<String> {
    let mentions = |descriptor: &BStr| {
        let is_method = descriptor.starts_with(b"(");
        let parameters = is_method.then(|| descriptor::parameters(descriptor)).into_iter().flatten();
        let mut types = parameters.chain([if is_method { descriptor::return_type(descriptor) } else { descriptor }]);
        types.any(|it| descriptor::class_name(it).is_some_and(|it| it == name))
    };
    let binds = |a: ClassId, b: ClassId| (m.class(a).loader == loader) != (m.class(b).loader == loader);
    let title = |method: MethodId| format!("{}.{}", m.class(m.method(method).class).java_name(), m.signature(method).0);
    let methods =
        m.classes().filter(|&class| m.class(class).loader != LoaderId::BOOT).flat_map(|class| m.class(class).methods());
    let methods: Vec<_> = methods.collect();
    let reference = methods.iter().find_map(|&method| {
        let ((file, _), d) = (m.declaration(method), m.method(method).class);
        m.bytecode(method)?.instructions.iter().find_map(|&instruction| {
            let (index, member) =
                super::scan::member_index(instruction).and_then(|it| Some((it, file.member_ref(it)?)))?;
            let holder = match (m.link_of(d, index), file.constant(index)) {
                (Link::Method(callee), _) => m.method(callee.method).class,
                (Link::Field(field), _) => field.class,
                (link, Constant::Fieldref(..) | Constant::Methodref(..) | Constant::InterfaceMethodref(..)) => {
                    let is_failing = m.thread.frames.tasks().any(|task| *task == Task::Resolve(d, index));
                    let Link::Class(named) = m.link_of(d, member.class_index) else { return None };
                    (is_failing || matches!(link, Link::Failed(_))).then_some(named)?
                }
                _ => return None,
            };
            let wanted = || format!("{}.{}{}", mutf8::to_string(member.class), member.name, member.descriptor);
            (binds(d, holder) && mentions(member.descriptor))
                .then(|| format!("{} resolved {}", title(method), wanted()))
        })
    });
    let overriding = || {
        methods.iter().filter(|&&method| mentions(m.signature(method).1)).find_map(|&method| {
            let (class, (name, descriptor)) = (m.method(method).class, m.signature(method));
            let supertypes = m.ancestry(class).chain(m.class(class).superinterfaces.iter().copied());
            let other = supertypes
                .filter(|&it| binds(class, it))
                .find_map(|it| m.class(it).declared_method(name, descriptor))?;
            Some(format!("{} overrides {}{descriptor}", title(method), title(other)))
        })
    };
    reference.or_else(overriding).map(|why| format!("the constraint arose when {why}"))
}
