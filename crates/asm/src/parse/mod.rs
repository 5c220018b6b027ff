//! From `.j` text to classes.

mod attribute;
mod constant;
mod instruction;
mod lexer;
mod lines;
mod method;
mod number;

use super::syntax::Usual;
use super::{Attribute, Bootstrap, Class, Constant, Error, Field, Name, OBJECT, Patch, WriteError};
use bstr::ByteSlice;
use jvmspec_model::classfile::AccessFlags;
use lexer::{Fault, Lexer, Position, Result, Token};
use rustc_hash::FxHashMap;
use std::path::Path;

/// The classes of one `.j` file, and where in it their parts are.
pub struct Source {
    /// The classes, in the order of the file.
    pub classes: Vec<Class>,
    places: Vec<Places>,
    file: String,
    text: Vec<u8>,
}

/// Where a class, its methods and their items start.
struct Places {
    class: Position,
    methods: Vec<(Position, Vec<Position>)>,
}

impl Source {
    /// Parses a `.j` file. The name of the file goes into errors, and into `SourceFile` attributes.
    pub fn parse(file: &str, text: impl AsRef<[u8]>) -> std::result::Result<Source, Error> {
        let text = text.as_ref();
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let mut source = Source { classes: Vec::new(), places: Vec::new(), file: file.into(), text: text.into() };
        match Parser::new(text).file(&mut source) {
            Ok(()) => Ok(source),
            Err(Fault(at, message)) => Err(source.error(at, message)),
        }
    }

    /// Points a failure to write the class with that index at its place in the file.
    pub(super) fn locate(&self, class: usize, error: WriteError) -> Error {
        let places = self.places.get(class);
        let method = places.zip(error.method).and_then(|(places, method)| places.methods.get(method));
        let item = method.zip(error.item).and_then(|(method, item)| method.1.get(item).copied());
        self.error(
            item.or(method.map(|method| method.0)).or(places.map(|places| places.class)).unwrap_or(0),
            error.message,
        )
    }

    fn error(&self, at: Position, message: String) -> Error {
        let before = &self.text[..at.min(self.text.len())];
        let line = 1 + before.iter().filter(|byte| b"\r\n".contains(byte)).count() - before.find_iter("\r\n").count();
        let column = 1 + before[before.rfind_byteset("\r\n").map_or(0, |end| end + 1)..].chars().count();
        Error { file: self.file.clone(), line, column, message }
    }
}

struct Parser<'a> {
    words: Lexer<'a>,
    /// The index of each `.bootstrap` of the present class.
    bootstraps: FxHashMap<&'a str, u16>,
    /// The method being read.
    body: Option<method::Body<'a>>,
    depth: usize,
    bulk_left: usize,
}

/// What the directives before a class say about it.
#[derive(Clone)]
struct Preamble {
    version: (u16, u16),
    source: Option<Name>,
    frames: bool,
}

fn starts_class(word: &str) -> bool {
    matches!(word, ".class" | ".interface")
}

/// Whether the present statement starts a class, or is among the few that come just before one.
fn is_before_class(words: &Lexer) -> bool {
    let mut ahead = std::borrow::Cow::Borrowed(words);
    for _ in 0..4 {
        let in_preamble = matches!(ahead.peek_word(), ".bytecode" | ".source" | ".no_source" | ".frames");
        if !in_preamble || ahead.to_mut().skip_statement().is_err() {
            break;
        }
    }
    starts_class(ahead.peek_word())
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8]) -> Self {
        let bulk_left = constant::MAX_BULK;
        Parser { words: Lexer::new(text), bootstraps: FxHashMap::default(), body: None, depth: 0, bulk_left }
    }

    fn file(&mut self, source: &mut Source) -> Result<()> {
        let own_name = Path::new(&source.file).file_name().map(|name| Name::from(&*name.to_string_lossy()));
        let mut preamble = Preamble { version: (45, 3), source: own_name.clone(), frames: true };
        let mut unused = None;
        let mut more = self.words.next_statement()?;
        while more {
            let directive = self.words.take("a directive")?;
            if starts_class(directive.word()) {
                more = self.class(directive, preamble.clone(), source)?;
                (preamble.source, preamble.frames, unused) = (own_name.clone(), true, None);
            } else if self.preamble(directive, &mut preamble)? {
                (more, unused) = (self.words.next_statement()?, Some(directive));
            } else {
                return Err(directive.not("`.class` or `.interface`"));
            }
        }
        match unused {
            Some(directive) => Err(directive.fault(format_args!("no class follows {}", directive.shown()))),
            None if source.classes.is_empty() => Err(Fault(0, "the file has no `.class` or `.interface`".into())),
            None => Ok(()),
        }
    }

    fn preamble(&mut self, directive: Token, preamble: &mut Preamble) -> Result<bool> {
        match directive.word() {
            ".bytecode" => {
                let token = self.words.take("a version")?;
                let (major, minor) = token.word().split_once('.').unwrap_or((token.word(), "0"));
                let version = major.parse().ok().zip(minor.parse().ok());
                preamble.version = version.ok_or_else(|| token.not("a version such as `61.0`"))?;
            }
            ".source" => preamble.source = Some(self.name("a file name")?),
            ".no_source" => preamble.source = None,
            ".frames" => preamble.frames = self.words.expect("off").map(|()| false)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads a class, and stops at the statement after it, if there is one.
    fn class(&mut self, opener: Token, mut preamble: Preamble, source: &mut Source) -> Result<bool> {
        let (flags, name) = (self.flags(1)?, self.class_name()?);
        let mut class = Class::new(name, preamble.version.0);
        class.flags = match opener.word() {
            ".class" => flags | AccessFlags::SUPER,
            _ if class.has_stack_maps() => flags | AccessFlags::INTERFACE | AccessFlags::ABSTRACT,
            _ => flags | AccessFlags::INTERFACE,
        };
        class.super_class.take_if(|_| *class.name == OBJECT);
        self.find_bootstraps()?;
        let mut places = Places { class: opener.at, methods: Vec::new() };
        let more = loop {
            let more = self.words.next_statement()?;
            if !more || is_before_class(&self.words) {
                break more;
            }
            let directive = self.words.take("a directive")?;
            if directive.word() == ".method" {
                let (method, items) = self.method(directive.at)?;
                class.methods.push(method);
                places.methods.push((directive.at, items));
            } else if !self.preamble(directive, &mut preamble)? {
                self.class_directive(directive, &mut class)?;
            }
        };
        (class.major_version, class.minor_version) = preamble.version;
        class.attributes.splice(0..0, preamble.source.map(|name| Attribute::of("SourceFile", Constant::Utf8(name))));
        for code in class.code_mut().filter(|_| !preamble.frames) {
            code.frames.get_or_insert_default();
        }
        source.classes.push(class);
        source.places.push(places);
        Ok(more)
    }

    /// Looks ahead for the names of the class's bootstrap methods, which may be used before they are defined.
    fn find_bootstraps(&mut self) -> Result<()> {
        self.bootstraps.clear();
        let mut ahead = self.words.clone();
        while ahead.skip_statement().unwrap_or(false) && !starts_class(ahead.peek_word()) {
            if ahead.eat(".bootstrap") {
                let name = ahead.take("a name for the bootstrap method")?;
                let index =
                    u16::try_from(self.bootstraps.len()).map_err(|_| name.fault("too many bootstrap methods"))?;
                if self.bootstraps.insert(name.text, index).is_some() {
                    return Err(name.fault(format_args!("the bootstrap method {} is defined twice", name.shown())));
                }
            }
        }
        Ok(())
    }

    fn class_directive(&mut self, directive: Token, class: &mut Class) -> Result<()> {
        match directive.word() {
            ".flags" => class.flags = self.flags(0)?,
            ".super" => class.super_class = Some(self.class_name()?),
            ".no_super" => class.super_class = None,
            ".implements" => class.interfaces.push(self.class_name()?),
            ".field" => class.fields.push(self.field()?),
            ".bootstrap" => class.bootstraps.push(self.bootstrap()?),
            ".const" => class.pool.push(self.constant(Usual::Narrow)?),
            ".file" => class.file = Some(self.class_name()?),
            ".patch" if self.words.eat("header") => {
                class.patches.push(Patch::AtHeader(self.words.i32("an offset")?, self.data()?));
            }
            ".patch" => class.patches.push(Patch::At(self.words.i32("an offset")?, self.data()?)),
            ".truncate" => class.patches.push(Patch::Truncate(self.words.i32("a length")?)),
            ".append" => class.patches.push(Patch::Append(self.data()?)),
            ".end" => self.words.expect("class")?,
            _ => return self.class_attribute(directive, &mut class.attributes),
        }
        Ok(())
    }

    fn bootstrap(&mut self) -> Result<Bootstrap> {
        self.words.take("a name")?;
        let word = self.words.peek_word();
        let spelled_out = super::syntax::is_constant_keyword(word) || word.starts_with('#');
        let method = if spelled_out { self.constant(Usual::Nothing)? } else { self.handle()? };
        let mut arguments = Vec::new();
        while self.words.peek().is_some() {
            arguments.push(self.constant(Usual::Narrow)?);
        }
        Ok(Bootstrap { method, arguments })
    }

    fn field(&mut self) -> Result<Field> {
        let mut field = Field::new(self.flags(2)?, self.name("the field's name")?, self.name("its descriptor")?);
        if self.words.eat("signature") {
            field.attributes.push(Attribute::of("Signature", Constant::Utf8(self.name("a signature")?)));
        }
        if self.words.eat("=") {
            let value = self.constant(Usual::value_of(&field.descriptor))?;
            field.attributes.insert(0, Attribute::of("ConstantValue", value));
        }
        self.attribute_block("field", &mut field.attributes)?;
        Ok(field)
    }
}
