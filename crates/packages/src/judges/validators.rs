//! A package's input validators, built and given each group's arguments.

use std::sync::Arc;

use dissent_engine::oracle::{NotPassed, Objection, Role};
use dissent_engine::runner::{Limits, Mode};
use dissent_engine::work::parallel_map;
use dissent_exec::{Call, Convention, Validator};

use super::building::{arguments, setup_of_a_judge};
use super::{JudgeProgram, may_be_judged_warm};
use crate::program_files::BuildError;
use crate::{BearsOn, Group, ProgramFiles, Skipped};

pub struct Validators {
    /// The validators that can be run here.
    pub programs: Vec<JudgeProgram>,
    /// The others.
    pub skipped: Vec<Skipped>,
    /// All of them as one, which accepts an input that some open group may have. Its groups are in the order of those.
    pub of_new_inputs: Option<Validator>,
    /// For each group, all of them as one, and the names of those that are asked.
    by_group: Vec<(Validator, String)>,
}

/// What it takes to build the validators, which not every command does.
pub(super) struct UnbuiltValidators {
    pub program_files: Vec<ProgramFiles>,
    pub groups: Vec<Group>,
    pub open_groups: Vec<usize>,
    pub convention: Convention,
    pub may_run_warm: bool,
}

impl UnbuiltValidators {
    pub fn build(self) -> Result<Validators, String> {
        let setup = setup_of_a_judge(Limits::HELPER, self.may_run_warm);
        let built = parallel_map(&self.program_files, |it| it.build(setup.clone()));
        let mut placed = Vec::new();
        let mut skipped = Vec::new();
        for (place, (files, built)) in self.program_files.iter().zip(built).enumerate() {
            match built {
                Ok(program) => placed.push((place, JudgeProgram::new(Role::Validator, files, program))),
                Err(BuildError::Skipped(validator)) => skipped.push(validator),
                Err(BuildError::Broken(message)) => return Err(message),
            }
        }
        let calls = |group: &Group| -> (Vec<Call>, Vec<&str>) {
            let call = |(place, validator): &(usize, JudgeProgram)| self.call(group, *place, validator);
            placed.iter().filter_map(|it| Some((call(it)?, it.1.name.as_str()))).unzip()
        };
        let of_group =
            |(calls, names): (_, Vec<&str>)| (Validator::with_groups(vec![calls]), names.join(", "));
        let of_open_groups = self.open_groups.iter().map(|&group| calls(&self.groups[group]).0);
        Ok(Validators {
            by_group: self.groups.iter().map(calls).map(of_group).collect(),
            of_new_inputs: (!calls(&self.groups[0]).0.is_empty())
                .then(|| Validator::with_groups(of_open_groups.collect())),
            programs: placed.into_iter().map(|(_, validator)| validator).collect(),
            skipped,
        })
    }

    /// How the validator at `place` in the package's list is asked about a group's inputs, if it is.
    fn call(&self, group: &Group, place: usize, validator: &JudgeProgram) -> Option<Call> {
        Some(Call {
            program: Arc::clone(&validator.program),
            arguments: arguments(&[group.validator_arguments[place].as_deref()?, &group.arguments].concat()),
            working_files: Vec::from_iter(group.files.clone()),
            convention: Some(self.convention),
        })
    }
}

impl Validators {
    /// Whether all of the package's validators can be run here.
    pub fn are_all_run(&self) -> bool {
        self.skipped.iter().all(|it| it.bears_on == BearsOn::Nothing)
    }

    /// The validator of new inputs, if what it accepts is sure to be accepted by the package.
    pub fn complete(&self) -> Option<&Validator> {
        self.of_new_inputs.as_ref().filter(|_| self.are_all_run())
    }

    pub fn names(&self) -> String {
        Vec::from_iter(self.programs.iter().map(|it| it.name.as_str())).join(", ")
    }

    /// The names of those that are asked about a group's inputs.
    pub(crate) fn names_for(&self, group: usize) -> &str {
        if self.programs.is_empty() { "the default validator" } else { &self.by_group[group].1 }
    }

    /// Why they reject an input for this group, if they do.
    pub(crate) fn objection(&self, group: usize, input: &str) -> Result<Objection, NotPassed> {
        self.by_group[group].0.objection(input)
    }

    /// The same for each of several inputs. Warm runs accept small inputs, and only a fresh one rejects any.
    pub(crate) fn objections(&self, group: usize, inputs: &[String]) -> Vec<Result<Objection, NotPassed>> {
        if !inputs.iter().all(|input| may_be_judged_warm(input)) {
            return inputs.iter().map(|input| self.objection(group, input)).collect();
        }
        let inputs = Vec::from_iter(inputs.iter().map(String::as_str));
        let mut objections = Vec::new();
        while objections.len() < inputs.len() {
            for verdict in self.by_group[group].0.verdicts(&inputs[objections.len()..], Mode::Speculative) {
                objections.push(match verdict {
                    Err(NotPassed::Rejected) => self.objection(group, inputs[objections.len()]),
                    verdict => verdict.map(|_| None),
                });
            }
        }
        objections
    }
}
