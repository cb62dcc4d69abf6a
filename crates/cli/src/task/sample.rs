//! The cases of one legal file, for a user who wants an input and no verdict.

use dissent_engine::oracle::NotPassed;
use dissent_engine::runner::Mode;
use dissent_engine::space::{
    Capacity, CaseIndex, Choices, Input, Space, file_limits, fillers, generated, loads,
};
use dissent_engine::text::counted;
use dissent_engine::work::{FatalError, interrupted};
use dissent_exec::Validator;

/// The number of draws for one case before giving up on a validator or on the limits of a sum.
const ATTEMPTS: usize = 1000;

/// A file that gives its cases one at a time, so that a file of any length takes little memory.
pub struct Sample<'a, S: Space> {
    space: &'a S,
    validator: Option<Validator>,
    seed: u64,
    size: Option<usize>,
    count: u64,
    left: u64,
    room: Capacity,
    case_indexes_used: u64,
    /// The first case was made smaller than `size`, for the sake of a sum.
    pub is_below_size: bool,
}

impl<'a, S: Space> Sample<'a, S> {
    /// Without a `count`, as few cases as the format allows. A `size` is the largest, and the first case's.
    pub fn new(
        space: &'a S,
        validator: Option<Validator>,
        seed: u64,
        count: Option<u64>,
        size: Option<usize>,
    ) -> Result<Self, String> {
        let room = Capacity::new(space);
        let fewest = u64::max(*file_limits(space).cases.start(), 1);
        let most = room.cases();
        // A sum with a negative limit may take several cases to get down to.
        let to_keep_the_sums = |filler| {
            let loads = loads(space, filler);
            file_limits(space).fillers_needed(1, &loads, &loads)
        };
        let enough = fillers(space).iter().filter_map(to_keep_the_sums).min().map_or(fewest, |more| 1 + more);
        let count = count.unwrap_or(enough);
        if !(fewest..=most).contains(&count) {
            let allowed =
                if fewest == most { counted(fewest, "case") } else { format!("{fewest} to {most} cases") };
            return Err(format!("an input of this problem holds {allowed}"));
        }
        Ok(Self {
            space,
            validator,
            seed,
            size,
            count,
            left: count,
            room,
            case_indexes_used: 0,
            is_below_size: false,
        })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// A case that leaves room for those still to come.
    pub fn next_case(&mut self) -> Result<S::Case, String> {
        let mut largest = self.size.unwrap_or(usize::MAX).min(self.space.max_size());
        for _ in 0..ATTEMPTS {
            let case_index = self.next_case_index(largest);
            match self.legal_case(case_index)? {
                Some(case) if self.room.has_share(&loads(self.space, &case), self.left) => {
                    return Ok(self.taken(case));
                }
                Some(_) => {
                    self.is_below_size |= self.is_size_due();
                    largest = largest.div_ceil(2);
                }
                None => {}
            }
        }
        // Random cases seldom keep a sum that has to end far below zero.
        for filler in fillers(self.space) {
            if self.room.has_share(&loads(self.space, filler), self.left) && self.is_legal(filler)? {
                return Ok(self.taken(filler.clone()));
            }
        }
        Err(match (self.count, &self.validator) {
            (1, Some(_)) => "the validator rejects every case that turned up; state more rules in the input's description, or give a --generator".to_owned(),
            (count, Some(_)) => format!("no case turned up that the validator accepts and that fits in a file of {count} cases"),
            (count, None) => format!("no case turned up that fits in a file of {}", counted(count, "case")),
        })
    }

    fn taken(&mut self, case: S::Case) -> S::Case {
        self.room.add(&loads(self.space, &case));
        self.left -= 1;
        case
    }

    fn is_size_due(&self) -> bool {
        self.left == self.count && self.size.is_some()
    }

    fn next_case_index(&mut self, largest: usize) -> CaseIndex {
        let index = self.case_indexes_used;
        self.case_indexes_used += 1;
        if self.is_size_due() {
            CaseIndex::new(index, largest)
        } else {
            CaseIndex::mixed(self.seed, index, largest)
        }
    }

    /// The first case of one call of the generator.
    fn legal_case(&self, case_index: CaseIndex) -> Result<Option<S::Case>, String> {
        if interrupted() {
            return Err(FatalError::Interrupted.to_string());
        }
        // The first cases of a search have only small values, and these are no search.
        let choices = &mut Choices::seeded(self.seed, case_index.index);
        let cases = generated(self.space, choices, case_index.size).map_err(|fatal| fatal.to_string())?;
        match cases.into_iter().next() {
            Some(case) if self.is_legal(&case)? => Ok(Some(case)),
            _ => Ok(None),
        }
    }

    fn is_legal(&self, case: &S::Case) -> Result<bool, String> {
        let Some(validator) = &self.validator else { return Ok(true) };
        match validator.verdicts(&[Input::single(self.space, case).text()], Mode::Speculative).remove(0) {
            Ok(_) => Ok(true),
            Err(NotPassed::Rejected) => Ok(false),
            Err(NotPassed::Failed(failure)) => {
                Err(format!("the {} is broken: {}: {}", failure.role, failure.kind, failure.detail))
            }
            Err(NotPassed::Fatal(fatal)) => Err(fatal.to_string()),
        }
    }
}
