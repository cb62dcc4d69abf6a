//! Reads and writes whole files of cases.

use std::io::Read;
use std::ops::ControlFlow;
use std::{iter, slice};

use super::{FileFormat, FileLimits, Layout, Space, SumLimit};
use crate::text::{ReadError, Reader, counted};

pub const EMPTY_INPUT: &str = "the input is empty; expected a case";

/// The limits on a whole file. A space without a file format has none.
pub fn file_limits(space: &impl Space) -> FileLimits {
    space.capabilities().file_format.map(FileFormat::limits).unwrap_or_default()
}

/// What a case adds to each of the sums over a file.
#[inline]
pub fn loads<S: Space>(space: &S, case: &S::Case) -> Vec<i128> {
    space.capabilities().file_format.map_or(Vec::new(), |format| format.loads(case))
}

pub fn fillers<S: Space>(space: &S) -> &[S::Case] {
    space.capabilities().file_format.map_or(&[], FileFormat::fillers)
}

/// The text that these cases were read from, if it has to reach programs just as it is.
#[inline]
pub fn verbatim<'c, S: Space>(space: &S, cases: &'c [S::Case]) -> Option<&'c str> {
    space.capabilities().file_format?.verbatim(cases)
}

/// The cases of a text that has to reach programs just as it is.
pub fn read_verbatim<S: Space>(space: &S, text: String) -> Result<Vec<S::Case>, ReadError> {
    match space.capabilities().file_format {
        Some(format) => format.read_verbatim(text),
        None => read_all(space, text.as_bytes()),
    }
}

/// Reads a file case by case, holding one at a time, until it ends or `each` breaks off.
pub fn read_each<S: Space>(
    space: &S,
    source: impl Read,
    mut each: impl FnMut(S::Case) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let reader = &mut Reader::new(source);
    let limits = file_limits(space);
    let mut totals = vec![0; limits.sums.len()];
    let format = space.capabilities().file_format;
    if !format.is_some_and(FileFormat::keeps_white_space) && reader.at_end()? {
        return Err(reader.error(EMPTY_INPUT));
    }
    let ending = Ending::read_header(reader, space.layout(), &limits)?;
    let mut count = 0;
    while ending.has_case_after(count, reader, format.is_some_and(FileFormat::has_whole_lines))? {
        let case = space.read(reader)?;
        count += 1;
        add_loads(&mut totals, &loads(space, &case), 1);
        if let Some(sum) = broken_sums(&limits, &totals).find(|sum| !sum.is_signed) {
            return Err(reader.error(format_args!("case {count} breaks `{} <= {}`", sum.name, sum.limit)));
        }
        if each(case).is_break() {
            return Ok(());
        }
    }
    if let Some(sum) = broken_sums(&limits, &totals).next() {
        return Err(reader.error(format_args!("the cases together break `{} <= {}`", sum.name, sum.limit)));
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

/// A whole file. If the format demands more cases, those given are repeated. If that would break a sum, or they
/// break one themselves, one of the space's fillers follows them as often as it takes.
pub fn write_all<S: Space>(space: &S, cases: &[S::Case]) -> String {
    if let Some(text) = verbatim(space, cases) {
        return text.to_owned();
    }
    let Padding { count, filler } = padding(space, cases).unwrap_or_else(|| Padding::by_copies(space, cases));
    let (mut text, footer) = frame(space, count as u64);
    let padded = cases.iter().chain(filler.map_or(cases, slice::from_ref).iter().cycle());
    padded.take(count).for_each(|case| space.write(case, &mut text));
    text + &footer
}

/// Whether the file that is written of these cases keeps to the limits of a whole file.
pub fn fit_in_one_file<S: Space>(space: &S, cases: &[S::Case]) -> bool {
    let most = if space.layout() == Layout::Single { 1 } else { *file_limits(space).cases.end() };
    cases.len() as u64 <= most && padding(space, cases).is_some()
}

/// The filler that follows these cases in their file, if they need one.
pub fn filler_for<'s, S: Space>(space: &'s S, cases: &[S::Case]) -> Option<&'s S::Case> {
    padding(space, cases)?.filler
}

/// How some cases are made into a legal file.
struct Padding<'s, C> {
    /// The number of cases in the file.
    count: usize,
    /// Without a filler, the cases themselves are repeated.
    filler: Option<&'s C>,
}

impl<C> Padding<'_, C> {
    fn by_copies(space: &impl Space, cases: &[C]) -> Self {
        Self { count: cases.len().max(*file_limits(space).cases.start() as usize), filler: None }
    }
}

/// The shortest padding with which the file keeps to its sums, if there is any.
fn padding<'s, S: Space>(space: &'s S, cases: &[S::Case]) -> Option<Padding<'s, S::Case>> {
    let limits = file_limits(space);
    let copies = Padding::by_copies(space, cases);
    let totals_of_first = |count: usize| {
        let mut totals = vec![0; limits.sums.len()];
        for (at, case) in cases.iter().enumerate() {
            add_loads(&mut totals, &loads(space, case), (count - at).div_ceil(cases.len()));
        }
        totals
    };
    if limits.sums.is_empty() || broken_sums(&limits, &totals_of_first(copies.count)).next().is_none() {
        return Some(copies);
    }
    let totals = totals_of_first(cases.len());
    let with_need = |filler| {
        Some((filler, limits.fillers_needed(cases.len() as u64, &totals, &loads(space, filler))? as usize))
    };
    let (filler, needed) = fillers(space)
        .iter()
        .filter_map(with_need)
        .min_by_key(|&(filler, needed)| needed * space.bulk(filler))?;
    Some(Padding { count: cases.len() + needed, filler: Some(filler) })
}

fn add_loads(totals: &mut [i128], loads: &[i128], times: usize) {
    for (total, load) in totals.iter_mut().zip(loads) {
        *total = total.saturating_add(load.saturating_mul(times as i128));
    }
}

fn broken_sums<'l>(limits: &'l FileLimits, totals: &[i128]) -> impl Iterator<Item = &'l SumLimit> {
    iter::zip(&limits.sums, totals).filter(|&(sum, &total)| total > sum.limit).map(|(sum, _)| sum)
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
