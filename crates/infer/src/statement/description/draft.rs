//! The rules that the facts give each column.

use std::collections::{BTreeMap, BTreeSet};

use super::super::facts::{Certainty, Comparison, Fact, Property, Stated, Subject};
use super::super::layout::{Cases, Column, ColumnId, Layout, RepeatId};
use super::super::passages::{Passages, SentenceId};
use super::super::sentence::nouns::is_a_noun_of_text;
use super::super::sentence::{Sign, Term};
use super::ends::{End, Ends};
use crate::learn::example::is_number;

/// In a draft's terms, the variables are the names of columns and of indexes.
pub struct Draft<'d> {
    pub layout: &'d Layout,
    pub passages: &'d Passages,
    /// The rules of each column.
    pub rules: Vec<Rules>,
    /// The columns in which the rows of a repeat differ.
    pub distinct_rows: BTreeMap<RepeatId, Vec<ColumnId>>,
    /// Conditions on whole columns, each with the last column that it needs.
    pub requirements: Vec<(ColumnId, String)>,
    /// The limits of sums over all the cases.
    pub totals: BTreeSet<String>,
    pub unused: BTreeSet<SentenceId>,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Kind {
    #[default]
    Integer,
    Decimal,
    Text,
}

#[derive(Clone, Default)]
pub struct Rules {
    pub kind: Kind,
    /// The lower and the upper bounds: of a number, of a string's length, or of each digit of an array that is one token.
    pub bounds: Ends<Vec<Term>>,
    /// Whether a decimal cannot be its lower or its upper bound itself.
    pub is_open: Ends<bool>,
    /// Upper bounds that follow from a sum, and are written only for want of any other.
    pub implied_highs: Vec<Term>,
    pub conditions: Vec<Condition>,
    pub decimals: Option<usize>,
    /// The most digits of an integer, where those are told in place of its bound.
    pub digits: Option<Term>,
    pub letters: Option<BTreeSet<char>>,
    pub words: Vec<String>,
    pub is_distinct: bool,
    /// How each value compares with the next.
    pub order: Option<Sign>,
    pub is_balanced: bool,
    /// The letters that a grid has exactly once.
    pub once: String,
    /// Further words of the field's form, such as `prime`.
    pub modifiers: BTreeSet<String>,
    pub graph: Option<GraphPart>,
}

#[derive(Clone, PartialEq)]
pub enum GraphPart {
    /// The whole form of an edge or of an array of parents.
    Form(String),
    /// The second vertex of an edge, which has no field of its own in the description.
    SecondVertex,
}

impl Rules {
    /// Whether there is nothing but bounds and conditions.
    pub fn is_plain(&self) -> bool {
        !self.is_distinct && self.order.is_none() && self.modifiers.is_empty() && self.graph.is_none()
    }

    /// The words that follow the form's range or brackets, each after a space.
    pub fn written_modifiers(&self) -> String {
        let once = (!self.once.is_empty()).then(|| format!("once(\"{}\")", self.once));
        self.modifiers.iter().chain(&once).map(|word| format!(" {word}")).collect()
    }
}

/// At least one of these holds.
pub type Condition = Vec<Comparison>;

impl<'d> Draft<'d> {
    pub fn of(layout: &'d Layout, passages: &'d Passages, facts: &[&Stated]) -> Self {
        let mut draft = Self::new(layout, passages, facts);
        let (hints, facts_of_the_input): (Vec<&Stated>, Vec<&Stated>) =
            facts.iter().partition(|it| it.certainty == Certainty::Hint);
        for Stated { fact, sentence, certainty } in facts_of_the_input {
            if draft.apply(fact, *sentence).is_none() && *certainty == Certainty::Binding {
                draft.unused.insert(*sentence);
            }
        }
        draft.add_graphs(facts);
        draft.add_implied_bounds();
        draft.add_hints(&hints, Self::new(layout, passages, facts));
        draft.add_implied_bounds();
        draft
    }

    /// Fills the gaps from `hinted`, which is an empty draft to try the hints on.
    fn add_hints(&mut self, hints: &[&Stated], mut hinted: Self) {
        for Stated { fact, sentence, .. } in hints {
            let has_distinctness = !self.distinct_rows.is_empty()
                || self.rules.iter().any(|it| it.is_distinct || it.order.is_some_and(Sign::is_strict));
            let is_kept = match fact {
                Fact::Property(_, Property::Distinct) => {
                    has_distinctness || self.apply(fact, *sentence).is_some()
                }
                Fact::Property(_, Property::Order(_)) => {
                    self.rules.iter().any(|it| it.order.is_some()) || self.apply(fact, *sentence).is_some()
                }
                _ => {
                    hinted.apply(fact, *sentence);
                    true
                }
            };
            if !is_kept {
                self.unused.insert(*sentence);
            }
        }
        for (rules, mut hinted) in self.rules.iter_mut().zip(hinted.rules) {
            rules.is_distinct |= hinted.is_distinct;
            rules.letters = rules.letters.take().or(hinted.letters);
            for end in End::BOTH {
                if rules.bounds[end].is_empty() {
                    rules.bounds[end] = std::mem::take(&mut hinted.bounds[end]);
                }
            }
        }
    }

    fn new(layout: &'d Layout, passages: &'d Passages, facts: &[&Stated]) -> Self {
        let rules = layout.columns.iter().map(|column| Rules { kind: kind_of(column), ..Rules::default() });
        let mut draft = Self {
            layout,
            passages,
            rules: rules.collect(),
            distinct_rows: BTreeMap::new(),
            requirements: Vec::new(),
            totals: BTreeSet::new(),
            unused: BTreeSet::new(),
        };
        for stated in facts.iter().filter(|it| it.certainty != Certainty::Hint) {
            let Fact::Property(subject, property) = &stated.fact else { continue };
            for column in draft.named_columns(subject, stated.sentence).unwrap_or_default() {
                if is_said_of_text(subject, property, &layout.columns[column]) {
                    draft.rules[column].kind = Kind::Text;
                }
            }
        }
        draft
    }

    fn apply(&mut self, fact: &Fact, sentence: SentenceId) -> Option<()> {
        match fact {
            Fact::AnyOf(comparisons) => self.add_comparisons(comparisons, sentence),
            Fact::Total { summed, most, is_over_cases } => {
                self.add_total(summed.as_ref(), most, *is_over_cases, sentence)
            }
            Fact::Property(subject, property) => self.add_property(subject, property, sentence),
            Fact::EndOfCases => matches!(self.layout.cases, Cases::Until(_)).then_some(()),
            Fact::Graph(_) => Some(()),
        }
    }

    pub fn column(&self, column: ColumnId) -> &'d Column {
        &self.layout.columns[column]
    }

    pub fn term_of(&self, column: ColumnId) -> Term {
        Term::named(&self.column(column).name)
    }

    pub fn is_text(&self, column: ColumnId) -> bool {
        self.rules[column].kind == Kind::Text
    }
}

fn kind_of(column: &Column) -> Kind {
    let is_padded = |token: &String| token.len() > 1 && token.starts_with('0') && !token.contains('.');
    if column.is_one_token
        || is_a_noun_of_text(&column.field.noun)
        || column.tokens.iter().any(|it| !is_number(it) || is_padded(it))
    {
        Kind::Text
    } else if column.field.noun == "real" || column.tokens.iter().any(|token| token.contains('.')) {
        Kind::Decimal
    } else {
        Kind::Integer
    }
}

/// Whether a property makes a string of a column whose samples look like numbers.
fn is_said_of_text(subject: &Subject, property: &Property, column: &Column) -> bool {
    match property {
        Property::Text | Property::Letters(_) => true,
        Property::OneOf(_) => {
            let depth = column.extents().count() + column.field.suffix.len();
            let is_of_a_letter =
                subject.names.iter().flat_map(Term::variables).any(|it| it.subscripts.len() > depth);
            column.has_long_tokens() && (is_of_a_letter || is_a_noun_of_text(&subject.noun))
        }
        _ => false,
    }
}
