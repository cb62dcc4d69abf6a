//! How cases make up a file.

use std::io::Read;
use std::ops::{ControlFlow, RangeInclusive};

use super::Problem;
use crate::text::{ReadError, Reader, counted};

/// How a file holds its cases.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Exactly one case.
    Single,
    /// The number of cases on a line of its own, then the cases.
    Counted,
    /// Cases up to this line, such as `-1 -1`. A file that is read may leave it out.
    Until(String),
    /// Cases up to the end of the file.
    UntilEof,
}

/// Limits on a whole file, beyond those on each case.
#[derive(Debug, Clone)]
pub struct FileLimits {
    pub cases: RangeInclusive<u64>,
    /// The name and the limit of each sum over the cases.
    pub sums: Vec<(String, i128)>,
}

impl Default for FileLimits {
    fn default() -> Self {
        Self { cases: 0..=u64::MAX, sums: Vec::new() }
    }
}

/// What one file has space left for.
#[derive(Clone)]
pub struct Capacity {
    cases: u64,
    sums: Vec<i128>,
}

impl Capacity {
    pub fn new(problem: &impl Problem) -> Self {
        let limits = problem.file_limits();
        let cases = if problem.layout() == Layout::Single { 1 } else { *limits.cases.end() };
        Self { cases, sums: limits.sums.iter().map(|&(_, limit)| limit).collect() }
    }

    pub fn unlimited() -> Self {
        Self { cases: u64::MAX, sums: Vec::new() }
    }

    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// Whether a case with `loads` leaves an equal share for each of `sharers`.
    pub fn has_share(&self, loads: &[i128], sharers: u64) -> bool {
        self.cases >= sharers
            && loads.iter().zip(&self.sums).all(|(&load, &left)| load <= left / i128::from(sharers))
    }

    /// Makes space for a case, if there is enough.
    #[inline]
    pub fn take(&mut self, loads: &[i128]) -> bool {
        let fits = self.has_share(loads, 1);
        if fits {
            self.cases -= 1;
            self.sums.iter_mut().zip(loads).for_each(|(left, load)| *left = left.saturating_sub(*load));
        }
        fits
    }
}

/// Reads a file case by case, holding one at a time, until it ends or `each` breaks off.
pub fn read_each<P: Problem>(
    problem: &P,
    source: impl Read,
    mut each: impl FnMut(P::Case) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let reader = &mut Reader::new(source);
    let (layout, limits, mut room) = (problem.layout(), problem.file_limits(), Capacity::new(problem));
    if reader.at_end()? {
        return Err(reader.error("the input is empty; expected a case"));
    }
    let stated = match layout {
        Layout::Single => Some(1),
        Layout::Counted => Some(reader.integer("the number of cases", limits.cases)?),
        _ => None,
    };
    let mut count = 0;
    loop {
        let has_ended = match &layout {
            Layout::Until(line) => reader.at_end()? || reader.accept(line.split_whitespace())?,
            Layout::UntilEof => reader.at_end()?,
            _ => Some(count) == stated,
        };
        if has_ended {
            break;
        }
        count += 1;
        if let Some(stated @ 2..) = stated
            && reader.at_end()?
        {
            return Err(reader.expected(format_args!("case {count} of {stated}")));
        }
        let case = problem.read(reader)?;
        if !room.take(problem.loads(&case)) {
            let rules: Vec<_> =
                limits.sums.iter().map(|(name, limit)| format!("`{name} <= {limit}`")).collect();
            return Err(reader.error(format_args!("case {count} breaks {}", rules.join(" or "))));
        }
        if each(case).is_break() {
            return Ok(());
        }
    }
    match layout {
        _ if reader.at_end()? => Ok(()),
        Layout::Until(line) => Err(reader.expected(format_args!("the end of the input after `{line}`"))),
        _ => Err(reader.expected(format_args!("the end of the input after {}", counted(count, "case")))),
    }
}

/// Every case of a file.
pub fn read_all<P: Problem>(problem: &P, source: impl Read) -> Result<Vec<P::Case>, ReadError> {
    let mut cases = Vec::new();
    read_each(problem, source, |case| {
        cases.push(case);
        ControlFlow::Continue(())
    })?;
    Ok(cases)
}

/// The text before and after `count` cases.
pub fn frame(problem: &impl Problem, count: u64) -> (String, String) {
    match problem.layout() {
        Layout::Counted => (format!("{count}\n"), String::new()),
        Layout::Until(line) => (String::new(), line + "\n"),
        Layout::Single | Layout::UntilEof => Default::default(),
    }
}

/// A whole file. If the format demands more cases, those given are repeated.
pub fn write_all<P: Problem>(problem: &P, cases: &[P::Case]) -> String {
    let count = (cases.len() as u64).max(*problem.file_limits().cases.start());
    let (mut text, footer) = frame(problem, count);
    for case in cases.iter().cycle().take(count as usize) {
        problem.write(case, &mut text);
    }
    text + &footer
}
