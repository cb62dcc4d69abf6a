//! The programs that a problem file names besides its solution.

use std::sync::Arc;

use dissent_engine::runner::Limits;
use dissent_engine::space::Space;
use dissent_engine::work::parallel_map;
use dissent_exec::{Program, Setup};

use super::ProblemFile;
use super::keys::Placed;
use crate::load::solvers::SolverOptions;

pub type JudgePrograms = Vec<(ProgramRole, Arc<Program>)>;

#[derive(Clone, Copy, PartialEq)]
pub enum ProgramRole {
    Reference,
    Checker,
    Interactor,
    Validator,
    Generator,
}

impl ProgramRole {
    const ALL: [Self; 5] =
        [Self::Reference, Self::Checker, Self::Interactor, Self::Validator, Self::Generator];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
            Self::Generator => "generator",
        }
    }
}

impl<S: Space> ProblemFile<S> {
    pub(super) fn placed(&self, role: ProgramRole) -> Option<&Placed> {
        match role {
            ProgramRole::Reference => self.settings.reference.as_ref(),
            ProgramRole::Checker => self.settings.checker.as_ref(),
            ProgramRole::Interactor => self.settings.interactor.as_ref(),
            ProgramRole::Validator => self.settings.validator.as_ref(),
            ProgramRole::Generator => self.settings.generator.as_ref(),
        }
    }

    fn build_programs(&self, options: &SolverOptions) -> Result<&[(ProgramRole, Arc<Program>)], String> {
        let build = || {
            let built = parallel_map(&ProgramRole::ALL, |&role| {
                Some(self.build(role, options)?.map(|it| (role, it)))
            });
            built.into_iter().flatten().collect()
        };
        self.programs.get_or_init(build).as_deref().map_err(String::clone)
    }

    pub(super) fn program_in_role(
        &self,
        role: ProgramRole,
        options: &SolverOptions,
    ) -> Result<Option<Arc<Program>>, String> {
        Ok(self
            .build_programs(options)?
            .iter()
            .find(|(its, _)| *its == role)
            .map(|(_, program)| program.clone()))
    }

    /// The programs that have been built.
    pub(super) fn built_programs(&self) -> Option<&JudgePrograms> {
        self.programs.get()?.as_ref().ok()
    }

    fn is_in_dialogue(&self, role: ProgramRole) -> bool {
        self.settings.interactor.is_some() && matches!(role, ProgramRole::Reference | ProgramRole::Interactor)
    }

    /// Builds the program in one role, if the file names one.
    pub(super) fn build(
        &self,
        role: ProgramRole,
        options: &SolverOptions,
    ) -> Option<Result<Arc<Program>, String>> {
        let Placed { spec, folder } = self.placed(role)?;
        let may_run_warm = !options.cold && !self.is_in_dialogue(role);
        let setup = match role {
            ProgramRole::Reference => self.reference_setup(options),
            ProgramRole::Checker | ProgramRole::Interactor | ProgramRole::Validator => {
                Setup { asserts: true, ..Setup::within(self.limits_at_least(Limits::HELPER, options)) }
            }
            ProgramRole::Generator => return Some(self.generator.as_ref()?.built(may_run_warm).cloned()),
        };
        Some(Program::new(spec, folder, Setup { may_run_warm, ..setup }).map(Arc::new))
    }
}
