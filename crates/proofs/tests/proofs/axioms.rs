//! What the theorem assumes of subtyping, linking and the heap, and the tests of that on the machine.

use crate::world::{WORLD, World};
use jvmspec_model::instructions::{Object, Question};
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::words::{Bits, Typed, Word};
use jvmspec_model::machine::*;
use jvmspec_terms::{Form, Term, Terms};
use quickcheck::{Gen, QuickCheck};

pub type Truth<'a> = Typed<bool, Term<'a>>;
pub type Reference<'a> = Typed<Ref, Term<'a>>;

pub fn all<'a>(truths: impl IntoIterator<Item = Truth<'a>>) -> Truth<'a> {
    truths.into_iter().fold(true.into(), |all, it| all & it)
}

/// Says things of objects.
#[derive(Clone, Copy)]
pub struct Logic<'a> {
    pub terms: &'a Terms,
    pub world: &'a World,
}

impl<'a> Logic<'a> {
    pub fn ask<T: words::Sorted>(self, question: Question, object: Reference<'a>) -> Typed<T, Term<'a>> {
        Typed::new(self.terms.make(Form::Answer(question, object.0, object.0)))
    }

    pub fn is_instance(self, object: Reference<'a>, class: ClassId) -> Truth<'a> {
        self.ask(Question::IsInstance(class), object)
    }

    pub fn is_exactly(self, object: Reference<'a>, class: ClassId) -> Truth<'a> {
        !object.is_null() & self.ask(Question::Class, object).equals(class)
    }

    fn arrays(self) -> impl Iterator<Item = (ClassId, ClassId)> {
        self.world.classes.iter().filter_map(move |&array| Some((array, self.world.m().class(array).component?)))
    }

    /// Axioms 1 to 3, of one object.
    pub fn of_object(self, object: Reference<'a>) -> Truth<'a> {
        let (m, classes) = (self.world.m(), &self.world.classes);
        let is = |class| self.is_instance(object, class);
        // 1. Any object is an instance of `Object` and of its own class. `null` is an instance of nothing.
        let own = classes.iter().map(|&class| !self.is_exactly(object, class) | is(class));
        let any = is(ClassId::OBJECT) ^ object.is_null();
        // 2. An instance of a type is one of its supertypes.
        let pairs = classes
            .iter()
            .flat_map(|&s| classes.iter().map(move |&t| (s, t)))
            .filter(|&(s, t)| s != t && m.is_subtype(s, t));
        // 3. An instance of an array type has components of that kind.
        let kinds = self
            .arrays()
            .map(|(array, component)| !is(array) | self.ask::<bool>(Question::HasComponents(component.kind()), object));
        any & all(own) & all(pairs.map(|(s, t)| !is(s) | is(t))) & all(kinds)
    }

    /// Whether `value` is fit to be a component of `array`, of whatever type that is.
    pub fn suits(self, array: Reference<'a>, value: Reference<'a>) -> Truth<'a> {
        let of_references = self.arrays().filter(|(_, component)| component.kind() == Kind::Reference);
        value.is_null()
            | all(of_references
                .map(|(class, component)| !self.is_instance(array, class) | self.is_instance(value, component)))
    }

    /// Axiom 4: what an array can hold suits it.
    pub fn of_store(self, array: Reference<'a>, value: Reference<'a>) -> Truth<'a> {
        !Truth::new(self.terms.make(Form::Answer(Question::CanHold, array.0, value.0))) | self.suits(array, value)
    }
}

fn check(property: fn(u8, u8) -> bool) {
    QuickCheck::new().rng(Gen::from_size_and_seed(256, 4)).tests(1500).quickcheck(property);
}

/// An object of one of the classes as the machine makes it, or `null`.
fn object(m: &mut Machine, choice: u8) -> (Ref, Option<ClassId>) {
    let class = WORLD.classes.get(usize::from(choice) % (WORLD.classes.len() + 1)).copied();
    let made =
        class.map(|class| m.class(class).component.map_or(Object::Instance(class), |it| Object::Array(it, 2.into())));
    (made.map_or(Ref::NULL, |it: Object<Bits>| it.obtain(m).unwrap()), class)
}

#[test]
fn objects_answer_as_axioms_1_to_4_say() {
    check(|first, second| {
        let (mut m, terms) = (WORLD.m().clone(), Terms::default());
        let [a, b] =
            [first, second].map(|it| Reference::new(Term::constant(Sort::Name, object(&mut m, it).0.0.into())));
        let logic = Logic { terms: &terms, world: &WORLD };
        let answer = |form| match form {
            Form::Answer(question, a, b) => Some(question.answer(&m, Ref(a.bits()? as u32), Ref(b.bits()? as u32))),
            _ => None,
        };
        (logic.of_object(a) & logic.of_store(a, b)).0.evaluate(&answer) == Some(1)
    });
}

/// Axiom 5: a new object is of its class, and is no other. Axiom 6: a variable holds its default value, or what was
/// written to it last.
#[test]
fn the_heap_is_as_axioms_5_and_6_say() {
    check(|choice, number| {
        let mut m = WORLD.m().clone();
        let [(new, Some(class)), (other, _)] = [(); 2].map(|()| object(&mut m, choice)) else { return true };
        let fields = m.ancestry(class).flat_map(|it| m.class(it).fields.clone()).filter(|it| !it.flags.is_static());
        let mut places =
            Vec::from_iter(fields.flat_map(|field| [new, other].map(|it| (Location::Field(it, field), field.kind))));
        let components = [(new, 0), (new, 1), (other, 0)].map(|(array, index)| Location::Component(array, index));
        places.extend(
            m.class(class).component.into_iter().flat_map(|component| components.map(|it| (it, component.kind()))),
        );
        let value = |kind: Kind| {
            Value::from_bits(
                kind.computational_type(),
                if kind == Kind::Reference { other.0.into() } else { u64::MAX / 3 },
            )
        };
        let written = places.get(usize::from(number) % places.len().max(1)).copied();
        written.into_iter().for_each(|(place, kind)| m.write(place, value(kind).narrowed(kind)));
        let holds = |&(place, kind): &(Location, Kind)| {
            m.read(place)
                == if written == Some((place, kind)) { value(kind).narrowed(kind) } else { kind.default_value() }
        };
        !new.is_null() && new != other && m.heap.class_of(new) == class && places.iter().all(holds)
    });
}

/// Axiom 7: a member that a reference resolves to has its descriptor, and belongs to the class that it names or to a
/// supertype. This holds of all that the JDK's start-up and the samples have resolved.
#[test]
fn resolution_is_as_axiom_7_says() {
    let (m, mut count) = (WORLD.m(), 0);
    for (class, file) in m.classes().filter_map(|class| Some((class, m.class(class).file.as_ref()?))) {
        for index in 0..file.constant_pool.len() as u16 {
            let (holder, descriptor) = match m.link_of(class, index) {
                Link::Field(field) => (field.class, m.field_signature(field).1),
                Link::Method(it) if it.role != Role::SignaturePolymorphic => {
                    (m.method(it.method).class, m.signature(it.method).1)
                }
                _ => continue,
            };
            let member = file.member_ref(index).unwrap();
            let Link::Class(named) = m.link_of(class, member.class_index) else { panic!("{member:?} has no class") };
            assert!(m.is_subtype(named, holder), "{member:?}");
            assert_eq!(descriptor, member.descriptor);
            count += 1;
        }
    }
    assert!(count > 2000);
}
