//! Format 1, which release 0.1.0 wrote, and its migration. A type that is not declared here is the same in format 2,
//! which has at most added variants at its end.

use super::*;
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

stored! {
    ()
    struct Position {
        jdk: (String, String), vm: Vm, first: Vm, edits: Vec<Dated>, main: u64, breakpoints: Vec<Armed>, entered: Entered,
    }
    struct Entered { library: bool, loaders: bool, initializers: bool }
    struct Vm { state: Option<Machine>, platform: Platform, host: SealedHost, jdk: (String, String) }
    struct Platform {
        program: Program, direct: Option<(String, Map<String, Bytes>)>, main_class: Option<ClassId>, memory: Memory,
        outside: Outside, script: Script, uncaught: Option<Ending>, non_daemons: u32, census: Census,
        reference_handler: Option<ThreadId>, signals: Map<ThreadId, i32>, system_group: Global,
        class_attributes: Map<(ClassId, String), Global>, next_thread_id: u64, classes_reported: u32,
    }
    struct Program {
        options: Options, main: Main, args: Vec<String>, class_path: Vec<String>, classes: Map<String, Bytes>,
        source: Option<String>,
    }
    struct Options {
        jdk: Option<String>, class_path: Option<String>, boot_class_path: Vec<String>, properties: Vec<(String, String)>,
        module_flags: Vec<(String, String)>, user_assertions: bool, system_assertions: bool,
        scoped_assertions: Vec<Assertions>, enable_preview: bool, verbose_class: bool, stack_size: Option<u64>,
        max_heap: Option<u64>, verify: Verify, strict: bool, seed: Option<u64>, max_steps: Option<u64>,
        source: Option<String>, tuning: Vec<String>,
    }
    struct Script {
        plan: Option<(u64, Vec<Move>)>, made: u64, until: u64, origin: u64, held: Option<(u64, u64)>,
        clock_use: ClockUse, newest_usual: Option<u32>, hashes: Map<u32, i32>, hashes_drawn: Map<ThreadId, u32>,
    }
    struct SealedHost {
        skipped: u64, random: u64, input: Input, output: Vec<Output>, output_size: u64, open: Map<i32, Open>,
        files: Overlay,
    }

    struct Machine {
        thread: Thread, scheduler: Scheduler, heap: Heap, method_area: MethodArea, wait_sets: Map<u32, Vec<ThreadId>>,
        choices: Choices, steps: u64, ending: Option<Ending>,
    }
    struct Scheduler {
        others: Map<ThreadId, Thread>, awake: Map<u32, Vec<ThreadId>>, deadlines: Vec<(u64, ThreadId)>, newest: ThreadId,
        turn_ends: u64,
    }
    struct Thread {
        id: ThreadId, object: Ref, stack: Stack, stack_size: u64, pending_exception: Option<Pending>, tasks: Vec<Task>,
        locks: Vec<Lock>, activity: Activity, retrying: bool, notified: bool, permit: bool, attachment: Ref,
    }
    // The current frame and its callers share the slots. The older segments have their own, and the oldest is first.
    struct Stack {
        frame: Frame, slots: Vec<Slot>, callers: Vec<Frame>, older: Vec<(Vec<Frame>, Vec<Slot>)>, older_frames: u64,
        older_bytes: u64,
    }
    // The slots from `locals` up to `floor` are the variables, and those after `floor` up to `top` the operands.
    struct Frame {
        method: MethodId, pool: u32, index: u32, locals: usize, floor: usize, top: usize, limit: usize, returns: Kind,
        has_locked: bool, this_uninitialized: bool, catches: bool,
    }
    // 32 bits, above a tag.
    struct Slot(u64);

    struct Heap { memory: Vec<(u32, Bytes)>, end: u64, objects: u32, allowance: i64, threshold: i64, cleared: Vec<Ref> }
    struct MethodArea {
        classes: Table<Option<Class>>, states: Table<ClassState>, methods: Table<Method>, links: Vec<(u32, Vec<Link>)>,
        links_end: u32, call_sites: Map<(MethodId, u32), Link>, globals: Table<Slot>, loaders: Table<Loader>,
        modules: Table<Module>, constraints: Map<Bytes, Vec<Constraint>>, strings: Map<Vec<u16>, Global>,
        weak_strings: Map<Vec<u16>, Ref>,
    }
    struct Table<T> { pages: Vec<(u32, Vec<T>)>, len: usize }
    struct Class {
        name: Bytes, loader: LoaderId, module: ModuleId, flags: u16, superclass: Option<ClassId>,
        interfaces: Vec<ClassId>, superinterfaces: Vec<ClassId>, file: Option<Bytes>, component: Option<ClassId>,
        hidden: bool, privileged: bool, fields: Vec<Field>, first_method: u32, pool: u32,
        fields_end: u32, reference_offsets: Vec<u32>, referent: Option<(Strength, u32)>, by_name: Vec<(u32, u32)>,
    }
    struct Method {
        class: ClassId, index: u16, flags: u16, role: Role, returns: Kind, arguments: u16, max_locals: u16,
        max_stack: u16, pool: u32, shape: u64,
    }
}

const LINKS_IN_A_PAGE: u32 = 512;
const NO_METHOD: MethodId = MethodId(0);
const TASK: MethodId = MethodId(1);
const NATIVE_OR_ABSTRACT: u16 = 0x0500;
const UNINITIALIZED_THIS: u32 = 6;

/// The clock of every sealed host: it starts with 2026, and a step takes 10 ns.
pub(super) fn clock() -> Clock {
    Clock { start: 1_767_225_600_000_000_000, picoseconds: 10_000 }
}

/// The position in the contents of a file of format 1. Its classes are never unloaded, nor their instances finalized.
pub fn migrate(encoded: &[u8]) -> Result<super::Position> {
    let Position { vm, first, edits, main, breakpoints, entered, .. } = crate::decode(encoded)?;
    let (vm, first) = (vm.migrate(!edits.is_empty())?, first.migrate(false)?);
    Ok(super::Position { vm, first, edits, main, breakpoints, entered: extended(&entered)?, files: None })
}

/// The same value in a type that has more fields, each with a default.
fn extended<T: DeserializeOwned>(value: &impl Serialize) -> Result<T> {
    Ok(rmp_serde::from_slice(&rmp_serde::to_vec_named(value)?)?)
}

impl Vm {
    /// Format 1 does not say whether an edit has kept to the types, so any may have broken them.
    fn migrate(self, tampered: bool) -> Result<super::Vm> {
        let Machine { thread, scheduler, heap, method_area, wait_sets, choices, steps, ending } =
            self.state.context("it has no state")?;
        let (method_area, Scheduler { others, awake, deadlines, newest, turn_ends }) =
            (method_area.migrate(), scheduler);
        let others = others.into_iter().map(|(id, thread)| Ok((id, thread.migrate(&method_area.methods)?)));
        let scheduler = super::Scheduler {
            others: others.collect::<Result<_>>()?,
            awake,
            deadlines,
            newest,
            turn_ends,
            carriers: 0,
            pinned: 0,
        };
        let Heap { memory, end, objects: newest, allowance, threshold, cleared } = heap;
        let heap = super::Heap {
            objects: Objects { memory, end, newest },
            allowance,
            threshold,
            cleared,
            unfinalized: Map::new(),
            finalizable: Vec::new(),
        };
        let thread = thread.migrate(&method_area.methods)?;
        let state =
            super::Machine { thread, scheduler, heap, method_area, wait_sets, choices, steps, ending, tampered };
        Ok(super::Vm {
            state: Some(state),
            platform: extended(&self.platform)?,
            host: extended(&self.host)?,
            jdk: self.jdk,
        })
    }
}

impl<T> Table<T> {
    fn list(self) -> Vec<T> {
        self.pages.into_iter().flat_map(|(_, page)| page).take(self.len).collect()
    }
}

impl MethodArea {
    fn migrate(self) -> super::MethodArea {
        let places = |number: u32| (0..LINKS_IN_A_PAGE).map(move |place| number.wrapping_mul(LINKS_IN_A_PAGE) + place);
        let links = self.links.into_iter().flat_map(|(number, page)| places(number).zip(page));
        let method = |Method { class, index, flags, .. }| super::Method { class, index, flags };
        super::MethodArea {
            classes: self.classes.list().into_iter().map(|class| class.map(Class::migrate)).collect(),
            states: self.states.list(),
            methods: self.methods.list().into_iter().map(method).collect(),
            links: links.filter(|(_, link)| !matches!(link, Link::Unresolved)).collect(),
            links_end: self.links_end,
            call_sites: self.call_sites,
            globals: values(&self.globals.list()),
            loaders: self.loaders.list(),
            modules: self.modules.list(),
            constraints: self.constraints,
            strings: self.strings,
            weak_strings: self.weak_strings,
            holders: Vec::new(),
            redefinitions: 0,
        }
    }
}

impl Class {
    fn migrate(self) -> super::Class {
        let count = self.file.as_ref().and_then(|file| Some(u16::from_be_bytes(*file.0.get(8..)?.first_chunk()?)));
        super::Class {
            name: self.name,
            loader: self.loader,
            module: self.module,
            flags: self.flags,
            superclass: self.superclass,
            interfaces: self.interfaces,
            superinterfaces: self.superinterfaces,
            file: self.file,
            component: self.component,
            hidden: self.hidden,
            privileged: self.privileged,
            fields: self.fields,
            first_method: self.first_method,
            pool: self.pool..self.pool.saturating_add(count.unwrap_or(0).into()),
            fields_end: self.fields_end,
            reference_offsets: self.reference_offsets,
            referent: self.referent,
            has_finalizer: false,
        }
    }
}

impl Slot {
    fn parts(&self) -> (u32, u32) {
        (self.0 as u32, (self.0 >> 32) as u32)
    }
}

/// A `long` or `double` has its low half in its first slot, and a tag that is greater by two in its second.
fn values(slots: &[Slot]) -> Vec<Value> {
    let value = |(place, slot): (usize, &Slot)| match (slot.parts(), slots.get(place + 1).map(Slot::parts)) {
        ((1, bits), _) => Value::Int(bits.cast_signed()),
        ((2, bits), _) => Value::Float(f32::from_bits(bits)),
        ((4, bits), _) => Value::Reference(Ref(bits)),
        ((5 | UNINITIALIZED_THIS, bits), _) => Value::Uninitialized(Ref(bits)),
        ((7, bits), _) => Value::ReturnAddress(bits),
        ((8, low), Some((10, high))) => Value::Long(i64::from(high) << 32 | i64::from(low)),
        ((9, low), Some((11, high))) => Value::Double(f64::from_bits(u64::from(high) << 32 | u64::from(low))),
        _ => Value::None,
    };
    slots.iter().enumerate().map(value).collect()
}

impl Thread {
    fn migrate(self, methods: &[super::Method]) -> Result<super::Thread> {
        let Thread { id, object, stack, stack_size, pending_exception, locks, activity, .. } = self;
        let Thread { retrying, notified, permit, attachment, .. } = self;
        let newest = (stack.callers.into_iter().chain([stack.frame]).collect(), stack.slots);
        let (mut tasks, mut frames) = (self.tasks.into_iter(), Vec::new());
        for (segment, slots) in stack.older.into_iter().chain([newest]) {
            for frame in segment {
                frames.push(frame.migrate(&slots, &mut tasks, methods)?);
            }
        }
        Ok(super::Thread {
            id,
            object,
            frames,
            stack_size,
            pending_exception,
            locks,
            activity,
            retrying,
            notified,
            permit,
            attachment,
            carrier: Carrier::Own,
        })
    }
}

impl Frame {
    /// `index` is the instruction, or else the stage as a number.
    fn migrate(
        self,
        slots: &[Slot],
        tasks: &mut impl Iterator<Item = Task>,
        methods: &[super::Method],
    ) -> Result<Activation> {
        let Frame { method, index, returns, catches, .. } = self;
        ensure!(
            self.locals <= self.floor && self.floor < self.top && self.top <= slots.len(),
            "a frame lies outside its stack"
        );
        let (locals, operands) = (values(&slots[self.locals..self.floor]), values(&slots[self.floor + 1..self.top]));
        let flags = methods.get(method.0 as usize).context("a frame has no method")?.flags;
        Ok(if method == TASK {
            let task = tasks.next().context("a frame has no task")?;
            let stage = match (&task, index) {
                (_, 0) => Stage::Begun,
                (Task::Load { .. }, 1) => Stage::Locked,
                (Task::Initialize(_), 1) => Stage::Claimed,
                (Task::Resolve(..) | Task::ResolveCallSite(..), 1) => Stage::Typed,
                _ => Stage::Returned,
            };
            Activation::Task(TaskFrame { task, stage, kept: operands })
        } else if method == NO_METHOD || flags & NATIVE_OR_ABSTRACT != 0 {
            Activation::Native(NativeFrame {
                method,
                arguments: locals,
                stage: index,
                kept: operands,
                returns,
                catches,
            })
        } else {
            let this = slots[self.locals..self.top].iter().map(Slot::parts).find(|slot| slot.0 == UNINITIALIZED_THIS);
            let uninitialized_this = self.this_uninitialized.then_some(Ref(this.map_or(0, |slot| slot.1)));
            Activation::Method(super::Frame { method, pc: index, locals, stack: operands, uninitialized_this })
        })
    }
}
