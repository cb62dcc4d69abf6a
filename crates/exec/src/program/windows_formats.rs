//! `%I64d`, which is a `long long` to `printf` and `scanf` on a judge that runs Windows.
//!
//! glibc takes it for an `int` in a field of width 64. So a source that has it is built from a copy with `%lld`.

use std::fs;
use std::path::{Path, PathBuf};

use dissent_engine::text::about;

use super::cache;

const WINDOWS_LENGTH: &[u8] = b"I64";
const STANDARD_LENGTH: &[u8] = b"ll";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The copy to build in place of `source`, if it needs one. Messages and debug information still name the original.
pub fn standard_copy_of(source: &Path) -> Result<Option<PathBuf>, String> {
    let text = fs::read(source).map_err(about(source))?;
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text);
    let standard = with_standard_lengths(text);
    let Some(name) = source.file_name().filter(|_| standard != text) else { return Ok(None) };
    let original = source.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
    let copy = [format!("#line 1 \"{original}\"\n").as_bytes(), &standard].concat();
    let folder = cache::made(&copy, |folder| fs::write(folder.join(name), &copy).map_err(about(folder)))?;
    Ok(Some(folder.join(name)))
}

fn with_standard_lengths(mut text: &[u8]) -> Vec<u8> {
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
        String::from_utf8(super::with_standard_lengths(text.as_bytes())).unwrap()
    }

    #[test]
    fn only_conversions_are_changed() {
        assert_eq!(standard(r#""%I64d%*I64u %-020I64X" "%" "I64d""#), r#""%lld%*llu %-020llX" "%" "lld""#);
        let others = r#"typedef long long I64; I64 x = y % I64d + y%I64(3); puts("I64");"#;
        assert_eq!(standard(others), others);
    }
}
