//! Names for generated cases.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::problem::{Problem, Stop, Ticket};

/// Names generated cases for good: `v1-42-17n5` is generator version 1, seed 42, case 17, size 5.
/// A sequence of cases is written `v1-42-17n5+20n3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaseId {
    pub version: u32,
    pub seed: u64,
    pub tickets: Vec<Ticket>,
}

impl CaseId {
    pub fn cases<P: Problem>(&self, problem: &P) -> Result<Vec<P::Case>, Stop> {
        let (version, largest) = (problem.generator_version(), problem.max_size());
        if self.version != version {
            return Err(Stop::Trouble(format!(
                "case {self} is not from this generator, which is version {version}"
            )));
        }
        let mut cases = Vec::new();
        for ticket in &self.tickets {
            if !(1..=largest).contains(&ticket.size) {
                return Err(Stop::Trouble(format!(
                    "case {self} is not of this problem: its sizes are 1 to {largest}"
                )));
            }
            ticket.generate(problem, self.seed, &mut cases)?;
        }
        Ok(cases)
    }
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
        let ticket = |text: &str| {
            let (index, size) = text.split_once('n')?;
            Some(Ticket { index: index.parse().ok()?, size: size.parse().ok()? })
        };
        let parse = || {
            let (version, rest) = text.trim().strip_prefix('v')?.split_once('-')?;
            let (seed, tickets) = rest.split_once('-')?;
            let tickets = tickets.split('+').map(ticket).collect::<Option<_>>()?;
            Some(Self { version: version.parse().ok()?, seed: seed.parse().ok()?, tickets })
        };
        parse().ok_or_else(|| format!("`{text}` is not a case id; expected one like v1-42-17n5"))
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
