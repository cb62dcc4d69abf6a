//! Reading the format's YAML files. Keys that say nothing about checking are passed over.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_saphyr::DuplicateKeyPolicy;

use crate::BuildContext;
use crate::files::text_of;

/// The keys of a file. A file that is not there has no keys.
pub fn keys_in(path: &Path, context: &BuildContext) -> Result<Map<String, Value>, String> {
    if !path.exists() {
        return Ok(Map::new());
    }
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        strict_booleans: true,
        with_snippet: false,
    };
    let keys: Option<Map<String, Value>> =
        serde_saphyr::from_str_with_options(&context.filled_in(text_of(path)?), options)
            .map_err(|error| format!("{}: {error}", path.display()))?;
    let mut keys = keys.unwrap_or_default();
    keys.retain(|_, value| !value.is_null());
    Ok(keys)
}

pub fn typed<T: DeserializeOwned>(keys: Map<String, Value>, path: &Path) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(keys))
        .map_err(|error| format!("{}: `{}`: {}", path.display(), error.path(), error.inner()))
}

/// The words of a list, or of a string with spaces between them.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(list) => list.iter().map(word).collect(),
        other => word(other).split_whitespace().map(String::from).collect(),
    }
}

pub fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
