//! Makes a bound, an order or a condition of a comparison. It belongs to the last of the columns that it mentions.

use std::collections::BTreeSet;

use super::super::facts::Comparison;
use super::super::layout::{Cases, ColumnId};
use super::super::passages::SentenceId;
use super::super::sentence::{Sign, Term, Variable};
use super::draft::{Condition, Draft, Kind};
use super::ends::End;

impl Draft<'_> {
    pub fn add_comparisons(&mut self, comparisons: &[Comparison], sentence: SentenceId) -> Option<()> {
        let comparisons = Vec::from_iter(
            comparisons.iter().filter_map(|it| it.mapped(&|term| Some(self.with_products(term)))),
        );
        let variables = Vec::from_iter(comparisons.iter().flat_map(Comparison::variables));
        match &self.lines_that_share(&variables, sentence)[..] {
            [] => self.add_within(&comparisons, sentence, None),
            lines => lines.iter().try_for_each(|&line| self.add_within(&comparisons, sentence, Some(line))),
        }
    }

    /// Where a name is that of a field in several lines, it means the one in `line`.
    fn add_within(
        &mut self,
        comparisons: &[Comparison],
        sentence: SentenceId,
        line: Option<ColumnId>,
    ) -> Option<()> {
        let meant = comparisons
            .iter()
            .flat_map(Comparison::variables)
            .map(|it| self.columns_meant_within(it, sentence, line));
        let several = meant.filter(|columns| columns.len() > 1).flatten();
        let mut suffixes =
            BTreeSet::from_iter(several.map(|column| self.column(column).field.suffix.as_str()));
        suffixes.extend(suffixes.is_empty().then_some(""));
        suffixes.into_iter().try_for_each(|suffix| {
            if matches!(comparisons, [only] if self.add_as_a_symmetry(only, sentence)) {
                return Some(());
            }
            let (owner, condition) = self.resolved(comparisons, &|variable| {
                let meant = self.columns_meant_within(variable, sentence, line);
                meant
                    .iter()
                    .copied()
                    .rfind(|&column| meant.len() == 1 || self.column(column).field.suffix == suffix)
            })?;
            let is_kept = !self.widens_one_element(owner, &condition);
            if is_kept {
                self.add_condition(owner, condition);
            }
            is_kept.then_some(())
        })
    }

    /// Whether a bound on one element, as in `0 <= a_n`, is outside that on them all, which then cannot be meant for all.
    fn widens_one_element(&self, owner: ColumnId, condition: &[Comparison]) -> bool {
        let [Comparison { left, sign: Sign::AtMost, right }] = condition else { return false };
        let (end, limit, element) =
            if left.constant().is_some() { (End::Low, left, right) } else { (End::High, right, left) };
        let of_all = end.tightest(self.rules[owner].bounds[end].iter().filter_map(Term::constant));
        let is_wider = |(limit, of_all): (i128, i128)| end.tightest([limit, of_all]) != Some(limit);
        element.as_variable().is_some_and(|it| !it.subscripts.is_empty())
            && limit.constant().zip(of_all).is_some_and(is_wider)
    }

    /// Takes `a_{i,j} = a_{j,i}`.
    fn add_as_a_symmetry(
        &mut self,
        Comparison { left, sign, right }: &Comparison,
        sentence: SentenceId,
    ) -> bool {
        let (Some(one), Sign::Equal, Some(other)) = (left.as_variable(), *sign, right.as_variable()) else {
            return false;
        };
        let is_mirrored =
            one != other && one.name == other.name && one.subscripts.iter().eq(other.subscripts.iter().rev());
        let [column] = self.columns_meant(one, sentence)[..] else { return false };
        self.rules[column].modifiers.extend(is_mirrored.then(|| "symmetric".to_owned()));
        is_mirrored
    }

    pub fn add_total(
        &mut self,
        summed: Option<&Term>,
        most: &Term,
        is_over_cases: bool,
        sentence: SentenceId,
    ) -> Option<()> {
        let summed = match (summed, &Vec::from_iter((0..self.rules.len()).filter(|&it| self.is_text(it)))[..])
        {
            (Some(summed), _) => self.in_names(summed, sentence)?,
            (None, &[only]) => Term::Bars(self.term_of(only).into()),
            (None, _) => return None,
        };
        let most = self.in_names(most, sentence)?;
        let columns = self.columns_in(&summed);
        let limit = format!("sum({}) <= {}", self.expression(&summed), self.expression(&most));
        let is_plural = columns.iter().all(|&column| self.column(column).is_plural());
        if self.layout.cases != Cases::Single && (is_over_cases || !is_plural) {
            self.totals.insert(limit);
            if self.layout.cases == Cases::Counted {
                self.rules[0].implied_highs.push(most.clone());
            }
        } else {
            self.requirements.push((
                columns.iter().copied().chain(self.columns_in(&most)).max().filter(|_| is_plural)?,
                limit,
            ));
        }
        for column in columns {
            self.rules[column].implied_highs.push(most.clone());
        }
        Some(())
    }

    /// Adds a condition in terms of the columns' names.
    pub fn add_condition(&mut self, owner: ColumnId, condition: Condition) {
        let own = &self.column(owner).name;
        let is_one_element = |variable: &Variable| variable.name == *own && !variable.subscripts.is_empty();
        match &condition[..] {
            [only] if self.add_as_a_bound(owner, only) => {}
            [_, only] if self.add_as_an_order(owner, only) => {}
            [only] if only.variables().any(is_one_element) || only.has_a_sum() => {
                self.requirements.push((owner, self.condition(&condition)))
            }
            _ => self.rules[owner].conditions.push(condition),
        }
    }

    /// Takes a comparison of each element with the one before it.
    fn add_as_an_order(&mut self, owner: ColumnId, Comparison { left, sign, right }: &Comparison) -> bool {
        let own = &self.column(owner).name;
        let subscripts =
            |term: &Term| term.as_variable().filter(|it| it.name == *own).map(|it| it.subscripts.len());
        self.rules[owner].order = Some(match (subscripts(left), *sign, subscripts(right)) {
            (Some(1), Sign::Less | Sign::AtMost, Some(0)) => *sign,
            (Some(0), Sign::Less, Some(1)) => Sign::Greater,
            (Some(0), Sign::AtMost, Some(1)) => Sign::AtLeast,
            _ => return false,
        });
        true
    }

    fn add_as_a_bound(&mut self, owner: ColumnId, Comparison { left, sign, right }: &Comparison) -> bool {
        let itself = self.term_of(owner);
        let bars = Term::Bars(itself.clone().into());
        let measured =
            if self.is_text(owner) && !self.column(owner).is_one_token { bars.clone() } else { itself };
        let is_outside = |term: &Term| !self.columns_in(term).contains(&owner);
        let offset = |term: &Term| {
            Some(term.clone().without_constant())
                .filter(|(rest, _)| rest.as_ref() == Some(&measured))
                .map(|it| -it.1)
        };
        let bounds = match (offset(left), *sign, offset(right)) {
            (_, Sign::Unequal, _) => return false,
            (None, Sign::Equal, None) if self.column(owner).is_one_token => return *left == bars,
            (Some(offset), Sign::Equal, _) if is_outside(right) => {
                vec![(End::Low, right, offset), (End::High, right, offset)]
            }
            (_, Sign::Equal, Some(offset)) if is_outside(left) => {
                vec![(End::Low, left, offset), (End::High, left, offset)]
            }
            (Some(offset), _, _) if is_outside(right) => vec![(End::High, right, offset)],
            (_, _, Some(offset)) if is_outside(left) => vec![(End::Low, left, offset)],
            (_, Sign::Less | Sign::AtMost, _) if *left == bars && is_outside(right) => {
                self.add_bound(owner, End::Low, right.clone().negated(), *sign == Sign::Less);
                vec![(End::High, right, 0)]
            }
            _ => return false,
        };
        for (end, term, offset) in bounds {
            self.add_bound(
                owner,
                end,
                if offset == 0 { term.clone() } else { term.clone().plus(offset) },
                *sign == Sign::Less,
            );
        }
        true
    }

    pub fn add_bound(&mut self, column: ColumnId, end: End, term: Term, is_strict: bool) {
        let rules = &mut self.rules[column];
        let is_shifted = is_strict && rules.kind != Kind::Decimal;
        rules.is_open[end] |= is_strict;
        rules.bounds[end].push(if is_shifted { term.plus(end.inward()) } else { term });
    }
}
