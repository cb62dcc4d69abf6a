//! Names for generated cases.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Space, Ticket};
use crate::work::Halt;

/// Names generated cases: `v1-42-17n5` is generator version 1, seed 42, case 17, size 5.
/// A sequence of cases is written `v1-42-17n5+20n3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaseId {
    pub version: u32,
    pub seed: u64,
    pub tickets: Vec<Ticket>,
}

impl CaseId {
    pub fn new(space: &impl Space, seed: u64, tickets: Vec<Ticket>) -> Self {
        Self { version: space.generator().version(), seed, tickets }
    }

    pub fn cases<S: Space>(&self, space: &S) -> Result<Vec<S::Case>, Halt> {
        let (version, largest) = (space.generator().version(), space.max_size());
        let refusal = |why: String| Err(Halt::error(format!("case {self} is not {why}")));
        if self.version != version {
            return refusal(format!(
                "from this generator, which is version {version}. The input that it named is in the corpus: \
                 use `replay`, or give the saved file to `shrink`"
            ));
        }
        let mut cases = Vec::new();
        for ticket in &self.tickets {
            if !(1..=largest).contains(&ticket.size) {
                return refusal(format!("of this problem: its sizes are 1 to {largest}"));
            }
            space.generate_at(*ticket, self.seed, &mut cases)?;
        }
        Ok(cases)
    }

    fn parse(text: &str) -> Option<Self> {
        let (version, rest) = text.strip_prefix('v')?.split_once('-')?;
        let (seed, tickets) = rest.split_once('-')?;
        let tickets = tickets.split('+').map(parse_ticket).collect::<Option<_>>()?;
        Some(Self { version: version.parse().ok()?, seed: seed.parse().ok()?, tickets })
    }
}

fn parse_ticket(text: &str) -> Option<Ticket> {
    let (index, size) = text.split_once('n')?;
    Some(Ticket::new(index.parse().ok()?, size.parse().ok()?))
}

impl Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tickets: Vec<_> =
            self.tickets.iter().map(|ticket| format!("{}n{}", ticket.index, ticket.size)).collect();
        write!(f, "v{}-{}-{}", self.version, self.seed, tickets.join("+"))
    }
}

impl FromStr for CaseId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text.trim())
            .ok_or_else(|| format!("`{text}` is not a case id; expected one like v1-42-17n5"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_read_back() {
        for text in ["v1-42-17n5", "v2-18446744073709551615-9n100+3n1"] {
            assert_eq!(text.parse::<CaseId>().unwrap().to_string(), text);
        }
        assert!(
            ["", "42", "v1-42", "v1-42-", "v1-42-7", "v1-42-7n5+"]
                .iter()
                .all(|t| t.parse::<CaseId>().is_err())
        );
    }
}
