//! The examples' values, sorted by an outline: a column for each field, and a table for each repeat and array.

mod fill;
mod tags;

use std::ops::Range;

use super::formula::Formula;

pub type TableId = usize;
pub type ColumnId = usize;

/// The root table has a row for each example.
pub const ROOT: TableId = 0;
/// A bound or a length uses only this many of the latest numbers.
pub const MOST_IN_SIGHT: usize = 10;

pub struct Tables<'a> {
    pub tables: Vec<Table>,
    /// The columns, in the order of the input.
    pub columns: Vec<Column<'a>>,
}

pub struct Table {
    pub parent: Option<TableId>,
    /// For each row, the row of the parent that it is within.
    pub owners: Vec<usize>,
    /// The table's size. The root and a line of a `oneof` have none.
    pub size: Option<Size>,
    pub index: Option<ColumnId>,
    pub is_array: bool,
}

#[derive(Clone, Copy)]
pub enum Size {
    Of(Formula<ColumnId>),
    Fixed(usize),
}

pub struct Column<'a> {
    pub table: TableId,
    pub role: Role,
    /// One value for each row of its table.
    pub values: Values<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Written,
    /// A size that has to be measured.
    Unwritten,
    Index,
    LengthOf(ColumnId),
}

pub enum Values<'a> {
    Integers(Vec<i128>),
    /// Tokens, with the formula that gives their lengths, if any.
    Tokens(Vec<&'a str>, Option<Formula<ColumnId>>),
    Lines(Vec<&'a str>),
}

/// A line of the description.
pub enum Entry<'a> {
    Line(Vec<Cell<'a>>),
    Repeat(TableId, Vec<Entry<'a>>),
    OneOf(Vec<Vec<Cell<'a>>>),
    Let(ColumnId),
    /// The line that ends the rows before it.
    Terminator(String),
}

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Single(ColumnId),
    /// The column is alone in its table.
    Array(ColumnId),
    Tag(&'a str),
}

impl<'a> Tables<'a> {
    /// A column's integers. The slice is empty for other values.
    pub fn integers(&self, column: ColumnId) -> &[i128] {
        if let Values::Integers(values) = &self.columns[column].values { values } else { &[] }
    }

    pub fn table_of(&self, column: ColumnId) -> TableId {
        self.columns[column].table
    }

    pub fn row_count(&self, table: TableId) -> usize {
        self.tables[table].owners.len()
    }

    /// The tables from this one to the root.
    pub fn ancestry(&self, table: TableId) -> impl Iterator<Item = TableId> {
        std::iter::successors(Some(table), |&table| self.tables[table].parent)
    }

    /// The row of `outer` that a row of `table` is within.
    pub fn owner(&self, mut table: TableId, mut row: usize, outer: TableId) -> usize {
        while let Some(parent) = self.tables[table].parent.filter(|_| table != outer) {
            row = self.tables[table].owners[row];
            table = parent;
        }
        row
    }

    /// A formula's value, as a row of `table` sees it.
    pub fn value(&self, formula: &Formula<ColumnId>, table: TableId, row: usize) -> Option<i128> {
        formula
            .value(|column| self.integers(column).get(self.owner(table, row, self.table_of(column))).copied())
    }

    /// The rows of a table, parted by their owners.
    pub fn runs(&self, table: TableId) -> Vec<Range<usize>> {
        let mut start = 0;
        let next_run = |owners: &[usize]| {
            start += owners.len();
            start - owners.len()..start
        };
        self.tables[table].owners.chunk_by(|a, b| a == b).map(next_run).collect()
    }

    /// The numbers before `column` that a field of `table` can refer to.
    pub fn in_sight(&self, table: TableId, column: ColumnId) -> Vec<ColumnId> {
        let is_in_sight = |&earlier: &ColumnId| {
            !self.integers(earlier).is_empty() && self.ancestry(table).any(|it| it == self.table_of(earlier))
        };
        let mut latest: Vec<ColumnId> = (0..column).rev().filter(is_in_sight).take(MOST_IN_SIGHT).collect();
        latest.reverse();
        latest
    }

    /// The sizes of all tables and strings.
    pub fn sizes(&self) -> impl Iterator<Item = Formula<ColumnId>> {
        let of_tables = self.tables.iter().filter_map(|table| table.size?.formula());
        let of_strings = self.columns.iter().filter_map(|column| match column.values {
            Values::Tokens(_, length) => length,
            _ => None,
        });
        of_tables.chain(of_strings)
    }

    /// How many things a column sizes.
    pub fn uses(&self, column: ColumnId) -> usize {
        self.sizes().filter(|size| size.terms.contains(&column)).count()
    }

    pub fn is_count(&self, column: ColumnId) -> bool {
        self.uses(column) > 0 || matches!(self.columns[column].role, Role::LengthOf(_))
    }

    /// Whether a column comes once in an example, or once in each of its cases.
    pub fn is_header(&self, column: ColumnId) -> bool {
        let table = self.table_of(column);
        let has_sizes = |other: &Table| other.parent == Some(table) && other.size.is_some();
        table == ROOT || self.tables.iter().any(has_sizes)
    }
}

impl Size {
    pub fn formula(self) -> Option<Formula<ColumnId>> {
        if let Self::Of(formula) = self { Some(formula) } else { None }
    }
}

impl Cell<'_> {
    pub fn single(self) -> Option<ColumnId> {
        if let Self::Single(column) = self { Some(column) } else { None }
    }
}
