//! Which of the user's functions is running.

use dissent_engine::oracle::Role;

/// The low bits of a call's number say which function is running. The high bits are the input's index in the batch.
const CALLEE_BITS: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Generator,
    Reference,
    Checker,
    Solver(usize),
}

impl Callee {
    #[inline(always)]
    pub fn number(self) -> usize {
        match self {
            Self::Generator => 0,
            Self::Reference => 1,
            Self::Checker => 2,
            Self::Solver(place) => 3 + place,
        }
    }

    pub fn numbered(number: usize) -> Self {
        match number {
            0 => Self::Generator,
            1 => Self::Reference,
            2 => Self::Checker,
            _ => Self::Solver(number - 3),
        }
    }

    /// The number by which the watchdog knows a call of this function on the input at some place.
    #[inline(always)]
    pub fn call_on(self, at: usize) -> usize {
        at << CALLEE_BITS | self.number()
    }

    /// The place of the input and the function, from the number of a call.
    pub fn of_call(call: usize) -> (usize, Self) {
        (call >> CALLEE_BITS, Self::numbered(call % (1 << CALLEE_BITS)))
    }

    pub fn role(self) -> Role {
        match self {
            Self::Generator | Self::Reference => Role::Reference,
            Self::Checker => Role::Checker,
            Self::Solver(_) => Role::Solver,
        }
    }
}
