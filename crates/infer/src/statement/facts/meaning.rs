//! The kinds of phrases, and the facts that each makes of its groups.

use super::super::sentence::pattern::{Found, Outline};
use super::super::sentence::{Part, Relation, Sign, Term};
use super::letters::{alphabet_of, letter_of};
use super::subject::Measure;
use super::{Comparison, Fact, GraphRule, Property, Subject, relations};

#[derive(Clone, Copy)]
pub enum Meaning {
    /// A phrase that limits nothing.
    Nothing,
    /// The most that the variables in `summed` add up to.
    Total,
    EndOfCases,
    /// The variable in `summed` adds up to `value`.
    SumEquals,
    /// The strings in `names` are of one length.
    SameLength,
    /// At least one of the `relations` holds.
    Either,
    /// The equation in `relations` holds for no two rows.
    NoneEqual,
    Graph(&'static [GraphRule]),
    /// The graph is of the `kinds` that are listed, or lacks what is listed.
    GraphKind,
    /// The subject is a string.
    Text,
    /// The subject compares so with `value`, in the `unit` if there is one.
    Bound(Sign),
    /// The subject is from `low` to `high`, or in the interval `range`.
    Between,
    /// The subject has the length `value`.
    Length,
    /// Positive, not negative or not zero, as `sign` says.
    Positive,
    /// The subject is one of `values`.
    Choice,
    /// Even or odd, as `parity` says.
    Parity,
    /// A multiple of `value`.
    Multiple,
    Prime,
    /// At most `value` digits follow the point.
    Decimals,
    NoLeadingZero,
    Distinct,
    DistinctRows,
    NeighboursDiffer,
    /// In the `order`, and perhaps `strictly`.
    Order,
    /// A permutation of the `list`, or from `first` on.
    Permutation,
    /// The alphabet in `letters`, with the `length` and its least, `low`, if those are told.
    Letters,
    /// The first `value` letters of the alphabet in `letters`.
    FirstLetters,
    DistinctLetters,
    Balanced,
    /// Each letter in `values` or `listed` is in a grid exactly once.
    Once,
}

const GRAPH_KINDS: [(&[&str], &[GraphRule]); 6] = [
    (&["simple"], &[GraphRule::NoLoops, GraphRule::NoRepeatedEdges]),
    (&["connected"], &[GraphRule::Connected]),
    (&["directed", "oriented", "one-way", "unidirectional", "dag"], &[GraphRule::Directed]),
    (&["acyclic", "cycle", "forest", "dag"], &[GraphRule::Acyclic]),
    (&["self", "loop"], &[GraphRule::NoLoops]),
    (&["multi", "parallel", "duplicate", "repeated", "double"], &[GraphRule::NoRepeatedEdges]),
];

impl Meaning {
    /// Whether such phrases often explain something else than a field.
    pub fn is_tentative(self) -> bool {
        matches!(self, Self::Length | Self::Permutation | Self::Letters | Self::Text | Self::Positive)
    }

    /// The facts of a phrase, unless it turns out to say something else.
    pub fn facts(self, found: &Found, outline: &Outline, earlier: Option<&Subject>) -> Option<Vec<Fact>> {
        match self {
            Self::Nothing => Some(Vec::new()),
            Self::Total => totals(found),
            Self::EndOfCases => Some(vec![Fact::EndOfCases]),
            Self::SumEquals => {
                let sum = Term::Sum(found.term("summed")?.unlisted().into());
                Some(vec![Fact::AnyOf(vec![Comparison::new(sum, Sign::Equal, found.term("value")?)])])
            }
            Self::SameLength => {
                let lengths =
                    Vec::from_iter(found.terms("names").into_iter().map(|name| Term::Bars(name.into())));
                Some(
                    lengths
                        .windows(2)
                        .map(|pair| {
                            Fact::AnyOf(vec![Comparison::new(pair[0].clone(), Sign::Equal, pair[1].clone())])
                        })
                        .collect(),
                )
            }
            Self::Either => relations::either(&found.relations("relations")),
            Self::NoneEqual => {
                let equation = found.relations("relations").pop().filter(|it| it.is_an_equation())?;
                relations::facts_of(&Relation { comparisons: vec![Sign::Unequal], ..equation.clone() })
            }
            Self::Graph(rules) => Some(rules.iter().copied().map(Fact::Graph).collect()),
            Self::GraphKind => {
                let is_listed =
                    |start: &&str| found.words("kinds").split(' ').any(|word| word.starts_with(start));
                let listed = GRAPH_KINDS.iter().filter(|(starts, _)| starts.iter().any(is_listed));
                Some(listed.flat_map(|(_, rules)| rules.iter().copied().map(Fact::Graph)).collect())
            }
            _ => {
                let subject = Subject::of(found, outline, earlier)?;
                let properties = self.properties(found, &subject)?;
                Some(
                    properties
                        .into_iter()
                        .map(|property| Fact::Property(subject.clone(), property))
                        .collect(),
                )
            }
        }
    }

    fn properties(self, found: &Found, subject: &Subject) -> Option<Vec<Property>> {
        let value = || found.term("value");
        let bound = |sign, term| bound(found, subject, sign, term);
        let property = match self {
            Self::Bound(sign) => bound(sign, value()?)?,
            Self::Between => {
                let ends = match found.term("range") {
                    Some(Term::List(ends)) => *ends,
                    _ => [found.term("low")?, found.term("high")?],
                };
                return [Sign::AtLeast, Sign::AtMost]
                    .into_iter()
                    .zip(ends)
                    .map(|(sign, end)| bound(sign, end))
                    .collect();
            }
            Self::Letters | Self::FirstLetters => return Self::of_letters(found),
            Self::Length => Property::Length(Sign::Equal, value()?),
            Self::Positive if found.words("sign").ends_with("zero") => {
                Property::Bound(Sign::Unequal, Term::Integer(0))
            }
            Self::Positive => Property::Bound(
                if found.words("sign").ends_with("negative") { Sign::AtLeast } else { Sign::Greater },
                Term::Integer(0),
            ),
            Self::Choice if found.words("values").starts_with("zero") => {
                Property::OneOf(vec![Term::Integer(0), Term::Integer(1)])
            }
            Self::Choice => {
                Property::OneOf(outside_brackets(found.parts("values")).filter_map(constant_of).collect())
            }
            Self::Parity => Property::Remainder {
                divisor: Term::Integer(2),
                remainder: (found.words("parity") == "odd").into(),
            },
            Self::Multiple => Property::Remainder { divisor: value()?, remainder: 0 },
            Self::Decimals => Property::Decimals(value()?.constant()?.try_into().ok()?),
            Self::Order => Property::Order(order_of(found)),
            Self::Permutation => Property::Permutation(match found.term("list").or(found.term("first")) {
                Some(Term::List(ends)) => Some(ends[0].constant()?),
                first => first.and_then(|it| it.constant()),
            }),
            Self::Once => {
                // The word "one" stands between the letters, and is no digit.
                let letters =
                    found.parts("values").into_iter().chain(found.parts("listed")).filter_map(|part| {
                        match part {
                            Part::Term(term) => Some(letter_of(&term).map(Property::Once)),
                            _ => None,
                        }
                    });
                return letters.collect();
            }
            Self::Text => Property::Text,
            Self::Prime => Property::Prime,
            Self::NoLeadingZero => Property::NoLeadingZero,
            Self::Distinct => Property::Distinct,
            Self::DistinctRows => Property::DistinctRows,
            Self::DistinctLetters => Property::DistinctLetters,
            Self::NeighboursDiffer => Property::NeighboursDiffer,
            Self::Balanced => Property::Balanced,
            _ => return None,
        };
        Some(vec![property])
    }

    fn of_letters(found: &Found) -> Option<Vec<Property>> {
        let parts = Vec::from_iter(outside_brackets(found.parts("letters")));
        let least = found.term("low").map(|it| Property::Length(Sign::AtLeast, it));
        let is_exact = !found.has("at_most") && least.is_none();
        let length = found
            .term("length")
            .map(|it| Property::Length(if is_exact { Sign::Equal } else { Sign::AtMost }, it));
        let first = found.term("value").map(Property::FirstLetters);
        let distinct = found.has("distinct").then_some(Property::DistinctLetters);
        Some(
            [alphabet_of(&parts).map(Property::Letters), least, length, first, distinct]
                .into_iter()
                .flatten()
                .collect(),
        )
    }
}

fn bound(found: &Found, subject: &Subject, sign: Sign, term: Term) -> Option<Property> {
    match (subject.measure, found.words("unit")) {
        _ if subject.is_missing() && !found.has("unit") => None,
        (Measure::Magnitude, _) => Some(Property::Magnitude(sign, term)),
        (_, unit) if unit.contains("absolute") => Some(Property::Magnitude(sign, term)),
        (Measure::Value, "") => Some(Property::Bound(sign, term)),
        _ => Some(Property::Length(sign, term)),
    }
}

/// "Increasing" is taken to allow no ties, and "ascending" to allow them.
fn order_of(found: &Found) -> Sign {
    let order = found.words("order");
    let is_negated = order.starts_with("non");
    let goes_up = ["increasing", "ascending", "smallest", "lowest"].iter().any(|word| order.ends_with(word))
        != is_negated;
    let is_strict = found.has("strictly") || (!is_negated && order.ends_with("creasing"));
    match (goes_up, is_strict) {
        (true, true) => Sign::Less,
        (true, false) => Sign::AtMost,
        (false, true) => Sign::Greater,
        (false, false) => Sign::AtLeast,
    }
}

fn totals(found: &Found) -> Option<Vec<Fact>> {
    let is_of_lengths = found.words("summed").contains("length");
    // In "over all t test cases", `t` is not summed.
    let parts = found.parts("summed");
    let is_counting = |at: usize| matches!(parts.get(at + 1), Some(Part::Word(word)) if ["test", "cases"].contains(&word.as_str()));
    let term = |(at, part): (usize, &Part)| {
        if let Part::Term(term) = part { (!is_counting(at)).then(|| term.unlisted()) } else { None }
    };
    let unsummed = |term| if let Term::Sum(inner) = term { *inner } else { term };
    let measured = |term: Term| {
        if is_of_lengths && !matches!(term, Term::Bars(_)) { Term::Bars(term.into()) } else { term }
    };
    let mut summed =
        Vec::from_iter(parts.iter().enumerate().filter_map(term).map(unsummed).map(measured).map(Some));
    if summed.is_empty() && is_of_lengths {
        summed.push(None);
    }
    let most = found.term("most")?.plus(-i128::from(found.has("below")));
    let total = |summed| Fact::Total { summed, most: most.clone(), is_over_cases: false };
    (!summed.is_empty()).then(|| summed.into_iter().map(total).collect())
}

/// Leaves out what explains a value, as in "B (a black cell) or W".
fn outside_brackets(parts: Vec<Part>) -> impl Iterator<Item = Part> {
    let mut is_inside = false;
    parts.into_iter().filter(move |part| {
        let was_inside = is_inside;
        is_inside = (is_inside || *part == Part::Word("(".to_owned())) && *part != Part::Word(")".to_owned());
        !was_inside && !is_inside
    })
}

fn constant_of(part: Part) -> Option<Term> {
    match part {
        Part::Term(term) => Some(term),
        Part::Word(word) => {
            ["zero", "one"].iter().position(|it| *it == word).map(|it| Term::Integer(it as i128))
        }
        _ => None,
    }
}
