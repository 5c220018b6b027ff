//! Small executions, told to a memory action by action. The expected values are model-labelled, from JLS §17.

use Mode::*;
use jvmspec_model::machine::Value::{self, Int, Long};
use jvmspec_model::machine::{ClassId, ThreadId};
use jvmspec_model::memory::*;

type Letters = Memory<char, ()>;

fn action(thread: u32, variable: char, mode: Mode) -> Action<char, ()> {
    Action { thread: ThreadId(thread), variable, object: 0, final_in: None, mode, is_update: false, at: () }
}

fn values(memory: &Letters, read: Action<char, ()>) -> Vec<Value> {
    memory.visible(&read, Int(0)).iter().map(|seen| seen.value).collect()
}

fn see_latest(memory: &mut Letters, read: Action<char, ()>) {
    memory.read(&read, memory.visible(&read, Int(0))[0]);
}

#[test]
fn a_flag_publishes_data_only_if_both_sides_are_ordered() {
    let modes = [Plain, Opaque, ReleaseAcquire, Volatile];
    for (writing, reading) in modes.into_iter().flat_map(|writing| modes.map(|reading| (writing, reading))) {
        let mut memory = Letters::default();
        memory.write(&action(1, 'x', Plain), Int(0), Int(1));
        memory.write(&action(1, 'y', writing), Int(0), Int(1));
        see_latest(&mut memory, action(2, 'y', reading));
        let (read, is_ordered) = (action(2, 'x', Plain), writing.min(reading) >= ReleaseAcquire);
        assert_eq!(values(&memory, read), [Int(1), Int(0)][..if is_ordered { 1 } else { 2 }]);
        assert_eq!(memory.races(&read, false).is_empty(), is_ordered);
    }
}

#[test]
fn only_a_plain_read_goes_back_or_tears() {
    for (mode, expected) in [(Plain, &[-1, 0, -1 << 32, u32::MAX.into()][..]), (Opaque, &[-1])] {
        let mut memory = Letters::default();
        memory.write(&action(1, 'x', mode), Long(0), Long(-1));
        see_latest(&mut memory, action(2, 'x', mode));
        assert_eq!(values(&memory, action(2, 'x', mode)), Vec::from_iter(expected.iter().copied().map(Long)));
    }
}

#[test]
fn a_freeze_protects_an_object_that_is_published_after_it() {
    for escapes in [false, true] {
        let mut memory = Letters::default();
        let field = |thread| Action { object: 7, final_in: Some(ClassId::OBJECT), ..action(thread, 'f', Plain) };
        memory.write(&field(1), Int(0), Int(1));
        if !escapes {
            memory.freeze(ThreadId(1), 7, ClassId::OBJECT);
        }
        memory.write(&action(1, 'p', Plain), Int(0), Int(7));
        memory.freeze(ThreadId(1), 7, ClassId::OBJECT);
        see_latest(&mut memory, action(2, 'p', Plain));
        assert_eq!(values(&memory, field(2)).contains(&Int(0)), escapes);
    }
}

#[test]
fn load_buffering_is_noticed_and_store_buffering_is_not_taken_for_it() {
    for reads_first in [true, false] {
        let mut memory = Letters::default();
        if reads_first {
            see_latest(&mut memory, action(1, 'x', Plain));
        }
        memory.write(&action(1, 'y', Plain), Int(0), Int(1));
        see_latest(&mut memory, action(1, 'x', Plain));
        see_latest(&mut memory, action(2, 'y', Plain));
        assert_eq!(memory.could_come_sooner(&action(2, 'x', Plain)), reads_first);
    }
}

#[test]
fn a_race_does_not_order_a_volatile_read_after_a_volatile_write() {
    for synchronizes in [false, true] {
        let mut memory = Letters::default();
        memory.write(&action(1, 'v', Volatile), Int(0), Int(1));
        memory.write(&action(1, 'x', Plain), Int(0), Int(1));
        assert_eq!(values(&memory, action(2, 'v', Volatile)), [Int(1)]);
        see_latest(&mut memory, action(2, 'x', Plain));
        if synchronizes {
            memory.release(ThreadId(2), 'm');
        }
        assert!(memory.could_acquire_sooner(ThreadId(2), 'v'));
        assert_eq!(values(&memory, action(2, 'v', Volatile)).contains(&Int(0)), !synchronizes);
    }
}
