//! Stack traces. A `Throwable` keeps its own as a `long[]`, with a method and an instruction in each component.
//! If a class in it could be unloaded, that array comes first in an `Object[]` of what keeps those classes.

use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::stack::{Site, is_hidden, sites};
use crate::model::machine::*;

/// The most invocations that a stack trace holds.
const MAX_DEPTH: usize = 1024;

/// Marks the first entry of a backtrace that leaves out the method in which the exception arose.
const BELOW_ORIGIN: i64 = 1 << 31;

const ELEMENT: &str = "java/lang/StackTraceElement";

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/Throwable").add("fillInStackTrace", fill_in_stack_trace);
    n.class(ELEMENT).add("initStackTraceElements", init_elements);
}

/// What a stack trace shows of `sites`.
pub(in crate::jdk) fn trace_of(m: &Machine, sites: impl Iterator<Item = Site>) -> Vec<Site> {
    sites.filter(|site| !is_hidden(m, site.method)).take(MAX_DEPTH).collect()
}

/// The trace starts below the frames that are making the exception.
fn fill_in_stack_trace(c: &mut Call, this: Ref) -> Attempt<Ref> {
    crate::jdk::failures::note(c, this);
    let class = c.heap.class_of(this);
    let is_own = |site: &Site, name: &str| {
        c.signature(site.method).0 == name && c.is_subtype(class, c.method(site.method).class)
    };
    let mut below = sites(c, &c.thread)
        .skip_while(|site| is_own(site, "fillInStackTrace"))
        .skip_while(|site| is_own(site, "<init>"))
        .peekable();
    let starts_hidden = below.peek().is_some_and(|site| is_hidden(c, site.method));
    let sites = trace_of(c, below);
    let mut trace: Vec<i64> = sites.iter().map(|site| i64::from(site.method.0) << 32 | i64::from(site.index)).collect();
    trace.iter_mut().take(starts_hidden.into()).for_each(|first| *first |= BELOW_ORIGIN);
    let backtrace = c.new_array_of(ClassId::of(Kind::Long), &trace);
    let mut anchors: Vec<Ref> = sites.iter().map(|site| c.anchor_of(c.method(site.method).class)).collect();
    anchors.dedup();
    anchors.retain(|&anchor| !anchor.is_null() && !c.is_a(anchor, "jdk/internal/loader/BuiltinClassLoader"));
    let backtrace = if anchors.is_empty() {
        backtrace
    } else {
        c.new_array_of(ClassId::OBJECT, &[vec![backtrace], anchors].concat())
    };
    c.set(this, "backtrace", backtrace);
    c.set(this, "depth", trace.len() as i32);
    Ok(this)
}

/// The `long[]` of a backtrace.
fn entries(m: &Machine, backtrace: Ref) -> Ref {
    if m.heap.component_kind(backtrace) == Kind::Reference { m.heap.component(backtrace, 0) } else { backtrace }
}

/// The sites in the backtrace of a `Throwable`.
pub fn backtrace(m: &Machine, backtrace: Ref) -> Vec<Site> {
    let backtrace = entries(m, backtrace);
    let site = |entry: i64| Site { method: MethodId((entry >> 32) as u32), index: (entry & !BELOW_ORIGIN) as u32 };
    if m.heap.component_kind(backtrace) == Kind::Long {
        m.heap.components(backtrace).map(site).collect()
    } else {
        Vec::new()
    }
}

/// Where `exception` arose, if its stack trace shows that.
pub(super) fn origin(m: &Machine, exception: Ref) -> Option<Site> {
    let entries = entries(m, m.get(exception, "backtrace"));
    backtrace(m, entries).first().copied().filter(|_| m.heap.component::<i64>(entries, 0) & BELOW_ORIGIN == 0)
}

/// JDK 17 passes the `Throwable`, and later ones its backtrace.
fn init_elements(c: &mut Call, NonNull(elements): NonNull, NonNull(source): NonNull) -> Attempt<()> {
    let trace = backtrace(c, if c.is_a(source, "java/lang/Throwable") { c.get(source, "backtrace") } else { source });
    for (index, site) in trace.into_iter().enumerate().take(c.heap.length(elements)) {
        let element = c.heap.component(elements, index);
        init_element(c, element, site);
    }
    Ok(())
}

/// A new `StackTraceElement[]`.
pub(in crate::jdk::natives) fn new_elements(c: &mut Call, trace: &[Site]) -> Attempt<Ref> {
    let class = c.library_class(ELEMENT)?;
    let elements: Vec<Ref> = trace.iter().map(|_| c.m.new_instance(class)).collect();
    elements.iter().zip(trace).for_each(|(&element, &site)| init_element(c, element, site));
    Ok(c.new_array_of(class, &elements))
}

/// Fills in a `StackTraceElement`. Line -2 stands for a native method.
pub(super) fn init_element(c: &mut Call, element: Ref, site: Site) {
    let Method { class: id, flags, .. } = *c.method(site.method);
    let (class, name) = (c.class(id).clone(), c.signature(site.method).0.to_owned());
    let line = if flags.is_native() { -2 } else { site.line(c).map_or(-1, i32::from) };
    c.set(element, "lineNumber", line);
    let (mirror, module) = (c.mirror(id), c.module(class.module).clone());
    let mut intern = |text: Option<&[u8]>| text.map_or(Ref::NULL, |text| c.m.interned(text));
    let fields = [
        ("methodName", intern(Some(&name))),
        ("fileName", intern(class.file.as_ref().and_then(|file| file.source_file()).map(|name| &**name))),
        ("moduleName", intern(module.name.as_deref())),
        ("moduleVersion", intern(module.version.as_deref())),
        ("declaringClass", super::class::name(c, id)),
        ("declaringClassObject", mirror),
        ("classLoaderName", c.get(c.global(c.loader(class.loader).object), "name")),
    ];
    fields.into_iter().for_each(|(field, value)| c.set(element, field, value));
}
