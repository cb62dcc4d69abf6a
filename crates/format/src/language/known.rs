//! What is known at some point within a case, which is all that an expression can ask about.

use std::collections::BTreeMap;

use super::{Id, List};

/// A multiset, as the number of times that it holds each member.
pub type Bag = BTreeMap<i128, usize>;

pub struct Known<'a> {
    lists: &'a [List],
    /// The latest value of each variable.
    latest: Vec<i128>,
    /// The state of each list.
    tallies: Vec<Tally>,
    elements: Vec<Vec<i128>>,
    bags: Vec<Bag>,
    /// Each change to a bag, so that a row can be taken back.
    changes: Vec<Change>,
}

/// A list so far.
#[derive(Clone, Copy)]
pub struct Tally {
    /// The index of its first element.
    pub first: i128,
    pub length: usize,
    pub sum: i128,
    pub least: i128,
    pub greatest: i128,
    /// Whether its repeat is under way.
    pub is_open: bool,
}

impl Tally {
    pub const EMPTY: Self =
        Self { first: 1, length: 0, sum: 0, least: i128::MAX, greatest: i128::MIN, is_open: false };
}

#[derive(Clone, Copy)]
pub struct Change {
    pub bag: usize,
    pub member: i128,
    pub adds: bool,
}

/// A point to come back to.
pub struct Checkpoint {
    tallies: Vec<Tally>,
    changes: usize,
}

impl<'a> Known<'a> {
    pub fn new(lists: &'a [List], latest: Vec<i128>) -> Self {
        let tallies = vec![Tally::EMPTY; lists.len()];
        let elements = vec![Vec::new(); lists.len()];
        Self { lists, latest, tallies, elements, bags: Vec::new(), changes: Vec::new() }
    }

    #[inline]
    pub fn latest(&self, id: Id) -> i128 {
        self.latest[id]
    }

    pub fn tally(&self, list: usize) -> Tally {
        self.tallies[list]
    }

    pub fn element(&self, list: usize, index: i128) -> Option<i128> {
        let position = index.checked_sub(self.tallies[list].first)?;
        self.elements[list].get(usize::try_from(position).ok()?).copied()
    }

    pub fn bag(&self, bag: usize) -> Option<&Bag> {
        self.bags.get(bag)
    }

    /// Sets a value that belongs to no list.
    #[inline]
    pub fn set(&mut self, id: Id, value: i128) {
        self.latest[id] = value;
    }

    #[inline]
    pub fn note(&mut self, id: Id, value: i128) {
        self.set(id, value);
        for (at, list) in self.lists.iter().enumerate().filter(|(_, list)| list.of == id) {
            let tally = &mut self.tallies[at];
            let value = list.worth(value);
            tally.length += 1;
            tally.sum += value;
            tally.least = tally.least.min(value);
            tally.greatest = tally.greatest.max(value);
            if list.is_indexed {
                self.elements[at].push(value);
            }
        }
    }

    /// Records all of a string's letters.
    pub fn note_letters(&mut self, length: Id, id: Id, letters: &[i128]) {
        if self.lists.iter().any(|list| list.of == id) {
            self.open(length, 1);
            letters.iter().for_each(|&letter| self.note(id, letter));
            self.close(length);
        }
    }

    /// Starts the lists of a repeat anew.
    #[inline]
    pub fn open(&mut self, owner: Id, first: i128) {
        for (at, _) in self.lists.iter().enumerate().filter(|(_, list)| list.owner == owner) {
            self.tallies[at] = Tally { first, is_open: true, ..Tally::EMPTY };
            self.elements[at].clear();
        }
    }

    #[inline]
    pub fn close(&mut self, owner: Id) {
        for (at, _) in self.lists.iter().enumerate().filter(|(_, list)| list.owner == owner) {
            self.tallies[at].is_open = false;
        }
    }

    pub fn change(&mut self, change: Change) {
        self.apply(change);
        self.changes.push(change);
    }

    pub fn moment(&self) -> Checkpoint {
        Checkpoint { tallies: self.tallies.clone(), changes: self.changes.len() }
    }

    pub fn go_back_to(&mut self, moment: &Checkpoint) {
        self.tallies.clone_from(&moment.tallies);
        for (elements, tally) in self.elements.iter_mut().zip(&self.tallies) {
            elements.truncate(tally.length);
        }
        for change in self.changes.split_off(moment.changes).into_iter().rev() {
            self.apply(Change { adds: !change.adds, ..change });
        }
    }

    fn apply(&mut self, Change { bag, member, adds }: Change) {
        if self.bags.len() <= bag {
            self.bags.resize_with(bag + 1, Bag::new);
        }
        let copies = self.bags[bag].entry(member).or_default();
        *copies = if adds { *copies + 1 } else { copies.saturating_sub(1) };
        if *copies == 0 {
            self.bags[bag].remove(&member);
        }
    }
}
