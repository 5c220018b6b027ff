//! Making up inputs: at random, but for what the solver has said.

use super::input::{Case, Input, NULL};
use super::numbers;
use crate::prove::Hints;
use crate::version::{Version, text};
use fastrand::Rng;
use jvmspec_model::classfile::descriptor;
use jvmspec_model::machine::*;
use rustc_hash::FxHashMap;

/// For types of the JDK: what makes an instance. A type with several rows gets any of them.
const MAKERS: [(&str, &str); 24] = [
    ("Object Number Comparable Serializable Integer", "java/lang/Integer.valueOf(I)Ljava/lang/Integer;"),
    ("Number Long", "java/lang/Long.valueOf(J)Ljava/lang/Long;"),
    ("Number Double", "java/lang/Double.valueOf(D)Ljava/lang/Double;"),
    ("Float", "java/lang/Float.valueOf(F)Ljava/lang/Float;"),
    ("Short", "java/lang/Short.valueOf(S)Ljava/lang/Short;"),
    ("Byte", "java/lang/Byte.valueOf(B)Ljava/lang/Byte;"),
    ("Character", "java/lang/Character.valueOf(C)Ljava/lang/Character;"),
    ("Boolean", "java/lang/Boolean.valueOf(Z)Ljava/lang/Boolean;"),
    ("Appendable StringBuilder", "java/lang/StringBuilder.<init>(Ljava/lang/String;)V"),
    ("StringBuffer", "java/lang/StringBuffer.<init>(Ljava/lang/String;)V"),
    ("Iterable Collection List ArrayList", "java/util/ArrayList.<init>(Ljava/util/Collection;)V"),
    ("Queue Deque LinkedList", "java/util/LinkedList.<init>(Ljava/util/Collection;)V"),
    ("Set HashSet", "java/util/LinkedHashSet.<init>(Ljava/util/Collection;)V"),
    ("Map HashMap", "java/util/LinkedHashMap.<init>(Ljava/util/Map;)V"),
    ("Comparator", "java/util/Collections.reverseOrder()Ljava/util/Comparator;"),
    ("Optional", "java/util/Optional.ofNullable(Ljava/lang/Object;)Ljava/util/Optional;"),
    ("Random", "java/util/Random.<init>(J)V"),
    ("Date", "java/util/Date.<init>(J)V"),
    ("Calendar", "java/util/GregorianCalendar.<init>(III)V"),
    ("BigInteger", "java/math/BigInteger.valueOf(J)Ljava/math/BigInteger;"),
    ("Reader", "java/io/StringReader.<init>(Ljava/lang/String;)V"),
    ("Writer", "java/io/StringWriter.<init>()V"),
    ("InputStream", "java/io/ByteArrayInputStream.<init>([B)V"),
    ("OutputStream", "java/io/ByteArrayOutputStream.<init>()V"),
];

const OBJECT: &str = "Ljava/lang/Object;";

/// How deep objects lie within each other, unless the solver asks for more.
const DEEPEST: u32 = 3;

/// The longest array that is made.
const LONGEST: u64 = 1 << 16;

pub struct Generator<'a> {
    /// The first version.
    pub version: &'a mut Version,
    pub rng: Rng,
    /// The constants of the two methods.
    pub numbers: Vec<f64>,
    pub texts: Vec<String>,
    pub hints: &'a Hints,
    /// The concrete classes of the version that can stand for each abstract one.
    pub subclasses: FxHashMap<ClassId, Vec<ClassId>>,
}

impl Generator<'_> {
    /// Arguments of these `types`, and perhaps values for some `statics`. There are none if no receiver can be made.
    pub fn case(&mut self, types: &[String], method: Method, statics: &[String]) -> Option<Case> {
        let mut case = Case::default();
        for (index, descriptor) in types.iter().enumerate() {
            let hint = self.hints.arguments.get(index).copied().flatten();
            let is_same = |&other: &usize| match hint {
                Some(object) => self.hints.arguments[other] == Some(object) && object != 0,
                None => self.rng.u8(..8) == 0,
            };
            let is_constructed = method.role == Role::InstanceInitialization;
            let fits =
                |&other: &usize| types[other] == *descriptor && descriptor.len() > 1 && (other > 0 || !is_constructed);
            let again = (0..index).filter(fits).find(is_same);
            case.arguments.push(match (index, again) {
                (0, _) if is_constructed => Input::Object(descriptor.clone(), Vec::new()),
                (0, _) if !method.flags.is_static() => self.object(descriptor, hint, 0)?,
                (_, Some(other)) => Input::Again(other),
                (_, None) if descriptor == OBJECT && !method.flags.is_static() && self.rng.bool() => {
                    self.value(&types[0], hint, 0)
                }
                _ => self.value(descriptor, hint, 0),
            });
        }
        for field in statics {
            let hint = self.hints.heap.get(&(field.clone(), 0, 0)).copied();
            if hint.is_some() || self.rng.u8(..3) == 0 {
                case.statics.push((field.clone(), self.value(field.split_once(':')?.1, hint, 1)));
            }
        }
        Some(case)
    }

    fn value(&mut self, descriptor: &str, hint: Option<u64>, depth: u32) -> Input {
        match (Kind::of(descriptor.as_bytes()), hint) {
            (Kind::Reference, Some(0)) => NULL,
            (Kind::Reference, None) if depth > DEEPEST || self.rng.u8(..12) == 0 => NULL,
            (Kind::Reference, _) if depth > 2 * DEEPEST => NULL,
            (Kind::Reference, _) => self.object(descriptor, hint, depth).unwrap_or(NULL),
            (kind, Some(bits)) => Input::Plain(kind, Value::from_bits(kind.computational_type(), bits).narrowed(kind)),
            (kind, None) => Input::Plain(kind, numbers::number(&mut self.rng, kind, &self.numbers)),
        }
    }

    fn object(&mut self, descriptor: &str, hint: Option<u64>, depth: u32) -> Option<Input> {
        if let Some(component) = descriptor.strip_prefix('[') {
            return Some(self.array(component, hint, depth));
        }
        let class = self.version.load(descriptor).ok()?;
        let c = self.version.m().class(class).clone();
        if c.name.starts_with(b"java/") {
            return self.of_library(class, depth);
        }
        if c.flags.is_enum() {
            return self.constant(class);
        }
        if c.flags.is_abstract() {
            let known = self.subclasses(class);
            return match self.rng.choice(known).filter(|_| !c.is_interface() || self.rng.bool()) {
                Some(subclass) => self.object(&text(&self.version.m().descriptor_of(subclass)), hint, depth),
                None => c.is_interface().then(|| Input::Stub(descriptor.into(), self.rng.i8(0..3))),
            };
        }
        let m = self.version.m();
        let own = Vec::from_iter(m.ancestry(class).take_while(|&it| m.class(it).loader != LoaderId::BOOT));
        let is_ours =
            m.ancestry(class).skip(own.len()).all(|it| m.class(it).fields.iter().all(|it| it.flags.is_static()));
        if !is_ours || hint.is_none() && self.rng.bool() {
            return self.constructed(class, depth, |_, _| true);
        }
        let fields = own.iter().flat_map(|&it| &m.class(it).fields).filter(|field| !field.flags.is_static());
        let fields = Vec::from_iter(fields.map(|&it| (self.version.field_name(m, it), text(m.field_signature(it).1))));
        let fields = fields.into_iter().map(|(name, descriptor)| {
            let hint = hint.and_then(|object| self.hints.heap.get(&(name.clone(), object, 0)).copied());
            (name, self.value(&descriptor, hint, depth + 1))
        });
        Some(Input::Object(descriptor.into(), fields.collect()))
    }

    fn array(&mut self, component: &str, hint: Option<u64>, depth: u32) -> Input {
        let usual = if depth < 2 { [0, 1, 1, 2, 2, 3, 3, 4, 5, 9][self.rng.usize(..10)] } else { self.rng.u64(..3) };
        let usual = match self.rng.choice(&self.numbers) {
            Some(&known @ 4.0..100.0) if component.len() == 1 && self.rng.u8(..6) == 0 => known as u64 + 1,
            _ => usual,
        };
        let length = hint.and_then(|array| self.hints.lengths.get(&array)).map_or(usual, |&length| length.min(LONGEST));
        let key = Kind::of(component.replace('Z', "B").as_bytes()).name();
        let values = (0..length).map(|index| {
            let hint = hint.and_then(|array| self.hints.heap.get(&(key.into(), array, index)).copied());
            self.value(component, hint, if length > 100 { DEEPEST + 1 } else { depth + 1 })
        });
        Input::Array(component.into(), values.collect())
    }

    /// Objects of the JDK are made as a program would, since their fields depend on each other.
    fn of_library(&mut self, class: ClassId, depth: u32) -> Option<Input> {
        let c = self.version.m().class(class).clone();
        let name = text(&c.name);
        let simple = name.rsplit('/').next()?;
        let makers = Vec::from_iter(MAKERS.iter().filter(|row| row.0.split(' ').any(|it| it == simple)));
        Some(match simple {
            "String" | "CharSequence" => Input::Text(numbers::text(&mut self.rng, &self.texts, &self.numbers)),
            "Object" if self.rng.u8(..8) == 0 => {
                let component = ["I", OBJECT][self.rng.usize(..2)];
                self.array(component, None, depth + 1)
            }
            "Object" | "Comparable" | "Serializable" if self.rng.bool() => {
                self.object("Ljava/lang/String;", None, depth)?
            }
            "Class" | "Type" => {
                let types = [
                    "Ljava/lang/String;",
                    "Ljava/lang/Integer;",
                    "I",
                    "J",
                    "[I",
                    OBJECT,
                    "Ljava/util/List;",
                    "Ljava/util/ArrayList;",
                ];
                Input::Mirror(types[self.rng.usize(..types.len())].into())
            }
            _ if let Some((_, maker)) = self.rng.choice(makers) => self.made(maker, depth, true),
            _ if c.is_interface() => Input::Stub(format!("L{name};"), self.rng.i8(0..3)),
            "Thread" | "ThreadGroup" => return None,
            _ => self.constant(class).or_else(|| {
                let is_plain = |it: &bstr::BStr| it.len() == 1 || it == "Ljava/lang/String;";
                self.constructed(class, depth, |flags, signature| {
                    flags.is_public() && descriptor::parameters(signature).all(is_plain)
                })
            })?,
        })
    }

    fn made(&mut self, method: &str, depth: u32, is_maker: bool) -> Input {
        let signature = &method[method.find('(').unwrap_or(0)..];
        let arguments = descriptor::parameters(signature.into()).map(|parameter| match &*text(parameter) {
            "Ljava/util/Collection;" if is_maker => Input::Made(
                "java/util/Arrays.asList([Ljava/lang/Object;)Ljava/util/List;".into(),
                vec![self.array(OBJECT, None, depth)],
            ),
            "Ljava/util/Map;" if is_maker => {
                let method = "java/util/Collections.singletonMap(Ljava/lang/Object;Ljava/lang/Object;)Ljava/util/Map;";
                self.made(method, depth, true)
            }
            parameter if is_maker && parameter.len() > 1 => self.value(parameter, Some(u64::MAX), depth + 1),
            parameter => self.value(parameter, None, depth + 1),
        });
        Input::Made(method.into(), arguments.collect())
    }

    fn constructed(
        &mut self,
        class: ClassId,
        depth: u32,
        is_fit: impl Fn(jvmspec_model::classfile::AccessFlags, &bstr::BStr) -> bool,
    ) -> Option<Input> {
        let m = self.version.m();
        let all = m.class(class).methods_named(b"<init>").filter(|_| !m.class(class).flags.is_abstract());
        let (constructor, _) = self.rng.choice(Vec::from_iter(all.filter(|it| is_fit(m.method(it.0).flags, it.1))))?;
        Some(self.made(&self.version.method_name(m, constructor), depth, false))
    }

    /// One of the constants that a class has of its own type.
    fn constant(&mut self, class: ClassId) -> Option<Input> {
        let m = self.version.m();
        let is_constant = |it: &&Field| {
            it.flags.is_static() && it.flags.is_public() && *m.field_signature(**it).1 == m.descriptor_of(class)
        };
        let field = self.rng.choice(Vec::from_iter(m.class(class).fields.iter().filter(is_constant)))?;
        Some(Input::Constant(self.version.field_name(m, *field)))
    }

    fn subclasses(&mut self, class: ClassId) -> Vec<ClassId> {
        let version = &mut *self.version;
        let find = || {
            let concrete = version.files.iter().filter(|(_, file)| !file.access_flags.is_abstract());
            let concrete = Vec::from_iter(concrete.map(|(name, _)| format!("L{name};")));
            let loaded = Vec::from_iter(concrete.iter().filter_map(|descriptor| version.load(descriptor).ok()));
            loaded.into_iter().filter(|&it| version.m().is_subtype(it, class)).collect()
        };
        self.subclasses.entry(class).or_insert_with(find).clone()
    }
}
