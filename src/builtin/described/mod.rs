//! Problems read from a problem file: the input is described, and other programs judge.

mod cases;
mod compare;
mod file;
mod language;
mod reach;

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use self::cases::Record;
use self::file::Settings;
use self::language::Description;
use self::reach::Reach;
use crate::problem::{Expected, Judge, Problem, Role, Stop};
use crate::runner::program::Program;
use crate::runner::{FreshProcess, Kind, Limits, Patience, RunError, Runner, Terms, batch_time};
use crate::space::{Choices, FileLimits, Input, Layout, Shrinker, read_all};
use crate::store::open_bounded;
use crate::text::{self, ReadError, Reader};

/// A problem that a problem file describes.
pub struct Described {
    name: String,
    /// The file's folder, which its paths are relative to.
    folder: PathBuf,
    settings: Settings,
    /// A legal case, for when the generator finds no other.
    witness: Option<Record>,
    reach: Reach,
    reference: OnceLock<Result<FreshProcess, String>>,
    checker: Helper,
    validator: Helper,
    generator: Helper,
}

/// A program that is built when it is first needed.
type Helper = OnceLock<Result<Program, String>>;

/// A case of a [`Described`] problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Case {
    /// Values that fit the description.
    Described(Record),
    /// A whole input from the user's generator, where there is no description.
    Text(String),
}

impl Described {
    /// Reads the problem file at `path`.
    pub fn open(path: &Path) -> Result<Self, String> {
        let text = open_bounded(path)
            .and_then(text::decode)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        Self::parse(&text, path).map_err(|error| format!("{}:{error}", path.display()))
    }

    /// Reads a problem file's text, as if it stood at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, ReadError> {
        let settings = file::parse(text)?;
        // The user's own generator may well meet conditions that random values never would.
        let described = settings.description.as_ref().filter(|_| settings.generator.is_none());
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            folder: path.parent().unwrap_or(path).to_owned(),
            witness: described.map(|(description, start)| cases::witness(description, *start)).transpose()?,
            settings,
            reach: Reach::default(),
            reference: OnceLock::new(),
            checker: Helper::new(),
            validator: Helper::new(),
            generator: Helper::new(),
        })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn solution(&self) -> Option<&str> {
        self.settings.solution.as_deref()
    }

    pub(crate) fn reference_name(&self) -> Result<&str, String> {
        self.settings.reference.as_deref().ok_or_else(|| "the problem file names no `reference`".to_owned())
    }

    /// The limits for a solver.
    pub(crate) fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time: self.settings.time_limit.unwrap_or(usual.time),
            memory: self.settings.memory_limit.unwrap_or(usual.memory),
        }
    }

    /// The limits for the file's own programs: a naive reference is not held to a solver's.
    pub(crate) fn helper_limits(&self) -> Limits {
        let (own, usual) = (self.limits(), Limits::default());
        Limits { time: own.time.max(usual.time), memory: own.memory.max(usual.memory) }
    }

    /// Builds every program that the file names, so that a compile error comes before any search.
    pub(crate) fn build_helpers(&self) -> Result<(), String> {
        self.reference_runner()?;
        let Settings { checker, validator, generator, .. } = &self.settings;
        let helpers = [(&self.checker, checker), (&self.validator, validator), (&self.generator, generator)];
        helpers.into_iter().try_for_each(|(helper, spec)| {
            self.built(helper, spec).map(drop).map_err(|stop| stop.to_string())
        })
    }

    fn reference_runner(&self) -> Result<&dyn Runner<Self>, String> {
        let spec = self.reference_name()?;
        let build = || Program::new(spec, &self.folder, self.helper_limits(), false).map(FreshProcess::new);
        Ok(self.reference.get_or_init(build).as_ref()?)
    }

    fn built<'h>(&self, helper: &'h Helper, spec: &Option<String>) -> Result<Option<&'h Program>, Stop> {
        let Some(spec) = spec else { return Ok(None) };
        let program = helper.get_or_init(|| Program::new(spec, &self.folder, self.helper_limits(), false));
        program.as_ref().map(Some).map_err(|message| Stop::Trouble(message.clone()))
    }

    fn description(&self) -> Option<&Description> {
        self.settings.description.as_ref().map(|(description, _)| description)
    }

    fn described<'c>(&self, case: &'c Case) -> Option<(&Description, &'c Record)> {
        if let Case::Described(record) = case { Some((self.description()?, record)) } else { None }
    }

    fn is_small(&self, case: &Case) -> bool {
        self.described(case).is_none_or(|(description, record)| record.is_small(description))
    }

    fn magnitude(&self, case: &Case) -> u32 {
        self.described(case).map_or(0, |(_, record)| record.magnitude())
    }
}

impl Problem for Described {
    type Case = Case;
    type Answer = String;

    fn name(&self) -> &str {
        &self.name
    }

    fn max_size(&self) -> usize {
        self.description().map_or(1, Description::max_size)
    }

    fn size(&self, case: &Case) -> usize {
        self.described(case).map_or_else(|| self.bulk(case), |(description, record)| record.size(description))
    }

    fn generate(&self, choices: &mut Choices, size: usize) -> Case {
        let record = self.description().and_then(|description| cases::generate(description, choices, size));
        record.or_else(|| self.witness.clone()).map_or(Case::Text(String::new()), Case::Described)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Case>) {
        let Some((description, record)) = self.described(shrinker.best()) else { return };
        let weigh = |record: &Record| cases::weight(description, record);
        shrinker
            .through(record.clone(), Case::Described, &weigh, |shrinker| cases::moves(description, shrinker));
    }

    fn read(&self, reader: &mut Reader) -> Result<Case, ReadError> {
        let Some(description) = self.description() else { return reader.rest().map(Case::Text) };
        let record = cases::read(description, reader)?;
        match cases::is_unambiguous(description, &record) {
            true => Ok(Case::Described(record)),
            false => Err(reader.error("this case is empty, or reads as the terminator")),
        }
    }

    fn write(&self, case: &Case, text: &mut String) {
        match (case, self.described(case)) {
            (_, Some((description, record))) => cases::write(description, record, text),
            (Case::Text(whole), _) => whole.lines().for_each(|line| text.extend([line, "\n"])),
            _ => {}
        }
    }

    fn reference(&self, case: &Case) -> Option<String> {
        let expected = self.expect(&Input::new(self, std::slice::from_ref(case)), Patience::Full).ok()?;
        expected.text().map(Into::into)
    }

    fn layout(&self) -> Layout {
        self.description().map_or(Layout::Single, |description| description.layout.clone())
    }

    fn weight(&self, case: &Case) -> Vec<u128> {
        match case {
            Case::Described(record) => {
                self.description().map(|description| cases::weight(description, record)).unwrap_or_default()
            }
            Case::Text(text) => vec![self.bulk(case) as u128, text.len() as u128],
        }
    }

    fn generate_into(&self, choices: &mut Choices, size: usize, cases: &mut Vec<Case>) -> Result<(), Stop> {
        let Some(generator) = self.built(&self.generator, &self.settings.generator)? else {
            cases.push(self.generate(choices, size));
            return Ok(());
        };
        // Within what `atoi` reads.
        let seed = choices.range(1..=i32::MAX.into());
        let trouble = |why: &dyn std::fmt::Display| {
            Stop::Trouble(format!("the generator, given the seed {seed}, {why}"))
        };
        let finished = match generator.call(&[seed.to_string().into()], "") {
            Ok(finished) if finished.status.success() => finished,
            Ok(finished) => return Err(trouble(&format_args!("fails: {}", finished.into_mishap().detail))),
            Err(RunError::Mishap(fault)) => return Err(trouble(&format_args!("fails: {}", fault.detail))),
            Err(stop) => return Err(stop.into()),
        };
        let read = read_all(self, finished.stdout.as_bytes());
        cases.extend(read.map_err(|error| trouble(&format_args!("prints an illegal input: {error}")))?);
        Ok(())
    }

    fn file_limits(&self) -> FileLimits {
        self.description().map(|description| description.limits.clone()).unwrap_or_default()
    }

    fn loads<'c>(&self, case: &'c Case) -> &'c [i128] {
        self.described(case).map_or(&[], |(_, record)| &record.loads)
    }

    fn bulk(&self, case: &Case) -> usize {
        match case {
            Case::Described(record) => record.value_count(),
            Case::Text(text) => text.split_whitespace().count(),
        }
    }

    fn within_reach(&self, case: &Case) -> bool {
        self.is_small(case) && self.reach.covers(self.size(case), || self.magnitude(case))
    }

    fn is_costly_to_judge(&self) -> bool {
        true
    }

    fn validate(&self, input: &Input<Self>) -> Result<(), Stop> {
        let Some(validator) = self.built(&self.validator, &self.settings.validator)? else { return Ok(()) };
        let finished =
            validator.call(&[], input.text()).map_err(|stop| Stop::from(stop).blaming(Role::Validator))?;
        match (finished.status.code(), finished.status.signal()) {
            (Some(0 | 42), _) => Ok(()),
            // A failed `assert` is a usual way to reject.
            (Some(_), _) | (_, Some(6)) => Err(Stop::Rejected),
            _ => Err(Stop::from(RunError::from(finished.into_mishap())).blaming(Role::Validator)),
        }
    }

    fn expect(&self, input: &Input<Self>, patience: Patience) -> Result<Expected<String>, Stop> {
        let is_searching = patience != Patience::Full;
        let is_reached = input
            .cases
            .iter()
            .all(|case| if is_searching { self.within_reach(case) } else { self.is_small(case) });
        if !is_reached {
            return Ok(Expected::Unknown);
        }
        let reference = self.reference_runner().map_err(Stop::Trouble)?;
        // Within `small` the reference has to answer. Without it, being slow only marks the end of its reach.
        let (is_single, must_answer) = (input.cases.len() == 1, self.settings.has_small);
        let result = reference
            .run(input, Terms::blind(if is_single && must_answer { Patience::Full } else { patience }));
        let is_beyond = result.as_ref().is_err_and(|stop| stop.is(Kind::Timeout) || stop.is(Kind::Memory));
        if is_searching && is_single && !must_answer {
            let (size, slow) = (self.size(&input.cases[0]), 2 * batch_time(reference.startup()));
            // Small cases are common, so among them even a fraction of a second is too slow.
            if is_beyond
                || size < 100
                    && result
                        .as_ref()
                        .is_ok_and(|output| output.cpu > Some(slow) && !reference.startup().is_zero())
            {
                self.reach.retreat(size, self.magnitude(&input.cases[0]));
            }
        }
        match result {
            Ok(output) => Ok(Expected::Text(output.answers.into_text(), Judge::Reference)),
            Err(_) if is_beyond && !must_answer && (is_single || !is_searching) => Ok(Expected::Unknown),
            Err(stop) => Err(Stop::from(stop).blaming(Role::Reference)),
        }
    }

    fn objection(&self, input: &Input<Self>, expected: &str, actual: &str) -> Result<Option<String>, Stop> {
        match (self.built(&self.checker, &self.settings.checker)?, self.settings.tolerance) {
            (Some(checker), _) => {
                compare::ask_checker(checker, self.settings.checker_style, [input.text(), expected, actual])
            }
            (None, Some(tolerance)) => Ok(compare::beyond_tolerance(expected, actual, tolerance)),
            (None, None) => Ok((!text::same_tokens(expected, actual)).then(String::new)),
        }
    }
}
