//! The `cases` line, which says how a file holds its cases.

use super::expr::Op;
use super::lexer::Class;
use super::lines::Line;
use super::names::NAMELESS;
use super::parser::{Parsed, Parser};
use super::{Description, Expr, Id, MOST_VALUES};
use crate::space::Layout;

impl<'a> Parser<'a> {
    /// The block comes first, since a sum may use its names.
    pub fn cases(&mut self, line: &Line<'a>, description: &mut Description) -> Parsed<()> {
        description.body = self.block(line.inner()?)?;
        self.start_line(&line.tokens);
        self.expect("cases")?;
        if self.sees(0, "until") && !self.sees(1, ":") {
            description.layout = self.until()?;
        } else {
            self.counted(line, description)?;
        }
        self.is_over_cases = true;
        self.scope = (0..self.variables.len()).filter(|&id| self.variables[id].name != NAMELESS).collect();
        while self.accept(",") {
            self.sum_limit(description)?;
        }
        self.end_of_line()
    }

    fn until(&mut self) -> Parsed<Layout> {
        self.expect("until")?;
        if self.accept("eof") {
            Ok(Layout::UntilEof)
        } else if self.peek().class == Class::Quoted {
            Ok(Layout::Until(self.words()?.join(" ")))
        } else {
            Err(self.expected("`eof` or a quoted terminator"))
        }
    }

    /// `t: 1..100`
    fn counted(&mut self, line: &Line, description: &mut Description) -> Parsed<()> {
        let name = self.take(Class::Name, "a name or `until`")?;
        self.expect(":")?;
        let fewest = self.constant()?;
        self.expect("..")?;
        let most = self.constant()?;
        if !(0..=MOST_VALUES as i128).contains(&fewest) || most < fewest.max(1) {
            return Err(line.error("this range allows no sensible number of cases"));
        }
        description.case_count = Some(name.text.to_owned());
        description.layout = Layout::Counted;
        description.limits.cases = fewest as u64..=u64::try_from(most).unwrap_or(u64::MAX);
        Ok(())
    }

    /// `sum(n) <= 2e5`
    fn sum_limit(&mut self, description: &mut Description) -> Parsed<()> {
        let tokens = self.ahead().to_vec();
        self.expect("sum")?;
        self.expect("(")?;
        let misuse =
            || tokens[0].error("a sum over cases takes names and `len`; an array's name is its total");
        if self.sees(0, "sum") && self.sees(1, "(") {
            return Err(misuse());
        }
        let summed = self.sum()?;
        if !summed.queries().is_empty() {
            return Err(misuse());
        }
        self.expect(")")?;
        let used = tokens.len() - self.ahead().len();
        let as_written: String = tokens[..used].iter().map(|token| token.text).collect();
        self.expect("<=")?;
        let limit = self.constant()?;
        let warnings: Vec<_> = self.names_given_twice(&summed).map(|it| tokens[0].error(it)).collect();
        self.warnings.extend(warnings);
        if self.adds_negatives(&summed) {
            self.warnings.push(tokens[0].error(format_args!(
                "a case may add less than 0 to this, but no case, and no start of a file, is let above {limit}"
            )));
        }
        let comes_once =
            |&id: &Id| self.variables[id].within.is_empty() && self.variables[id].branch_depth.is_none();
        if summed.names().iter().all(comes_once) {
            self.guide(&self.binary(Op::AtMost, summed.clone(), Expr::Number(limit))?, |_| true);
        }
        description.limits.sums.push((as_written, limit));
        description.sums.push((summed, tokens[0].place));
        Ok(())
    }

    /// The hull alone would take `r - l` for negative.
    fn adds_negatives(&self, summed: &Expr) -> bool {
        let is_signed = |&id: &Id| self.variables[id].hull.low < 0;
        summed.hull(&self.variables).low < 0 && summed.names().iter().any(is_signed)
    }

    fn names_given_twice(&self, summed: &Expr) -> impl Iterator<Item = String> {
        let is_given_twice =
            |name: &&String| self.variables.iter().filter(|it| it.name == **name).count() > 1;
        let names = summed.names().into_iter().map(|id| &self.variables[id].name);
        names.filter(is_given_twice).map(|name| {
            format!("this adds up only the last `{name}`; give each a name, and add them in the sum")
        })
    }
}
