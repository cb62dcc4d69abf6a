//! Tells the user that a fix has worked as soon as the corpus shows it, before the search begins.

use std::path::Path;

use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::FailureKind;
use dissent_engine::space::Space;
use dissent_engine::store::{Corpus, Entry, SideFile, has_tokens, listing};
use dissent_engine::verdict::{Doubt, DoubtKind, Verdict};

use crate::input_sources::InputSources;
use crate::last_input::{self, LAST_ANSWER, LAST_INPUT};
use crate::options::Reporting;
use crate::report::Section;
use crate::terminal;

/// Tells of the earlier failures in a corpus that now pass, once for all of a command's searches.
#[derive(Default)]
pub struct Fixes {
    is_on: bool,
    pub has_replayed_a_failure: bool,
}

impl Fixes {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, has_replayed_a_failure: false }
    }

    /// The failures to speak of after this job's replay.
    pub fn earlier_failures_of<S: Space>(&mut self, job: &Job<S>) -> EarlierFailures {
        if !self.is_on || self.has_replayed_a_failure {
            return EarlierFailures::default();
        }
        let failures = EarlierFailures::of(job);
        self.has_replayed_a_failure = failures.count > 0;
        failures
    }
}

/// The saved inputs on which a job's solvers have failed in earlier runs.
#[derive(Default)]
pub struct EarlierFailures {
    count: usize,
    /// A crash may have shown only in a checked build, whose results come at the end.
    may_need_a_checked_build: bool,
}

impl EarlierFailures {
    fn of<S: Space>(job: &Job<S>) -> Self {
        let mut failures = Self::default();
        for side_file in job.corpus.entries().iter().flatten().filter_map(|entry| entry.side_file().ok()?) {
            let mut programs = job.solvers.iter().filter_map(|it| Some((&it.name, it.runner.program()?)));
            if let Some((_, program)) = programs.find(|(own, _)| is_about(&side_file, own)) {
                failures.count += 1;
                failures.may_need_a_checked_build |=
                    program.has_checked_builds() && side_file.is_of_kind(FailureKind::Crash.name());
            }
        }
        // A sample that fails is not saved again, so only the last input shows that it has.
        let last = last_input::read(job.corpus, LAST_INPUT);
        if last.is_some_and(|last| job.corpus.samples.iter().any(|sample| has_tokens(sample, &last))) {
            failures.count += 1;
            let mut programs = job.solvers.iter().filter_map(|solver| solver.runner.program());
            failures.may_need_a_checked_build |= programs.any(|program| program.has_checked_builds());
        }
        failures
    }

    pub fn after_the_replay<S: Space>(&mut self, run: &Run<S>) {
        let has_failed = run.job().all_solvers().into_iter().any(|solver| run.failure_of(solver).is_some());
        let Results { errors, doubts, warnings, .. } = &run.results;
        // Any remark here is about an input that was left out.
        if has_failed || !errors.is_empty() || !doubts.is_empty() || !warnings.is_empty() {
            self.count = 0;
            return;
        }
        match self.count {
            0 => {}
            _ if self.may_need_a_checked_build => {
                return terminal::note(
                    "what failed earlier now has the right output; it is still being tried with run-time checks",
                );
            }
            1 => terminal::success("fixed", "the input that failed earlier now passes"),
            count => terminal::success("fixed", &format!("{count} inputs that failed earlier now pass")),
        }
        self.count = 0;
    }

    /// Whether they have passed the replay, and it is left to the verdict to say that they are fixed.
    pub fn await_the_verdict(&self) -> bool {
        self.count > 0
    }
}

/// Tries the last failing input after a pass, since it may be from a doubt, other flags or another generator, and so not
/// in this corpus. `is_fix_told` says that the user has heard of a fix already.
pub fn try_the_last_input(
    sources: &InputSources,
    sections: &mut [Section],
    reporting: &Reporting,
    is_fix_told: bool,
) {
    let has_passed = sections.iter().all(|section| section.verdict() == Verdict::Pass);
    let Some(Section { solvers, results, .. }) = sections.last_mut().filter(|_| has_passed) else { return };
    let source = sources.best_described();
    let corpus = &source.corpus(reporting);
    let [input, answer] = [LAST_INPUT, LAST_ANSWER].map(|name| last_input::read(corpus, name));
    let ([solver], Some(problem), Some(input)) = (&solvers[..], source.user_defined(), input) else { return };
    let side_files = side_files_of(corpus, &input);
    // The run has passed the input, or the original of one that may be illegal for being shrunk by a guess.
    let is_replayed = sources.all.iter().any(|source| source.has_saved_the_last_input(reporting));
    if (is_replayed && is_fix_told) || !may_be_about(&solver.name, &side_files, answer.is_some()) {
        return;
    }
    let Some(result) = problem.try_any_text(&solver.name, &input, answer.as_deref(), &reporting.options())
    else {
        return;
    };

    let path = corpus.folder.with_file_name(LAST_INPUT);
    let name = path.display();
    let now = if answer.is_some() { "gets the right output" } else { "runs without a crash or a time-out" };
    let still_fails = format!(
        "{name} still fails, although this run's inputs pass; fix the solution for it, or delete it if it is \
         illegal or its answer is wrong"
    );
    match result {
        Ok(()) if is_fix_told => {}
        // A doubt's input is not saved, and a flag may have settled it with no change to the solver.
        Ok(()) if side_files.is_empty() => terminal::note(&format!("{name}, which was in doubt, now {now}")),
        Ok(()) => terminal::success("fixed", &format!("{name}, which failed earlier, now {now}")),
        Err(_) if is_replayed => {}
        Err(example) => results
            .add_doubt(Doubt { example: Some(example), ..Doubt::new(DoubtKind::Legality, still_fails) }),
    }
}

/// What this corpus and those beside it have saved about an input.
fn side_files_of(corpus: &Corpus, input: &str) -> Vec<SideFile> {
    let folders = corpus.folder.parent().and_then(|root| listing(root).ok()).unwrap_or_default();
    let corpora = folders.into_iter().map(Corpus::at).flat_map(|corpus| [corpus.guessed(), corpus]);
    corpora.filter_map(|corpus| Entry::on_disk(&corpus.path_of(input)).side_file().ok()?).collect()
}

/// Several problems may share a folder. An input with no answer, which the reference could confirm, has to be saved as
/// a crash or a broken limit of this solver.
fn may_be_about(solver: &str, side_files: &[SideFile], has_an_answer: bool) -> bool {
    let mut own = side_files.iter().filter(|side_file| is_about(side_file, solver));
    (has_an_answer && side_files.is_empty())
        || own.any(|side_file| has_an_answer || !side_file.is_of_kind(FailureKind::WrongAnswer.name()))
}

/// The same program may have been named from another folder.
fn is_about(side_file: &SideFile, solver: &str) -> bool {
    Path::new(&side_file.solver).file_name() == Path::new(solver).file_name()
}
