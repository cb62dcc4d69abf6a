//! The program that the key `generator` names, as a space's script.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::runner::program::{Program, Setup, Spec};
use crate::runner::{Limits, RunError};
use crate::space::{Script, script_trouble};
use crate::work::Halt;

const SEED: &str = "{seed}";

/// It is built when it is first needed, since `solve` never needs it.
pub struct UsersGenerator {
    spec: Spec,
    folder: PathBuf,
    program: OnceLock<Result<Program, String>>,
}

impl UsersGenerator {
    pub fn new(spec: &Spec, folder: &Path) -> Self {
        Self { spec: spec.to_owned(), folder: folder.to_owned(), program: OnceLock::new() }
    }

    pub fn warning(&self) -> Option<String> {
        let arguments = &self.spec.arguments;
        let gets_no_seed = !arguments.is_empty() && !arguments.iter().any(|word| word.contains(SEED));
        gets_no_seed.then(|| format!("the generator is given no seed; put \"{SEED}\" among its arguments"))
    }

    pub fn built(&self) -> Result<&Program, String> {
        let program = self
            .program
            .get_or_init(|| Program::new(&self.spec, &self.folder, Setup::within(Limits::HELPER)));
        program.as_ref().map_err(String::clone)
    }
}

impl Script for UsersGenerator {
    fn print(&self, seed: i64) -> Result<String, Halt> {
        let program = self.built().map_err(Halt::Trouble)?;
        let with_seed = |word: &OsString| word.to_string_lossy().replace(SEED, &seed.to_string()).into();
        let arguments: Vec<OsString> = match self.spec.arguments[..] {
            [] => vec![seed.to_string().into()],
            _ => program.arguments.iter().map(with_seed).collect(),
        };
        let ran = program.call(&arguments, "");
        match ran.and_then(|finished| Ok(finished.successful()?)) {
            Ok(finished) => Ok(finished.stdout),
            Err(RunError::Mishap(mishap)) => Err(script_trouble(seed, format!("fails: {}", mishap.detail))),
            Err(RunError::Halt(halt)) => Err(halt),
        }
    }
}
