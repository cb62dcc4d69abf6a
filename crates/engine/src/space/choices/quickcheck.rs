//! Values of a type that has quickcheck's `Arbitrary`.
//!
//! quickcheck's `Gen` takes only a seed and a size, so a value cannot be shrunk by its choices. It is shrunk by the
//! type's own `shrink`, and the choices record which of the smaller values was taken at each step.

use std::any::Any;
use std::cell::RefCell;

use quickcheck::{Arbitrary, Gen};

use super::Choices;

/// Most sizes are small, and the largest is quickcheck's own default.
const SIZES: [u64; 8] = [2, 3, 5, 10, 10, 30, 100, 100];

type AnyValue = Box<dyn Any>;

thread_local! {
    /// The latest value that a step was taken from, with its choices. Shrinking tries many steps from the same one.
    static LATEST: RefCell<Option<(Vec<u64>, AnyValue)>> = const { RefCell::new(None) };
}

impl Choices<'_> {
    /// A value of a type that has quickcheck's `Arbitrary`. It shrinks as that type says.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// assert!(choices.quickcheck::<Vec<u8>>().len() < 100);
    /// ```
    pub fn quickcheck<T: Arbitrary>(&mut self) -> T {
        let choices = match self.recorder() {
            Some(recorder) => recorder.seed_and_steps(),
            None => vec![self.up_to(u64::MAX)],
        };
        let Some((&last_step, before)) = choices.split_last().filter(|(_, before)| !before.is_empty()) else {
            return made_by(&choices);
        };
        let value: T = made_by(before);
        LATEST.set(Some((before.to_vec(), Box::new(value.clone()))));
        after_step(&value, last_step)
    }
}

fn made_by<T: Arbitrary>(choices: &[u64]) -> T {
    let known = LATEST.with_borrow(|latest| {
        let (earlier, value) = latest.as_ref().filter(|(earlier, _)| choices.starts_with(earlier))?;
        Some((earlier.len(), value.downcast_ref::<T>()?.clone()))
    });
    let (done, value) = known.unwrap_or_else(|| {
        let size = SIZES[(choices[0] % SIZES.len() as u64) as usize];
        (1, T::arbitrary(&mut Gen::from_size_and_seed(size as usize, choices[0])))
    });
    choices[done..].iter().fold(value, |value, &step| after_step(&value, step))
}

/// Steps are counted from 1. One that the type does not offer makes no input.
fn after_step<T: Arbitrary>(value: &T, step: u64) -> T {
    value.shrink().nth(step as usize - 1).unwrap_or_else(|| super::Overrun::unwind())
}
