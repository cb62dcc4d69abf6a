//! Where an input came from.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::space::CaseId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// A generated input. The id has one index for each case.
    Generated(CaseId),
    /// An entry of the corpus. If it is on disk, its label is its path. A finding is not the user's own file.
    Stored { label: String, is_on_disk: bool, is_a_finding: bool },
    /// A limit file, with the name of what it has most of, and of any hard shape.
    LimitFile(String),
    /// An input that was made from the description, by the search that the label names.
    Edited(Cow<'static, str>),
    /// A user's file, or whatever else the label says.
    Given(String),
}

impl Origin {
    /// The origin of the cases at these positions.
    pub fn select(&self, positions: &[usize]) -> Self {
        let Self::Generated(id) = self else { return self.clone() };
        let case_indexes = positions.iter().map(|&at| id.case_indexes[at]).collect();
        Self::Generated(CaseId { case_indexes, ..*id })
    }

    /// The id that makes the input again.
    pub fn case_id(&self) -> Option<CaseId> {
        let Self::Generated(id) = self else { return None };
        let mut id = Some(id.clone()).filter(|_| !self.uses_dictionary())?;
        // A user's generator makes several cases from one call, and they stand side by side.
        id.case_indexes.dedup();
        Some(id)
    }

    /// The name of a place, for an input that no id names.
    pub fn source(&self) -> Option<String> {
        match self {
            Self::Generated(_) => {
                self.uses_dictionary().then(|| "a case with constants from the source code".to_owned())
            }
            Self::LimitFile(name) => Some(format!("the input at the limits with {name}")),
            Self::Edited(label) => Some(label.to_string()),
            Self::Stored { label, .. } | Self::Given(label) => Some(label.clone()),
        }
    }

    /// Whether the input was made here, and not given by a user who says that it is legal.
    pub fn is_made_here(&self) -> bool {
        matches!(self, Self::Generated(_) | Self::LimitFile(_) | Self::Edited(_))
    }

    fn uses_dictionary(&self) -> bool {
        matches!(self, Self::Generated(id) if id.case_indexes.iter().any(|case_index| case_index.uses_dictionary))
    }

    pub fn is_stored(&self) -> bool {
        matches!(self, Self::Stored { .. })
    }

    /// Whether a search may have made the input from the description, or shrinking in an earlier run.
    pub fn may_be_edited(&self) -> bool {
        matches!(self, Self::Edited(_) | Self::Stored { is_a_finding: true, .. })
    }

    /// The file of the corpus that holds the input.
    pub fn stored_path(&self) -> Option<&str> {
        match self {
            Self::Stored { label, is_on_disk: true, .. } => Some(label),
            _ => None,
        }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.case_id() {
            Some(id) => id.fmt(f),
            None => f.write_str(&self.source().unwrap_or_default()),
        }
    }
}
