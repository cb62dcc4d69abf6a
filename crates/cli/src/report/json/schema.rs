//! The JSON that users' scripts read. A field may be added, and never changed or removed.
//!
//! These types name nothing of the engine's, so no rename there can reach a user.

use serde::Serialize;

pub const SCHEMA: u32 = 1;

#[derive(Serialize, Default)]
pub struct Report<'a> {
    pub schema: u32,
    pub verdict: &'static str,
    pub doubts: Vec<Doubt<'a>>,
    /// A string, since JSON's numbers do not hold 64 bits everywhere.
    pub seed: Option<String>,
    pub cases: u64,
    pub seconds: f64,
    pub seconds_to_first_failure: Option<f64>,
    pub seconds_shrinking: f64,
    pub findings: Vec<Finding<'a>>,
    pub broken: Vec<Finding<'a>>,
    pub solvers: Vec<Solver<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<Program<'a>>,
    pub rejected: u64,
    pub exhausted: Option<u64>,
    pub guessed_description: Option<&'a str>,
    pub warnings: Vec<String>,
    pub troubles: Vec<String>,
    pub interrupted: bool,
    #[serde(flatten)]
    pub proof: Option<Proof<'a>>,
    #[serde(flatten)]
    pub package: Option<Package<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refreshed: Option<Vec<Refreshed<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest_input: Option<SlowestInput<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against<'a>>,
}

#[derive(Serialize)]
pub struct Against<'a> {
    pub revision: &'a str,
    pub time_ratio: Option<f64>,
    pub time_ratio_range: Option<[f64; 2]>,
    pub rounds: Option<usize>,
    pub agreed: Option<u64>,
    pub fixed_input: Option<&'a str>,
}

#[derive(Serialize, Default)]
pub struct Finding<'a> {
    pub problem: &'a str,
    pub solver: &'a str,
    pub role: &'a str,
    pub kind: &'a str,
    pub input: &'a str,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
    pub judge: Option<&'static str>,
    pub detail: String,
    pub note: Option<&'a str>,
    pub stderr: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub dialogue: &'a str,
    pub path: Option<&'a str>,
    pub original_path: Option<&'a str>,
    pub case_id: Option<&'a str>,
    pub source: Option<&'a str>,
    pub peer: Option<&'a str>,
    pub split: Vec<Side<'a>>,
    pub guessed_description: Option<&'a str>,
    pub flaky: bool,
    pub state_leak: bool,
    pub cut_short: bool,
    pub shrink_runs: u64,
    pub original: Extent,
    pub shrunk: Extent,
    pub repro: Vec<String>,
}

#[derive(Serialize)]
pub struct Doubt<'a> {
    pub problem: &'a str,
    pub kind: &'static str,
    pub message: String,
    pub input: Option<&'a str>,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Side<'a> {
    pub solvers: &'a [String],
    pub output: &'a str,
}

#[derive(Serialize, Default)]
pub struct Extent {
    pub cases: usize,
    pub size: usize,
    pub bytes: usize,
}

#[derive(Serialize)]
pub struct Solver<'a> {
    pub problem: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs_from: Option<&'static str>,
    pub solver: &'a str,
    pub cases: u64,
    pub replayed: u64,
    pub judged_by: Counts,
    pub by_size: Vec<Band>,
    pub slowest: Option<Slowest<'a>>,
    pub largest_judged: usize,
    pub size_limit: usize,
    pub limit_files: u64,
    pub checked: Option<u64>,
    pub slowest_file: Option<SlowestFile<'a>>,
}

#[derive(Serialize)]
pub struct Program<'a> {
    pub problem: &'a str,
    pub program: &'a str,
    pub role: &'static str,
    pub ran: &'static str,
    pub reason: Option<&'a str>,
    pub warm_runs: u64,
}

#[derive(Serialize)]
pub struct Counts {
    pub reference: u64,
    pub certificate: u64,
    pub stored: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub interactor: u64,
    pub compared: u64,
    pub unjudged: u64,
}

#[derive(Serialize)]
pub struct Band {
    pub from: usize,
    pub to: usize,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Serialize)]
pub struct Slowest<'a> {
    pub case: &'a str,
    pub size: usize,
    pub seconds: f64,
    pub limit: f64,
}

#[derive(Serialize)]
pub struct SlowestFile<'a> {
    pub name: &'a str,
    pub cases: usize,
    pub size: usize,
    pub seconds: f64,
    pub limit: f64,
}

#[derive(Serialize)]
pub struct Refreshed<'a> {
    pub path: &'a str,
    pub action: &'static str,
    pub moved_to: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Proof<'a> {
    pub sizes: Vec<ProvedSize<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Reached>,
    pub complete: bool,
    pub shard: String,
    pub resumed_inputs: u64,
    pub not_covered: &'a [String],
    pub record: Option<&'a str>,
}

#[derive(Serialize)]
pub struct ProvedSize<'a> {
    pub n: usize,
    pub method: &'a str,
    pub inputs: u64,
    pub answer_sum: Option<u64>,
    pub units: u64,
    pub units_done: u64,
}

#[derive(Serialize)]
pub struct Reached {
    pub size: usize,
    pub max_value: Option<u64>,
}

#[derive(Serialize)]
pub struct Coverage<'a> {
    pub traced: u64,
    pub lost: u64,
    pub lines: usize,
    pub why_unknown: Option<&'static str>,
    pub unreached: Vec<u32>,
    pub unjudged: Vec<u32>,
    pub kept: usize,
    pub folder: Option<&'a str>,
}

#[derive(Serialize)]
pub struct SlowestInput<'a> {
    pub shape: &'a str,
    pub cases: usize,
    pub size: usize,
    pub seconds: f64,
    pub random_seconds: Option<f64>,
    pub patterns: u64,
    pub path: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Package<'a> {
    pub submissions: Vec<Submission<'a>>,
    pub stored_tests: usize,
    pub time_limit: f64,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct Submission<'a> {
    pub path: &'a str,
    pub claims: &'a str,
    pub got: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    pub mismatch: bool,
    pub test: Option<&'a str>,
    pub seconds: Option<f64>,
}

#[derive(Serialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}
