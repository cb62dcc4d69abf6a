//! The program that the key `generator` names, as a space's script.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::runner::program::Program;
use crate::runner::{Limits, RunError};
use crate::space::{Script, script_trouble};
use crate::work::Halt;

/// It is built when it is first needed, since `solve` never needs it.
pub struct UsersGenerator {
    spec: String,
    folder: PathBuf,
    limits: Limits,
    program: OnceLock<Result<Program, String>>,
}

impl UsersGenerator {
    pub fn new(spec: &str, folder: &Path, limits: Limits) -> Self {
        Self { spec: spec.to_owned(), folder: folder.to_owned(), limits, program: OnceLock::new() }
    }

    pub fn built(&self) -> Result<&Program, String> {
        let program = self.program.get_or_init(|| Program::new(&self.spec, &self.folder, self.limits, false));
        program.as_ref().map_err(String::clone)
    }
}

impl Script for UsersGenerator {
    fn print(&self, seed: i64) -> Result<String, Halt> {
        let ran = self.built().map_err(Halt::Trouble)?.call(&[seed.to_string().into()], "");
        match ran.and_then(|finished| Ok(finished.successful()?)) {
            Ok(finished) => Ok(finished.stdout),
            Err(RunError::Mishap(mishap)) => Err(script_trouble(seed, format!("fails: {}", mishap.detail))),
            Err(RunError::Halt(halt)) => Err(halt),
        }
    }
}
