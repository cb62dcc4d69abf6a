//! Declaring variables, and finding them by name.

use dissent_engine::text::{Place, ReadError, suggestion};

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::{Expr, Id, Interval, Rule, Sort, Variable, forms, letters_of};

/// The name of a variable that no expression can use.
pub const NAMELESS: &str = "_";
const FUNCTIONS: [&str; 5] = ["min", "max", "sum", "len", "count"];

impl Parser<'_> {
    pub fn next_id(&self) -> Id {
        self.variables.len()
    }

    pub fn declare(&mut self, name: &str, place: Place, sort: Sort, range: Interval, root: Option<Id>) -> Id {
        let id = self.next_id();
        self.variables.push(Variable {
            name: name.to_owned(),
            place,
            sort,
            range,
            digits: 0,
            alphabet: [].into(),
            root: if sort == Sort::Count { Some(id) } else { root },
            is_square: false,
            bounded_by: Vec::new(),
            is_steady: true,
            is_distinct: false,
            is_ruled: false,
            small: None,
            guides: Vec::new(),
            is_integer: sort == Sort::Index,
            fixed: None,
            within: self.repeats.iter().map(|repeat| repeat.index).collect(),
            branch_depth: self.branch_depth,
        });
        id
    }

    pub fn bring_into_scope(&mut self, id: Id) -> Parsed<()> {
        let Variable { name, place, .. } = &self.variables[id];
        if name != NAMELESS && self.in_sight(name).is_some() {
            return Err(ReadError::at(*place, format_args!("the name `{name}` is already in use")));
        }
        self.scope.push(id);
        Ok(())
    }

    /// The integer that a name in an expression stands for.
    pub fn look_up(&self, token: Token) -> Parsed<Id> {
        let name = token.text;
        match self.in_sight(name) {
            Some(id) if self.is_single_integer(id) => Ok(id),
            Some(id) => {
                let is_string = self.variables.get(letters_of(id)).is_some_and(Variable::is_letters);
                let advice = match (self.variables[id].is_integer, is_string) {
                    (true, _) => format!("can use `{name}[1]`, `sum({name})` and the like"),
                    (_, true) => format!("can use `len({name})` or `count({name}, …)`"),
                    _ => "cannot use it".to_owned(),
                };
                Err(token.error(format_args!("`{name}` is not a single integer; an expression {advice}")))
            }
            None => Err(self.unknown(token)),
        }
    }

    /// The variable of that name that is in sight, or else the last within a repeat that has ended.
    pub fn named(&self, token: Token) -> Parsed<Id> {
        if let Some(id) = self.in_sight(token.text) {
            return Ok(id);
        }
        let is_named = |&id: &Id| self.variables[id].name == token.text && self.is_listed(id);
        let mut namesakes = (0..self.next_id()).rev().filter(is_named);
        let id = namesakes.next().ok_or_else(|| self.unknown(token))?;
        if namesakes.any(|other| self.finished_owner(other) == self.finished_owner(id)) {
            return Err(token.error(format_args!(
                "several fields of that `repeat` are called `{}`; rename them",
                token.text
            )));
        }
        Ok(id)
    }

    /// Whether a repeat around a variable has ended, and is sure to have run: an array in a `oneof` may not have.
    fn is_listed(&self, id: Id) -> bool {
        let variable = &self.variables[id];
        let sure_to_run = &variable.within[..variable.branch_depth.unwrap_or(variable.within.len())];
        self.finished_owner(id).is_some_and(|owner| sure_to_run.contains(&owner))
    }

    /// The outermost repeat around a variable that has ended.
    pub fn finished_owner(&self, id: Id) -> Option<Id> {
        let has_ended =
            |index: &Id| !self.is_over_cases && self.repeats.iter().all(|open| open.index != *index);
        self.variables[id].within.iter().copied().find(has_ended)
    }

    /// Notes that the names in `length` decide how much input there is.
    pub fn mark_counts(&mut self, length: &Expr) {
        for id in length.names() {
            let is_nested = self.repeats.iter().any(|repeat| self.variables[repeat.index].root == Some(id));
            let variable = &mut self.variables[id];
            if matches!(variable.sort, Sort::Number | Sort::Count) {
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
    pub fn add_rule(&mut self, rule: impl Rule + 'static, name: Token, otherwise: &str) -> Parsed<()> {
        let repeat = self.repeats.last_mut().ok_or_else(|| name.error(otherwise))?;
        self.variables[rule.id()].is_ruled = true;
        repeat.may_reject_rows |= rule.key().is_some();
        repeat.rules.push(Box::new(rule));
        Ok(())
    }

    /// Notes that a row of the innermost repeat may be rejected and drawn again.
    pub fn allow_rejecting_rows(&mut self) {
        if let Some(repeat) = self.repeats.last_mut() {
            repeat.may_reject_rows = true;
        }
    }

    fn is_single_integer(&self, id: Id) -> bool {
        self.is_over_cases || (self.variables[id].is_integer && self.finished_owner(id).is_none())
    }

    fn in_sight(&self, name: &str) -> Option<Id> {
        self.scope.iter().copied().rfind(|&id| self.variables[id].name == name)
    }

    fn unknown(&self, token: Token) -> ReadError {
        let integers = self.scope.iter().filter(|&&id| self.is_single_integer(id));
        let mut known: Vec<&str> = integers.map(|&id| self.variables[id].name.as_str()).collect();
        known.retain(|&name| name != NAMELESS);
        let is_in_an_unnamed_repeat =
            self.repeats.last().is_some_and(|it| self.variables[it.index].name == NAMELESS);
        if token.text == "i" && is_in_an_unnamed_repeat {
            return token.error("unknown name `i`; to use an index, name it, as in `p[i in 2..n]: 1..i-1` or `repeat i in 1..n`");
        }
        if forms::takes_arguments(token.text) {
            return token
                .error(format_args!("`{0}` needs its arguments in brackets, as in `x: {0}(…)`", token.text));
        }
        // A name of a letter or two is surely meant for a variable.
        if token.text.len() > 2 {
            known.extend(forms::names().chain(FUNCTIONS));
        }
        token.error(format_args!("unknown name `{}`{}", token.text, suggestion(token.text, known)))
    }
}
