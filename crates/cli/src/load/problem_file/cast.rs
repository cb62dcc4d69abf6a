//! The programs that a problem file names besides its solution.

use std::sync::Arc;

use dissent_engine::runner::Limits;
use dissent_engine::space::Space;
use dissent_engine::work::side_by_side;
use dissent_exec::{Program, Setup};

use super::ProblemFile;
use super::keys::Placed;
use crate::load::solvers::RunOptions;

pub type Cast = Vec<(Part, Arc<Program>)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Reference,
    Checker,
    Interactor,
    Validator,
    Generator,
}

impl Part {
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
    pub(super) fn placed(&self, part: Part) -> Option<&Placed> {
        match part {
            Part::Reference => self.settings.reference.as_ref(),
            Part::Checker => self.settings.checker.as_ref(),
            Part::Interactor => self.settings.interactor.as_ref(),
            Part::Validator => self.settings.validator.as_ref(),
            Part::Generator => self.settings.generator.as_ref(),
        }
    }

    fn build_cast(&self, options: &RunOptions) -> Result<&[(Part, Arc<Program>)], String> {
        let build = || {
            let built =
                side_by_side(&Part::ALL, |&part| Some(self.build(part, options)?.map(|it| (part, it))));
            built.into_iter().flatten().collect()
        };
        self.cast.get_or_init(build).as_deref().map_err(String::clone)
    }

    pub(super) fn playing(&self, part: Part, options: &RunOptions) -> Result<Option<Arc<Program>>, String> {
        Ok(self.build_cast(options)?.iter().find(|(its, _)| *its == part).map(|(_, program)| program.clone()))
    }

    /// The programs that have been built.
    pub(super) fn built_cast(&self) -> Option<&Cast> {
        self.cast.get()?.as_ref().ok()
    }

    fn is_in_dialogue(&self, part: Part) -> bool {
        self.settings.interactor.is_some() && matches!(part, Part::Reference | Part::Interactor)
    }

    /// Builds the program in one role, if the file names one.
    pub(super) fn build(&self, part: Part, options: &RunOptions) -> Option<Result<Arc<Program>, String>> {
        let (Placed { spec, folder }, may_run_warm) =
            (self.placed(part)?, !options.cold && !self.is_in_dialogue(part));
        let setup = match part {
            Part::Reference => self.reference_setup(options),
            Part::Checker | Part::Interactor | Part::Validator => {
                Setup { asserts: true, ..Setup::within(self.limits_at_least(Limits::HELPER, options)) }
            }
            Part::Generator => return Some(self.generator.as_ref()?.built(may_run_warm).cloned()),
        };
        Some(Program::new(spec, folder, Setup { may_run_warm, ..setup }).map(Arc::new))
    }
}
