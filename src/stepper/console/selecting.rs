//! The frame that is looked at, and the commands that select another.

use super::Console;
use super::control::number;
use crate::jdk::stack::Site;
use crate::model::machine::{Activity, Ending, Thread};
use crate::stepper::{FrameId, is_over};
use anyhow::{Context, Result};

impl Console {
    /// The frame that is looked at.
    pub fn focus(&self) -> FrameId {
        self.chosen().unwrap_or(FrameId::current(self.stepper.vm()))
    }

    /// The selected frame, unless it is the one that takes the next step.
    pub fn chosen(&self) -> Option<FrameId> {
        let vm = self.stepper.vm();
        self.selected.filter(|&frame| frame.view(vm).is_some() && (frame != FrameId::current(vm) || is_over(vm)))
    }

    /// Selects the frame that takes the next step, after a move that was no command's.
    pub fn select_current(&mut self) {
        self.selected = None;
    }

    fn newest_in_sight(&self, thread: &Thread) -> Option<FrameId> {
        let (vm, entered) = (self.stepper.vm(), &self.stepper.entered);
        let is_entered = |site: Site| entered.has_class(vm, vm.method(site.method).class);
        let mut frames = FrameId::newest(thread).and_callers(vm);
        frames.find(|(_, view)| Site::of(vm, view).is_some_and(is_entered)).map(|(frame, _)| frame)
    }

    /// The newest frame of `thread` that moves stop in, or else its newest.
    pub(super) fn frame_in_sight(&self, thread: &Thread) -> FrameId {
        self.newest_in_sight(thread).unwrap_or(FrameId::newest(thread))
    }

    /// If no thread can run again, the frame of one that is stuck: by preference one that wants a monitor.
    pub(super) fn frame_in_deadlock(&self) -> Option<FrameId> {
        let vm = self.stepper.vm();
        let threads = vm.threads().filter(|_| matches!(vm.ending.as_deref(), Some(Ending::Deadlock)));
        let frames = threads.filter_map(|thread| Some((thread, self.newest_in_sight(thread)?)));
        frames.min_by_key(|(thread, _)| !matches!(thread.activity, Activity::Entering(_))).map(|(_, frame)| frame)
    }

    pub(super) fn select_thread(&mut self, name: &str) -> Result<()> {
        let thread = self.stepper.vm().thread_by_id(self.thread_id(name)?).context("the thread has ended")?;
        self.select(self.frame_in_sight(thread))
    }

    fn newest_depth(&self) -> usize {
        self.stepper.vm().thread_by_id(self.focus().thread).map_or(0, |thread| FrameId::newest(thread).depth)
    }

    pub(super) fn select_frame(&mut self, which: &str) -> Result<()> {
        let below = number(which, Some(self.newest_depth() - self.focus().depth))?;
        let depth = self.newest_depth().checked_sub(below).filter(|&depth| depth > 0 || below == 0);
        self.select(FrameId { depth: depth.with_context(|| format!("there is no frame {below}"))?, ..self.focus() })
    }

    pub(super) fn shift_frame(&mut self, count: &str, up: bool) -> Result<()> {
        let (below, count) = (self.newest_depth() - self.focus().depth, number(count, Some(1))?);
        let below = if up { below.checked_add(count) } else { below.checked_sub(count) };
        self.select_frame(&below.context("there is no such frame")?.to_string())
    }

    fn select(&mut self, frame: FrameId) -> Result<()> {
        self.selected = Some(frame);
        self.show_location();
        Ok(())
    }
}
