//! `problem.yaml`, and the files beside it that may hold a time limit.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use dissent_engine::runner::parse_time;
use serde::Deserialize;
use serde_json::Value;

use super::yaml::{keys_in, typed, word, words};
use crate::files::text_of;
use crate::{BuildContext, TimeLimit};

const LEGACY: [&str; 2] = ["legacy", "legacy-icpc"];
const CURRENT: [&str; 5] = ["2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft"];
const TYPES: [&str; 6] = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
const REFUSED: [(&str, &str); 2] = [
    ("multi-pass", "runs a submission several times on one test"),
    ("submit-answer", "has answers for submissions, and no programs"),
];
/// The format's typical defaults.
const MEMORY_MIB: u32 = 2048;
const OUTPUT_MIB: u32 = 8;
const LEGACY_FACTOR: f64 = 5.0;
const CURRENT_FACTOR: f64 = 2.0;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Metadata {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Value,
    validation: Value,
    pub validator_flags: Value,
    limits: StatedLimits,
    constants: BTreeMap<String, Value>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct StatedLimits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    memory: Option<u32>,
    output: Option<u32>,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

impl Metadata {
    pub fn read(path: &Path) -> Result<Self, String> {
        let metadata: Self = typed(keys_in(path, &BuildContext::default())?, path)?;
        metadata.refusal().map_or(Ok(metadata), |refusal| Err(format!("{}: {refusal}", path.display())))
    }

    pub fn is_legacy(&self) -> bool {
        self.problem_format_version.as_deref().is_none_or(|version| LEGACY.contains(&version))
    }

    /// Whether the package's `type` or its `validation` has that word.
    pub fn is(&self, wanted: &str) -> bool {
        self.types().any(|word| word == wanted)
    }

    pub fn memory_limit(&self) -> u64 {
        u64::from(self.limits.memory.unwrap_or(MEMORY_MIB)) << 20
    }

    pub fn output_limit(&self) -> usize {
        (self.limits.output.unwrap_or(OUTPUT_MIB) as usize) << 20
    }

    pub fn time_limit(&self, folder: &Path) -> Result<TimeLimit, String> {
        let in_file = |name: &str, text: &str| {
            parse_time(text)
                .map_err(|error| format!("{}: the time limit: {error}", folder.join(name).display()))
        };
        if let Some((name, text)) = self.stated_time_limit(folder) {
            return in_file(name, &text).map(TimeLimit::Stated);
        }
        let StatedLimits { time_multiplier, time_multipliers, time_resolution, .. } = &self.limits;
        let factor = time_multiplier.or(time_multipliers.as_ref().and_then(|it| it.ac_to_time_limit));
        let step = time_resolution.map(|step| in_file(super::MAIN_FILE, &step.to_string())).transpose()?;
        Ok(TimeLimit::Derived {
            factor: factor.unwrap_or(if self.is_legacy() { LEGACY_FACTOR } else { CURRENT_FACTOR }),
            step: step.unwrap_or(Duration::from_secs(1)),
        })
    }

    pub fn constants(&self) -> BTreeMap<String, String> {
        let mut constants = BTreeMap::new();
        for (name, value) in &self.constants {
            let main = word(value.get("value").unwrap_or(value));
            let variants = value.as_object().into_iter().flatten();
            constants.extend(variants.map(|(variant, value)| (format!("{name}.{variant}"), word(value))));
            constants.extend([(format!("{name}.value"), main.clone()), (name.clone(), main)]);
        }
        constants
    }

    /// The stated time limit, with the name of its file. The last two files are DOMjudge's.
    fn stated_time_limit(&self, folder: &Path) -> Option<(&'static str, String)> {
        let in_file = |name, pick: fn(&str) -> Option<&str>| {
            Some((
                name,
                pick(&text_of(&folder.join(name)).ok()?)?.trim().trim_matches(['\'', '"']).to_owned(),
            ))
        };
        (self.limits.time_limit.map(|seconds| (super::MAIN_FILE, seconds.to_string())))
            .or_else(|| in_file(".timelimit", |text| Some(text)))
            .or_else(|| {
                in_file("domjudge-problem.ini", |text| {
                    text.lines().find_map(|line| line.strip_prefix("timelimit")?.trim().strip_prefix('='))
                })
            })
    }

    fn types(&self) -> impl Iterator<Item = String> {
        words(&self.kind).into_iter().chain(words(&self.validation))
    }

    fn refusal(&self) -> Option<String> {
        if let Some((name, what)) = REFUSED.iter().find(|(name, _)| self.is(name)) {
            return Some(format!("this is a {name} problem, which {what}; dissent does not check those"));
        }
        if let Some(unknown) = self.types().find(|word| !TYPES.contains(&word.as_str())) {
            return Some(format!("`{unknown}` is no type of problem or of validation"));
        }
        if self.limits.memory == Some(0) {
            return Some("`limits.memory`: expected a number of MiB above zero".to_owned());
        }
        let version = self.problem_format_version.as_deref()?;
        (!self.is_legacy() && !CURRENT.contains(&version)).then(|| {
            format!("dissent knows the format's versions `legacy` and `{}`, and not `{version}`", CURRENT[0])
        })
    }
}
