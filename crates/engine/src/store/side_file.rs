//! The JSON file beside a saved input.
//!
//! It is read with a small JSON crate and not with serde, which every user of the library would have to compile.

use jzon::{JsonValue, object};

use super::files::hash_of_tokens;

/// The version that this release writes, and the newest that it reads.
const FORMAT: u64 = 1;

/// Why a side file cannot be used.
pub enum Unreadable {
    /// The file was written in this format, by a later release.
    Newer(u64),
    Damaged(String),
}

/// What is known of a saved finding.
pub struct SideFile {
    pub solver: String,
    pub(super) kind: String,
    pub case_id: Option<String>,
    /// The hash of the answer's tokens, or none if nothing could judge the input.
    pub(super) answer: Option<String>,
}

impl SideFile {
    pub fn to_json(&self) -> String {
        let object = object! {
            format: FORMAT,
            solver: self.solver.as_str(),
            kind: self.kind.as_str(),
            case_id: self.case_id.as_deref(),
            answer: self.answer.as_deref(),
        };
        object.pretty(2) + "\n"
    }

    /// The version is looked at first, since a newer file may have other fields.
    pub fn from_json(text: &str) -> Result<Self, Unreadable> {
        let object = &jzon::parse(text).map_err(|error| Unreadable::Damaged(error.to_string()))?;
        match object["format"].as_u64() {
            None => Err(Unreadable::Damaged("`format` is not a number".to_owned())),
            Some(format) if format > FORMAT => Err(Unreadable::Newer(format)),
            Some(_) => Ok(Self {
                solver: string(object, "solver")?,
                kind: string(object, "kind")?,
                case_id: optional_string(object, "case_id")?,
                answer: optional_string(object, "answer")?,
            }),
        }
    }

    pub fn is_of_kind(&self, kind: &str) -> bool {
        self.kind == kind
    }

    pub fn has_answer(&self, answer: &str) -> bool {
        self.answer == Some(hash_of_tokens(answer))
    }
}

fn string(object: &JsonValue, key: &str) -> Result<String, Unreadable> {
    let value = object[key].as_str().map(str::to_owned);
    value.ok_or_else(|| Unreadable::Damaged(format!("`{key}` is not a string")))
}

fn optional_string(object: &JsonValue, key: &str) -> Result<Option<String>, Unreadable> {
    if object[key].is_null() { Ok(None) } else { string(object, key).map(Some) }
}
