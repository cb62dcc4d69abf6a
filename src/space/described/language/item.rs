//! The parts that a description is compiled to.
//!
//! An array is a [`Repeat`] within a line, so rows and elements are one thing from here on.

use super::{Expr, Id};
use crate::text::Place;

pub enum Item {
    Literal(String),
    Value(Value),
    Word(Word),
    Edge(Edge),
    Repeat(Repeat),
    OneOf(OneOf),
    Require(Expr, Place),
    Newline,
}

#[derive(Clone)]
pub struct Value {
    pub id: Id,
    pub low: Expr,
    pub high: Expr,
    /// A decimal is kept as an integer, times ten to this power.
    pub digits: Option<u32>,
    pub distinct: bool,
    pub sorted: bool,
    /// Whether the bounds are the same in each row of the repeat around it.
    pub is_steady: bool,
}

impl Value {
    pub fn has_rule(&self) -> bool {
        self.distinct || self.sorted
    }
}

pub struct Word {
    pub length: Id,
    pub letters: Id,
    pub shortest: Expr,
    pub longest: Expr,
    pub alphabet: Vec<char>,
}

impl Word {
    pub fn place_of(&self, letter: char) -> Option<i128> {
        self.alphabet.iter().position(|&known| known == letter).map(|at| at as i128)
    }
}

#[derive(Clone)]
pub struct Edge {
    pub id: Id,
    pub vertices: Expr,
    /// The number of the first vertex.
    pub first: i128,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
}

impl Edge {
    pub fn is_forest(&self) -> bool {
        self.acyclic && !self.directed
    }

    /// Whether two vertices can have an edge each way.
    pub fn may_point_back(&self) -> bool {
        self.directed && !self.acyclic
    }

    /// The same for two edges just if they are one edge listed twice.
    pub fn identity(&self, [from, to]: [usize; 2]) -> [usize; 2] {
        if self.directed || from < to { [from, to] } else { [to, from] }
    }
}

pub struct Repeat {
    pub index: Id,
    pub from: Expr,
    pub to: Expr,
    pub body: Vec<Item>,
    pub rules: Vec<Rule>,
    pub has_require: bool,
}

/// Something that holds across the rows of a repeat.
pub enum Rule {
    Order(Value),
    Graph(Edge),
}

impl Rule {
    /// The variable that it is about.
    pub fn id(&self) -> Id {
        match self {
            Self::Order(Value { id, .. }) | Self::Graph(Edge { id, .. }) => *id,
        }
    }
}

pub struct OneOf {
    pub id: Id,
    pub branches: Vec<Branch>,
}

pub struct Branch {
    /// The leading literals, which no other branch starts with.
    pub tags: Vec<String>,
    pub body: Vec<Item>,
}
