//! What a step does that others may want to know. Traces, watchpoints and the search for races read these reports.

use super::{ClassId, Field, Kind, Location, Machine, MethodId, Ref, ThreadId, Value};

/// One thing that a step has done. A [`Location`] in a frame is in the frame that was current at that moment.
/// A step that collects garbage reports nothing from before that, since objects have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It has read this value. Popping an operand reads it. Of native methods, only those that copy components or
    /// access a variable for the program report their reads.
    Read(Location, Value),
    /// It has written this value. Pushing an operand writes it.
    Write(Location, Value),
    /// A native method has read so many components of an array, from this index on.
    ReadComponents { array: Ref, start: u32, count: u32 },
    /// A native method has written so many components of an array, from this index on.
    WriteComponents { array: Ref, start: u32, count: u32 },
    /// An instruction has created this object.
    Allocate(Ref),
    /// It has entered the monitor of this object, or waits to.
    Lock(Ref),
    /// It has exited the monitor of this object.
    Unlock(Ref),
    /// It has given up the monitor of this object to wait.
    Wait(Ref),
    /// It has taken this thread out of the wait set of this object.
    Notify(Ref, ThreadId),
    /// It has started this thread.
    Start(ThreadId),
    /// It has made a frame for this method. The arguments have left the invoker's operand stack, and are the first
    /// local variables.
    Invoke(MethodId),
    /// This method has completed normally with this result, and its frame is gone.
    Return(MethodId, Value),
    /// This method has completed abruptly, and its frame is gone.
    Unwind(MethodId),
    /// It has begun to initialize this class.
    Initialize(ClassId),
    /// The initialization of this class has ended, normally or not.
    Initialized(ClassId),
    /// It has raised the exception that is now pending.
    Raise,
    /// It has thrown this object.
    Throw(Ref),
    /// The current frame has caught this object.
    Catch(Ref),
}

/// The report of the step in progress, if somebody observes it. It is no part of the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub effects: Vec<Effect>,
    /// The bytes that natives have read or written since the last effect: object, offset, length, and if written.
    pub spans: Vec<(Ref, usize, usize, bool)>,
}

impl Machine {
    /// Adds `effect` to the report of this step.
    #[inline]
    pub(crate) fn report(&mut self, effect: Effect) {
        if self.heap.report.0.is_some() {
            self.effects().into_iter().for_each(|effects| effects.push(effect));
        }
    }

    /// The effects of this step so far, with the variables that natives have accessed as bytes.
    pub(crate) fn effects(&mut self) -> Option<&mut Vec<Effect>> {
        if !self.heap.report.0.as_ref()?.spans.is_empty() {
            self.report_spans();
        }
        self.heap.report.0.as_mut().map(|report| &mut report.effects)
    }

    #[cold]
    fn report_spans(&mut self) {
        let Some(mut report) = self.heap.report.0.take() else { return };
        for (object, offset, length, is_write) in report.spans.drain(..) {
            report.effects.extend(self.accesses(object, offset..offset + length, is_write));
        }
        self.heap.report.0 = Some(report);
    }

    /// The accesses to the variables of `object` that lie in these bytes.
    fn accesses(&self, object: Ref, bytes: std::ops::Range<usize>, is_write: bool) -> Vec<Effect> {
        let access = |place| (if is_write { Effect::Write } else { Effect::Read })(place, self.read(place));
        let kind = self.heap.component_kind(object);
        if kind == Kind::Void {
            let fields = self.ancestry(self.heap.class_of(object)).flat_map(|class| &self.class(class).fields);
            let overlaps = |field: &&Field| field.offset as usize + field.kind.size() > bytes.start;
            let touched = fields.filter(|field| !field.flags.is_static() && (field.offset as usize) < bytes.end);
            return touched.filter(overlaps).map(|&field| access(Location::Field(object, field))).collect();
        }
        let start = ((bytes.start - super::HEADER) / kind.size()) as u32;
        let end = (bytes.end - super::HEADER).div_ceil(kind.size()).min(self.heap.length(object)) as u32;
        match (end.saturating_sub(start), is_write) {
            (0, _) => Vec::new(),
            (1, _) => vec![access(Location::Component(object, start))],
            (count, true) => vec![Effect::WriteComponents { array: object, start, count }],
            (count, false) => vec![Effect::ReadComponents { array: object, start, count }],
        }
    }
}
