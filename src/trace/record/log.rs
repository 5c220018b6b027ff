//! Turning the logger's records into steps.

use super::logger::decode_site;
use super::probes::{Cell, Site};
use super::rewrite::Rewritten;
use crate::asm::Kind;
use crate::trace::format::{Step, Value};
use anyhow::{Context, Result};
use std::io::{self, BufReader, Read};

/// Reads the records of a log, which `Log.j` describes.
pub struct Log<'a, R> {
    source: BufReader<R>,
    classes: &'a [Option<Rewritten>],
    /// The stack of the present record, then its locals.
    values: Vec<Value>,
    hashes: Vec<(u32, i32)>,
    /// The highest number of an object so far.
    objects: u32,
}

impl<'a, R: Read> Log<'a, R> {
    pub fn new(source: R, classes: &'a [Option<Rewritten>]) -> Self {
        Log { source: BufReader::with_capacity(64 << 10, source), classes, values: vec![], hashes: vec![], objects: 0 }
    }

    /// The next step. A VM that was stopped may have left a part of a record, which is none.
    pub fn next_step(&mut self) -> Result<Option<Step<'_>>> {
        let (thread, site) = match self.record() {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            record => {
                record?.context("the log names an instruction that is not there: the VM ran the logger wrongly")?
            }
        };
        let (stack, locals) = self.values.split_at(site.stack.as_ref().map_or(0, |cells| cells.len()));
        Ok(Some(Step {
            thread: (thread != 0).then_some(thread),
            method: Some(&site.method),
            pc: Some(site.pc),
            op: Some(site.op.mnemonic()),
            stack: site.stack.is_some().then_some(stack),
            locals: site.locals.is_some().then_some(locals),
            hashes: &self.hashes,
        }))
    }

    fn record(&mut self) -> io::Result<Option<(u32, &'a Site)>> {
        let (thread, (class, index)) = (self.int()?, decode_site([self.int()?, self.int()?]));
        let class = self.classes.get(class).and_then(Option::as_ref);
        let Some(Some(site)) = class.and_then(|class| class.sites.get(index)) else { return Ok(None) };
        let cells = || site.stack.iter().chain(&site.locals).flat_map(|cells| cells.iter());
        self.hashes.clear();
        self.values.clear();
        let mut kinds = 0;
        self.values.extend(cells().map(|cell| match *cell {
            Cell::Fixed(value) => value,
            Cell::Logged(kind) => {
                kinds |= 1 << kind as u8;
                Value::Unknown
            }
        }));
        for kind in Kind::ALL.into_iter().filter(|&kind| kinds & 1 << kind as u8 != 0) {
            for (place, _) in cells().enumerate().filter(|(_, cell)| **cell == Cell::Logged(kind)) {
                self.values[place] = self.value(kind)?;
            }
        }
        Ok(Some((thread, site)))
    }

    fn int(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        self.source.read_exact(&mut bytes).map(|()| u32::from_be_bytes(bytes))
    }

    fn value(&mut self, kind: Kind) -> io::Result<Value> {
        let first = self.int()?;
        Ok(match kind {
            Kind::Int => Value::Int(first as i32),
            Kind::Float => Value::Float(first),
            Kind::Long => Value::Long(i64::from(first) << 32 | i64::from(self.int()?)),
            Kind::Double => Value::Double(u64::from(first) << 32 | u64::from(self.int()?)),
            Kind::Reference if first == 0 => Value::Null,
            Kind::Reference => {
                let hash = self.int()? as i32;
                if first > self.objects {
                    self.objects = first;
                    self.hashes.push((first, hash));
                }
                Value::Ref(first)
            }
        })
    }
}
