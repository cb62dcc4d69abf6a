//! The parser's state, its names, and expressions.

use std::fmt::Display;
use std::iter::{Copied, Rev};
use std::slice;

use super::expr::Op;
use super::lexer::{Class, Token};
use super::{Expr, Id, Interval, Rule, Sort, Variable};
use crate::text::{Place, ReadError, scaled, suggestion};

/// The deepest nesting of blocks, and of brackets.
pub const DEEPEST: usize = 32;

const COMPARISONS: [(&str, Op); 7] = [
    ("<", Op::Less),
    ("<=", Op::AtMost),
    (">", Op::Greater),
    (">=", Op::AtLeast),
    ("==", Op::Equal),
    ("=", Op::Equal),
    ("!=", Op::Unequal),
];

pub type Parsed<T> = Result<T, ReadError>;

#[derive(Default)]
pub struct Parser<'a> {
    /// What is left of the current line, last token first.
    tokens: Vec<Token<'a>>,
    depth: usize,
    pub variables: Vec<Variable>,
    /// The names in sight, and whether each is a single integer that expressions may use.
    pub scope: Vec<(Id, bool)>,
    /// The repeats around the current item, outermost first.
    pub repeats: Vec<OpenRepeat>,
}

pub struct OpenRepeat {
    pub index: Id,
    pub rules: Vec<Rule>,
    pub has_require: bool,
}

impl<'a> Parser<'a> {
    pub fn start_line(&mut self, tokens: &[Token<'a>]) {
        self.tokens = tokens.iter().rev().copied().collect();
    }

    /// The rest of the line, without using it up.
    pub fn ahead(&self) -> Copied<Rev<slice::Iter<'_, Token<'a>>>> {
        self.tokens.iter().rev().copied()
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.tokens.len() - 1]
    }

    pub fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.tokens.truncate(self.tokens.len() - usize::from(token.class != Class::End));
        token
    }

    pub fn accept(&mut self, text: &str) -> bool {
        self.peek().text == text && self.next().text == text
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(format_args!("`{text}`"))) }
    }

    pub fn take(&mut self, class: Class, what: &str) -> Parsed<Token<'a>> {
        if self.peek().class == class { Ok(self.next()) } else { Err(self.expected(what)) }
    }

    pub fn expected(&self, what: impl Display) -> ReadError {
        let token = self.peek();
        let found = if token.class == Class::End {
            "the end of the line".to_owned()
        } else {
            format!("`{}`", token.text)
        };
        ReadError::at(token.place, format_args!("expected {what}, found {found}"))
    }

    /// Adds a variable. One without a name is out of every expression's sight.
    pub fn declare(&mut self, name: &str, place: Place, sort: Sort, range: Interval, root: Option<Id>) -> Id {
        let id = self.variables.len();
        let root = if sort == Sort::Count { Some(id) } else { root };
        self.variables.push(Variable {
            name: name.to_owned(),
            place,
            sort,
            range,
            digits: 0,
            root,
            is_square: false,
            small: None,
        });
        id
    }

    pub fn bring_into_scope(&mut self, id: Id, is_integer: bool) -> Parsed<()> {
        let Variable { name, place, .. } = &self.variables[id];
        if name != "_" && self.scope.iter().any(|&(other, _)| self.variables[other].name == *name) {
            return Err(ReadError::at(*place, format_args!("the name `{name}` is already in use")));
        }
        self.scope.push((id, is_integer));
        Ok(())
    }

    /// A whole condition: comparisons, which may be chained, joined by `and` and `or`.
    pub fn condition(&mut self) -> Parsed<Expr> {
        self.chain(&[("or", Op::Or), ("||", Op::Or)], |parser| {
            parser.chain(&[("and", Op::And), ("&&", Op::And)], Self::comparison)
        })
    }

    fn comparison(&mut self) -> Parsed<Expr> {
        let mut left = self.sum()?;
        let mut all = None;
        while let Some(&(_, op)) = COMPARISONS.iter().find(|(text, _)| self.accept(text)) {
            let right = self.sum()?;
            let holds = self.binary(op, std::mem::replace(&mut left, right.clone()), right)?;
            all = Some(match all {
                Some(earlier) => self.binary(Op::And, earlier, holds)?,
                None => holds,
            });
            // A chain copies its middle, so one within another would double at each level.
            if self.depth > 2 {
                break;
            }
        }
        Ok(all.unwrap_or(left))
    }

    pub fn sum(&mut self) -> Parsed<Expr> {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], |parser| {
            parser.chain(&[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)], Self::factor)
        })
    }

    /// An expression without names.
    pub fn constant(&mut self) -> Parsed<i128> {
        let place = self.peek().place;
        match self.sum()? {
            Expr::Number(number) => Ok(number),
            _ => Err(ReadError::at(place, "expected a constant")),
        }
    }

    fn chain(
        &mut self,
        operators: &[(&str, Op)],
        operand: impl Fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut left = operand(self)?;
        while let Some(&(_, op)) = operators.iter().find(|(text, _)| self.accept(text)) {
            let right = operand(self)?;
            left = self.binary(op, left, right)?;
        }
        Ok(left)
    }

    pub fn binary(&self, op: Op, left: Expr, right: Expr) -> Parsed<Expr> {
        Expr::binary(op, left, right)
            .ok_or_else(|| ReadError::at(self.peek().place, "this overflows or divides by zero"))
    }

    fn factor(&mut self) -> Parsed<Expr> {
        if self.depth == DEEPEST {
            return Err(ReadError::at(
                self.peek().place,
                format_args!("expressions may be nested at most {DEEPEST} deep"),
            ));
        }
        self.depth += 1;
        let (op, left) = match self.accept("-") {
            true => (Some(Op::Subtract), Expr::Number(0)),
            false => self.atom().map(|base| (self.accept("^").then_some(Op::Power), base))?,
        };
        let factor = match op {
            Some(op) => self.factor().and_then(|right| self.binary(op, left, right))?,
            None => left,
        };
        self.depth -= 1;
        Ok(factor)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.accept("(") {
            let inner = self.condition()?;
            return self.expect(")").map(|()| inner);
        }
        if self.peek().class == Class::Number {
            let Token { text, place, .. } = self.next();
            let hint = "is not an integer within 128 bits; a decimal field ends with `digits(6)`";
            let number = scaled(&text.replace('_', ""), 0)
                .filter(|_| !text.contains('.') || text.contains(['e', 'E']));
            return number
                .map(Expr::Number)
                .ok_or_else(|| ReadError::at(place, format_args!("`{text}` {hint}")));
        }
        let Token { text: name, place, .. } = self.take(Class::Name, "a number or a name")?;
        if matches!(name, "min" | "max") && self.accept("(") {
            let inner = self.chain(&[(",", if name == "min" { Op::Min } else { Op::Max })], Self::sum)?;
            return self.expect(")").map(|()| inner);
        }
        let name_of = |&(id, _): &(Id, bool)| self.variables[id].name.as_str();
        match self.scope.iter().rev().find(|entry| name_of(entry) == name) {
            Some(&(id, true)) => Ok(Expr::Name(id)),
            Some(_) => Err(ReadError::at(
                place,
                format_args!("`{name}` is not a single integer, so an expression cannot use it"),
            )),
            None => {
                let known = self.scope.iter().filter(|entry| entry.1).map(name_of);
                let kinds = ["permutation", "string", "tree", "graph", "min", "max"];
                let hint = suggestion(name, known.chain(kinds.into_iter().filter(|_| name.len() > 2)));
                Err(ReadError::at(place, format_args!("unknown name `{name}`{hint}")))
            }
        }
    }
}
