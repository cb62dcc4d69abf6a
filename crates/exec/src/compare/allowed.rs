//! The tokens that any right output is made of. They can be checked where nothing knows the right output.

use std::ops::RangeInclusive;

use dissent_engine::text::{first_tokens, tokens};

#[derive(Debug, Clone, Default)]
pub struct AllowedTokens {
    /// The rule as the user wrote it.
    pub text: String,
    pub integers: Vec<RangeInclusive<i128>>,
    pub decimals: Vec<RangeInclusive<f64>>,
    pub words: Vec<String>,
    /// Whether a word has to be in the same letter case.
    pub is_case_exact: bool,
}

impl AllowedTokens {
    /// What is wrong with the first token that is not allowed, if there is one.
    pub fn objection(&self, output: &str) -> Option<String> {
        let (at, token) = tokens(output).enumerate().find(|(_, token)| !self.allows(token))?;
        Some(format!(
            "`{}` is token {} of the output, and `output` allows only {}",
            first_tokens(token),
            at + 1,
            self.text
        ))
    }

    fn allows(&self, token: &str) -> bool {
        let is_the_word =
            |word: &String| if self.is_case_exact { word == token } else { word.eq_ignore_ascii_case(token) };
        let is_a_fitting_integer = token
            .parse()
            .is_ok_and(|integer: i128| self.integers.iter().any(|range| range.contains(&integer)));
        let is_a_fitting_decimal =
            token.parse().is_ok_and(|number: f64| self.decimals.iter().any(|range| range.contains(&number)));
        is_a_fitting_integer || is_a_fitting_decimal || self.words.iter().any(is_the_word)
    }
}
