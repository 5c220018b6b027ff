//! One run of both versions of a method.

use super::input::{Builder, Case};
use super::outcome::{Walk, show};
use crate::names::{simple_name, split_member};
use crate::version::Version;
use jvmspec_model::linking::initialize;
use jvmspec_model::machine::*;
use jvmspec_runtime::jdk::bench::{Bench, Halt, SETUP_STEPS};

/// The errors that tell of the limits of a run or of its class path, and not of the method.
const SAY_NOTHING: [&str; 2] = ["java/lang/VirtualMachineError", "java/lang/NoClassDefFoundError"];

/// What is run, and what is looked at afterwards.
pub struct Target {
    /// The descriptor of the class, and the method's place in each version of it.
    pub class: String,
    pub indices: [usize; 2],
    pub statics: Vec<String>,
    pub returns: Kind,
    pub role: Role,
}

pub struct Run<'a> {
    versions: &'a [Version; 2],
    target: &'a Target,
    pub benches: [Bench; 2],
    /// The steps that each version may take, once it has stopped loading and linking.
    pub budget: u64,
    is_observed: bool,
    /// Whether both versions have run to their ends, and left machines that can go on.
    pub is_complete: bool,
    /// How many values have been compared.
    pub visits: std::cell::Cell<u64>,
}

/// Where objects are reached from: a name, and its kind and place in each machine.
type Root = (String, Kind, [Global; 2]);

/// What one version has done.
struct Done {
    ending: Result<Global, Halt>,
    output: String,
    /// What others could have seen on the way, if that was observed.
    seen: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn new(versions: &'a [Version; 2], target: &'a Target, benches: [Bench; 2], is_observed: bool) -> Run<'a> {
        Run { versions, target, benches, budget: 0, is_observed, is_complete: false, visits: 0.into() }
    }

    /// What each version does for `case`, if that differs. A run that does not end in time shows nothing.
    pub fn compare(&mut self, case: &Case) -> Option<[String; 2]> {
        let is_initializer = self.target.role == Role::ClassInitialization;
        let mut roots = if is_initializer { Vec::new() } else { self.prepare(case)? };
        // What differs already is no fault of this method's.
        let differs = |root: &Root| self.walk().root(root.1, self.values(root)).is_some();
        if roots.iter().take(case.arguments.len()).any(differs) {
            return None;
        }
        roots.retain(|root| !differs(root));
        let arguments =
            [0, 1].map(|side| Vec::from_iter(roots.iter().take(case.arguments.len()).map(|root| root.2[side])));
        let done = [self.execute(0, &arguments[0])?, self.execute(1, &arguments[1])?];
        let endings = [self.ending(0, &done[0])?, self.ending(1, &done[1])?];
        self.is_complete = done.iter().all(|it| it.ending != Err(Halt::Stopped));
        let returns = done.each_ref().map(|it| it.ending.clone().ok());
        if endings[0] != endings[1] && !endings.iter().any(|it| it.ends_with("<a lambda>")) {
            return Some(endings);
        }
        if let [Some(before), Some(after)] = returns {
            if is_initializer {
                roots = self.static_roots()?;
            } else if self.target.returns != Kind::Void {
                roots.push(("result".into(), self.target.returns, [before, after]));
            }
        }
        let with = |details: [String; 2]| Some([0, 1].map(|side| format!("{}, and {}", endings[side], details[side])));
        let mut walk = self.walk();
        if let Some((root, (way, shown))) = roots.iter().find_map(|it| Some((it, walk.root(it.1, self.values(it))?))) {
            return with(shown.map(|shown| format!("{}{way} is {shown}", root.0)));
        }
        if done[0].output != done[1].output {
            return with(done.map(|it| format!("prints {:?}", it.output)));
        }
        let count = done[0].seen.iter().zip(&done[1].seen).take_while(|(a, b)| a == b).count();
        let next = done.each_ref().map(|it| it.seen.get(count));
        let before = count.checked_sub(1).map_or("first".into(), |last| format!("after it {},", done[0].seen[last]));
        with(next.map(|it| format!("{before} it {}", it.map_or("does nothing that others can see", |it| it))))
            .filter(|_| next != [None, None])
    }

    fn walk(&self) -> Walk<'_> {
        Walk {
            versions: self.versions,
            machines: self.benches.each_ref().map(|it| &*it.vm),
            seen: Default::default(),
            visits: 0,
            all_visits: &self.visits,
        }
    }

    fn values(&self, root: &Root) -> [Value; 2] {
        [0, 1].map(|side| self.benches[side].value(root.2[side]))
    }

    fn builder(&mut self, side: usize) -> Builder<'_> {
        Builder { version: &self.versions[side], bench: &mut self.benches[side], arguments: Vec::new() }
    }

    /// Makes the inputs. The roots are the arguments, and then the static fields.
    fn prepare(&mut self, case: &Case) -> Option<Vec<Root>> {
        let class = &self.target.class;
        let [before, after] = [0, 1].map(|side| {
            let mut builder = self.builder(side);
            builder.initialized(class).and_then(|_| builder.build(case)).ok().map(|()| builder.arguments)
        });
        let arguments = before?.into_iter().zip(after?).zip(1..).map(|((before, after), number)| {
            let is_object = self.benches[0].value(before).reference().is_some();
            (format!("input {number}"), if is_object { Kind::Reference } else { Kind::Int }, [before, after])
        });
        Some([arguments.collect(), self.static_roots()?].concat())
    }

    fn static_roots(&mut self) -> Option<Vec<Root>> {
        let target = self.target;
        let root = |name: &String| {
            let [before, after] = [0, 1].map(|side| self.builder(side).field(name).ok());
            let (class, own) = split_member(name);
            Some((
                format!("{}.{own}", simple_name(&class)),
                before?.kind,
                [before?, after?].map(|it| Global(it.offset)),
            ))
        };
        target.statics.iter().map(root).collect()
    }

    fn execute(&mut self, side: usize, arguments: &[Global]) -> Option<Done> {
        let (version, bench) = (&self.versions[side], &mut self.benches[side]);
        let class = bench.load(&version.names.own_descriptor(&self.target.class)).ok()?;
        let (writes, threads, newest) =
            (bench.vm.host.output_count(), bench.vm.threads().count(), bench.vm.heap.last_identity());
        if self.target.role == Role::ClassInitialization {
            bench.vm.answer(|c| initialize(c, class));
        } else {
            let method = bench.vm.class(class).methods().nth(self.target.indices[side])?;
            bench.begin(method, arguments.iter().map(|&it| bench.value(it)).collect());
        }
        let (start, mut seen) = (bench.vm.steps, Vec::new());
        let ending = loop {
            let (classes, end) = (bench.vm.method_area.class_count(), bench.vm.steps + self.budget);
            if self.is_observed {
                observe(version, bench, end, (class, newest), &mut seen);
            }
            let ending = bench.finish(end);
            let is_linking = bench.vm.thread.frames.tasks().any(|task| !matches!(task, Task::Construct(_)));
            let is_loading =
                (is_linking || bench.vm.method_area.class_count() > classes) && bench.vm.steps - start < SETUP_STEPS;
            if ending != Err(Halt::Stopped) || bench.vm.ending.is_some() || !is_loading {
                break ending;
            }
        };
        let output = bench.vm.host.output_from(writes).filter(|it| it.fd == 1).flat_map(|it| it.bytes.iter().copied());
        let output = String::from_utf8_lossy(&Vec::from_iter(output)).into_owned();
        // With other threads, the schedule could make the difference.
        (bench.vm.threads().count() == threads).then_some(Done { ending, output, seen })
    }

    /// How a run has ended, unless it has run out of something.
    fn ending(&self, side: usize, done: &Done) -> Option<String> {
        let (version, m) = (&self.versions[side], &*self.benches[side].vm);
        match (&done.ending, m.ending.as_deref()) {
            (Ok(_), _) if self.target.returns == Kind::Void => Some("returns".into()),
            (Ok(result), _) => {
                Some(format!("returns {}", show(version, m, self.target.returns, m.method_area.global(*result))))
            }
            (Err(Halt::Threw(thrown)), _) if !SAY_NOTHING.iter().any(|error| m.is_a(m.global(*thrown), error)) => {
                Some(format!("throws {}", version.class_name(m, m.heap.class_of(m.global(*thrown))).replace('/', ".")))
            }
            (_, Some(Ending::Exit(status))) => Some(format!("exits with status {status}")),
            _ => None,
        }
    }
}

/// Steps through the version's own code, and notes what it does that leaves no trace in the heap: what it does to the
/// monitors of objects no newer than `newest`, which of their methods it calls that could be overridden, and what it
/// writes to their volatile fields. A call within `class` on one of its own instances is seen by nobody else.
fn observe(version: &Version, bench: &mut Bench, end: u64, (class, newest): (ClassId, u32), seen: &mut Vec<String>) {
    let is_own = |m: &Machine, method: MethodId| {
        m.method(method).has_code
            && m.class(m.method(method).class).loader != LoaderId::BOOT
            && !m.class(m.method(method).class).hidden
    };
    let is_old = |m: &Machine, object: Ref| {
        !object.is_null() && (m.heap.identity(object) <= newest || m.is_a(object, "java/lang/Class"))
    };
    let said = |m: &Machine, object: Ref| show(version, m, Kind::Reference, object.into());
    seen.extend(
        bench
            .vm
            .locks_from(1)
            .filter(|_| seen.is_empty())
            .map(|it| format!("locks {}", said(&bench.vm, it.1.object)))
            .collect::<Vec<_>>(),
    );
    let mut effects = Vec::new();
    loop {
        bench.vm.run_watching(end, Some(&|m, method| Bench::is_idle(m) || is_own(m, method)));
        if Bench::is_idle(&bench.vm) || bench.vm.ending.is_some() || bench.vm.steps >= end {
            return;
        }
        bench.vm.step_thread(&mut effects);
        let m = &*bench.vm;
        let is_hidden = |m: &Machine| !is_own(m, m.thread.frames.top().method());
        for effect in &effects {
            seen.extend(match *effect {
                // A method of the JDK may be synchronized where another that does the same is not.
                Effect::Lock(object) if is_old(m, object) && !is_hidden(m) => {
                    Some(format!("locks {}", said(m, object)))
                }
                Effect::Unlock(object) if is_old(m, object) => Some(format!("unlocks {}", said(m, object))),
                Effect::Write(Location::Static(field) | Location::Field(_, field), value)
                    if field.flags.is_volatile() =>
                {
                    Some(format!(
                        "sets the volatile {} to {}",
                        version.field_name(m, field),
                        show(version, m, field.kind, value)
                    ))
                }
                Effect::Invoke(method) => {
                    let (callee, locals) = (m.method(method), m.thread.frames.top().locals());
                    let receiver = locals
                        .first()
                        .and_then(|it| it.reference())
                        .filter(|&it| is_old(m, it) && m.heap.class_of(it) != class);
                    let is_open = !callee.flags.is_static() && !callee.flags.is_private() && !callee.flags.is_final();
                    let receiver = receiver.filter(|&it| {
                        is_open && callee.role == Role::Ordinary && !m.class(m.heap.class_of(it)).flags.is_final()
                    });
                    receiver.map(|receiver| {
                        let arguments = locals[1..callee.arguments.into()].iter().filter(|it| **it != Value::None);
                        let arguments = Vec::from_iter(arguments.map(|&it| show(version, m, Kind::Int, it))).join(", ");
                        let name = version.method_name(m, method);
                        format!("calls {}({arguments}) on {}", split_member(&name).1, said(m, receiver))
                    })
                }
                _ => None,
            });
        }
    }
}
