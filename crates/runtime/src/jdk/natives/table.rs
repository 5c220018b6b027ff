//! The table of natives, and how Java's arguments and results become Rust's.

use super::Call;
use crate::model::classfile::descriptor;
use crate::model::machine::*;
use bstr::BStr;
use rustc_hash::FxHashMap;

type Code = dyn Fn(&mut Call, &[u64]) -> Attempt<u64> + Send + Sync;

/// Stands for the class of a native that is the same in every class of the JDK.
pub(super) const ANY_CLASS: &str = "*";

/// Native methods by class and name. A name may be followed by a descriptor, where natives differ only by that.
#[derive(Default)]
pub struct Natives {
    places: FxHashMap<(&'static str, &'static str), u16>,
    code: Vec<Box<Code>>,
    types: Vec<Types>,
}

/// The kinds of the parameters that a native reads, and of its result. `None` stands for any.
struct Types(fn() -> Vec<Option<Kind>>, Option<Kind>);

/// Adds natives to one class.
pub struct ClassNatives<'a>(&'a mut Natives, &'static str);

impl Natives {
    /// Starts adding natives to `class`.
    pub fn class(&mut self, class: &'static str) -> ClassNatives<'_> {
        ClassNatives(self, class)
    }

    /// The place of the native for a method, if there is one.
    pub fn find(&self, class: &str, name: &str, descriptor: &str) -> Option<u16> {
        let places: &FxHashMap<(&str, &str), u16> = &self.places;
        let whole = format!("{name}{descriptor}");
        [(class, &*whole), (class, name), (ANY_CLASS, &*whole)].iter().find_map(|key| places.get(key)).copied()
    }

    /// Whether the native at `place` takes the arguments and gives the result of a method with this descriptor.
    pub fn fits(&self, place: u16, is_static: bool, descriptor: &BStr) -> bool {
        let Types(parameters, result) = self.types[usize::from(place)];
        let receiver = (!is_static).then_some(Kind::Reference);
        let mut declared = receiver.into_iter().chain(descriptor::parameters(descriptor).map(|each| Kind::of(each)));
        let agree = |own: Option<Kind>, declared: Kind| {
            own.is_none_or(|own| own.computational_type() == declared.computational_type())
        };
        parameters().into_iter().all(|own| declared.next().is_some_and(|declared| agree(own, declared)))
            && agree(result, Kind::of(descriptor::return_type(descriptor)))
    }

    #[inline]
    pub(super) fn get(&self, place: u16) -> &Code {
        &*self.code[usize::from(place)]
    }
}

impl ClassNatives<'_> {
    /// Adds `native` under each of the `names`, which are separated by spaces.
    pub fn add<A, N: Native<A>>(self, names: &'static str, native: N) -> Self {
        self.add_code(names, Types(N::parameters, N::RESULT), Box::new(move |c, arguments| native.run(c, arguments)))
    }

    /// Adds `void` natives that have nothing to do in this machine, such as those that cache JNI identifiers.
    pub fn ignore(self, names: &'static str) -> Self {
        self.add_code(names, Types(Vec::new, Some(Kind::Void)), Box::new(|_, _| Ok(0)))
    }

    /// Adds natives that report a fact of this machine, which never changes.
    pub fn constant<T: JavaType>(self, names: &'static str, value: T) -> Self {
        let value = value.into_value().bits();
        self.add_code(names, Types(Vec::new, Some(T::KIND)), Box::new(move |_, _| Ok(value)))
    }

    fn add_code(self, names: &'static str, types: Types, code: Box<Code>) -> Self {
        let place = self.0.code.len() as u16;
        self.0.code.push(code);
        self.0.types.push(types);
        self.0.places.extend(names.split_whitespace().map(|name| ((self.1, name), place)));
        self
    }
}

/// A function that can be a native method.
pub trait Native<Arguments>: Send + Sync + 'static {
    /// The kind of its result, unless that may be any.
    const RESULT: Option<Kind>;

    /// The kinds of the arguments that it reads.
    fn parameters() -> Vec<Option<Kind>>;

    /// Calls the function on the bits of its arguments, and gives those of its result.
    fn run(&self, c: &mut Call, arguments: &[u64]) -> Attempt<u64>;
}

macro_rules! natives_of_arity {
    ($($argument:ident)*) => {
        impl<F, R: Returned, $($argument: Parameter),*> Native<($($argument,)*)> for F
        where
            F: Fn(&mut Call, $($argument),*) -> Attempt<R> + Send + Sync + 'static,
        {
            const RESULT: Option<Kind> = R::RESULT;

            fn parameters() -> Vec<Option<Kind>> {
                [Vec::new(), $($argument::kinds()),*].concat()
            }

            #[allow(non_snake_case)]
            #[inline]
            fn run(&self, c: &mut Call, mut _rest: &[u64]) -> Attempt<u64> {
                $(let $argument = $argument::take(c, &mut _rest)?;)*
                Ok(self(c, $($argument),*)?.give(c).bits())
            }
        }
    };
}

natives_of_arity!();
natives_of_arity!(A);
natives_of_arity!(A B);
natives_of_arity!(A B C);
natives_of_arity!(A B C D);
natives_of_arity!(A B C D E);
natives_of_arity!(A B C D E G);
natives_of_arity!(A B C D E G H);
natives_of_arity!(A B C D E G H I);
natives_of_arity!(A B C D E G H I J);
natives_of_arity!(A B C D E G H I J K);

/// A type that an argument can be taken as. A `String`, a [`ClassId`] and a [`NonNull`] throw `NullPointerException`
/// for `null`. A tuple takes several arguments.
pub trait Parameter: Sized {
    /// The kinds of the arguments that it stands for. `None` stands for any.
    fn kinds() -> Vec<Option<Kind>> {
        vec![Some(Kind::Reference)]
    }

    /// Takes the first of the `rest` of the arguments.
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self>;
}

/// A reference that is not `null`.
#[derive(Clone, Copy, Debug)]
pub struct NonNull(pub Ref);

macro_rules! primitive_parameters {
    ($($rust:ty),*) => {$(
        impl Parameter for $rust {
            fn kinds() -> Vec<Option<Kind>> {
                vec![Some(Self::KIND)]
            }

            #[inline(always)]
            fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
                Ok(Self::from_value(Bits::take(c, rest)?.of(Self::KIND)).unwrap_or_default())
            }
        }

        impl Returned for $rust {
            const RESULT: Option<Kind> = Some(Self::KIND);

            #[inline(always)]
            fn give(self, _: &mut Call) -> Value {
                self.into()
            }
        }
    )*};
}

primitive_parameters!(bool, i8, u16, i16, i32, i64, f32, f64, Ref);

/// An argument of any kind.
#[derive(Clone, Copy, Debug)]
pub struct Bits(u64);

impl Bits {
    /// Its value, given its kind.
    #[inline(always)]
    pub fn of(self, kind: Kind) -> Value {
        Value::from_bits(kind.computational_type(), self.0)
    }
}

impl Parameter for Bits {
    fn kinds() -> Vec<Option<Kind>> {
        vec![None]
    }

    #[inline(always)]
    fn take(_: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        Ok(Bits(rest.split_off_first().copied().unwrap_or_default()))
    }
}

impl Parameter for NonNull {
    #[inline]
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        let object = Ref::take(c, rest)?;
        if object.is_null() { Exception::new(Fault::NullPointerException).raise() } else { Ok(NonNull(object)) }
    }
}

impl Parameter for ClassId {
    #[inline]
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        Ok(c.mirrored(NonNull::take(c, rest)?.0))
    }
}

impl Parameter for String {
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        Ok(c.string(NonNull::take(c, rest)?.0))
    }
}

impl<A: Parameter, B: Parameter> Parameter for (A, B) {
    fn kinds() -> Vec<Option<Kind>> {
        [A::kinds(), B::kinds()].concat()
    }

    #[inline]
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        Ok((A::take(c, rest)?, B::take(c, rest)?))
    }
}

impl<A: Parameter, B: Parameter, C: Parameter> Parameter for (A, B, C) {
    fn kinds() -> Vec<Option<Kind>> {
        [A::kinds(), B::kinds(), C::kinds()].concat()
    }

    #[inline]
    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        Ok((A::take(c, rest)?, B::take(c, rest)?, C::take(c, rest)?))
    }
}

/// A type that a native can return. A [`ClassId`] becomes a `Class`, a `Vec<u8>` a `byte[]`, and `None` is `null`.
pub trait Returned {
    /// The kind of the Java value, unless that may be any.
    const RESULT: Option<Kind> = Some(Kind::Reference);

    /// The Java value.
    fn give(self, c: &mut Call) -> Value;
}

impl Returned for () {
    const RESULT: Option<Kind> = Some(Kind::Void);

    #[inline(always)]
    fn give(self, _: &mut Call) -> Value {
        Value::None
    }
}

impl Returned for Value {
    const RESULT: Option<Kind> = None;

    #[inline(always)]
    fn give(self, _: &mut Call) -> Value {
        self
    }
}

impl Returned for ClassId {
    #[inline]
    fn give(self, c: &mut Call) -> Value {
        c.mirror(self).into()
    }
}

impl Returned for String {
    fn give(self, c: &mut Call) -> Value {
        c.new_string(&self).into()
    }
}

impl Returned for Vec<u8> {
    fn give(self, c: &mut Call) -> Value {
        c.new_bytes(&self).into()
    }
}

impl Returned for Vec<ClassId> {
    fn give(self, c: &mut Call) -> Value {
        c.new_classes(&self).into()
    }
}

impl<T: Returned> Returned for Option<T> {
    fn give(self, c: &mut Call) -> Value {
        self.map_or(Ref::NULL.into(), |value| value.give(c))
    }
}
