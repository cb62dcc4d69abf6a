//! Lines and their indentation: `cases`, `repeat`, `oneof` and `require`.

use std::iter::Peekable;

use super::lexer::{Class, Token, tokens};
use super::parser::{DEEPEST, Parsed, Parser};
use super::{Branch, Description, Interval, Item, MOST_VALUES, OneOf, Sort, Variable};
use crate::space::{FileLimits, Layout};
use crate::text::{Place, ReadError};

const LONGEST_DESCRIPTION: usize = 64 << 10;

struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    block: Vec<Line<'a>>,
}

pub fn parse(text: &str, start: Place) -> Parsed<Description> {
    if text.len() > LONGEST_DESCRIPTION {
        return Err(ReadError::at(
            start,
            format_args!("a description may be at most {} KiB", LONGEST_DESCRIPTION >> 10),
        ));
    }
    let mut flat = Vec::new();
    for (row, text) in (0..).zip(text.lines()) {
        let tokens =
            tokens(text, Place { line: start.line + row, column: if row == 0 { start.column } else { 1 } })?;
        flat.extend((tokens.len() > 1).then_some(Line { text, tokens, block: Vec::new() }));
    }
    let mut flat = flat.into_iter().peekable();
    let lines = nest(&mut flat, 0)?;
    if let Some(stray) = flat.next() {
        return Err(
            stray.error("this line's indentation matches no line before it; are tabs and spaces mixed?")
        );
    }
    let mut parser = Parser::default();
    let mut description = Description {
        start,
        layout: Layout::Single,
        limits: FileLimits::default(),
        sums: Vec::new(),
        case_count: None,
        body: Vec::new(),
        variables: Vec::new(),
    };
    match &lines[..] {
        [] => return Err(ReadError::at(start, "the description is empty")),
        [line] if line.keyword() == Some("cases") => parser.cases(line, &mut description)?,
        lines => description.body = parser.block(lines)?,
    }
    Ok(Description { variables: parser.variables, ..description })
}

/// The lines that are indented like the first, each with the more indented ones that follow it.
fn nest<'a>(flat: &mut Peekable<impl Iterator<Item = Line<'a>>>, depth: usize) -> Parsed<Vec<Line<'a>>> {
    let (indent, mut lines) = (flat.peek().map_or("", Line::indent), Vec::new());
    while let Some(mut line) = flat.next_if(|line| line.indent() == indent) {
        if let Some(next) =
            flat.peek().filter(|next| next.indent().len() > indent.len() && next.indent().starts_with(indent))
        {
            if !matches!(line.keyword(), Some("cases" | "repeat" | "oneof")) {
                // The line above may be a mistyped keyword, which is the better thing to report.
                Parser::default().check_start(&line)?;
                return Err(next.error("this line is indented, but the one before opens no block"));
            }
            if depth == DEEPEST {
                return Err(next.error(&format!("blocks may be nested at most {DEEPEST} deep")));
            }
            line.block = nest(flat, depth + 1)?;
        }
        lines.push(line);
    }
    Ok(lines)
}

impl<'a> Line<'a> {
    fn indent(&self) -> &'a str {
        &self.text[..self.text.len() - self.text.trim_start().len()]
    }

    /// Its first word, unless that is the name of a field.
    fn keyword(&self) -> Option<&'a str> {
        let is_field = self.tokens[0].class != Class::Name || matches!(self.tokens[1].text, ":" | "[");
        (!is_field).then_some(self.tokens[0].text)
    }

    fn error(&self, message: &str) -> ReadError {
        ReadError::at(self.tokens[0].place, message)
    }

    fn inner(&self) -> Parsed<&[Self]> {
        if self.block.is_empty() {
            Err(self.error("expected an indented block after this line"))
        } else {
            Ok(&self.block)
        }
    }
}

impl<'a> Parser<'a> {
    fn check_start(&mut self, line: &Line<'a>) -> Parsed<()> {
        self.start_line(&line.tokens);
        if matches!(line.keyword(), None | Some("require")) { Ok(()) } else { self.fields().map(drop) }
    }

    fn block(&mut self, lines: &[Line<'a>]) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        for line in lines {
            self.start_line(&line.tokens);
            match line.keyword() {
                Some("cases") => {
                    return Err(line.error(
                        "`cases` must be the first line, with all the rest in its block; or use `repeat`",
                    ));
                }
                Some("repeat") => {
                    self.next();
                    let repeat = self
                        .repeat(|parser| parser.end_of_line().and_then(|()| parser.block(line.inner()?)))?;
                    items.push(Item::Repeat(repeat));
                }
                Some("oneof") => items.push(Item::OneOf(self.one_of(line)?)),
                Some("require") => {
                    let place = self.next().place;
                    items.push(Item::Require(self.condition()?, place));
                    self.end_of_line()?;
                    self.repeats.last_mut().into_iter().for_each(|repeat| repeat.has_require = true);
                }
                _ => items.extend(self.fields()?),
            }
        }
        Ok(items)
    }

    fn end_of_line(&mut self) -> Parsed<()> {
        self.take(Class::End, "the end of the line").map(drop)
    }

    fn one_of(&mut self, line: &Line<'a>) -> Parsed<OneOf> {
        let place = self.next().place;
        self.end_of_line()?;
        let id = self.declare(
            "_",
            place,
            Sort::Branch,
            Interval { low: 0, high: line.inner()?.len() as i128 - 1 },
            None,
        );
        let mut branches: Vec<Branch> = Vec::new();
        for line in line.inner()? {
            if line.tokens[0].class != Class::Quoted {
                return Err(line.error("each line of a `oneof` must start with a quoted literal"));
            }
            let (scope, first) = (self.scope.len(), self.variables.len());
            self.start_line(&line.tokens);
            let mut body = self.fields()?;
            self.scope.truncate(scope);
            let literal =
                |item: &Item| if let Item::Literal(text) = item { Some(text.clone()) } else { None };
            let tags: Vec<String> = body.iter().map_while(literal).collect();
            if branches.iter().any(|other| other.tags.starts_with(&tags) || tags.starts_with(&other.tags)) {
                return Err(line.error("this line's leading literals do not tell it from an earlier one"));
            }
            if body.iter().any(|item| matches!(item, Item::Edge(_))) {
                let Variable { place, .. } = self.variables[first];
                return Err(ReadError::at(
                    place,
                    "an edge must be in every row of its `repeat`, so not in a `oneof`",
                ));
            }
            body.drain(..tags.len());
            branches.push(Branch { tags, body });
        }
        Ok(OneOf { id, branches })
    }

    fn cases(&mut self, line: &Line<'a>, description: &mut Description) -> Parsed<()> {
        description.body = self.block(line.inner()?)?;
        self.start_line(&line.tokens[1..]);
        if self.peek().text == "until" && line.tokens[2].text != ":" {
            self.next();
            description.layout = match self.accept("eof") {
                true => Layout::UntilEof,
                false if self.peek().class == Class::Quoted => Layout::Until(self.words()?.join(" ")),
                false => return Err(self.expected("`eof` or a quoted terminator")),
            };
        } else {
            description.case_count = Some(self.take(Class::Name, "a name or `until`")?.text.to_owned());
            let low = self.expect(":").and_then(|()| self.constant())?;
            let high = self.expect("..").and_then(|()| self.constant())?;
            if !(0..=MOST_VALUES as i128).contains(&low) || high < low.max(1) {
                return Err(line.error("this range allows no sensible number of cases"));
            }
            description.layout = Layout::Counted;
            description.limits.cases = low as u64..=u64::try_from(high).unwrap_or(u64::MAX);
        }
        // Within `sum`, any name stands for the total of its values in a case.
        self.scope = (0..self.variables.len())
            .filter(|&id| self.variables[id].name != "_")
            .map(|id| (id, true))
            .collect();
        while self.accept(",") {
            let (place, before) = (self.peek().place, self.ahead().collect::<Vec<_>>());
            let summed = self.expect("sum").and_then(|()| self.expect("(")).and_then(|()| self.sum())?;
            self.expect(")")?;
            let name = before[..before.len() - self.ahead().count()].iter().map(|token| token.text).collect();
            description.limits.sums.push((name, self.expect("<=").and_then(|()| self.constant())?));
            description.sums.push((summed, place));
        }
        self.end_of_line()
    }
}
