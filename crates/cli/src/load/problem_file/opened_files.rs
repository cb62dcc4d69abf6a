//! Explains a failure that comes only from a program's using files which nobody has named.

use std::fs;
use std::path::Path;

use dissent_engine::execution::{Finding, Results};
use dissent_engine::oracle::{Judge, Role};
use dissent_engine::space::Space;
use dissent_engine::store::Entry;
use dissent_exec::{NamedFiles, may_open_files};

use super::ProblemFile;
use super::programs::ProgramRole;
use crate::load::solvers::{SolverOptions, program};

impl<S: Space> ProblemFile<S> {
    pub(super) fn explain_opened_files(&self, results: &mut Results, options: &SolverOptions) {
        let options = &SolverOptions { cold: true, ..*options };
        for mut finding in std::mem::take(&mut results.findings) {
            if let Some(advice) = self.of_the_reference(&finding, options) {
                remove_what_was_saved(&finding);
                results.errors.push(advice.into());
                continue;
            }
            self.of_the_solver(&finding, options).into_iter().for_each(|advice| finding.add_remark(advice));
            results.findings.push(finding);
        }
    }

    fn of_the_reference(
        &self,
        Finding { failure, input, .. }: &Finding,
        options: &SolverOptions,
    ) -> Option<String> {
        let is_silent =
            failure.judge == Some(Judge::Reference) && failure.expected.as_ref()?.trim().is_empty();
        let reference = (is_silent || failure.role == Role::Reference)
            .then(|| self.program_in_role(ProgramRole::Reference, options).ok()?)??;
        Some(advice(&self.placed(ProgramRole::Reference)?.spec.name, &reference.opened_files(input, None)?))
    }

    fn of_the_solver(
        &self,
        Finding { failure, input, solver, .. }: &Finding,
        options: &SolverOptions,
    ) -> Option<String> {
        let is_suspect = failure.is_solver_failure() && may_open_files(Path::new(solver));
        let program = is_suspect.then(|| program(solver, self.setup(), options).ok())??;
        Some(advice(solver, &program.opened_files(input, failure.expected.as_deref())?))
    }
}

/// An entry with the empty output for its answer would contradict the fixed reference. One with another answer was
/// there before, and one without a side file is the user's own.
fn remove_what_was_saved(finding: &Finding) {
    for path in finding.saved_paths() {
        let entry = Entry::on_disk(path);
        let has_no_output = matches!(entry.answer(), Ok(Some(answer)) if answer.trim().is_empty());
        if has_no_output && matches!(entry.side_file(), Ok(Some(_))) {
            for extension in ["in", "ans", "json"] {
                _ = fs::remove_file(path.with_extension(extension));
            }
        }
    }
}

fn advice(program: &str, NamedFiles { input, output, .. }: &NamedFiles) -> String {
    let named = [("--input-file", input), ("--output-file", output)];
    let named = Vec::from_iter(named.iter().filter_map(|(flag, name)| Some((flag, name.as_deref()?))));
    let names = Vec::from_iter(named.iter().map(|&(_, name)| name)).join(" and ");
    let flags = Vec::from_iter(named.iter().map(|(flag, name)| format!("{flag} {name}"))).join(" ");
    format!(
        "{program} opens {names}; if the judge wants that, give {flags}, and if not, use the standard input and output"
    )
}
