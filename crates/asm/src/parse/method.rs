//! Methods: their labels, and the directives among their instructions.

use super::attribute::{ParameterAnnotations, add_entry};
use super::lexer::{Fault, Position, Result, Token};
use super::{Parser, number};
use crate::syntax::Usual;
use crate::{Code, Constant, Datum, Frame, FrameType, Handler, Item, Label, Method};
use jvmspec_model::classfile::descriptor;
use rustc_hash::FxHashMap;

/// How many instructions and labels a method may have: far more than fit into a valid one.
const MAX_ITEMS: usize = 1 << 20;

/// How many types the frames of one method may hold, once those that start from the frame before are spelled out.
const MAX_FRAME_TYPES: usize = 1 << 24;

/// A label that has a name.
struct Named<'a> {
    label: Label,
    first_mention: Token<'a>,
    defined: bool,
}

/// A method while it is being read.
#[derive(Default)]
pub(super) struct Body<'a> {
    code: Code,
    /// Where each item is in the source.
    places: Vec<Position>,
    labels: FxHashMap<&'a str, Named<'a>>,
    /// The start and end of the code, once a `.var` without a range has asked for them.
    whole: Option<(Label, Label)>,
    frame_types: usize,
    pub(super) parameter_annotations: ParameterAnnotations,
}

impl<'a> Body<'a> {
    pub(super) fn push(&mut self, at: Position, item: impl Into<Item>) {
        self.code.push(item);
        self.places.push(at);
    }

    fn named(&mut self, token: Token<'a>) -> &mut Named<'a> {
        let new = || Named { label: self.code.label(), first_mention: token, defined: false };
        self.labels.entry(token.text).or_insert_with(new)
    }

    fn define(&mut self, token: Token<'a>) -> Result<Label> {
        let named = self.named(token);
        match std::mem::replace(&mut named.defined, true) {
            true => Err(token.fault(format_args!("the label {} is defined twice", token.shown()))),
            false => Ok(named.label),
        }
    }

    /// Places the labels that have no line of their own. A number that names no label is an offset from the start.
    fn finish(&mut self, at: Position) -> Result<()> {
        let mut undefined: Vec<_> = self.labels.values().filter(|named| !named.defined).collect();
        undefined.sort_by_key(|named| named.first_mention.at);
        let mut first = Vec::new();
        for Named { label, first_mention: token, .. } in undefined {
            let offset = number::integer(token.word()).and_then(|offset| i32::try_from(offset).ok());
            let unknown = || token.fault(format_args!("the label {} is not defined in this method", token.shown()));
            first.push(Item::Offset(*label, offset.ok_or_else(unknown)?));
        }
        if let Some((start, end)) = self.whole {
            first.push(start.into());
            self.push(at, end);
        }
        self.places.splice(0..0, vec![at; first.len()]);
        self.code.items.splice(0..0, first);
        Ok(())
    }
}

/// The distance that `$+5`, `+5` or `-5` gives.
fn relative(token: Token) -> Option<i32> {
    let signed =
        Some(token.word().strip_prefix('$').unwrap_or(token.word())).filter(|rest| rest.starts_with(['+', '-']));
    number::integer(signed?)?.try_into().ok()
}

impl<'a> Parser<'a> {
    pub(super) fn body(&mut self) -> &mut Body<'a> {
        self.body.as_mut().expect("only called within a method")
    }

    /// Reads a method, and gives it with the place of each item of its code.
    pub(super) fn method(&mut self, at: Position) -> Result<(Method, Vec<Position>)> {
        let (flags, (name, descriptor)) = (self.flags(1)?, self.method_name()?);
        let mut method = Method::new(flags, name, descriptor, None);
        self.body = Some(Body::default());
        while self.words.next_in_block(at, "method")? {
            self.statement(at, &mut method)?;
            if self.body().code.items.len() > MAX_ITEMS {
                return Err(Fault(at, format!("a method may have at most {MAX_ITEMS} instructions and labels")));
            }
        }
        let mut body = self.body.take().unwrap_or_default();
        body.finish(at)?;
        let parameters = descriptor::parameters(&method.descriptor).count();
        body.parameter_annotations.finish(at, parameters, &mut method.attributes)?;
        let has_code = body.code.items.iter().any(|item| matches!(item, Item::Insn(_) | Item::Bytes(_)));
        body.code.items.shrink_to_fit();
        method.code = has_code.then_some(body.code);
        Ok((method, body.places))
    }

    fn statement(&mut self, opener: Position, method: &mut Method) -> Result<()> {
        while self.words.peek().is_some() {
            let first = self.words.take("a statement")?;
            if self.words.eat(":") {
                let label = self.body().define(first)?;
                self.body().push(first.at, label);
            } else if self.words.eat("=") {
                let (label, distance) = (self.body().define(first)?, self.words.take("a distance")?);
                let distance = relative(distance).ok_or_else(|| distance.not("a distance such as `$+1`"))?;
                self.body().push(first.at, Item::Offset(label, distance));
            } else if matches!(first.word(), ".method" | ".class" | ".interface") {
                return Err(Fault(opener, "no `.end method` closes this".into()));
            } else if first.word().starts_with('.') {
                return self.method_directive(first, method);
            } else {
                return self.instruction(first);
            }
        }
        Ok(())
    }

    pub(super) fn label(&mut self) -> Result<Label> {
        let token = self.words.take("a label")?;
        let body = self.body.as_mut().ok_or_else(|| token.fault("only a method has labels"))?;
        let Some(distance) = relative(token) else { return Ok(body.named(token).label) };
        let label = body.code.label();
        body.push(token.at, Item::Offset(label, distance));
        Ok(label)
    }

    fn label_after(&mut self, keyword: &str) -> Result<Label> {
        self.words.expect(keyword)?;
        self.label()
    }

    fn method_directive(&mut self, directive: Token, method: &mut Method) -> Result<()> {
        let at = directive.at;
        match directive.word() {
            ".limit" => {
                let which = self.words.take("`stack` or `locals`")?;
                match which.word() {
                    "stack" => self.body().code.max_stack = Some(self.words.u2("the limit")?),
                    "locals" | "vars" => self.body().code.max_locals = Some(self.words.u2("the limit")?),
                    _ => return Err(which.not("`stack` or `locals`")),
                }
            }
            ".line" => {
                let line = self.words.u2("a line number")?;
                self.body().push(at, Item::Line(line));
            }
            ".bytes" => {
                let data = self.data()?;
                self.body().push(at, Item::Bytes(data));
            }
            ".catch" => {
                let catch = if self.words.eat("all") { Constant::NONE } else { self.constant(Usual::Class)? };
                let (from, to, using) =
                    (self.label_after("from")?, self.label_after("to")?, self.label_after("using")?);
                self.body().code.handlers.push(Handler { from, to, using, catch });
            }
            ".var" => self.variable(at)?,
            ".stack" => self.frame(at)?,
            ".frames" => {
                self.words.expect("off")?;
                self.body().code.frames.get_or_insert_default();
            }
            ".parameter" => {
                let flags = self.flags(0)?;
                let name = self.words.peek().map(|_| self.name("a name")).transpose()?;
                let entry = vec![Datum::Constant(name.map_or(Constant::NONE, Constant::Utf8)), Datum::U2(flags.0)];
                add_entry(at, &mut method.attributes, "MethodParameters", entry)?;
            }
            ".attribute" if !self.body().code.items.is_empty() => {
                let attribute = self.raw_attribute()?;
                self.body().code.attributes.push(attribute);
            }
            _ => self.any_attribute(directive, &mut method.attributes)?,
        }
        Ok(())
    }

    fn variable(&mut self, at: Position) -> Result<()> {
        let index = self.words.u2("a local variable")?;
        self.words.expect("is")?;
        let (name, descriptor) = (self.name("the variable's name")?, self.name("its descriptor")?);
        let signature = self.words.eat("signature").then(|| self.name("a signature")).transpose()?;
        let (from, to) = if self.words.peek().is_some() {
            (self.label_after("from")?, self.label_after("to")?)
        } else {
            let Body { whole, code, .. } = self.body();
            *whole.get_or_insert_with(|| (code.label(), code.label()))
        };
        for (table, text) in [("LocalVariableTable", Some(descriptor)), ("LocalVariableTypeTable", signature)] {
            let Some(text) = text else { continue };
            let [name, text] = [name.clone(), text].map(|text| Datum::Constant(Constant::Utf8(text)));
            let entry = vec![Datum::Pc(from), Datum::Span(from, to), name, text, Datum::U2(index)];
            add_entry(at, &mut self.body().code.attributes, table, entry)?;
        }
        Ok(())
    }

    /// A `.stack`: on one line, or in Jasmin's form up to `.end stack`.
    fn frame(&mut self, at: Position) -> Result<()> {
        let (mut place, mut locals, mut stack) = (None, Vec::new(), Vec::new());
        let block = matches!(self.words.peek_word(), "" | "use");
        if self.words.eat("use") {
            let before = self.body().code.frames.iter().flatten().last().map(|frame| frame.locals.clone());
            locals.extend_from_slice(&before.ok_or_else(|| Fault(at, "no frame comes before this one".into()))?);
            if self.words.at_integer() {
                locals.truncate(self.words.integer("the number of locals", 0..=locals.len() as i128)? as usize);
            }
            self.words.expect("locals")?;
        }
        loop {
            if self.words.eat("offset") {
                place = Some(self.label()?);
            }
            self.words.eat("empty");
            for (keyword, types) in [("locals", &mut locals), ("stack", &mut stack)] {
                if self.words.eat(keyword) {
                    self.frame_types(types)?;
                }
            }
            if !block || !self.words.next_in_block(at, "stack")? {
                break;
            }
        }
        let body = self.body();
        body.frame_types += locals.len() + stack.len();
        if body.frame_types > MAX_FRAME_TYPES {
            return Err(Fault(at, format!("the frames of one method may hold at most {MAX_FRAME_TYPES} types")));
        }
        let place = place.unwrap_or_else(|| {
            body.places.push(at);
            body.code.here()
        });
        body.code.frames.get_or_insert_default().push(Frame { at: place, locals: locals.into(), stack });
        Ok(())
    }

    fn frame_types(&mut self, types: &mut Vec<FrameType>) -> Result<()> {
        while self.words.peek().is_some_and(|token| token.word() != "stack") {
            let token = self.words.take("a type")?;
            types.push(match token.word() {
                "Object" => FrameType::Object(self.class_name()?),
                "Uninitialized" => FrameType::Uninitialized(self.label()?),
                word => {
                    let simple = FrameType::SIMPLE.into_iter().find(|simple| simple.1 == word);
                    simple.ok_or_else(|| token.not("a type such as `Integer` or `Object NAME`"))?.0
                }
            });
        }
        Ok(())
    }
}
