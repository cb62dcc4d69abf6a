//! The JSON file beside a saved input.
//!
//! It is mapped to JSON without `serde_derive`, which every user of the library would have to compile.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};

use super::files::hash_of_tokens;
use super::format::Versioned;

/// What is known of a saved finding.
pub struct SideFile {
    pub(super) format: u32,
    pub(super) solver: String,
    pub(super) kind: String,
    pub(super) case_id: Option<String>,
    /// The hash of the answer's tokens, or none if nothing could judge the input.
    pub(super) answer: Option<String>,
}

impl SideFile {
    pub fn is_of_kind(&self, kind: &str) -> bool {
        self.kind == kind
    }

    pub fn vouches_for(&self, answer: &str) -> bool {
        self.answer == Some(hash_of_tokens(answer))
    }
}

impl Versioned for SideFile {
    const FORMAT: u32 = 1;
}

impl Serialize for SideFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([
            ("format", json!(self.format)),
            ("solver", json!(self.solver)),
            ("kind", json!(self.kind)),
            ("case_id", json!(self.case_id)),
            ("answer", json!(self.answer)),
        ])
    }
}

impl<'de> Deserialize<'de> for SideFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let object = &Value::deserialize(deserializer)?;
        Ok(Self {
            format: field(object, "format")?,
            solver: field(object, "solver")?,
            kind: field(object, "kind")?,
            case_id: field(object, "case_id")?,
            answer: field(object, "answer")?,
        })
    }
}

fn field<T: de::DeserializeOwned, E: de::Error>(object: &Value, key: &str) -> Result<T, E> {
    T::deserialize(&object[key]).map_err(|error| E::custom(format_args!("`{key}`: {error}")))
}
