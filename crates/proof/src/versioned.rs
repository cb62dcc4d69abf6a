//! JSON files that carry the version of their format in the field `format`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub trait Versioned: Serialize + DeserializeOwned {
    /// The version that this release writes, and the newest that it reads.
    const FORMAT: u32;

    fn to_json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// The version is looked at first, since a newer file may have other fields.
    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let value: Value = serde_json::from_str(text).map_err(Unreadable::Damaged)?;
        match value["format"].as_u64() {
            Some(format) if format > Self::FORMAT.into() => Err(Unreadable::Newer(format)),
            _ => serde_json::from_value(value).map_err(Unreadable::Damaged),
        }
    }
}

pub enum Unreadable {
    /// The file was written in this format, by a later release.
    Newer(u64),
    Damaged(serde_json::Error),
}
