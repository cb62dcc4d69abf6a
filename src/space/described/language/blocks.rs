//! What a line can be: `repeat`, `oneof`, `require`, or fields.

use super::lexer::Class;
use super::lines::Line;
use super::names::NAMELESS;
use super::parser::{OpenRepeat, Parsed, Parser};
use super::{Branch, Expr, Interval, Item, OneOf, Repeat, Sort, root_of};
use crate::text::ReadError;

const MISPLACED_CASES: &str =
    "`cases` must be the first line, with all the rest in its block; or use `repeat`";
const EDGE_IN_ONE_OF: &str = "an edge must be in every row of its `repeat`, so not in a `oneof`";

impl<'a> Parser<'a> {
    pub fn block(&mut self, lines: &[Line<'a>]) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        for line in lines {
            self.start_line(&line.tokens);
            match line.keyword() {
                Some("cases") => return Err(line.error(MISPLACED_CASES)),
                Some("repeat") => items.push(Item::Repeat(self.repeated_block(line)?)),
                Some("oneof") => items.push(Item::OneOf(self.one_of(line)?)),
                Some("require") => items.push(self.require()?),
                _ => items.extend(self.fields()?),
            }
        }
        Ok(items)
    }

    /// `n`, or `i in 2..n`, and then the body. Names from within are out of sight afterwards.
    pub fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Parsed<Vec<Item>>) -> Parsed<Repeat> {
        let (place, outer_scope) = (self.peek().place, self.scope.len());
        let (name, from) = if self.sees(1, "in") { self.named_start()? } else { (NAMELESS, Expr::Number(1)) };
        let to = self.sum()?;
        self.mark_counts(&to);
        let range = Interval { low: from.range(&self.variables).low, high: to.range(&self.variables).high };
        let index = self.declare(name, place, Sort::Index, range, root_of(&self.variables, &to));
        self.bring_into_scope(index, true)?;
        self.repeats.push(OpenRepeat { index, ..OpenRepeat::default() });
        let body = body(self)?;
        let OpenRepeat { rules, has_require, .. } = self.repeats.pop().unwrap_or_default();
        self.scope.truncate(outer_scope);
        Ok(Repeat { index, from, to, body, rules, has_require })
    }

    /// `i in 2..`
    fn named_start(&mut self) -> Parsed<(&'a str, Expr)> {
        let name = self.take(Class::Name, "a name")?.text;
        self.expect("in")?;
        let from = self.sum()?;
        self.expect("..")?;
        Ok((name, from))
    }

    fn repeated_block(&mut self, line: &Line<'a>) -> Parsed<Repeat> {
        self.expect("repeat")?;
        self.repeat(|parser| {
            parser.end_of_line()?;
            parser.block(line.inner()?)
        })
    }

    fn require(&mut self) -> Parsed<Item> {
        let keyword = self.next();
        let condition = self.condition()?;
        self.end_of_line()?;
        if let Some(repeat) = self.repeats.last_mut() {
            repeat.has_require = true;
        }
        Ok(Item::Require(condition, keyword.place))
    }

    fn one_of(&mut self, line: &Line<'a>) -> Parsed<OneOf> {
        let keyword = self.next();
        self.end_of_line()?;
        let lines = line.inner()?;
        let id = self.declare(NAMELESS, keyword.place, Sort::Branch, Interval::below(lines.len()), None);
        let mut branches: Vec<Branch> = Vec::new();
        for line in lines {
            let first_variable = self.next_id();
            let branch = self.branch(line)?;
            if branches.iter().any(|earlier| starts_alike(earlier, &branch)) {
                return Err(line.error("this line's leading literals do not tell it from an earlier one"));
            }
            if branch.body.iter().any(|item| matches!(item, Item::Edge(_))) {
                return Err(ReadError::at(self.variables[first_variable].place, EDGE_IN_ONE_OF));
            }
            branches.push(branch);
        }
        Ok(OneOf { id, branches })
    }

    /// Its names are out of sight afterwards.
    fn branch(&mut self, line: &Line<'a>) -> Parsed<Branch> {
        if line.tokens[0].class != Class::Quoted {
            return Err(line.error("each line of a `oneof` must start with a quoted literal"));
        }
        let outer_scope = self.scope.len();
        self.start_line(&line.tokens);
        let mut items = self.fields()?;
        self.scope.truncate(outer_scope);
        let tags: Vec<String> = items.iter().map_while(literal_text).collect();
        let body = items.split_off(tags.len());
        Ok(Branch { tags, body })
    }
}

fn starts_alike(one: &Branch, other: &Branch) -> bool {
    one.tags.starts_with(&other.tags) || other.tags.starts_with(&one.tags)
}

fn literal_text(item: &Item) -> Option<String> {
    if let Item::Literal(text) = item { Some(text.clone()) } else { None }
}
