//! Pictures that are drawn from what the model makes of a small program.

use super::Book;
use super::markup::*;
use crate::jdk::stack::is_of_program;
use crate::model::classfile::{Attributes, Bytecode, ClassFile, Constant, Options, show_constant, show_instruction};
use crate::model::linking::select_for_class;
use crate::model::machine::{ClassId, Machine, MethodId};
use crate::model::verify::{Slot, Type, checked_frames};
use crate::source::SOURCE;
use triomphe::Arc;

/// The rows of a picture of a class file, so far.
struct Dump<'a> {
    file: &'a ClassFile,
    done: usize,
    rows: String,
}

impl Dump<'_> {
    fn heading(&mut self, text: &str) {
        self.rows += &format!("<h4>{}</h4>", escape(text));
    }

    /// The next `length` bytes, with what they mean.
    fn row(&mut self, length: usize, meaning: impl AsRef<str>) {
        let bytes = join(&self.file.bytes()[self.done..][..length], |byte| format!("{byte:02x} "));
        self.rows += &format!("<div><code>{bytes}</code><span>{}</span></div>", escape(meaning.as_ref()));
        self.done += length;
    }

    fn constants(&mut self) {
        let count = self.file.constant_pool.len() as u16;
        self.row(2, format!("the indexes go from 1 to {}", count - 1));
        for index in 1..count {
            let constant = self.file.constant(index);
            let (length, text) = match constant {
                Constant::Utf8(_) => (3 + self.file.utf8(index).len(), self.file.utf8(index).to_string()),
                Constant::Class(_) | Constant::String(_) => (3, show_constant(self.file, index)),
                _ => (5, show_constant(self.file, index)),
            };
            self.row(length, format!("#{index} {}: {text}", constant.kind()));
        }
    }

    fn member(&mut self, name: u16, descriptor: u16) {
        let (name, descriptor) = (self.file.utf8(name), self.file.utf8(descriptor));
        self.row(6, format!("flags, the name {name} and the descriptor {descriptor}"));
    }

    fn attributes(&mut self, table: Attributes) {
        let all = Vec::from_iter(self.file.attributes_of(table));
        self.row(2, format!("attributes: {}", all.len()));
        all.into_iter().for_each(|(name, bytes)| self.row(6 + bytes.len(), format!("{name}")));
    }

    fn methods(&mut self) {
        let file = self.file;
        self.row(2, format!("methods: {}", file.methods.len()));
        for (method, code) in file.methods.iter().filter_map(|method| Some((method, method.code.as_ref()?))) {
            self.heading(&format!("The method {}", file.utf8(method.name_index)));
            self.member(method.name_index, method.descriptor_index);
            self.row(8, "one attribute: Code, and its length");
            self.row(
                8,
                format!(
                    "max_stack {}, max_locals {}, {} bytes of code",
                    code.max_stack, code.max_locals, code.code.len
                ),
            );
            let (bytes, bytecode) = (file.slice(code.code), Bytecode::decode(file.slice(code.code)));
            for (index, &pc) in bytecode.pcs.iter().enumerate() {
                let end = bytecode.pcs.get(index + 1).map_or(bytes.len(), |&next| next.into());
                self.row(end - usize::from(pc), format!("{pc}: {}", show_instruction(file, bytes, &bytecode, index)));
            }
            self.row(2 + 8 * code.exception_table.len(), format!("exception handlers: {}", code.exception_table.len()));
            self.attributes(code.attributes);
        }
    }
}

impl Book {
    fn class_file(&self, case: &str, class: &str) -> ClassFile {
        ClassFile::parse(self.run(case).case.classes()[class].clone(), Options::default()).expect("the case has run")
    }

    /// Every byte of a class whose constants take one index each, and whose methods have nothing but code.
    pub(super) fn bytes(&self, case: &str, class: &str) -> String {
        let file = &self.class_file(case, class);
        let mut dump = Dump { file, done: 0, rows: String::new() };
        dump.row(4, "the magic number");
        dump.row(4, format!("version {}.{}, the minor number first", file.major_version, file.minor_version));
        dump.heading("The constant pool");
        dump.constants();
        dump.heading("The class");
        dump.row(2, "its flags");
        dump.row(2, format!("its name: #{}, {}", file.this_class, file.name()));
        dump.row(2, format!("its superclass: #{}, {}", file.super_class, file.class_name(file.super_class)));
        dump.row(2 + 2 * file.interfaces.len(), format!("interfaces: {}", file.interfaces.len()));
        dump.row(2, format!("fields: {}", file.fields.len()));
        for field in &file.fields {
            dump.member(field.name_index, field.descriptor_index);
            dump.attributes(field.attributes);
        }
        dump.methods();
        dump.heading("The end");
        dump.attributes(file.attributes);
        assert_eq!(dump.done, file.bytes().len(), "each byte of {class} has its meaning");
        format!("<figure class=\"dump\">{}</figure>", dump.rows)
    }

    /// The types that the verifier finds before each instruction of a method of `Main`.
    pub(super) fn types(&self, case: &str, name: &str) -> String {
        let file = Arc::new(self.class_file(case, "Main"));
        let method = file.methods.iter().find(|it| file.utf8(it.name_index) == name).expect("the case has the method");
        let frames = checked_frames(&file, method).expect("the case verifies");
        let (bytecode, code) = (&frames.bytecode, file.slice(method.code.as_ref().expect("it has frames").code));
        let cells = |slots: &[Slot]| {
            let name = |ty: Type| frames.class_name(ty).map_or(format!("{ty:?}").to_lowercase(), |it| it.to_string());
            wrap("span class=\"cells\"", join(slots, |slot| cell(&name(slot.ty), "")))
        };
        let rows =
            join(frames.before.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?))), |(index, frame)| {
                let is_target =
                    bytecode.instructions.iter().any(|it| it.target().is_some_and(|it| it.0 as usize == index));
                let (mark, text) = (
                    if is_target { " class=\"declared\"" } else { "" },
                    show_instruction(&file, code, bytecode, index),
                );
                let (locals, stack, pc) = (cells(&frame.locals), cells(&frame.stack), bytecode.pcs[index]);
                format!("<tr{mark}><td>{locals}</td><td>{stack}</td><td><code>{pc}: {}</code></td></tr>", escape(&text))
            });
        format!("<table class=\"types\"><tr><th>Locals</th><th>Stack</th><th>Before</th></tr>{rows}</table>")
    }

    /// The classes of a case, each within its superclass, and what each selects for the methods of the topmost.
    pub(super) fn hierarchy(&self, case: &str, top: &str) -> String {
        let (_, m) = self.run(case).replay(&self.boots, 0..0).expect("the case has run before");
        let top =
            m.classes().find(|&it| is_of_program(&m, it) && m.class(it).java_name() == top).expect("it is loaded");
        let holders = [top].into_iter().chain(m.class(top).superinterfaces.iter().copied());
        let methods = holders.flat_map(|it| m.class(it).methods()).filter(|&it| !m.signature(it).0.starts_with(b"<"));
        format!("<figure class=\"diagram\">{}</figure>", selections(&m, top, &Vec::from_iter(methods)))
    }
}

fn selections(m: &Machine, class: ClassId, methods: &[MethodId]) -> String {
    let selected = join(methods.iter().filter_map(|&it| select_for_class(m, class, it).ok()), |method| {
        let (holder, name) = (m.method(method).class, m.signature(method).0);
        let html = cell(
            &format!("{}.{name}", m.class(holder).java_name()),
            if holder == class { "its own" } else { "inherited" },
        );
        if holder == class { html.replacen("\"cell\"", "\"cell changed\"", 1) } else { html }
    });
    let below = join(m.classes().filter(|&it| m.class(it).superclass == Some(class)), |it| selections(m, it, methods));
    let name = escape(&m.class(class).java_name());
    format!(
        "<div class=\"box\"><div class=\"row\"><b>{name}</b> selects <span class=\"cells\">{selected}</span></div>{below}</div>"
    )
}

/// The statuses of a class: those on the way to being usable, and under them the two dead ends.
pub(super) fn life() -> String {
    let status = SOURCE.find("Status", "machine/").expect("the model has statuses");
    let stage = |name: &str, class: &str| {
        let words = join(status.variant(name), |doc| escape(&plain(&doc.text)));
        format!("<div class=\"box {class}\"><b>{name}</b><br>{words}</div>")
    };
    let way = [
        ("Loaded", Some("Unlinkable")),
        ("Linked", None),
        ("BeingInitialized", Some("Erroneous")),
        ("Initialized", None),
    ];
    let stages = join(way, |(name, failure)| {
        format!("<div>{}{}</div>", stage(name, "shared"), join(failure, |it| stage(it, "failed")))
    });
    format!("<figure class=\"diagram life\">{stages}</figure>")
}
