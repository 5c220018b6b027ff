//! The little that proofs know of the class library, from its documentation: some functions of numbers, two ways to
//! check for `null`, and the ways in which compilers concatenate strings. All of this is trusted.

use super::calls::values;
use super::objects::STRING;
use super::path::*;
use super::side::Side;
use super::{Failure, Proving};
use crate::graph::*;
use crate::version::text;
use bstr::BStr;
use jvmspec_model::classfile::{ClassFile, Constant, descriptor};
use jvmspec_model::machine::primitives::{Sort, Unary};
use jvmspec_model::machine::{Fault, Kind, Type};

/// The methods of `Math` and `StrictMath` whose results on floating-point numbers depend on their arguments alone.
const FUNCTIONS: &str = "sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log10 log1p pow sqrt cbrt hypot \
                         floor ceil rint round min max signum toRadians toDegrees fma";

/// The same of `Float` and `Double`.
const CONVERSIONS: &str = "isNaN isInfinite isFinite compare floatToIntBits doubleToLongBits";

const OBJECT: &str = "Ljava/lang/Object;";

/// The path, if it is for the caller to go on with.
type Left = Proving<Option<Path>>;

impl Side<'_> {
    /// Carries out the method `name` if it is known. Its arguments start at `first` on the operand stack.
    pub fn invoke_in_library(&mut self, mut path: Path, name: &str, first: usize) -> Left {
        let parts = name.split_once('.').and_then(|(class, rest)| Some((class, rest.split_once('(')?)));
        let Some((class, (method, (parameters, result)))) =
            parts.and_then(|(a, (b, c))| Some((a, (b, c.split_once(')')?))))
        else {
            return Ok(Some(path));
        };
        let (arguments, of) = (values(&path.top().stack[first..]), Kind::of(result.as_bytes()).computational_type());
        let is_among =
            |names: &str| names.split_whitespace().any(|it| it == method) && parameters.starts_with(['F', 'D']);
        let is_plain = |parameter: &str| parameter.len() == 1 || parameter == STRING;
        let word = match (class, method) {
            ("java/lang/Math" | "java/lang/StrictMath", "abs") if is_among("abs") => {
                self.graph.unary(Unary::Abs, arguments[0])
            }
            ("java/lang/Math" | "java/lang/StrictMath", _) if is_among(FUNCTIONS) => {
                self.graph.function(name, of.sort(), &arguments)
            }
            ("java/lang/Float" | "java/lang/Double", _) if is_among(CONVERSIONS) => {
                self.graph.function(name, of.sort(), &arguments)
            }
            ("java/lang/Object", "getClass") => {
                self.is_no_builder(arguments[0]).map(|()| self.graph.function(name, Sort::Name, &arguments))?
            }
            ("java/util/Objects", "requireNonNull") if parameters == OBJECT => {
                self.not_null(&mut path, arguments[0])?
            }
            ("java/lang/String", "valueOf") if parameters == OBJECT => {
                self.is_no_builder(arguments[0])?;
                if !self.is_string(&path, arguments[0]) {
                    path.top().stack.truncate(first);
                    return self.call_value_of(path, arguments[0], Then::Next);
                }
                let (is_null, null) = (self.graph.same(arguments[0], NULL), self.string("null"));
                self.graph.select(is_null, null, arguments[0])
            }
            ("java/lang/String", "valueOf") if matches!(parameters, "I" | "J" | "C") => {
                let content = self.extended(&[], parameters, arguments[0]);
                self.make(&mut path, "converted ", STRING, false, &content)
            }
            ("java/lang/StringBuilder", "<init>")
                if matches!(parameters, "" | STRING) && self.may_be_builder(&mut path, first) =>
            {
                let content = match arguments.get(1) {
                    Some(&string) => {
                        self.not_null(&mut path, string).map(|string| self.extended(&[], STRING, string))?
                    }
                    None => Vec::new(),
                };
                // It stands for its text alone, so when it was made does not matter.
                let frame = path.top();
                let class = self.graph.key(&format!("builder {} {}", frame.method.0, frame.pc));
                let op = Op::New { time: 0, number: 0, class, is_blank: false };
                let builder = self.graph.make(op, Sort::Name, &content);
                self.knowledge.builders.insert(op, (frame.method, frame.pc));
                frame.stack.truncate(first - 1);
                return self.finish(path, Some(Slot { of: Type::Reference, word: builder })).map(|()| None);
            }
            ("java/lang/StringBuilder", _) if arguments.first().is_some_and(|&it| self.is_builder(it)) => {
                let Node { op, parts, .. } = self.graph.node(arguments[0]).clone();
                arguments[1..].iter().try_for_each(|&it| self.is_no_builder(it))?;
                match method {
                    "toString" => self.make(&mut path, "concatenated ", STRING, false, &parts),
                    "append" if parameters == OBJECT && !self.is_string(&path, arguments[1]) => {
                        return self.call_value_of(path, arguments[1], Then::Retry(Some(first + 1)));
                    }
                    "append" if is_plain(parameters) || parameters == OBJECT => {
                        let content = self.extended(&parts, parameters, arguments[1]);
                        self.graph.make(op, Sort::Name, &content)
                    }
                    _ => return Ok(Some(path)),
                }
            }
            _ => return Ok(Some(path)),
        };
        path.top().stack.truncate(first);
        self.finish(path, Some(Slot { of, word })).map(|()| None)
    }

    /// Carries out a call site of `StringConcatFactory`, if it is one. Of several objects it may convert any first.
    pub fn concatenate(
        &mut self,
        mut path: Path,
        file: &ClassFile,
        bootstrap: u16,
        signature: &BStr,
        first: usize,
    ) -> Left {
        let Some(recipe) = recipe(file, bootstrap) else { return Ok(Some(path)) };
        let (parameters, stack) =
            (Vec::from_iter(descriptor::parameters(signature).map(|it| text(it))), path.top().stack.clone());
        let places = Vec::from_iter((first..stack.len()).filter(|&place| stack[place].of != Type::None));
        places.iter().try_for_each(|&place| self.is_no_builder(stack[place].word))?;
        let objects =
            places.iter().zip(&parameters).filter(|(_, parameter)| parameter.len() > 1 && *parameter != STRING);
        match Vec::from_iter(objects.map(|it| *it.0).filter(|&place| !self.is_string(&path, stack[place].word)))[..] {
            [] if recipe.matches('\u{1}').count() == places.len() && descriptor::return_type(signature) == STRING => {}
            [place] => return self.call_value_of(path, stack[place].word, Then::Retry(Some(place))),
            _ => return Ok(Some(path)),
        }
        let mut content = Vec::new();
        for (number, constant) in recipe.split('\u{1}').enumerate() {
            let constant = self.string(constant);
            content = self.extended(&content, STRING, constant);
            if let Some(&place) = places.get(number) {
                content = self.extended(&content, &parameters[number], stack[place].word);
            }
        }
        let word = self.make(&mut path, "concatenated ", STRING, false, &content);
        path.top().stack.truncate(first);
        self.finish(path, Some(Slot { of: Type::Reference, word })).map(|()| None)
    }

    fn call_value_of(&mut self, path: Path, object: Id, then: Then) -> Left {
        let action = Action::new("call String.valueOf(Object)".into(), vec![object], STRING);
        self.stops.push((path, Stop::Action(Action { then, ..action })));
        Ok(None)
    }

    fn not_null(&mut self, path: &mut Path, object: Id) -> Proving<Id> {
        let is_null = self.is_no_builder(object).map(|()| self.graph.same(object, NULL))?;
        self.raise_if(path, is_null, Fault::NullPointerException).map(|()| object)
    }

    /// Whether `value` is `null` or a `String` on `path`.
    fn is_string(&mut self, path: &Path, value: Id) -> bool {
        let Some(string) = self.version.m().boot_class("java/lang/String") else { return false };
        let (is_null, is_string) = (self.graph.same(value, NULL), self.is_instance(value, string));
        let either = self.graph.or(is_null, is_string);
        self.graph.without(path.guard, either) == FALSE
    }

    /// The pieces of a text, with `value` after them. Constants that follow each other are one piece.
    fn extended(&mut self, pieces: &[Id], descriptor: &str, value: Id) -> Vec<Id> {
        let (mut pieces, Node { op, parts, .. }) = (pieces.to_vec(), self.graph.node(value).clone());
        let constant = |graph: &Graph, id| match graph.node(id).op {
            Op::Literal(key) => graph.text(key).strip_prefix('"').map(String::from),
            _ => None,
        };
        let null = self.string("null");
        let known = match (descriptor, op) {
            ("C", Op::Constant(code @ 32..127)) if code != u64::from(b'\\') => Some(char::from(code as u8).to_string()),
            ("I" | "S" | "B", Op::Constant(bits)) => Some((bits as i32).to_string()),
            (_, Op::New { is_blank: false, .. }) => {
                return parts.into_iter().fold(pieces, |pieces, part| self.extended(&pieces, "", part));
            }
            _ => constant(self.graph, value),
        };
        match known {
            Some(known) if known.is_empty() => {}
            Some(known) => {
                let before = pieces.last().and_then(|&last| constant(self.graph, last)).inspect(|_| _ = pieces.pop());
                pieces.push(self.string(&(before.unwrap_or_default() + &known)));
            }
            None if descriptor.is_empty() => pieces.push(value),
            None if descriptor.len() > 1 => {
                let is_null = self.graph.same(value, NULL);
                pieces.push(self.graph.select(is_null, null, value));
            }
            None => pieces.push(self.graph.function(
                &format!("text of {}", descriptor.replace(['S', 'B'], "I")),
                Sort::Name,
                &[value],
            )),
        }
        pieces
    }

    /// Whether the object that is constructed has just one other copy, which lies right under it.
    fn may_be_builder(&self, path: &mut Path, first: usize) -> bool {
        let frame = path.top();
        let (receiver, site) = (frame.stack[first], (frame.method, frame.pc));
        !self.notes.real_builders[self.side].contains(&site)
            && first.checked_sub(1).is_some_and(|under| frame.stack[under] == receiver)
            && path.slots().filter(|slot| slot.word == receiver.word).count() == 2
    }

    fn is_builder(&self, value: Id) -> bool {
        self.knowledge.builders.contains_key(&self.graph.node(value).op)
    }

    /// A builder stands for its text only while it stays in its one place. If it leaves, the proof starts again.
    pub fn is_no_builder(&mut self, value: Id) -> Proving {
        let Some(&site) = self.knowledge.builders.get(&self.graph.node(value).op) else { return Ok(()) };
        self.notes.real_builders[self.side].insert(site);
        Err(Failure::Again)
    }
}

/// The recipe of a call site that concatenates its arguments and no other constants.
fn recipe(file: &ClassFile, bootstrap: u16) -> Option<String> {
    let bootstrap = file.bootstrap_method(bootstrap)?;
    let (Constant::MethodHandle(_, method), &[recipe]) =
        (file.constant(bootstrap.method_ref), &bootstrap.arguments[..])
    else {
        return None;
    };
    let (method, Constant::String(recipe)) = (file.member_ref(method)?, file.constant(recipe)) else { return None };
    let is_it = method.class == "java/lang/invoke/StringConcatFactory" && method.name == "makeConcatWithConstants";
    Some(text(file.utf8(recipe))).filter(|recipe| is_it && !recipe.contains('\u{2}'))
}
