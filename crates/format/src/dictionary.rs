//! The dictionary: the constants and the quoted words in programs, whatever their language.

use std::collections::BTreeSet;

use dissent_engine::text::scaled;

/// Smaller numbers come up all the time anyway.
const LEAST: i128 = 3;
const LONGEST_WORD: usize = 60;
const DEEPEST: usize = 8;
/// The operators, from the loosest to the tightest.
const OPERATORS: [&[&str]; 4] = [&["<<"], &["+", "-"], &["*"], &["**", "^"]];

#[derive(Default)]
pub struct Dictionary {
    /// The constants, sorted and without their signs.
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
}

impl Dictionary {
    pub fn in_sources(sources: &[String]) -> Self {
        let mut numbers = BTreeSet::new();
        let mut words = BTreeSet::new();
        for line in sources.iter().flat_map(|source| source.lines()) {
            numbers.extend(constants_in(line).into_iter().map(i128::abs));
            words.extend(quoted_in(line).flat_map(|text| text.split(' ').chain([text])).map(String::from));
        }
        numbers.retain(|&number| LEAST <= number && number <= u64::MAX.into());
        words.retain(|word| (1..=LONGEST_WORD).contains(&word.len()));
        Self { numbers: numbers.into_iter().collect(), words: words.into_iter().collect() }
    }
}

/// What stands between two quotes of a kind.
fn quoted_in(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let (quote, rest) = line[line.find(['"', '\''])?..].split_at(1);
            let closed = rest.split_once(quote);
            line = closed.map_or(rest, |(_, after)| after);
            if let Some((text, _)) = closed {
                return Some(text);
            }
        }
    })
}

/// Each number, and the value of each run of arithmetic on numbers alone.
fn constants_in(line: &str) -> Vec<i128> {
    let mut scan = Scan { rest: line, found: Vec::new(), depth: 0 };
    while let Some(start) = scan.rest.chars().next() {
        let before = scan.rest;
        if !(start.is_ascii_digit() || start == '(') || scan.operation(0).is_none() {
            let name = before.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(before.len());
            scan.rest = &before[name.max(start.len_utf8())..];
        }
    }
    scan.found
}

struct Scan<'a> {
    rest: &'a str,
    found: Vec<i128>,
    depth: usize,
}

impl Scan<'_> {
    /// The value of the longest expression that starts here.
    fn operation(&mut self, level: usize) -> Option<i128> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.operation(level + 1)?;
        loop {
            let before = self.rest;
            let operator = operators.iter().find(|operator| self.accept(operator));
            match operator.and_then(|operator| applied(operator, left, self.operation(level + 1)?)) {
                Some(result) => left = result,
                None => {
                    self.rest = before;
                    self.found.push(left);
                    return Some(left);
                }
            }
        }
    }

    fn operand(&mut self) -> Option<i128> {
        if self.depth < DEEPEST && self.accept("(") {
            self.depth += 1;
            let inner = self.operation(0);
            self.depth -= 1;
            return inner.filter(|_| self.accept(")"));
        }
        let text = self.rest.trim_start();
        let length =
            text.find(|c: char| !c.is_ascii_alphanumeric() && !"_'.".contains(c)).unwrap_or(text.len());
        // Two points make a range in some languages.
        let written = text[..length].split("..").next()?;
        self.rest = &text[written.len()..];
        let number = literal(&written.replace(['_', '\''], "").to_ascii_lowercase())?;
        self.found.push(number);
        Some(number)
    }

    fn accept(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }
}

/// `1000`, `1e9`, `0x3f`, with any suffix for its type.
fn literal(written: &str) -> Option<i128> {
    if let Some(hexadecimal) = written.strip_prefix("0x") {
        return i128::from_str_radix(hexadecimal.split(['u', 'l', 'i']).next()?, 16).ok();
    }
    let number = written.split(|c: char| c.is_ascii_alphabetic() && c != 'e').next()?;
    number.starts_with(|c: char| c.is_ascii_digit()).then(|| scaled(number.trim_end_matches('.'), 0))?
}

fn applied(operator: &str, a: i128, b: i128) -> Option<i128> {
    match operator {
        "<<" => a.checked_mul(2i128.checked_pow(b.try_into().ok()?)?),
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        _ => a.checked_pow(b.try_into().ok()?),
    }
    .filter(|&result| result != i128::MIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dictionary(source: &str) -> Dictionary {
        Dictionary::in_sources(&[source.to_owned()])
    }

    #[test]
    fn constants_are_worked_out() {
        let source = "M = 10**9 + 7\nint a17[1 << 20], b = (1LL<<30) - 1 + n, c = (int)2e5+5;\n0x3f, 998'244'353u, 4..77_i64";
        let expected = [
            4,
            5,
            7,
            9,
            10,
            20,
            30,
            63,
            77,
            200_000,
            200_005,
            1 << 20,
            998_244_353,
            1_000_000_000,
            1_000_000_007,
        ];
        assert_eq!(dictionary(source).numbers, [&expected[..], &[(1 << 30) - 1, 1 << 30]].concat());
    }

    #[test]
    fn quoted_words_are_found() {
        assert_eq!(
            dictionary("s.count(\"otto\") + f('a', \"no way\") # it's").words,
            ["a", "no", "no way", "otto", "way"]
        );
    }
}
