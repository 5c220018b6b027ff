//! As much of the format of a class file as the toy needs (JVMS §4.1).

/// An entry of the constant pool.
#[derive(Clone, Default)]
pub enum Constant {
    Text(String),
    Int(i32),
    /// A class, or a string: the index of its text.
    Named(usize),
    /// A field, a method, or a name and type: the indices of its two parts.
    Pair(usize, usize),
    #[default]
    Other,
}

/// A method that has code.
pub struct Method {
    /// Its class, name and descriptor, as in `Main.f(I)I`.
    pub name: String,
    pub max_locals: usize,
    pub code: Vec<u8>,
}

pub struct Class {
    pub pool: Vec<Constant>,
    pub methods: Vec<Method>,
}

/// The bytes that have yet to be read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        Some(self.bytes(size)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Some bytes that follow their count.
    fn counted(&mut self, size: usize) -> Option<&'a [u8]> {
        let count = self.number(size)?;
        self.bytes(count)
    }
}

impl Class {
    pub fn parse(bytes: &[u8]) -> Option<Class> {
        let mut input = Input(bytes.get(8..)?);
        let (count, mut class) = (input.number(2)?, Class { pool: vec![Constant::Other], methods: Vec::new() });
        while class.pool.len() < count {
            let tag = input.number(1)?;
            class.pool.push(match tag {
                1 => Constant::Text(String::from_utf8_lossy(input.counted(2)?).into()),
                3 => Constant::Int(input.number(4)? as i32),
                7 | 8 | 16 => Constant::Named(input.number(2)?),
                9..=12 | 17 | 18 => Constant::Pair(input.number(2)?, input.number(2)?),
                4 => input.bytes(4).map(|_| Constant::Other)?,
                5 | 6 => input.bytes(8).map(|_| Constant::Other)?,
                15 => input.bytes(3).map(|_| Constant::Other)?,
                _ => return None,
            });
            class.pool.extend(matches!(tag, 5 | 6).then_some(Constant::Other));
        }
        let [_flags, this, _superclass, interfaces] = [(); 4].map(|()| input.number(2));
        input.bytes(2 * interfaces?)?;
        for _fields_then_methods in 0..2 {
            for _ in 0..input.number(2)? {
                let [_flags, name, descriptor, attributes] = [(); 4].map(|()| input.number(2));
                let name = format!("{}.{}{}", class.text(this?), class.text(name?), class.text(descriptor?));
                for _ in 0..attributes? {
                    let (kind, mut attribute) = (class.text(input.number(2)?), Input(input.counted(4)?));
                    if kind == "Code" {
                        let max_locals = attribute.number(4)? & 0xffff;
                        class.methods.push(Method {
                            name: name.clone(),
                            max_locals,
                            code: attribute.counted(4)?.into(),
                        });
                    }
                }
            }
        }
        Some(class)
    }

    /// An entry in words. A method comes out as its [`Method::name`].
    pub fn text(&self, index: usize) -> String {
        match self.pool.get(index) {
            Some(Constant::Text(text)) => text.clone(),
            Some(&Constant::Named(name)) => self.text(name),
            Some(&Constant::Pair(class, member)) if matches!(self.pool[class], Constant::Named(_)) => {
                format!("{}.{}", self.text(class), self.text(member))
            }
            Some(&Constant::Pair(name, descriptor)) => self.text(name) + &self.text(descriptor),
            _ => String::new(),
        }
    }
}
