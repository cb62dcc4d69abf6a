//! The programs in `submissions/`, and what their folders and `submissions.yaml` claim of them.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::metadata::Metadata;
use super::yaml::{keys_in, typed};
use crate::claim::{ANY, PARTIAL, Rule, matches_path};
use crate::files::{children, name_of};
use crate::{BuildContext, Claim, ProgramFiles, Skipped, StoredTest, Submission, Verdict};

const LISTING: &str = "submissions.yaml";
/// The folders of submissions, in the order of the table. The legacy version has the first five.
const FOLDERS: [&str; 7] =
    ["accepted", PARTIAL, "wrong_answer", "time_limit_exceeded", "run_time_error", "rejected", "brute_force"];
const LEGACY_FOLDERS: usize = 5;
/// These keys claim nothing that is checked here.
const OTHER_KEYS: [&str; 4] = ["authors", "model_solution", "score", "message"];

/// What is said of the submissions, or of their tests, that a pattern matches.
#[derive(Deserialize)]
struct SubmissionKeys {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Vec<Code>>,
    required: Option<Vec<Code>>,
    use_for_time_limit: Option<Value>,
    /// The other keys, among which are patterns for tests.
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// The codes of verdicts, in the order of [`ANY`].
#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "UPPERCASE")]
enum Code {
    Ac,
    Wa,
    Tle,
    Rte,
}

pub fn read(
    root: &Path,
    metadata: &Metadata,
    takes_the_worst: bool,
    context: &BuildContext,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Submission>, String> {
    let path = root.join(LISTING);
    let listing: BTreeMap<String, SubmissionKeys> = typed(keys_in(&path, context)?, &path)?;
    if let Some(key) = listing.values().find_map(SubmissionKeys::unknown_key) {
        return Err(format!("{}: unknown key `{key}`", path.display()));
    }
    let usual = if metadata.is_legacy() { &FOLDERS[..LEGACY_FOLDERS] } else { &FOLDERS };
    let mut folders = children(root)?;
    folders
        .sort_by_key(|folder| FOLDERS.iter().position(|&name| name == name_of(folder)).unwrap_or(usize::MAX));
    let mut submissions = Vec::new();
    for folder in folders.iter().filter(|&folder| *folder != path) {
        let name = name_of(folder);
        let is_listed = listing.keys().any(|pattern| {
            matches_path(pattern.split('/').next().unwrap_or(pattern), name) && !pattern.starts_with('*')
        });
        if !folder.is_dir() || !(usual.contains(&name) || is_listed) {
            skipped.push(Skipped::new(folder, "it is no folder for a verdict"));
            continue;
        }
        for program in children(folder)? {
            let mut submission = Submission {
                program_files: ProgramFiles::new(&program, context),
                claim: Claim::of_folder(name),
            };
            if !metadata.is_legacy() {
                amend(&mut submission, &listing, &path)?;
            } else if takes_the_worst {
                allow_milder_verdicts(&mut submission.claim);
            }
            submissions.push(submission);
        }
    }
    let is_matched = |pattern: &str| submissions.iter().any(|it| matches_path(pattern, &path_in_listing(it)));
    let idle = listing
        .keys()
        .filter(|pattern| !FOLDERS.contains(&pattern.trim_end_matches("/*")) && !is_matched(pattern));
    skipped.extend(idle.map(|pattern| Skipped::new(&path, &format!("`{pattern}` matches no submission"))));
    Ok(submissions)
}

fn path_in_listing(Submission { program_files, claim }: &Submission) -> String {
    format!("{}/{}", claim.name, name_of(&program_files.path))
}

/// Refuses a pattern that matches nothing, since a typing error in one would leave a claim unchecked.
pub fn check_patterns(submissions: &[Submission], tests: &[StoredTest]) -> Result<(), String> {
    let mut rules = submissions.iter().flat_map(|submission| &submission.claim.rules);
    let idle = rules
        .find(|rule| !tests.iter().any(|test| rule.is_about(&test.name)))
        .and_then(|rule| rule.tests.as_ref());
    idle.map_or(Ok(()), |pattern| Err(format!("`{pattern}` in {LISTING} matches no test")))
}

fn allow_milder_verdicts(claim: &mut Claim) {
    let rule = &mut claim.rules[0];
    let worst = ANY.iter().rposition(|verdict| rule.permitted.contains(verdict)).unwrap_or(0);
    rule.permitted = ANY[..=worst].to_vec();
    claim.covers_every_test = true;
}

/// A folder's own name replaces what the folder claims, and any other pattern adds to that.
fn amend(
    submission: &mut Submission,
    listing: &BTreeMap<String, SubmissionKeys>,
    path: &Path,
) -> Result<(), String> {
    let own_path = path_in_listing(submission);
    let mut use_for_time_limit = None;
    let Submission { program_files, claim } = submission;
    for (pattern, said) in listing.iter().filter(|(pattern, _)| matches_path(pattern, &own_path)) {
        program_files.language = said.language.clone().or(program_files.language.take());
        program_files.entry = said.entrypoint.clone().or(program_files.entry.take());
        use_for_time_limit = said.use_for_time_limit.as_ref().or(use_for_time_limit);
        match *pattern == claim.name {
            true => claim.rules[0] = said.over(claim.rules[0].clone()),
            false => claim.rules.push(said.over(Rule::default())),
        }
        for (tests, keys) in said.others.iter().filter_map(|(key, value)| Some((key, value.as_object()?))) {
            let of_tests: SubmissionKeys = typed(keys.clone(), path)?;
            if let Some(key) = of_tests.unknown_key().filter(|_| !OTHER_KEYS.contains(&tests.as_str())) {
                return Err(format!("{}: unknown key `{key}`", path.display()));
            }
            if of_tests.permitted.is_some() || of_tests.required.is_some() {
                claim.rules.push(of_tests.over(Rule { tests: Some(tests.clone()), ..Rule::default() }));
            }
        }
    }
    let is_never_slow =
        |rule: &Rule| rule.tests.is_none() && !rule.permitted.contains(&Verdict::TimeLimitExceeded);
    claim.sets_the_limit = match use_for_time_limit {
        None | Some(Value::Bool(true)) => claim.rules.iter().any(is_never_slow),
        Some(other) => other == "lower",
    };
    claim.covers_every_test = true;
    Ok(())
}

impl SubmissionKeys {
    /// The first unknown key. A typing error in a key would leave a claim unchecked.
    fn unknown_key(&self) -> Option<&String> {
        let is_known = |key: &str, value: &Value| value.is_object() || OTHER_KEYS.contains(&key);
        self.others.iter().find(|(key, value)| !is_known(key, value)).map(|(key, _)| key)
    }

    fn over(&self, rule: Rule) -> Rule {
        let verdicts = |codes: &Vec<Code>| codes.iter().map(|&code| ANY[code as usize]).collect();
        Rule {
            tests: rule.tests,
            permitted: self.permitted.as_ref().map_or(rule.permitted, verdicts),
            required: self.required.as_ref().map_or(rule.required, verdicts),
        }
    }
}
