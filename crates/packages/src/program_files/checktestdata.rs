//! A validator in the checktestdata language. `pyctd` turns it into Python, which can be run warm.

use std::path::Path;

use dissent_exec::{Program, Setup, Spec, Tool};

use super::{Files, copy};

const CONVERTED: &str = "converted.py";

pub fn build(files: &Files, setup: Setup) -> Result<Program, String> {
    let path = which::which("pyctd")
        .map_err(|_| "it needs `pyctd`, which was not found; install it with `pip install checktestdata`")?;
    let pyctd = Tool { path, leading: vec![format!("--convert={CONVERTED}")] };
    let folder = copy(files, |folder| {
        let converted = pyctd.complete(pyctd.command().args(files.keys()).current_dir(folder));
        converted.map_err(|said| format!("`pyctd` does not take it:\n{}", said.trim_end()))
    })?;
    Program::new(&Spec::named(CONVERTED), Path::new(&folder), setup)
}
