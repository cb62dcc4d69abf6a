//! Where the keys come from: a statement, a problem file that overrides it, and flags that override both. An error points
//! at whichever it was.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use dissent_engine::store::open_bounded;
use dissent_engine::text::{Place, ReadError, about, decode, suggestion};
use dissent_exec::revision_in;
use toml::Table;
use toml::de::DeTable;

use super::flags;
use super::keys::{Keys, ReadKeys, StatementsDescription};
use super::values::Checked;
use crate::load::naming::Flag;
use crate::load::statement::{description_of, further_samples, keys_of_a_statement, read_statement};

/// The file's keys that `--checker` takes the place of, besides its own.
const DISPLACED_BY_A_CHECKER: [&str; 2] = ["tolerance", "ignore-case"];

/// The keys that say something about a description, and nothing to a generator.
const FOR_A_DESCRIPTION: [&str; 2] = ["small", "unread"];

pub struct Source {
    /// The problem file's path, which is empty if there are only flags.
    path: PathBuf,
    file: Toml,
    flags: Table,
    /// The keys that empty flags leave out.
    left_out: Vec<&'static str>,
}

impl Source {
    pub fn open(path: Option<&Path>, flags: &[Flag]) -> Result<Self, String> {
        let read = |path| open_bounded(path).and_then(decode).map_err(about(path));
        let text = path.map(read).transpose()?.unwrap_or_default();
        let (left_out, flags): (Vec<Flag>, Vec<Flag>) =
            flags.iter().cloned().partition(Flag::leaves_its_key_out);
        Ok(Self {
            path: path.unwrap_or(Path::new("")).to_owned(),
            file: Toml::new(&text),
            flags: flags::table(&flags)?,
            left_out: left_out.iter().map(|flag| flag.key).collect(),
        })
    }

    pub fn keys(&self) -> Result<Keys, String> {
        let in_file = |error: ReadError| error.in_file(self.path.display());
        // The file is checked on its own first, since only then does an error have a place.
        self.file.keys().map_err(in_file)?;
        let mut table: Table = self.file.0.parse().unwrap_or_default();
        table.retain(|key, _| !self.leaves_out(key));
        if self.flags.contains_key("checker") {
            table.retain(|key, _| !DISPLACED_BY_A_CHECKER.contains(&key));
        }
        // The file's `small` is for its brute force, and an earlier version of the solution reaches much further.
        if table.contains_key("reference")
            && self.flags.get("reference").and_then(|it| revision_in(it.as_str()?)).is_some()
        {
            table.remove("small");
        }
        table.extend(self.flags.clone());
        if self.leaves_out("input") {
            table.retain(|key, _| !FOR_A_DESCRIPTION.contains(&key));
        }
        let mut keys = self.checked(table.clone())?;
        if let Some(Checked(file)) = keys.statement.as_ref().filter(|_| !table.contains_key("interactor")) {
            keys =
                self.with_a_statement(table, &self.folder_of("statement").join(file), &keys.samples(self)?)?;
        }
        keys.conflict().map_or(Ok(keys), |(key, message)| Err(self.error(key, message)))
    }

    /// The keys of a statement fill in what the file and the flags leave open.
    fn with_a_statement(&self, mut given: Table, path: &Path, samples: &[PathBuf]) -> Result<Keys, String> {
        let statement = read_statement(path, samples)?;
        let has_input = given.contains_key("input") || self.leaves_out("input");
        let description = match (has_input, given.contains_key("generator"), &statement.description) {
            (false, false, _) => StatementsDescription::Used,
            (false, true, Ok(read)) => {
                given.retain(|key, _| !FOR_A_DESCRIPTION.contains(&key));
                StatementsDescription::BesideAGenerator(read.text.clone())
            }
            _ => StatementsDescription::None,
        };
        let mut table = keys_of_a_statement(&statement);
        let is_displaced = |key: &str| {
            given.contains_key("checker")
                && (DISPLACED_BY_A_CHECKER.contains(&key) || key == "several-answers")
        };
        table.retain(|key, _| !given.contains_key(key) && !is_displaced(key));
        let flags = table.iter().map(|(key, value)| flags::written(key, value)).collect();
        if description == StatementsDescription::Used {
            let read = description_of(&statement, path)?;
            table.insert("input".to_owned(), read.text.clone().into());
            table.insert("unread".to_owned(), read.unread.clone().into());
        }
        table.extend(given);
        let mut keys = self.checked(table)?;
        let samples = further_samples(&statement, samples)?;
        keys.read = Some(ReadKeys { statement: path.to_owned(), description, flags, samples });
        Ok(keys)
    }

    pub fn leaves_out(&self, key: &str) -> bool {
        self.left_out.contains(&key)
    }

    pub fn has_a_file(&self) -> bool {
        !self.path.as_os_str().is_empty()
    }

    pub fn is_from_the_file(&self, key: &str) -> bool {
        self.file.offset_of(key).is_some() && !self.flags.contains_key(key)
    }

    fn checked(&self, table: Table) -> Result<Keys, String> {
        serde_path_to_error::deserialize(table)
            .map_err(|error| self.error(&first_key(error.path()), error.inner().message()))
    }

    pub fn names_of_keys(&self) -> Vec<String> {
        self.file.0.parse::<Table>().unwrap_or_default().keys().chain(self.flags.keys()).cloned().collect()
    }

    pub fn folder_of(&self, key: &str) -> &Path {
        if self.flags.contains_key(key) { Path::new("") } else { self.folder() }
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn error(&self, key: &str, message: impl Display) -> String {
        match self.file.offset_of(key).filter(|_| !self.flags.contains_key(key)) {
            Some(offset) => {
                ReadError::at(Place::within(&self.file.0, offset), format_args!("`{key}`: {message}"))
                    .in_file(self.path.display())
            }
            None => format!("--{key}: {message}"),
        }
    }

    /// Where the text of `input` begins, and what to call that place.
    pub fn start_of_input(&self) -> (Place, String) {
        match self.flags.contains_key("input") {
            true => (Place::START, "--input".to_owned()),
            false => (self.file.start_of_input(), self.path.display().to_string()),
        }
    }

    pub fn nothing_gives_inputs(&self) -> String {
        if !self.has_a_file() {
            return "say where inputs come from: --statement, --input, --like, --generator or a .toml file"
                .to_owned();
        }
        ReadError::at(Place::START, "expected the key `input`, `statement`, `like` or `generator`")
            .in_file(self.path.display())
    }
}

/// A file's text, which errors point into.
pub struct Toml(String);

impl Toml {
    pub fn new(text: &str) -> Self {
        // TOML does not take a no-break space, pasted from a web page, for a space.
        Self(text.replace('\u{a0}', " "))
    }

    pub fn keys(&self) -> Result<Keys, ReadError> {
        let place =
            |error: &toml::de::Error| Place::within(&self.0, error.span().map_or(0, |span| span.start));
        let document = toml::Deserializer::parse(&self.0)
            .map_err(|error| ReadError::at(place(&error), error.message().trim_end()))?;
        serde_path_to_error::deserialize(document).map_err(|error| {
            ReadError::at(place(error.inner()), reworded(&first_key(error.path()), error.inner().message()))
        })
    }

    pub fn start_of_input(&self) -> Place {
        let contents = after_opening_quotes(&self.0[self.offset_of("input").unwrap_or(0)..]);
        Place::within(&self.0, self.0.len() - contents.len())
    }

    /// The offset of a key's value in the file.
    fn offset_of(&self, key: &str) -> Option<usize> {
        Some(DeTable::parse(&self.0).ok()?.get_ref().get(key)?.span().start)
    }
}

fn first_key(path: &serde_path_to_error::Path) -> String {
    path.iter().next().map(ToString::to_string).unwrap_or_default()
}

/// Names the key in serde's message. For an unknown one, serde lists the known ones to suggest from.
fn reworded(key: &str, message: &str) -> String {
    match message.strip_prefix(&format!("unknown field `{key}`, expected one of ")) {
        Some(list) => {
            let known = list.split(", ").map(|quoted| quoted.trim_matches('`'));
            format!("unknown key `{key}`{}", suggestion(key, known))
        }
        None => format!("`{key}`: {message}"),
    }
}

/// TOML drops a newline that follows three quotes.
fn after_opening_quotes(value: &str) -> &str {
    match value.strip_prefix("'''").or_else(|| value.strip_prefix("\"\"\"")) {
        Some(rest) => rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n")).unwrap_or(rest),
        None => value.get(1..).unwrap_or(value),
    }
}
