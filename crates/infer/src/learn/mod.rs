//! A description, learned from example inputs.
//!
//! The `outline` is the simplest structure that takes every line. It sorts the values into `tables`, and the `draft`
//! puts the ranges and rules that they keep into words.

pub mod draft;
pub mod example;
mod formula;
mod generalization;
mod narrow;
mod outline;
pub mod tables;
mod widen;

pub use generalization::Generalization;
pub use narrow::narrowed;
pub use outline::{StrayLine, WorkLimit};
pub use widen::widened;

use dissent_engine::text::{Place, ReadError};
use dissent_format::{Described, Description, Sort};

use self::draft::{Detail, drafted};
use self::example::Example;
use self::outline::{ExampleLines, first_stray_line, near_miss, simplest};
use self::tables::{Entry, Tables};

pub struct Learned {
    /// The description, in the language of a problem file's `input`.
    pub text: String,
    /// The compiled description, which accepts every example.
    pub space: Described,
}

#[derive(Debug)]
pub enum Unlearned {
    StrayLine(StrayLine),
    /// No description could be written, for this reason, and no single line is to blame.
    Inexpressible(String),
}

/// Learns a description. There has to be at least one example.
pub fn learn(texts: &[&str], generalization: Generalization) -> Result<Learned, Unlearned> {
    let learned = fitted(texts, generalization, WorkLimit::Full)?;
    let may_guess = generalization == Generalization::Rounded && starts_with_an_idle_number(&learned);
    Ok(may_guess.then(|| with_two_cases(texts)).flatten().unwrap_or(learned))
}

/// Whether the description starts with a number that sizes and bounds nothing.
fn starts_with_an_idle_number(learned: &Learned) -> bool {
    let variables = &learned.space.description().variables;
    variables.first().is_some_and(|first| first.sort == Sort::Number)
        && variables.iter().all(|variable| !variable.bounded_by.contains(&0))
}

/// A 1 on the first line of every example is far likelier the number of cases than a value.
fn with_two_cases(texts: &[&str]) -> Option<Learned> {
    let cases =
        texts.iter().map(|text| text.trim().split_once('\n').filter(|(first, _)| first.trim() == "1"));
    let (_, case) = cases.collect::<Option<Vec<_>>>()?.pop()?;
    fitted(&[texts, &[&format!("2\n{case}\n{case}\n")]].concat(), Generalization::Rounded, WorkLimit::Full)
        .ok()
}

/// Rules that each hold may together leave no room to generate in, and then the plain structure has to do.
pub fn fitted(
    texts: &[&str],
    generalization: Generalization,
    work_limit: WorkLimit,
) -> Result<Learned, Unlearned> {
    with_structure(texts, generalization, work_limit, |tables, entries| {
        let with = |detail| verified(drafted(tables, entries, generalization, detail), texts);
        with(Detail::Full).or_else(|_| with(Detail::StructureOnly))
    })?
}

/// Finds the simplest structure of some examples, and hands it on with their values.
pub fn with_structure<T>(
    texts: &[&str],
    generalization: Generalization,
    work_limit: WorkLimit,
    go_on: impl FnOnce(&Tables, &[Entry]) -> T,
) -> Result<T, Unlearned> {
    let examples: Vec<Example> = texts.iter().map(|text| Example::new(text)).collect();
    let pages = |keeps_blanks| examples.iter().map(|example| example.lines(keeps_blanks)).collect();
    let mut readings: Vec<Vec<ExampleLines>> = vec![pages(false)];
    if let Some(stray_line) = indescribable(&readings[0]) {
        return Err(Unlearned::StrayLine(stray_line));
    }
    readings.extend(examples.iter().any(Example::has_blank_lines).then(|| pages(true)));
    let readings: Vec<Vec<&ExampleLines>> = readings.iter().map(|pages| pages.iter().collect()).collect();
    let outlines = readings.iter().filter_map(|pages| Some((simplest(pages, work_limit)?, pages)));
    let (outline, pages) =
        outlines.min_by_key(|(outline, _)| outline.cost).ok_or_else(|| match work_limit {
            WorkLimit::Full => Unlearned::StrayLine(first_stray_line(&readings[0])),
            // Finding the line to blame takes several further searches.
            WorkLimit::Brief => Unlearned::Inexpressible("no simple structure fits".to_owned()),
        })?;
    if generalization == Generalization::Rounded
        && work_limit == WorkLimit::Full
        && outline.is_loose()
        && let Some(stray_line) = near_miss(pages)
    {
        return Err(Unlearned::StrayLine(stray_line));
    }
    let (tables, entries) =
        Tables::filled(&outline, pages[0].last().map_or(&[], |line| &line.tokens), generalization);
    Ok(go_on(&tables, &entries))
}

/// Finds an empty example, or a control code, which no alphabet can hold.
fn indescribable(pages: &[ExampleLines]) -> Option<StrayLine> {
    pages.iter().enumerate().find_map(|(example, page)| {
        let with_control_code =
            page.iter().find(|line| line.tokens.iter().any(|it| it.contains(char::is_control)));
        let line = if page.is_empty() { 1 } else { with_control_code?.number };
        Some(StrayLine { example, line, model: None })
    })
}

/// Compiles a description, which has to accept all the examples.
pub fn verified(text: String, examples: &[&str]) -> Result<Learned, Unlearned> {
    let inexpressible = |error: ReadError| Unlearned::Inexpressible(error.message().to_owned());
    let description = Description::parse(&text, Place::START).map_err(inexpressible)?;
    let description = Described::read_files(description, examples).map_err(|(example, error)| {
        Unlearned::StrayLine(StrayLine { example, line: error.place().line as usize, model: None })
    })?;
    Ok(Learned { space: Described::new(description).map_err(inexpressible)?, text })
}
