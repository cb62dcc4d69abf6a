//! A package's validators, checker, interactor and grader, built and given each group's arguments.

mod building;
mod outputs;
mod running;
mod validators;

use std::collections::HashMap;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

pub use running::SubmissionRun;
pub use validators::Validators;

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{NotPassed, Objection, Role};
use dissent_engine::runner::Mode;
use dissent_engine::work::FatalError;
use dissent_exec::{Feedback, Interactor, Program};

use self::outputs::{Comparison, GroupJudges, OutputJudges};
use crate::{OutputRules, ProgramFiles};

/// A judge is run warm on inputs up to this size. On larger ones a start costs little, and a fresh PyPy is several times
/// as fast as the CPython that a judge in Python is kept warm in.
pub(crate) const LONGEST_WARM_INPUT: usize = 32 << 10;

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

pub struct Judges {
    /// The groups that a new input may belong to. The last come first, since they tend to allow the most.
    open: Vec<usize>,
    /// Whether the open groups are judged differently, so that it matters which one an input belongs to.
    do_groups_differ: bool,
    /// The groups of the stored inputs, by their hashes, where the groups are judged differently.
    stored_groups: Lazy<HashMap<blake3::Hash, usize>>,
    validators: Lazy<Result<Validators, String>>,
    of_outputs: Lazy<Result<OutputJudges, String>>,
    /// The names of the checker and the interactor, which are known without building them.
    names: Vec<(Role, String)>,
    output_rules: OutputRules,
}

pub struct JudgeProgram {
    pub role: Role,
    pub name: String,
    pub program: Arc<Program>,
}

impl JudgeProgram {
    fn new(role: Role, files: &ProgramFiles, program: Program) -> Self {
        Self { role, name: files.path.display().to_string(), program: Arc::new(program) }
    }
}

impl Judges {
    /// Whether there is a checker, or an interactor.
    pub fn has(&self, role: Role) -> bool {
        self.names.iter().any(|(its_role, _)| *its_role == role)
    }

    /// The checker, the interactor and the validators.
    pub fn programs(&self) -> impl Iterator<Item = &JudgeProgram> {
        self.of_outputs
            .iter()
            .flat_map(|it| &it.programs)
            .chain(self.validators.iter().flat_map(|it| &it.programs))
    }

    /// The name of the checker, or of the interactor.
    pub(crate) fn name_of(&self, role: Role) -> String {
        let named = self.names.iter().find(|(its_role, _)| *its_role == role);
        named.map_or(format!("the default {role}"), |(_, name)| name.clone())
    }

    /// The first call builds the checker, the interactor and the grader. `Err` says why one does not compile.
    pub(crate) fn of_outputs(&self) -> Result<&OutputJudges, FatalError> {
        self.of_outputs.as_ref().map_err(|message| FatalError::new(message.clone()))
    }

    fn judges_of(&self, group: usize) -> Result<&GroupJudges, FatalError> {
        Ok(&self.of_outputs()?.by_group[group])
    }

    /// The first call builds the validators. `Err` says why one does not compile.
    pub fn validators(&self) -> Result<&Validators, String> {
        self.validators.as_ref().map_err(String::clone)
    }

    /// The group that a new input would join.
    pub fn group_of(&self, input: &str) -> Result<usize, FatalError> {
        let validator = self.validators().map_err(FatalError::new)?.of_new_inputs.as_ref();
        match validator.and_then(|validator| validator.verdicts(&[input], Mode::Speculative).pop()) {
            Some(Ok(place)) => Ok(self.open[place]),
            Some(Err(NotPassed::Fatal(fatal))) => Err(fatal),
            _ => Ok(self.open[0]),
        }
    }

    pub fn interactor_for(&self, input: &str) -> Result<Option<Interactor>, FatalError> {
        Ok(self.judging(input)?.interactor.clone())
    }

    /// Compares an output with the answer as one group does, and gives the checker's feedback if there is a checker.
    /// A warm run may accept the output, and only a fresh one rejects it.
    pub fn check(
        &self,
        group: usize,
        outputs: &Outputs,
        working_files: &[PathBuf],
    ) -> Result<(Objection, Option<Feedback>), NotPassed> {
        let judges = self.judges_of(group)?;
        let Comparison::Checker(checker) = &judges.comparison else {
            return Ok((judges.objection(outputs, Mode::Isolated)?, None));
        };
        let may_be_warm =
            working_files.is_empty() && may_be_judged_warm(outputs.input) && checker.can_speculate();
        let judged = match may_be_warm.then(|| checker.judge(Mode::Speculative, outputs, &[])) {
            Some(accepted @ Ok((None, _))) => accepted,
            _ => checker.judge(Mode::Isolated, outputs, working_files),
        };
        judged
            .map(|(objection, feedback)| (objection, Some(feedback)))
            .map_err(|error| Role::Checker.blame(error))
    }

    /// A stored input is judged as in its own group, so that a failure on it can be repeated.
    fn judging(&self, input: &str) -> Result<&GroupJudges, FatalError> {
        if !self.stored_groups.is_empty()
            && let Some(&group) = self.stored_groups.get(&blake3::hash(input.as_bytes()))
        {
            return self.judges_of(group);
        }
        self.judges_of(if self.do_groups_differ { self.group_of(input)? } else { self.open[0] })
    }
}

/// Compares outputs as the group that the input would join does.
impl Comparer for Judges {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
        self.judging(outputs.input)?
            .objection(outputs, if may_be_judged_warm(outputs.input) { mode } else { Mode::Isolated })
    }

    fn look_ahead(&self, coming: &[Outputs]) {
        // Where the groups differ, most inputs belong to the first, which tends to allow the most.
        let comparer = self.judges_of(self.open[0]).ok().and_then(GroupJudges::comparer);
        if let Some(comparer) = comparer.filter(|_| coming.iter().all(|it| may_be_judged_warm(it.input))) {
            comparer.look_ahead(coming);
        }
    }

    fn can_speculate(&self) -> bool {
        self.judges_of(0).ok().and_then(GroupJudges::comparer).is_some_and(Comparer::can_speculate)
    }
}

fn may_be_judged_warm(input: &str) -> bool {
    input.len() <= LONGEST_WARM_INPUT
}
