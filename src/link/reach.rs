//! What a program can reach from its `main`, by rapid type analysis: a call reaches the methods that it selects for the
//! classes of which reached code makes instances. The JDK's code is not followed, and is taken to call every method of
//! its own that such a class overrides.

use super::linker::{Failure, Linker};
use super::report::Use;
use super::scan::{self, Need, Problem, Scan};
use crate::model::classfile::{Constant, Instruction, mutf8};
use crate::model::linking::{Selection, lookup_method};
use crate::model::machine::*;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// From one need to another that follows from it.
struct Edge {
    to: usize,
    /// The instruction, if the first is a method.
    pc: Option<u16>,
    /// The errors of linking that are caught there.
    caught: Vec<ClassId>,
}

/// For each need, the one before it on a shortest way from the start, and the instruction there.
type Ways = Vec<Option<(usize, Option<u16>)>>;

struct Graph<'a> {
    linker: Linker<'a>,
    /// In the order in which they were found. The first is the main class.
    needs: Vec<(Need, Vec<Edge>)>,
    numbers: FxHashMap<Need, usize>,
    /// For each type, the classes below it that have instances, and the calls that name it.
    instances: FxHashMap<ClassId, Vec<ClassId>>,
    calls: FxHashMap<ClassId, Vec<(Selection, usize)>>,
    problems: Vec<(usize, Problem)>,
}

/// The classes that can be reached from `main`, and what fails there.
pub fn check_from(mut linker: Linker, main: &str) -> Result<(Vec<String>, Vec<Problem>)> {
    linker.places.origin(main).with_context(|| format!("the main class {main} is in none of the inputs"))?;
    let class = match linker.load(main) {
        Ok(class) => class,
        Err(failure) => {
            return Ok((vec![main.into()], vec![Problem::of_class(&linker, main, "cannot be loaded", failure)]));
        }
    };
    let entry = [&b"([Ljava/lang/String;)V"[..], b"()V"]
        .into_iter()
        .find_map(|it| lookup_method(&linker.m, class, b"main", it));
    let entry = entry.with_context(|| format!("{main} has no method main"))?;
    let (numbers, instances, calls, problems) = Default::default();
    let mut graph = Graph { linker, needs: Vec::new(), numbers, instances, calls, problems };
    graph.number(Need::Class(class));
    graph.connect(0, Need::Method(entry));
    if !graph.linker.m.method(entry).flags.is_static() {
        graph.construct(0, class, None);
    }
    let mut next = 0;
    while let Some(&(need, _)) = graph.needs.get(next) {
        graph.follow(next, need);
        next += 1;
    }
    let m = &graph.linker.m;
    let classes = m.classes().map(|class| m.class(class)).filter(|it| it.loader != LoaderId::BOOT && it.file.is_some());
    Ok((classes.map(|class| mutf8::to_string(&class.name)).collect(), graph.with_ways()))
}

impl Graph<'_> {
    fn number(&mut self, need: Need) -> usize {
        *self.numbers.entry(need).or_insert_with(|| {
            self.needs.push((need, Vec::new()));
            self.needs.len() - 1
        })
    }

    fn connect(&mut self, from: usize, need: Need) {
        self.connect_at(from, need, None, Vec::new());
    }

    fn connect_at(&mut self, from: usize, need: Need, pc: Option<u16>, caught: Vec<ClassId>) {
        let m = &self.linker.m;
        let is_own = |class: ClassId| m.class(class).loader != LoaderId::BOOT;
        let matters = match need {
            Need::Class(class) | Need::Instance(class) => is_own(class),
            Need::Method(method) => method.is_declared() && is_own(m.method(method).class),
            Need::Dispatch(..) => true,
        };
        if matters {
            let to = self.number(need);
            self.needs[from].1.push(Edge { to, pc, caught });
        }
    }

    fn follow(&mut self, here: usize, need: Need) {
        match need {
            Need::Class(class) => self.initialize(here, class),
            Need::Instance(class) => self.instantiate(here, class),
            Need::Method(method) => {
                self.connect(here, Need::Class(self.linker.m.method(method).class));
                let Scan { problems, needs, .. } = Scan::of(&mut self.linker, method);
                self.problems.extend(problems.into_iter().map(|problem| (here, problem)));
                self.reflect(here, method, &needs);
                needs.into_iter().for_each(|(need, pc, caught)| self.connect_at(here, need, Some(pc), caught));
            }
            Need::Dispatch(selection, named) => {
                self.calls.entry(named).or_default().push((selection, here));
                for class in self.instances.get(&named).cloned().unwrap_or_default() {
                    self.select(here, selection, class);
                }
            }
        }
    }

    fn initialize(&mut self, here: usize, class: ClassId) {
        let c = self.linker.m.class(class).clone();
        if let Err(failure) = self.linker.link(class) {
            self.problems
                .push((here, Problem::of_class(&self.linker, &mutf8::to_string(&c.name), "cannot be linked", failure)));
        }
        let m = &self.linker.m;
        let has_body = |method| !m.method(method).flags.is_abstract() && !m.method(method).flags.is_static();
        let interfaces =
            c.superinterfaces.iter().filter(|&&it| !c.is_interface() && m.class(it).methods().any(has_body));
        let initializer = c.methods().filter(|&method| m.method(method).role == Role::ClassInitialization);
        let needs =
            c.superclass.iter().chain(interfaces).copied().map(Need::Class).chain(initializer.map(Need::Method));
        needs.collect::<Vec<_>>().into_iter().for_each(|need| self.connect(here, need));
    }

    fn instantiate(&mut self, here: usize, class: ClassId) {
        self.connect(here, Need::Class(class));
        let m = &self.linker.m;
        for supertype in Vec::from_iter(m.ancestry(class).chain(m.class(class).superinterfaces.iter().copied())) {
            self.instances.entry(supertype).or_default().push(class);
            for (selection, call) in self.calls.get(&supertype).cloned().unwrap_or_default() {
                self.select(call, selection, class);
            }
        }
        for selection in
            scan::inherited(&self.linker.m, class, |m, method| m.class(method.class).loader == LoaderId::BOOT)
        {
            self.select(here, selection, class);
        }
    }

    fn select(&mut self, from: usize, selection: Selection, class: ClassId) {
        match scan::select(&mut self.linker, selection, class) {
            Ok(method) => self.connect(from, Need::Method(method)),
            Err(problem) => self.problems.push((from, *problem)),
        }
    }

    /// Makes an instance of `class`, if it can have any, with its constructor that takes nothing.
    fn construct(&mut self, from: usize, class: ClassId, pc: Option<u16>) {
        let c = self.linker.m.class(class).clone();
        let constructor = c.declared_method(b"<init>", b"()V").filter(|_| !c.flags.is_abstract());
        let needs = constructor.into_iter().flat_map(|it| [Need::Instance(class), Need::Method(it)]);
        needs.chain([Need::Class(class)]).for_each(|need| self.connect_at(from, need, pc, Vec::new()));
    }

    /// In a method that calls `Class.forName` or `ServiceLoader.load`, constants name classes that are instantiated.
    fn reflect(&mut self, here: usize, method: MethodId, needs: &[(Need, u16, Vec<ClassId>)]) {
        let (m, places) = (&self.linker.m, self.linker.places);
        let calls = |class: &str, name: &str| {
            let is_it = |it: MethodId| m.class(m.method(it).class).name() == class && m.signature(it).0 == name;
            needs
                .iter()
                .find(|need| matches!(need.0, Need::Method(it) if it.is_declared() && is_it(it)))
                .map(|need| need.1)
        };
        let (for_name, services) = (calls("java/lang/Class", "forName"), calls("java/util/ServiceLoader", "load"));
        let Some(bytecode) = for_name.or(services).and_then(|_| m.bytecode(method)) else { return };
        let file = m.declaration(method).0;
        let constants = bytecode.instructions.iter().filter_map(|instruction| match *instruction {
            Instruction::Ldc(index) => Some(file.constant(index.into())),
            Instruction::LdcW(index) => Some(file.constant(index)),
            _ => None,
        });
        let named = constants.flat_map(|constant| match constant {
            Constant::String(text) if for_name.is_some() => {
                vec![(mutf8::to_string(file.utf8(text)).replace('.', "/"), for_name)]
            }
            Constant::Class(name) if services.is_some() => {
                places.providers(&mutf8::to_string(file.utf8(name))).into_iter().map(|name| (name, services)).collect()
            }
            _ => Vec::new(),
        });
        for (name, pc) in named
            .filter(|(name, _)| places.module_of(name).is_none() && places.origin(name).is_some())
            .collect::<Vec<_>>()
        {
            let caught = needs.iter().find(|need| Some(need.1) == pc).map(|need| need.2.clone()).unwrap_or_default();
            let known = self.needs[here].1.len();
            match self.linker.load(&name) {
                Ok(class) => self.construct(here, class, pc),
                Err(failure) => {
                    let is_guarded = caught.iter().any(|&class| scan::is_caught(&mut self.linker, &failure, class));
                    let place = Use::at(&self.linker, method, pc.unwrap_or(0));
                    self.problems.push((here, Problem { failure, place, is_guarded }));
                }
            }
            self.needs[here].1[known..].iter_mut().for_each(|edge| edge.caught.clone_from(&caught));
        }
    }

    /// The shortest ways on which no handler waits for the error of `failure`.
    fn ways(&mut self, failure: &Failure) -> Ways {
        let (mut ways, mut pending): (Ways, _) = (vec![None; self.needs.len()], VecDeque::from([0]));
        while let Some(from) = pending.pop_front() {
            for Edge { to, pc, caught } in &self.needs[from].1 {
                let mut caught = caught.iter();
                if *to > 0 && ways[*to].is_none() && !caught.any(|&it| scan::is_caught(&mut self.linker, failure, it)) {
                    ways[*to] = Some((from, *pc));
                    pending.push_back(*to);
                }
            }
        }
        ways
    }

    /// The problems, each with a way to it. One is guarded if a handler for its error waits on every way.
    fn with_ways(mut self) -> Vec<Problem> {
        let (any, mut unguarded) = (self.ways(&Failure::Stuck), FxHashMap::default());
        let mut problems = std::mem::take(&mut self.problems);
        for (need, problem) in &mut problems {
            let Failure::Error(cause) = &problem.failure else { continue };
            let open = &*unguarded.entry(cause.error.clone()).or_insert_with(|| self.ways(&problem.failure));
            let is_open = *need == 0 || open[*need].is_some();
            let ways = if is_open { open } else { &any };
            let steps = std::iter::successors(ways[*need], |&(before, _)| ways[before]);
            let calls = steps.filter_map(|(from, pc)| match self.needs[from].0 {
                Need::Method(method) => Some(Use::at(&self.linker, method, pc?).call_site()),
                _ => None,
            });
            problem.place.path = calls.collect();
            problem.place.path.reverse();
            problem.is_guarded |= !is_open;
        }
        problems.into_iter().map(|(_, problem)| problem).collect()
    }
}
