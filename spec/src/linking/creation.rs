//! Creating a derived class in the method area: its fields, methods and run-time constant pool.
//!
//! JVMS §2.5.4, JVMS §5.1

use crate::classfile::{ClassFile, Constant, MethodInfo, descriptor};
use crate::machine::*;
use std::ops::Range;
use triomphe::Arc;

/// The flag `ACC_NATIVE`.
const NATIVE: u16 = 0x0100;

/// Completes `c`, whose supertypes are known, and adds it to the method area.
///
/// JVMS §5.3, JVMS §2.5.4
pub(super) fn create(m: &mut Machine, mut c: Class, file: &Arc<ClassFile>) -> ClassId {
    let id = ClassId(m.method_area.class_count());
    if c.hidden {
        c.name = [&c.name[..], format!("+{:#018x}", id.0).as_bytes()].concat().into();
    }
    c.superinterfaces = superinterfaces(m, c.interfaces.iter().copied(), c.superclass);
    c.has_finalizer = m.needs_finalizing(&c, file);
    c.pool = construct_constant_pool(m, file, id);
    lay_out_fields(m, &mut c, file, id);
    c.first_method = MethodId(m.method_area.methods.count());
    for (index, info) in file.methods.iter().enumerate() {
        let method = Method { class: id, index: index as u16, ..method(m, &c, file, info) };
        m.method_area.methods.push(method);
    }
    c.by_name = members_by_name(file);
    c.file = Some(file.clone());
    m.method_area.add_class(c, Status::Loaded)
}

fn members_by_name(file: &ClassFile) -> Vec<(u32, u32)> {
    let names = file.fields.iter().map(|info| info.name_index).chain(file.methods.iter().map(|info| info.name_index));
    let mut members: Vec<_> = names.zip(0..).map(|(name, place)| (name_hash(file.utf8(name)), place)).collect();
    members.sort_unstable();
    members
}

impl State {
    /// Completes a state that was read from a file, with its library and all that its class files tell. There is none if
    /// its classes or frames do not fit those.
    pub fn completed(mut self, library: std::sync::Arc<dyn Library>) -> Option<State> {
        let (m, mut next) = (&mut *self.0, MethodId::TASK.0 + 1);
        m.library.0 = Some(library);
        for (id, c) in m.classes().map(|id| (id, m.class(id).clone())).collect::<Vec<_>>() {
            let Some(file) = &c.file else { continue };
            let fits = c.fields.len() == file.fields.len() && c.pool.len() == file.constant_pool.len();
            let (first, end) = (c.first_method.0, c.first_method.0.checked_add(file.methods.len() as u32)?);
            (fits && first >= next && end <= m.method_area.methods.count()).then_some(())?;
            for ((place, index), info) in (first..end).zip(0..).zip(&file.methods) {
                let (flags, declared) = (m.method(MethodId(place)).flags, method(m, &c, file, info));
                let whole =
                    Method { class: id, index, flags, has_code: info.code.is_some() && !flags.is_native(), ..declared };
                m.method_area.methods.update(place, |method| *method = whole);
            }
            let whole = Class { by_name: members_by_name(file), ..Class::clone(&c) };
            m.method_area.classes.update(id.0, |class| *class = Some(Arc::new(whole)));
            next = end;
        }
        let mut frames = self.threads().flat_map(|thread| thread.frames.iter());
        let has_library = FIRST_CLASSES.iter().all(|name| self.boot_class(name).is_some());
        let fits = (has_library || self.heap.last_identity() == 0) && frames.all(|frame| self.is_well_formed(frame));
        drop(frames);
        fits.then_some(self)
    }
}

/// Each of the `direct` interfaces after its own superinterfaces, then those of `superclass`, each only once.
///
/// JVMS §5.5
pub(super) fn superinterfaces(
    m: &Machine,
    direct: impl Iterator<Item = ClassId>,
    superclass: Option<ClassId>,
) -> Vec<ClassId> {
    let above = |class: ClassId| m.class(class).superinterfaces.iter().copied();
    let all = direct.flat_map(|each| above(each).chain([each])).chain(superclass.into_iter().flat_map(above));
    let mut seen = rustc_hash::FxHashSet::default();
    all.filter(|&each| seen.insert(each)).collect()
}

/// Numbers are ready from the start, and so is the class itself. Everything else waits for its first use.
///
/// JVMS §5.1, JVMS §2.5.5
fn construct_constant_pool(m: &mut Machine, file: &ClassFile, id: ClassId) -> Range<u32> {
    let pool = m.method_area.links_end;
    m.method_area.links_end += file.constant_pool.len() as u32;
    for (index, constant) in file.constant_pool.iter().enumerate() {
        let link = match *constant {
            Constant::Integer(value) => Link::Int(value),
            Constant::Float(bits) => Link::Float(bits),
            Constant::Long(value) => Link::Long(value),
            Constant::Double(bits) => Link::Double(bits),
            _ if index == usize::from(file.this_class) => Link::Class(id),
            _ => continue,
        };
        m.method_area.links.set(pool as usize + index, link);
    }
    pool..m.method_area.links_end
}

/// Instance fields follow those of the superclass, widest first. Static fields are created with their default values,
/// which is the part of preparation that nothing can observe.
///
/// JVMS §2.7, JVMS §5.4.2
fn lay_out_fields(m: &mut Machine, c: &mut Class, file: &ClassFile, class: ClassId) {
    c.fields_end = HEADER as u32;
    if let Some(s) = c.superclass.map(|superclass| m.class(superclass)) {
        (c.fields_end, c.reference_offsets, c.referent) = (s.fields_end, s.reference_offsets.clone(), s.referent);
    }
    for (index, info) in file.fields.iter().enumerate() {
        let (flags, kind) = (info.access_flags, Kind::of(file.utf8(info.descriptor_index)));
        let offset = if flags.is_static() { m.hold(c.holder(class), kind.default_value()).0 } else { 0 };
        c.fields.push(Field { class, offset, index: index as u16, flags, kind });
    }
    for size in [8, 4, 2, 1] {
        for field in c.fields.iter_mut().filter(|field| !field.flags.is_static() && field.kind.size() == size) {
            field.offset = c.fields_end.next_multiple_of(size as u32);
            c.fields_end = field.offset + size as u32;
            c.reference_offsets.extend((field.kind == Kind::Reference).then_some(field.offset));
        }
    }
    if let Some((strength, own)) = m.library().referent(file) {
        let offset = own.map(|index| c.fields[index].offset).or(c.referent.map(|inherited| inherited.1));
        c.referent = offset.map(|offset| (strength, offset));
    }
}

/// What is needed to make a frame for a method.
///
/// JVMS §2.6
fn method(m: &Machine, c: &Class, file: &ClassFile, info: &MethodInfo) -> Method {
    let (mut flags, descriptor, role) = (info.access_flags, file.utf8(info.descriptor_index), role(c, file, info));
    if c.loader == LoaderId::BOOT && m.library().replaces(&c.name, file.utf8(info.name_index)) {
        flags.0 |= NATIVE;
    }
    let mut arguments = 0;
    let shape = Shape::of(argument_slots(descriptor, flags.is_static()).inspect(|_| arguments += 1));
    let (max_locals, max_stack) = info.code.as_ref().map_or((0, 0), |code| (code.max_locals, code.max_stack));
    let (max_locals, returns) = (max_locals.max(arguments), Kind::of(descriptor::return_type(descriptor)));
    let linker = (role == Role::SignaturePolymorphic).then(|| m.library().linker(file.utf8(info.name_index))).flatten();
    let has_code = info.code.is_some() && !flags.is_native();
    Method { flags, role, returns, arguments, has_code, max_locals, max_stack, shape, linker, ..Method::default() }
}

/// Which of the special methods this is, if any. Before version 51 every `<clinit>` counts as static.
///
/// JVMS §2.9.1, JVMS §2.9.2, JVMS §2.9.3
fn role(c: &Class, file: &ClassFile, info: &MethodInfo) -> Role {
    let (flags, descriptor) = (info.access_flags, file.utf8(info.descriptor_index));
    let is_handle = || matches!(&c.name[..], b"java/lang/invoke/MethodHandle" | b"java/lang/invoke/VarHandle");
    let takes_objects = || descriptor.starts_with(b"([Ljava/lang/Object;)");
    match &**file.utf8(info.name_index) {
        b"<init>" if !flags.is_static() => Role::InstanceInitialization,
        b"<clinit>" if flags.is_static() && descriptor.ends_with(b"V") => Role::ClassInitialization,
        _ if flags.is_native() && flags.is_varargs() && is_handle() && takes_objects() => Role::SignaturePolymorphic,
        _ => Role::Ordinary,
    }
}
