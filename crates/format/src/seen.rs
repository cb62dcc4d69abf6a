//! A guessed description together with a narrower one, which goes nowhere beyond the examples.

use dissent_engine::space::{CaseIndex, SeenRanges, Space, read_all, write_all};
use dissent_engine::text::{Place, tokens};

use crate::{Case, Described};

impl Described {
    pub fn with_seen_ranges(self, seen: Option<Self>) -> Self {
        Self { seen: seen.map(Box::new), ..self }
    }

    /// The least and the greatest value that each variable has in some cases, if it has any.
    pub fn ranges_in(&self, cases: &[Case]) -> Vec<Option<(i128, i128)>> {
        let mut ranges = vec![None; self.description.variables.len()];
        for (variable, values) in cases.iter().flat_map(|case| case.streams().enumerate()) {
            for value in values {
                let (least, most) = ranges[variable].unwrap_or((value, value));
                ranges[variable] = Some((least.min(value), most.max(value)));
            }
        }
        ranges
    }

    /// Why this description does not take an input, if it does not. It is never shown, so its lines are not named.
    pub fn why_rejected(&self, input: &str) -> Option<String> {
        let error = read_all(self, input.as_bytes()).err()?;
        let Place { line, column } = error.place();
        Some(match error.message().strip_prefix("expected ").and_then(|rest| rest.rsplit_once(", found ")) {
            Some((seen, found)) => {
                let rule =
                    seen.strip_prefix('`').and_then(|rest| rest.split_once("` ")).map(|(_, rule)| rule);
                let seen = rule.map_or(seen.to_owned(), |rule| match rule.strip_prefix("to be ") {
                    Some(value) => format!("only {value}"),
                    None => format!("only values {rule}"),
                });
                let before = input
                    .lines()
                    .nth(line as usize - 1)
                    .unwrap_or_default()
                    .chars()
                    .take(column as usize - 1);
                let place = match tokens(&String::from_iter(before)).count() {
                    0 => String::new(),
                    earlier => format!(" as value {}", earlier + 1),
                };
                format!("its line {line} has {found}{place}, where the examples have {seen}")
            }
            None => {
                let complaint = error.message().split(" (line ").next().unwrap_or_default();
                format!("its line {line} breaks a rule that they all keep: {complaint}")
            }
        })
    }
}

impl SeenRanges<Case> for Described {
    fn beyond(&self, input: &str) -> Option<String> {
        let seen = &**self.seen.as_ref()?;
        let reason = seen.why_rejected(input)?;
        Some(seen.beyond(input).unwrap_or(reason))
    }

    /// The two descriptions need not agree on what a case is, so the input passes between them as text.
    fn input_within(&self, index: CaseIndex, seed: u64) -> Option<Vec<Case>> {
        let seen = &**self.seen.as_ref()?;
        let mut cases = Vec::new();
        seen.generate_at(index, seed, &mut cases).ok()?;
        Some(read_all(self, write_all(seen, &cases).as_bytes()).unwrap_or_default())
    }
}
