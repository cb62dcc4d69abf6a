//! Which columns a variable or a phrase's subject means.

use std::collections::BTreeSet;

use super::super::facts::{Property, Subject};
use super::super::layout::{Column, ColumnId};
use super::super::passages::SentenceId;
use super::super::sentence::nouns::{is_a_noun_of_text, singular};
use super::super::sentence::{Operator, Part, Term, Variable};
use super::draft::{Draft, Kind};

const MOST_FACTORS: usize = 3;
/// These words, and all shorter ones, may stand in any sentence, and so do not tell which line another one speaks of.
const COMMON_WORDS: &str = "each every next following follow first second third last line contain integer number value that this \
    these those which with from there their they them then have does input given test case guaranteed distinct different \
    space separated space-separated single than most least also where same";
const SHORTEST_TELLING_WORD: usize = 4;
const INDEXES: [[&str; 2]; 3] = [["i", "index"], ["j", "inner"], ["k", "innermost"]];

impl Draft<'_> {
    /// The columns that a variable means. There are several for `x_i` where the fields are `x_1` and `x_2`.
    pub fn columns_meant(&self, variable: &Variable, sentence: SentenceId) -> Vec<ColumnId> {
        let all = || 0..self.layout.columns.len();
        let field = |column: ColumnId| &self.column(column).field;
        let mut meant = Vec::from_iter(all().filter(|&it| field(it).is_meant_by(variable)));

        let has_elements = |column: &ColumnId| {
            self.column(*column).extents().count() > 0 || !field(*column).suffix.is_empty()
        };
        if !variable.subscripts.is_empty() && meant.iter().any(has_elements) {
            meant.retain(has_elements);
        }
        // A name that is used twice means what it was last introduced as.
        let introduced = meant.iter().filter_map(|&it| field(it).sentence);
        let latest = introduced.clone().filter(|&it| it <= sentence).max().or(introduced.min());
        let is_outdated = |column: ColumnId| {
            field(column).sentence != latest
                && meant.iter().any(|&it| it != column && field(it).suffix == field(column).suffix)
        };
        meant.iter().copied().filter(|&column| !is_outdated(column)).collect()
    }

    /// Those of the columns that a variable means which are in `line`, if any are.
    pub fn columns_meant_within(
        &self,
        variable: &Variable,
        sentence: SentenceId,
        line: Option<ColumnId>,
    ) -> Vec<ColumnId> {
        let mut meant = self.columns_meant(variable, sentence);
        let is_within = |column: &ColumnId| Some(self.column(*column).line) == line;
        if meant.iter().any(is_within) {
            meant.retain(is_within);
        }
        meant
    }

    /// The lines that each have their own fields for some variables, as the forms of queries do.
    pub fn lines_that_share(&self, variables: &[&Variable], sentence: SentenceId) -> Vec<ColumnId> {
        let meant = Vec::from_iter(variables.iter().map(|it| {
            Vec::from_iter(self.columns_meant(it, sentence).into_iter().map(|column| self.column(column)))
        }));
        let are_namesakes =
            |one: &Column, other: &Column| one.line != other.line && one.field.suffix == other.field.suffix;
        let mut lines = BTreeSet::new();
        for columns in &meant {
            lines.extend(
                columns
                    .iter()
                    .filter(|one| columns.iter().any(|other| are_namesakes(one, other)))
                    .map(|it| it.line),
            );
        }
        // A comparison says nothing of a form that lacks one of its fields.
        let lacks = |line: ColumnId, columns: &[&Column]| {
            !columns.is_empty() && columns.iter().all(|it| it.line != line && !it.repeats.is_empty())
        };
        Vec::from_iter(lines.into_iter().filter(|&line| !meant.iter().any(|columns| lacks(line, columns))))
    }

    /// A term with `nm` as the product of `n` and `m`, where no column has that name.
    pub fn with_products(&self, term: &Term) -> Term {
        let is_a_stem = |name: &str| self.layout.columns.iter().any(|column| column.field.stem == name);
        term.mapped(&|variable| {
            let factors = || variable.name.chars().map(String::from);
            let is_a_product = variable.subscripts.is_empty()
                && variable.name.len() <= MOST_FACTORS
                && !is_a_stem(&variable.name)
                && factors().all(|it| is_a_stem(&it));
            let product = factors()
                .filter(|_| is_a_product)
                .map(|it| Term::named(&it))
                .reduce(|left, right| Term::operation(Operator::Times, left, right));
            product.unwrap_or_else(|| Term::Variable(variable.clone()))
        })
    }

    /// The name of the index of the repeats or the arrays at some depth.
    pub fn index_name(&self, depth: usize) -> String {
        self.layout.fresh_name(&INDEXES[depth.min(INDEXES.len() - 1)])
    }

    /// The columns that a subject names, if each of its variables has some.
    pub fn named_columns(&self, subject: &Subject, sentence: SentenceId) -> Option<Vec<ColumnId>> {
        let variables = subject.names.iter().flat_map(Term::variables);
        let meant = variables
            .map(|variable| Some(self.columns_meant(variable, sentence)).filter(|it| !it.is_empty()));
        let mut columns = meant.collect::<Option<Vec<_>>>()?.concat();
        columns.sort_unstable();
        columns.dedup();
        Some(columns)
    }

    /// The columns that a subject without names means: those that suit it, of the sentence that it speaks of.
    pub fn implied_columns(
        &self,
        subject: &Subject,
        property: &Property,
        sentence: SentenceId,
    ) -> Vec<ColumnId> {
        let noun = subject.singular_noun();
        let is_plural = |column: ColumnId| self.column(column).is_plural();
        let suits = |&column: &ColumnId| match property {
            Property::Letters(_)
            | Property::FirstLetters(_)
            | Property::DistinctLetters
            | Property::Balanced
            | Property::Once(_)
            | Property::Text => self.is_text(column),
            Property::Decimals(_) => self.rules[column].kind == Kind::Decimal,
            _ if is_a_noun_of_text(noun) && !self.is_text(column) => false,
            _ if ["integer", "number", "coordinate"].contains(&noun) && self.is_text(column) => false,
            Property::Distinct
            | Property::DistinctRows
            | Property::NeighboursDiffer
            | Property::Order(_)
            | Property::Permutation(_) => is_plural(column),
            _ => true,
        };
        let mut columns = Vec::from_iter((0..self.layout.columns.len()).filter(suits));
        if subject.is_of_several_arrays() {
            columns.retain(|&column| self.column(column).field.extent.is_some());
            return columns;
        }
        let introduced = |column: ColumnId| self.column(column).field.sentence.filter(|&it| it <= sentence);
        let introductions = BTreeSet::from_iter(columns.iter().filter_map(|&column| introduced(column)));
        let meant = self.introduction_meant(&introductions, sentence);
        if meant.is_none() && !introductions.is_empty() {
            return Vec::new();
        }
        // A permutation that an earlier line holds is told of there.
        let is_too_early =
            matches!(property, Property::Permutation(_)) && noun == "permutation" && meant != Some(sentence);
        columns.retain(|&column| introduced(column) == meant && !is_too_early);
        if matches!(property, Property::Length(..)) && columns.iter().any(|&column| self.is_text(column)) {
            columns.retain(|&column| self.is_text(column));
        }
        if columns.iter().any(|&column| is_plural(column)) {
            columns.retain(|&column| is_plural(column));
        }
        columns
    }

    /// The one of some sentences that a later one speaks of: that with which it shares the most words, as "shop" in "The
    /// shops are distinct", or the latest if it shares none. A tie leaves it open.
    fn introduction_meant(
        &self,
        introductions: &BTreeSet<SentenceId>,
        sentence: SentenceId,
    ) -> Option<SentenceId> {
        let words = self.telling_words(sentence);
        let shared = |&other: &SentenceId| self.telling_words(other).intersection(&words).count();
        let most = introductions.iter().map(shared).max()?;
        if most == 0 || introductions.contains(&sentence) {
            return introductions.last().copied();
        }
        let mut best = introductions.iter().copied().filter(|other| shared(other) == most);
        best.next().filter(|_| best.next().is_none())
    }

    fn telling_words(&self, sentence: SentenceId) -> BTreeSet<&str> {
        let is_common = |word: &str| COMMON_WORDS.split(' ').any(|common| singular(common) == word);
        let words = self.passages.sentences[sentence].1.parts.iter().filter_map(|part| match part {
            Part::Word(word) if word.len() >= SHORTEST_TELLING_WORD => Some(singular(word)),
            _ => None,
        });
        words.filter(|word| !is_common(word)).collect()
    }
}
