//! Names as a statement would have them.

use std::collections::BTreeMap;

use super::super::tables::ColumnId;

#[derive(Clone, Copy)]
pub enum NameKind {
    Count,
    Number,
    Left,
    Right,
    Array,
    Permutation,
    String,
    Edge,
    Grid,
    Index,
}

#[derive(Default)]
pub struct Names {
    given: BTreeMap<ColumnId, String>,
    taken: Vec<String>,
}

impl NameKind {
    fn customary(self) -> &'static [&'static str] {
        match self {
            Self::Count => &["n", "m", "k", "q"],
            Self::Number => &["x", "y", "z", "w", "v"],
            Self::Left => &["l"],
            Self::Right => &["r"],
            Self::Array => &["a", "b", "c", "d"],
            Self::Permutation => &["p"],
            Self::String => &["s"],
            Self::Edge => &["e"],
            Self::Grid => &["g"],
            Self::Index => &["i", "j"],
        }
    }
}

impl Names {
    pub fn of(&self, column: ColumnId) -> Option<&str> {
        self.given.get(&column).map(String::as_str)
    }

    /// Names a column. A column that has a name keeps it.
    pub fn give(&mut self, column: ColumnId, kind: NameKind) -> String {
        let name = self.of(column).map(String::from).unwrap_or_else(|| self.fresh(kind));
        self.given.insert(column, name.clone());
        name
    }

    pub fn fresh(&mut self, kind: NameKind) -> String {
        let customary = kind.customary();
        let numbered = (2..self.taken.len() + 3).map(|number| format!("{}{number}", customary[0]));
        let mut all = customary.iter().map(|&name| name.to_owned()).chain(numbered);
        let name = all.find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }
}
