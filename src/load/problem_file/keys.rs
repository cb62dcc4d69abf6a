//! The keys of a problem file, and the rules between them.

use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::values::{Checked, FileName, Memory, Share, Small};
use crate::oracle::compare::{CheckerStyle, Tokens};
use crate::runner::Limits;
use crate::runner::program::{NamedFiles, Spec};
use crate::space::Description;
use crate::text::{Place, ReadError, suggestion};

pub const NEEDLESS: &str = "a `checker` does all the comparing, so this would be ignored";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Keys {
    input: Option<Spanned<Checked<String>>>,
    reference: Option<Checked<Spec>>,
    solution: Option<Checked<Spec>>,
    small: Option<Spanned<Checked<Small>>>,
    time_limit: Option<Checked<Duration>>,
    memory_limit: Option<Checked<Memory>>,
    tolerance: Option<Spanned<Checked<Share>>>,
    checker: Option<Checked<Spec>>,
    checker_style: Option<Spanned<Checked<CheckerStyle>>>,
    validator: Option<Checked<Spec>>,
    generator: Option<Checked<Spec>>,
    ignore_case: Option<Spanned<Checked<bool>>>,
    input_file: Option<Checked<FileName>>,
    output_file: Option<Spanned<Checked<FileName>>>,
}

/// All that a problem file says besides its description.
pub struct Settings {
    pub reference: Option<Spec>,
    pub solution: Option<Spec>,
    pub has_small: bool,
    /// For a solver.
    pub limits: Limits,
    pub files: NamedFiles,
    pub tokens: Tokens,
    pub checker: Option<Spec>,
    pub checker_style: CheckerStyle,
    pub validator: Option<Spec>,
    pub generator: Option<Spec>,
}

pub fn parse(text: &str) -> Result<(Option<Description>, Settings), ReadError> {
    // TOML does not take a no-break space, pasted from a web page, for a space.
    let file = Toml(text.replace('\u{a0}', " "));
    let keys = file.keys()?;
    file.check_together(&keys)?;
    Ok((file.description(&keys)?, keys.into_settings()))
}

impl Keys {
    fn into_settings(self) -> Settings {
        let memory = self.memory_limit.map(|Checked(Memory(bytes))| bytes);
        let tolerance = self.tolerance.map(Spanned::into_inner).map(|Checked(Share(share))| share);
        Settings {
            reference: self.reference.map(Checked::get),
            solution: self.solution.map(Checked::get),
            has_small: self.small.is_some(),
            limits: Limits::default().with(self.time_limit.map(Checked::get), memory),
            files: NamedFiles {
                input: self.input_file.map(|Checked(FileName(name))| name),
                output: self.output_file.map(|name| name.into_inner().get().0),
                are_optional: false,
            },
            tokens: Tokens {
                tolerance,
                ignore_case: self.ignore_case.is_some_and(|key| key.into_inner().get()),
            },
            checker: self.checker.map(Checked::get),
            checker_style: self.checker_style.map(|style| style.into_inner().get()).unwrap_or_default(),
            validator: self.validator.map(Checked::get),
            generator: self.generator.map(Checked::get),
        }
    }
}

/// The file's text, which errors point into.
struct Toml(String);

impl Toml {
    fn keys(&self) -> Result<Keys, ReadError> {
        let document = toml::Deserializer::parse(&self.0)
            .map_err(|error| ReadError::at(self.place_of(&error), error.message().trim_end()))?;
        serde_path_to_error::deserialize(document).map_err(|error| {
            let key = error.path().iter().next().map(ToString::to_string).unwrap_or_default();
            ReadError::at(self.place_of(error.inner()), reworded(&key, error.inner().message()))
        })
    }

    fn check_together(&self, keys: &Keys) -> Result<(), ReadError> {
        match keys {
            Keys { checker: None, checker_style: Some(style), .. } => {
                Err(self.error("checker-style", style, "there is no `checker`"))
            }
            Keys { checker: Some(_), tolerance: Some(key), .. } => {
                Err(self.error("tolerance", key, NEEDLESS))
            }
            Keys { checker: Some(_), ignore_case: Some(key), .. } if key.get_ref().0 => {
                Err(self.error("ignore-case", key, NEEDLESS))
            }
            Keys { input_file: Some(input), output_file: Some(output), .. }
                if input.0 == output.get_ref().0 =>
            {
                Err(self.error("output-file", output, "this is the input's file too"))
            }
            _ => Ok(()),
        }
    }

    /// `input`, with `small` applied to it.
    fn description(&self, keys: &Keys) -> Result<Option<Description>, ReadError> {
        let mut description = keys.input.as_ref().map(|input| self.compile(input)).transpose()?;
        let Some(small) = &keys.small else { return Ok(description) };
        let error = |message: &str| self.error("small", small, message);
        let described =
            description.as_mut().ok_or_else(|| error("there is no `input` to take names from"))?;
        let Checked(Small(limits)) = small.get_ref();
        for (name, most) in limits {
            described.set_small(name, *most).map_err(|message| error(&message))?;
        }
        Ok(description)
    }

    fn compile(&self, input: &Spanned<Checked<String>>) -> Result<Description, ReadError> {
        let contents = after_opening_quotes(&self.0[input.span().start..]);
        let start = Place::within(&self.0, self.0.len() - contents.len());
        Description::parse(&input.get_ref().0, start)
    }

    fn place_of(&self, error: &toml::de::Error) -> Place {
        Place::within(&self.0, error.span().map_or(0, |span| span.start))
    }

    fn error<T>(&self, key: &str, value: &Spanned<T>, message: impl Display) -> ReadError {
        ReadError::at(Place::within(&self.0, value.span().start), format_args!("`{key}`: {message}"))
    }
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
