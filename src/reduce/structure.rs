//! The passes on classes and their members.

use super::{Reducer, spelled_out};
use crate::asm::{Class, Code, Constant, Insn, Item, Kind, Label, Name, Operand};
use crate::model::classfile::{AccessFlags, descriptor};
use crate::op;

pub fn simplify(r: &mut Reducer) {
    r.remove_from(|classes| classes);
    for c in 0..r.classes.len() {
        let name = r.classes[c].stored_name().to_string();
        if let Some(class) = spelled_out(&name, &r.files[&name]).filter(|_| !r.classes[c].patches.is_empty()) {
            r.attempt(|classes| classes[c] = class);
        }
        r.attempt(|classes| classes[c].code_mut().for_each(strip));
        r.remove_from(|classes| &mut classes[c].methods);
        r.remove_from(|classes| &mut classes[c].fields);
        r.remove_from(|classes| &mut classes[c].interfaces);
        r.remove_from(|classes| &mut classes[c].attributes);
        r.remove_from(|classes| &mut classes[c].bootstraps);
        r.attempt(|classes| classes[c].pool.clear());
        for f in 0..r.classes[c].fields.len() {
            r.remove_from(|classes| &mut classes[c].fields[f].attributes);
        }
        for m in 0..r.classes[c].methods.len() {
            r.remove_from(|classes| &mut classes[c].methods[m].attributes);
            r.attempt(|classes| classes[c].methods[m].code.iter_mut().for_each(strip));
            let plain = AccessFlags::PUBLIC | AccessFlags::STATIC | AccessFlags::ABSTRACT | AccessFlags::NATIVE;
            r.attempt(|classes| classes[c].methods[m].flags = classes[c].methods[m].flags & plain);
        }
    }
    for c in (0..r.classes.len()).rev() {
        for m in (0..r.classes[c].methods.len()).rev() {
            r.attempt(|classes| _ = inline(classes, c, m));
        }
        let class = &r.classes[c];
        let subclasses = r.classes.iter().filter(|other| other.super_class.as_ref() == Some(&class.name));
        let heirs = class.super_class.iter().chain(&class.interfaces).chain(subclasses.map(|other| &other.name));
        let heirs: Vec<_> = heirs.cloned().collect();
        heirs.iter().any(|heir| r.attempt(|classes| replace_class(classes, c, heir)));
    }
}

/// Leaves the limits and frames to be computed, and drops what is there for debuggers.
fn strip(code: &mut Code) {
    code.recompute();
    code.attributes.clear();
    code.items.retain(|item| !matches!(item, Item::Line(_)));
}

/// Removes a class. Its subtypes get its supertypes, and code names `heir` in its place.
fn replace_class(classes: &mut Vec<Class>, c: usize, heir: &Name) {
    let gone = classes.remove(c);
    for class in classes {
        let was_superclass = class.super_class.as_ref() == Some(&gone.name);
        if was_superclass || class.interfaces.contains(&gone.name) {
            class.interfaces.retain(|name| *name != gone.name && !gone.interfaces.contains(name));
            class.interfaces.extend(gone.interfaces.iter().cloned());
        }
        if was_superclass {
            class.super_class = gone.super_class.clone();
        }
        for method in &mut class.methods {
            let is_constructor = was_superclass && *method.name == "<init>";
            let heir = class.super_class.as_ref().filter(|_| is_constructor).unwrap_or(heir);
            for item in method.code.iter_mut().flat_map(|code| &mut code.items) {
                let Item::Insn(Insn { operand: Operand::Constant(it) | Operand::Counted(it, _), .. }) = item else {
                    continue;
                };
                let name = match it {
                    Constant::Class(name) => name,
                    Constant::Field(it) | Constant::Method(it) | Constant::InterfaceMethod(it) => &mut it.class,
                    _ => continue,
                };
                if *name == gone.name {
                    *name = heir.clone();
                }
            }
        }
    }
}

/// Puts the body of a static method in the place of the first call of it, and removes the method.
fn inline(classes: &mut [Class], c: usize, m: usize) -> Option<()> {
    let (owner, method) = (classes[c].name.clone(), classes[c].methods[m].clone());
    let body = method.code.filter(|_| method.flags.is_static())?;
    let is_call = |item: &Item| {
        let Item::Insn(insn) = item else { return false };
        let called = insn.constant().and_then(Constant::member).filter(|_| insn.op == op!("invokestatic"));
        called.is_some_and(|it| (&it.class, &it.name, &it.descriptor) == (&owner, &method.name, &method.descriptor))
    };
    let mut others = classes.to_vec();
    others[c].methods.remove(m);
    let (at, code) =
        others.iter_mut().flat_map(Class::code_mut).find_map(|it| Some((it.items.iter().position(is_call)?, it)))?;
    let used = code.instructions().filter_map(Insn::local).map(|(_, index)| index.saturating_add(2));
    let (base, labels) = (used.max().unwrap_or(1), code.labels);
    code.labels += body.labels;
    let (end, moved) = (code.label(), |label: &mut Label| label.0 += labels);
    let (mut items, mut free) = (Vec::<Item>::new(), base);
    for parameter in descriptor::parameters(&method.descriptor) {
        let kind = Kind::ALL[b"_JFDL[".iter().position(|&letter| letter == parameter[0]).unwrap_or(0).min(4)];
        items.insert(0, Insn::store(kind, free).into());
        free = free.checked_add(kind.slots())?;
    }
    for mut item in body.items {
        match &mut item {
            Item::Label(label) | Item::Offset(label, _) => moved(label),
            Item::Insn(insn) if (op!("ireturn")..=op!("return")).contains(&insn.op) => {
                *insn = Insn::jump(op!("goto"), end)
            }
            Item::Insn(insn) => match (insn.local(), &mut insn.operand) {
                (_, Operand::Jump(label)) => moved(label),
                (_, Operand::Switch(to)) => {
                    to.cases.iter_mut().map(|it| &mut it.1).chain([&mut to.default]).for_each(moved)
                }
                (_, Operand::Local(index) | Operand::Iinc(index, _)) => *index = index.checked_add(base)?,
                (Some((kind, index)), _) if insn.op < op!("istore") => {
                    *insn = Insn::load(kind, index.checked_add(base)?)
                }
                (Some((kind, index)), _) => *insn = Insn::store(kind, index.checked_add(base)?),
                _ => {}
            },
            _ => {}
        }
        items.push(item);
    }
    code.items.splice(at..=at, items.into_iter().chain([end.into()]));
    let mut handlers = body.handlers;
    handlers.iter_mut().flat_map(|it| [&mut it.from, &mut it.to, &mut it.using]).for_each(moved);
    code.handlers.splice(..0, handlers);
    code.recompute();
    classes.clone_from_slice(&others);
    Some(())
}
