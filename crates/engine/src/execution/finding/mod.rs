//! A failure, ready to be shown and stored.

mod explain;

use std::path::Path;

use super::Job;
use super::failure_set::UnconfirmedFailure;
use crate::oracle::{Basis, Failure};
use crate::space::{FileLimits, Input, Space, file_limits};
use crate::store::NewEntry;
use crate::strategy::Origin;
use crate::verdict::Example;

/// The kind under which a wrong answer is stored if it took no judge to see it, so that replaying it takes none either.
const FORBIDDEN_OUTPUT: &str = "forbidden-output";
/// An id for more cases than this is no use on a command line. The saved file reproduces the finding.
const MOST_CASE_INDEXES: usize = 16;
/// A picture of more or larger cases is no help on a screen.
const MOST_DRAWN_CASES: usize = 3;
const MOST_DRAWN_SIZE: usize = 20;

#[derive(Debug, Clone)]
pub struct Finding {
    pub solver: String,
    pub failure: Failure,
    pub input: String,
    pub drawing: Option<String>,
    /// The file of the corpus that holds the input.
    pub path: Option<String>,
    /// The corpus file that holds the input as it was found, if only a guess says that the shrunk one is legal.
    pub original_path: Option<String>,
    pub case_id: Option<String>,
    /// The file that the input came from.
    pub source: Option<String>,
    /// The solver whose output `expected` is, where nothing could judge.
    pub peer: Option<String>,
    /// The solvers grouped by their answers, where nothing could judge.
    pub split: Vec<AgreeingSolvers>,
    /// Whether there is a reference at all.
    pub has_reference: bool,
    /// Only a guess at the problem's rules says that the input is legal.
    pub is_legality_guessed: bool,
    /// The description that shrinking guessed at.
    pub learned: Option<String>,
    /// The input does not fail every time.
    pub flaky: bool,
    /// The solver fails only after an earlier case in the same process.
    pub state_leak: bool,
    /// Shrinking ended before its moves did.
    pub cut_short: bool,
    /// The checker rejects the expected output too.
    pub is_expected_rejected: bool,
    /// The failure was found in an entry of the corpus.
    pub is_replayed: bool,
    /// Shrinking has changed the input.
    pub is_edited: bool,
    /// The time limit was for all the input's cases together, and no sum bounds them.
    pub has_no_sum_limit: bool,
    /// Anything else that the report should say about the finding.
    pub remark: Option<String>,
    pub shrink_runs: u64,
    pub original: Extent,
    pub shrunk: Extent,
}

/// Some solvers that agree.
#[derive(Debug, Clone)]
pub struct AgreeingSolvers {
    pub solvers: Vec<String>,
    /// The output of the first of these solvers.
    pub output: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub cases: usize,
    /// The size of the largest case.
    pub size: usize,
    pub bytes: usize,
}

impl Extent {
    pub(super) fn of<S: Space>(input: &Input<S>) -> Self {
        let size = input.cases.iter().map(|case| input.space.size(case)).max().unwrap_or(0);
        Self { cases: input.cases.len(), size, bytes: input.text().len() }
    }
}

impl Finding {
    /// The report on an input as it stands.
    pub fn new<S: Space>(input: &Input<S>, solver: &str, failure: Failure, origin: &Origin) -> Self {
        let extent = Extent::of(input);
        let case_id = origin.case_id().filter(|id| {
            id.case_indexes.len() <= MOST_CASE_INDEXES && input.space.generator().has_stable_ids()
        });
        Self {
            solver: solver.to_owned(),
            failure,
            input: input.text().to_owned(),
            drawing: drawing(input, extent),
            path: None,
            original_path: None,
            case_id: case_id.map(|id| id.to_string()),
            source: origin.source(),
            peer: None,
            split: Vec::new(),
            has_reference: true,
            is_legality_guessed: false,
            learned: None,
            flaky: false,
            state_leak: false,
            cut_short: false,
            is_replayed: origin.is_stored(),
            is_expected_rejected: false,
            is_edited: false,
            has_no_sum_limit: extent.cases > 1 && has_no_sum_limit(&file_limits(input.space)),
            remark: None,
            shrink_runs: 0,
            original: extent,
            shrunk: extent,
        }
    }

    /// The report on an unconfirmed failure as it stands.
    pub(super) fn of<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>) -> Self {
        let input = Input::new(job.space, &unconfirmed.cases);
        let peer = unconfirmed.peer.map(|peer| job.name(peer).to_owned());
        Self {
            peer,
            has_reference: job.oracle.has_reference(),
            is_legality_guessed: unconfirmed.origin.may_be_edited()
                && job.oracle.legality().edited == Basis::Guessed,
            ..Self::new(
                &input,
                job.name(unconfirmed.solver),
                unconfirmed.failure.clone(),
                &unconfirmed.origin,
            )
        }
    }

    /// Whether two findings are the same. A broken judge is the same finding whichever solver was being tried.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.solver == other.solver || !self.failure.is_solver_failure())
            && self.failure.is_like(&other.failure)
    }

    pub fn add_remark(&mut self, remark: String) {
        self.remark = Some(Vec::from_iter(self.remark.take().into_iter().chain([remark])).join("\n"));
    }

    /// The inputs that this run has saved for the finding: the shrunk one, and the original where that is kept.
    pub fn saved_paths(&self) -> impl Iterator<Item = &Path> {
        [&self.path, &self.original_path].into_iter().flatten().filter(|_| !self.is_replayed).map(Path::new)
    }

    /// The finding as the input of a doubt.
    pub fn as_example(&self) -> Example {
        let Failure { expected, actual, detail, .. } = self.failure.clone();
        Example { input: self.input.clone(), expected, actual, detail }
    }

    /// The finding as an entry of the corpus. Another solver's output is never saved as the answer.
    pub(super) fn as_entry(&self) -> NewEntry<'_> {
        let is_wrong_in_itself = self.failure.is_wrong_answer() && self.failure.judge.is_none();
        NewEntry {
            input: &self.input,
            answer: self.failure.expected.as_deref().filter(|_| !self.failure.is_disputed()),
            solver: &self.solver,
            kind: if is_wrong_in_itself { FORBIDDEN_OUTPUT } else { self.failure.kind.name() },
            case_id: self.case_id.as_deref(),
        }
    }
}

fn drawing<S: Space>(input: &Input<S>, extent: Extent) -> Option<String> {
    if extent.cases > MOST_DRAWN_CASES || extent.size > MOST_DRAWN_SIZE {
        return None;
    }
    let drawings: Vec<String> =
        input.cases.iter().map(|case| input.space.picture(case)).collect::<Option<_>>()?;
    Some(drawings.join("\n"))
}

fn has_no_sum_limit(limits: &FileLimits) -> bool {
    limits.is_bounded() && limits.sums.is_empty()
}
