//! The language of a problem file's `input`, and the description that it is compiled to.
//!
//! An array is compiled to a [`Repeat`] within a line, so rows and elements are one thing from here on.

mod expr;
mod fields;
mod lexer;
mod lines;
mod parser;

pub use expr::{Expr, Interval};

use crate::space::{FileLimits, Layout};
use crate::text::{Place, ReadError, suggestion};

/// The most values that one case may hold.
pub const MOST_VALUES: usize = 10_000_000;

/// A variable's place in [`Description::variables`]. They are numbered in order of appearance.
pub type Id = usize;

pub struct Description {
    /// The place of its first character in the problem file.
    pub start: Place,
    pub layout: Layout,
    pub limits: FileLimits,
    /// What is summed for each of `limits.sums`.
    pub sums: Vec<(Expr, Place)>,
    /// The name of the number of cases.
    pub case_count: Option<String>,
    pub body: Vec<Item>,
    pub variables: Vec<Variable>,
}

pub struct Variable {
    pub name: String,
    pub place: Place,
    pub sort: Sort,
    /// No value lies outside this.
    pub range: Interval,
    /// For a decimal, the power of ten that its values and its range are scaled by.
    digits: u32,
    /// The count whose elements this numbers or points at. A count is its own.
    pub root: Option<Id>,
    /// A count that is used within its own repeat, like the side of a square grid.
    pub is_square: bool,
    /// The most that the reference can handle.
    pub small: Option<i128>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Number,
    /// A number that decides how much input follows.
    Count,
    /// The letters of strings, by their place in the alphabet.
    Letters,
    /// The ends of edges, in pairs.
    Vertices,
    Branch,
    /// The index of a repeat. It is not in the input.
    Index,
}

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

pub struct Word {
    pub length: Id,
    pub letters: Id,
    pub shortest: Expr,
    pub longest: Expr,
    pub alphabet: Vec<char>,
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

pub struct OneOf {
    pub id: Id,
    pub branches: Vec<Branch>,
}

pub struct Branch {
    /// The leading literals, which no other branch starts with.
    pub tags: Vec<String>,
    pub body: Vec<Item>,
}

impl Description {
    /// Compiles a description whose first character is at `start` in its file.
    pub fn parse(text: &str, start: Place) -> Result<Self, ReadError> {
        lines::parse(text, start)
    }

    /// The variables of one sort.
    pub fn all(&self, sort: Sort) -> impl Iterator<Item = Id> + Clone {
        (0..self.variables.len()).filter(move |&id| self.variables[id].sort == sort)
    }

    /// Limits the variables called `name` for the reference's sake.
    pub fn set_small(&mut self, name: &str, most: i128) -> Result<(), String> {
        // Batches adapt to the reference's speed by themselves.
        if self.case_count.as_deref() == Some(name) {
            return Ok(());
        }
        let names = self.variables.iter().map(|variable| variable.name.as_str()).filter(|&name| name != "_");
        if !names.clone().any(|known| known == name) {
            return Err(format!("unknown name `{name}`{}", suggestion(name, names)));
        }
        for variable in self.variables.iter_mut().filter(|variable| variable.name == name) {
            let most = most.saturating_mul(10i128.pow(variable.digits));
            if variable.range.nearest(0).abs() > most {
                return Err(format!("`{name}` is never that small"));
            }
            variable.small = Some(most);
        }
        Ok(())
    }

    /// The largest that any count can be.
    pub fn max_size(&self) -> usize {
        self.all(Sort::Count)
            .map(|id| self.variables[id].range.high)
            .fold(1, i128::max)
            .min(MOST_VALUES as i128) as usize
    }
}

/// The count that an expression rests on, if any.
pub fn root_of(variables: &[Variable], expr: &Expr) -> Option<Id> {
    expr.names().into_iter().find_map(|id| variables[id].root)
}
