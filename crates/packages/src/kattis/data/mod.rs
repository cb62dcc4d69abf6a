//! The tests in `data/`, their settings, and how they are graded.

mod folders;
mod generators;
mod graders;
mod scoring;
mod settings;

use std::path::Path;

use self::folders::{Folder, FolderEntry, FolderKind, Reader};
use super::metadata::Metadata;
use super::misnamed::misnamed;
use super::names::entries_of;
use super::version::Version;
use crate::files::{extension_of, files_in, name_of};
use crate::grading::GradedGroup;
use crate::judge_checks::JudgeTest;
use crate::{BearsOn, Boundary, BuildContext, Group, ProgramFiles, Scoring, Skipped, StoredTest};

pub const SAMPLE: &str = "sample";
const SECRET: &str = "secret";
/// The folders of tests for the judges. Drafts of the format had the names in the plural.
pub const FOR_JUDGES: [(&str, FolderKind); 6] = [
    ("invalid_input", FolderKind::InvalidInputs),
    ("invalid_inputs", FolderKind::InvalidInputs),
    ("invalid_output", FolderKind::Outputs { are_valid: false }),
    ("invalid_outputs", FolderKind::Outputs { are_valid: false }),
    ("valid_output", FolderKind::Outputs { are_valid: true }),
    ("valid_outputs", FolderKind::Outputs { are_valid: true }),
];
/// BAPCtools keeps files for tools of its own in these folders, and no judge reads them.
const OF_BAPCTOOLS: [&str; 4] = ["fuzz", "invalid_answer", "invalid_answers", "testing_tool_test"];

#[derive(Default)]
pub struct Data {
    pub groups: Vec<Group>,
    pub tests: Vec<StoredTest>,
    pub judge_tests: Vec<JudgeTest>,
    pub skipped: Vec<Skipped>,
}

pub fn read(
    package: &Path,
    boundary: Boundary,
    metadata: &Metadata,
    validators: &[ProgramFiles],
    context: &BuildContext,
) -> Result<(Data, GradedGroup, Option<Scoring>), String> {
    let root = &package.join("data");
    let mut reader = Reader { root, boundary, metadata, validators, context, data: Data::default() };
    let all = all_folders(&mut reader)?;
    let mut data = reader.data;
    if !data.tests.iter().any(|test| test.name.starts_with(SECRET)) {
        let lost = data.skipped.iter().find(|it| it.path.starts_with(root.join(SECRET)));
        let why = lost.map(|it| format!(" ({}: {})", it.path.display(), it.reason)).unwrap_or_default();
        let secret = root.join(SECRET);
        return Err(format!(
            "{}: there is no test to judge by{why}; if a script makes them, run that first",
            secret.display()
        ));
    }
    data.skipped.extend(generators::lacking_tests(package, &data.tests));
    let has_graders = match metadata.version {
        Version::Legacy => true,
        Version::Draft => all.sets_any(&graders::VERDICT_KEYS) || all.sets_any(&graders::SCORE_KEYS),
        Version::Current => false,
    };
    let (grading, scoring) = match has_graders {
        true => graders::grading_of(&all, metadata, &mut data.tests)?,
        false => scoring::grading_of(&all, metadata, &mut data.tests)?,
    };
    Ok((data, grading, scoring))
}

/// Reads every folder, and returns the root with the samples and the secret tests.
fn all_folders(reader: &mut Reader) -> Result<Folder, String> {
    let root = reader.root;
    let own = reader.own_settings(root)?;
    let settings = own.clone().unwrap_or_default();
    let mut entries = Vec::new();
    for path in entries_of(root, &mut reader.data.skipped)? {
        let name = name_of(&path);
        let for_judges = FOR_JUDGES.iter().find(|&&(its, _)| its == name).map(|&(_, kind)| kind);
        match for_judges
            .or([SAMPLE, SECRET].contains(&name).then_some(FolderKind::Submissions))
            .filter(|_| path.is_dir())
        {
            Some(kind) => {
                // This walk ends with an error at a loop of links, which the reader's own would follow.
                files_in(&path)?;
                let folder = reader.folder(&path, kind, &settings, (name == SECRET).then_some(&path))?;
                entries.extend((kind == FolderKind::Submissions).then_some(FolderEntry::Folder(folder)));
            }
            None if settings::FILE_NAMES.contains(&name) => {}
            None => reader.data.skipped.extend(unknown(&path)),
        }
    }
    Ok(Folder { name: String::new(), own, settings, entries })
}

fn unknown(path: &Path) -> Option<Skipped> {
    let has_tests = files_in(path).unwrap_or_default().iter().any(|file| extension_of(file) == "in");
    if has_tests && !OF_BAPCTOOLS.contains(&name_of(path)) {
        return Some(
            BearsOn::ThePackage.skipping(path, "no judge runs a test outside `sample` and `secret`"),
        );
    }
    misnamed(path)
        .or_else(|| path.is_dir().then(|| BearsOn::Nothing.skipping(path, "the format has no such folder")))
}
