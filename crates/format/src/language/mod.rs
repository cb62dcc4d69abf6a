//! The language of a problem file's `input`, and the description that it is compiled to.

mod arithmetic;
mod blocks;
mod cases;
mod conditions;
mod expr;
mod extensions;
mod fields;
mod forms;
mod hints;
mod intervals;
mod item;
mod known;
mod lexer;
mod lines;
mod lists;
mod loosening;
mod names;
mod one_line;
mod parser;

use std::sync::Arc;

pub use expr::{Expr, Interval, Op};
pub use extensions::{Filter, Key, Notation, Rule};
pub use forms::Integer;
pub use intervals::{applied, exactly};
pub use item::{Branch, Edge, Item, OneOf, Repeat, RepeatLayout, Require, Value, Word};
pub use known::{Known, Tally};
pub use lists::{List, Query, QueryKind};
pub use loosening::{loosened, numbers_in};
pub use one_line::on_one_line;

use dissent_engine::space::{FileLimits, Layout};
use dissent_engine::text::{Place, ReadError, suggestion};

use self::names::NAMELESS;
use self::parser::Parser;

/// The most values that one case may hold.
pub const MOST_VALUES: usize = 10_000_000;
const LONGEST_KIB: usize = 64;

/// A variable's place in [`Description::variables`]. They are numbered in order of appearance.
pub type Id = usize;

pub struct Description {
    /// The place of its first character in the problem file.
    pub start: Place,
    pub layout: Layout,
    pub limits: FileLimits,
    /// What is summed for each of `limits.sums`.
    pub sums: Vec<(Expr, Place)>,
    /// What each filler case adds to each sum. There are none until they have been looked for.
    pub filler_loads: Vec<Vec<i128>>,
    /// The name of the number of cases.
    pub case_count: Option<String>,
    pub body: Vec<Item>,
    pub variables: Vec<Variable>,
    /// The lists that expressions ask about.
    pub lists: Vec<List>,
    pub reading: Reading,
    /// What is legal, and may not be what its writer meant.
    pub warnings: Vec<ReadError>,
}

/// What it takes to read a case, beyond going from token to token.
#[derive(Default)]
pub struct Reading {
    /// A token may hold several fields.
    pub has_glue: bool,
    /// A field may hold spaces.
    pub has_lines: bool,
    /// The variables that have to be measured.
    pub unwritten: Vec<Id>,
}

impl Reading {
    pub fn needs_line_ends(&self) -> bool {
        self.has_lines || !self.unwritten.is_empty()
    }

    /// Whether two cases could have the same text.
    pub fn may_be_ambiguous(&self) -> bool {
        self.has_glue || self.needs_line_ends()
    }
}

pub struct Variable {
    pub name: String,
    pub place: Place,
    pub sort: Sort,
    /// No value lies outside this.
    pub range: Interval,
    /// For a decimal, the power of ten that its values and its range are scaled by.
    pub digits: u32,
    /// For the letters of a string.
    pub alphabet: Arc<[char]>,
    /// The count whose elements this numbers or points at. A count is its own.
    pub root: Option<Id>,
    /// A count that is used within its own repeat, like the side of a square grid.
    pub is_square: bool,
    /// The most that the reference can handle.
    pub small: Option<i128>,
    /// The variables that its highest value depends on.
    pub bounded_by: Vec<Id>,
    /// Whether its range is the same in each row of the repeat around it.
    pub is_steady: bool,
    pub is_distinct: bool,
    /// Whether a rule may object to one of its values after it has been read.
    pub is_ruled: bool,
    /// Conditions that its values have to leave possible.
    pub guides: Vec<Expr>,
    /// Whether expressions may use its values.
    is_integer: bool,
    /// For an index, the number of rows. For a string of a fixed length, that length.
    pub fixed: Option<Expr>,
    /// The indexes of the repeats around it, outermost first.
    pub within: Vec<Id>,
    /// If it is in a line of a `oneof`, the number of repeats around that `oneof`.
    branch_depth: Option<usize>,
}

impl Variable {
    /// Whether it holds the letters of a string or a grid.
    pub fn is_letters(&self) -> bool {
        !self.alphabet.is_empty()
    }

    /// Whether each case has exactly one value of it.
    pub fn comes_once(&self) -> bool {
        self.within.is_empty() && self.branch_depth.is_none()
    }

    fn is_in_a_branch(&self) -> bool {
        self.branch_depth.is_some()
    }

    /// False within a line of a `oneof`.
    pub fn is_in_every_row(&self) -> bool {
        self.branch_depth != Some(self.within.len())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Number,
    /// A number that decides how much input follows.
    Count,
    /// The letters of strings by their place in the alphabet, or words by their place in a list.
    Letters,
    /// The ends of edges, in pairs.
    Vertices,
    Branch,
    /// The index of a repeat. It is not in the input.
    Index,
}

impl Description {
    /// Compiles a description whose first character is at `start` in its file.
    pub fn parse(text: &str, start: Place) -> Result<Self, ReadError> {
        if text.len() > LONGEST_KIB << 10 {
            return Err(ReadError::at(start, format_args!("a description may be at most {LONGEST_KIB} KiB")));
        }
        Self::compile(text, start).map_err(|error| hints::added_to(error, text, start))
    }

    fn compile(text: &str, start: Place) -> Result<Self, ReadError> {
        let mut parser = Parser::default();
        let mut description = Self::empty(start);
        match &lines::nested(text, start)?[..] {
            [] => return Err(ReadError::at(start, "the description is empty")),
            [line] if line.keyword() == Some("cases") => parser.cases(line, &mut description)?,
            lines => description.body = parser.block(lines)?,
        }
        parser.close_bags()?;
        parser.check_that_unwritten_can_be_measured()?;
        let Parser { variables, lists, reading, warnings, .. } = parser;
        let mut description = Self { variables, lists, reading, warnings, ..description };
        for (at, sum) in description.limits.sums.clone().iter().enumerate().filter(|(_, sum)| !sum.is_signed)
        {
            description.guide_sum(at, sum.limit);
        }
        Ok(description)
    }

    fn empty(start: Place) -> Self {
        Self {
            start,
            layout: Layout::Single,
            limits: FileLimits::default(),
            sums: Vec::new(),
            filler_loads: Vec::new(),
            case_count: None,
            body: Vec::new(),
            variables: Vec::new(),
            lists: Vec::new(),
            reading: Reading::default(),
            warnings: Vec::new(),
        }
    }

    /// Words for a place in it. One that starts at the very beginning is a text of its own, from a flag or a guess.
    pub fn line_of(&self, place: Place) -> String {
        let whole = if self.start == Place::START { "description" } else { "problem file" };
        format!("line {} of the {whole}", place.line)
    }

    /// What is known at the start of a case.
    pub fn nothing_known(&self) -> Known<'_> {
        Known::new(&self.lists, vec![0; self.variables.len()])
    }

    /// The variable's name. A string's letters go by its name.
    pub fn name_of(&self, id: Id) -> &str {
        &self.variables[if self.variables[id].is_letters() { length_of(id) } else { id }].name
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
        let names =
            self.variables.iter().map(|variable| variable.name.as_str()).filter(|&name| name != NAMELESS);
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

    /// Like [`Self::set_small`], for every count and length. One that is never that small keeps its least value.
    pub fn set_small_counts(&mut self, most: i128) -> Result<(), String> {
        let counts = Vec::from_iter(self.all(Sort::Count));
        if counts.is_empty() {
            return Err("the input has no count or length; name a value, as in n=8".to_owned());
        }
        for id in counts {
            self.variables[id].small = Some(most.max(self.variables[id].range.low));
        }
        Ok(())
    }

    /// Steers drawing toward cases that add at most `most` to a sum, where one value of each name decides that.
    pub fn guide_sum(&mut self, sum: usize, most: i128) {
        let summed = &self.sums[sum].0;
        let mut ids = summed.names();
        ids.sort_unstable();
        ids.dedup();
        let bound = Expr::binary(Op::AtMost, summed.clone(), Expr::Number(most));
        if let Some(bound) = bound.filter(|_| ids.iter().all(|&id| self.variables[id].comes_once())) {
            ids.into_iter().for_each(|id| self.variables[id].guides.push(bound.clone()));
        }
    }

    /// The largest that any count can be.
    pub fn max_size(&self) -> usize {
        let largest = self.all(Sort::Count).map(|id| self.variables[id].range.high).max().unwrap_or(1);
        largest.clamp(1, MOST_VALUES as i128) as usize
    }
}

/// The count that an expression rests on, if any.
pub fn root_of(variables: &[Variable], expr: &Expr) -> Option<Id> {
    expr.names().into_iter().find_map(|id| variables[id].root)
}

/// A string's letters are declared right after its length.
pub fn letters_of(length: Id) -> Id {
    length + 1
}

pub fn length_of(letters: Id) -> Id {
    letters - 1
}
