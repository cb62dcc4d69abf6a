//! Searches under the guidance of a traced copy of the first solver. What fails is shrunk and saved.

use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::Tracer;
use dissent_engine::space::{Space, write_all};
use dissent_engine::strategy::{Given, LimitFiles, Origin, Phase, Plan, Seeded};
use dissent_engine::task::{Evidence, add_gap, search_seen_ranges};
use dissent_engine::text::counted;
use dissent_engine::verdict::Verdict;
use dissent_format::{Coverage, Feedback, Guided, SeedCorpus};

use super::Examples;

/// Plain cases come first, for one part in this many of the search: they have ids, and several share a file.
const PLAIN_SHARE: u32 = 20;
/// With fewer traced inputs, guidance has hardly begun.
const ENOUGH_TRACED: u64 = 300;

pub struct Guidance {
    pub coverage: Coverage,
    /// How many inputs are kept for the next run, and where.
    pub kept: Option<(usize, String)>,
}

pub fn fuzz<S: Space>(
    job: &Job<S>,
    plan: Plan,
    examples: &Examples<S>,
    tracer: &dyn Tracer,
    replays: bool,
) -> (Results, Guidance) {
    let mut run = Run::new(job);
    let start = job.budget.now();
    if replays {
        run.replay(plan.shard, plan.size);
    }
    let plan = search_seen_ranges(&mut run, plan);
    let budget = job.budget.left_since(start);
    let seed_corpus = SeedCorpus::beside(job.corpus, &job.solvers[0].name);
    let after = |share: u32| budget.deadline(budget.search.map(|time| time / share));
    let plain_end = after(PLAIN_SHARE);
    let pause = after(4);
    let limits_end = after(2);
    let end = after(1);
    let [plain_cases, guided_cases] = plan.split(PLAIN_SHARE).map(|part| part.cases);
    let plain = &Seeded::new(
        job.space,
        job.oracle,
        &job.runners(&[0]),
        Plan { cases: plain_cases, ..plan },
        job.budget,
    );
    let seeds =
        if replays { [seeds(job, &seed_corpus), examples.cases.clone()].concat() } else { Vec::new() };
    let guided = Guided::new(
        job.space,
        examples.structure,
        Feedback::Coverage(tracer),
        Plan { cases: guided_cases, ..plan },
        seeds,
    );
    let limits = &LimitFiles::new(job.space, job.oracle, plan, limits_end);

    let error = run.follow_in_turn(&[
        &Phase { search: plain, until: Phase::<S>::ENDLESS, pause: plain_end, end },
        &guided.until(pause),
        limits,
        &guided.until(end),
    ]);
    let evidence = Evidence { job, plan, variety: &plain.variety, limits };
    match error {
        Ok(()) => run.results.add_remarks(evidence.remarks(&run, &job.all_solvers())),
        Err(error) => run.results.errors.push(error),
    }

    let mut guidance = Guidance { coverage: guided.coverage(tracer), kept: None };
    // A search that never read the old ones must not replace them.
    if replays && guidance.coverage.traced > 0 {
        let folder = seed_corpus.folder.display().to_string();
        match seed_corpus.replace(guided.seed_corpus().chunks(1).map(|case| write_all(job.space, case))) {
            Ok(count) => guidance.kept = Some((count, folder)),
            Err(error) => {
                run.results.warnings.push(format!("inputs could not be kept in {folder}: {error}").into())
            }
        }
    }
    run.time_slowest_cases();
    let mut results = run.shrink_and_save().requiring_judged_cases(job).requiring_output(job);
    if results.verdict() == Verdict::Pass
        && let Some(weakness) = weakness(&job.solvers[0].name, &guidance.coverage, tracer)
    {
        add_gap(job, &mut results, weakness.into());
    }
    (results, guidance)
}

/// The seeds of a guided search. A file that no longer fits the problem is passed over. In the corpus, replaying has
/// named it.
fn seeds<S: Space>(job: &Job<S>, seed_corpus: &SeedCorpus) -> Vec<S::Case> {
    let entries = job.corpus.entries().unwrap_or_default().into_iter().chain(seed_corpus.entries());
    let read =
        entries.filter_map(|entry| Given::from_entry(job.space, &entry, Origin::Given(String::new())).ok());
    read.flat_map(|given| given.cases).collect()
}

/// What the guidance has lacked, if anything.
fn weakness(solver: &str, coverage: &Coverage, tracer: &dyn Tracer) -> Option<String> {
    let traced = counted(coverage.traced, "input");
    match tracer.unavailable_reason() {
        Some(reason) if coverage.lost > 0 => Some(format!(
            "{solver} could not be traced after {traced}, so the search went on without guidance: {reason}"
        )),
        _ if coverage.traced == 0 && coverage.lost > 0 => Some(format!(
            "{solver} left no trace, so the search had no guidance: it has to end by returning or by `exit`"
        )),
        _ => (coverage.traced < ENOUGH_TRACED)
            .then(|| format!("little evidence for {solver}: only {traced} traced; give a longer --time")),
    }
}
