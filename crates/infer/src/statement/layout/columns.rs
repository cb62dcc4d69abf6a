//! A layout with a column for each field, which holds the field's tokens from all the samples.

use super::super::sentence::nouns::is_a_noun_of_text;
use super::super::sentence::{Term, Variable};
use super::reader::read_sample;
use super::{Extent, Field, Line};
use crate::learn::example::integer;

pub type ColumnId = usize;
/// A repeat is known by its first column and its depth.
pub type RepeatId = (ColumnId, usize);

/// A layout with more fields is refused, since some steps compare each with each.
const MOST_COLUMNS: usize = 100;
const KEYWORDS: [&str; 5] = ["repeat", "oneof", "require", "cases", "let"];

/// In a layout's extents, the variables are the names of its columns.
pub struct Layout {
    pub lines: Vec<Line<ColumnId>>,
    pub columns: Vec<Column>,
    pub cases: Cases,
}

#[derive(Clone, PartialEq)]
pub enum Cases {
    Single,
    /// The first line counts independent cases, and the repeat after it is a case.
    Counted,
    /// The lines are a case, which comes again up to this last line, or to the end of the file.
    Until(Option<String>),
}

pub struct Column {
    pub field: Field,
    /// Its name in the description, which no other column has.
    pub name: String,
    /// The first column of its line.
    pub line: ColumnId,
    /// The repeats around it, from the outermost. That of the cases is not among them.
    pub repeats: Vec<(RepeatId, Extent)>,
    pub tokens: Vec<String>,
    /// Whether it is an array of letters that are written as one token.
    pub is_one_token: bool,
    /// The earlier numbers that have been the length of each of its tokens.
    pub possible_lengths: Vec<ColumnId>,
}

impl Layout {
    /// The layout of some lines, if every sample has just those. Lines that count no cases are a single one.
    pub fn fitted(lines: &[Line<Field>], cases: &Cases, samples: &[&str]) -> Option<Self> {
        let counts =
            |count: &[Field], extent: &Extent| matches!(count, [only] if only.variable() == extent.count);
        let has_a_count =
            matches!(lines, [Line::Fields(count), Line::Repeat(extent, _)] if counts(count, extent));
        let cases = if *cases == Cases::Counted && !has_a_count { Cases::Single } else { cases.clone() };
        let mut layout = Self { lines: Vec::new(), columns: Vec::new(), cases };
        layout.lines = layout.numbered(lines, &[])?;
        if layout.cases == Cases::Counted {
            for column in &mut layout.columns[1..] {
                column.repeats.remove(0);
            }
        }
        for sample in samples {
            read_sample(sample, &mut layout)?;
        }
        Some(layout)
    }

    pub fn has_query_forms(&self) -> bool {
        self.lines.iter().any(Line::has_query_forms)
    }

    /// The first column of a case.
    pub fn first_of_a_case(&self) -> ColumnId {
        (self.cases == Cases::Counted).into()
    }

    pub fn column_named(&self, name: &str) -> Option<ColumnId> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// A name that no column has.
    pub fn fresh_name(&self, wanted: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}_{number}", wanted[0]));
        let mut names = wanted.iter().map(|&name| name.to_owned()).chain(numbered);
        names
            .find(|name| self.column_named(name).is_none() && !KEYWORDS.contains(&name.as_str()))
            .unwrap_or_default()
    }

    fn numbered(
        &mut self,
        lines: &[Line<Field>],
        repeats: &[(RepeatId, Extent)],
    ) -> Option<Vec<Line<ColumnId>>> {
        let numbered = |line: &Line<Field>| match line {
            Line::Fields(fields) => self.add(fields, repeats).map(Line::Fields),
            Line::Repeat(extent, rows) => {
                let extent = self.with_names(extent).filter(|_| !rows.is_empty())?;
                let repeats = [repeats, &[((self.columns.len(), repeats.len()), extent.clone())]].concat();
                Some(Line::Repeat(extent, self.numbered(rows, &repeats)?))
            }
            Line::OneOf(branches) => {
                let branch =
                    |(tag, fields): &(String, Vec<Field>)| Some((tag.clone(), self.add(fields, repeats)?));
                branches.iter().map(branch).collect::<Option<_>>().map(Line::OneOf)
            }
        };
        lines.iter().map(numbered).collect()
    }

    fn add(&mut self, fields: &[Field], repeats: &[(RepeatId, Extent)]) -> Option<Vec<ColumnId>> {
        let line = self.columns.len();
        for field in fields {
            let extent =
                field.extent.as_ref().map_or(Some(None), |extent| self.with_names(extent).map(Some))?;
            let stated = format!("{}{}", field.stem, field.suffix);
            self.columns.push(Column {
                field: Field { extent, ..field.clone() },
                name: self.fresh_name(&[if stated.is_empty() {
                    usual_name(field, repeats)
                } else {
                    &stated
                }]),
                line,
                repeats: repeats.to_vec(),
                tokens: Vec::new(),
                is_one_token: false,
                possible_lengths: (0..self.columns.len()).collect(),
            });
        }
        (self.columns.len() <= MOST_COLUMNS).then(|| (line..self.columns.len()).collect())
    }

    fn with_names(&self, extent: &Extent) -> Option<Extent> {
        let meant =
            |variable: &Variable| self.columns.iter().rfind(|column| column.field.is_meant_by(variable));
        let count =
            extent.count.try_mapped(&|variable| meant(variable).map(|column| Term::named(&column.name)))?;
        Some(Extent { count, ..*extent })
    }
}

/// A name for a field that the statement gives none.
fn usual_name(field: &Field, repeats: &[(RepeatId, Extent)]) -> &'static str {
    match field.noun.as_str() {
        _ if field.is_of_letters() && !repeats.is_empty() => "cells",
        noun if is_a_noun_of_text(noun) => "text",
        _ if field.extent.is_some() => "values",
        _ => "value",
    }
}

impl Column {
    /// The extents of the repeats around it, and last its own.
    pub fn extents(&self) -> impl DoubleEndedIterator<Item = &Extent> {
        self.repeats.iter().map(|(_, extent)| extent).chain(&self.field.extent)
    }

    pub fn least_integer(&self) -> Option<i128> {
        self.tokens.iter().filter_map(|token| integer(token)).min()
    }

    pub fn has_long_tokens(&self) -> bool {
        self.tokens.iter().any(|token| token.chars().count() > 1)
    }

    /// Whether a case has several of its values.
    pub fn is_plural(&self) -> bool {
        !self.repeats.is_empty() || (self.field.extent.is_some() && !self.is_one_token)
    }
}
