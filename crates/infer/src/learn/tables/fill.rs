//! From an outline's groups of lines to columns of values.

use std::collections::HashMap;

use super::super::Generalization;
use super::super::example::{Line, integer, is_number};
use super::super::formula::{Formula, ITSELF};
use super::super::outline::{
    Count, Fields, Length, LineGroup, LineShape, MOST_FIELDS, Outline, OutlineStep, TokenPosition,
};
use super::tags::{TagContext, branches_of_one_width};
use super::{Cell, Column, ColumnId, Entry, ROOT, Role, Size, Table, TableId, Tables, Values};

/// Shorter runs of digits are numbers, whatever their length happens to equal.
const LEAST_DIGIT_STRING: usize = 3;
/// This many strings that are as long as the one before make a grid.
const LEAST_FURTHER_ROWS: usize = 3;

impl<'a> Tables<'a> {
    /// Fills the tables. `last_line` is the last line of any example.
    pub fn filled(
        outline: &Outline<'a>,
        last_line: &[&str],
        generalization: Generalization,
    ) -> (Self, Vec<Entry<'a>>) {
        let root = Table {
            parent: None,
            owners: vec![0; outline.gathered.ends.len()],
            size: None,
            index: None,
            is_array: false,
        };
        let tables = Self { tables: vec![root], columns: Vec::new() };
        let mut filler = Filler {
            outline,
            generalization,
            tables,
            columns: HashMap::new(),
            step: 0,
            last_line: last_line.join(" "),
        };
        let entries = filler.block(ROOT);
        (filler.tables, entries)
    }
}

struct Filler<'o, 'a> {
    outline: &'o Outline<'a>,
    generalization: Generalization,
    tables: Tables<'a>,
    columns: HashMap<TokenPosition, ColumnId>,
    /// The next step to take.
    step: usize,
    last_line: String,
}

impl<'a> Filler<'_, 'a> {
    fn block(&mut self, table: TableId) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        loop {
            let step = self.step;
            self.step += 1;
            match self.outline.steps.get(step) {
                None | Some(OutlineStep::End) => return entries,
                Some(OutlineStep::Line) => self.line(step, table, &mut entries),
                Some(&OutlineStep::Repeat(count)) => self.repeat(step, count, table, &mut entries),
            }
        }
    }

    fn repeat(&mut self, step: usize, count: Count, parent: TableId, entries: &mut Vec<Entry<'a>>) {
        let owners: Vec<usize> = self.outline.gathered.rows[step].iter().map(|row| row.owner).collect();
        let size = match count {
            Count::Of(formula) => Size::Of(formula.map(|spot| self.columns[&spot])),
            Count::Fixed(rows) => Size::Fixed(rows),
            Count::Rest | Count::UntilLast => self.measured(&owners, parent, entries),
        };
        if let Some(widths) = self.unwritten_widths(step, &owners, parent) {
            entries.push(Entry::Let(self.column(parent, Role::Unwritten, Values::Integers(widths))));
        }
        let table = self.table(parent, owners, Some(size));
        self.columns
            .extend(self.tables.tables[table].index.map(|index| (TokenPosition { step, token: 0 }, index)));
        entries.push(Entry::Repeat(table, self.block(table)));
        if matches!(count, Count::UntilLast) {
            entries.push(Entry::Terminator(self.last_line.clone()));
        }
    }

    /// The widths for a repeat of strings that are of one length each time, which no number gives.
    fn unwritten_widths(&self, repeat: usize, owners: &[usize], parent: TableId) -> Option<Vec<i128>> {
        let [OutlineStep::Line, OutlineStep::End, ..] = self.outline.steps[repeat + 1..] else { return None };
        let lines = &self.outline.gathered.lines[repeat + 1];
        let only_token = |line: &&Line<'a>| (line.tokens.len() == 1).then(|| line.tokens[0]);
        let rows: Vec<&str> = lines.iter().map(only_token).collect::<Option<_>>()?;
        let is_first = |row: &usize| *row == 0 || owners[row - 1] != owners[*row];
        let firsts: Vec<&str> = (0..rows.len()).filter(is_first).map(|row| rows[row]).collect();
        let widths: Vec<i128> = firsts.iter().map(|row| row.chars().count() as i128).collect();
        let are_numbers =
            rows.iter().all(|row| integer(row).is_some() || row.contains('.') && is_number(row));
        let is_grid = firsts.len() == self.tables.row_count(parent)
            && rows.len() >= firsts.len() + LEAST_FURTHER_ROWS
            && rows.iter().zip(owners).all(|(row, &owner)| row.chars().count() as i128 == widths[owner])
            && (!are_numbers || are_digit_strings(&rows, false));
        let varies = widths.iter().any(|&width| width != widths[0]);
        (is_grid && varies && self.tied_length(parent, &firsts).is_none()).then_some(widths)
    }

    /// Whether a line is the first in a repeat that comes after more than a line of counts, as queries come after their
    /// data.
    fn follows_data(&self, step: usize) -> bool {
        use OutlineStep::{End, Line, Repeat};
        match self.outline.steps[..step] {
            [.., End, Repeat(_)] | [.., End | Line, Line, Repeat(_)] => true,
            [.., Line, Repeat(_)] => self.outline.shapes[step - 2].as_ref().is_some_and(LineShape::has_count),
            _ => false,
        }
    }

    fn line(&mut self, step: usize, table: TableId, entries: &mut Vec<Entry<'a>>) {
        let group = LineGroup::all(&self.outline.gathered, step);
        let context =
            TagContext { generalization: self.generalization, follows_data: self.follows_data(step) };
        let entry = match &self.outline.shapes[step] {
            Some(LineShape::Tagged(shapes)) => {
                let branches =
                    group.by_tag().into_iter().flatten().map(|(tag, group)| (tag, group, shapes[tag]));
                self.one_of(branches, table)
            }
            Some(LineShape::Fields(fields)) => match branches_of_one_width(&group, fields, context) {
                Some(branches) if !self.gives_sizes(step) => {
                    self.one_of(branches.into_iter().map(|(tag, group)| (tag, group, *fields)), table)
                }
                _ => Entry::Line(self.cells(&group, self.as_array(&group, *fields), 0, table, entries)),
            },
            Some(LineShape::Text) | None => {
                let lines = Values::Lines(group.lines().map(|line| line.text).collect());
                Entry::Line(vec![Cell::Single(self.column(table, Role::Written, lines))])
            }
        };
        entries.push(entry);
    }

    fn one_of<'h>(
        &mut self,
        branches: impl Iterator<Item = (&'a str, LineGroup<'h, 'a>, Fields)>,
        parent: TableId,
    ) -> Entry<'a>
    where
        'a: 'h,
    {
        let branch = |(tag, group, fields): (&'a str, LineGroup<'h, 'a>, Fields)| {
            let table = self.table(parent, group.rows.clone(), None);
            [vec![Cell::Tag(tag)], self.cells(&group, fields, 1, table, &mut Vec::new())].concat()
        };
        Entry::OneOf(branches.map(branch).collect())
    }

    /// Many fields of one kind are an array, of the one length that was seen.
    fn as_array(&self, group: &LineGroup, fields: Fields) -> Fields {
        let is_of_one_kind = || {
            let mut kinds = group.lines().flat_map(|line| &line.tokens).map(|token| is_number(token));
            kinds.next().is_some_and(|first| kinds.all(|kind| kind == first))
        };
        let is_array = fields.array.is_none()
            && fields.before >= MOST_FIELDS
            && !self.gives_sizes(group.step)
            && is_of_one_kind();
        if is_array {
            Fields { before: 0, array: Some(Length::Fixed(fields.before)), after: 0 }
        } else {
            fields
        }
    }

    /// The first `tags` tokens are left out.
    fn cells(
        &mut self,
        group: &LineGroup<'_, 'a>,
        Fields { before, array, after }: Fields,
        tags: usize,
        table: TableId,
        entries: &mut Vec<Entry<'a>>,
    ) -> Vec<Cell<'a>> {
        let elements = || group.lines().map(|line| &line.tokens[before..line.tokens.len() - after]);
        let owners: Vec<usize> =
            elements().enumerate().flat_map(|(row, tokens)| vec![row; tokens.len()]).collect();
        let measured = matches!(array, Some(Length::Rest)).then(|| self.measured(&owners, table, entries));
        let mut cells = Vec::new();
        for token in tags..before {
            let spot = TokenPosition { step: group.step, token };
            let column =
                self.written(table, group.lines().map(|line| line.tokens[token]).collect(), Some(spot));
            self.columns.insert(spot, column);
            cells.push(Cell::Single(column));
        }
        if let Some(length) = array {
            let size = match length {
                Length::Of(formula) => Some(Size::Of(formula.map(|spot| self.columns[&spot]))),
                Length::Fixed(length) => Some(Size::Fixed(length)),
                Length::Rest => measured,
            };
            let array = self.table(table, owners, size);
            self.tables.tables[array].is_array = true;
            cells.push(Cell::Array(self.written(array, elements().flatten().copied().collect(), None)));
        }
        for from_end in (1..=after).rev() {
            let tokens: Vec<&str> =
                group.lines().map(|line| line.tokens[line.tokens.len() - from_end]).collect();
            let is_terminator = measured.is_some();
            cells.push(if is_terminator {
                Cell::Tag(tokens[0])
            } else {
                Cell::Single(self.written(table, tokens, None))
            });
        }
        cells
    }

    fn written(&mut self, table: TableId, tokens: Vec<&'a str>, spot: Option<TokenPosition>) -> ColumnId {
        let integers: Option<Vec<i128>> = tokens.iter().map(|token| integer(token)).collect();
        let is_count = spot.is_some_and(|spot| self.sizing_spots().any(|used| used == spot));
        let length = self.tied_length(table, &tokens);
        match integers {
            Some(integers) if is_count || !are_digit_strings(&tokens, length.is_some()) => {
                self.column(table, Role::Written, Values::Integers(integers))
            }
            _ => {
                let lengths =
                    Values::Integers(tokens.iter().map(|token| token.chars().count() as i128).collect());
                let column = self.column(table, Role::Written, Values::Tokens(tokens, length));
                if length.is_none() {
                    self.column(table, Role::LengthOf(column), lengths);
                }
                column
            }
        }
    }

    fn tied_length(&self, table: TableId, tokens: &[&str]) -> Option<Formula<ColumnId>> {
        let length = |row: usize| Some(tokens[row].chars().count() as i128);
        let is_steady = (0..tokens.len()).all(|row| length(row) == length(0));
        if tokens.is_empty() || (is_steady && length(0) == Some(1)) {
            return None;
        }
        let is_written = |column: ColumnId| self.tables.columns[column].role == Role::Written;
        let fits = |formula: &Formula<ColumnId>| {
            (!is_steady || (formula.is(ITSELF) && is_written(formula.terms[0])))
                && (0..tokens.len()).all(|row| self.tables.value(formula, table, row) == length(row))
        };
        // Where `h w` are equal in every example, it is the one that has sized nothing yet.
        let is_spent = |formula: &Formula<ColumnId>| self.tables.uses(formula.terms[0]) > 0;
        let formulas = Formula::all(&self.tables.in_sight(table, self.tables.columns.len()));
        formulas.into_iter().filter(fits).min_by_key(|formula| (formula.form.cost, is_spent(formula)))
    }

    /// Adds a size that is not in the input.
    fn measured(&mut self, owners: &[usize], table: TableId, entries: &mut Vec<Entry<'a>>) -> Size {
        let mut sizes = vec![0; self.tables.row_count(table)];
        owners.iter().for_each(|&owner| sizes[owner] += 1);
        let column = self.column(table, Role::Unwritten, Values::Integers(sizes));
        entries.push(Entry::Let(column));
        Size::Of(Formula::new(ITSELF, column))
    }

    fn table(&mut self, parent: TableId, owners: Vec<usize>, size: Option<Size>) -> TableId {
        let table = self.tables.tables.len();
        let indexes = owners.chunk_by(|a, b| a == b).flat_map(|run| 1..=run.len() as i128);
        let index = size.map(|_| self.column(table, Role::Index, Values::Integers(indexes.collect())));
        self.tables.tables.push(Table { parent: Some(parent), owners, size, index, is_array: false });
        table
    }

    fn column(&mut self, table: TableId, role: Role, values: Values<'a>) -> ColumnId {
        self.tables.columns.push(Column { table, role, values });
        self.tables.columns.len() - 1
    }

    fn gives_sizes(&self, step: usize) -> bool {
        self.sizing_spots().any(|spot| spot.step == step)
    }

    fn sizing_spots(&self) -> impl Iterator<Item = TokenPosition> {
        let of_repeats = self.outline.steps.iter().filter_map(|step| match step {
            OutlineStep::Repeat(Count::Of(formula)) => Some(*formula),
            _ => None,
        });
        let of_arrays = self.outline.shapes.iter().flatten().flat_map(LineShape::formulas);
        of_repeats.chain(of_arrays).flat_map(|formula| formula.terms)
    }
}

/// Whether tokens that could all be integers are better read as strings of digits.
fn are_digit_strings(tokens: &[&str], has_tied_length: bool) -> bool {
    let is_binary = |token: &&str| token.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    // A limit such as 1000000 is binary too.
    let is_long = |token: &&str| token.trim_end_matches('0').len() >= LEAST_DIGIT_STRING;
    let is_unsigned = tokens.iter().all(|token| !token.starts_with('-'));
    is_unsigned
        && tokens.iter().any(is_long)
        && (has_tied_length || (tokens.len() > 2 && tokens.iter().all(is_binary)))
}
