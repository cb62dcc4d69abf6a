//! Declaring variables, and finding them by name.

use super::lexer::Token;
use super::parser::{Parsed, Parser, Visible};
use super::{Expr, Id, Interval, Rule, Sort, Variable};
use crate::text::{Place, ReadError, suggestion};

/// The name of a variable that no expression can use.
pub const NAMELESS: &str = "_";
/// An unknown name may be a slip for one of these.
const BUILT_IN_WORDS: [&str; 6] = ["permutation", "string", "tree", "graph", "min", "max"];

impl Parser<'_> {
    pub fn next_id(&self) -> Id {
        self.variables.len()
    }

    pub fn declare(&mut self, name: &str, place: Place, sort: Sort, range: Interval, root: Option<Id>) -> Id {
        let id = self.next_id();
        let root = if sort == Sort::Count { Some(id) } else { root };
        let name = name.to_owned();
        self.variables.push(Variable {
            name,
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
        if name != NAMELESS && self.find(name).is_some() {
            return Err(ReadError::at(*place, format_args!("the name `{name}` is already in use")));
        }
        self.scope.push(Visible { id, is_integer });
        Ok(())
    }

    /// The integer that a name in an expression stands for.
    pub fn look_up(&self, token: Token) -> Parsed<Id> {
        let name = token.text;
        match self.find(name) {
            Some(Visible { id, is_integer: true }) => Ok(id),
            Some(_) => {
                Err(token
                    .error(format_args!("`{name}` is not a single integer, so an expression cannot use it")))
            }
            None => Err(token.error(format_args!("unknown name `{name}`{}", self.hint(name)))),
        }
    }

    /// Notes that the names in `length` decide how much input there is.
    pub fn mark_counts(&mut self, length: &Expr) {
        for id in length.names() {
            let is_nested = self.repeats.iter().any(|repeat| self.variables[repeat.index].root == Some(id));
            let variable = &mut self.variables[id];
            if variable.sort != Sort::Index {
                variable.sort = Sort::Count;
                variable.root = Some(id);
                variable.is_square |= is_nested;
            }
        }
    }

    /// Whether an expression has the same value in each row of the innermost repeat.
    pub fn is_steady(&self, expr: &Expr) -> bool {
        self.repeats.last().is_none_or(|repeat| expr.names().iter().all(|&id| id < repeat.index))
    }

    /// Gives a rule to the innermost repeat. Outside all, `otherwise` is the error.
    pub fn add_rule(&mut self, rule: Rule, name: Token, otherwise: &str) -> Parsed<()> {
        let repeat = self.repeats.last_mut().ok_or_else(|| name.error(otherwise))?;
        repeat.rules.push(rule);
        Ok(())
    }

    fn find(&self, name: &str) -> Option<Visible> {
        self.scope.iter().copied().rfind(|visible| self.variables[visible.id].name == name)
    }

    fn hint(&self, typed: &str) -> String {
        let integers = self.scope.iter().filter(|visible| visible.is_integer);
        let mut known: Vec<&str> = integers.map(|visible| self.variables[visible.id].name.as_str()).collect();
        // A name of a letter or two is surely meant for a variable.
        if typed.len() > 2 {
            known.extend(BUILT_IN_WORDS);
        }
        suggestion(typed, known)
    }
}
