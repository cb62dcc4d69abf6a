//! `%I64d`, which is a `long long` to `printf` and `scanf` on a judge that runs Windows.
//!
//! glibc takes it for an `int` in a field of width 64. So a program that has it is compiled again with `%lld`.

use std::fs;
use std::path::Path;

const WINDOWS_LENGTH: &[u8] = b"I64";
const STANDARD_LENGTH: &[u8] = b"ll";

/// Whether any of these files has such a format. An object file has those that the program takes from its headers.
pub fn are_in_any(files: &[&Path]) -> bool {
    files.iter().flat_map(fs::read).any(|contents| made_standard(&contents) != contents)
}

pub fn made_standard(mut text: &[u8]) -> Vec<u8> {
    let mut standard = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        match text.strip_prefix(WINDOWS_LENGTH).filter(|after| is_a_conversion(&standard, after)) {
            Some(after) => {
                standard.extend(STANDARD_LENGTH);
                text = after;
            }
            None => {
                standard.push(*first);
                text = rest;
            }
        }
    }
    standard
}

/// Whether a length between these texts is part of a conversion such as `%-20I64d`, or of a macro's `"I64d"`.
fn is_a_conversion(before: &[u8], after: &[u8]) -> bool {
    let start = before.iter().rev().find(|byte| !b"-+#0123456789.*".contains(byte));
    let is_a_literal = before.ends_with(b"\"") && after.get(1) == Some(&b'"');
    after.first().is_some_and(|letter| b"diuoxX".contains(letter)) && (start == Some(&b'%') || is_a_literal)
}

#[cfg(test)]
mod tests {
    fn standard(text: &str) -> String {
        String::from_utf8(super::made_standard(text.as_bytes())).unwrap()
    }

    #[test]
    fn only_conversions_are_changed() {
        assert_eq!(standard(r#""%I64d%*I64u %-020I64X" "%" "I64d""#), r#""%lld%*llu %-020llX" "%" "lld""#);
        let others = r#"typedef long long I64; I64 x = y % I64d + y%I64(3); puts("I64");"#;
        assert_eq!(standard(others), others);
    }
}
