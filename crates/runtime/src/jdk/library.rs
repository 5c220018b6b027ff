//! What the model needs to know of OpenJDK's class library: the fields that it reads and writes, in one table.

use super::fields::Row;
use super::{carriers, wording};
use crate::model::classfile::ClassFile;
use crate::model::machine::*;
use std::sync::OnceLock;

/// Makes [`Known`] and its table: for each field its class, name and kind, and the first release that has it.
macro_rules! known_fields {
    ($($known:ident: $class:literal $name:literal $kind:ident $since:literal,)*) => {
        /// A field of the class library.
        #[derive(Clone, Copy, Debug)]
        enum Known { $($known),* }

        pub(super) const FIELDS: &[Row] = &[$(($class, $since..=u16::MAX, Kind::$kind, $name)),*];
    };
}

known_fields! {
    StringValue: "java/lang/String" "value" Reference 17,
    StringCoder: "java/lang/String" "coder" Byte 17,
    ComponentType: "java/lang/Class" "componentType" Reference 17,
    ClassLoader: "java/lang/Class" "classLoader" Reference 17,
    ClassModule: "java/lang/Class" "module" Reference 17,
    Modifiers: "java/lang/Class" "modifiers" Char 25,
    Primitive: "java/lang/Class" "primitive" Boolean 25,
    Message: "java/lang/Throwable" "detailMessage" Reference 17,
    Cause: "java/lang/Throwable" "cause" Reference 17,
    ThreadName: "java/lang/Thread" "name" Reference 17,
    Interrupted: "java/lang/Thread" "interrupted" Boolean 17,
    UnnamedModule: "java/lang/ClassLoader" "unnamedModule" Reference 17,
    ParallelLockMap: "java/lang/ClassLoader" "parallelLockMap" Reference 17,
    Form: "java/lang/invoke/MethodHandle" "form" Reference 17,
    Entry: "java/lang/invoke/LambdaForm" "vmentry" Reference 17,
}

/// The class library of one release of OpenJDK.
#[derive(Debug)]
pub(super) struct OpenJdk {
    release: u16,
    /// The offset of each known field, found when it is first needed.
    offsets: [OnceLock<u32>; FIELDS.len()],
}

impl OpenJdk {
    pub fn of(release: u16) -> std::sync::Arc<dyn Library> {
        std::sync::Arc::new(OpenJdk { release, offsets: Default::default() })
    }

    /// The offset and kind of a field. Start-up has checked that it exists.
    #[inline]
    fn place(&self, m: &Machine, known: Known) -> (usize, Kind) {
        let (class, _, kind, name) = FIELDS[known as usize];
        let find = || m.field_named(m.boot_class(class)?, name).map(|field| field.offset);
        (*self.offsets[known as usize].get_or_init(|| find().expect("a known field exists")) as usize, kind)
    }

    #[inline]
    fn read<T: JavaType>(&self, m: &Machine, object: Ref, known: Known) -> T {
        m.heap.field(object, self.place(m, known).0)
    }

    /// Sets a field, if this release has it.
    fn write(&self, m: &mut Machine, object: Ref, known: Known, value: impl Into<Value>) {
        if FIELDS[known as usize].1.contains(&self.release) {
            let (offset, kind) = self.place(m, known);
            m.heap.set(object, offset, kind, value.into());
        }
    }
}

fn boxed(m: &Machine, object: Ref) -> Option<Field> {
    m.field_named(m.heap.class_of(object), "value")
}

impl Library for OpenJdk {
    fn get(&self, m: &Machine, object: Ref, part: Part) -> Value {
        let reference = |object, known| self.read::<Ref>(m, object, known);
        match part {
            Part::Message => reference(object, Known::Message).into(),
            // A throwable whose cause may still be set has itself there.
            Part::Cause => Some(reference(object, Known::Cause)).filter(|&it| it != object).unwrap_or_default().into(),
            Part::ThreadName => reference(object, Known::ThreadName).into(),
            Part::Interrupted => self.read::<bool>(m, object, Known::Interrupted).into(),
            Part::UnnamedModule => reference(object, Known::UnnamedModule).into(),
            Part::ParallelCapable => (!reference(object, Known::ParallelLockMap).is_null()).into(),
            Part::Boxed => boxed(m, object).map_or(Value::None, |field| m.get_field(object, field)),
            Part::Target => reference(reference(object, Known::Form), Known::Entry).into(),
        }
    }

    fn set(&self, m: &mut Machine, object: Ref, part: Part, value: Value) {
        match part {
            Part::Cause => self.write(m, object, Known::Cause, value),
            Part::Interrupted => self.write(m, object, Known::Interrupted, value),
            Part::Boxed => boxed(m, object).into_iter().for_each(|field| m.set_field(object, field, value)),
            _ => unreachable!("no rule sets {part:?}"),
        }
    }

    /// A string has a byte for each code unit if all fit, and two otherwise.
    fn fill_string(&self, m: &mut Machine, string: Ref, units: &[u16]) {
        let is_wide = units.iter().any(|&unit| unit > 0xFF);
        let bytes: Vec<u8> = if is_wide {
            units.iter().flat_map(|unit| unit.to_le_bytes()).collect()
        } else {
            units.iter().map(|&unit| unit as u8).collect()
        };
        let value = m.new_bytes(&bytes);
        self.write(m, string, Known::StringValue, value);
        self.write(m, string, Known::StringCoder, is_wide);
    }

    fn code_units(&self, m: &Machine, string: Ref) -> Vec<u16> {
        if string.is_null() {
            return Vec::new();
        }
        let bytes = m.bytes(self.read(m, string, Known::StringValue));
        match self.read::<i8>(m, string, Known::StringCoder) {
            0 => bytes.into_iter().map(u16::from).collect(),
            _ => bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
        }
    }

    fn fill_mirror(&self, m: &mut Machine, mirror: Ref, class: ClassId) {
        let Class { loader, module, component, .. } = **m.class(class);
        let component = component.map_or(Ref::NULL, |component| m.mirror(component));
        self.write(m, mirror, Known::ComponentType, component);
        self.write(m, mirror, Known::ClassLoader, m.global(m.loader(loader).object));
        self.write(m, mirror, Known::ClassModule, m.global(m.module(module).object));
        self.write(m, mirror, Known::Modifiers, m.modifiers(class));
        self.write(m, mirror, Known::Primitive, class.kind() != Kind::Reference);
    }

    fn referent(&self, file: &ClassFile) -> Option<(Strength, Option<usize>)> {
        let strength = match file.name().strip_prefix(b"java/lang/ref/")? {
            b"Reference" => Strength::Strong,
            b"SoftReference" => Strength::Soft,
            b"WeakReference" => Strength::Weak,
            b"PhantomReference" => Strength::Phantom,
            _ => return None,
        };
        Some((strength, file.fields.iter().position(|info| file.utf8(info.name_index) == "referent")))
    }

    fn linker(&self, name: &[u8]) -> Option<Linker> {
        match name {
            b"invokeBasic" => Some(Linker::Handle),
            b"linkToStatic" | b"linkToSpecial" => Some(Linker::Direct),
            b"linkToVirtual" | b"linkToInterface" => Some(Linker::Selecting),
            _ => name.starts_with(b"linkTo").then_some(Linker::Foreign),
        }
    }

    /// Some releases do reflection with generated classes that break the rules on purpose.
    fn is_privileged(&self, m: &Machine, loader: LoaderId, superclass: ClassId) -> bool {
        let generated = || m.is_a(m.global(m.loader(loader).object), "jdk/internal/reflect/DelegatingClassLoader");
        m.class(superclass).name.starts_with(b"jdk/internal/reflect/") && generated()
    }

    /// These are the methods for which HotSpot's interpreter has code of its own, and the one by which a thread says that
    /// it waits for another.
    fn replaces(&self, class: &[u8], method: &[u8]) -> bool {
        let names = match class {
            b"java/lang/Math" if self.release >= 25 => "sin cos tan exp log log10 pow sqrt fma tanh cbrt",
            b"java/lang/Math" => "sin cos tan exp log log10 pow sqrt fma",
            b"java/lang/StrictMath" => "sqrt",
            b"java/lang/Float" => "float16ToFloat floatToFloat16",
            b"java/util/zip/CRC32C" => "updateBytes updateDirectByteBuffer",
            b"java/lang/Thread" => "onSpinWait",
            _ => return false,
        };
        names.split(' ').any(|name| name.as_bytes() == method)
    }

    fn carrier_while_waiting(&self, m: &Machine, thread: &Thread) -> Carrier {
        carriers::while_waiting(m, self.release, thread)
    }

    fn word(&self, m: &Machine, reason: &Reason) -> Option<String> {
        wording::word(m, reason)
    }
}
