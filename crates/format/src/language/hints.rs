//! For a line that was pasted from a statement, the spelling that works.

use dissent_engine::text::{Place, ReadError};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// What a statement writes, and how the language spells it. Longer texts come first.
const RESPELLINGS: [(&str, &str); 19] = [
    ("\\cdot", "*"),
    ("\\times", "*"),
    ("\\leq", "<="),
    ("\\le", "<="),
    ("...", ".."),
    ("**", "^"),
    ("x10", "*10"),
    (" x 10", " * 10"),
    ("…", ".."),
    ("·", "*"),
    ("⋅", "*"),
    ("×", "*"),
    ("∗", "*"),
    ("−", "-"),
    ("–", "-"),
    ("≤", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≠", "!="),
];

/// Adds a hint to an error. `text` is the description, which begins at `start`.
pub fn added_to(error: ReadError, text: &str, start: Place) -> ReadError {
    let row = error.place().line.saturating_sub(start.line) as usize;
    let line = text.lines().nth(row).unwrap_or_default();
    let code = line.split('#').next().unwrap_or_default().trim();
    let respelled = respelled(code);
    if respelled == code {
        return error;
    }
    ReadError::at(error.place(), format_args!("{}; write `{respelled}`", error.message()))
}

/// The line in the language's spelling. What is within quotes stays as it is.
fn respelled(line: &str) -> String {
    let parts = line
        .split('"')
        .enumerate()
        .map(|(at, part)| if at % 2 == 0 { in_ascii(part) } else { part.to_owned() });
    let line = parts.collect::<Vec<_>>().join("\"");
    let part = |part: &str| match as_range(part.trim_start()) {
        Some(range) => format!("{}{range}", &part[..part.len() - part.trim_start().len()]),
        None => part.to_owned(),
    };
    line.split(';').map(part).collect::<Vec<_>>().join(";")
}

fn in_ascii(arithmetic: &str) -> String {
    let mut arithmetic = without_braces(&arithmetic.replace('$', ""));
    for (pasted, plain) in RESPELLINGS {
        arithmetic = arithmetic.replace(pasted, plain);
    }
    without_separators(&with_carets(&arithmetic))
}

/// `10^{5}` as `10^5`, and `repeat n { a: 1..9 }` as `repeat n; a: 1..9; end`.
fn without_braces(line: &str) -> String {
    let mut plain = String::new();
    // For each brace that is open, whether it has begun a block.
    let mut open = Vec::new();
    for part in line.split_inclusive(['{', '}']) {
        let text = part.trim_end_matches(['{', '}']);
        let opens_a_block = part.ends_with('{') && text.contains("repeat") && !text.ends_with(['^', '_']);
        if part.ends_with('{') {
            open.push(opens_a_block);
        }
        let closes_a_block = part.ends_with('}') && open.pop() == Some(true);
        plain.push_str(if plain.ends_with("; ") { text.trim_start() } else { text });
        if opens_a_block || closes_a_block {
            plain.truncate(plain.trim_end().len());
            plain.push_str(if opens_a_block { "; " } else { "; end" });
        }
    }
    plain
}

/// `10⁵` as `10^5`.
fn with_carets(line: &str) -> String {
    let mut plain = String::new();
    let mut is_raised = false;
    for c in line.chars() {
        match SUPERSCRIPTS.chars().position(|raised| raised == c) {
            Some(digit) if is_raised => plain += &digit.to_string(),
            Some(digit) => plain += &format!("^{digit}"),
            None => plain.push(c),
        }
        is_raised = SUPERSCRIPTS.contains(c);
    }
    plain
}

/// `200,000` and `200 000` as `200000`.
fn without_separators(line: &str) -> String {
    let separates_thousands = |at: usize, c: char| {
        let follows_a_digit = line[..at].ends_with(|c: char| c.is_ascii_digit());
        let digits_after = line[at + c.len_utf8()..].chars().take_while(char::is_ascii_digit).count();
        (c == ',' || c == '\'' || c.is_whitespace()) && follows_a_digit && digits_after == 3
    };
    line.char_indices().filter(|&(at, c)| !separates_thousands(at, c)).map(|(_, c)| c).collect()
}

/// `1 <= n <= 9` as `n: 1..9`.
fn as_range(line: &str) -> Option<String> {
    if line.starts_with("require") || line.starts_with("cases") {
        return None;
    }
    let bounds = line.split_once(':').map_or(line, |(_, bounds)| bounds);
    let [low, name, high] = bounds.split("<=").map(str::trim).collect::<Vec<_>>()[..] else { return None };
    let is_a_name = name.starts_with(char::is_alphabetic) && !name.contains([' ', ',']);
    is_a_name.then(|| format!("{name}: {low}..{high}"))
}

#[cfg(test)]
mod tests {
    use super::respelled;

    #[test]
    fn pasted_limits_are_respelled() {
        let pasted = [
            "n: 1..2·10⁵",
            "n: 1..2 \\cdot 10^{5}",
            "n: −5…5",
            "n: 1..1,000,000, k: 1..9",
            "1 ≤ n ≤ 200 000",
        ];
        let plain = ["n: 1..2*10^5", "n: 1..2 * 10^5", "n: -5..5", "n: 1..1000000, k: 1..9", "n: 1..200000"];
        assert_eq!(pasted.map(respelled), plain);
        for block in ["repeat 3 { a: 1..10^{9} }", "repeat 3{a: 1..10^9}"] {
            assert_eq!(respelled(block), "repeat 3; a: 1..10^9; end");
        }
    }
}
