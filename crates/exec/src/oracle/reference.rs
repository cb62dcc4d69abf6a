//! A naive program, asked for the right output as far as it reaches.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use dissent_engine::oracle::{Expectation, Expected, Judge, JudgingLevel, Legality, Role};
use dissent_engine::runner::{
    Answers, FailureKind, Mode, Outcome, Output, RunError, RunFailure, RunOptions, RunRequest, Runner,
    TimeoutPolicy, run_isolated,
};
use dissent_engine::space::{Input, Space};

use super::reach::{Measure, Reach, SLOW_LATER, SMALL_SIZE, TryKind};
use super::steady_answer::SteadyAnswer;
use crate::program::OUT_OF_STACK;

/// Cases below this size are common, so among them even a fraction of a second is too slow.
const COMMON_SIZE: usize = 100;
/// Once fresh runs have repeated this many warm crashes, a warm crash alone counts as a rejection. A reference that
/// rejects most inputs would otherwise be started anew for each.
const CRASHES_TO_CONFIRM: u32 = 8;
/// After a slow run of a solver, the reference may take this many times as long.
const TIMES_A_SLOW_RUN: u32 = 3;

pub struct Reference<S: Space> {
    runner: Box<dyn Runner<S>>,
    /// Whether the user has said what the reference can handle. If so, within that it has to answer. Otherwise, being
    /// slow only marks the end of its reach.
    has_stated_reach: bool,
    reach: Arc<Reach>,
    /// Whether a crash means that the input is illegal, and not that the reference is broken.
    rejects_by_crashing: bool,
    /// How many speculative crashes a fresh run has borne out.
    confirmed_crashes: AtomicU32,
    steady_answer: SteadyAnswer,
    seems_deterministic: bool,
}

/// How the reference is to be asked about one input.
#[derive(Clone, Copy)]
struct Request {
    timeout: TimeoutPolicy,
    /// Whether a time-out on this input is acceptable.
    may_give_up: bool,
    /// This is set if the input is beyond the reference's reach, so that no failure on it says anything.
    try_kind: Option<TryKind>,
}

impl<S: Space> Reference<S> {
    pub fn new(runner: Box<dyn Runner<S>>, has_stated_reach: bool, reach: Arc<Reach>) -> Self {
        Self {
            seems_deterministic: runner.program().is_some_and(|it| it.seems_deterministic()),
            runner,
            has_stated_reach,
            reach,
            rejects_by_crashing: false,
            confirmed_crashes: AtomicU32::new(0),
            steady_answer: SteadyAnswer::default(),
        }
    }

    pub fn with_legality(self, legality: Legality) -> Self {
        Self { rejects_by_crashing: legality.generated.treats_a_crash_as_rejection(), ..self }
    }

    pub fn reaches(&self, space: &S, case: &S::Case) -> bool {
        // Measuring goes through every value, and the cases with most of those are out of reach by their size.
        let is_covered =
            || self.reach.covers_size(space.size(case)) && self.reach.covers(&measure(space, case));
        is_within_small(space, case) && (self.must_answer(space, case) || is_covered())
    }

    pub fn crashes_at_once(&self, input: &Input<S>) -> bool {
        input.cases.iter().all(|case| is_within_small(input.space, case))
            && self.run_afresh(input, TimeoutPolicy::Brief).is_err_and(|error| error.is(FailureKind::Crash))
    }

    pub fn can_speculate(&self) -> bool {
        self.runner.can_speculate()
    }

    /// The right outputs for the first few inputs. A speculative run that does not end well is made again in isolation.
    pub fn expect(&self, inputs: &[&Input<S>], level: JudgingLevel, mode: Mode) -> Vec<Expectation<S>> {
        let requests: Vec<_> = inputs.iter().map(|&input| (input, self.request(input, level))).collect();
        let run_requests: Vec<RunRequest<S>> = requests
            .iter()
            .filter_map(|&(input, request)| {
                Some((input, RunOptions::without_expected_output(request?.timeout)))
            })
            .collect();
        let mut speculative_runs =
            if mode == Mode::Speculative { self.runner.run(&run_requests, mode) } else { vec![None] }
                .into_iter();
        let mut answers = Vec::new();
        for (input, request) in requests {
            let Some(request) = request else {
                answers.push(Ok(Expected::Unknown));
                continue;
            };
            let Some(outcome) = speculative_runs.next() else { break };
            let outcome =
                outcome.map(|outcome| outcome.map_err(|error| self.with_stack_as_memory(input, error)));
            let has_crashed = matches!(&outcome, Some(Err(error)) if error.is(FailureKind::Crash));
            let is_a_rejection = has_crashed
                && self.rejects_by_crashing
                && level != JudgingLevel::Thorough
                && request.try_kind.is_none();
            let speculative_run = match outcome {
                Some(Err(error))
                    if is_a_rejection && self.confirmed_crashes.load(Relaxed) >= CRASHES_TO_CONFIRM =>
                {
                    let outcome = Err(error);
                    self.learn(input, &outcome);
                    answers.push(self.expectation_of(outcome, request));
                    continue;
                }
                outcome => outcome.and_then(Result::ok),
            };
            let takes_long = speculative_run.is_none();
            answers.push(self.conclude(input, level, request, speculative_run));
            self.confirmed_crashes
                .fetch_add((is_a_rejection && answers.last().is_some_and(Result::is_err)).into(), Relaxed);
            if takes_long {
                break;
            }
        }
        answers
    }

    /// How to ask the reference about an input, if that is worth doing.
    fn request(&self, input: &Input<S>, level: JudgingLevel) -> Option<Request> {
        let space = input.space;
        let is_worth_asking = |case| match level {
            JudgingLevel::Unjudged | JudgingLevel::AfterASlowRun(_) => false,
            JudgingLevel::Thorough => is_within_small(space, case),
            JudgingLevel::Quick => self.reaches(space, case),
            // Nothing has led up to this input, so it may be far beyond what the reference is meant for.
            JudgingLevel::Optional => {
                self.reaches(space, case)
                    && (self.must_answer(space, case) || self.reach.was_quick_at(&measure(space, case)))
            }
        };
        if !input.cases.iter().all(is_worth_asking) {
            return self.try_beyond_reach(input, level);
        }
        let (timeout, may_give_up) = match (level, input.cases) {
            (_, [case]) if self.must_answer(space, case) => (TimeoutPolicy::PerCase, false),
            (JudgingLevel::Thorough, _) => (TimeoutPolicy::PerCase, !self.has_stated_reach),
            (_, [case]) if space.size(case) < COMMON_SIZE && !self.runner.startup().is_zero() => {
                (TimeoutPolicy::Within(4 * self.runner.startup() + 2 * SLOW_LATER), true)
            }
            (_, [_]) => (TimeoutPolicy::Brief, true),
            (JudgingLevel::Optional, _) if largest(input).size < COMMON_SIZE => {
                (TimeoutPolicy::PerFile, true)
            }
            (JudgingLevel::Optional, _) => (TimeoutPolicy::Brief, true),
            // A slow batch counts as a failure, so that it is split and its quick cases are judged.
            (JudgingLevel::Quick | JudgingLevel::Unjudged | JudgingLevel::AfterASlowRun(_), _) => {
                (TimeoutPolicy::Brief, false)
            }
        };
        Some(Request { timeout, may_give_up, try_kind: None })
    }

    /// A try at a case of a common size, while there is time for its kind. The few limit files are always tried,
    /// since a bug in large values is likeliest there.
    fn try_beyond_reach(&self, input: &Input<S>, level: JudgingLevel) -> Option<Request> {
        let (space, [case]) = (input.space, input.cases) else { return None };
        let size = space.size(case);
        let (kind, time) = match level {
            _ if size >= COMMON_SIZE || !is_within_small(space, case) => return None,
            JudgingLevel::AfterASlowRun(took) => (TryKind::AfterASlowRun, TIMES_A_SLOW_RUN * took),
            JudgingLevel::Quick | JudgingLevel::Optional
                if size <= SMALL_SIZE && self.reach.is_worth_a_try(&measure(space, case)) =>
            {
                (TryKind::Short, SLOW_LATER / 2)
            }
            _ => return None,
        };
        let timeout = TimeoutPolicy::Within(2 * self.runner.startup() + time);
        (level == JudgingLevel::Optional || self.reach.has_time_for_a_try(kind)).then_some(Request {
            timeout,
            may_give_up: true,
            try_kind: Some(kind),
        })
    }

    fn conclude(
        &self,
        input: &Input<S>,
        level: JudgingLevel,
        request: Request,
        speculative_run: Option<Output<S::Answer>>,
    ) -> Expectation<S> {
        let outcome = match speculative_run {
            Some(output) => Ok(output),
            None if level == JudgingLevel::Thorough => self.run_unless_steady(input, request.timeout),
            None => self.run_afresh(input, request.timeout),
        };
        if let (
            Request { try_kind: Some(kind), timeout: TimeoutPolicy::Within(time), .. },
            Err(RunError::Failed(failure)),
        ) = (request, &outcome)
        {
            // A short try has had a warm run and a fresh one.
            let runs = if kind == TryKind::Short { 2 } else { 1 };
            self.reach.note_a_failed_try(kind, runs * failure.cpu.unwrap_or(time));
            return Ok(Expected::Unknown);
        }
        if level == JudgingLevel::Thorough {
            self.look_for_an_overflow(input, &outcome);
        } else if request.try_kind.is_none() {
            self.learn(input, &outcome);
        }
        self.expectation_of(outcome, request)
    }

    fn expectation_of(&self, outcome: Outcome<S::Answer>, request: Request) -> Expectation<S> {
        match outcome {
            Ok(output) => Ok(Expected::Text(output.answers.into_text(), Judge::Reference)),
            Err(error) if request.may_give_up && is_beyond_reach(&error) => Ok(Expected::Unknown),
            Err(error) => Err(Role::Reference.blame(error)),
        }
    }

    fn run_afresh(&self, input: &Input<S>, timeout: TimeoutPolicy) -> Outcome<S::Answer> {
        run_isolated(&*self.runner, input, RunOptions::without_expected_output(timeout))
            .map_err(|error| self.with_stack_as_memory(input, error))
    }

    /// A naive recursion runs out of stack on a large input, which marks the end of its reach. On an input that it has
    /// to answer, that is a crash like any other.
    fn with_stack_as_memory(&self, input: &Input<S>, error: RunError) -> RunError {
        let may_be_too_large = || !input.cases.iter().all(|case| self.must_answer(input.space, case));
        match error {
            RunError::Failed(failure) if failure.cause == OUT_OF_STACK && may_be_too_large() => {
                RunFailure { kind: FailureKind::Memory, ..failure }.into()
            }
            other => other,
        }
    }

    fn run_unless_steady(&self, input: &Input<S>, timeout: TimeoutPolicy) -> Outcome<S::Answer> {
        if let Some(answer) =
            self.steady_answer.of(input.text()).or_else(|| self.repeated_warm(input, timeout))
        {
            return Ok(Output::of(Answers::Text(answer)));
        }
        let outcome = self.run_afresh(input, timeout);
        self.steady_answer.note(input.text(), outcome.as_ref().ok().map(|it| it.answers.text()).as_deref());
        outcome
    }

    /// The answer of the latest fresh run, if a warm run gives it again. A new process would add only another seed for
    /// hashes and other addresses, so this is enough for a source that shows no use of those.
    fn repeated_warm(&self, input: &Input<S>, timeout: TimeoutPolicy) -> Option<String> {
        let fresh = self.steady_answer.latest_to(input.text()).filter(|_| self.seems_deterministic)?;
        let request = (input, RunOptions::without_expected_output(timeout));
        let warm = self.runner.run(&[request], Mode::Speculative).pop()??.ok()?;
        (warm.answers.text() == fresh).then_some(fresh)
    }

    /// Whether the reference has to answer a case. On a tiny one, no method is so naive as to be slow.
    fn must_answer(&self, space: &S, case: &S::Case) -> bool {
        self.has_stated_reach || space.capabilities().values.is_some_and(|it| it.is_tiny(case))
    }

    /// Learns from the time of a single case. A slow batch says nothing of any one case.
    fn learn(&self, input: &Input<S>, outcome: &Outcome<S::Answer>) {
        let largest = largest(input);
        let took_long =
            |cpu: Option<Duration>| largest.size < COMMON_SIZE && cpu.is_some_and(|cpu| self.is_slow(cpu));
        let is_slow = match outcome {
            Ok(output) => took_long(output.cpu),
            Err(error) if is_beyond_reach(error) => true,
            // A reference may reject an input only after all its work. A quick rejection says nothing of an answer's time.
            Err(RunError::Failed(failure)) if took_long(failure.cpu) => true,
            Err(_) => return,
        };
        match input.cases {
            _ if !is_slow => self.reach.note_quick(&largest, input.cases.len()),
            [case] if !self.must_answer(input.space, case) => self.reach.note_slow(&largest),
            _ => {}
        }
    }

    /// Only a run with the whole time limit is far enough from an instant one to tell.
    fn look_for_an_overflow(&self, input: &Input<S>, outcome: &Outcome<S::Answer>) {
        let signs = &self.reach.overflow_signs;
        let largest = largest(input);
        match outcome {
            Ok(output) if output.cpu.is_some_and(|cpu| !self.is_slow(cpu)) => {
                signs.note_an_instant_answer(largest.size, largest.magnitude())
            }
            Err(error) if error.is(FailureKind::Timeout) && input.cases.len() == 1 => {
                signs.note_a_time_out(largest.size, largest.magnitude())
            }
            _ => {}
        }
    }

    /// Whether a run was slow, not counting its start-up, which may vary by as much again.
    fn is_slow(&self, cpu: Duration) -> bool {
        cpu > 2 * self.runner.startup() + self.reach.slow_time()
    }
}

fn measure<S: Space>(space: &S, case: &S::Case) -> Measure {
    let magnitudes = space.capabilities().values.map(|it| it.magnitudes(case)).unwrap_or_default();
    Measure { size: space.size(case), magnitudes: magnitudes.into_iter().map(|bits| bits as usize).collect() }
}

fn is_within_small<S: Space>(space: &S, case: &S::Case) -> bool {
    space.capabilities().values.is_none_or(|it| it.is_small(case))
}

fn largest<S: Space>(input: &Input<S>) -> Measure {
    input.cases.iter().map(|case| measure(input.space, case)).fold(Measure::default(), Measure::joined)
}

fn is_beyond_reach(error: &RunError) -> bool {
    [FailureKind::Timeout, FailureKind::Memory, FailureKind::OutputLimit].iter().any(|&kind| error.is(kind))
}
