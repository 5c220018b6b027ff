//! Classes and interfaces in two packages, which all may declare one method and one field, and code that uses those from
//! anywhere in any way.

use super::body::family;
use super::{Case, Draft, PUBLIC_STATIC, add_constructor, instantiate, main_method};
use crate::asm::{Attribute, Class, Code, Constant, Datum, Field, Insn, Kind, Method, Name, Op, Operand};
use crate::model::classfile::AccessFlags as Flags;
use crate::op;
use anyhow::Result;

const NONE: Flags = Flags(0);
const ACCESS: [Flags; 6] = [Flags::PUBLIC, Flags::PUBLIC, Flags::PUBLIC, Flags::PROTECTED, NONE, Flags::PRIVATE];

/// The same method, as an `InterfaceMethodref`.
pub fn of_interface(method: Constant) -> Constant {
    if let Constant::Method(member) = method { Constant::InterfaceMethod(member) } else { method }
}

struct Hierarchy<'a, 'd> {
    draft: &'a mut Draft<'d>,
    /// The main class, and then the others, each after its supertypes.
    types: Vec<Class>,
    /// For each of those, itself and all its supertypes among them.
    above: Vec<Vec<usize>>,
    /// The descriptor of the method `m`.
    descriptor: &'static str,
}

impl Draft<'_> {
    pub fn hierarchy(&mut self) -> Result<Case> {
        let mut hierarchy = Hierarchy::new(self);
        let count = hierarchy.draft.rng.u8(3..=6);
        let mut sections: Vec<_> = (0..count).map(|_| hierarchy.probe()).collect();
        sections.push(Insn::with(op!("getstatic"), hierarchy.log()));
        let mut types = hierarchy.types;
        types[0].methods.push(main_method(sections));
        self.finish(&types)
    }

    /// A class or interface whose supertypes are the library's, for a near miss to start from.
    pub fn lone_type(&mut self) -> Class {
        let mut types = Hierarchy::new(self).types;
        let mut class = types.swap_remove(1);
        class.methods.retain(|method| *method.name != "<clinit>");
        class
    }
}

impl<'a, 'd> Hierarchy<'a, 'd> {
    fn new(draft: &'a mut Draft<'d>) -> Self {
        let mut main = draft.class("Main");
        main.major_version = main.major_version.max(draft.version());
        main.fields.push(Field::new(PUBLIC_STATIC, "log", "J"));
        let descriptor = draft.pick(&["()I", "()I", "(II)I"]);
        let mut hierarchy = Hierarchy { draft, types: vec![main], above: vec![vec![0]], descriptor };
        (0..hierarchy.draft.rng.u8(..=3)).for_each(|_| hierarchy.add_type(true));
        (0..hierarchy.draft.rng.u8(1..=4)).for_each(|_| hierarchy.add_type(false));
        hierarchy.add_nest();
        hierarchy.add_seal();
        hierarchy
    }

    /// The field in which initializers record their order.
    fn log(&self) -> Constant {
        Constant::field(&self.types[0].name, "log", "J")
    }

    fn is_interface(&self, index: usize) -> bool {
        self.types[index].flags.is_interface()
    }

    /// One of the types besides the main class that passes a test.
    fn any(&mut self, test: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let passing: Vec<_> = (1..self.types.len()).filter(|&index| test(self, index)).collect();
        self.draft.rng.choice(passing)
    }

    /// The flag, one time in so many.
    fn rarely(&mut self, count: u32, flag: Flags) -> Flags {
        if self.draft.one_in(count) { flag } else { NONE }
    }

    /// Extending or overriding what is final is another error before Java 16.
    fn final_flag(&self) -> Flags {
        if self.draft.edition() < 16 { NONE } else { Flags::FINAL }
    }

    fn add_type(&mut self, is_interface: bool) {
        let (index, package) = (self.types.len(), self.draft.pick(&["", "", "q/"]));
        let mut class = self.draft.class(&format!("{package}{}{index}", if is_interface { "I" } else { "C" }));
        let visibility = if self.draft.one_in(10) { NONE } else { Flags::PUBLIC };
        let mut above = vec![index];
        if is_interface {
            class.flags = visibility | Flags::INTERFACE | Flags::ABSTRACT;
            class.major_version = class.major_version.max(self.draft.version()).max(self.draft.version());
        } else {
            let kind = if self.draft.one_in(12) { Flags::ABSTRACT } else { self.rarely(60, self.final_flag()) };
            class.flags = visibility | kind | if self.draft.one_in(8) { NONE } else { Flags::SUPER };
            let nearest = Some(index - 1).filter(|&last| last > 0 && !self.is_interface(last) && !self.draft.one_in(4));
            if let Some(superclass) = nearest.or_else(|| self.any(|it, other| !it.is_interface(other))) {
                class.super_class = Some(self.types[superclass].name.clone());
                above.extend(&self.above[superclass]);
            }
            add_constructor(&mut class);
        }
        for other in 1..index {
            if self.draft.one_in(if self.is_interface(other) { 2 } else { 200 }) {
                class.interfaces.push(self.types[other].name.clone());
                above.extend(self.above[other].iter().filter(|_| self.is_interface(other)));
            }
        }
        self.add_members(&mut class, index as i32);
        self.types.push(class);
        self.above.push(above);
    }

    fn add_members(&mut self, class: &mut Class, number: i32) {
        if !self.draft.one_in(3) {
            let flags = self.method_flags(class);
            // Before Java 11, `invokeinterface` could select a private method.
            let is_selected_otherwise = self.draft.edition() < 11 && flags.is_private() && !flags.is_static();
            let flags = if is_selected_otherwise { flags | Flags::STATIC } else { flags };
            let mut code = Code::default();
            code.push(Insn::int(number));
            if self.descriptor != "()I" {
                let first = u16::from(!flags.is_static());
                code.push(Insn::load(Kind::Int, first)).push(op!("iadd"));
                code.push(Insn::load(Kind::Int, first + 1)).push(op!("isub"));
            }
            code.push(op!("ireturn"));
            let code = (!flags.is_abstract() && !flags.is_native()).then_some(code);
            class.methods.push(Method::new(flags, "m", self.descriptor, code));
        }
        if self.draft.rng.bool() {
            let flags = match class.flags.is_interface() {
                true => PUBLIC_STATIC | Flags::FINAL,
                false => self.draft.pick(&ACCESS) | self.rarely(2, Flags::STATIC) | self.rarely(5, Flags::FINAL),
            };
            let attributes = vec![Attribute::of("ConstantValue", Constant::Integer(number))];
            class.fields.push(Field { attributes, ..Field::new(flags, "f", "I") });
        }
        if self.draft.rng.bool() {
            let mut code = Code::default();
            code.push(Insn::with(op!("getstatic"), self.log())).push(Insn::int(4)).push(op!("lshl"));
            code.push(Insn::ldc(Constant::Long(number.into()))).push(op!("lor"));
            code.push(Insn::with(op!("putstatic"), self.log()));
            match self.draft.rng.u8(..24) {
                0 | 1 => instantiate(&mut code, "java/lang/RuntimeException").push(op!("athrow")),
                2 => instantiate(&mut code, "java/lang/Error").push(op!("athrow")),
                _ => code.push(op!("return")),
            };
            class.methods.push(Method::new(Flags::STATIC, "<clinit>", "()V", Some(code)));
        }
    }

    fn method_flags(&mut self, class: &Class) -> Flags {
        let lacking = Flags::PUBLIC | Flags::ABSTRACT;
        if class.flags.is_interface() {
            let choices =
                [lacking, lacking, Flags::PUBLIC, Flags::PUBLIC, Flags::PUBLIC, PUBLIC_STATIC, Flags::PRIVATE];
            return if class.major_version < 52 { lacking } else { self.draft.pick(&choices) };
        }
        let access = self.draft.pick(&ACCESS);
        match self.draft.rng.u8(..40) {
            0..6 => access | Flags::STATIC,
            6..10 if !access.is_private() => access | Flags::ABSTRACT,
            10..13 => access | Flags::NATIVE | self.rarely(3, Flags::STATIC),
            13 => access | self.final_flag(),
            _ => access,
        }
    }

    /// An attribute that lists some of the types.
    fn list(&mut self, name: &str) -> Attribute {
        let listed = self.types.iter().filter(|_| !self.draft.one_in(6));
        let mut data: Vec<_> = listed.map(|class| Datum::Constant(Constant::class(&class.name))).collect();
        data.push(Datum::Constant(Constant::class("Absent")));
        data.insert(0, Datum::U2(data.len() as u16));
        Attribute::new(name, data)
    }

    /// The claims need not match, and mean nothing in old versions. Before Java 15, a false one was an error of its own.
    fn add_nest(&mut self) {
        if self.draft.one_in(4) && self.draft.edition() >= 15 {
            let (host, members) = (self.draft.rng.usize(..self.types.len()), self.list("NestMembers"));
            let claim = Attribute::of("NestHost", Constant::class(&self.types[host].name));
            for (index, class) in self.types.iter_mut().enumerate() {
                class.major_version = class.major_version.max(self.draft.version()).max(self.draft.version());
                class.attributes.push(if index == host { members.clone() } else { claim.clone() });
            }
        }
    }

    fn add_seal(&mut self) {
        if let Some(sealed) = self.any(|it, index| !it.types[index].flags.is_final()).filter(|_| self.draft.one_in(6)) {
            let permitted = self.list("PermittedSubclasses");
            self.types[sealed].attributes.push(permitted);
        }
    }

    /// Adds a method that executes one instruction on one of the types, and gives the call of it.
    fn probe(&mut self) -> Insn {
        let op = match self.draft.rng.bool() {
            true => self.draft.covered.goal_of_hierarchy(&mut self.draft.rng),
            false => self.draft.pick(&family(op!("invokevirtual"), op!("invokeinterface"))),
        };
        let inside = op == op!("invokespecial") || self.draft.one_in(3);
        let can_host = |it: &Self, index: usize| !it.is_interface(index) || it.types[index].major_version >= 52;
        let calls_interfaces = self.types[0].major_version >= 52;
        let host = self.any(|it, index| inside && can_host(it, index) && (calls_interfaces || !it.is_interface(index)));
        let (host, mut code) = (host.unwrap_or(0), Code::default());
        if (op!("getstatic")..=op!("invokeinterface")).contains(&op) {
            self.use_member(&mut code, op, host);
        } else {
            self.use_class(&mut code, op, host);
        }
        code.push(op!("i2l")).push(op!("lreturn"));
        let class = &mut self.types[host];
        let name = format!("probe{}", class.methods.len());
        class.methods.push(Method::new(PUBLIC_STATIC, &*name, "()J", Some(code)));
        let method = Constant::method(&class.name, name, "()J");
        Insn::with(op!("invokestatic"), if class.flags.is_interface() { of_interface(method) } else { method })
    }

    /// Leaves an `int`.
    fn use_class(&mut self, code: &mut Code, op: Op, host: usize) {
        let [named, other] = [(); 2].map(|()| self.draft.rng.usize(1..self.types.len()));
        let name = match self.draft.one_in(16) {
            true => Name::from(format!("{}/Absent", self.draft.package)),
            false => self.types[named].name.clone(),
        };
        let (class, array) = (Constant::class(&name), Constant::class(format!("[[L{name};")));
        let last = &self.types[self.types.len() - 1].name;
        match op.mnemonic() {
            "ldc" | "ldc_w" if self.types[host].major_version >= 49 => code.push(Insn::with(op, class)),
            "checkcast" | "instanceof" => instantiate(code, last).push(Insn::with(op, class)),
            "anewarray" => code.push(op!("iconst_1")).push(Insn::with(op, class)),
            "multianewarray" => code.push(op!("iconst_0")).push(Insn::new(op, Operand::Counted(array, 1))),
            _ => instantiate(code, name),
        };
        let other = &self.types[other].name;
        match op.mnemonic() {
            "instanceof" => code,
            "anewarray" => code.push(Insn::with(op!("instanceof"), Constant::class(format!("[L{other};")))),
            _ => code.push(Insn::with(op!("instanceof"), Constant::class(other))),
        };
    }

    /// The class of a receiver, and a type to name the member by, such that the verifier is content.
    fn receiver_and_owner(&mut self, op: Op, host: usize) -> (Option<usize>, usize) {
        let special = op == op!("invokespecial");
        let receiver = self.any(|it, index| !it.is_interface(index) && (!special || it.above[index].contains(&host)));
        let (by_interface, strays) = (op == op!("invokeinterface"), self.draft.one_in(10));
        let owner = self.any(|it, index| match receiver {
            _ if special && it.is_interface(index) => {
                let class = &it.types[host];
                class.major_version >= 52 && (index == host || class.interfaces.contains(&it.types[index].name))
            }
            _ if special => it.above[host].contains(&index),
            _ if strays && it.is_interface(index) || !has_receiver(op) => true,
            Some(class) => it.above[class].contains(&index) && (strays || it.is_interface(index) == by_interface),
            None => false,
        });
        (receiver, owner.or(receiver).unwrap_or(host))
    }

    /// Leaves an `int`.
    fn use_member(&mut self, code: &mut Code, op: Op, host: usize) {
        let (receiver, owner) = self.receiver_and_owner(op, host);
        let class = self.types[owner].name.clone();
        let declared = |name: &str, other: &Class| {
            let methods = other.methods.iter().filter(|method| *method.name == name).map(|method| method.flags);
            methods.chain(other.fields.iter().filter(|field| *field.name == name).map(|field| field.flags)).next()
        };
        // Where a protected member could spoil the verification of the whole host, the receiver is mostly of the host.
        let name = if op <= op!("putfield") { "f" } else { "m" };
        let is_protected = |&index: &usize| declared(name, &self.types[index]).is_some_and(|it| it.is_protected());
        let is_foreign = receiver.is_some_and(|class| !self.above[class].contains(&host));
        let is_risky = is_foreign && self.above[host].contains(&owner) && self.above[owner].iter().any(is_protected);
        let receiver = if is_risky && !self.draft.one_in(4) { Some(host) } else { receiver };
        if has_receiver(op) {
            match receiver.filter(|_| !self.draft.one_in(16)) {
                Some(receiver) => instantiate(code, &self.types[receiver].name),
                None => code.push(op!("aconst_null")),
            };
        }
        if name == "f" {
            let field = Constant::field(class, name, "I");
            let get = if has_receiver(op) { op!("getfield") } else { op!("getstatic") };
            if op != get {
                code.items.extend(has_receiver(op).then(|| op!("dup").into()));
                code.push(Insn::int(self.draft.rng.i32(10..100))).push(Insn::with(op, field.clone()));
            }
            code.push(Insn::with(get, field));
            return;
        }
        if self.descriptor != "()I" {
            code.push(Insn::int(100)).push(Insn::int(20));
        }
        let may_name_interface = op != op!("invokevirtual") && self.types[host].major_version >= 52;
        let misnames = op == op!("invokestatic") && self.draft.one_in(16);
        let by_interface = op == op!("invokeinterface") || may_name_interface && self.is_interface(owner) != misnames;
        let method = Constant::method(class, name, self.descriptor);
        code.push(Insn::with(op, if by_interface { of_interface(method) } else { method }));
    }
}

fn has_receiver(op: Op) -> bool {
    !op.mnemonic().ends_with("static")
}
