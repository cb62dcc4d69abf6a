//! `let n: 1..30`: a number that is drawn but not written. A reader measures what it sizes.

use dissent_engine::text::ReadError;

use super::{Class, Item, Parsed, Parser};

impl Parser<'_> {
    pub fn unwritten(&mut self) -> Parsed<Vec<Item>> {
        self.expect("let")?;
        let mut items = Vec::new();
        loop {
            let start = self.peek();
            let mut field = self.field()?;
            match &mut field[..] {
                [Item::Value(value), ..] if self.variables[value.id].is_integer && !value.has_rule() => {
                    value.notation = None;
                    self.reading.unwritten.push(value.id);
                }
                _ => return Err(start.error("`let` takes a single integer, such as `let n: 1..30`")),
            }
            items.extend(field);
            if !self.accept(",") || self.peek().class == Class::End {
                return self.end_of_line().map(|()| items);
            }
        }
    }

    pub fn check_that_unwritten_can_be_measured(&self) -> Parsed<()> {
        let is_measured = |id| self.variables.iter().flat_map(|it| &it.fixed).any(|size| size.hangs_on(id));
        let Some(&id) = self.reading.unwritten.iter().find(|&&id| !is_measured(id)) else { return Ok(()) };
        let name = &self.variables[id].name;
        let complaint =
            format!("`{name}` is not written, so it must be the size of an array, a repeat or a string");
        Err(ReadError::at(self.variables[id].place, complaint))
    }
}
