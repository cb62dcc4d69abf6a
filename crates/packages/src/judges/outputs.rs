//! A package's checker, interactor and grader, built and given each group's arguments.

use std::ffi::OsString;
use std::path::PathBuf;

use dissent_engine::oracle::compare::{Comparer, Outputs, Tokens};
use dissent_engine::oracle::{NotPassed, Objection, Role};
use dissent_engine::runner::{Limits, Mode};

use dissent_engine::work::parallel_map;
use dissent_exec::{Checker, Convention, Interactor, KattisDefault, Program};

use super::JudgeProgram;
use super::building::{arguments, setup_of_a_judge};
use crate::program_files::BuildError;
use crate::{Group, ProgramFiles};

pub(crate) struct OutputJudges {
    /// The checker and the interactor.
    pub(super) programs: Vec<JudgeProgram>,
    pub(super) by_group: Vec<GroupJudges>,
    pub grader: Option<Program>,
}

pub(super) struct GroupJudges {
    pub comparison: Comparison,
    pub interactor: Option<Interactor>,
    /// The arguments that a submission is given.
    pub arguments: Vec<OsString>,
    /// The folder of files that a submission is given.
    pub files: Option<PathBuf>,
}

pub(super) enum Comparison {
    /// The interactor decides alone.
    None,
    BuiltIn(Box<dyn Comparer>),
    Checker(Checker),
}

/// What it takes to build the judges of outputs, which only a command that runs submissions does.
pub(super) struct UnbuiltOutputJudges {
    pub package_folder: PathBuf,
    /// The checker and the interactor.
    pub program_files: Vec<(Role, ProgramFiles)>,
    pub grader: Option<ProgramFiles>,
    pub groups: Vec<Group>,
    pub convention: Convention,
    pub limits: Limits,
    pub may_run_warm: bool,
}

impl UnbuiltOutputJudges {
    pub fn build(self) -> Result<OutputJudges, String> {
        let built = parallel_map(&self.program_files, |(role, files)| {
            let setup = setup_of_a_judge(self.limits, self.may_run_warm && *role != Role::Interactor);
            Ok(JudgeProgram::new(*role, files, files.build(setup).map_err(BuildError::message)?))
        });
        let programs: Vec<JudgeProgram> = built.into_iter().collect::<Result<_, String>>()?;
        let setup = setup_of_a_judge(Limits::HELPER, self.may_run_warm);
        Ok(OutputJudges {
            by_group: self
                .groups
                .iter()
                .map(|group| self.of_group(group, &programs))
                .collect::<Result<_, _>>()?,
            grader: self.grader.map(|files| files.build_anyway(setup)).transpose()?,
            programs,
        })
    }

    fn of_group(&self, group: &Group, programs: &[JudgeProgram]) -> Result<GroupJudges, String> {
        let convention = self.convention;
        let words = &group.checker_arguments;
        let program_in_role = |role| programs.iter().find(|it| it.role == role).map(|it| it.program.clone());
        let interactor = program_in_role(Role::Interactor).map(|program| Interactor {
            program,
            convention,
            // testlib's interactor takes no arguments of its own.
            arguments: if convention == Convention::Kattis { arguments(words) } else { Vec::new() },
        });
        let comparison = match (program_in_role(Role::Checker), convention) {
            (Some(program), _) => Comparison::Checker(Checker::new(program, convention, arguments(words))),
            (None, _) if interactor.is_some() => Comparison::None,
            (None, Convention::Testlib) => Comparison::BuiltIn(Box::new(Tokens::default())),
            (None, Convention::Kattis) => Comparison::BuiltIn(Box::new(
                KattisDefault::with_flags(words)
                    .map_err(|error| format!("{}: {error}", self.package_folder.display()))?,
            )),
        };
        Ok(GroupJudges {
            comparison,
            interactor,
            arguments: arguments(&group.arguments),
            files: group.files.clone(),
        })
    }
}

impl GroupJudges {
    pub fn comparer(&self) -> Option<&dyn Comparer> {
        match &self.comparison {
            Comparison::None => None,
            Comparison::BuiltIn(comparer) => Some(&**comparer),
            Comparison::Checker(checker) => Some(checker),
        }
    }

    pub fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
        self.comparer().map_or(Ok(None), |comparer| comparer.objection(outputs, mode))
    }
}
