//! `into(bag)`, `among(bag)` and `outof(bag)`: a multiset that lives through the case.

use std::sync::Arc;

use dissent_engine::text::{Place, ReadError};

use super::super::known::Change;
use super::{Class, Expr, Filter, Id, Interval, Item, Known, Parsed, Parser, Token, Value};

pub struct NamedBag {
    name: String,
    /// Where the bag is first named.
    place: Place,
    /// The variables that go into it, and those that name a member.
    givers: Vec<Id>,
    takers: Vec<Id>,
}

pub fn into(parser: &mut Parser, name: Token, value: &mut Value) -> Parsed<()> {
    if !parser.variables[value.id].is_integer {
        return Err(name.error("only integers can go into a bag"));
    }
    parser.expect("(")?;
    let bag = parser.bag()?;
    parser.bags[bag].givers.push(value.id);
    value.filters.push(Arc::new(Adding { bag }));
    Ok(())
}

pub fn among(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    member(parser, name, false)
}

pub fn out_of(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    member(parser, name, true)
}

fn member(parser: &mut Parser, name: Token, is_taken_out: bool) -> Parsed<Vec<Item>> {
    let bag = parser.bag()?;
    let Interval { low, high } = Interval::WIDEST;
    let value = parser.integer(name, Expr::Number(low), Expr::Number(high));
    parser.bags[bag].takers.push(value.id);
    parser.allow_rejecting_rows();
    let member = Member { bag, name: parser.bags[bag].name.clone(), is_taken_out };
    parser.modified(name, Value { filters: vec![Arc::new(member)], is_steady: false, ..value })
}

impl Parser<'_> {
    /// `name)`
    fn bag(&mut self) -> Parsed<usize> {
        let Token { text, place, .. } = self.take(Class::Name, "the name of a bag")?;
        self.expect(")")?;
        Ok(self.bags.iter().position(|bag| bag.name == text).unwrap_or_else(|| {
            self.bags.push(NamedBag { name: text.to_owned(), place, givers: Vec::new(), takers: Vec::new() });
            self.bags.len() - 1
        }))
    }

    /// What goes into a bag may be said after what comes out, so the range of that is known only at the end.
    pub fn close_bags(&mut self) -> Parsed<()> {
        for NamedBag { name, place, givers, takers } in &self.bags {
            let members = givers.iter().map(|&id| self.variables[id].range).reduce(Interval::joined);
            let complaint = || format!("nothing goes into `{name}`; end a field with `into({name})`");
            let members = members.ok_or_else(|| ReadError::at(*place, complaint()))?;
            for &id in takers {
                self.variables[id].range = members;
            }
        }
        Ok(())
    }
}

struct Adding {
    bag: usize,
}

impl Filter for Adding {
    fn first(&self, within: Interval, _: &Known) -> Option<i128> {
        (!within.is_empty()).then_some(within.low)
    }

    fn last(&self, within: Interval, _: &Known) -> Option<i128> {
        (!within.is_empty()).then_some(within.high)
    }

    fn wanted(&self) -> String {
        "a number".to_owned()
    }

    fn note(&self, member: i128, known: &mut Known) {
        known.change(Change { bag: self.bag, member, adds: true });
    }
}

struct Member {
    bag: usize,
    name: String,
    is_taken_out: bool,
}

impl Member {
    fn all<'k>(
        &self,
        within: Interval,
        known: &'k Known,
    ) -> Option<impl DoubleEndedIterator<Item = i128> + 'k> {
        let bag = known.bag(self.bag).filter(|_| !within.is_empty())?;
        Some(bag.range(within.low..=within.high).map(|(&member, _)| member))
    }
}

impl Filter for Member {
    fn first(&self, within: Interval, known: &Known) -> Option<i128> {
        self.all(within, known)?.next()
    }

    fn last(&self, within: Interval, known: &Known) -> Option<i128> {
        self.all(within, known)?.next_back()
    }

    fn wanted(&self) -> String {
        format!("in `{}`", self.name)
    }

    fn note(&self, member: i128, known: &mut Known) {
        if self.is_taken_out {
            known.change(Change { bag: self.bag, member, adds: false });
        }
    }
}
