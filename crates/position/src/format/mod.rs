//! Format 2. Each type stands for the one of its name in the model, the runtime or the stepper, which says what the
//! fields mean. What can be worked out from a class file is left out. A field with a default is one that format 1 lacks.

use bstr::BString;
use derive_visitor::{Drive, Visitor};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap as Map;

/// Gives each type the traits in the first line.
macro_rules! stored {
    ($traits:tt $($type:item)*) => { $(#[derive(Serialize, Deserialize)] #[derive $traits] $type)* };
}

mod check;
mod first;

pub use first::migrate;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Bytes(BString);

impl Drive for Bytes {
    fn drive<V: Visitor>(&self, _: &mut V) {}
}

// The stepper.
stored! {
    ()
    pub struct Position {
        vm: Vm, first: Vm, edits: Vec<Dated>, main: u64, breakpoints: Vec<Armed>, entered: Entered, files: Option<Seen>,
    }
    struct Dated { step: u64, edit: Edit }
    enum Edit { Set(Place, Datum), Switch(ThreadId) }
    enum Place { Local(FrameId, u64), Operand(FrameId, u64), Static(Field), Field(u32, Field), Component(u32, u64) }
    struct FrameId { thread: ThreadId, depth: u64 }
    enum Datum { Int(i32), Long(i64), Float(f32), Double(f64), Null, Object(u32), Text(String) }
    struct Armed { id: u32, breakpoint: Breakpoint, condition: Option<Condition> }
    enum Breakpoint {
        Method { class: Option<String>, name: String, descriptor: String, pc: u16 },
        Line { file: String, line: u16 },
        Opcode(u8),
        Exception(String),
        Initialization(String),
        Access { class: String, field: String, write: bool },
        Watch { place: Place, name: String },
    }
    struct Condition { left: String, operator: String, right: String }
    struct Entered { library: bool, loaders: bool, initializers: bool, #[serde(default)] packages: Map<String, bool> }

    // The JDK is its folder and its version.
    struct Vm { state: Option<Machine>, platform: Platform, host: SealedHost, jdk: (String, String) }
}

// The model: numbers that stand for something.
stored! {
    (Drive, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)
    struct ClassId(u32);
    struct MethodId(u32);
    struct LoaderId(u32);
    struct ModuleId(u32);
    struct ThreadId(u32);
    struct Global(u32);
    // The address of an object, in units of 16 bytes.
    struct Ref(u32);
    enum Kind { Void, Boolean, Char, Float, Double, Byte, Short, Int, Long, Reference }
    struct Field { class: ClassId, offset: u32, index: u16, flags: u16, kind: Kind }
}

// The model: the state.
stored! {
    (Drive)
    struct Machine {
        thread: Thread, scheduler: Scheduler, heap: Heap, method_area: MethodArea, wait_sets: Map<u32, Vec<ThreadId>>,
        choices: Choices, steps: u64, ending: Option<Ending>, tampered: bool,
    }
    struct Choices {
        stack_size: u64, heap_size: u64, seed: u64, verification: Verification, structured_locking: bool, strict: bool,
        major_version: u16, preview: bool,
    }
    enum Verification { None, Untrusted, All }
    enum Ending {
        Exit(i32), Uncaught { class: String, message: Option<String> }, Deadlock, Stuck(String), Unsupported(String),
    }
    enum Value {
        None, Int(i32), Long(i64), Float(f32), Double(f64), Reference(Ref), Uninitialized(Ref), ReturnAddress(u32),
    }

    struct Scheduler {
        others: Map<ThreadId, Thread>, awake: Map<u32, Vec<ThreadId>>, deadlines: Vec<(u64, ThreadId)>, newest: ThreadId,
        turn_ends: u64, carriers: u32, pinned: u32,
    }
    // The oldest frame is the first.
    struct Thread {
        id: ThreadId, object: Ref, frames: Vec<Activation>, stack_size: u64, pending_exception: Option<Pending>,
        locks: Vec<Lock>, activity: Activity, retrying: bool, notified: bool, permit: bool, attachment: Ref,
        carrier: Carrier,
    }
    enum Carrier { Own, Released, Mounted, Pinned }
    enum Activity {
        Runnable, Entering(Ref), Waiting(Ref, Option<u64>), Sleeping(u64), Parked(Option<u64>),
        AwaitingInitialization(ClassId), Dormant, Terminated, AwaitingDerivation(ThreadId),
    }
    struct Lock { object: Ref, depth: u32, outermost: bool, of_method: bool, undone: bool }
    enum Pending { Raised(Exception), Thrown(Ref) }
    struct Exception { class: String, argument: Argument, cause: Option<Cause> }
    enum Argument { None, Message(String), Number(i32) }
    enum Cause { Existing(Ref), New(Box<Exception>) }

    enum Activation { Method(Frame), Native(NativeFrame), Task(TaskFrame) }
    struct Frame { method: MethodId, pc: u32, locals: Vec<Value>, stack: Vec<Value>, uninitialized_this: Option<Ref> }
    struct NativeFrame {
        method: MethodId, arguments: Vec<Value>, stage: u32, kept: Vec<Value>, returns: Kind, catches: bool,
    }
    struct TaskFrame { task: Task, stage: Stage, kept: Vec<Value> }
    enum Stage { Begun, Locked, Claimed, Typed, Returned }
    enum Task {
        Load { loader: LoaderId, name: Bytes, reflective: bool }, Derive(Derivation), Link(ClassId, Progress),
        Resolve(ClassId, u16), ResolveCallSite((MethodId, u32), u16), DetermineNestHost(ClassId), Initialize(ClassId),
        Construct(Exception), ResolveCatchType(ClassId, u16),
    }
    struct Derivation { loader: LoaderId, file: Bytes, hidden: bool, requested: bool }
    struct Progress { methods_done: u64, fell_back: bool }

    struct Heap {
        objects: Objects, allowance: i64, threshold: i64, cleared: Vec<Ref>, unfinalized: Map<u32, Ref>,
        finalizable: Vec<Ref>,
    }
    // The memory is pages of 4,096 bytes with their numbers. `check` shows how objects lie in it.
    struct Objects { memory: Vec<(u32, Bytes)>, end: u64, newest: u32 }

    // Of the links, only those that are resolved are listed, with their places.
    struct MethodArea {
        classes: Vec<Option<Class>>, states: Vec<ClassState>, methods: Vec<Method>, links: Vec<(u32, Link)>,
        links_end: u32, call_sites: Map<(MethodId, u32), Link>, globals: Vec<Value>, loaders: Vec<Loader>,
        modules: Vec<Module>, constraints: Map<Bytes, Vec<Constraint>>, strings: Map<Vec<u16>, Global>,
        weak_strings: Map<Vec<u16>, Ref>, holders: Vec<(u32, Holder)>, redefinitions: u32,
    }
    enum Holder { Loader(LoaderId), Hidden(ClassId) }
    struct Class {
        name: Bytes, loader: LoaderId, module: ModuleId, flags: u16, superclass: Option<ClassId>,
        interfaces: Vec<ClassId>, superinterfaces: Vec<ClassId>, file: Option<Bytes>, component: Option<ClassId>,
        hidden: bool, privileged: bool, fields: Vec<Field>, first_method: u32, pool: std::ops::Range<u32>,
        fields_end: u32, reference_offsets: Vec<u32>, referent: Option<(Strength, u32)>, has_finalizer: bool,
    }
    enum Strength { Strong, Soft, Weak, Phantom }
    struct ClassState { status: Status, mirror: Global, nest_host: Option<ClassId>, array: Option<ClassId> }
    enum Status { Loaded, Unlinkable(Global), Linked, BeingInitialized(ThreadId), Initialized, Erroneous(Global, Global) }
    struct Method { class: ClassId, index: u16, flags: u16 }
    enum Link {
        Unresolved, Failed(Global), Class(ClassId), Field(Field), Method(Callee), Int(i32), Float(u32), Long(i64),
        Double(u64), Object(Global),
    }
    struct Callee {
        method: MethodId, named: ClassId, appendix: Global, arguments: u16, returns: Kind, role: Role, is_static: bool,
        of_interface: bool,
    }
    enum Role { Ordinary, InstanceInitialization, ClassInitialization, SignaturePolymorphic }
    struct Constraint { loaders: Vec<LoaderId>, class: Option<ClassId> }
    struct Loader {
        object: Global, built_in: bool, classes: Map<Bytes, ClassId>, packages: Map<Bytes, Package>,
        unnamed_module: ModuleId,
    }
    struct Package { module: ModuleId, exported_to: Modules }
    struct Modules { all: bool, all_unnamed: bool, listed: Vec<ModuleId> }
    struct Module { name: Option<Bytes>, version: Option<Bytes>, object: Global, reads: Modules }
}

// The runtime: the program, and the state of the natives.
stored! {
    ()
    struct Platform {
        program: Program, direct: Option<(String, Map<String, Bytes>)>, main_class: Option<ClassId>, memory: Memory,
        outside: Outside, script: Script, uncaught: Option<Ending>, non_daemons: u32, census: Census,
        reference_handler: Option<ThreadId>, signals: Map<ThreadId, i32>, system_group: Global,
        class_attributes: Map<(ClassId, String), Global>, next_thread_id: u64, classes_reported: u32,
        #[serde(default)] handlers: Map<i32, Handling>,
    }
    enum Handling { Default, Ignore, Catch }
    struct Program {
        options: Options, main: Main, args: Vec<String>, class_path: Vec<String>, classes: Map<String, Bytes>,
        source: Option<String>,
    }
    enum Main { Class(String), Jar(String), Module(String) }
    struct Options {
        jdk: Option<String>, class_path: Option<String>, boot_class_path: Vec<String>, properties: Vec<(String, String)>,
        module_flags: Vec<(String, String)>, user_assertions: bool, system_assertions: bool,
        scoped_assertions: Vec<Assertions>, enable_preview: bool, verbose_class: bool, stack_size: Option<u64>,
        max_heap: Option<u64>, verify: Verify, strict: bool, seed: Option<u64>, max_steps: Option<u64>,
        source: Option<String>, tuning: Vec<String>, #[serde(default)] no_engine: bool,
    }
    struct Assertions { enabled: bool, scope: String }
    enum Verify { None, Remote, All }
    struct Census { live: u32, peak: u32, started: u32 }

    struct Memory { blocks: Map<u64, Block>, extent: u64, allocated: u64 }
    struct Block { size: u64, backing: Backing, pages: Map<u64, Bytes> }
    enum Backing { Allocated, Image, File { fd: i32, offset: u64, shared: bool } }

    // A stream of zlib is its kind and all the calls that it has had.
    struct Outside { streams: Map<i64, (StreamKind, Vec<StreamCall>)>, pipes: Map<i32, Pipe>, signalled: Vec<i64> }
    enum StreamKind { Inflate { raw: bool }, Deflate { raw: bool, level: i32, strategy: i32 } }
    struct StreamCall { action: StreamAction, consumed: Bytes, left: u32, room: u32 }
    enum StreamAction { Process(i32), Tune(i32, i32), Dictionary }
    struct Pipe { bytes: Bytes, closed: [bool; 2], impatient: [bool; 2] }

    struct Script {
        plan: Option<(u64, Vec<Move>)>, made: u64, until: u64, origin: u64, held: Option<(u64, u64)>,
        clock_use: ClockUse, newest_usual: Option<u32>, hashes: Map<u32, i32>, hashes_drawn: Map<ThreadId, u32>,
        #[serde(default)] processors: Option<u32>,
    }
    enum Move {
        Run(ThreadId, u64), TimeOut(ThreadId), Prefer(ThreadId), Begin(Task), Call(MethodId), Hold,
        See { age: u32, bits: u64 }, Wake(ThreadId),
    }
    enum ClockUse { Unread, Intervals, Readings }
}

// The runtime: the sealed host.
stored! {
    ()
    struct SealedHost {
        skipped: u64, random: u64, input: Input, output: Vec<Output>, output_size: u64, open: Map<i32, Open>,
        files: Overlay, #[serde(default = "first::clock")] clock: Clock,
    }
    struct Clock { start: u64, picoseconds: u64 }
    struct Input { tape: Tape, position: u64 }
    struct Tape { bytes: Bytes, live: bool, by_line: bool }
    struct Output { fd: i32, bytes: Bytes }
    struct Open { target: Target, path: Bytes, flags: i32, position: u64, names: Option<Vec<Bytes>> }
    enum Target { Stream(i32), Null, Zero, Random, Node(Id) }
    struct Overlay { nodes: Vec<(Id, Node)>, created: u64, used: u64, now: Time, process: Process }
    struct Process { user: u32, groups: Vec<u32>, directory: Bytes }
    enum Id { Disk(Bytes), New(u64) }
    struct Node { status: FileStatus, body: Body, attributes: Vec<(Bytes, Bytes)> }
    enum Body { File(Contents), Directory(Vec<(Bytes, Option<Id>)>), Link(Bytes), Special }
    struct Contents { disk: Option<(Bytes, u64)>, pages: Map<u64, Bytes> }
    struct FileStatus {
        mode: u32, device: u64, inode: u64, special_device: u64, links: u32, user: u32, group: u32, size: u64,
        accessed: Time, modified: Time, changed: Time, born: Option<Time>,
    }
    struct Time { seconds: i64, nanos: u32 }
    struct Seen { files: Map<Bytes, Result<File, i32>>, checked: i64 }
    struct File { status: FileStatus, target: Bytes, names: Option<Vec<Bytes>>, blocks: Map<u64, Option<Bytes>> }
}
