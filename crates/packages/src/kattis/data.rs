//! The tests in `data/`, and the settings that each inherits from the folders above it.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::metadata::Metadata;
use super::yaml::{keys_in, words};
use crate::files::{children, extension_of, files_in, name_of};
use crate::{BuildContext, Group, ProgramFiles, Skipped, StoredTest};

/// The names of a settings file: the legacy one, and the current one.
const SETTINGS: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const SAMPLE: &str = "sample";
const SECRET: &str = "secret";
const FOR_VALIDATORS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

#[derive(Default)]
pub struct Data {
    pub groups: Vec<Group>,
    pub tests: Vec<StoredTest>,
    pub skipped: Vec<Skipped>,
    /// Whether the verdict is the worst of all tests, and not that of the first to fail.
    pub takes_the_worst: bool,
}

struct Tree<'a> {
    root: &'a Path,
    metadata: &'a Metadata,
    validators: &'a [ProgramFiles],
    context: &'a BuildContext,
}

/// The keys that hold for a folder or a test.
struct Settings(Map<String, Value>);

impl Data {
    pub fn read(
        root: &Path,
        metadata: &Metadata,
        validators: &[ProgramFiles],
        context: &BuildContext,
    ) -> Result<Self, String> {
        let tree = Tree { root, metadata, validators, context };
        let at_root = tree.settings(root)?;
        let secret = tree.settings(&root.join(SECRET))?;
        let takes_the_worst = !metadata.is("scoring")
            && secret.has("on_reject", "continue")
            && !secret.has("grader_flags", "first_error");
        let mut data = Self { takes_the_worst, ..Self::default() };
        for (part, counts) in [(SAMPLE, !at_root.has("grader_flags", "ignore_sample")), (SECRET, true)] {
            for input in files_in(&root.join(part))?.into_iter().filter(|file| extension_of(file) == "in") {
                data.add(&tree, input, counts)?;
            }
        }
        data.tests.sort_by_key(|test| !test.counts);
        let is_known = |name| [SAMPLE, SECRET].contains(&name) || FOR_VALIDATORS.contains(&name);
        let folders = children(root)?;
        let unknown = folders.iter().filter(|path| path.is_dir() && !is_known(name_of(path)));
        data.skipped.extend(unknown.map(|path| Skipped::new(path, "the format has no such folder")));
        if data.tests.iter().all(|test| !test.counts) {
            let why = data.skipped.first().map(|it| format!(" ({}: {})", it.path.display(), it.reason));
            let ignored = (!data.tests.is_empty()).then(|| " (`ignore_sample` is set)".to_owned());
            let root = root.display();
            let why = why.or(ignored).unwrap_or_default();
            return Err(format!(
                "{root}: there is no test to judge by{why}; if a script makes them, run that first"
            ));
        }
        Ok(data)
    }

    fn add(&mut self, tree: &Tree, input: PathBuf, counts: bool) -> Result<(), String> {
        let answer = input.with_extension("ans");
        let lack = match (input.exists(), answer.exists() || tree.metadata.is("interactive")) {
            (false, _) => Some("it is a link to a file that is not there"),
            (true, false) => Some("it has no .ans file"),
            (true, true) => None,
        };
        if let Some(lack) = lack {
            self.skipped.push(Skipped::new(&input, lack));
            return Ok(());
        }
        let group = tree.group_of(&input)?.among(&mut self.groups);
        let name = input.strip_prefix(tree.root).unwrap_or(&input).with_extension("").display().to_string();
        self.tests.push(StoredTest { name, input, answer, group, counts });
        Ok(())
    }
}

impl Tree<'_> {
    fn settings(&self, folder: &Path) -> Result<Settings, String> {
        let above: Vec<&Path> = folder.ancestors().take_while(|it| it.starts_with(self.root)).collect();
        let mut keys = Map::new();
        for file in above.iter().rev().flat_map(|folder| SETTINGS.map(|name| folder.join(name))) {
            keys.extend(keys_in(&file, self.context)?);
        }
        Ok(Settings(keys))
    }

    fn group_of(&self, input: &Path) -> Result<Group, String> {
        let folder = input.parent().unwrap_or(self.root);
        let mut settings = self.settings(folder)?;
        let inherited = self.group(&settings, None);
        if !self.metadata.is_legacy() {
            settings.0.extend(keys_in(&input.with_extension("yaml"), self.context)?);
        }
        if !words(settings.any_of(&["args"])).is_empty() || input.with_extension("files").exists() {
            let input = input.display();
            return Err(format!(
                "{input}: the test gives a submission `args` or `.files`, and dissent gives only standard input"
            ));
        }
        // A test with arguments of its own is a group that no other test can join.
        let has_none_of_its_own = self.group(&settings, None) == inherited;
        Ok(self.group(&settings, self.home_of(folder).filter(|_| has_none_of_its_own)))
    }

    fn group(&self, settings: &Settings, home: Option<PathBuf>) -> Group {
        let for_validators = settings.any_of(&["input_validator_args", "input_validator_flags"]);
        let for_checker = settings.any_of(&["output_validator_args", "output_validator_flags"]);
        Group {
            validator_arguments: self.validators.iter().map(|it| arguments_for(it, for_validators)).collect(),
            checker_arguments: [
                words(&self.metadata.validator_flags),
                words(for_checker.get("flags").unwrap_or(for_checker)),
            ]
            .concat(),
            home,
        }
    }

    /// The innermost folder with settings of its own, among the secret tests.
    fn home_of(&self, folder: &Path) -> Option<PathBuf> {
        let secret = self.root.join(SECRET);
        let is_a_group = |it: &&Path| *it == secret || SETTINGS.iter().any(|name| it.join(name).exists());
        folder.ancestors().take_while(|it| it.starts_with(&secret)).find(is_a_group).map(PathBuf::from)
    }
}

impl Settings {
    fn any_of(&self, keys: &[&str]) -> &Value {
        keys.iter().find_map(|&key| self.0.get(key)).unwrap_or(&Value::Null)
    }

    fn has(&self, key: &str, word: &str) -> bool {
        words(self.any_of(&[key])).iter().any(|its| its == word)
    }
}

/// A validator's arguments. They are given for all validators, or in a map by name, or in the legacy version a map of
/// `name` and `flags`.
fn arguments_for(validator: &ProgramFiles, given: &Value) -> Vec<String> {
    let Some(map) = given.as_object() else { return words(given) };
    let names = [validator.name(), name_of(&validator.path)];
    let own = match (map.get("name").and_then(Value::as_str), map.get("flags")) {
        (Some(name), flags) => flags.filter(|_| names.contains(&name)),
        (None, flags) => names.iter().find_map(|&name| map.get(name)).or(flags),
    };
    own.map(words).unwrap_or_default()
}
