//! Which classes and members of the two versions belong together, and how their declarations differ.

use crate::listing::{constants, members};
use crate::version::{Version, text};
use crate::{Line, Subject, Verdict};
use jvmspec_model::classfile::{AccessFlags, ClassFile, Constant, MethodInfo};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use triomphe::Arc;

/// A method that both versions have.
pub struct Pair {
    pub name: String,
    pub files: [Arc<ClassFile>; 2],
    pub indices: [usize; 2],
}

impl Pair {
    pub fn method(&self, side: usize) -> &MethodInfo {
        &self.files[side].methods[self.indices[side]]
    }
}

#[derive(Default)]
pub struct Pairing {
    pub classes: Vec<[Arc<ClassFile>; 2]>,
    pub methods: Vec<Pair>,
    /// What only one version has, or the two declare differently.
    pub lines: Vec<Line>,
    /// The names of those, so that code which refers to one is not taken to be the same.
    pub changed: FxHashSet<String>,
}

/// The flags that decide who may use a class or member, and how.
const ACCESS: [(u16, &str); 7] = [
    (0x0001, "public"),
    (0x0002, "private"),
    (0x0004, "protected"),
    (0x0008, "static"),
    (0x0010, "final"),
    (0x0200, "interface"),
    (0x0400, "abstract"),
];

fn modifiers(flags: AccessFlags) -> Vec<String> {
    ACCESS.iter().filter(|(bit, _)| flags.0 & bit != 0).map(|(_, name)| (*name).into()).collect()
}

/// The entries of two maps, side by side.
fn beside<T>([before, mut after]: [BTreeMap<String, T>; 2]) -> Vec<(String, [Option<T>; 2])> {
    let mut all = Vec::from_iter(before.into_iter().map(|(name, it)| (name.clone(), [Some(it), after.remove(&name)])));
    all.extend(after.into_iter().map(|(name, it)| (name, [None, Some(it)])));
    all
}

impl Pairing {
    pub fn of(versions: &mut [Version; 2]) -> Pairing {
        let mut pairing = Pairing::default();
        let files = |it: &Version| it.files.iter().map(|(name, file)| (it.names.class(name), file.clone())).collect();
        let classes = beside(versions.each_ref().map(files));
        for (_, files) in &classes {
            if let [Some(before), Some(after)] = files {
                pair_lambdas(versions, [before, after]);
            }
        }
        for (name, files) in classes {
            let declarations = [0, 1].map(|side| files[side].as_ref().map(|it| declaration(&versions[side], it)));
            let is_visible = files.iter().flatten().any(|file| !file.access_flags.is_synthetic());
            pairing.compare(Subject::Class(name), declarations, is_visible);
            if let [Some(before), Some(after)] = files {
                pairing.fields(versions, [&before, &after]);
                pairing.methods(versions, [&before, &after]);
                pairing.classes.push([before, after]);
            }
        }
        pairing
    }

    fn compare(&mut self, subject: Subject, declarations: [Option<Vec<String>>; 2], is_visible: bool) {
        let (verdict, reason) = match declarations {
            [before, after] if before == after => return,
            [Some(before), Some(after)] => {
                (Verdict::Changed, format!("it was `{}`, and is `{}`", before.join(" "), after.join(" ")))
            }
            [Some(_), None] => (Verdict::Removed, "only BEFORE has it".into()),
            [None, _] => (Verdict::Added, "only AFTER has it".into()),
        };
        self.changed.insert(subject.name().into());
        self.lines.push(Line { visible: Some(is_visible), ..Line::new(subject, verdict, Some(reason)) });
    }

    fn fields(&mut self, versions: &[Version; 2], files: [&ClassFile; 2]) {
        let fields = [0, 1].map(|side| {
            let (version, file) = (&versions[side], files[side]);
            let named =
                file.fields.iter().map(|it| (version.declared_name(file, it.name_index, it.descriptor_index), it));
            BTreeMap::from_iter(named)
        });
        for (name, fields) in beside(fields) {
            let values = [0, 1].map(|side| Some(versions[side].spell(files[side], fields[side]?.constant_value?)));
            let declarations = [0, 1].map(|side| {
                let field = fields[side]?;
                let value = field.constant_value.map(|it| jvmspec_model::classfile::show_constant(files[side], it));
                let volatile = field.access_flags.is_volatile().then(|| "volatile".into());
                Some(
                    modifiers(field.access_flags)
                        .into_iter()
                        .chain(volatile)
                        .chain(value.map(|it| format!("= {it}")))
                        .collect(),
                )
            });
            let is_open = |flags: AccessFlags| !flags.is_private() && !flags.is_synthetic();
            let is_visible = fields.iter().flatten().any(|field| is_open(field.access_flags))
                || fields.iter().all(Option::is_some) && values[0] != values[1];
            self.compare(Subject::Field(name), declarations, is_visible);
        }
    }

    fn methods(&mut self, versions: &[Version; 2], files: [&Arc<ClassFile>; 2]) {
        for (name, methods) in beside([0, 1].map(|side| versions[side].methods(files[side]))) {
            let flags = methods.map(|it| it.map(|(_, method)| method.access_flags));
            // A bridge is synthetic, but calls from anywhere select it.
            let is_helper = |it: &AccessFlags| it.is_synthetic() && (it.is_static() || name.contains(".<init>("));
            let is_visible = flags.iter().flatten().any(|flags| !flags.is_private() && !is_helper(flags));
            let native = |flags: AccessFlags| flags.is_native().then(|| "native".into());
            let declarations = flags.map(|it| it.map(|it| modifiers(it).into_iter().chain(native(it)).collect()));
            self.compare(Subject::Declaration(name.clone()), declarations, is_visible);
            if let [Some((before, old)), Some((after, new))] = methods
                && old.access_flags.is_static() == new.access_flags.is_static()
            {
                self.methods.push(Pair { name, files: files.map(Arc::clone), indices: [before, after] });
            }
        }
    }
}

/// Compilers do not agree on whether an enum or an anonymous class is `final` or `abstract`.
fn declaration(version: &Version, file: &ClassFile) -> Vec<String> {
    let is_closed = file.access_flags.is_enum() || file.enclosing_method().is_some();
    let mut words = modifiers(AccessFlags(file.access_flags.0 & if is_closed { !0x0410 } else { !0 }));
    let named = |word: &str, index: u16| format!("{word} {}", version.names.class(&text(file.class_name(index))));
    words.push(named("extends", file.super_class));
    words.extend(file.interfaces.iter().map(|&index| named("implements", index)));
    words
}

/// Compilers name the bodies of lambda expressions as they like. Two belong together if two methods that belong
/// together refer to them in the same order.
fn pair_lambdas(versions: &mut [Version; 2], files: [&ClassFile; 2]) {
    let is_body = |method: &MethodInfo| method.access_flags.is_private() && method.access_flags.is_synthetic();
    let bodies = |side: usize, method: &MethodInfo| -> Vec<&MethodInfo> {
        let file = files[side];
        let sites = method.code.iter().flat_map(|code| constants(file, code));
        let sites = sites.filter(|&index| matches!(file.constant(index), Constant::InvokeDynamic(..)));
        let own = sites.flat_map(|index| members(file, index)).filter(|member| member.class == file.name());
        own.filter_map(|member| file.method(member.name, member.descriptor)).filter(|it| is_body(it)).collect()
    };
    if !files.iter().all(|file| file.methods.iter().any(is_body)) {
        return;
    }
    let methods = beside([0, 1].map(|side| versions[side].methods(files[side])));
    let both = methods.into_iter().filter_map(|(_, [before, after])| Some([before?.1, after?.1]));
    let (mut rest, mut seen): (Vec<_>, Vec<*const MethodInfo>) =
        (both.filter(|it| !is_body(it[0])).collect(), Vec::new());
    while let Some([before, after]) = rest.pop() {
        for (old, new) in bodies(0, before).into_iter().zip(bodies(1, after)) {
            let descriptor = text(files[0].utf8(old.descriptor_index));
            let names = &mut versions[1].names;
            if descriptor == names.descriptor(&text(files[1].utf8(new.descriptor_index)))
                && !seen.contains(&&raw const *old)
            {
                let [old_name, new_name] = [(0, old), (1, new)].map(|(side, it)| text(files[side].utf8(it.name_index)));
                names.rename_member(&text(files[0].name()), &new_name, &descriptor, &old_name);
                seen.push(old);
                rest.push([old, new]);
            }
        }
    }
}
