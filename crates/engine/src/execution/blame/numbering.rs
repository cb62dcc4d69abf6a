//! Outputs that depend on a case's place in the file: `Case #3:`, a heading, a line between cases.

use crate::text::tokens;

/// Whether `together` is the outputs of the cases `alone`, apart from numbering and headings.
pub fn explains(together: &str, alone: &[String]) -> bool {
    let mut together: Vec<&str> = tokens(together).collect();
    let mut alone: Vec<Vec<&str>> = alone.iter().map(|output| tokens(output).collect()).collect();
    let is_bare = alone.iter().flatten().all(|token| token.parse::<f64>().is_ok())
        && alone.iter().all(|case| case.len() < 2);
    if together.len() != alone.iter().map(Vec::len).sum::<usize>() {
        let recurring = recurring_words(&together, &alone);
        together.retain(|token| !recurring.contains(token));
        alone.iter_mut().for_each(|case| case.retain(|token| !recurring.contains(token)));
    }
    let mut together = together.into_iter();
    for (earlier_cases, case) in alone.iter().enumerate() {
        for &token in case {
            match together.next() {
                Some(found) if found == token || (!is_bare && is_renumbered(token, found, earlier_cases)) => {
                }
                _ => return false,
            }
        }
    }
    together.next().is_none()
}

/// The words that may be part of a heading: tokens without digits that every case prints when run alone, or that none
/// does.
fn recurring_words<'t>(together: &[&'t str], alone: &[Vec<&'t str>]) -> Vec<&'t str> {
    let cases_with = |token: &str| alone.iter().filter(|case| case.contains(&token)).count();
    let mut words: Vec<&str> =
        together.iter().copied().filter(|token| !token.contains(|c: char| c.is_ascii_digit())).collect();
    words.sort_unstable();
    words.dedup();
    words.retain(|token| [0, alone.len()].contains(&cases_with(token)));
    words
}

/// Whether a token that has the first case's number, 0 or 1, has moved on by `steps`.
fn is_renumbered(alone: &str, together: &str, steps: usize) -> bool {
    match (split_number(alone), split_number(together)) {
        (Some((before, first @ 0..=1, after)), Some(found)) => found == (before, first + steps, after),
        _ => false,
    }
}

fn split_number(token: &str) -> Option<(&str, usize, &str)> {
    let (before, rest) = token.split_at(token.find(|c: char| c.is_ascii_digit())?);
    let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some((before, digits.parse().ok()?, after))
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_and_frames_are_explained_and_answers_are_not() {
        let explains = |(together, first, second): (&str, &str, &str)| {
            super::explains(together, &[first.into(), second.into()])
        };
        let placed = [
            ("Case #1: 5 Case #2: 7", "Case #1: 5", "Case #1: 7"),
            ("01. YES 02. NO", "01. YES", "01. NO"),
            ("5 --- 7", "5", "7"),
            ("OUTPUT 5 7 END", "OUTPUT 5 END", "OUTPUT 7 END"),
        ];
        let leaked = [
            ("1 2", "1", "1"),
            ("Case #1: 5 Case #2: 12", "Case #1: 5", "Case #1: 7"),
            ("YES YES", "YES", "NO"),
            ("5 5 7", "5", "7"),
        ];
        assert_eq!(placed.map(explains), [true; 4]);
        assert_eq!(leaked.map(explains), [false; 4]);
    }
}
