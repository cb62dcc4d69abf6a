//! The limits in `problem.yaml`, and the files beside it that may hold a time limit.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use dissent_engine::runner::{Limits, parse_time};
use serde::Deserialize;

use super::MAIN_FILE;
use super::metadata::Metadata;
use super::version::{KnownKeys, Version};
use crate::files::tidy_text_of;
use crate::{OutputRules, TimeLimit, TimeMargins};

/// The tools for each version take the other's limits too.
pub const LIMIT_KEYS: KnownKeys = KnownKeys {
    of_both: "time_limit time_resolution time_multiplier time_safety_margin time_multipliers memory output code \
              compilation_time compilation_memory validation_time validation_memory validation_output validation_passes",
    of_legacy: "",
    of_current: "",
};
/// The format's typical defaults.
const MEMORY_MIB: u64 = 2048;
const OUTPUT_MIB: u64 = 8;
const CODE_KIB: u64 = 128;
const LEGACY_FACTOR: f64 = 5.0;
const FACTOR_BELOW: f64 = 2.0;
const FACTOR_ABOVE: f64 = 1.5;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct StatedLimits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_safety_margin: Option<f64>,
    time_multipliers: Option<Multipliers>,
    memory: Option<NonZeroU32>,
    output: Option<NonZeroU32>,
    code: Option<NonZeroU32>,
    compilation_time: Option<NonZeroU32>,
    compilation_memory: Option<NonZeroU32>,
    validation_time: Option<NonZeroU32>,
    validation_memory: Option<NonZeroU32>,
}

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

impl Metadata {
    pub fn memory_limit(&self) -> u64 {
        stated_or(self.limits.memory, MEMORY_MIB) << 20
    }

    pub fn code_limit(&self) -> u64 {
        stated_or(self.limits.code, CODE_KIB) << 10
    }

    pub fn output_rules(&self) -> OutputRules {
        OutputRules {
            limit: (stated_or(self.limits.output, OUTPUT_MIB) << 20) as usize,
            counts_all_output: self.version == Version::Current,
            allows_files: self.version != Version::Current || self.allow_file_writing,
        }
    }

    pub fn compilation_time(&self) -> Option<Duration> {
        self.limits.compilation_time.map(seconds)
    }

    pub fn compilation_memory(&self) -> Option<u64> {
        self.limits.compilation_memory.map(mebibytes)
    }

    pub fn checker_limits(&self) -> Limits {
        Limits::HELPER
            .with(self.limits.validation_time.map(seconds), self.limits.validation_memory.map(mebibytes))
    }

    pub fn time_limit(&self, folder: &Path) -> Result<TimeLimit, String> {
        let in_file = |name: &str, text: &str| {
            parse_time(text)
                .map_err(|error| format!("{}: the time limit: {error}", folder.join(name).display()))
        };
        if let Some((name, text)) = self.stated_time_limit(folder) {
            return in_file(name, &text).map(TimeLimit::Stated);
        }
        let step =
            self.limits.time_resolution.map(|step| in_file(MAIN_FILE, &step.to_string())).transpose()?;
        Ok(TimeLimit::Derived { factor: self.factor_below(), step: step.unwrap_or(Duration::from_secs(1)) })
    }

    /// The legacy version gives its one margin no meaning, and problemtools only warns of it. So it is looked at only where
    /// it is stated, since that costs a longer run of each slow submission.
    pub fn time_margins(&self) -> Option<TimeMargins> {
        if self.is_legacy() {
            return self.limits.time_safety_margin.map(|above| TimeMargins {
                below: 1.0,
                above,
                are_required: false,
            });
        }
        Some(TimeMargins {
            below: self.factor_below(),
            above: self.limits.time_multipliers.and_then(|it| it.time_limit_to_tle).unwrap_or(FACTOR_ABOVE),
            are_required: true,
        })
    }

    /// A note on a time limit that the format does not allow, though every judge could keep it.
    pub fn odd_time_limit(&self) -> Option<String> {
        let limit = self.limits.time_limit.filter(|_| self.version == Version::Current)?;
        let step = self.limits.time_resolution.unwrap_or(1.0);
        ((limit / step - (limit / step).round()).abs() > 1e-9).then(|| {
            format!("`time_limit` is not a multiple of `time_resolution` ({step}), as the format asks")
        })
    }

    fn factor_below(&self) -> f64 {
        let stated =
            self.limits.time_multiplier.or(self.limits.time_multipliers.and_then(|it| it.ac_to_time_limit));
        stated.unwrap_or(if self.is_legacy() { LEGACY_FACTOR } else { FACTOR_BELOW })
    }

    /// The stated time limit, with the name of its file. The last two files are DOMjudge's.
    fn stated_time_limit(&self, folder: &Path) -> Option<(&'static str, String)> {
        let in_file = |name, pick: fn(&str) -> Option<&str>| {
            Some((
                name,
                pick(&tidy_text_of(&folder.join(name)).ok()?)?.trim().trim_matches(['\'', '"']).to_owned(),
            ))
        };
        (self.limits.time_limit.map(|seconds| (MAIN_FILE, seconds.to_string())))
            .or_else(|| in_file(".timelimit", |text| Some(text)))
            .or_else(|| {
                in_file("domjudge-problem.ini", |text| {
                    text.lines().find_map(|line| line.strip_prefix("timelimit")?.trim().strip_prefix('='))
                })
            })
    }
}

fn seconds(count: NonZeroU32) -> Duration {
    Duration::from_secs(count.get().into())
}

fn mebibytes(count: NonZeroU32) -> u64 {
    u64::from(count.get()) << 20
}

fn stated_or(stated: Option<NonZeroU32>, usual: u64) -> u64 {
    stated.map_or(usual, |it| it.get().into())
}
