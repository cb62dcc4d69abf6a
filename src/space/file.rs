//! Reads and writes whole files of cases.

use std::io::Read;
use std::ops::ControlFlow;
use std::slice;

use super::{Capacity, FileLimits, Layout, Space};
use crate::text::{ReadError, Reader, counted};

pub const EMPTY_INPUT: &str = "the input is empty; expected a case";

/// Reads a file case by case, holding one at a time, until it ends or `each` breaks off.
pub fn read_each<S: Space>(
    space: &S,
    source: impl Read,
    mut each: impl FnMut(S::Case) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let reader = &mut Reader::new(source);
    let (limits, mut capacity) = (space.file_limits(), Capacity::new(space));
    if !S::KEEPS_WHITE_SPACE && reader.at_end()? {
        return Err(reader.error(EMPTY_INPUT));
    }
    let ending = Ending::read_header(reader, space.layout(), &limits)?;
    let mut count = 0;
    while ending.has_case_after(count, reader, space.has_whole_lines())? {
        let case = space.read(reader)?;
        count += 1;
        if !capacity.take(&space.loads(&case)) {
            return Err(reader.error(format_args!("case {count} breaks {}", sum_rules(&limits))));
        }
        if each(case).is_break() {
            return Ok(());
        }
    }
    ending.expect_nothing_after(count, reader)
}

/// Every case of a file.
pub fn read_all<S: Space>(space: &S, source: impl Read) -> Result<Vec<S::Case>, ReadError> {
    let mut cases = Vec::new();
    read_each(space, source, |case| {
        cases.push(case);
        ControlFlow::Continue(())
    })?;
    Ok(cases)
}

/// The text before and after `count` cases.
pub fn frame(space: &impl Space, count: u64) -> (String, String) {
    match space.layout() {
        Layout::Counted => (format!("{count}\n"), String::new()),
        Layout::Until(line) => (String::new(), line + "\n"),
        Layout::Single | Layout::UntilEof => Default::default(),
    }
}

/// A whole file. If the format demands more cases, those given are repeated, or where that would break a
/// sum, followed by the space's filler.
pub fn write_all<S: Space>(space: &S, cases: &[S::Case]) -> String {
    if let Some(text) = space.verbatim(cases) {
        return text.to_owned();
    }
    let count = count_in_file(space, cases);
    let (mut text, footer) = frame(space, count as u64);
    let filler = filler_for(space, cases);
    made_up(cases, filler.as_ref()).take(count).for_each(|case| space.write(case, &mut text));
    text + &footer
}

/// Whether the file that is written of these cases keeps to the limits of a whole file.
pub fn fit_in_one_file<S: Space>(space: &S, cases: &[S::Case]) -> bool {
    fit(space, made_up(cases, filler_for(space, cases).as_ref()).take(count_in_file(space, cases)))
}

fn count_in_file<S: Space>(space: &S, cases: &[S::Case]) -> usize {
    cases.len().max(*space.file_limits().cases.start() as usize)
}

/// The case that makes up the file of these cases, if it is short and their copies would break a sum.
pub fn filler_for<S: Space>(space: &S, cases: &[S::Case]) -> Option<S::Case> {
    let count = count_in_file(space, cases);
    (count > cases.len() && !fit(space, made_up(cases, None).take(count))).then(|| space.filler())?
}

/// The cases, and then without end the filler, or else the cases again.
fn made_up<'c, C>(cases: &'c [C], filler: Option<&'c C>) -> impl Iterator<Item = &'c C> {
    cases.iter().chain(filler.map_or(cases, slice::from_ref).iter().cycle())
}

fn fit<'c, S: Space<Case: 'c>>(space: &S, mut cases: impl Iterator<Item = &'c S::Case>) -> bool {
    let mut capacity = Capacity::new(space);
    cases.all(|case| capacity.take(&space.loads(case)))
}

/// Where the cases of one file end.
enum Ending {
    After(u64),
    AtLine(String),
    AtEof,
}

impl Ending {
    fn read_header(reader: &mut Reader, layout: Layout, limits: &FileLimits) -> Result<Self, ReadError> {
        Ok(match layout {
            Layout::Single => Self::After(1),
            Layout::Counted => {
                let count = reader.integer("the number of cases", limits.cases.clone())?;
                reader.finish_line()?;
                Self::After(count)
            }
            Layout::Until(line) => Self::AtLine(line),
            Layout::UntilEof => Self::AtEof,
        })
    }

    /// Whether another case follows the first `count`. A terminator is read here.
    fn has_case_after(
        &self,
        count: u64,
        reader: &mut Reader,
        has_whole_lines: bool,
    ) -> Result<bool, ReadError> {
        match *self {
            Self::After(stated) if count == stated => Ok(false),
            Self::After(stated @ 2..) if reader.at_end()? => {
                Err(reader.expected(format_args!("case {} of {stated}", count + 1)))
            }
            Self::After(_) => Ok(true),
            Self::AtLine(ref line) => Ok(!reader.at_end()? && !reader.accept_ending(line, has_whole_lines)?),
            Self::AtEof => Ok(!reader.at_end()?),
        }
    }

    fn expect_nothing_after(&self, count: u64, reader: &mut Reader) -> Result<(), ReadError> {
        if reader.at_end()? {
            return Ok(());
        }
        let last = match self {
            Self::AtLine(line) => format!("`{line}`"),
            Self::After(_) | Self::AtEof => counted(count, "case"),
        };
        Err(reader.expected(format_args!("the end of the input after {last}")))
    }
}

fn sum_rules(limits: &FileLimits) -> String {
    let rules: Vec<_> = limits.sums.iter().map(|(name, limit)| format!("`{name} <= {limit}`")).collect();
    rules.join(" or ")
}
