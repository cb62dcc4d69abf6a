//! Setting up a package's judges. Each kind is built when it is first asked for.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;

use dissent_engine::oracle::Role;
use dissent_engine::runner::Limits;
use dissent_exec::Setup;

use super::Judges;
use super::outputs::UnbuiltOutputJudges;
use super::validators::UnbuiltValidators;
use crate::{Package, tidy_text_of};

impl Judges {
    pub(crate) fn of(package: &Package, may_run_warm: bool) -> Self {
        let by_role = [(Role::Checker, &package.checker), (Role::Interactor, &package.interactor)];
        let of_outputs = UnbuiltOutputJudges {
            package_folder: package.folder.clone(),
            program_files: by_role.iter().filter_map(|&(role, it)| Some((role, it.clone()?))).collect(),
            grader: package.grader.clone(),
            groups: package.groups.clone(),
            convention: package.convention,
            limits: package.checker_limits,
            may_run_warm,
        };
        let open = open_groups(package);
        let arguments = |group: usize| &package.groups[group].checker_arguments;
        let do_any_differ = package.tests.iter().any(|test| arguments(test.group) != arguments(open[0]));
        let stored = Vec::from_iter(
            package.tests.iter().filter(|_| do_any_differ).map(|it| (it.input.clone(), it.group)),
        );
        let hashed = |(path, group): (PathBuf, usize)| {
            Some((blake3::hash(tidy_text_of(&path).ok()?.as_bytes()), group))
        };
        let validators = UnbuiltValidators {
            program_files: package.validators.clone(),
            groups: package.groups.clone(),
            open_groups: open.clone(),
            convention: package.convention,
            may_run_warm,
        };
        Self {
            names: of_outputs
                .program_files
                .iter()
                .map(|(role, it)| (*role, it.path.display().to_string()))
                .collect(),
            of_outputs: LazyLock::new(Box::new(|| of_outputs.build())),
            do_groups_differ: open.iter().any(|&group| arguments(group) != arguments(open[0])),
            // Of several tests with one input, the first counts.
            stored_groups: LazyLock::new(Box::new(move || {
                stored.into_iter().rev().filter_map(hashed).collect()
            })),
            validators: LazyLock::new(Box::new(|| validators.build())),
            open,
            output_rules: package.output_rules,
        }
    }
}

pub(super) fn setup_of_a_judge(limits: Limits, may_run_warm: bool) -> Setup {
    Setup { asserts: true, may_run_warm, ..Setup::within(limits) }
}

/// The groups that a new input may join. Of several with the same arguments for the validators, only one could ever be
/// joined.
fn open_groups(Package { groups, tests, .. }: &Package) -> Vec<usize> {
    let takes_new_tests = groups.iter().any(|group| group.new_tests_folder.is_some());
    let is_open = |at: usize| {
        if takes_new_tests {
            groups[at].new_tests_folder.is_some()
        } else {
            tests.iter().any(|it| it.group == at)
        }
    };
    let mut open: Vec<usize> = Vec::new();
    for at in (0..groups.len()).rev().filter(|&at| is_open(at)) {
        if open.iter().all(|&other| groups[other].validator_arguments != groups[at].validator_arguments) {
            open.push(at);
        }
    }
    open
}

pub(super) fn arguments(words: &[String]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}
