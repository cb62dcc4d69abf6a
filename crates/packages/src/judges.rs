//! A package's validators, checker and interactor, built and given each group's arguments.

use std::ffi::OsString;
use std::sync::Arc;

use dissent_engine::oracle::compare::{Comparer, Outputs, Tokens};
use dissent_engine::oracle::{NotPassed, Objection, Role};
use dissent_engine::runner::{Limits, Mode, Outcome};
use dissent_engine::work::{FatalError, parallel_map};
use dissent_exec::{
    Call, Checker, Convention, Interactor, Invocation, KattisDefault, OutputBounds, Program, Setup, Validator,
};

use super::program_files::BuildError;
use crate::{Package, ProgramFiles, Skipped};

pub struct Judges {
    /// The judges for each of the package's groups.
    groups: Vec<GroupJudges>,
    /// The groups that a new input may belong to. The last come first, since they tend to allow the most.
    open: Vec<usize>,
    /// Whether the open groups are judged differently, so that it matters which one an input belongs to.
    do_groups_differ: bool,
    /// The validator, with its groups in the order of `open`.
    pub validator: Option<Validator>,
    pub members: Vec<JudgeProgram>,
    output_limit: usize,
}

pub struct JudgeProgram {
    pub role: Role,
    /// The program's place among the package's programs of that role.
    place: usize,
    pub name: String,
    pub program: Arc<Program>,
}

struct GroupJudges {
    validator: Validator,
    comparer: Option<Box<dyn Comparer>>,
    interactor: Option<Interactor>,
}

impl Judges {
    /// Builds the judges. A validator that cannot be run here joins the package's skipped files.
    pub fn build(package: &mut Package, may_run_warm: bool) -> Result<Self, String> {
        let builder =
            [(Role::Checker, package.checker.as_slice()), (Role::Interactor, package.interactor.as_slice())];
        let builder = builder.into_iter().chain([(Role::Validator, &package.validators[..])]);
        let builder: Vec<(Role, usize, &ProgramFiles)> = builder
            .flat_map(|(role, bundles)| bundles.iter().enumerate().map(move |(at, it)| (role, at, it)))
            .collect();
        let built = parallel_map(&builder, |&(role, _, program_files)| {
            let may_run_warm = may_run_warm && role != Role::Interactor;
            program_files.build(Setup { asserts: true, may_run_warm, ..Setup::within(Limits::HELPER) })
        });
        let mut members = Vec::new();
        for ((role, place, program_files), built) in builder.into_iter().zip(built) {
            match built.map(Arc::new) {
                Ok(program) => {
                    members.push(JudgeProgram {
                        role,
                        place,
                        name: program_files.path.display().to_string(),
                        program,
                    });
                }
                Err(BuildError::Skipped(reason)) if role == Role::Validator => {
                    package.skipped.push(Skipped::new(&program_files.path, &reason));
                }
                Err(unbuilt) => return Err(unbuilt.message(&program_files.path)),
            }
        }
        let builder = JudgeBuilder { package, members: &members };
        let open = open_groups(package);
        let arguments = |group: usize| &package.groups[group].checker_arguments;
        let has_validator = !builder.calls(0).is_empty();
        Ok(Self {
            groups: (0..package.groups.len())
                .map(|group| builder.of_group(group))
                .collect::<Result<_, _>>()?,
            do_groups_differ: open.iter().any(|&group| arguments(group) != arguments(open[0])),
            validator: has_validator
                .then(|| Validator::with_groups(open.iter().map(|&it| builder.calls(it)).collect())),
            open,
            members,
            output_limit: package.output_limit,
        })
    }

    pub fn has(&self, role: Role) -> bool {
        self.members.iter().any(|member| member.role == role)
    }

    /// Why the validators reject an input for this group, if they do.
    pub fn objection_to_input(&self, group: usize, input: &str) -> Result<Objection, NotPassed> {
        self.groups[group].validator.objection(input)
    }

    /// The group that a new input would join.
    pub fn group_of(&self, input: &str) -> Result<usize, FatalError> {
        match self
            .validator
            .as_ref()
            .and_then(|validator| validator.verdicts(&[input], Mode::Speculative).pop())
        {
            Some(Ok(place)) => Ok(self.open[place]),
            Some(Err(NotPassed::Fatal(fatal))) => Err(fatal),
            _ => Ok(self.open[0]),
        }
    }

    pub fn interactor_for(&self, input: &str) -> Result<Option<Interactor>, FatalError> {
        Ok(self.judging(input)?.interactor.clone())
    }

    /// Makes a fresh run, as on the judge.
    pub fn run<A>(&self, program: &Program, group: usize, input: &str, answer: &str) -> Outcome<A> {
        if let Some(interactor) = &self.groups[group].interactor {
            return interactor.run_in_dialogue(program, program.limits().time, input, answer);
        }
        let bounds = OutputBounds::exactly(self.output_limit);
        Ok(program.run(&Invocation { bounds, ..program.invocation(input) })?.successful()?.into())
    }

    /// Compares an output with the answer, as one group compares them.
    pub(super) fn objection_in(
        &self,
        group: usize,
        outputs: &Outputs,
        mode: Mode,
    ) -> Result<Objection, NotPassed> {
        self.groups[group].objection(outputs, mode)
    }

    fn judging(&self, input: &str) -> Result<&GroupJudges, FatalError> {
        Ok(&self.groups[if self.do_groups_differ { self.group_of(input)? } else { self.open[0] }])
    }
}

/// Compares outputs as the group that the input would join does.
impl Comparer for Judges {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
        self.judging(outputs.input)?.objection(outputs, mode)
    }

    fn can_speculate(&self) -> bool {
        self.groups[0].comparer.as_ref().is_some_and(|comparer| comparer.can_speculate())
    }
}

impl GroupJudges {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
        self.comparer.as_deref().map_or(Ok(None), |comparer| comparer.objection(outputs, mode))
    }
}

struct JudgeBuilder<'a> {
    package: &'a Package,
    members: &'a [JudgeProgram],
}

impl JudgeBuilder<'_> {
    fn of_group(&self, group: usize) -> Result<GroupJudges, String> {
        let convention = self.package.convention;
        let words = &self.package.groups[group].checker_arguments;
        let program_in_role =
            |role| self.members.iter().find(|it| it.role == role).map(|it| it.program.clone());
        let interactor = program_in_role(Role::Interactor).map(|program| Interactor {
            program,
            convention,
            arguments: arguments(words),
        });
        let comparer: Option<Box<dyn Comparer>> = match (program_in_role(Role::Checker), convention) {
            (Some(program), _) => {
                Some(Box::new(Checker { program, convention, arguments: arguments(words) }))
            }
            (None, _) if interactor.is_some() => None,
            (None, Convention::Testlib) => Some(Box::new(Tokens::default())),
            (None, Convention::Kattis) => Some(Box::new(
                KattisDefault::with_flags(words)
                    .map_err(|error| format!("{}: {error}", self.package.folder.display()))?,
            )),
        };
        Ok(GroupJudges { validator: Validator::with_groups(vec![self.calls(group)]), comparer, interactor })
    }

    fn calls(&self, group: usize) -> Vec<Call> {
        let call = |JudgeProgram { place, program, .. }: &JudgeProgram| Call {
            program: program.clone(),
            arguments: arguments(&self.package.groups[group].validator_arguments[*place]),
            convention: Some(self.package.convention),
        };
        self.members.iter().filter(|it| it.role == Role::Validator).map(call).collect()
    }
}

/// The groups that a new input may join. Of several with the same arguments for the validators, only one could ever be
/// joined.
fn open_groups(Package { groups, .. }: &Package) -> Vec<usize> {
    let has_any_home = groups.iter().any(|group| group.home.is_some());
    let mut open: Vec<usize> = Vec::new();
    for (at, group) in groups.iter().enumerate().rev().filter(|(_, it)| it.home.is_some() || !has_any_home) {
        if open.iter().all(|&other| groups[other].validator_arguments != group.validator_arguments) {
            open.push(at);
        }
    }
    open
}

fn arguments(words: &[String]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}
