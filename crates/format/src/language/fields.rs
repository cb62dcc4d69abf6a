//! The fields of a line: literals, single values and arrays, with commas or `~` between them.

use dissent_engine::text::{ReadError, closest, is_gap};

use super::cases::WHERE_A_TOTAL_GOES;
use super::lexer::{Class, Token};
use super::parser::{Parsed, Parser};
use super::{Id, Item, Repeat, RepeatLayout, Word};

const KEYWORDS: [&str; 5] = ["repeat", "oneof", "require", "cases", "let"];

impl Parser<'_> {
    /// The fields up to the end of the line.
    pub fn fields(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            let start = self.peek();
            let before = items.len();
            if start.class == Class::Quoted {
                items.extend(self.words()?.into_iter().map(Item::Literal));
            } else {
                items.extend(self.field()?);
            }
            let is_glued = self.accept("~");
            let goes_on = is_glued || (self.accept(",") && self.peek().class != Class::End);
            let has_lines = items[before..].iter().any(has_lines);
            if has_lines && (before > 0 || goes_on) {
                return Err(start.error("this field has lines of its own, so no other can share its line"));
            }
            if goes_on && items[before..].iter().any(ends_line) {
                return Err(start.error("this field takes the rest of its line, so no other can follow it"));
            }
            if is_glued {
                self.reading.has_glue = true;
                items.push(Item::Glue);
            } else if !goes_on {
                self.take(Class::End, "`,` or the end of the line")?;
                items.extend((!has_lines).then_some(Item::Newline));
                return Ok(items);
            }
        }
    }

    /// The tokens within quotes.
    pub fn words(&mut self) -> Parsed<Vec<String>> {
        let quoted = self.take(Class::Quoted, "text in double quotes")?;
        let words: Vec<String> = quoted.unquoted().split_whitespace().map(String::from).collect();
        if words.is_empty() || words.concat().chars().any(is_invisible) {
            return Err(quoted.error("expected visible text between the quotes"));
        }
        Ok(words)
    }

    pub fn field(&mut self) -> Parsed<Vec<Item>> {
        let name = self.take(Class::Name, "a name or a quoted literal")?;
        if self.accept("[") {
            self.array(name)
        } else if self.accept(":") {
            self.element(name).map(|(_, items)| items)
        } else {
            Err(self.missing_colon(name))
        }
    }

    fn array(&mut self, name: Token) -> Parsed<Vec<Item>> {
        let mut id = 0;
        let repeat = self.repeat(RepeatLayout::Array, |parser| {
            parser.expect("]")?;
            parser.expect(":")?;
            let items;
            (id, items) = parser.element(name)?;
            if items.iter().any(|item| has_lines(item) || ends_line(item)) {
                return Err(name.error("an array stays within one line; use a `repeat`"));
            }
            Ok(items)
        })?;
        self.bring_into_scope(id)?;
        Ok(vec![Item::Repeat(repeat)])
    }

    /// What follows a colon, and the variable that bears the name.
    fn element(&mut self, name: Token) -> Parsed<(Id, Vec<Item>)> {
        let first = self.next_id();
        let mut items = self.form(name)?;
        let id = (first..self.next_id()).find(|&id| self.variables[id].name == name.text).unwrap_or(first);
        self.bring_into_scope(id)?;
        items.extend(self.where_clause(id)?);
        Ok((id, items))
    }

    /// The name may be a mistyped keyword, or the start of a rule that lacks its own.
    fn missing_colon(&self, name: Token) -> ReadError {
        if name.text == "sum" && self.sees(0, "(") {
            return name
                .error(format_args!("{WHERE_A_TOTAL_GOES}; that of one array is `require sum(a) <= 1e9`"));
        }
        let error = self.expected(format_args!("`:` after `{}`", name.text));
        match closest(name.text, &KEYWORDS) {
            Some(keyword) => self.error(format_args!("{}; did you mean `{keyword}`?", error.message())),
            None => error,
        }
    }
}

fn has_lines(item: &Item) -> bool {
    matches!(item, Item::Repeat(Repeat { shape: RepeatLayout::Rows, .. }))
}

fn ends_line(item: &Item) -> bool {
    matches!(item, Item::Word(Word { is_line: true, .. }))
}

/// Characters that a reader takes for a gap between tokens, or that nobody could type.
pub fn is_invisible(c: char) -> bool {
    is_gap(c) || c.is_control()
}
