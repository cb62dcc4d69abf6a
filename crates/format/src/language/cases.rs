//! The `cases` line, which says how a file holds its cases.

use dissent_engine::space::{Layout, SumLimit};

use super::lexer::Class;
use super::lines::Line;
use super::names::NAMELESS;
use super::parser::{Parsed, Parser};
use super::{Description, Expr, Id, Interval, MOST_VALUES, Op, applied};

pub const WHERE_A_TOTAL_GOES: &str =
    "a total over all cases follows their count, as in `cases t: 1..1e4, sum(n) <= 2e5`";

impl<'a> Parser<'a> {
    /// The block comes first, since a sum may use its names.
    pub fn cases(&mut self, line: &Line<'a>, description: &mut Description) -> Parsed<()> {
        self.has_cases = true;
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
        let is_signed = self.may_be_negative(&summed);
        description.limits.sums.push(SumLimit { name: as_written, limit, is_signed });
        description.sums.push((summed, tokens[0].place));
        Ok(())
    }

    /// Within a sum over cases, a name stands for the total of its values in one case.
    fn may_be_negative(&self, summed: &Expr) -> bool {
        let total = |id: Id| match &self.variables[id] {
            variable if variable.comes_once() => variable.range,
            variable => applied(Op::Multiply, variable.range, Interval::below(MOST_VALUES + 1)),
        };
        summed.range_given(&total).low < 0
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
