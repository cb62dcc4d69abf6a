//! The files at the limits, as a problem setter would make them: the most cases, the largest case, each
//! sum full, and combinations.

mod builder;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use self::builder::MOST_BULK;
use self::builder::{Builder, FileShape};
use super::{Executor, InputResult, Origin, Plan, Step, Strategy, WholeInput, streams};
use crate::diagnostic::Advice;
use crate::oracle::{JudgingLevel, SharedOracle};
use crate::runner::Mode;
use crate::space::{Capacity, Choices, Input, Scaling, Space, ValueProfile, file_limits};
use crate::work::{Budget, Deadline, FatalError, locked};

/// Each of the first few counts gets a file in which it alone is large.
const MOST_LEADERS: usize = 3;
/// This many of the space's hard shapes come early, and the others last.
const EARLY_SHAPES: usize = 3;
/// No shape is hard in a case that is no larger than this.
const TOO_SMALL_FOR_SHAPES: usize = 32;
/// The number of attempts at each file.
const ATTEMPTS: u64 = 3;

pub struct LimitFiles<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    seed: u64,
    /// The most that each count may be.
    ceilings: Vec<usize>,
    hard_shapes: Vec<String>,
    /// This shard's files, each with its number among all.
    files: Vec<(u64, (FileShape, ValueProfile))>,
    /// No file but the first is begun after this deadline.
    deadline: Deadline,
    next: AtomicUsize,
    /// The names of the shapes that were run, and of those of which a file was rejected.
    tried: Mutex<Vec<&'static str>>,
    rejected: Mutex<Vec<&'static str>>,
}

impl<'a, S: Space> LimitFiles<'a, S> {
    pub fn new(space: &'a S, oracle: SharedOracle<'a, S>, plan: Plan, deadline: Deadline) -> Self {
        let scaling = space.capabilities().scaling;
        let dimensions = scaling.map(Scaling::dimensions);
        let hard_shapes = scaling.map(Scaling::hard_shapes).unwrap_or_default();
        let mut all = dimensions
            .as_ref()
            .map_or(Vec::new(), |dimensions| files_of(space, dimensions.len(), hard_shapes.len()));
        let ceilings: Vec<usize> =
            dimensions.into_iter().flatten().map(|most| most.min(plan.largest_size())).collect();
        if ceilings.iter().any(|&most| most > TOO_SMALL_FOR_SHAPES) {
            all.extend(in_shapes(EARLY_SHAPES..hard_shapes.len()));
        }
        let files: Vec<_> =
            (0..).zip(all).filter(|(number, _)| number % plan.shard.count == plan.shard.index).collect();
        Self {
            space,
            oracle,
            seed: plan.seed,
            ceilings,
            hard_shapes,
            files,
            deadline,
            next: 0.into(),
            tried: Mutex::default(),
            rejected: Mutex::default(),
        }
    }

    /// Keeps only the files of one largest case, with random values, with the highest, and in the first hard shape.
    pub fn only_the_largest(mut self) -> Self {
        self.files.retain(|(_, (shape, profile))| {
            matches!(
                (shape, profile),
                (
                    FileShape::Largest(None),
                    ValueProfile::Mixed | ValueProfile::Highest | ValueProfile::Hard(0)
                )
            )
        });
        self
    }

    /// The cases of each file, as the first attempt makes them.
    pub fn inputs(&self) -> impl Iterator<Item = Vec<S::Case>> {
        let inputs = self.files.iter().flat_map(|&(number, file)| self.cases_of(number, file, 0));
        inputs.filter(|cases| !cases.is_empty())
    }

    /// The shapes of which every file was rejected.
    pub fn rejected(&self) -> Vec<&'static str> {
        let rejected = locked(&self.rejected);
        self.untried(|shape| rejected.contains(&shape.name()))
    }

    /// The shapes of which the space made no file. One count alone is not asked for: a space that can make all its counts
    /// large, but none of them alone, has a rule that ties them together.
    pub fn not_made(&self) -> Vec<&'static str> {
        let rejected = locked(&self.rejected);
        self.untried(|shape| {
            !rejected.contains(&shape.name()) && !matches!(shape, FileShape::Largest(Some(_)))
        })
    }

    fn untried(&self, is_wanted: impl Fn(FileShape) -> bool) -> Vec<&'static str> {
        let tried = locked(&self.tried);
        let mut untried = Vec::new();
        for &(_, (shape, _)) in &self.files {
            if is_wanted(shape) && !tried.contains(&shape.name()) && !untried.contains(&shape.name()) {
                untried.push(shape.name());
            }
        }
        untried
    }

    /// Advice on a time that would get to the files which this `budget` has left.
    pub fn more_time(&self, budget: Budget) -> Advice {
        Advice::more_time(budget, self.next.load(Relaxed), self.files.len())
    }

    /// Whether a file at the limits is more than one case, which a run of every case has covered.
    pub fn has_files_of_many_cases(&self) -> bool {
        self.files.iter().any(|(_, (shape, _))| matches!(shape, FileShape::MostCases))
    }

    /// How many files there was no time for.
    pub fn left(&self) -> usize {
        self.files.len() - self.next.load(Relaxed)
    }

    /// A validator that rejects some cases rejects every file of many, unless they are all the same. And one that wants
    /// an odd size, say, may take the next smaller. So each attempt differs in both ways from the first.
    fn cases_of(
        &self,
        number: u64,
        (shape, profile): (FileShape, ValueProfile),
        attempt: u64,
    ) -> Result<Vec<S::Case>, FatalError> {
        let choices = Choices::seeded(self.seed, streams::LIMIT_FILES + number * ATTEMPTS + attempt);
        let lowered = |&most: &usize| most.saturating_sub(attempt as usize).max(1);
        let ceilings: Vec<usize> = self.ceilings.iter().map(lowered).collect();
        match shape {
            FileShape::MostTinyCases if attempt == ATTEMPTS - 1 => {
                Builder::new(self.space, choices, &self.ceilings, profile)
                    .file_of_a_legal_case(|case| self.is_legal(case))
            }
            _ => Builder::new(self.space, choices, &ceilings, profile).file(shape, attempt > 0),
        }
    }

    fn is_legal(&self, case: &S::Case) -> bool {
        self.oracle.expect(&[Input::single(self.space, case)], JudgingLevel::Quick, Mode::Speculative)[0]
            .is_ok()
    }

    fn try_file(
        &self,
        executor: &mut dyn Executor<S>,
        number: u64,
        (shape, profile): (FileShape, ValueProfile),
    ) -> Result<(), FatalError> {
        let origin = &Origin::LimitFile(match profile {
            ValueProfile::Hard(number) => format!("{}, shaped as {}", shape.name(), self.hard_shapes[number]),
            _ => shape.name().to_owned(),
        });
        for attempt in 0..ATTEMPTS {
            let cases = &self.cases_of(number, (shape, profile), attempt)?;
            if cases.is_empty() {
                break;
            }
            let whole = WholeInput::new(cases, number, origin, self.oracle);
            let tried = executor.try_whole(WholeInput {
                is_tallied: false,
                level: JudgingLevel::Optional,
                timed_as: Some(shape.name()),
                ..whole
            })?;
            if tried != InputResult::Rejected {
                locked(&self.tried).push(shape.name());
                break;
            }
            locked(&self.rejected).push(shape.name());
            if self.deadline.has_passed() {
                break;
            }
        }
        Ok(())
    }
}

impl<S: Space> Strategy<S> for LimitFiles<'_, S> {
    fn activity(&self) -> &'static str {
        "trying the limits"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let next = self.next.load(Relaxed);
        let is_due = next == 0 || !self.deadline.has_passed();
        match self.files.get(next) {
            Some(&(number, file)) if executor.wants(number) && is_due => {
                self.try_file(executor, number, file)?;
                self.next.store(next + 1, Relaxed);
                Ok(Step::Took(0))
            }
            _ => Ok(Step::Finished),
        }
    }
}

/// The files to try, with the likeliest to show a bug first.
fn files_of(space: &impl Space, dimensions: usize, hard_shapes: usize) -> Vec<(FileShape, ValueProfile)> {
    use ValueProfile::{Highest, Mixed, Small};
    let limits = file_limits(space);
    let has_many = limits.is_bounded() && Capacity::new(space).cases() > 1;
    let mut files = match (has_many, dimensions) {
        (true, 0) => vec![(FileShape::MostCases, Small), (FileShape::MostCases, Highest)],
        (true, _) => vec![
            (FileShape::MostTinyCases, Small),
            (FileShape::Largest(None), Mixed),
            (FileShape::MostCases, Mixed),
            (FileShape::LargestAmongMost, Mixed),
            (FileShape::Largest(None), Highest),
            (FileShape::MostCases, Highest),
        ],
        (false, 0) => vec![(FileShape::Largest(None), Highest)],
        (false, _) => vec![
            (FileShape::Largest(None), Mixed),
            (FileShape::Largest(None), Highest),
            (FileShape::Largest(None), Mixed),
        ],
    };
    if has_many && !limits.sums.is_empty() {
        files.push((FileShape::Middling, Mixed));
    }
    if dimensions > 0 {
        files.splice(2..2, in_shapes(0..hard_shapes.min(EARLY_SHAPES)));
    }
    if dimensions > 1 {
        files.extend(
            (0..dimensions.min(MOST_LEADERS)).map(|leader| (FileShape::Largest(Some(leader)), Mixed)),
        );
    }
    files
}

fn in_shapes(shapes: std::ops::Range<usize>) -> impl Iterator<Item = (FileShape, ValueProfile)> {
    shapes.map(|shape| (FileShape::Largest(None), ValueProfile::Hard(shape)))
}
