//! Verification by type checking: one pass over the code, which trusts no declared frame before it has checked every
//! way of getting there.
//!
//! JVMS §4.10.1

use super::finding::{Stop, Verified};
use super::frame::{Place, Slot, TypeState};
use super::method::Verifier;
use super::rules::Flow;
use super::stack_map::MapFrame;
use super::types::Type;
use crate::classfile::{Code, show_name};

impl Verifier<'_> {
    /// JVMS §4.10.1.5
    pub(super) fn method_is_type_safe(&mut self, code: &Code) -> Verified {
        self.handlers_are_legal(code)?;
        self.variables_span_whole_instructions(code)?;
        self.read_stack_map(code)?;
        self.static_constraints()?;
        self.merged_code_is_type_safe()
    }

    /// JVMS §4.7.13
    pub(super) fn variables_span_whole_instructions(&self, code: &Code) -> Verified {
        for variable in self.class.local_variables(code) {
            let (start, end) =
                (usize::from(variable.start_pc), usize::from(variable.start_pc) + usize::from(variable.length));
            if self.boundary(start).and(self.boundary(end)).is_none() {
                let name = show_name(self.class.utf8(variable.name_index));
                let message = format_args!("the variable {name} lives from {start} to {end}, inside an instruction");
                return Err(self.reject("4.7.13", &message).into_format_error());
            }
        }
        Ok(())
    }

    /// Where a frame is declared, what falls through must be assignable to it, and checking goes on from the declared
    /// frame. Where nothing falls through, one must be declared, so even dead code is checked.
    ///
    /// JVMS §4.10.1.6
    fn merged_code_is_type_safe(&mut self) -> Verified {
        let (mut falls_through, mut frames_passed) = (true, 0);
        self.look_at(0);
        for index in 0..self.bytecode.instructions.len() {
            if let Some(declared) =
                self.stack_map.frames.get(frames_passed).filter(|frame| frame.index == index).cloned()
            {
                if falls_through {
                    self.frame_is_assignable(&declared)?;
                }
                self.spend(declared.locals.len() + declared.stack.len())?;
                self.stack_map.copy(&declared, self.bytecode.pcs[index], &mut self.frame);
                self.note_new_locals();
                frames_passed += 1;
            } else if !falls_through {
                self.look_at(index);
                self.require(false, "4.10.1.6", "it follows an unconditional transfer, so it needs a stack map frame")?;
            }
            let flow = self.step(index, &mut Self::target_is_type_safe)?;
            self.require(
                !matches!(flow, Flow::Jsr(_) | Flow::Ret(_)),
                "4.10.1.9",
                "subroutines cannot be type checked",
            )?;
            falls_through = flow.falls_through();
        }
        self.require(!falls_through, "4.9.2", "execution falls off the end of the code")
    }

    /// JVMS §4.10.1.6
    fn target_is_type_safe(&mut self, target: usize) -> Verified {
        let Some(declared) = self.stack_map.at(target) else {
            let pc = self.bytecode.pcs[target];
            return self.require(false, "4.10.1.6", format_args!("control goes to {pc}, which has no stack map frame"));
        };
        self.frame_is_assignable(&declared)
    }

    /// The stacks are equally deep, each type is assignable to the declared one, and a constructor's duty to call
    /// another is not forgotten.
    ///
    /// JVMS §4.10.1.4
    fn frame_is_assignable(&mut self, declared: &MapFrame) -> Verified {
        let (depth, declared_depth) = (self.frame.stack.len(), declared.stack.len());
        if depth != declared_depth {
            let stop =
                self.reject("4.10.1.4", &format_args!("wanted a stack of depth {declared_depth}, but found {depth}"));
            return Err(self.against(declared, self.blame_surplus(stop, &self.frame.stack, declared_depth)));
        }
        for (i, position) in declared.locals.clone().enumerate() {
            self.slot_is_assignable(self.frame.local(i), self.stack_map.types[position], Place::Local(i), declared)?;
        }
        for (i, position) in declared.stack.clone().enumerate() {
            self.slot_is_assignable(self.frame.stack[i], self.stack_map.types[position], Place::Stack(i), declared)?;
        }
        if self.frame.this_uninit && !declared.this_uninit {
            let message =
                "wanted an initialized this, since no local is uninitializedThis there, but it may not be yet";
            return Err(self.against(declared, self.reject("4.10.1.4", &message)));
        }
        self.spend(declared.locals.len() + depth)
    }

    #[inline]
    fn slot_is_assignable(&mut self, found: Slot, wanted: Type, place: Place, declared: &MapFrame) -> Verified {
        if self.is_assignable(found.ty, wanted)? {
            return Ok(());
        }
        Err(self.against(declared, self.wrong_type("4.10.1.4", found, place, &self.classes.names.show(wanted))))
    }

    /// Adds the declared frame to a finding about it.
    #[cold]
    fn against(&self, declared: &MapFrame, stop: Stop) -> Stop {
        let (pc, mut frame) = (self.bytecode.pcs[declared.index], TypeState::default());
        self.stack_map.copy(declared, pc, &mut frame);
        stop.with(|finding| {
            finding.message.insert_str(0, &format!("the stack map frame at {pc} "));
            finding.target_frame = Some(self.show_frame(pc, &frame.locals, &frame.stack));
        })
    }
}
