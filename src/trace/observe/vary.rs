//! Variants of a run: the same program on the same inputs, with other choices wherever the JVMS leaves one.
//!
//! What is the same in every variant was not computed from a freedom.

use super::{Freedom, Freedoms, Observed};
use crate::host::{Clock, Host};
use crate::model::machine::storage::scramble;
use crate::model::machine::*;
use crate::model::step::Edit;

/// What a variant has in place of a text of one line that each VM words in its own way, and of one that may have more.
pub const OPEN_LINE: &str = "0pen1ine";
/// See [`OPEN_LINE`].
pub const OPEN_LINES: &str = "0pen2ines";

/// A variant repeats this after such a text, so that its length varies too.
pub const FILLER: char = '~';

/// How a variant changes what a method of the library gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Varies {
    /// It does not, so nothing that follows can be called fixed.
    Never,
    /// Through the clock, the randomness or the order that the variant starts with.
    ByItself,
    /// The method gives another result.
    Returned,
    /// In every other variant the method does nothing. A VM has more choices than that.
    Skipped,
}

impl Observed {
    /// A variant, counted from 1, of a machine that is about to start a program which has `used` these freedoms.
    pub fn varied(&self, variant: u64, used: Freedoms) -> Observed {
        let (mut copy, dice) = (self.clone(), scramble(variant));
        copy.notes.variant = variant;
        if used.contains(Freedom::Clock) {
            let step = [0, 300, 1, 20_000, 7, 40][variant as usize % 6] + variant / 6;
            let clock = Clock { start: Clock::default().start + (dice >> 7), picoseconds: 1000 * step };
            copy.vm.host = copy.vm.host.clone().with_clock(clock);
            let (steps, host): (_, &mut dyn Host) = (copy.vm.steps, &mut copy.vm.host);
            host.idle_until(0, (dice >> 14) + 20_000 * steps);
            host.entropy(4096 * variant as usize);
        }
        if used.contains(Freedom::Threads) {
            copy.vm.choose(|choices| choices.seed = variant);
        }
        if used.contains(Freedom::Collection) && variant % 4 >= 2 {
            let mut program = crate::launch::Program::clone(&copy.vm.platform.program);
            program.options.tuning.push("--finalization=disabled".into());
            copy.vm.set_program(program);
        }
        if used.contains(Freedom::StackDepth) {
            copy.vm.choose(|choices| choices.stack_size -= choices.stack_size / 64 * variant);
        }
        if used.contains(Freedom::Order) {
            for (name, value) in
                [("SALT32L", Value::Long((dice >> 32) as i64)), ("REVERSE", Value::Int(dice as i32 & 1))]
            {
                let field = copy.library_field("java/util/ImmutableCollections", name);
                field.into_iter().for_each(|field| copy.vm.edit(Edit::Write(Location::Static(field), value)));
            }
        }
        copy
    }

    fn library_field(&self, class: &str, name: &str) -> Option<Field> {
        self.vm.field_named(self.vm.boot_class(class)?, name)
    }

    /// The identity hash that this variant gives the object with this identity.
    pub(super) fn varied_hash(&self, identity: u32) -> i32 {
        (scramble(self.notes.variant << 32 | u64::from(identity)) >> 33) as i32
    }

    /// What this variant has the current method give, which has just been invoked on `argument`.
    pub(super) fn other_result(&mut self, freedom: Freedom, argument: Value) -> Option<Value> {
        let (method, variant) = (self.site().method, self.notes.variant);
        let (name, dice) = (self.vm.signature(method).0.to_string(), scramble(variant));
        let text = |mark: &str, vm: &mut crate::jdk::Vm| {
            Value::from(vm.new_string(&format!("{mark}{}", FILLER.to_string().repeat(variant as usize))))
        };
        Some(match (freedom, self.vm.method(method).returns, argument) {
            (_, Kind::Void, _) => Value::None,
            (Freedom::NanBits, Kind::Int, _) => Value::Int(dice as i32 | 0x7fc0_0000),
            (Freedom::NanBits, ..) => Value::Long(dice as i64 | 0x7ff8 << 48),
            (Freedom::Approximation, ..) => Value::Double(self.approximation(&name, variant)?),
            (_, Kind::Int, _) => Value::Int(1 + (dice % 64) as i32),
            (_, Kind::Long, _) => Value::Long((dice >> (28 + variant % 16)) as i64),
            _ if name == "getOurStackTrace" => {
                self.vm.get_static(self.library_field("java/lang/Throwable", "UNASSIGNED_STACK")?)
            }
            (Freedom::Messages | Freedom::Surroundings, ..) if variant % 8 == 2 => Ref::NULL.into(),
            (Freedom::Messages, _, Value::Reference(this)) if self.vm.is_a(this, "java/lang/VerifyError") => {
                text(OPEN_LINES, &mut self.vm)
            }
            _ => text(OPEN_LINE, &mut self.vm),
        })
    }

    /// A neighbour of the result of the function of `Math` that has just been invoked. A whole number must be exact.
    fn approximation(&self, name: &str, variant: u64) -> Option<f64> {
        let mut arguments = self.vm.thread.frames.top().locals().iter().copied().filter_map(f64::from_value);
        let (x, y) = (arguments.next()?, arguments.next().unwrap_or(0.0));
        let result = match name {
            "sin" => x.sin(),
            "cos" => x.cos(),
            "tan" => x.tan(),
            "asin" => x.asin(),
            "acos" => x.acos(),
            "atan" => x.atan(),
            "atan2" => x.atan2(y),
            "sinh" => x.sinh(),
            "cosh" => x.cosh(),
            "tanh" => x.tanh(),
            "exp" => x.exp(),
            "expm1" => x.exp_m1(),
            "log" => x.ln(),
            "log10" => x.log10(),
            "log1p" => x.ln_1p(),
            "pow" => x.powf(y),
            "cbrt" => x.cbrt(),
            "hypot" => x.hypot(y),
            _ => return None,
        };
        let is_up = scramble(variant ^ x.to_bits()) & 1 == 1;
        (result.is_finite() && result.fract() != 0.0).then(|| if is_up { result.next_up() } else { result.next_down() })
    }

    /// Has the current instruction invoke `method`, in place of the one that it would select.
    pub fn invoke(&mut self, method: MethodId) {
        (self.track.shown, self.track.did.is_due) = (false, false);
        self.vm.answer::<()>(|_| Abrupt::Call(method, Vec::new()).into());
    }
}
