//! The programs in `submissions/`, and what their folders claim of them.

mod expected_results;
mod listing;

use self::listing::Listing;
use super::metadata::Metadata;
use super::misnamed::misnamed;
use super::names::entries_of;
use crate::claim::{PARTIAL, Rule};
use crate::files::name_of;
use crate::{BearsOn, Claim, Package, ProgramFiles, Submission, TestVerdicts};

const ACCEPTED: &str = "accepted";
/// The folders that claim something by their names, in the order of the table, with the failures that they stand for.
/// The legacy version has the first five.
const FOLDERS: [(&str, TestVerdicts); 7] = [
    (ACCEPTED, TestVerdicts::NONE),
    (PARTIAL, TestVerdicts::NONE),
    ("wrong_answer", TestVerdicts::WA),
    ("time_limit_exceeded", TestVerdicts::TLE),
    ("run_time_error", TestVerdicts::RTE),
    ("rejected", TestVerdicts::FAILURES),
    ("brute_force", TestVerdicts::TLE.or(TestVerdicts::RTE)),
];
const LEGACY_FOLDERS: usize = 5;

/// Adds the submissions to a package that has its tests.
pub fn read(package: &mut Package, metadata: &Metadata) -> Result<(), String> {
    let root = &package.folder.join("submissions");
    let listing = Listing::read(root, metadata, &mut package.skipped)?;
    let mut folders = entries_of(root, &mut package.skipped)?;
    folders.retain(|folder| *folder != listing.path);
    folders.sort_by_key(|folder| place_of(name_of(folder)).unwrap_or(usize::MAX));
    let mut names = Vec::new();
    for folder in &folders {
        if !folder.is_dir() {
            let stray = || BearsOn::Nothing.skipping(folder, "it is in no folder for a verdict");
            package.skipped.push(misnamed(folder).unwrap_or_else(stray));
            continue;
        }
        for program in entries_of(folder, &mut package.skipped)? {
            let name = format!("{}/{}", name_of(folder), name_of(&program));
            let claim = claim_of_folder(name_of(folder), metadata);
            let mut submission =
                Submission { program_files: ProgramFiles::new(&program, &package.context), claim };
            listing.amend(&mut submission, &name, package)?;
            add(package, submission)?;
            names.push(name);
        }
    }
    package.skipped.extend(listing.unmatched_patterns(&names));
    if !package.submissions.iter().any(|it| it.claim.name == ACCEPTED && !it.program_files.is_a_stray()) {
        package.skipped.push(
            BearsOn::ThePackage.skipping(&root.join(ACCEPTED), "the format asks for a submission here"),
        );
    }
    Ok(())
}

fn add(package: &mut Package, mut submission: Submission) -> Result<(), String> {
    let Submission { program_files: ProgramFiles { path, .. }, claim } = &mut submission;
    // DOMjudge ignores the comment in the folder of a verdict.
    let is_in_a_verdicts_folder = place_of(&claim.name).is_some_and(|place| place < LEGACY_FOLDERS);
    let unknown = if is_in_a_verdicts_folder { None } else { expected_results::add_to(claim, path)? };
    let skipped = match unknown {
        Some(word) => {
            BearsOn::ThePackage.skipping(path, format!("dissent cannot check its expected result `{word}`"))
        }
        None if claim.lacks_full_score && package.scoring.is_none() => BearsOn::ThePackage
            .skipping(path, format!("`{PARTIAL}` is for a problem whose `type` is `scoring`")),
        None if !claim.claims_anything() => match folder_meant_by(&claim.name) {
            Some(folder) => {
                BearsOn::ThePackage.skipping(path, format!("its folder has to be named `{folder}`"))
            }
            None => BearsOn::Nothing.skipping(path, "nothing says what it has to get"),
        },
        None => {
            package.submissions.push(submission);
            return Ok(());
        }
    };
    package.skipped.push(skipped);
    Ok(())
}

fn place_of(folder: &str) -> Option<usize> {
    FOLDERS.iter().position(|&(name, _)| name == folder)
}

/// The format's folder whose name differs from this one only in letter case and punctuation.
fn folder_meant_by(name: &str) -> Option<&'static str> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    FOLDERS
        .iter()
        .map(|&(folder, _)| folder)
        .find(|&folder| folder != name && letters(folder) == letters(name))
}

/// The first rule of the claim is the one that `submissions.yaml` may replace.
fn claim_of_folder(name: &str, metadata: &Metadata) -> Claim {
    let anything = Claim::new(name, vec![Rule::ANYTHING]);
    match place_of(name).map(|place| (FOLDERS[place], place < LEGACY_FOLDERS)) {
        Some(((ACCEPTED, _), _)) => Claim::to_pass_every_test(),
        Some(((PARTIAL, _), _)) if metadata.is_legacy() => {
            Claim { overall: TestVerdicts::AC, lacks_full_score: true, ..anything }
        }
        Some(((PARTIAL, _), _)) => Claim { lacks_full_score: true, ..anything },
        Some(((_, failures), _)) if !metadata.is_legacy() => {
            Claim::new(name, vec![Rule::failing_only_by(failures)])
        }
        Some(((_, failures), true)) => Claim { overall: failures, ..anything },
        _ => anything,
    }
}
