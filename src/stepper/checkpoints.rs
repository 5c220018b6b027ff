//! Copies of the machine along one run, within a budget of memory.

use crate::jdk::Vm;

/// The memory that one run's checkpoints may take.
pub(super) const BUDGET: u64 = 224 << 20;

/// What a checkpoint takes apart from pages of the heap and frames: static fields, page tables and the like.
const OVERHEAD: u64 = 32 << 10;

/// What a frame of the running thread takes. It is taken not to be shared.
const FRAME: u64 = 256;

/// A checkpoint makes the run copy each page that it writes next. They are spaced so that this stays cheap.
const BYTES_A_STEP: u64 = 16;

#[derive(Clone)]
struct Checkpoint {
    vm: Vm,
    /// What it takes beyond the one before.
    bytes: u64,
    /// What dropping it would free, for the time that this would add to a jump.
    waste: f64,
}

/// Never empty, and in the order of steps.
#[derive(Clone)]
pub(super) struct Checkpoints {
    kept: Vec<Checkpoint>,
    bytes: u64,
}

fn bytes_apart(earlier: &Vm, later: &Vm) -> u64 {
    OVERHEAD + FRAME * later.thread.frames.depth() as u64 + later.bytes_apart_from(earlier)
}

impl Checkpoints {
    pub fn new(first: Vm) -> Checkpoints {
        Checkpoints { kept: vec![Checkpoint { vm: first, bytes: 0, waste: 0.0 }], bytes: 0 }
    }

    /// The step of the oldest.
    pub fn first(&self) -> u64 {
        self.kept[0].vm.steps
    }

    fn place_of(&self, step: u64) -> usize {
        self.kept.partition_point(|each| each.vm.steps <= step).saturating_sub(1)
    }

    /// The newest that is not after `step`, or else the oldest.
    pub fn before(&self, step: u64) -> &Vm {
        &self.kept[self.place_of(step)].vm
    }

    /// Keeps a copy of `vm`, unless the one before is too near for what it cost.
    pub fn offer(&mut self, vm: &Vm) {
        let previous = &self.kept[self.place_of(vm.steps)];
        if vm.steps - previous.vm.steps > previous.bytes / BYTES_A_STEP {
            self.keep(vm);
        }
    }

    /// Keeps a copy of `vm`, at the expense of others if need be.
    pub fn keep(&mut self, vm: &Vm) {
        let place = self.place_of(vm.steps);
        if self.kept[place].vm.steps < vm.steps {
            self.kept.insert(place + 1, Checkpoint { vm: vm.clone(), bytes: 0, waste: 0.0 });
            self.measure(place..=place + 2);
            self.thin(BUDGET, vm.steps);
        }
    }

    /// Puts `vm` in the place of all that are not before it.
    pub fn cut(&mut self, vm: &Vm) {
        self.kept.retain(|each| each.vm.steps < vm.steps);
        self.kept.push(Checkpoint { vm: vm.clone(), bytes: 0, waste: 0.0 });
        self.bytes = self.kept.iter().map(|each| each.bytes).sum();
        self.measure(self.kept.len().saturating_sub(2)..=self.kept.len());
    }

    /// Drops the least useful until the rest fit `budget`. The oldest stays, and so does the one for `step`.
    pub fn thin(&mut self, budget: u64, step: u64) {
        while self.bytes > budget {
            let spared = self.place_of(step);
            let candidates = (1..self.kept.len()).filter(|&place| place != spared);
            let Some(place) = candidates.max_by(|&a, &b| self.kept[a].waste.total_cmp(&self.kept[b].waste)) else {
                return;
            };
            self.bytes -= self.kept.remove(place).bytes;
            self.measure(place - 1..=place);
        }
    }

    fn measure(&mut self, places: std::ops::RangeInclusive<usize>) {
        for place in places {
            let (Some(previous), Some(this)) = (self.kept.get(place.wrapping_sub(1)), self.kept.get(place)) else {
                continue;
            };
            let bytes = bytes_apart(&previous.vm, &this.vm);
            let waste = self.kept.get(place + 1).map_or(0.0, |next| {
                let freed =
                    (bytes + bytes_apart(&this.vm, &next.vm)).saturating_sub(bytes_apart(&previous.vm, &next.vm));
                freed as f64 / ((next.vm.steps - previous.vm.steps) as f64).powi(2)
            });
            self.bytes = self.bytes + bytes - this.bytes;
            (self.kept[place].bytes, self.kept[place].waste) = (bytes, waste);
        }
    }
}
