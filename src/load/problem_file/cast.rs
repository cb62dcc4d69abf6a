//! The programs that a problem file names besides its solution.

use std::sync::Arc;

use super::ProblemFile;
use crate::runner::Limits;
use crate::runner::program::{Program, Setup, Spec};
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
    pub(super) fn spec_of(&self, part: Part) -> Option<&Spec> {
        match part {
            Part::Reference => self.settings.reference.as_ref(),
            Part::Checker => self.settings.checker.as_ref(),
            Part::Validator => self.settings.validator.as_ref(),
            Part::Generator => self.settings.generator.as_ref(),
        }
    }

    pub(super) fn build_cast(&self, may_run_warm: bool) -> Result<&[(Part, Arc<Program>)], String> {
        let built = side_by_side(&Part::ALL, |&part| {
            Some(self.build(part, may_run_warm)?.map(|program| (part, program)))
        });
        let cast = built.into_iter().flatten().collect::<Result<_, _>>()?;
        Ok(self.cast.get_or_init(|| cast))
    }

    /// Nothing, if the file names none.
    pub(super) fn build(&self, part: Part, may_run_warm: bool) -> Option<Result<Arc<Program>, String>> {
        let setup = match part {
            Part::Reference => self.reference_setup(),
            Part::Checker | Part::Validator => {
                Setup { asserts: true, ..Setup::within(self.settings.limits.at_least(Limits::HELPER)) }
            }
            Part::Generator => return Some(self.generator.as_ref()?.built(may_run_warm).cloned()),
        };
        Some(Program::new(self.spec_of(part)?, &self.folder, Setup { may_run_warm, ..setup }).map(Arc::new))
    }
}
