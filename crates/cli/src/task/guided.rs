//! A check that takes turns with a search under the guidance of a traced copy of the first solver.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

use dissent_engine::diagnostic::{Advice, Diagnostic};
use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::Tracer;
use dissent_engine::space::{Space, write_all};
use dissent_engine::strategy::{Given, Origin, Plan, Strategy};
use dissent_engine::task::{Guide, add_gap, check_after};
use dissent_engine::text::counted;
use dissent_engine::verdict::Verdict;
use dissent_engine::work::Deadline;
use dissent_exec::building_until;
use dissent_format::{Coverage, Guided, SeedCorpus};

use super::Examples;

/// Of a set number of cases, one in this many is a plain one.
const PLAIN_SHARE: u32 = 20;
/// With fewer traced inputs, guidance has hardly begun.
const ENOUGH_TRACED: u64 = 300;
/// Inputs that cannot be mutated steer nothing. This many are traced, to see which lines they miss.
const MOST_UNMUTATED: u64 = 1000;

/// The traced copy, or why there is none. Unless it is there already, it is built in the background.
pub type TracedCopy = OnceLock<Result<Box<dyn Tracer>, String>>;

pub struct GuidedCheck<'a, S: Space> {
    pub plan: Plan,
    pub replays: bool,
    pub examples: &'a Examples<'a, S>,
    pub traced_copy: &'a TracedCopy,
    /// Whether the user has asked for guidance. Then a lack of it is told, and inputs are kept for the next run.
    pub is_asked_for: bool,
}

pub struct Guidance {
    pub coverage: Coverage,
    /// How many inputs are kept for the next run, and where.
    pub kept: Option<(usize, String)>,
    pub is_asked_for: bool,
}

impl<S: Space> GuidedCheck<'_, S> {
    /// `prelude` comes between the replay and the search. There is no guidance to report if it never had a real turn.
    pub fn run(&self, job: &Job<S>, prelude: impl FnOnce(&mut Run<S>)) -> (Results, Option<Guidance>) {
        let Self { plan, replays, examples, traced_copy, is_asked_for } = *self;
        let seed_corpus =
            (replays && is_asked_for).then(|| SeedCorpus::beside(job.corpus, &job.solvers[0].name));
        let [plain_cases, guided_cases] = plan.split(PLAIN_SHARE).map(|part| part.cases);
        // A search of no plain cases would be taken for a replay.
        let plain_cases = plain_cases.map(|cases| cases.max(1));
        let guided_cases = guided_cases.or(examples.structure.is_none().then_some(MOST_UNMUTATED));
        let guided = OnceLock::new();
        let search = &|| {
            let tracer = traced_copy.get()?.as_deref().ok()?;
            Some(guided.get_or_init(|| {
                let seeds = if replays { self.seeds(job, seed_corpus.as_ref()) } else { Vec::new() };
                let plan = Plan { cases: guided_cases, ..plan };
                Guided::new(job.space, examples.structure, tracer, plan, seeds)
            }))
        };
        let is_over = &Arc::new(AtomicBool::new(false));
        let build = || traced_copy.get_or_init(|| building_until(is_over, || job.solvers[0].runner.tracer()));
        let mut results = thread::scope(|scope| {
            let guide = CoverageGuide { start_building: &|| _ = scope.spawn(build), traced_copy, search };
            let results = check_after(
                job,
                Plan { cases: plain_cases, ..plan },
                job.budget,
                replays,
                Some(&guide),
                prelude,
            );
            is_over.store(true, Relaxed);
            results
        });

        let Some((guided, Ok(tracer))) = guided.get().zip(traced_copy.get()) else { return (results, None) };
        let coverage = guided.coverage();
        let kept =
            seed_corpus.filter(|_| coverage.traced > 0).and_then(|it| keep(job, guided, &it, &mut results));
        let advice = match plan.ends_by_cases(job.budget) {
            true => Advice::MoreCases { goal: ENOUGH_TRACED },
            false => Advice::MoreTimeToFinish,
        };
        match weakness(&job.solvers[0].name, &coverage, &**tracer, advice) {
            // Guidance that was not asked for is mentioned only where a change to the program would bring it back.
            Some(weakness) if !is_asked_for => {
                let is_worth_telling = coverage.is_all_lost && results.verdict() == Verdict::Pass;
                results.warnings.extend(is_worth_telling.then_some(weakness));
                return (results, None);
            }
            Some(weakness) if results.verdict() == Verdict::Pass => add_gap(job, &mut results, weakness),
            _ => {}
        }
        (results, Some(Guidance { coverage, kept, is_asked_for }))
    }

    /// The cases to start from. A file that no longer fits the problem is passed over. In the corpus, replaying has
    /// named it.
    fn seeds(&self, job: &Job<S>, seed_corpus: Option<&SeedCorpus>) -> Vec<S::Case> {
        let kept = seed_corpus.map(SeedCorpus::entries).unwrap_or_default();
        let entries = job.corpus.entries().unwrap_or_default().into_iter().chain(kept);
        let read = entries
            .filter_map(|entry| Given::from_entry(job.space, &entry, Origin::Given(String::new())).ok());
        read.flat_map(|given| given.cases).chain(self.examples.cases.iter().cloned()).collect()
    }
}

struct CoverageGuide<'a, 'g, S: Space> {
    start_building: &'a dyn Fn(),
    traced_copy: &'a TracedCopy,
    search: &'a dyn Fn() -> Option<&'g Guided<'g, S>>,
}

impl<S: Space> Guide<S> for CoverageGuide<'_, '_, S> {
    fn prepare(&self) {
        (self.start_building)();
    }

    fn is_preparing(&self) -> bool {
        self.traced_copy.get().is_none()
    }

    fn until(&self, end: Deadline) -> Option<Box<dyn Strategy<S> + '_>> {
        Some(Box::new((self.search)()?.until(end)))
    }
}

/// Keeps the interesting inputs for the next run, and says how many and where.
fn keep<S: Space>(
    job: &Job<S>,
    guided: &Guided<S>,
    seed_corpus: &SeedCorpus,
    results: &mut Results,
) -> Option<(usize, String)> {
    let folder = seed_corpus.folder.display().to_string();
    match seed_corpus.replace(guided.seed_corpus().chunks(1).map(|case| write_all(job.space, case))) {
        Ok(count) => Some((count, folder)),
        Err(error) => {
            results.warnings.push(format!("inputs could not be kept in {folder}: {error}").into());
            None
        }
    }
}

/// What the guidance has lacked, if anything. `advice` says how to get more traced inputs.
fn weakness(solver: &str, coverage: &Coverage, tracer: &dyn Tracer, advice: Advice) -> Option<Diagnostic> {
    let traced = counted(coverage.traced, "input");
    let fact = match tracer.unavailable_reason() {
        Some(reason) if coverage.lost > 0 => format!(
            "{solver} could not be traced after {traced}, so the search went on without guidance: {reason}"
        ),
        _ if coverage.traced == 0 && coverage.lost > 0 => format!(
            "{solver} left no trace, so the search had no guidance: it has to end by returning or by `exit`"
        ),
        _ if coverage.is_all_lost => format!(
            "no run of {solver} could be traced to its end, so the search had little guidance; if it fills a \
             large table, have it do so before it reads its input"
        ),
        _ if coverage.traced < ENOUGH_TRACED => {
            let fact = format!("little evidence for {solver}: only {traced} traced");
            return Some(Diagnostic::Advised(fact, advice));
        }
        _ => return None,
    };
    Some(fact.into())
}
