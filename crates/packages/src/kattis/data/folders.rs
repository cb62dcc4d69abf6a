//! Walking the folders of `data/`, for their tests and their settings.

use std::path::{Path, PathBuf};

use super::settings::{self, FILE_NAMES, KEYS, Settings};
use super::{Data, SAMPLE, SECRET, graders, scoring};
use crate::files::{extension_of, name_of};
use crate::grading::TestScoring;
use crate::judge_checks::JudgeTest;
use crate::kattis::metadata::Metadata;
use crate::kattis::misnamed::misnamed;
use crate::kattis::names::entries_of;
use crate::kattis::yaml::keys_as_written;
use crate::{BearsOn, Boundary, BuildContext, Group, ProgramFiles, StoredTest};

pub struct Reader<'a> {
    pub root: &'a Path,
    pub boundary: Boundary,
    pub metadata: &'a Metadata,
    pub validators: &'a [ProgramFiles],
    pub context: &'a BuildContext,
    pub data: Data,
}

pub struct Folder {
    /// The path from `data/`.
    pub name: String,
    /// The settings of its own file, if it has one.
    pub own: Option<Settings>,
    pub settings: Settings,
    pub entries: Vec<FolderEntry>,
}

pub enum FolderEntry {
    Test(usize),
    Folder(Folder),
}

/// What the tests in a folder are for.
#[derive(Clone, Copy, PartialEq)]
pub enum FolderKind {
    Submissions,
    InvalidInputs,
    Outputs { are_valid: bool },
}

impl Reader<'_> {
    /// Reads a folder and those below it. `new_tests_folder` is where a new test would go, unless the folder has settings of its own.
    pub fn folder(
        &mut self,
        path: &Path,
        kind: FolderKind,
        inherited: &Settings,
        new_tests_folder: Option<&Path>,
    ) -> Result<Folder, String> {
        let own = self.own_settings(path)?;
        let settings = own.as_ref().map_or(inherited.clone(), |own| own.over(inherited));
        let new_tests_folder =
            new_tests_folder.map(|new_tests_folder| if own.is_some() { path } else { new_tests_folder });
        let mut paths = entries_of(path, &mut self.data.skipped)?;
        paths.sort_by_key(|it| {
            if it.is_dir() { it.file_name() } else { it.file_stem() }.map(ToOwned::to_owned)
        });
        let mut entries = Vec::new();
        for entry in paths {
            match extension_of(&entry) {
                "files" if entry.with_extension("in").exists() => {}
                _ if entry.is_dir() => entries.push(FolderEntry::Folder(self.folder(
                    &entry,
                    kind,
                    &settings,
                    new_tests_folder,
                )?)),
                "in" => entries
                    .extend(self.test(entry, kind, &settings, new_tests_folder)?.map(FolderEntry::Test)),
                "ans" if entry.with_extension("in").symlink_metadata().is_err() => {
                    self.skip(&entry, kind, "it has no .in file")
                }
                _ if FILE_NAMES.contains(&name_of(&entry)) => {}
                _ => self.data.skipped.extend(misnamed(&entry)),
            }
        }
        let name = self.name_of(path);
        // Samples are optional, and a mere folder may be empty, but a group with no tests would be passed unseen.
        if entries.is_empty()
            && name.starts_with(&format!("{SECRET}/"))
            && (own.is_some() || self.metadata.is_legacy())
        {
            self.skip(path, kind, "the group has no tests");
        }
        Ok(Folder { name, own, settings, entries })
    }

    pub fn own_settings(&mut self, folder: &Path) -> Result<Option<Settings>, String> {
        let mut own = None;
        for file in FILE_NAMES.map(|name| folder.join(name)).into_iter().filter(|file| file.exists()) {
            let version = self.metadata.version;
            if !settings::is_read_in(version, &file) {
                let reason = format!("that is the file's name in {}", version.other_version());
                self.data.skipped.push(BearsOn::AnySubmission.skipping(&file, reason));
            }
            own = Some(self.settings_in(file)?.over(&own.unwrap_or_default()));
        }
        Ok(own)
    }

    fn settings_in(&mut self, file: PathBuf) -> Result<Settings, String> {
        let settings = Settings { keys: keys_as_written(&file, self.context)?, file };
        if settings.keys.contains_key("static_validation_score") {
            return Err(settings.error("static_validation_score", "dissent does not run static validators"));
        }
        let Self { metadata, validators, data, .. } = self;
        data.skipped.extend(metadata.version.unknown_keys(&KEYS, &settings.keys, &settings.file));
        let needless = graders::SCORE_KEYS
            .iter()
            .chain(&scoring::KEYS)
            .filter(|&&key| settings.keys.contains_key(key) && !metadata.is_scored());
        let needless = needless.map(|key| format!("`{key}` is for a problem whose `type` is `scoring`"));
        let unknown = settings
            .unknown_validator(validators)
            .map(|name| format!("no input validator is called `{name}`"));
        data.skipped.extend(
            needless.chain(unknown).map(|reason| BearsOn::ThePackage.skipping(&settings.file, reason)),
        );
        Ok(settings)
    }

    /// Adds a test. The result is its place, if it is one for submissions.
    fn test(
        &mut self,
        input: PathBuf,
        kind: FolderKind,
        inherited: &Settings,
        new_tests_folder: Option<&Path>,
    ) -> Result<Option<usize>, String> {
        let needed: &[&str] = match kind {
            FolderKind::Submissions if self.metadata.is_interactive() => &["in"],
            FolderKind::Submissions => &["in", "ans"],
            FolderKind::InvalidInputs => &["in"],
            FolderKind::Outputs { .. } => &["in", "ans", "out"],
        };
        if let Some(&lacking) = needed.iter().find(|extension| !input.with_extension(extension).exists()) {
            let reason = if lacking == "in" {
                "it is a link to a file that is not there"
            } else {
                &format!("it has no .{lacking} file")
            };
            self.skip(&input, kind, reason);
            return Ok(None);
        }
        let group = self.group_of(&input, inherited, new_tests_folder)?.among(&mut self.data.groups);
        let answer = input.with_extension("ans");
        if kind != FolderKind::Submissions {
            let is_valid = kind != FolderKind::InvalidInputs;
            self.data.judge_tests.push(JudgeTest { input: input.clone(), group, outputs: None, is_valid });
        }
        let name = self.name_of(&input.with_extension(""));
        let is_sample = name.starts_with(SAMPLE);
        if let Some((output, is_valid)) = self.output_to_check(&input, kind, is_sample) {
            let outputs = Some([answer.clone(), output]);
            self.data.judge_tests.push(JudgeTest { input: input.clone(), group, outputs, is_valid });
        }
        if kind != FolderKind::Submissions {
            return Ok(None);
        }
        self.data.tests.push(StoredTest {
            name,
            input,
            answer,
            group,
            is_sample,
            counts: true,
            scoring: TestScoring::UNSCORED,
        });
        Ok(Some(self.data.tests.len() - 1))
    }

    /// The output that belongs to a test, with whether it is right. The one that a statement shows has to be.
    fn output_to_check(&self, input: &Path, kind: FolderKind, is_a_sample: bool) -> Option<(PathBuf, bool)> {
        let file = |extension| {
            Some(input.with_extension(extension)).filter(|it| it.exists() && !self.metadata.is_legacy())
        };
        match kind {
            _ if self.metadata.is_interactive() => None,
            FolderKind::InvalidInputs => None,
            FolderKind::Outputs { are_valid } => Some((input.with_extension("out"), are_valid)),
            FolderKind::Submissions => {
                let is_shown = is_a_sample && file("ans.statement").or(file("interaction")).is_none();
                file("out").or(is_shown.then(|| input.with_extension("ans"))).map(|output| (output, true))
            }
        }
    }

    fn group_of(
        &mut self,
        input: &Path,
        inherited: &Settings,
        new_tests_folder: Option<&Path>,
    ) -> Result<Group, String> {
        let (own_file, files) = (input.with_extension("yaml"), input.with_extension("files"));
        let has_own_file =
            !self.metadata.is_legacy() && own_file.exists() && !FILE_NAMES.contains(&name_of(&own_file));
        let settings =
            if has_own_file { self.settings_in(own_file)?.over(inherited) } else { inherited.clone() };
        let [group, usual] =
            [&settings, inherited].map(|it| it.group(self.validators, self.metadata.validator_flags()));
        let files = (files.is_dir() && !self.metadata.is_legacy()).then_some(files);
        files.iter().try_for_each(|folder| self.boundary.check_whole(folder))?;
        // A test with arguments or files of its own is a group that no other test can join.
        let new_tests_folder =
            new_tests_folder.filter(|_| group == usual && files.is_none()).map(PathBuf::from);
        Ok(Group { files, new_tests_folder, ..group })
    }

    fn skip(&mut self, path: &Path, kind: FolderKind, reason: &str) {
        let bears_on =
            if kind == FolderKind::Submissions { BearsOn::AnySubmission } else { BearsOn::ThePackage };
        self.data.skipped.push(bears_on.skipping(path, reason));
    }

    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(self.root).unwrap_or(path).display().to_string()
    }
}

impl Folder {
    /// The places of the tests in the folder and below it.
    pub fn tests(&self) -> Vec<usize> {
        let of = |entry: &FolderEntry| match entry {
            FolderEntry::Test(test) => vec![*test],
            FolderEntry::Folder(folder) => folder.tests(),
        };
        self.entries.iter().flat_map(of).collect()
    }

    pub fn folders(&self) -> impl Iterator<Item = &Folder> {
        self.entries
            .iter()
            .filter_map(|entry| if let FolderEntry::Folder(folder) = entry { Some(folder) } else { None })
    }

    /// Whether this folder or one below it has one of these keys in its own file.
    pub fn sets_any(&self, keys: &[&str]) -> bool {
        let sets_one = |own: &Settings| keys.iter().any(|&key| own.keys.contains_key(key));
        self.own.as_ref().is_some_and(sets_one) || self.folders().any(|folder| folder.sets_any(keys))
    }
}
