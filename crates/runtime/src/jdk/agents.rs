//! The agents of `java.lang.instrument`, and their transformers.

use super::natives::Call;
use crate::model::machine::*;

/// Each agent has an instance of this class.
pub(super) const INSTRUMENTATION: &str = "sun/instrument/InstrumentationImpl";

/// How the flag for an agent starts.
pub(super) const FLAG: &str = "-javaagent:";

/// The agents, in the order of their start.
fn all(c: &Call) -> Vec<Ref> {
    c.boot_class(INSTRUMENTATION).map_or(Vec::new(), |class| c.heap.components(c.attached(class, "agents")).collect())
}

pub(super) fn have_started(c: &Call) -> bool {
    !all(c).is_empty()
}

pub(super) fn add(c: &mut Call, agent: Ref) {
    let (class, agents) = (c.heap.class_of(agent), [all(c), vec![agent]].concat());
    let agents = c.new_array_of(class, &agents);
    c.attach(class, "agents", Holder::default(), agents);
}

/// The first flag whose agent has not started.
pub(super) fn next_to_start(c: &Call) -> Option<String> {
    c.platform.program.options.tuning.iter().filter(|flag| flag.starts_with(FLAG)).nth(all(c).len()).cloned()
}

/// A class that transformers are asked about.
pub(super) struct Subject<'a> {
    pub loader: LoaderId,
    pub name: Option<&'a [u8]>,
    /// The class, if it exists, and whether only those transformers are asked that can retransform.
    pub redefined: Option<(ClassId, bool)>,
    pub domain: Ref,
}

/// What transformers have made of a class file.
pub(super) struct Transformed {
    pub bytes: Vec<u8>,
    /// The `byte[]` that a later retransformation starts from, or `null` if that is the result.
    pub original: Ref,
}

/// What the transformers make of a class that is about to be defined. The current frame must keep nothing.
pub(super) fn transform_new(c: &mut Call, subject: &Subject, bytes: Vec<u8>) -> Attempt<Vec<u8>> {
    if !have_started(c) {
        return Ok(bytes);
    }
    let Transformed { bytes, original } = transform(c, subject, 0, bytes)?;
    if let Some(file) = (!original.is_null()).then(|| crate::classpath::parse_trusted(bytes.clone())).flatten() {
        set_original(c, subject.loader, file.name(), original);
    }
    Ok(bytes)
}

/// Passes `bytes` through each agent's ordinary transformers, and then through those that can retransform. The current
/// frame keeps the bytes and each result from place `base` on, and is run again after each. A class that a transformer
/// needs is not transformed.
pub(super) fn transform(c: &mut Call, subject: &Subject, base: usize, bytes: Vec<u8>) -> Attempt<Transformed> {
    let (agents, method) = (all(c), c.library_method(INSTRUMENTATION, "transform")?);
    let is_nested = c.thread.frames.iter().any(|frame| frame.method() == method);
    let results = |c: &Call| (base..c.thread.frames.top().operands().len()).map(|it| c.kept(it)).collect::<Vec<_>>();
    let latest = |results: &[Ref]| results.iter().copied().rfind(|it| !it.is_null()).unwrap_or_default();
    if results(c).is_empty() {
        let first = c.new_bytes(&bytes);
        c.keep(first);
    }
    let passes = [false, true].into_iter().flat_map(|again| agents.iter().map(move |&agent| (agent, again)));
    for (agent, again) in passes.skip(results(c).len() - 1) {
        let is_passed_over = is_nested || (!again && matches!(subject.redefined, Some((_, true))));
        if is_passed_over || !has_transformers(c, agent, again) {
            c.keep(Ref::NULL);
            continue;
        }
        let given = c.bytes(latest(&results(c)));
        let arguments = [vec![agent], describe(c, subject), vec![c.new_bytes(&given)]].concat();
        return Abrupt::Call(method, arguments.into_iter().map(Value::from).chain([again.into()]).collect()).into();
    }
    let results = results(c);
    c.thread.frames.top_mut().operands_mut().truncate(base);
    let (last, before) = (latest(&results), latest(&results[..=agents.len()]));
    if last != results[0] {
        let_read_agents(c, subject);
        // A class of the bootstrap class loader is not verified.
        c.tampered |= subject.loader == LoaderId::BOOT;
    }
    Ok(Transformed { bytes: c.bytes(last), original: if last == before { Ref::NULL } else { before } })
}

fn has_transformers(c: &Call, agent: Ref, that_retransform: bool) -> bool {
    let manager =
        c.get(agent, if that_retransform { "mRetransfomableTransformerManager" } else { "mTransformerManager" });
    c.heap.length(c.get(manager, "mTransformerList")) > 0
}

/// The module, loader, name, class and protection domain that a transformer is given.
fn describe(c: &mut Call, subject: &Subject) -> Vec<Ref> {
    let module = c.global(c.module(c.module_for(subject.loader, subject.name.unwrap_or_default())).object);
    let class = subject.redefined.map_or(Ref::NULL, |(class, _)| c.mirror(class));
    vec![module, c.global(c.loader(subject.loader).object), c.new_text(subject.name), class, subject.domain]
}

/// A module with a transformed class reads the unnamed modules, where the code of agents is.
fn let_read_agents(c: &mut Call, subject: &Subject) {
    let module = c.module_for(subject.loader, subject.name.unwrap_or_default());
    c.method_area.modules.update(module.0, |module| module.reads.all_unnamed = true);
}

fn key_of_original(loader: LoaderId, name: &[u8]) -> String {
    format!("original {} {}", loader.0, name.escape_ascii())
}

/// Remembers the class file that retransforming a class starts from, or with `null` that this is its present one.
pub(super) fn set_original(c: &mut Call, loader: LoaderId, name: &[u8], bytes: Ref) {
    c.attach(ClassId::OBJECT, &key_of_original(loader, name), Holder::Loader(loader), bytes);
}

/// The class file that retransforming `class` starts from.
pub(super) fn original(c: &Call, class: ClassId) -> Vec<u8> {
    match c.attached(ClassId::OBJECT, &key_of_original(c.class(class).loader, &c.class(class).name)) {
        Ref::NULL => c.file(class).bytes().to_vec(),
        bytes => c.bytes(bytes),
    }
}
