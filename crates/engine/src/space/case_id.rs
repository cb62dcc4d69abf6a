//! Names for generated cases.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{CaseIndex, Space};
use crate::work::FatalError;

/// Names generated cases: `v1-42-17n5` is generator version 1, seed 42, case 17, size 5.
/// A sequence of cases is written `v1-42-17n5+20n3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaseId {
    pub version: u32,
    pub seed: u64,
    pub case_indexes: Vec<CaseIndex>,
}

impl CaseId {
    pub fn new(space: &impl Space, seed: u64, case_indexes: Vec<CaseIndex>) -> Self {
        Self { version: space.generator().version(), seed, case_indexes }
    }

    pub fn cases<S: Space>(&self, space: &S) -> Result<Vec<S::Case>, FatalError> {
        let version = space.generator().version();
        let largest = space.max_size();
        let refusal = |why: String| Err(FatalError::new(format!("case {self} is not {why}")));
        if self.version != version {
            return refusal(format!(
                "from this generator, which is version {version}. The input that it named is in the corpus: \
                 use `replay`, or give the saved file to `shrink`"
            ));
        }
        let mut cases = Vec::new();
        for case_index in &self.case_indexes {
            if !(1..=largest).contains(&case_index.size) {
                return refusal(format!("of this problem: its sizes are 1 to {largest}"));
            }
            space.generate_at(*case_index, self.seed, &mut cases)?;
        }
        Ok(cases)
    }

    fn parse(text: &str) -> Option<Self> {
        let (version, rest) = text.strip_prefix('v')?.split_once('-')?;
        let (seed, case_indexes) = rest.split_once('-')?;
        let case_indexes = case_indexes.split('+').map(parse_case_index).collect::<Option<_>>()?;
        Some(Self { version: version.parse().ok()?, seed: seed.parse().ok()?, case_indexes })
    }
}

fn parse_case_index(text: &str) -> Option<CaseIndex> {
    let (index, size) = text.split_once('n')?;
    Some(CaseIndex::new(index.parse().ok()?, size.parse().ok()?))
}

impl Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let case_indexes: Vec<_> = self
            .case_indexes
            .iter()
            .map(|case_index| format!("{}n{}", case_index.index, case_index.size))
            .collect();
        write!(f, "v{}-{}-{}", self.version, self.seed, case_indexes.join("+"))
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
