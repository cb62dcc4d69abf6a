//! The lines of a program that a search never ran, or never had judged.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use dissent_engine::runner::{Place, Tracer};

pub struct Coverage {
    /// The inputs that left a trace.
    pub traced: u64,
    /// The inputs that could not be followed to their end, and may have run more lines.
    pub lost: u64,
    /// Whether there were inputs, and each was lost. Then the lines that were not seen mean nothing.
    pub is_all_lost: bool,
    /// The number of lines that have code.
    pub lines: usize,
    /// Why it is not known which lines the real program runs. Then none are listed.
    pub why_unknown: Option<&'static str>,
    pub unreached: Vec<LineRange>,
    /// The lines that ran only on inputs that nothing judged.
    pub unjudged: Vec<LineRange>,
}

/// How many runs were followed to their end, how many in part, and how many left no trace.
#[derive(Clone, Copy, Default)]
pub(super) struct TraceCounts {
    pub whole: u64,
    pub cut_off: u64,
    pub missing: u64,
}

/// Lines with code that follow each other.
pub struct LineRange {
    pub lines: Vec<u32>,
    /// The text of the first line.
    pub text: String,
}

impl Coverage {
    /// `reached` says for each place whether an input that got there was judged.
    pub(super) fn new(
        tracer: &dyn Tracer,
        reached: &HashMap<Place, bool>,
        TraceCounts { whole, cut_off, missing }: TraceCounts,
    ) -> Self {
        let source_map = tracer.source_map();
        let why_unknown = tracer.why_lines_are_unknown();
        let source = fs::read(&source_map.source).unwrap_or_default();
        let source = String::from_utf8_lossy(&source);
        let texts: Vec<&str> = source.lines().map(str::trim).collect();
        let text = |line: u32| texts.get((line as usize).wrapping_sub(1)).copied().unwrap_or_default();
        // A brace alone has only code that the compiler made up.
        let is_code = |&&(line, _): &&(u32, Place)| text(line).contains(char::is_alphanumeric);
        let mut best: BTreeMap<u32, Option<bool>> = BTreeMap::new();
        for (line, place) in source_map.lines.iter().filter(is_code) {
            let state = best.entry(*line).or_default();
            *state = reached.get(place).copied().max(*state);
        }
        let lines: Vec<(u32, Option<bool>)> = best.into_iter().collect();
        let ranges = |state: Option<bool>| {
            let runs = lines
                .chunk_by(|one, next| one.1 == next.1)
                .filter(|run| run[0].1 == state && why_unknown.is_none());
            runs.map(|run| LineRange {
                lines: run.iter().map(|&(line, _)| line).collect(),
                text: text(run[0].0).to_owned(),
            })
            .collect()
        };
        let lost = cut_off + missing;
        Self {
            traced: whole + cut_off,
            lost,
            is_all_lost: whole == 0 && lost > 0,
            lines: lines.len(),
            why_unknown,
            unreached: ranges(None),
            unjudged: ranges(Some(false)),
        }
    }
}
