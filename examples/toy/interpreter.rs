//! A first interpreter: one class, static methods, `int` instructions, and `System.out.println(int)` as its only library.

use super::class_file::{Class, Constant, Method};
use jvmspec::subject::{Ending, Job, Subject};
use std::error::Error;
use std::io::Write;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The deepest that calls may nest.
const MAX_DEPTH: usize = 2000;

/// The VM. It has no state between runs.
#[derive(Default)]
pub struct Toy {
    /// Makes a beginner's mistake, for the report to find: `iushr` keeps the sign.
    pub has_bug: bool,
}

impl Subject for Toy {
    fn run(&self, job: &mut Job) -> Result<Ending> {
        let bytes = job.class(&job.main).ok_or("there is no main class")?;
        let class = Class::parse(&bytes).ok_or("the class file is malformed")?;
        let main = format!("{}.main([Ljava/lang/String;)V", job.main);
        Interpreter { toy: self, class: &class, job }.invoke(&main, Vec::new(), 0)?;
        Ok(Ending::Exit(0))
    }
}

struct Interpreter<'a> {
    toy: &'a Toy,
    class: &'a Class,
    job: &'a mut Job,
}

/// A value is an `int`, or `None` for `System.out`.
struct Frame<'a> {
    method: &'a Method,
    pc: usize,
    locals: Vec<i32>,
    stack: Vec<Option<i32>>,
}

/// What follows an instruction.
enum Then {
    Next,
    Jump(i32),
    Return(Option<i32>),
}

impl Interpreter<'_> {
    fn invoke(&mut self, name: &str, mut locals: Vec<i32>, depth: usize) -> Result<Option<i32>> {
        let method = self.class.methods.iter().find(|method| method.name == name && depth < MAX_DEPTH);
        let method = method.ok_or_else(|| format!("cannot call {name}"))?;
        locals.resize(method.max_locals, 0);
        let mut frame = Frame { method, pc: 0, locals, stack: Vec::new() };
        loop {
            let pc = frame.pc;
            // With this, jvmspec can name the first instruction that goes wrong. "?" is a value that is not compared.
            if let Some(trace) = &mut self.job.trace {
                let stack: Vec<_> =
                    frame.stack.iter().map(|it| it.map_or("\"?\"".into(), |int| int.to_string())).collect();
                writeln!(trace, r#"{{"method":"{name}","pc":{pc},"stack":[{}]}}"#, stack.join(","))?;
            }
            match self.execute(&mut frame, depth)? {
                Then::Next => {}
                Then::Jump(offset) => frame.pc = pc.wrapping_add_signed(offset as isize),
                Then::Return(value) => return Ok(value),
            }
        }
    }

    fn execute(&mut self, f: &mut Frame, depth: usize) -> Result<Then> {
        let opcode = f.unsigned(1)? as u8;
        let pushed = match opcode {
            0x00 => return Ok(Then::Next),
            0x02..=0x08 => i32::from(opcode) - 3,
            0x10 | 0x11 => f.signed(usize::from(opcode - 0x0f))?,
            0x12 | 0x13 => match self.class.pool.get(f.unsigned(usize::from(opcode - 0x11))?) {
                Some(&Constant::Int(value)) => value,
                _ => return Err("only an int can be loaded".into()),
            },
            0x15 | 0x1a..=0x1d => *f.local(opcode, 0x1a)?,
            0x36 | 0x3b..=0x3e => {
                *f.local(opcode, 0x3b)? = f.pop()?;
                return Ok(Then::Next);
            }
            0x57 => return f.pop().map(|_| Then::Next),
            0x59 => {
                let value = f.pop()?;
                f.stack.push(Some(value));
                value
            }
            0x60 | 0x64 | 0x68 | 0x6c | 0x70 | 0x78 | 0x7a | 0x7c | 0x7e | 0x80 | 0x82 => {
                let (value2, value1) = (f.pop()?, f.pop()?);
                self.compute(opcode, value1, value2)?
            }
            0x74 => f.pop()?.wrapping_neg(),
            0x84 => {
                let (index, amount) = (f.unsigned(1)?, f.signed(1)?);
                let variable = f.locals.get_mut(index).ok_or("there is no such variable")?;
                *variable = variable.wrapping_add(amount);
                return Ok(Then::Next);
            }
            0x91 => i32::from(f.pop()? as i8),
            0x92 => i32::from(f.pop()? as u16),
            0x93 => i32::from(f.pop()? as i16),
            0x99..=0xa4 => {
                let (offset, value2) = (f.signed(2)?, if opcode < 0x9f { 0 } else { f.pop()? });
                let order = f.pop()?.cmp(&value2);
                let tests = [order.is_eq(), order.is_ne(), order.is_lt(), order.is_ge(), order.is_gt(), order.is_le()];
                return Ok(if tests[usize::from(opcode - 0x99) % 6] { Then::Jump(offset) } else { Then::Next });
            }
            0xa7 => return f.signed(2).map(Then::Jump),
            0xac => return Ok(Then::Return(Some(f.pop()?))),
            0xb1 => return Ok(Then::Return(None)),
            0xb2 | 0xb6 | 0xb8 => return self.use_member(f, opcode, depth).map(|()| Then::Next),
            _ => return Err(format!("opcode {opcode:#04x} is not implemented").into()),
        };
        f.stack.push(Some(pushed));
        Ok(Then::Next)
    }

    fn compute(&self, opcode: u8, value1: i32, value2: i32) -> Result<i32> {
        Ok(match opcode {
            0x60 => value1.wrapping_add(value2),
            0x64 => value1.wrapping_sub(value2),
            0x68 => value1.wrapping_mul(value2),
            0x6c | 0x70 if value2 == 0 => return Err("there are no exceptions yet, for a division by zero".into()),
            0x6c => value1.wrapping_div(value2),
            0x70 => value1.wrapping_rem(value2),
            0x78 => value1 << (value2 & 31),
            0x7c if !self.toy.has_bug => (value1 as u32 >> (value2 & 31)) as i32,
            0x7a | 0x7c => value1 >> (value2 & 31),
            0x7e => value1 & value2,
            0x80 => value1 | value2,
            _ => value1 ^ value2,
        })
    }

    fn use_member(&mut self, f: &mut Frame, opcode: u8, depth: usize) -> Result<()> {
        match (opcode, self.class.text(f.unsigned(2)?).as_str()) {
            (0xb2, "java/lang/System.outLjava/io/PrintStream;") => f.stack.push(None),
            (0xb6, "java/io/PrintStream.println(I)V") => {
                writeln!(self.job.stdout, "{}", f.pop()?)?;
                f.stack.pop();
            }
            (0xb8, name) => {
                let parameters = name.split(['(', ')']).nth(1).unwrap_or_default();
                let mut arguments = parameters.chars().map(|_| f.pop()).collect::<Result<Vec<_>>>()?;
                arguments.reverse();
                let result = self.invoke(name, arguments, depth + 1)?;
                // ireturn narrows to the type that the method declares.
                f.stack.extend(result.map(|value| match name.chars().last() {
                    Some('Z') => Some(value & 1),
                    Some('B') => Some((value as i8).into()),
                    Some('C') => Some((value as u16).into()),
                    Some('S') => Some((value as i16).into()),
                    _ => Some(value),
                }));
            }
            (_, name) => return Err(format!("{name} is not implemented").into()),
        }
        Ok(())
    }
}

impl Frame<'_> {
    /// Reads so many bytes of the code.
    fn unsigned(&mut self, size: usize) -> Result<usize> {
        let bytes = self.method.code.get(self.pc..self.pc + size).ok_or("the code has ended")?;
        self.pc += size;
        Ok(bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn signed(&mut self, size: usize) -> Result<i32> {
        let spare = 32 - 8 * size;
        Ok((self.unsigned(size)? as i32) << spare >> spare)
    }

    /// The variable that an instruction names, where `first` is its form for variable 0.
    fn local(&mut self, opcode: u8, first: u8) -> Result<&mut i32> {
        let index = if opcode < first { self.unsigned(1)? } else { usize::from(opcode - first) };
        Ok(self.locals.get_mut(index).ok_or("there is no such variable")?)
    }

    fn pop(&mut self) -> Result<i32> {
        Ok(self.stack.pop().flatten().ok_or("there is no int on the stack")?)
    }
}
