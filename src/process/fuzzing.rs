//! The library's side of `dissent fuzz --test`.
//!
//! The command builds the test with coverage, and runs it with a folder in `DISSENT_FUZZ`. Each comparison searches as
//! usual, and after a pass starts a child for each job, which runs libFuzzer. Its outcome is left in that folder.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use dissent_engine::space::SplitMix;
use dissent_engine::strategy::ENOUGH_CASES;
use dissent_engine::text::{about, grouped};
use dissent_engine::verdict::Verdict;
use jzon::{JsonValue, object};

use super::child::{self, Child, Task};
use super::handover::outcome_to;
use super::{Call, libfuzzer};
use crate::outcome::{Failure, Outcome, Summary};

const VARIABLE: &str = "DISSENT_FUZZ";
const REQUEST: &str = "request.json";
/// The folder in a test's corpus for the inputs that have reached new code.
const KEPT: &str = "guided";
const FOR_MORE: &str = "give it more --time or --cases, and generate legal inputs by construction";
const LONGEST_INPUT: usize = 8_192;
/// libFuzzer's flags are 32-bit, and a seed of 0 would mean that it draws one.
const SEEDS: u64 = i32::MAX as u64;
const FLAGS: [&str; 12] = [
    // Otherwise inputs stay short for minutes.
    "-len_control=0",
    // A long input takes as long as hundreds of short ones, and should not get as many turns.
    "-entropic_scale_per_exec_time=1",
    // The watchdog deals with hangs, memory and crashes.
    "-timeout=0",
    "-rss_limit_mb=0",
    "-handle_segv=0",
    "-handle_bus=0",
    "-handle_abrt=0",
    "-handle_ill=0",
    "-handle_fpe=0",
    "-report_slow_units=1000000",
    "-handle_int=0",
    "-handle_term=0",
];

/// The work of one libFuzzer process.
#[derive(Clone)]
pub struct Campaign {
    seed: u64,
    time: Option<Duration>,
    runs: Option<u64>,
    /// libFuzzer reads all these folders, and adds to the first.
    folders: Vec<String>,
}

/// Fuzzes a comparison that has passed its search, if the command has asked for that.
pub fn fuzz_if_requested(outcome: Outcome, call: &Call, corpus: &Path) -> Outcome {
    let Some(folder) = shared_folder() else { return outcome };
    let outcome = outcome.and_then(|searched| {
        let fuzzed = fuzz(call, &folder, &corpus.join(KEPT))?;
        if fuzzed < ENOUGH_CASES {
            let report =
                format!("undecided: only {} of libFuzzer's inputs were judged; {FOR_MORE}", grouped(fuzzed));
            return Err(Failure { verdict: Verdict::Undecided, report, found: None });
        }
        Ok(Summary { judged: searched.judged + fuzzed, ..searched })
    });
    tell_the_command(call, &outcome);
    outcome
}

pub fn tell_the_command(call: &Call, outcome: &Outcome) {
    if let Some(folder) = shared_folder() {
        let draft = tempfile::Builder::new()
            .prefix(&format!("outcome-{:06}-", call.number().unwrap_or(0)))
            .tempfile_in(folder);
        _ = draft.and_then(|file| fs::write(file.keep()?.1, outcome_to(outcome).dump()));
    }
}

fn shared_folder() -> Option<PathBuf> {
    env::var_os(VARIABLE).filter(|_| cfg!(dissent_fuzz) && !child::is_a_child()).map(PathBuf::from)
}

/// Returns the number of judged runs.
fn fuzz(call: &Call, shared: &Path, kept: &Path) -> Result<u64, Failure> {
    let request = fs::read_to_string(shared.join(REQUEST)).ok().and_then(|text| jzon::parse(&text).ok());
    let (whole, request) = request
        .and_then(|request| Some((Campaign::from_json(&request)?, request)))
        .ok_or_else(|| Failure::error("the command `dissent` and this library are of different versions"))?;
    let seeds = tempfile::tempdir_in(shared).map_err(Failure::error)?;
    write_long_seeds(seeds.path(), whole.seed).map_err(Failure::error)?;
    let mut folders = vec![seeds.path()];
    if request["replays"] == true {
        keep_out_of_git(kept).map_err(|error| Failure::error(about(kept)(error)))?;
        folders.insert(0, kept);
    }
    let jobs = request["jobs"].as_u64().unwrap_or(1);
    let start = |job: u64| {
        let campaign = Campaign {
            seed: whole.seed.wrapping_add(job),
            runs: whole.runs.map(|runs| runs.div_ceil(jobs)),
            folders: folders.iter().map(|folder| folder.to_string_lossy().into_owned()).collect(),
            ..whole
        };
        Child::start(call, &Task::Fuzz(campaign))
    };
    let cannot_start = |error| Failure::error(format!("cannot start the fuzzer: {error}"));
    let mut children = (0..jobs).map(start).collect::<io::Result<Vec<_>>>().map_err(cannot_start)?;
    let mut judged = 0;
    while !children.is_empty() {
        let lost = || {
            Failure::error(
                "the fuzzer has ended without a result; does the test make the same calls each time?",
            )
        };
        judged += Child::next_outcome(&mut children).ok_or_else(lost)??.judged;
    }
    Ok(judged)
}

/// Writes seeds with no zero byte, since a zero would end a list early.
fn write_long_seeds(folder: &Path, seed: u64) -> io::Result<()> {
    for length in (4..=LONGEST_INPUT.ilog2()).map(|power| 1 << power) {
        let random = &mut SplitMix::new(seed, length);
        let bytes: Vec<u8> =
            (0..length).map(|at| if at == 0 { u8::MAX } else { 1 + random.below(255) as u8 }).collect();
        fs::write(folder.join(length.to_string()), bytes)?;
    }
    Ok(())
}

fn keep_out_of_git(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(".gitignore"), "*\n")
}

impl Campaign {
    /// Gives libFuzzer's inputs to `judge`, and ends the process when one fails or the campaign is over.
    pub fn run(&self, call: &Call, judge: &dyn Fn(&[u8]) -> Outcome) -> Outcome {
        const RUNS_BETWEEN_LOOKS_AT_THE_PARENT: u64 = 256;
        let own = [
            "fuzzer".to_owned(),
            format!("-seed={}", 1 + self.seed % SEEDS),
            format!("-max_len={LONGEST_INPUT}"),
        ];
        let arguments: Vec<String> =
            own.into_iter().chain(FLAGS.map(String::from)).chain(self.folders.clone()).collect();
        let start = Instant::now();
        let (mut runs, mut judged) = (0_u64, 0);
        libfuzzer::drive(&arguments, &mut |bytes| {
            let outcome = judge(bytes);
            runs += 1;
            judged += outcome.as_ref().map_or(0, |summary| summary.judged);
            let is_over = self.runs.is_some_and(|most| runs >= most)
                || self.time.is_some_and(|time| start.elapsed() >= time)
                || (runs.is_multiple_of(RUNS_BETWEEN_LOOKS_AT_THE_PARENT) && child::is_an_orphan());
            if outcome.is_err() || is_over {
                child::finish_if_it_is_the_task(call, &outcome.map(|summary| Summary { judged, ..summary }));
            }
        });
        Err(Failure::error("libFuzzer has stopped before its time"))
    }

    pub fn to_json(&self) -> JsonValue {
        object! {
            seed: self.seed.to_string(),
            seconds: self.time.map(|time| time.as_secs_f64()),
            runs: self.runs,
            folders: self.folders.clone(),
        }
    }

    pub fn from_json(json: &JsonValue) -> Option<Self> {
        Some(Self {
            seed: json["seed"].as_str()?.parse().ok()?,
            time: json["seconds"]
                .as_f64()
                .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            runs: json["runs"].as_u64(),
            folders: json["folders"]
                .members()
                .filter_map(|folder| folder.as_str().map(String::from))
                .collect(),
        })
    }
}
