//! `a[i]`, `sum(a)`, `min(a)`, `max(a)`, `len(s)` and `count(s, "a")`: questions about a variable's many values.

use super::cases::WHERE_A_TOTAL_GOES;
use super::expr::Op;
use super::lexer::{Class, Token};
use super::parser::{Parsed, Parser};
use super::{Expr, Id, Interval, Known, MOST_VALUES, Variable, applied, letters_of};

/// The values that a variable takes during one pass through a repeat, or the letters of one string.
#[derive(PartialEq)]
pub struct List {
    pub of: Id,
    /// The repeat's index, or the string's length.
    pub owner: Id,
    /// How many values it will have, if that follows from what comes before it.
    pub length: Option<Expr>,
    /// For `count`, the values that are counted. Each is worth 1, and all others 0.
    pub counted: Option<Vec<i128>>,
    pub is_indexed: bool,
}

impl List {
    #[inline]
    pub fn worth(&self, value: i128) -> i128 {
        self.counted.as_ref().map_or(value, |counted| counted.contains(&value).into())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub list: usize,
    pub kind: QueryKind,
    /// The variable that the answer depends on.
    pub about: Id,
    /// No answer lies outside this.
    pub range: Interval,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum QueryKind {
    Length,
    Sum,
    Least,
    Greatest,
    Element(Expr),
}

impl Query {
    pub fn answer(&self, known: &Known) -> Option<i128> {
        let tally = known.tally(self.list);
        match &self.kind {
            QueryKind::Length => Some(tally.length as i128),
            QueryKind::Sum => Some(tally.sum),
            QueryKind::Least => (tally.length > 0).then_some(tally.least),
            QueryKind::Greatest => (tally.length > 0).then_some(tally.greatest),
            QueryKind::Element(index) => known.element(self.list, index.value(known)?),
        }
    }
}

impl<'a> Parser<'a> {
    /// What follows `name`, if that begins a question about a list.
    pub fn query(&mut self, name: Token) -> Option<Parsed<Expr>> {
        if self.accept("[") {
            return Some(
                self.named(name).and_then(|id| self.numeric(id, name)).and_then(|id| self.at(id, name)),
            );
        }
        let parse = match name.text {
            _ if !self.sees(0, "(") => return None,
            "len" => Self::length,
            "count" => Self::count,
            "sum" => |parser: &mut Self| parser.fold(QueryKind::Sum),
            "min" if self.sees_a_list() => |parser: &mut Self| parser.fold(QueryKind::Least),
            "max" if self.sees_a_list() => |parser: &mut Self| parser.fold(QueryKind::Greatest),
            _ => return None,
        };
        self.next();
        Some(parse(self).and_then(|query| self.expect(")").map(|()| query)))
    }

    /// `min` and `max` also take plain numbers.
    fn sees_a_list(&self) -> bool {
        let is_many = |name: &Token| self.named(*name).is_ok_and(|id| self.finished_owner(id).is_some());
        match self.ahead() {
            [_, len, open, name, close, end, ..] if (len.text, open.text) == ("len", "(") => {
                (close.text, end.text) == (")", ")") && is_many(name)
            }
            [_, name, close, ..] => close.text == ")" && is_many(name),
            _ => false,
        }
    }

    /// Reads a sum, minimum or maximum of numbers, or of the lengths of strings.
    fn fold(&mut self, kind: QueryKind) -> Parsed<Expr> {
        let is_of_lengths = self.sees(0, "len") && self.sees(1, "(");
        if is_of_lengths {
            self.next();
            self.next();
        }
        let name = self.take(Class::Name, "the name of an array")?;
        let id = self.named(name)?;
        let id = if is_of_lengths {
            self.expect(")").and(self.string(id, name))?
        } else {
            self.numeric(id, name)?
        };
        let owner = self.finished_owner(id).ok_or_else(|| match not_a_list(name) {
            error if self.has_cases && self.variables[id].comes_once() => {
                name.error(format_args!("{}; {WHERE_A_TOTAL_GOES}", error.message()))
            }
            error => error,
        })?;
        let may_be_empty =
            self.list(id, owner).length.is_none_or(|length| length.range(&self.variables).low <= 0);
        if kind != QueryKind::Sum && may_be_empty && !self.line_has(&["or", "||"]) {
            let warning = format!(
                "`{}` may have no values, and such inputs are left out; `or` can allow them",
                name.text
            );
            self.warnings.push(name.error(warning));
        }
        let each = self.variables[id].range;
        let range =
            if kind == QueryKind::Sum { applied(Op::Multiply, each, self.lengths(id, owner)) } else { each };
        Ok(self.kind(self.list(id, owner), kind, id, range))
    }

    /// Reads the length of a string, of one string in an array, or of an array.
    fn length(&mut self) -> Parsed<Expr> {
        let name = self.take(Class::Name, "the name of a string or an array")?;
        let id = self.named(name)?;
        if self.accept("[") {
            return self.string(id, name).and_then(|id| self.at(id, name));
        }
        match self.finished_owner(id) {
            Some(owner) => {
                Ok(self.kind(self.list(id, owner), QueryKind::Length, owner, self.lengths(id, owner)))
            }
            None => self.string(id, name).map(Expr::Name),
        }
    }

    /// Reads a count of the letters, in one string or in many, that are among those given.
    fn count(&mut self) -> Parsed<Expr> {
        let name = self.take(Class::Name, "the name of a string")?;
        let length = self.string(self.named(name)?, name)?;
        let letters = letters_of(length);
        self.expect(",")?;
        let counted = self.places_in(&self.variables[letters].alphabet.clone())?;
        let owner = self.finished_owner(length).unwrap_or(length);
        let strings = self.list(length, owner).length;
        let all = strings.zip(self.variables[length].fixed.clone());
        let list = List {
            of: letters,
            owner,
            length: all.and_then(|(strings, each)| Expr::binary(Op::Multiply, strings, each)),
            counted: Some(counted),
            is_indexed: false,
        };
        let most = self.lengths(length, owner).high.saturating_mul(self.variables[length].range.high);
        Ok(self.kind(list, QueryKind::Sum, letters, Interval { low: 0, high: most.min(MOST_VALUES as i128) }))
    }

    /// `i]`
    fn at(&mut self, id: Id, name: Token) -> Parsed<Expr> {
        let owner = *self.variables[id].within.last().ok_or_else(|| not_a_list(name))?;
        if self.finished_owner(id).is_some_and(|outermost| outermost != owner) {
            return Err(name.error(format_args!("`{}` has rows, so one index names no element", name.text)));
        }
        let index = self.sum()?;
        self.expect("]")?;
        if self.is_own_element(id, &index) {
            return Ok(Expr::Name(id));
        }
        if self.finished_owner(id).is_none() && !self.looks_back(owner, &index) {
            let name = name.text;
            return Err(self.error(format_args!(
                "this element of `{name}` may not have come yet; within its own rows use `{name}[i-1]` or the like, or else a `validator`"
            )));
        }
        let list = List { is_indexed: true, ..self.list(id, owner) };
        Ok(self.kind(list, QueryKind::Element(index), id, self.variables[id].range))
    }

    /// Whether an index is surely not beyond the current one of an open repeat.
    fn looks_back(&self, own: Id, index: &Expr) -> bool {
        let is_first = self.repeats.iter().any(|repeat| repeat.index == own && repeat.from == *index);
        match index {
            Expr::Name(id) if *id == own || self.variables[*id].bounded_by == [own] => true,
            Expr::Binary(Op::Subtract | Op::Divide, operands)
                if operands[1].range(&self.variables).low >= 0 =>
            {
                self.looks_back(own, &operands[0])
            }
            _ => is_first,
        }
    }

    fn is_own_element(&self, id: Id, index: &Expr) -> bool {
        let variable = &self.variables[id];
        variable.within.last().is_some_and(|&own| *index == Expr::Name(own))
            && variable.branch_depth.is_none()
    }

    fn kind(&mut self, list: List, kind: QueryKind, about: Id, range: Interval) -> Expr {
        Expr::Query(Box::new(Query { list: self.place_of(list), kind, about, range }))
    }

    /// Has all the values of a variable kept during each pass through `owner`, and returns the number of that list.
    pub(super) fn indexed_list(&mut self, of: Id, owner: Id) -> usize {
        self.place_of(List { is_indexed: true, ..self.list(of, owner) })
    }

    fn place_of(&mut self, list: List) -> usize {
        self.lists.iter().position(|known| *known == list).unwrap_or_else(|| {
            self.lists.push(list);
            self.lists.len() - 1
        })
    }

    fn list(&self, of: Id, owner: Id) -> List {
        let mut length = Some(Expr::Number(1)).filter(|_| self.variables[of].branch_depth.is_none());
        for index in self.repeats_from(owner, of) {
            let rows =
                self.variables[index].fixed.clone().filter(|rows| rows.names().iter().all(|&id| id < owner));
            length = length.zip(rows).and_then(|(length, rows)| Expr::binary(Op::Multiply, length, rows));
        }
        List { of, owner, length, counted: None, is_indexed: false }
    }

    fn lengths(&self, of: Id, owner: Id) -> Interval {
        let rows =
            |index: Id| self.variables[index].range.high.saturating_sub(self.variables[index].range.low);
        let most = self.repeats_from(owner, of).map(rows).fold(1, |all: i128, rows| {
            all.saturating_mul(rows.saturating_add(1)).clamp(0, MOST_VALUES as i128)
        });
        Interval { low: 0, high: most }
    }

    /// The repeats around a variable, from `owner` inward.
    fn repeats_from(&self, owner: Id, of: Id) -> impl Iterator<Item = Id> {
        self.variables[of].within.iter().copied().filter(move |&index| index >= owner)
    }

    fn numeric(&self, id: Id, name: Token) -> Parsed<Id> {
        let complaint = || name.error(format_args!("`{}` does not hold integers", name.text));
        self.variables[id].is_integer.then_some(id).ok_or_else(complaint)
    }

    fn string(&self, id: Id, name: Token) -> Parsed<Id> {
        let is_string = self.variables.get(letters_of(id)).is_some_and(Variable::is_letters);
        is_string.then_some(id).ok_or_else(|| name.error(format_args!("`{}` is not a string", name.text)))
    }
}

fn not_a_list(name: Token) -> dissent_engine::text::ReadError {
    name.error(format_args!("`{}` is not an array, nor a field of a `repeat` that has ended", name.text))
}
