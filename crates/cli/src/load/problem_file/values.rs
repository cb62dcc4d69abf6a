//! What each kind of value in a problem file may be, in words that say how to fix it.

use std::path::Path;
use std::time::Duration;

use dissent_engine::runner::{parse_memory, parse_time};
use dissent_engine::text::suggestion;
use dissent_exec::{Convention, Spec};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

/// No tolerance asks for more decimals than this.
const MOST_DECIMALS: f64 = 15.0;

/// A value that [`FromToml`] has accepted.
pub struct Checked<T>(pub T);

impl<'de, T: FromToml> Deserialize<'de> for Checked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_toml(&Value::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}

pub trait FromToml: Sized {
    fn from_toml(value: &Value) -> Result<Self, String>;
}

#[derive(PartialEq)]
pub struct FileName(pub String);

/// One or more paths.
pub struct Files(pub Vec<String>);

pub struct Sentences(pub Vec<String>);

/// An amount of memory, in bytes.
pub struct Memory(pub u64);

pub enum Tolerance {
    /// Numbers have to match digit for digit.
    None,
    AbsoluteOrRelative(f64),
    Absolute(f64),
}

/// The most that the reference can handle.
pub enum Small {
    EachCount(i128),
    ByName(Vec<(String, i128)>),
}

impl FromToml for String {
    fn from_toml(value: &Value) -> Result<Self, String> {
        Ok(value.as_str().ok_or("expected a string in quotes")?.to_owned())
    }
}

impl FromToml for bool {
    fn from_toml(value: &Value) -> Result<Self, String> {
        Ok(value.as_bool().ok_or("expected true or false, without quotes")?)
    }
}

impl FromToml for Spec {
    fn from_toml(value: &Value) -> Result<Self, String> {
        let Some(list) = value.as_array() else { return Ok(Self::named(&String::from_toml(value)?)) };
        let word = |value: &Value| match value {
            Value::Integer(number) => Ok(number.to_string()),
            value => String::from_toml(value),
        };
        let mut words = list.iter().map(word).collect::<Result<Vec<_>, _>>()?.into_iter();
        let name =
            words.next().ok_or(r#"expected a program and its arguments, such as ["gen.cpp", "{seed}"]"#)?;
        Ok(Self { name, arguments: words.collect() })
    }
}

impl FromToml for FileName {
    fn from_toml(value: &Value) -> Result<Self, String> {
        let name = String::from_toml(value)?;
        let is_plain = Path::new(&name).file_name().is_some_and(|last| last == name.as_str());
        if is_plain {
            Ok(Self(name))
        } else {
            Err(r#"expected a name without a folder, such as "input.txt""#.to_owned())
        }
    }
}

impl FromToml for Files {
    fn from_toml(value: &Value) -> Result<Self, String> {
        let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let files: Option<Vec<String>> = list.iter().map(|file| file.as_str().map(String::from)).collect();
        let files = files.filter(|files| !files.is_empty());
        Ok(Self(files.ok_or(r#"expected a list of files, such as ["1.in", "2.in"]"#)?))
    }
}

impl FromToml for Sentences {
    fn from_toml(value: &Value) -> Result<Self, String> {
        let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        list.iter().map(String::from_toml).collect::<Result<_, _>>().map(Self)
    }
}

impl FromToml for Duration {
    fn from_toml(value: &Value) -> Result<Self, String> {
        parse_time(&amount(value))
    }
}

impl FromToml for Memory {
    fn from_toml(value: &Value) -> Result<Self, String> {
        parse_memory(&amount(value)).map(Self)
    }
}

impl FromToml for Tolerance {
    fn from_toml(value: &Value) -> Result<Self, String> {
        let absolute = value.as_str().and_then(|text| text.strip_prefix("absolute ")?.parse().ok());
        if let Some(error @ 0.0..f64::INFINITY) = absolute {
            return Ok(Self::Absolute(error));
        }
        match number(value) {
            None if value.as_bool() == Some(false) => Ok(Self::None),
            Some(share @ 0.0..1.0) => Ok(Self::AbsoluteOrRelative(share)),
            Some(share @ 1.0..f64::INFINITY) => {
                // Both `1e6` and `6` are slips for `1e-6`.
                let digits = if share <= MOST_DECIMALS { share } else { share.log10().min(MOST_DECIMALS) };
                Err(format!(
                    "a relative error of 1 or more lets any answer pass; did you mean 1e-{digits:.0}?"
                ))
            }
            _ => Err("expected a number such as 1e-6".to_owned()),
        }
    }
}

impl FromToml for Convention {
    fn from_toml(value: &Value) -> Result<Self, String> {
        match String::from_toml(value)?.as_str() {
            "testlib" => Ok(Self::Testlib),
            "kattis" => Ok(Self::Kattis),
            style => Err(format!("unknown style `{style}`{}", suggestion(style, ["testlib", "kattis"]))),
        }
    }
}

impl FromToml for Small {
    fn from_toml(value: &Value) -> Result<Self, String> {
        if let Some(most @ 0..) = whole_number(value) {
            return Ok(Self::EachCount(most));
        }
        let table = value.as_table().ok_or("expected a number, or names and limits such as { n = 8 }")?;
        let limit = |(name, most): (&String, &Value)| match whole_number(most) {
            Some(most @ 0..) => Ok((name.clone(), most)),
            _ => Err(format!("expected a whole number for `{name}`")),
        };
        table.iter().map(limit).collect::<Result<_, _>>().map(Self::ByName)
    }
}

/// A quantity with a unit, or a bare number, as text. Anything else is empty, and so no quantity.
fn amount(value: &Value) -> String {
    match (value.as_str(), number(value)) {
        (Some(text), _) => text.to_owned(),
        (None, Some(number)) => number.to_string(),
        (None, None) => String::new(),
    }
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Float(number) => Some(number),
        Value::Integer(number) => Some(number as f64),
        _ => None,
    }
}

/// To TOML, `1e5` is a float.
fn whole_number(value: &Value) -> Option<i128> {
    match *value {
        Value::Integer(number) => Some(number.into()),
        Value::Float(number) if number.fract() == 0.0 => Some(number as i128),
        _ => None,
    }
}
