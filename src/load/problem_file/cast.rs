//! The programs that a problem file names besides its solution.

use std::sync::Arc;

use super::ProblemFile;
use super::keys::Placed;
use crate::load::solvers::RunOptions;
use crate::runner::Limits;
use crate::runner::program::{Program, Setup};
use crate::space::Space;
use crate::work::side_by_side;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Reference,
    Checker,
    Validator,
    Generator,
}

impl Part {
    const ALL: [Self; 4] = [Self::Reference, Self::Checker, Self::Validator, Self::Generator];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Checker => "checker",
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
            Part::Validator => self.settings.validator.as_ref(),
            Part::Generator => self.settings.generator.as_ref(),
        }
    }

    pub(super) fn build_cast(&self, options: &RunOptions) -> Result<&[(Part, Arc<Program>)], String> {
        let built =
            side_by_side(&Part::ALL, |&part| Some(self.build(part, options)?.map(|program| (part, program))));
        let cast = built.into_iter().flatten().collect::<Result<_, _>>()?;
        Ok(self.cast.get_or_init(|| cast))
    }

    /// Nothing, if the file names none.
    pub(super) fn build(&self, part: Part, options: &RunOptions) -> Option<Result<Arc<Program>, String>> {
        let (Placed { spec, folder }, may_run_warm) = (self.placed(part)?, !options.cold);
        let setup = match part {
            Part::Reference => self.reference_setup(options),
            Part::Checker | Part::Validator => {
                Setup { asserts: true, ..Setup::within(self.limits_at_least(Limits::HELPER, options)) }
            }
            Part::Generator => return Some(self.generator.as_ref()?.built(may_run_warm).cloned()),
        };
        Some(Program::new(spec, folder, Setup { may_run_warm, ..setup }).map(Arc::new))
    }
}
