//! From the keys to a space: described, learned from samples, or left to a generator.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use dissent_engine::text::{Place, ReadError};
use dissent_format::{Described, Description};
use dissent_infer::Opaque;

use super::comparing::Comparisons;
use super::generator::UsersGenerator;
use super::keys::{Keys, Settings};
use super::source::{Source, Toml};
use super::values::{Checked, Small};
use super::{Knowledge, OF_THE_STATEMENT, ProblemFile, flags};
use crate::load::naming::Flag;
use crate::load::samples::{description_like, seen_ranges_of};

pub enum Opened {
    Described(Box<ProblemFile<Described>>),
    Opaque(Box<ProblemFile<Opaque>>),
}

pub fn open(path: Option<&Path>, flags: &[Flag]) -> Result<Opened, String> {
    let source = Source::open(path, flags)?;
    let keys = source.keys()?;
    let settings = keys.settings(&source)?;
    // A generator's findings need not fit the statement's description, so each has its own corpus.
    let suffix = if settings.is_without_its_generator && settings.described_by().is_some() {
        OF_THE_STATEMENT
    } else {
        ""
    };
    let stem = path.and_then(Path::file_stem).map(|stem| format!("{}{suffix}", stem.to_string_lossy()));
    let generator =
        settings.generator.clone().map(|placed| Arc::new(UsersGenerator::new(placed, &settings.files)));
    let mut file = ProblemFile {
        space: (),
        name: stem.unwrap_or_else(|| flags::corpus_name(flags, &settings)),
        folder: source.folder().to_owned(),
        settings,
        generator: generator.clone(),
        input: String::new(),
        knowledge: Knowledge::Described,
        warnings: Vec::new(),
        comparisons: Comparisons::default(),
        reach: Arc::default(),
        programs: OnceLock::new(),
    };
    let (text, (start, label)) = match (&keys.input, &generator) {
        (Some(Checked(text)), _) if file.settings.described_by().is_some() => {
            (text.clone(), (Place::START, "the statement's description".to_owned()))
        }
        (Some(Checked(text)), _) => (text.clone(), source.start_of_input()),
        (None, Some(generator)) => {
            file.knowledge = Knowledge::GeneratorOnly;
            // The statement's own search reports a description that cannot be used.
            let stated = (file.settings.description_beside_the_generator())
                .and_then(|text| Described::new(Description::parse(text, Place::START).ok()?).ok());
            return Ok(Opened::Opaque(file.over(Opaque::new(generator.clone()).shrinking_within(stated))));
        }
        (None, None) if file.settings.samples.is_empty() => return Err(source.nothing_gives_inputs()),
        (None, None) => {
            let guess = description_like(&file.settings.samples)?;
            file.knowledge = Knowledge::Guessed;
            (guess, (Place::START, "the guessed description".to_owned()))
        }
    };
    let in_input = |error: ReadError| error.in_file(&label);
    let mut description = Description::parse(&text, start).map_err(in_input)?;
    set_small(&mut description, &keys).map_err(|message| source.error("small", message))?;
    let space = match generator {
        Some(script) => Described::with_script(description, script),
        None => Described::new(description).map_err(in_input)?,
    };
    file.input = text;
    if keys.input.is_none() {
        let seen = seen_ranges_of(&file.settings.samples)?;
        return Ok(Opened::Described(file.over(space.with_seen_ranges(seen))));
    }
    file.warnings = space.warnings().iter().cloned().map(in_input).collect();
    Ok(Opened::Described(file.over(space)))
}

/// The keys that a problem file sets.
pub fn keys_in(path: &Path) -> Result<Vec<String>, String> {
    Ok(Source::open(Some(path), &[])?.names_of_keys())
}

/// The source files of the programs that a problem file names besides its solution.
pub fn programs_in(path: &Path) -> Result<Vec<PathBuf>, String> {
    let source = Source::open(Some(path), &[])?;
    let Settings { reference, checker, interactor, validator, generator, .. } =
        source.keys()?.settings(&source)?;
    let programs = [reference, checker, interactor, validator, generator].into_iter().flatten();
    Ok(programs.flat_map(|it| it.spec.files(&it.folder)).collect())
}

/// The inputs that the text of a problem file describes, whatever generator it names.
pub fn described_in(text: &str) -> Result<Described, ReadError> {
    let file = Toml::new(text);
    let keys = file.keys()?;
    let Checked(input) =
        keys.input.as_ref().ok_or_else(|| ReadError::at(Place::START, "expected the key `input`"))?;
    let mut description = Description::parse(input, file.start_of_input())?;
    set_small(&mut description, &keys).map_err(|message| ReadError::at(Place::START, message))?;
    Described::new(description)
}

fn set_small(description: &mut Description, keys: &Keys) -> Result<(), String> {
    match &keys.small {
        None => Ok(()),
        Some(Checked(Small::EachCount(most))) => description.set_small_counts(*most),
        Some(Checked(Small::ByName(limits))) => {
            limits.iter().try_for_each(|(name, most)| description.set_small(name, *most))
        }
    }
}

impl ProblemFile<()> {
    fn over<S>(self, space: S) -> Box<ProblemFile<S>> {
        let Self {
            space: (),
            name,
            folder,
            settings,
            generator,
            input,
            knowledge,
            warnings,
            comparisons,
            reach,
            programs,
        } = self;
        Box::new(ProblemFile {
            space,
            name,
            folder,
            settings,
            generator,
            input,
            knowledge,
            warnings,
            comparisons,
            reach,
            programs,
        })
    }
}
