//! The built-in cases as `arbitrary` and `quickcheck` see them: the same generators, the same moves.

use super::fatmouse::{CheeseGrid, FatMouse};
use super::square_destroyer::{SquareDestroyer, StickGrid};

macro_rules! implement {
    ($case:ty, $problem:expr) => {
        /// Takes all the remaining bytes. Any bytes make a legal case.
        #[cfg(feature = "arbitrary")]
        impl<'a> arbitrary::Arbitrary<'a> for $case {
            fn arbitrary(source: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(dissent_engine::problem::case_from_bytes(&$problem, source.bytes(source.len())?))
            }
        }

        /// The generator's size is the largest `n`.
        #[cfg(feature = "quickcheck")]
        impl quickcheck::Arbitrary for $case {
            fn arbitrary(source: &mut quickcheck::Gen) -> Self {
                dissent_engine::problem::case_from_seed(
                    &$problem,
                    u64::arbitrary(source),
                    u64::arbitrary(source),
                    source.size(),
                )
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                Box::new(dissent_engine::space::candidates(&$problem, self).into_iter())
            }
        }
    };
}

implement!(CheeseGrid, FatMouse);
implement!(StickGrid, SquareDestroyer);
