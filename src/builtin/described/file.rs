//! The keys of a problem file.

use std::collections::BTreeMap;
use std::time::Duration;

use toml::{Spanned, Value};

use super::language::{self, Description};
use crate::runner::{parse_memory, parse_time};
use crate::text::{Place, ReadError, suggestion};

const KEYS: [&str; 11] = [
    "input",
    "reference",
    "solution",
    "small",
    "time-limit",
    "memory-limit",
    "tolerance",
    "checker",
    "checker-style",
    "validator",
    "generator",
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CheckerStyle {
    #[default]
    Testlib,
    Kattis,
}

#[derive(Default)]
pub struct Settings {
    pub description: Option<(Description, Place)>,
    pub reference: Option<String>,
    pub solution: Option<String>,
    pub has_small: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub tolerance: Option<f64>,
    pub checker: Option<String>,
    pub checker_style: CheckerStyle,
    pub validator: Option<String>,
    pub generator: Option<String>,
}

pub fn parse(text: &str) -> Result<Settings, ReadError> {
    // TOML does not take a no-break space, pasted from a web page, for a space.
    let text = &text.replace('\u{a0}', " ");
    let place = |offset: usize| Place::within(text, offset);
    let table: BTreeMap<Spanned<String>, Spanned<Value>> = toml::from_str(text).map_err(|error| {
        ReadError::at(place(error.span().map_or(0, |span| span.start)), error.message().trim_end())
    })?;
    let mut settings = Settings::default();
    // Keys come in alphabetical order, so `input` is known by the time that `small` needs it.
    for (key, value) in &table {
        let name = key.get_ref().as_str();
        let error =
            |message: &str| ReadError::at(place(value.span().start), format_args!("`{name}`: {message}"));
        let string =
            || value.get_ref().as_str().map(String::from).ok_or_else(|| error("expected a string in quotes"));
        let amount = || {
            string().unwrap_or_else(|_| number(value.get_ref()).map(|n| n.to_string()).unwrap_or_default())
        };
        match name {
            "input" => {
                let start = place(text.len() - after_opening_quotes(&text[value.span().start..]).len());
                settings.description = Some((language::parse(&string()?, start)?, start));
            }
            "reference" => settings.reference = Some(string()?),
            "solution" => settings.solution = Some(string()?),
            "checker" => settings.checker = Some(string()?),
            "validator" => settings.validator = Some(string()?),
            "generator" => settings.generator = Some(string()?),
            "time-limit" => {
                settings.time_limit = Some(parse_time(&amount()).map_err(|message| error(&message))?)
            }
            "memory-limit" => {
                settings.memory_limit = Some(parse_memory(&amount()).map_err(|message| error(&message))?)
            }
            "tolerance" if settings.checker.is_some() => {
                return Err(error("a `checker` does all the comparing, so this would be ignored"));
            }
            "tolerance" => {
                let tolerance =
                    number(value.get_ref()).filter(|tolerance| tolerance.is_finite() && *tolerance >= 0.0);
                settings.tolerance = Some(tolerance.ok_or_else(|| error("expected a number such as 1e-6"))?);
            }
            "checker-style" => {
                settings.checker_style = match string()?.as_str() {
                    _ if settings.checker.is_none() => return Err(error("there is no `checker`")),
                    "testlib" => CheckerStyle::Testlib,
                    "kattis" => CheckerStyle::Kattis,
                    style => {
                        return Err(error(&format!(
                            "unknown style `{style}`{}",
                            suggestion(style, ["testlib", "kattis"])
                        )));
                    }
                }
            }
            "small" => {
                let (description, _) = settings
                    .description
                    .as_mut()
                    .ok_or_else(|| error("there is no `input` to take names from"))?;
                set_small(description, value.get_ref()).map_err(|message| error(&message))?;
                settings.has_small = true;
            }
            _ => {
                return Err(ReadError::at(
                    place(key.span().start),
                    format_args!("unknown key `{name}`{}", suggestion(name, KEYS)),
                ));
            }
        }
    }
    if settings.description.is_none() && settings.generator.is_none() {
        return Err(ReadError::at(Place::START, "expected the key `input`, or a `generator`"));
    }
    Ok(settings)
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| Some(value.as_integer()? as f64))
}

/// TOML drops a newline that follows three quotes.
fn after_opening_quotes(value: &str) -> &str {
    match value.strip_prefix("'''").or_else(|| value.strip_prefix("\"\"\"")) {
        Some(rest) => rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n")).unwrap_or(rest),
        None => value.get(1..).unwrap_or(value),
    }
}

fn set_small(description: &mut Description, table: &Value) -> Result<(), String> {
    for (name, most) in table.as_table().ok_or("expected a table such as { n = 8 }")? {
        let whole = most
            .as_integer()
            .map(i128::from)
            .or_else(|| most.as_float().filter(|n| n.fract() == 0.0).map(|n| n as i128));
        let most =
            whole.filter(|&most| most >= 0).ok_or_else(|| format!("expected a whole number for `{name}`"))?;
        // Batches adapt to the reference's speed by themselves.
        if description.case_count.as_ref() == Some(name) {
            continue;
        }
        if !description.set_small(name, most)? {
            let known =
                description.variables.iter().map(|variable| &variable.name).filter(|name| *name != "_");
            return Err(format!("unknown name `{name}`{}", suggestion(name, known)));
        }
    }
    Ok(())
}
