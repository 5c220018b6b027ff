//! Loading constraints: two loaders whose classes exchange a type by name must mean the same class by it.
//!
//! JVMS §5.3.4

use crate::classfile::descriptor;
use crate::machine::{Fault::LinkageError, *};
use bstr::BStr;

/// Records `loader` as an initiating loader of `class`, unless a constraint binds it to another class of that name.
///
/// JVMS §5.3.4
pub fn record_initiating_loader(m: &mut Machine, loader: LoaderId, name: &Name, class: ClassId) -> Attempt<()> {
    check_initiating_loader(m, loader, name, Some(class))?;
    if m.method_area.constraints.contains_key(name) {
        let constraints = m.method_area.constraints[name].iter_mut();
        constraints.filter(|each| each.loaders.contains(&loader)).for_each(|each| each.class = Some(class));
    }
    m.method_area.loaders.update(loader.0, |loader| _ = loader.classes.insert(name.clone(), class));
    Ok(())
}

/// Whether `name` could denote `class` for `loader`. `None` stands for a class that is about to be created.
///
/// JVMS §5.3.4
pub(super) fn check_initiating_loader(
    m: &Machine,
    loader: LoaderId,
    name: &[u8],
    class: Option<ClassId>,
) -> Attempt<()> {
    match constraint_of(m, loader, name).class {
        Some(bound) if Some(bound) != class => m.raise(LinkageError, Reason::BoundToOtherClass { loader, bound }),
        _ => Ok(()),
    }
}

/// The loaders that must agree with `loader` on `name`, and the class that any of them has loaded.
///
/// JVMS §5.3.4
fn constraint_of(m: &Machine, loader: LoaderId, name: &[u8]) -> Constraint {
    let imposed = m.method_area.constraints.get(name).into_iter().flatten().find(|each| each.loaders.contains(&loader));
    let alone = || Constraint { loaders: im::OrdSet::unit(loader), class: m.loader(loader).classes.get(name).copied() };
    imposed.cloned().unwrap_or_else(alone)
}

/// Binds the defining loaders of `a` and `b` to agree on every class that a field or method descriptor mentions.
/// Nothing is loaded for this.
///
/// JVMS §5.3.4
pub fn impose_constraints(m: &mut Machine, a: ClassId, b: ClassId, descriptor: &BStr) -> Attempt<()> {
    let (l1, l2) = (m.class(a).loader, m.class(b).loader);
    if l1 == l2 {
        return Ok(());
    }
    for name in constrained_names(descriptor) {
        let (first, second) = (constraint_of(m, l1, name), constraint_of(m, l2, name));
        if first.class.zip(second.class).is_some_and(|(first, second)| first != second) {
            return m.raise(LinkageError, Reason::LoadersDisagree { a, b, name: Name::from(&**name) });
        }
        if !first.loaders.contains(&l2) {
            let constraints = m.method_area.constraints.entry(Name::from(&**name)).or_default();
            constraints.retain(|each| !each.loaders.contains(&l1) && !each.loaders.contains(&l2));
            constraints
                .push(Constraint { class: first.class.or(second.class), loaders: first.loaders.union(second.loaders) });
        }
    }
    Ok(())
}

/// The classes that `descriptor` mentions, without those of `java.*`: only the platform may define these, so all
/// loaders agree on them.
///
/// JVMS §5.3.4
pub(super) fn constrained_names(descriptor: &BStr) -> impl Iterator<Item = &BStr> {
    let is_method = descriptor.starts_with(b"(");
    let parameters = is_method.then(|| descriptor::parameters(descriptor)).into_iter().flatten();
    let types = parameters.chain([if is_method { descriptor::return_type(descriptor) } else { descriptor }]);
    types.filter_map(descriptor::class_name).filter(|name| !name.starts_with(b"java/"))
}
