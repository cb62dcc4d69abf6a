//! Finds a problem in what lies beside a solution, and names it by the flags that a user could have typed.
//!
//! So nothing later knows that anything was found, and a repro line spells it all out.

mod folder;
mod programs;
mod samples;
mod statement;

use std::path::{Path, PathBuf};

use dissent_engine::store::listing;
use dissent_engine::text::about;
use dissent_exec::{cargo_folder_of, is_source};

use self::programs::{BRUTE_FORCE, CHECKER, USUAL_NAMES, UsualName, VALIDATOR};
use super::naming::{Flag, Naming};
use super::problem_file::keys_in;
use crate::load::PROBLEM_FILE;

const GIVING_INPUTS: [&str; 4] = ["input", "statement", "like", "generator"];
const HOW_TO_GIVE_INPUTS: &str = "Any one of these will do:
  the statement beside it, saved as statement.html or pasted into statement.txt, or any other file as --statement
  a generator beside it, such as gen.py, that prints an input and takes a seed as its argument
  samples beside it, such as 1.in with 1.ans, or as oj, cph, CP Editor or cf-tool save them
  the statement's limits, as in --input 'n: 1..2e5; a[n]: 1..1e9'";
const HOW_TO_GIVE_A_JUDGE: &str =
    "\nTo have the answers checked, put a brute force beside it too, such as brute.py";

/// What is taken from beside a solution even where a flag says where the inputs come from.
#[derive(Clone, Copy, PartialEq)]
pub enum AlwaysTaken {
    /// A repro line spells out all its judges, and has to get no other.
    Nothing,
    BruteForce,
    Everything,
}

/// A command's problem and solvers.
pub struct Operands {
    pub naming: Naming,
    pub solvers: Vec<String>,
    /// What was found, each in a few words.
    pub found: Vec<String>,
}

impl Operands {
    /// Adds what lies beside the first solver, unless the command names a problem.
    pub fn completed(naming: Naming, solvers: Vec<String>, taken: AlwaysTaken) -> Result<Self, String> {
        let mut operands = Self { naming, solvers, found: Vec::new() };
        if let Some(solver) = operands.naming.problem.take_if(|name| is_source(Path::new(name))) {
            operands.solvers.insert(0, solver);
        }
        let is_explicit =
            taken != AlwaysTaken::Everything && GIVING_INPUTS.iter().any(|key| operands.naming.has(key));
        if !is_explicit {
            operands.take_a_folders_solution()?;
        }
        let solution = operands.solvers.first().map(PathBuf::from).filter(|first| is_source(first));
        match solution.filter(|_| operands.naming.problem.is_none()) {
            Some(_) if is_explicit && taken == AlwaysTaken::Nothing => Ok(operands),
            Some(solution) if is_explicit => operands.with_a_brute_force_beside(&solution),
            Some(solution) => operands.with_files_beside(&solution),
            None => Ok(operands),
        }
    }

    /// Without a brute force, a lone solver would pass with none of its answers checked. Its checker and validator come with
    /// it, since a right solver could otherwise be blamed.
    fn with_a_brute_force_beside(mut self, solution: &Path) -> Result<Self, String> {
        let files = &files_beside(solution);
        let keys = &mut self.keys();
        if self.solvers.len() == 1 && self.take_a_program(&BRUTE_FORCE, solution, files, keys)? {
            self.take_a_program(&CHECKER, solution, files, keys)?;
            self.take_a_program(&VALIDATOR, solution, files, keys)?;
        }
        Ok(self)
    }

    /// The keys that flags have settled. `--input ''` is not among them, since it does not displace a generator.
    fn keys(&self) -> Vec<String> {
        let flags = self.naming.flags.iter().filter(|flag| flag.key != "input" || self.naming.has("input"));
        flags.map(|flag| flag.key.to_owned()).collect()
    }

    /// Takes the program in a role from among `files`, if `keys` leave the role open. Returns whether it has.
    fn take_a_program(
        &mut self,
        role: &UsualName,
        solution: &Path,
        files: &[PathBuf],
        keys: &mut Vec<String>,
    ) -> Result<bool, String> {
        let Some(program) = role.is_open(keys).then(|| role.find(solution, files)).transpose()?.flatten()
        else {
            return Ok(false);
        };
        keys.push(role.key.to_owned());
        self.found.push(format!("{} as the {}", program.display(), role.name));
        self.naming.flags.push(Flag { key: role.key, values: vec![program.display().to_string()] });
        Ok(true)
    }

    fn with_files_beside(mut self, solution: &Path) -> Result<Self, String> {
        solution.metadata().map_err(about(solution))?;
        let mut folders = vec![solution.parent().unwrap_or(Path::new("")).to_owned()];
        folders.extend(cargo_folder_of(solution).map(PathBuf::from));
        folders.dedup();
        let mut keys = self.keys();
        if let Some(file) = folders.iter().map(|folder| folder.join(PROBLEM_FILE)).find(|file| file.is_file())
        {
            keys.extend(keys_in(&file)?);
            self.naming.problem = Some(file.display().to_string());
            self.found.push(file.display().to_string());
        }
        // Cargo keeps a project's further programs in `src/bin`.
        let of_programs = cargo_folder_of(solution)
            .map(|project| project.join("src/bin"))
            .filter(|it| !folders.contains(it));
        let mut files: Vec<PathBuf> =
            folders.iter().chain(&of_programs).flat_map(|folder| files_in(folder)).collect();
        files.retain(|file| !self.solvers.iter().any(|solver| is_same_file(file, Path::new(solver))));
        for role in &USUAL_NAMES {
            self.take_a_program(role, solution, &files, &mut keys)?;
        }
        // An interactive problem's samples are dialogues, and no inputs.
        let takes_samples = !keys.iter().any(|key| key == "like" || key == "interactor");
        if let Some(samples) =
            takes_samples.then(|| samples::beside(solution, &folders)).transpose()?.flatten()
        {
            self.found.push(samples.in_words);
            self.naming
                .flags
                .extend(samples.flags.into_iter().filter(|flag| !keys.iter().any(|key| key == flag.key)));
        }
        if self.naming.problem.is_none() && !keys.iter().any(|key| key == "statement" || key == "interactor")
        {
            self.take_a_statement(&files)?;
        }
        if self.naming.problem.is_none() && !GIVING_INPUTS.iter().any(|key| self.naming.has(key)) {
            let of_a_judge = if BRUTE_FORCE.is_open(&keys) { HOW_TO_GIVE_A_JUDGE } else { "" };
            return Err(format!(
                "there is nothing to make inputs for {} from. {HOW_TO_GIVE_INPUTS}{of_a_judge}{}",
                solution.display(),
                statement::hint_at_saved_pages(&files)
            ));
        }
        Ok(self)
    }
}

/// A brute force beside a solver that a command has left out.
pub fn brute_force_beside(solver: &Path) -> Option<PathBuf> {
    BRUTE_FORCE.find(solver, &files_beside(solver)).ok()?
}

fn files_beside(source: &Path) -> Vec<PathBuf> {
    let mut files = files_in(source.parent().unwrap_or(Path::new("")));
    files.retain(|file| !is_same_file(file, source));
    files
}

/// What a folder holds, in order. The paths start with the folder as it was given, which may be empty.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files = listing(here_if_empty(folder)).unwrap_or_default();
    let mut files: Vec<PathBuf> =
        files.iter().filter_map(|file| Some(folder.join(file.file_name()?))).collect();
    files.sort();
    files
}

fn here_if_empty(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|real| other.canonicalize().is_ok_and(|other| other == real))
}

fn lowercase_stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn either_of(files: &[&PathBuf]) -> String {
    Vec::from_iter(files.iter().map(|file| file.display().to_string())).join(" or ")
}
