//! Chains of comparisons, such as `1 <= l, r <= n`, and where one ends and the next begins.

use super::term::Term;
use super::{Part, Sign};

#[derive(Debug, Clone, PartialEq)]
pub struct Relation {
    /// The terms on each side. Each is compared with all those of the next side.
    pub sides: Vec<Vec<Term>>,
    pub comparisons: Vec<Sign>,
    /// Whether it stands in brackets of its own, as limits do and explanations do not.
    pub is_bracketed: bool,
}

impl Relation {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.sides.iter().flatten()
    }

    pub fn is_an_equation(&self) -> bool {
        self.comparisons == [Sign::Equal]
    }

    /// The variables and the lists that it sets limits for.
    pub fn subjects(&self) -> Vec<Term> {
        let sides = self.without_dots().map_or(Vec::new(), |(relation, _)| relation.sides);
        sides.into_iter().flatten().filter(is_a_subject).collect()
    }

    /// The relation with `a_1 < a_2 < ... < a_n` as one list, and that list with its order.
    pub fn without_dots(&self) -> Option<(Self, Option<(Term, Sign)>)> {
        let Some(dots) = self.sides.iter().position(|side| side[..] == [Term::Dots]) else {
            return Some((self.clone(), None));
        };
        let name = |side: usize| self.sides.get(side)?.first()?.as_variable().map(|it| &it.name);
        let own = Some(name(dots + 1)?);
        let first = (0..dots).rev().take_while(|&side| name(side) == own).last()?;
        let last = (dots + 1..).take_while(|&side| name(side) == own).last()?;
        let list = Term::List(Box::new([first, last].map(|side| self.sides[side][0].clone())));
        let mut relation = self.clone();
        relation.sides.splice(first..=last, [vec![list.clone()]]);
        let signs = Vec::from_iter(relation.comparisons.drain(first..last));
        signs
            .iter()
            .all(|sign| *sign == signs[0] && sign.is_an_order())
            .then_some((relation, Some((list, signs[0]))))
    }

    /// Whether it only says which elements are meant, as `1 <= i <= n` and `i != j` do.
    pub fn is_of_indexes(&self) -> bool {
        let variables = Vec::from_iter(self.terms().flat_map(Term::variables));
        (self.runs_through_a_list() || variables.iter().any(|variable| variable.is_an_index()))
            && variables.iter().all(|it| it.subscripts.is_empty())
    }

    /// Whether it restricts a rule to certain indexes, as `j = i + 1` does.
    pub fn picks_some_elements(&self) -> bool {
        self.is_of_indexes() && self.is_an_equation() && !self.runs_through_a_list()
    }

    fn runs_through_a_list(&self) -> bool {
        self.is_an_equation() && matches!(self.sides[1][..], [Term::List(_)])
    }
}

/// Joins the terms and the comparisons among some parts into relations.
pub fn with_relations(parts: &[Part]) -> Vec<Part> {
    let mut joined = Vec::new();
    let mut at = 0;
    while at < parts.len() {
        let (part, length) = relation_at(&parts[at..])
            .map_or((parts[at].clone(), 1), |(it, length)| (Part::Relation(it), length));
        joined.push(part);
        at += length;
    }
    joined
}

fn relation_at(parts: &[Part]) -> Option<(Relation, usize)> {
    let first = terms_at(parts);
    // In `n, 1 <= n`, the relation begins after the comma.
    let is_whole = first.len() == 1 || first.iter().all(is_a_subject);
    let mut length = (2 * first.len()).checked_sub(1).filter(|_| is_whole)?;
    let mut relation = Relation { sides: vec![first], comparisons: Vec::new(), is_bracketed: false };
    while let Some(&Part::Comparison(comparison)) = parts.get(length) {
        let mut side = terms_at(&parts[length + 1..]);
        if side.is_empty() {
            break;
        }
        relation.comparisons.push(comparison);
        side.truncate(terms_of_a_side(&relation, &side, &parts[length + 2 * side.len()..]));
        length += 2 * side.len();
        relation.sides.push(side);
    }
    (!relation.comparisons.is_empty()).then_some((relation, length))
}

/// The terms at the start of some parts, with commas between them.
fn terms_at(parts: &[Part]) -> Vec<Term> {
    let mut terms = Vec::new();
    for pair in parts.chunks(2) {
        let Part::Term(term) = &pair[0] else { break };
        terms.push(term.clone());
        let is_a_choice = matches!(&parts[2 * terms.len() - 1..], [Part::Word(or), Part::Term(next), rest @ ..]
            if or == "or" && next.variables().is_empty() && !matches!(rest.first(), Some(Part::Comparison(_))));
        if pair.get(1) != Some(&Part::Mark(",")) && !is_a_choice {
            break;
        }
    }
    terms
}

/// How many of the terms after a relation's latest comparison belong to it. The others begin another, or are prose.
fn terms_of_a_side(relation: &Relation, terms: &[Term], rest: &[Part]) -> usize {
    let goes_on = matches!(rest.first(), Some(Part::Comparison(_)));
    let is_constant = |term: &Term| term.variables().is_empty();

    let starts_with_a_limit = relation.sides[0].iter().all(|term| is_constant(term) || term.is_negated());
    let is_plain = |term: &Term| term.as_variable().is_some_and(|it| it.subscripts.is_empty());
    let ends_with_a_constant = matches!(rest, [Part::Comparison(Sign::Less | Sign::AtMost), Part::Term(last), ..] if is_constant(last));
    let are_all = match relation.comparisons[..] {
        [Sign::Equal] if !goes_on => terms.iter().all(is_constant),
        _ if !terms.iter().all(is_a_subject) => false,
        [_] => starts_with_a_limit,
        // In `1 <= k <= n, m <= 100`, both `n` and `m` are at most 100.
        _ => {
            ends_with_a_constant
                && terms.iter().all(is_plain)
                && relation.sides[1..].iter().flatten().all(is_plain)
        }
    };
    let is_set_apart = |term: &Term| relation.terms().any(|earlier| earlier == term);
    if are_all && !terms[1..].iter().any(is_set_apart) { terms.len() } else { 1 }
}

/// Whether a term is something that a statement sets limits for.
fn is_a_subject(term: &Term) -> bool {
    matches!(term, Term::Variable(_) | Term::Bars(_) | Term::List(_))
}
