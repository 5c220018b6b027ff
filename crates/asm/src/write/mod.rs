//! From a class to bytes.

mod body;
mod layout;
mod pool;
mod stack_map;

use super::{Attribute, Class, Classes, Datum, Method, Patch};
use crate::op;
use body::Body;
use jvmspec_model::classfile::{ClassFile, LATEST_MAJOR_VERSION, Options};
use pool::{Pool, Put};
use std::fmt;
use triomphe::Arc;

/// Why a class cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteError {
    /// The index of the method at fault, if one is.
    pub method: Option<usize>,
    /// The index of the item at fault in that method's code, if one is.
    pub item: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for WriteError {}

type Result<T> = std::result::Result<T, WriteError>;

fn fail<T>(message: impl Into<String>) -> Result<T> {
    Err(WriteError { method: None, item: None, message: message.into() })
}

fn in_method<T>(index: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| WriteError { method: Some(index), ..error })
}

impl Class {
    /// Makes the class file. The other classes are looked at only where computing frames merges two of them.
    pub fn write(&self, classes: &dyn Classes) -> Result<Vec<u8>> {
        let mut pool = Pool::default();
        self.pool.iter().try_for_each(|constant| pool.add(constant).map(drop))?;
        // The operands of `ldc` come next, so that as many as can get the indices that fit in one byte.
        let instructions = self.methods.iter().flat_map(|method| &method.code).flat_map(|code| code.instructions());
        let mut loaded = instructions.filter(|insn| insn.op == op!("ldc")).filter_map(|insn| insn.constant());
        loaded.try_for_each(|constant| pool.index(constant).map(drop))?;
        let mut bodies = Vec::with_capacity(self.methods.len());
        for (index, method) in self.methods.iter().enumerate() {
            let body = method.code.as_ref().map(|code| Body::new(self, method, code, &mut pool));
            bodies.push(in_method(index, body.transpose())?);
        }
        if bodies.iter().flatten().any(Body::needs_types) {
            let draft = self.draft(pool.clone(), &bodies)?;
            for (index, body) in bodies.iter_mut().enumerate() {
                in_method(index, body.as_mut().map_or(Ok(()), |body| body.compute(&draft, index, classes)))?;
            }
        }
        self.emit(pool, &bodies, false)
    }

    /// What other classes need to know of this one: its supertypes and members, with no code.
    pub(super) fn outline(&self) -> Option<Arc<ClassFile>> {
        self.draft(Pool::default(), &[]).ok()
    }

    /// The class as the verifier is shown it: with no room for it to be refused before its code is looked at.
    fn draft(&self, pool: Pool, bodies: &[Option<Body>]) -> Result<Arc<ClassFile>> {
        let options = Options { trusted: true, ..Options::default() };
        ClassFile::parse(self.emit(pool, bodies, true)?, options).map(Arc::new).or_else(|error| fail(error.message))
    }

    /// JVMS §4.1
    fn emit(&self, mut pool: Pool, bodies: &[Option<Body>], draft: bool) -> Result<Vec<u8>> {
        let mut rest = Vec::new();
        self.members(&mut rest, &mut pool, bodies, draft)?;
        let patches = if draft { &[] } else { &self.patches[..] };
        let patches = patches.iter().map(|patch| {
            let mut bytes = Vec::new();
            if let Patch::At(_, data) | Patch::AtHeader(_, data) | Patch::Append(data) = patch {
                pool.put_data(&mut bytes, data, &[])?;
            }
            Ok((patch, bytes))
        });
        let patches = patches.collect::<Result<Vec<_>>>()?;
        let mut out = Vec::with_capacity(rest.len() * 2);
        out.u4(0xCAFE_BABE);
        out.u2(if draft { 0 } else { self.minor_version });
        out.u2(if draft { self.major_version.clamp(45, LATEST_MAJOR_VERSION) } else { self.major_version });
        pool.finish(&mut out, draft)?;
        let header = out.len();
        out.extend(rest);
        patches.into_iter().try_for_each(|(patch, bytes)| apply(patch, &bytes, header, &mut out))?;
        Ok(out)
    }

    /// Everything after the constant pool.
    fn members(&self, out: &mut Vec<u8>, pool: &mut Pool, bodies: &[Option<Body>], draft: bool) -> Result<()> {
        out.u2(self.flags.0);
        pool.put_class(out, &self.name)?;
        match &self.super_class {
            Some(name) => pool.put_class(out, name)?,
            None => out.u2(0),
        }
        out.fit(self.interfaces.len(), "the number of interfaces")?;
        self.interfaces.iter().try_for_each(|name| pool.put_class(out, name))?;
        out.fit(self.fields.len(), "the number of fields")?;
        for field in &self.fields {
            out.u2(field.flags.0);
            pool.put_utf8(out, &field.name)?;
            pool.put_utf8(out, &field.descriptor)?;
            pool.put_attributes(out, [&[], unless(draft, &field.attributes)], &[])?;
        }
        out.fit(self.methods.len(), "the number of methods")?;
        for (index, method) in self.methods.iter().enumerate() {
            in_method(index, put_method(out, pool, method, bodies.get(index).and_then(Option::as_ref), draft))?;
        }
        pool.put_attributes(out, [self.bootstrap_methods()?.as_slice(), unless(draft, &self.attributes)], &[])
    }

    /// JVMS §4.7.23
    fn bootstrap_methods(&self) -> Result<Option<Attribute>> {
        let count = |count: usize| count.try_into().map(Datum::U2).or_else(|_| fail("a bootstrap table is too long"));
        let mut data = vec![count(self.bootstraps.len())?];
        for bootstrap in &self.bootstraps {
            data.extend([Datum::Constant(bootstrap.method.clone()), count(bootstrap.arguments.len())?]);
            data.extend(bootstrap.arguments.iter().cloned().map(Datum::Constant));
        }
        Ok((data.len() > 1).then(|| Attribute::new("BootstrapMethods", data)))
    }
}

/// A draft leaves out the attributes that it was given, which may be malformed.
fn unless(draft: bool, attributes: &[Attribute]) -> &[Attribute] {
    if draft { &[] } else { attributes }
}

fn put_method(out: &mut Vec<u8>, pool: &mut Pool, method: &Method, body: Option<&Body>, draft: bool) -> Result<()> {
    out.u2(method.flags.0);
    pool.put_utf8(out, &method.name)?;
    pool.put_utf8(out, &method.descriptor)?;
    let code = body.map(|body| body.attribute(pool, draft)).transpose()?;
    pool.put_attributes(out, [code.as_slice(), unless(draft, &method.attributes)], &[])
}

fn apply(patch: &Patch, bytes: &[u8], header: usize, file: &mut Vec<u8>) -> Result<()> {
    let length = file.len();
    let (base, offset) = match *patch {
        Patch::Append(_) => (length, 0),
        Patch::AtHeader(offset, _) => (header, offset),
        Patch::At(offset, _) | Patch::Truncate(offset) => (if offset < 0 { length } else { 0 }, offset),
    };
    match (patch, base.checked_add_signed(offset as isize).filter(|start| start + bytes.len() <= length)) {
        (Patch::Append(_), _) => file.extend(bytes),
        (Patch::Truncate(_), Some(end)) => file.truncate(end),
        (_, Some(start)) => file[start..][..bytes.len()].copy_from_slice(bytes),
        (_, None) => return fail(format!("the offset {offset} of a patch is outside the file's {length} bytes")),
    }
    Ok(())
}
