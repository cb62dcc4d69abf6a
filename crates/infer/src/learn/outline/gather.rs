//! Follows some steps through the examples, and sorts their lines into a group for each step.

use super::super::example::{Line, UNWRITTEN, integer};
use super::{Block, Count, ExampleLines, OutlineStep, TokenPosition, blocks_of};

/// Of a long repeat of one line, a sampled pass takes this many rows from the start, and the last row.
const SAMPLED_ROWS: usize = 8;

pub struct Gathered<'a> {
    /// By step: the lines that it took, one for each row of its block.
    pub lines: Vec<Vec<&'a Line<'a>>>,
    /// By step: the rows of a repeat.
    pub rows: Vec<Vec<Row>>,
    pub blocks: Vec<Block>,
    /// For each example, how many of its lines were taken.
    pub ends: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Row {
    /// The row of the block around it. Outside all repeats, each example is a row.
    pub owner: usize,
    /// The row's index, from 1.
    pub index: usize,
}

/// Where the steps could not go on.
pub struct Stuck {
    pub example: usize,
    /// The place on its page of the line with the count that is at fault.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RowsToRead {
    Sampled,
    Thorough,
}

impl<'a> Gathered<'a> {
    /// Of a repeat that has no `End` yet, only the first row is taken. `work` counts the lines.
    pub fn new(
        steps: &[OutlineStep],
        pages: &[&ExampleLines<'a>],
        rows_to_read: RowsToRead,
        work: &mut usize,
    ) -> Result<Self, Stuck> {
        let lines = vec![Vec::new(); steps.len()];
        let rows = vec![Vec::new(); steps.len()];
        let mut gathered = Self { lines, rows, blocks: blocks_of(steps), ends: Vec::new() };
        for (example, page) in pages.iter().enumerate() {
            let latest = vec![0; steps.len()];
            let mut walk =
                Walk { steps, page, rows_to_read, gathered: &mut gathered, latest, position: 0, work };
            walk.block(0, example).map_err(|line| Stuck { example, line })?;
            let end = walk.position;
            gathered.ends.push(end);
        }
        Ok(gathered)
    }

    pub fn row_count(&self, block: Block) -> usize {
        block.map_or(self.ends.len(), |repeat| self.rows[repeat].len())
    }

    /// The row of `outer` that a row of `block` is within.
    pub fn owner(&self, mut block: Block, mut row: usize, outer: Block) -> usize {
        while let Some(repeat) = block.filter(|_| block != outer) {
            row = self.rows[repeat][row].owner;
            block = self.blocks[repeat];
        }
        row
    }

    /// The number at a spot, as a row of `block` sees it.
    pub fn number(
        &self,
        TokenPosition { step, token }: TokenPosition,
        block: Block,
        row: usize,
    ) -> Option<i128> {
        if self.rows[step].is_empty() {
            integer(self.lines[step][self.owner(block, row, self.blocks[step])].tokens.get(token)?)
        } else {
            Some(self.rows[step][self.owner(block, row, Some(step))].index as i128)
        }
    }

    /// Whether a step within `block` can refer to the earlier `step`.
    pub fn is_in_sight(&self, step: usize, block: Block) -> bool {
        let home = if self.blocks[step + 1] == Some(step) { Some(step) } else { self.blocks[step] };
        std::iter::successors(Some(block), |block| block.map(|repeat| self.blocks[repeat]))
            .any(|it| it == home)
    }
}

struct Walk<'w, 'a> {
    steps: &'w [OutlineStep],
    page: &'w ExampleLines<'a>,
    rows_to_read: RowsToRead,
    gathered: &'w mut Gathered<'a>,
    /// By step: the place of the line that it took last, or a repeat's index.
    latest: Vec<usize>,
    position: usize,
    work: &'w mut usize,
}

impl Walk<'_, '_> {
    /// Follows the steps from `at` to the end of its block. `Err` is the place of the line at fault.
    fn block(&mut self, mut at: usize, row: usize) -> Result<(), usize> {
        loop {
            match self.steps.get(at) {
                None | Some(OutlineStep::End) => return Ok(()),
                Some(OutlineStep::Line) => self.line(at)?,
                Some(&OutlineStep::Repeat(count)) => {
                    let is_past_it = |&next: &usize| self.gathered.blocks[next] == self.gathered.blocks[at];
                    let next = (at + 1..=self.steps.len()).find(is_past_it);
                    self.repeat(at, count, next, row)?;
                    at = next.unwrap_or(self.steps.len()) - 1;
                }
            }
            at += 1;
        }
    }

    fn line(&mut self, at: usize) -> Result<(), usize> {
        if self.position > self.page.len() {
            return Err(self.page.len());
        }
        self.gathered.lines[at].push(self.page.get(self.position).unwrap_or(&&UNWRITTEN));
        self.latest[at] = self.position;
        self.position += 1;
        *self.work += 1;
        Ok(())
    }

    /// Follows a repeat. `next` is the step after its `End`.
    fn repeat(&mut self, at: usize, count: Count, next: Option<usize>, owner: usize) -> Result<(), usize> {
        let left = self.page.len().saturating_sub(self.position);
        let is_one_line = next == Some(at + 3);
        let (rows, last_line) = match count {
            Count::Of(formula) => {
                let rows = formula.value(|spot| self.number(spot)).and_then(|rows| rows.try_into().ok());
                (rows.filter(|&rows| rows <= left + 1).ok_or(self.latest[formula.terms[0].step])?, usize::MAX)
            }
            Count::Fixed(rows) => (rows, usize::MAX),
            Count::Rest => (left, self.page.len()),
            Count::UntilLast => (left.saturating_sub(1), self.page.len().saturating_sub(1)),
        };
        let rows = if next.is_some() { rows } else { rows.min(1) };
        let mut index = 1;
        while index <= rows && self.position < last_line {
            if is_one_line && self.rows_to_read == RowsToRead::Sampled && index > SAMPLED_ROWS {
                self.position += rows - index;
                index = rows;
            }
            self.latest[at] = index;
            self.gathered.rows[at].push(Row { owner, index });
            self.block(at + 1, self.gathered.rows[at].len() - 1)?;
            index += 1;
        }
        if matches!(count, Count::UntilLast) && next.is_some() {
            if self.position != last_line {
                return Err(last_line);
            }
            self.position += 1;
        }
        Ok(())
    }

    fn number(&self, TokenPosition { step, token }: TokenPosition) -> Option<i128> {
        match self.steps[step] {
            OutlineStep::Line => integer(self.page.get(self.latest[step])?.tokens.get(token)?),
            _ => Some(self.latest[step] as i128),
        }
    }
}
