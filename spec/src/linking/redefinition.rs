//! Replacing the method bodies of a class. The JVMS has no such thing; `java.lang.instrument` lets an agent ask for it.
//!
//! The new class file is first made a class of its own that no loader knows, and is linked. Then the two exchange their
//! class files and run-time constant pools. Invocations that are under way go on in the old code, which the other class
//! now has.
//!
//! JVMS §2.12

use super::creation::create;
use crate::classfile::ClassFile;
use crate::machine::*;
use triomphe::Arc;

/// A new version of `class`. The `file` must declare the same supertypes, and the same members in the same order.
///
/// JVMS §2.12
pub fn new_version(m: &mut Machine, class: ClassId, file: &Arc<ClassFile>) -> ClassId {
    let blank = Class { fields: Vec::new(), ..Class::clone(m.class(class)) };
    let version = create(m, blank, file);
    let (ClassState { mirror, nest_host, .. }, claims) = (*m.class_state(class), file.nest_host().is_some());
    m.update_class(version, |it| (it.mirror, it.nest_host) = (mirror, nest_host.or((!claims).then_some(class))));
    m.set_link(version, file.this_class, Link::Class(class));
    version
}

/// The class of which `class` is a version. The two have one `Class` object.
pub fn current_version(m: &Machine, class: ClassId) -> ClassId {
    Some(m.global(m.class_state(class).mirror)).filter(|it| !it.is_null()).map_or(class, |mirror| m.mirrored(mirror))
}

/// Gives `class` the code of its new `version`, which has been linked. Its static fields and instances stay as they are.
///
/// JVMS §2.12
pub fn redefine(m: &mut Machine, class: ClassId, version: ClassId) {
    let (old, new) = (m.class(class).clone(), m.class(version).clone());
    let area = &mut m.method_area;
    for (id, own, other) in [(class, &old, &new), (version, &new, &old)] {
        let exchanged = Class { file: other.file.clone(), pool: other.pool.clone(), ..Class::clone(own) };
        area.classes.update(id.0, |class| *class = Some(Arc::new(exchanged)));
    }
    for (a, b) in old.methods().zip(new.methods()) {
        let (before, after) = (*area.methods.get(a.0), *area.methods.get(b.0));
        area.methods.update(a.0, |method| *method = Method { class, ..after });
        area.methods.update(b.0, |method| *method = Method { class: version, ..before });
    }
    let places = old.first_method.0..old.first_method.0 + old.methods().count() as u32;
    let moved =
        |it: MethodId| if places.contains(&it.0) { MethodId(it.0 - places.start + new.first_method.0) } else { it };
    area.decoded.0.clear(old.methods().map(|method| method.0 as usize));
    area.call_sites = area.call_sites.iter().map(|(&(method, pc), &link)| ((moved(method), pc), link)).collect();
    area.redefinitions += 1;
    for id in m.threads().map(|thread| thread.id).collect::<Vec<_>>() {
        m.thread_mut(id).into_iter().for_each(|thread| keep_old_code(&mut thread.frames, (class, version), moved));
    }
}

/// Has each frame that depends on the old code or constant pool of `class` use that of `version`.
fn keep_old_code(frames: &mut Frames, (class, version): (ClassId, ClassId), moved: impl Fn(MethodId) -> MethodId) {
    for depth in 0..=frames.depth() {
        match frames.get_mut(depth) {
            Some(Activation::Method(frame)) => frame.method = moved(frame.method),
            Some(Activation::Task(TaskFrame { task, .. })) => match task {
                Task::ResolveCallSite((method, _), _) => *method = moved(*method),
                Task::Resolve(d, _) | Task::ResolveCatchType(d, _) if *d == class => *d = version,
                _ => {}
            },
            _ => {}
        }
    }
}
