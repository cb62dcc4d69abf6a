//! What a run covered: the cases of each size, and what judged them.

use std::time::Duration;

use super::trial::Trial;
use super::{LargeAnswers, NegativeAnswers};
use crate::oracle::Judge;
use crate::runner::{Answers, Output};
use crate::space::Space;
use crate::strategy::WrappedAnswer;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    pub reference: u64,
    pub certificate: u64,
    pub stored: u64,
    pub interactor: u64,
    /// Cases that were not judged, but on which the solver agreed with another.
    pub compared: u64,
    /// Cases that were not judged, and that the solver only had to survive.
    pub unjudged: u64,
}

impl Counts {
    pub fn judged(&self) -> u64 {
        self.reference + self.certificate + self.stored + self.interactor
    }

    pub fn all(&self) -> u64 {
        self.judged() + self.compared + self.unjudged
    }

    fn add_one(&mut self, judge: Option<Judge>) {
        match judge {
            Some(Judge::Reference) => self.reference += 1,
            Some(Judge::Certificate) => self.certificate += 1,
            Some(Judge::Stored) => self.stored += 1,
            Some(Judge::Interactor) => self.interactor += 1,
            Some(Judge::Peer) => self.compared += 1,
            None => self.unjudged += 1,
        }
    }

    fn add(&mut self, other: &Self) {
        self.reference += other.reference;
        self.certificate += other.certificate;
        self.stored += other.stored;
        self.interactor += other.interactor;
        self.compared += other.compared;
        self.unjudged += other.unjudged;
    }
}

/// The cases whose size is from `from` to `to`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Band {
    pub from: usize,
    pub to: usize,
    pub counts: Counts,
}

/// The input on which a program took longest.
#[derive(Debug, Clone)]
pub struct Slowest {
    pub cpu: Duration,
    pub size: usize,
    pub cases: usize,
    /// A case id, the path of a corpus entry, or what a limit file has most of.
    pub source: String,
}

/// One solver's share of a run.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    bands: Vec<Band>,
    pub largest_judged: usize,
    /// How many of the cases came from the corpus.
    pub replayed: u64,
    /// Of the cases that count toward a pass, how many were stored or given, and not generated.
    pub given: u64,
    /// The slowest single case.
    pub slowest: Option<Slowest>,
    /// The limit files that the solver passed. Their cases repeat, and are counted nowhere.
    pub limit_files: u64,
    pub slowest_file: Option<Slowest>,
    /// The most cases and the largest size in any input that was run.
    pub most_cases_run: usize,
    pub largest_run: usize,
    pub has_printed: bool,
    pub has_printed_a_point: bool,
    pub large_answers: LargeAnswers,
    pub negative_answers: NegativeAnswers,
    pub wrapped_answer: Option<WrappedAnswer>,
    /// The cases that its checked build has passed too, if it has one.
    pub checked: Option<u64>,
}

impl Tally {
    pub(super) fn count<S: Space>(&mut self, trial: &Trial<S>) {
        for (index, case) in trial.input.cases.iter().enumerate() {
            let size = trial.input.space.size(case);
            let judge = trial.expected.judge(index);
            self.band(size).counts.add_one(judge);
            if judge.is_some_and(Judge::is_authority) {
                self.largest_judged = self.largest_judged.max(size);
            }
        }
    }

    pub(super) fn note_output<S: Space>(
        &mut self,
        trial: &Trial<S>,
        output: &Output<S::Answer>,
        is_judged: bool,
    ) {
        let is_blank = matches!(&output.answers, Answers::Text(text) if text.trim_ascii_start().is_empty());
        self.has_printed |= !is_blank || !output.dialogue.is_empty();
        if let Answers::Text(text) = &output.answers {
            self.has_printed_a_point |= text.contains('.');
            self.large_answers.note(text, is_judged);
            self.negative_answers.note(|| trial.input.text(), text, is_judged);
        }
    }

    pub(super) fn time_case(&mut self, cpu: Duration, size: usize, source: impl FnOnce() -> String) {
        if self.slowest.as_ref().is_none_or(|slowest| slowest.cpu < cpu) {
            self.slowest = Some(Slowest { cpu, size, cases: 1, source: source() });
        }
    }

    pub(super) fn time_limit_file(&mut self, cpu: Duration, size: usize, cases: usize, name: &str) {
        let slowest_file = Some(Slowest { cpu, size, cases, source: name.to_owned() });
        self.merge(Self {
            limit_files: 1,
            slowest_file,
            most_cases_run: cases,
            largest_run: size,
            ..Self::default()
        });
    }

    pub(super) fn merge(&mut self, other: Self) {
        for band in other.bands() {
            // Both ends widen the same band.
            self.band(band.from);
            self.band(band.to).counts.add(&band.counts);
        }
        self.replayed += other.replayed;
        self.given += other.given;
        self.largest_judged = self.largest_judged.max(other.largest_judged);
        self.limit_files += other.limit_files;
        self.most_cases_run = self.most_cases_run.max(other.most_cases_run);
        self.largest_run = self.largest_run.max(other.largest_run);
        self.has_printed |= other.has_printed;
        self.has_printed_a_point |= other.has_printed_a_point;
        self.large_answers.merge(other.large_answers);
        self.negative_answers.merge(other.negative_answers);
        self.wrapped_answer = self.wrapped_answer.take().or(other.wrapped_answer);
        self.slowest = slower(self.slowest.take(), other.slowest);
        self.slowest_file = slower(self.slowest_file.take(), other.slowest_file);
    }

    pub fn bands(&self) -> impl Iterator<Item = &Band> {
        self.bands.iter().filter(|band| band.counts.all() > 0)
    }

    /// The largest size that was run, judged or not.
    pub fn largest_size(&self) -> usize {
        self.bands().map(|band| band.to).fold(self.largest_run, usize::max)
    }

    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        self.bands().for_each(|band| total.add(&band.counts));
        total
    }

    /// The band of `size`, widened to hold it. Sizes up to 5 each have their own; then they end at 10, 30, 100, 1,000,
    /// 10,000 and so on.
    #[inline]
    fn band(&mut self, size: usize) -> &mut Band {
        let index = match size {
            0..=5 => size,
            6..=10 => 6,
            11..=30 => 7,
            _ => 7 + (size - 1).ilog10() as usize,
        };
        if index >= self.bands.len() {
            self.bands.resize(index + 1, Band { from: usize::MAX, ..Band::default() });
        }
        let band = &mut self.bands[index];
        band.from = band.from.min(size);
        band.to = band.to.max(size);
        band
    }
}

fn slower(one: Option<Slowest>, other: Option<Slowest>) -> Option<Slowest> {
    one.into_iter().chain(other).max_by_key(|slowest| slowest.cpu)
}
