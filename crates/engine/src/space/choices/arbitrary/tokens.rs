//! A `Debug` text as words, values and punctuation.

use std::ops::Range;

use crate::text::debug_tokens;

#[derive(PartialEq)]
pub struct Tokens(Vec<String>);

impl Tokens {
    pub fn of(text: &str) -> Self {
        Self(debug_tokens(text).map(String::from).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, at: usize) -> &str {
        self.0.get(at).map_or("", String::as_str)
    }

    pub fn count(&self, token: &str, within: Range<usize>) -> usize {
        within.filter(|&at| self.get(at) == token).count()
    }

    pub fn holds(&self, token: &str) -> bool {
        self.count(token, 0..self.0.len()) > 0
    }

    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        (0..self.0.len().max(other.0.len())).find(|&at| self.get(at) != other.get(at))
    }

    pub fn differs_only_in_values(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&String, &String)| a == b || (is_value(a) && is_value(b));
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_alike)
    }

    /// What stands here in the place of something in `other`.
    pub fn instead_of(&self, other: &Self) -> String {
        let start = self.first_difference(other).unwrap_or(self.0.len());
        let own = &self.0[start..];
        let others = &other.0[start..];
        let common_end = own.iter().rev().zip(others.iter().rev()).take_while(|(a, b)| a == b).count();
        own[..own.len() - common_end].concat()
    }

    /// The fields of the variant whose name is at `name`.
    pub fn fields_of(&self, name: usize) -> Range<usize> {
        if !self.get(name).starts_with(char::is_alphabetic) || !["(", "{"].contains(&self.get(name + 1)) {
            return name..name;
        }
        let mut depth = 0;
        let is_closed = |&at: &usize| {
            depth += i32::from("([{".contains(self.get(at))) - i32::from(")]}".contains(self.get(at)));
            depth == 0
        };
        name + 1..(name + 1..self.0.len()).find(is_closed).unwrap_or(self.0.len())
    }
}

fn is_value(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit() || "-'\"".contains(c)) || ["NaN", "inf"].contains(&token)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_one_token() {
        let tokens = Tokens::of(r#"Put { key: -1.5e-7, at: 0..3, name: "a\" \\", mark: '\'' }"#);
        let values: Vec<&String> = tokens.0.iter().filter(|token| is_value(token)).collect();
        assert_eq!(values, ["-1.5e-7", "0", "3", r#""a\" \\""#, r"'\''"]);
        assert_eq!(tokens.fields_of(0), 1..tokens.0.len() - 1);
    }
}
