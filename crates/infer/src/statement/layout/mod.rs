//! Which lines an input has, and which fields they hold.
//!
//! A format block, a list of queries, the sentences and the samples each propose some lines. The first proposal that
//! the samples fit is taken.

mod block;
mod columns;
mod cues;
mod prose;
mod queries;
mod reader;
mod samples;

pub use columns::{Cases, Column, ColumnId, Layout, RepeatId};

use super::passages::{Passages, Section, SentenceId};
use super::sentence::nouns::is_a_noun_of_letters;
use super::sentence::pattern::{Outline, Phrase};
use super::sentence::{Term, Variable};

/// `F` is a field, or the number of its column.
#[derive(Clone)]
pub enum Line<F> {
    Fields(Vec<F>),
    Repeat(Extent, Vec<Line<F>>),
    /// One of several lines, each with the token that it begins with.
    OneOf(Vec<(String, Vec<F>)>),
}

/// How many rows or elements there are, and the index of the first.
#[derive(Clone, PartialEq)]
pub struct Extent {
    pub count: Term,
    pub first: i128,
}

#[derive(Clone, Default)]
pub struct Field {
    /// The statement's name, which is empty if it gives none.
    pub stem: String,
    /// The subscript that is part of the name, as in `x_1 y_1 x_2 y_2`.
    pub suffix: String,
    /// The extent of an array.
    pub extent: Option<Extent>,
    /// What the statement calls it, such as "string".
    pub noun: String,
    /// The sentence that introduces it.
    pub sentence: Option<SentenceId>,
}

/// A layout, and whether the statement and the samples agree on all of it.
pub fn layout_of(passages: &Passages, samples: &[&str]) -> Option<(Layout, bool)> {
    let cases = cases_of(passages, samples);
    let fitted = |lines: &[Line<Field>]| Layout::fitted(lines, &cases, samples);
    let told = prose::lines(passages, cases == Cases::Counted);
    let proposals =
        [block::lines(&passages.blocks), told.clone(), told.as_deref().map(prose::with_one_on_each_line)];
    let first_that_fits = |proposals: &[Option<Vec<Line<Field>>>]| {
        Some((proposals.iter().flatten().find_map(|lines| fitted(lines))?, !samples.is_empty()))
    };
    let with_queries = || queries::layout(passages, told.as_ref().filter(|_| !samples.is_empty())?, fitted);
    let (of_a_block, of_sentences) = proposals.split_at(1);
    if let Some(found) =
        first_that_fits(of_a_block).or_else(with_queries).or_else(|| first_that_fits(of_sentences))
    {
        return Some(found);
    }
    let told = proposals.iter().flatten().next().map_or(&[][..], Vec::as_slice);
    let named =
        block::fields(&passages.blocks).filter(|_| proposals[0].is_none()).unwrap_or_else(|| fields_of(told));
    let (lines, has_all_names) = samples::lines(samples, named)?;
    let layout =
        Layout::fitted(&lines, if cases == Cases::Counted { &cases } else { &Cases::Single }, samples)?;
    // A few samples may fit a count such as `2 * t` by chance.
    let is_plausible = |count: &Term| count.as_variable().is_some() || counts_of(told).contains(count);
    let is_sure = has_all_names && layout.cases == cases && counts_of(&lines).iter().all(is_plausible);
    Some((layout, is_sure))
}

/// The numbers of rows and of elements in some lines.
fn counts_of(lines: &[Line<Field>]) -> Vec<Term> {
    let of_rows = lines.iter().flat_map(|line| match line {
        Line::Repeat(extent, rows) => [vec![extent.count.clone()], counts_of(rows)].concat(),
        _ => Vec::new(),
    });
    of_rows.chain(fields_of(lines).into_iter().filter_map(|field| Some(field.extent?.count))).collect()
}

/// How the sentences say that an input's cases come. A terminator is taken from the samples.
fn cases_of(passages: &Passages, samples: &[&str]) -> Cases {
    let says = |pattern: &str| {
        let phrase = Phrase::new(pattern);
        passages.within(Section::Input).any(|(_, sentence)| Outline::of(sentence).has(&phrase))
    };
    let last_line =
        || Some(Vec::from_iter(samples.first()?.trim_end().lines().last()?.split_whitespace()).join(" "));
    let is_counted = says("number of (?:input )?{cases} ");
    if !is_counted && says("{end_of_file} ") {
        Cases::Until(None)
    } else if let Some(line) = last_line().filter(|_| !is_counted && says("{terminator} ")) {
        Cases::Until(Some(line))
    } else if is_counted || says("(?:multiple|several) {cases} |(?:each|every) (?:test case|testcase|case) ")
    {
        Cases::Counted
    } else {
        Cases::Single
    }
}

pub fn fields_of<F: Clone>(lines: &[Line<F>]) -> Vec<F> {
    let of_one = |line: &Line<F>| match line {
        Line::Fields(fields) => fields.clone(),
        Line::Repeat(_, lines) => fields_of(lines),
        Line::OneOf(branches) => branches.iter().flat_map(|(_, fields)| fields.clone()).collect(),
    };
    lines.iter().flat_map(of_one).collect()
}

impl<F> Line<F> {
    fn has_query_forms(&self) -> bool {
        match self {
            Self::Fields(_) => false,
            Self::Repeat(_, lines) => lines.iter().any(Self::has_query_forms),
            Self::OneOf(_) => true,
        }
    }
}

impl Extent {
    fn of(count: Term) -> Self {
        Self { count, first: 1 }
    }

    /// The extent from one element to another, by the subscript in which they differ.
    fn between(first: &Variable, last: &Variable) -> Option<Self> {
        let subscripts = match (&first.subscripts[..], last.subscripts.len()) {
            // `a_{11}` has two subscripts where `a_{1n}` has.
            (&[Term::Integer(both @ 0..100)], 2) => vec![Term::Integer(both / 10), Term::Integer(both % 10)],
            _ => first.subscripts.clone(),
        };
        let (start, end) = subscripts.iter().zip(&last.subscripts).find(|(start, end)| start != end)?;
        let first = start.constant()?;
        Some(Self { count: end.clone().plus(1i128.checked_sub(first)?), first })
    }

    pub fn last(&self) -> Term {
        self.count.clone().plus(self.first - 1)
    }
}

impl Field {
    fn named(variable: &Variable) -> Self {
        Self { stem: variable.name.clone(), suffix: variable.suffix(), ..Self::default() }
    }

    /// The array that a list such as `a_1, ..., a_n` shows.
    fn listed(ends: &[Term; 2]) -> Option<Self> {
        let (first, last) = (ends[0].as_variable()?, ends[1].as_variable()?);
        let extent = Extent::between(first, last).filter(|_| first.name == last.name)?;
        Some(Self { stem: first.name.clone(), extent: Some(extent), ..Self::default() })
    }

    pub fn is_of_letters(&self) -> bool {
        is_a_noun_of_letters(&self.noun)
    }

    fn variable(&self) -> Term {
        let subscripts = Vec::from_iter((!self.suffix.is_empty()).then(|| Term::named(&self.suffix)));
        Term::Variable(Variable { name: self.stem.clone(), subscripts })
    }

    /// Whether a variable of the statement can mean this field. `x_i` means both `x_1` and `x_2`.
    pub fn is_meant_by(&self, variable: &Variable) -> bool {
        self.stem == variable.name && (self.suffix.is_empty() || self.suffix.ends_with(&variable.suffix()))
    }
}
