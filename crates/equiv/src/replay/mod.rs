//! Running both versions of a method on the model, to find inputs for which they differ.

mod generate;
pub(crate) mod input;
pub(crate) mod numbers;
pub(crate) mod outcome;
mod run;

use crate::listing::{constants, members};
use crate::pairing::Pair;
use crate::prove::Hints;
use crate::version::{Version, text};
use generate::Generator;
use input::Case;
use jvmspec_model::classfile::{Bytecode, Constant, Instruction, descriptor};
use jvmspec_model::machine::{Method, Role};
use jvmspec_runtime::jdk::bench::Bench;
use run::{Run, Target};

/// Inputs for which the versions differ, and what each does.
#[derive(Clone, Debug)]
pub struct Difference {
    pub case: Case,
    pub outcomes: [String; 2],
}

/// How many inputs are tried for one method, and how many of them with every step observed.
const TRIALS: u32 = 400;
const OBSERVED_TRIALS: usize = 30;

/// The steps that one of each may take.
const TRIAL_STEPS: u64 = 60_000;
const OBSERVED_STEPS: u64 = 10_000;

/// The steps that they may take together, not counting those of runs that load classes.
const MOST_STEPS: u64 = 3_000_000;

/// The steps that comparing one value counts as.
const VISIT_STEPS: u64 = 10;

/// How often a difference may fail to show again, before the method counts as too unsteady.
const MOST_DOUBTS: u32 = 3;

/// The search for a difference between two methods.
pub struct Search {
    target: Target,
    method: Method,
    /// The types of the arguments, and the static fields that may be set.
    types: Vec<String>,
    settable: Vec<String>,
    numbers: Vec<f64>,
    texts: Vec<String>,
    doubts: u32,
    /// How many runs have been kept for the references that they resolve.
    warmed: u32,
}

impl Search {
    pub fn new(versions: &[Version; 2], pair: &Pair, method: Method) -> Search {
        let (class, signature) =
            (format!("L{};", text(pair.files[0].name())), pair.files[0].utf8(pair.method(0).descriptor_index));
        let this = (!method.flags.is_static()).then(|| class.clone());
        let types = this.into_iter().chain(descriptor::parameters(signature).map(|it| text(it))).collect();
        let target =
            Target { class, indices: pair.indices, statics: Vec::new(), returns: method.returns, role: method.role };
        let (settable, numbers, texts) = Default::default();
        let mut search = Search { target, method, types, settable, numbers, texts, doubts: 0, warmed: 0 };
        (0..2).for_each(|side| search.note_constants(&versions[side], pair, side));
        for names in [&mut search.target.statics, &mut search.settable] {
            names.sort();
            names.dedup();
            names.retain(|name| versions.iter().all(|version| version.has_field(name)));
        }
        search
    }

    /// Notes the numbers, texts and static fields that the method has to do with.
    fn note_constants(&mut self, version: &Version, pair: &Pair, side: usize) {
        let (file, Some(code)) = (&pair.files[side], &pair.method(side).code) else { return };
        let own = file.fields.iter().filter(|it| it.access_flags.is_static() && !it.access_flags.is_synthetic());
        self.target.statics.extend(own.map(|it| version.declared_name(file, it.name_index, it.descriptor_index)));
        for instruction in Bytecode::decode(file.slice(code.code)).instructions {
            match instruction {
                Instruction::Bipush(value) => self.numbers.push(value.into()),
                Instruction::Sipush(value) => self.numbers.push(value.into()),
                Instruction::Getstatic(index) | Instruction::Putstatic(index) => {
                    let member = members(file, index)[0];
                    let holder = version.declaring(&text(member.class), member.name, member.descriptor);
                    let field = holder.and_then(|class| version.files[&class].field(member.name, member.descriptor));
                    let Some(flags) = field.map(|it| it.access_flags).filter(|it| !it.is_synthetic()) else { continue };
                    let is_settable = !flags.is_final() && self.method.role != Role::ClassInitialization;
                    self.settable.extend(is_settable.then(|| version.referred(member)));
                    self.target.statics.push(version.referred(member));
                }
                _ => {}
            }
        }
        for switch in Bytecode::decode(file.slice(code.code)).switches {
            let keys = (0..switch.targets.len())
                .map(|it| switch.keys.get(it).copied().unwrap_or(switch.low.wrapping_add(it as i32)));
            self.numbers.extend(keys.map(f64::from));
        }
        for index in constants(file, code) {
            match file.constant(index) {
                Constant::Integer(value) => self.numbers.push(value.into()),
                Constant::Long(value) => self.numbers.push(value as f64),
                Constant::Float(bits) => self.numbers.push(f32::from_bits(bits).into()),
                Constant::Double(bits) => self.numbers.push(f64::from_bits(bits)),
                Constant::String(content) if file.utf8(content).len() < 40 => self.texts.push(text(file.utf8(content))),
                _ => {}
            }
        }
    }

    /// Tries inputs as the solver has `hints` for, or else boundary and random ones.
    pub fn run(&mut self, versions: &mut [Version; 2], hints: Option<&Hints>) -> Option<Difference> {
        let has_inputs = !self.types.is_empty() || !self.settable.is_empty();
        let count = match hints {
            _ if !has_inputs => 1,
            Some(_) => 6,
            None => TRIALS,
        };
        let (none, subclasses, rng) = (Hints::default(), Default::default(), fastrand::Rng::with_seed(1));
        let (numbers, texts, hints) = (self.numbers.clone(), self.texts.clone(), hints.unwrap_or(&none));
        let mut generator = Generator { version: &mut versions[0], rng, numbers, texts, hints, subclasses };
        let cases = Vec::from_iter((0..count).filter_map(|_| generator.case(&self.types, self.method, &self.settable)));
        let (mut steps, mut short) = (0, Vec::new());
        for case in &cases {
            let budget = if count < TRIALS { 50 * TRIAL_STEPS } else { TRIAL_STEPS };
            let (taken, found) = self.trial(versions, case, budget, false);
            steps += taken;
            if found.is_some() || self.doubts >= MOST_DOUBTS {
                return found;
            }
            if steps > MOST_STEPS {
                break;
            }
            short.extend((taken < OBSERVED_STEPS).then_some(case));
        }
        // Observing is slow, and what it shows says less than a result does.
        short.into_iter().take(OBSERVED_TRIALS).find_map(|case| self.trial(versions, case, OBSERVED_STEPS, true).1)
    }

    /// Runs one case. Gives the steps that it has cost, and the difference if it shows one.
    fn trial(
        &mut self,
        versions: &mut [Version; 2],
        case: &Case,
        budget: u64,
        is_observed: bool,
    ) -> (u64, Option<Difference>) {
        let mut run = Run::new(versions, &self.target, versions.each_ref().map(|it| it.warm.clone()), is_observed);
        run.budget = budget;
        let is_different = run.compare(case).is_some();
        let visits = run.visits.get();
        let (benches, is_harmless) = (run.benches, run.is_complete && !is_different && case.statics.is_empty());
        let machines = [0, 1].map(|side| (&benches[side].vm, &versions[side].warm.vm));
        let has_loaded =
            machines.iter().any(|(new, old)| new.method_area.class_count() > old.method_area.class_count());
        let steps = machines.iter().map(|(new, old)| new.steps - old.steps).max().unwrap_or(0);
        if is_harmless
            && (has_loaded || steps < OBSERVED_STEPS && self.warmed < 4)
            && self.method.role != Role::ClassInitialization
        {
            self.warmed += 1;
            versions.iter_mut().zip(benches).for_each(|(version, bench)| version.warm = bench);
            return (0, None);
        }
        let outcomes = (is_different && self.doubts < MOST_DOUBTS).then(|| self.confirm(versions, case, is_observed));
        (steps + VISIT_STEPS * visits, outcomes.flatten().map(|outcomes| Difference { case: case.clone(), outcomes }))
    }

    /// A difference counts if it shows on fresh machines, and is the same with other identity hashes at another time.
    fn confirm(&mut self, versions: &[Version; 2], case: &Case, is_observed: bool) -> Option<[String; 2]> {
        let outcomes = |disturbance: u32| {
            let benches = versions.each_ref().map(|version| disturbed(version.fresh.clone(), disturbance));
            let mut run = Run::new(versions, &self.target, benches, is_observed);
            run.budget = 100 * TRIAL_STEPS;
            run.compare(case)
        };
        let confirmed =
            outcomes(0).filter(|first| (1..3).all(|disturbance| outcomes(disturbance).as_ref() == Some(first)));
        self.doubts += u32::from(confirmed.is_none());
        confirmed
    }
}

fn disturbed(mut bench: Bench, amount: u32) -> Bench {
    disturb(&mut bench.vm, amount);
    bench
}

/// Gives the objects that are made from now on other identity hashes, and sets the clock ahead.
pub fn disturb(vm: &mut jvmspec_runtime::jdk::Vm, amount: u32) {
    vm.answer(|c| {
        (0..amount * 7).for_each(|_| _ = c.new_instance(jvmspec_model::machine::ClassId::OBJECT));
        let later = c.now() + u64::from(amount) * 1_234_567_891;
        c.host.idle_until(c.m.steps, later);
        Ok(())
    });
}
