//! A description that has a sample's values on other lines than the sample has. That is harmless, unless a program reads by
//! lines: then its failures are the description's fault.

use std::path::Path;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::Results;
use dissent_engine::space::{Space, read_all, write_all};
use dissent_engine::store::open_bounded;
use dissent_engine::text::{decode, first_tokens, same_tokens};
use dissent_exec::Program;

use super::ProblemFile;
use super::programs::ProgramRole;
use super::single_run::output_of;
use crate::load::doubted::retire;
use crate::load::solvers::{SolverOptions, program};

pub(super) const SEPARATORS: &str = "`,` parts the fields of a line, and `;` ends the line";

/// A sample, and its values on the description's lines.
struct Rewritten<'p> {
    path: &'p Path,
    original: String,
    rewritten: String,
    /// The first line that differs, in each of the two.
    lines: [String; 2],
}

impl<S: Space> ProblemFile<S> {
    /// Puts an error in the place of the failures of a program that the description's lines mislead.
    pub(super) fn blame_the_descriptions_lines(&self, results: &mut Results, options: &SolverOptions) {
        if results.is_clean() || self.settings.interactor.is_some() {
            return;
        }
        let Some(sample) = self.settings.samples.iter().find_map(|path| self.rewritten(path)) else { return };
        let cold = &SolverOptions { cold: true, ..*options };
        let reference = self.program_in_role(ProgramRole::Reference, options).ok().flatten();
        let misleads_the_reference = reference.is_some_and(|it| sample.misleads(&it));
        let misleads =
            |solver: &str| program(solver, self.setup(), cold).is_ok_and(|it| sample.misleads(&it));
        let misled = Vec::from_iter(
            results.findings.extract_if(.., |it| misleads_the_reference || misleads(&it.solver)),
        );
        misled.iter().for_each(retire);
        if misleads_the_reference {
            results.errors.retain(|error| !matches!(error, Diagnostic::At { .. }));
        }
        if misleads_the_reference || !misled.is_empty() {
            let [original, rewritten] = &sample.lines;
            let error = format!(
                "{} has the line `{original}` where the input's description has `{rewritten}`, and a program reads by lines; \
                 correct the description, in which {SEPARATORS}",
                sample.path.display()
            );
            results.errors.push(error.into());
        }
    }

    fn rewritten<'p>(&self, path: &'p Path) -> Option<Rewritten<'p>> {
        let original = decode(open_bounded(path).ok()?).ok()?;
        let rewritten = write_all(&self.space, &read_all(&self.space, original.as_bytes()).ok()?);
        let (own, other) = filled_lines(&original)
            .zip(filled_lines(&rewritten))
            .find(|(own, other)| own.split_whitespace().count() != other.split_whitespace().count())?;
        let lines = [own, other].map(first_tokens);
        Some(Rewritten { path, original, rewritten, lines })
    }
}

impl Rewritten<'_> {
    /// Whether a program gets through the sample, and does otherwise on the description's lines.
    fn misleads(&self, program: &Program) -> bool {
        output_of(program, &self.original).is_some_and(|output| {
            output_of(program, &self.rewritten).is_none_or(|other| !same_tokens(&output, &other))
        })
    }
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}
