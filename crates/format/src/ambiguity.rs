//! Whether a case's text would be read as that case.

use dissent_engine::space::Layout;
use dissent_engine::text::{Place, ReadError, Reader, escaped};

use super::generate;
use super::language::Description;
use super::read::read;
use super::walk::{Source, WalkError, walk};
use super::write::{write, write_up_to};
use crate::Case;

/// This much of a second case shows whether the first would run on into it.
const NEXT_TOKENS: usize = 8;

/// This many small cases show an ambiguity that is at all common.
const SAMPLES: u64 = 100;

pub const COMPLAINT: &str = "a case is empty, or its text reads as the terminator or as another case";

/// The case that a source leads to, if it obeys every rule and reads back.
pub fn legal_case(description: &Description, source: &mut impl Source) -> Result<Case, WalkError> {
    unambiguous(description, walk(description, source)?)
}

pub fn unambiguous(description: &Description, case: Case) -> Result<Case, WalkError> {
    if is_unambiguous(description, &case) {
        return Ok(case);
    }
    let place = description.variables.first().map_or(Place::START, |variable| variable.place);
    let advice = match description.reading.unwritten[..] {
        [] => "",
        _ => "; what a `let` sizes has to end with its line, with a literal, or with a file of one case",
    };
    Err(WalkError::broken(place, format_args!("{}{advice}", COMPLAINT)))
}

pub fn is_unambiguous(description: &Description, case: &Case) -> bool {
    let terminator = if let Layout::Until(line) = &description.layout { line.as_str() } else { "" };
    if description.reading.may_be_ambiguous() {
        return reads_back(description, case, terminator).unwrap_or(false);
    }
    let mut start = String::new();
    write_up_to(description, case, &mut start, terminator.len() + 1);
    if start.trim().is_empty() {
        return false;
    }
    let mut pairs = start.split_whitespace().zip(terminator.split_whitespace());
    terminator.is_empty() || pairs.any(|(own, end)| own != end)
}

/// A warning if some cases would be read as others. Such cases are never run, which a pass would hide.
pub fn warning(description: &Description) -> Option<ReadError> {
    let samples =
        generate::samples(description, if description.reading.may_be_ambiguous() { SAMPLES } else { 0 });
    let texts = samples.filter(|case| reads_back(description, case, "") != Ok(true)).map(|case| {
        let mut text = String::new();
        write(description, &case, &mut text);
        text
    });
    let text = texts.filter(|text| !text.trim().is_empty()).min_by_key(String::len)?;
    let shown = escaped(text.strip_suffix('\n').unwrap_or(&text), 40);
    Some(ReadError::at(
        description.start,
        format_args!(
            "some inputs are left out, since their text would be read as other values, such as `{shown}`"
        ),
    ))
}

fn reads_back(description: &Description, case: &Case, terminator: &str) -> Result<bool, ReadError> {
    let mut text = String::new();
    write(description, case, &mut text);
    let is_alone = description.layout == Layout::Single;
    if !is_alone {
        write_up_to(description, case, &mut text, NEXT_TOKENS);
    }
    let reader = &mut Reader::new(text.as_bytes());
    let is_missed = reader.at_end()?
        || (!terminator.is_empty() && reader.accept_ending(terminator, description.reading.has_lines)?);
    Ok(!is_missed && read(description, reader)? == *case && (!is_alone || reader.at_end()?))
}
