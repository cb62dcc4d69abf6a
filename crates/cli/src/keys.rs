//! The keys of a problem file, as flags.

use std::path::Path;

use clap::Args;
use dissent_exec::is_source;

use super::compiling::Compiling;
use super::headings::{INPUTS, JUDGING, RUNNING};
use crate::load::{AlwaysTaken, AnySubject, Flag, Naming, Operands};
use crate::terminal;

/// The flags for a problem file's keys. `time-limit`, `memory-limit` and `ignore-case` are among the options, since
/// built-in problems take them too.
#[derive(Args, Clone, Default)]
pub struct KeyFlags {
    /// A description of the input, such as 'n: 1..2e5; a[n]: 1..1e9'; '' for none, not even the statement's
    #[arg(long, value_name = "TEXT", help_heading = INPUTS)]
    input: Option<String>,
    /// Sample inputs, or their folder; without --input or a generator, inputs like them are made
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = INPUTS)]
    like: Vec<String>,
    /// The problem's statement, as a saved page, Markdown, LaTeX or text; its format, limits and samples are read from it
    #[arg(long, value_name = "FILE", help_heading = INPUTS)]
    statement: Option<String>,
    /// A rule that the description leaves out, so that a failure is only a doubt; '' says that there is none
    #[arg(long, value_name = "SENTENCE", help_heading = INPUTS)]
    unread: Option<String>,
    /// A program that prints an input, given a seed; or with arguments, 'gen.py 7 {seed}'; '' for none
    #[arg(long, visible_alias = "gen", value_name = "PROGRAM", help_heading = INPUTS)]
    generator: Option<String>,
    /// Rejects illegal inputs
    #[arg(long, value_name = "PROGRAM", help_heading = INPUTS)]
    validator: Option<String>,
    /// The brute force: a slow program that is obviously right; without one, solvers are compared with each other [default for check, fuzz, prove and replay: a file such as brute.py beside the solution]
    #[arg(long, visible_alias = "brute", value_name = "PROGRAM", help_heading = JUDGING)]
    reference: Option<String>,
    /// The most that the reference can handle, such as n=8,q=6
    #[arg(long, value_name = "LIMITS", help_heading = JUDGING)]
    small: Option<String>,
    /// The absolute or relative error that decimals may have, such as 1e-6, or 'absolute 1e-6'; false if their digits have to match
    #[arg(long, value_name = "ERROR", help_heading = JUDGING)]
    tolerance: Option<String>,
    /// Ranges and words that every output token keeps to, such as '-1, 0..998244352' or 'YES, NO'
    #[arg(long, value_name = "TOKENS", allow_hyphen_values = true, help_heading = JUDGING)]
    output: Option<String>,
    /// Judges outputs, where there are several right ones. Its arguments are the files of the input, the output and the expected output; it exits with 0 to accept and 1 to reject
    #[arg(long, value_name = "PROGRAM", help_heading = JUDGING)]
    checker: Option<String>,
    /// An input may have several right answers, so that without a checker a different output is only a doubt
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = JUDGING)]
    several_answers: Option<String>,
    /// Talks to the solver and judges it, given the input
    #[arg(long, value_name = "PROGRAM", help_heading = JUDGING)]
    interactor: Option<String>,
    /// Of the checker and the interactor: testlib or kattis [default: testlib]
    #[arg(long, value_name = "STYLE", help_heading = JUDGING)]
    checker_style: Option<String>,
    /// The program to check when no SOLVER is named
    #[arg(long, value_name = "PROGRAM", help_heading = RUNNING)]
    solution: Option<String>,
    /// The file that a solver reads, in place of standard input
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    input_file: Option<String>,
    /// The file that a solver writes, in place of standard output
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    output_file: Option<String>,
    #[command(flatten)]
    pub compiling: Compiling,
}

impl KeyFlags {
    pub fn over(&self, problem: Option<String>) -> Naming {
        Naming { problem, flags: self.flags() }
    }

    /// The problem, and the operands that follow it.
    pub fn split<'o, T: AsRef<Path>>(&self, operands: &'o [T]) -> (Naming, &'o [T]) {
        let flags = self.flags();
        match operands.split_first() {
            Some((first, rest)) if flags.is_empty() || AnySubject::is_named_by(first.as_ref()) => {
                (Naming { problem: Some(first.as_ref().to_string_lossy().into_owned()), flags }, rest)
            }
            _ => (Naming { problem: None, flags }, operands),
        }
    }

    /// The problem and the solvers, with what lies beside those if the problem is not named.
    pub fn find(&self, operands: &[String], taken: AlwaysTaken) -> Result<(Naming, Vec<String>), String> {
        let (naming, solvers) = self.split(operands);
        completed(naming, solvers.to_vec(), taken)
    }

    /// Splits the operands `[PROBLEM] [SOLVER]`.
    pub fn split_off_solver(
        &self,
        first: &Option<String>,
        second: &Option<String>,
    ) -> Result<(Naming, Option<String>), String> {
        match self.find(&Vec::from_iter(first.iter().chain(second).cloned()), AlwaysTaken::BruteForce)? {
            (naming, mut solvers) if solvers.len() <= 1 => Ok((naming, solvers.pop())),
            _ => Err("expected one SOLVER".to_owned()),
        }
    }

    /// Splits the operands `[PROBLEM] SOLVER LAST`, where `--like` may have taken `LAST` for one of its files.
    pub fn split_with_solver<T>(
        &self,
        operands: &[T],
        last: &str,
    ) -> Result<(Naming, Option<String>, T), String>
    where
        T: AsRef<Path> + Clone + From<String>,
    {
        let (mut naming, rest) = self.split(operands);
        let mut rest = rest.to_vec();
        if let Some(solver) = naming.problem.take_if(|name| is_source(Path::new(name))) {
            rest.insert(0, solver.into());
        }
        let needed = if self.solution.is_some() || naming.package().is_some() { 1 } else { 2 };
        let like = naming.flags.iter_mut().find(|flag| flag.key == "like" && flag.values.len() > 1);
        if let Some(like) = like.filter(|_| rest.len() + 1 == needed) {
            rest.extend(like.values.pop().map(T::from));
        }
        match rest.split_last() {
            Some((last, solvers)) if (needed..=2).contains(&rest.len()) => {
                let solver = solvers.first().map(|solver| solver.as_ref().to_string_lossy().into_owned());
                let Some(solver) = solver else { return Ok((naming, None, last.clone())) };
                let (naming, mut solvers) = completed(naming, vec![solver], AlwaysTaken::Nothing)?;
                Ok((naming, solvers.pop(), last.clone()))
            }
            _ if naming.flags.is_empty() => Err(format!("expected PROBLEM, SOLVER and {last}")),
            _ => Err(format!("expected SOLVER and {last}")),
        }
    }

    fn flags(&self) -> Vec<Flag> {
        let singles = [
            ("reference", &self.reference),
            ("generator", &self.generator),
            ("input", &self.input),
            ("statement", &self.statement),
            ("unread", &self.unread),
            ("several-answers", &self.several_answers),
            ("solution", &self.solution),
            ("small", &self.small),
            ("tolerance", &self.tolerance),
            ("output", &self.output),
            ("checker", &self.checker),
            ("interactor", &self.interactor),
            ("checker-style", &self.checker_style),
            ("validator", &self.validator),
            ("input-file", &self.input_file),
            ("output-file", &self.output_file),
        ];
        let singles = singles.map(|(key, value)| Flag { key, values: Vec::from_iter(value.clone()) });
        let like = Flag { key: "like", values: self.like.clone() };
        singles.into_iter().chain([like]).filter(|flag| !flag.values.is_empty()).collect()
    }
}

fn completed(
    naming: Naming,
    solvers: Vec<String>,
    taken: AlwaysTaken,
) -> Result<(Naming, Vec<String>), String> {
    let Operands { naming, solvers, found } = Operands::completed(naming, solvers, taken)?;
    terminal::using(&found);
    Ok((naming, solvers))
}
