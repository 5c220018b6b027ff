//! Rewriting one class, with as much detail for each method as fits.

use super::logger::Shape;
use super::probes::{self, Original, Probed, Site};
use crate::asm::{self, Class};
use crate::model::classfile::{self, ClassFile, MethodInfo};
use crate::model::verify::{self, Frames};
use crate::trace::format::{Detail, Reduced, method_name};
use crate::verify::Library;
use triomphe::Arc;

/// Why most methods that have less do.
pub const TOO_LONG: &str = "with more, its code would pass 65535 bytes";

/// Why a method that defines a class from the class path has no steps.
const COPIES_CLASS: &str = "it reads a class file, whose bytes recording changes";

/// A class that the trace has steps of.
#[derive(Default)]
pub struct Rewritten {
    /// The internal name.
    pub name: String,
    /// The new class file, unless it is left as it was.
    pub bytes: Option<Vec<u8>>,
    /// One for each instruction of each method, in order.
    pub sites: Vec<Option<Site>>,
    pub shapes: Vec<Shape>,
    pub reduced: Vec<Reduced>,
    /// Whether its code has a list of members sorted.
    pub sorts_members: bool,
}

/// One method, at the most detail that has not been found too much.
struct Attempt<'a> {
    /// Its index in the class.
    index: usize,
    original: Original<'a>,
    detail: Detail,
    reason: &'a str,
    probed: Option<Probed>,
}

impl Attempt<'_> {
    /// Adds the calls of the logger, with less detail until that can be done.
    fn settle(&mut self) {
        self.probed = None;
        while self.detail > Detail::None && self.probed.is_none() {
            match probes::insert(&self.original, self.detail) {
                Ok(probed) => self.probed = Some(probed),
                Err(reason) => self.lower(reason),
            }
        }
    }

    fn lower(&mut self, reason: &'static str) {
        let less = [Detail::Stack, Detail::Pc].into_iter().find(|&detail| detail < self.detail);
        (self.detail, self.reason) = (less.unwrap_or(Detail::None), reason);
    }
}

/// Rewrites a class, which the log will know by `number`. A file that holds no well-formed class is not touched, and
/// neither is a class that fails verification, so that the VM can refuse it as it would have.
pub fn rewrite(bytes: Vec<u8>, number: u32, library: &Library) -> Option<Rewritten> {
    let latest = classfile::Options::default();
    let major = bytes.get(6..8).map_or(0, |major| u16::from_be_bytes([major[0], major[1]]));
    let options = classfile::Options { max_major: major.min(latest.max_major), preview: true, ..latest };
    let file = Arc::new(ClassFile::parse(bytes, options).ok()?);
    let mut rewritten = Rewritten { name: classfile::mutf8::to_string(file.name()), ..Rewritten::default() };
    let verifies =
        verify::examine_class(&file, &mut asm::Lookup::new(&file, library), Default::default()).findings.is_empty();
    let class = Class::read(&file).ok().filter(|_| verifies);
    let (types, inferred) = if class.is_some() { types(&file) } else { Default::default() };
    let (mut attempts, mut sites) = (Vec::new(), 0);
    for (index, (method, info)) in file.methods.iter().enumerate().filter_map(|(i, m)| Some((i, (m, m.code.as_ref()?))))
    {
        let name = method_name(file.name(), file.utf8(method.name_index), file.utf8(method.descriptor_index));
        let code = class.as_ref().and_then(|class| class.methods[index].code.as_ref());
        let code = code.filter(|code| code.attributes.iter().all(|raw| !is_raw_stack_map(raw, inferred)));
        let Some((code, types)) = code.zip(types.get(index).and_then(Option::as_ref)) else {
            let reason = if verifies { "its types cannot be worked out" } else { "its class fails verification" };
            rewritten.reduced.push(Reduced { method: name, detail: Detail::None, reason: reason.into() });
            continue;
        };
        let (bytes, first_site) = (file.slice(info.code), (number, sites));
        let original = Original { name: name.into(), code, bytes, types, inferred, first_site };
        let (detail, reason) = if copies_class(code) { (Detail::None, COPIES_CLASS) } else { (Detail::Full, "") };
        attempts.push(Attempt { index, original, detail, reason, probed: None });
        sites += types.before.len() as u32;
    }
    attempts.iter_mut().for_each(Attempt::settle);
    rewritten.bytes = class.as_ref().and_then(|class| write(class, &mut attempts));
    attempts.into_iter().for_each(|attempt| rewritten.add(attempt));
    Some(rewritten)
}

/// Whether code both reads a resource and defines a class.
fn copies_class(code: &asm::Code) -> bool {
    let called = || code.instructions().filter_map(|insn| insn.constant()?.member()).map(|member| &member.name);
    called().any(|name| name.ends_with(b"ResourceAsStream")) && called().any(|name| **name == "defineClass")
}

/// Frames that stayed raw bytes would not move with the code.
fn is_raw_stack_map(attribute: &asm::Attribute, inferred: bool) -> bool {
    *attribute.name == "StackMapTable" && !inferred
}

/// The types in each method as the VM will find them, and whether that is by inference.
fn types(file: &Arc<ClassFile>) -> (Vec<Option<Frames>>, bool) {
    let each = |find: &dyn Fn(&MethodInfo) -> Option<Frames>| -> Vec<_> {
        file.methods.iter().map(|method| method.code.as_ref().and_then(|_| find(method))).collect()
    };
    if file.major_version >= 50 {
        let checked = each(&|method| verify::checked_frames(file, method).ok());
        let complete =
            checked.iter().zip(&file.methods).all(|(types, method)| types.is_some() == method.code.is_some());
        if complete || file.major_version > 50 {
            return (checked, false);
        }
    }
    (each(&|method| asm::infer_alone(file, method)), true)
}

/// Writes the class. A method that is too long gets less detail; if the pool is too large, all do.
fn write(original: &Class, attempts: &mut [Attempt]) -> Option<Vec<u8>> {
    let mut class = original.clone();
    while attempts.iter().any(|attempt| attempt.probed.is_some()) {
        for attempt in attempts.iter() {
            let probed = attempt.probed.as_ref().map(|probed| &probed.code);
            class.methods[attempt.index].code = Some(probed.unwrap_or(attempt.original.code).clone());
        }
        let error = match class.write(&()) {
            Ok(bytes) => return Some(bytes),
            Err(error) => error,
        };
        let at_fault =
            attempts.iter().position(|attempt| Some(attempt.index) == error.method && attempt.probed.is_some());
        let (range, reason) = at_fault
            .map_or((0..attempts.len(), "with more, its class would be too large"), |at| (at..at + 1, TOO_LONG));
        for attempt in &mut attempts[range] {
            attempt.lower(reason);
            attempt.settle();
        }
    }
    None
}

impl Rewritten {
    fn add(&mut self, attempt: Attempt) {
        let Attempt { original, detail, reason, probed, .. } = attempt;
        if detail < Detail::Full {
            self.reduced.push(Reduced { method: original.name.to_string(), detail, reason: reason.into() });
        }
        let (end, probed) = (self.sites.len() + original.types.before.len(), probed.unwrap_or_default());
        self.shapes.extend(probed.shapes.into_keys());
        self.sites.extend(probed.sites);
        self.sorts_members |= probed.sorts_members;
        self.sites.resize(end, None);
    }
}
