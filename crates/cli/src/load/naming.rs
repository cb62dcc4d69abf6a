//! How a command line names a problem: by an operand, by flags for the keys of a problem file, or by both.

use std::path::{Path, PathBuf};

use dissent_packages::Package;

use super::PROBLEM_FILE;

#[derive(Clone, Default)]
pub struct Naming {
    pub problem: Option<String>,
    pub flags: Vec<Flag>,
}

/// A key of a problem file, as it was typed.
#[derive(Clone)]
pub struct Flag {
    pub key: &'static str,
    pub values: Vec<String>,
}

impl Flag {
    /// `--generator ''` leaves out any generator, and `--input ''` any description, wherever it would come from.
    pub fn leaves_its_key_out(&self) -> bool {
        matches!(self.key, "generator" | "input") && self.values == [""]
    }
}

/// What a package has to know before a job is made of it, since its validators and findings shape its space.
#[derive(Default)]
pub struct Opening {
    pub may_run_warm: bool,
    pub corpus: Option<PathBuf>,
    pub judged_inputs: JudgedInputs,
}

/// The inputs that a command needs the right answers to. The fewer they are, the less a package builds.
#[derive(Default, Clone, Copy)]
pub enum JudgedInputs {
    #[default]
    Any,
    /// The package's tests and the corpus.
    Stored,
    None,
}

impl Naming {
    pub fn of(problem: &str) -> Self {
        Self { problem: Some(problem.to_owned()), flags: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.problem.is_none() && self.flags.is_empty()
    }

    pub fn has(&self, key: &str) -> bool {
        self.flags.iter().any(|flag| flag.key == key && !flag.leaves_its_key_out())
    }

    pub fn without(&self, key: &str) -> Self {
        let mut naming = self.clone();
        naming.flags.retain(|flag| flag.key != key);
        naming
    }

    pub fn with_reference(&self, program: &str) -> Self {
        self.with("reference", program)
    }

    pub fn leaving_out(&self, key: &'static str) -> Self {
        self.with(key, "")
    }

    fn with(&self, key: &'static str, value: &str) -> Self {
        let mut naming = self.without(key);
        naming.flags.push(Flag { key, values: vec![value.to_owned()] });
        naming
    }

    /// A key as this user would write it: in the problem file if there is one, and otherwise as a flag.
    pub fn spelled(&self, key: &str) -> String {
        if self.problem.is_some() && !self.has(key) { format!("`{key}`") } else { format!("--{key}") }
    }

    /// The folder, if it looks like a package.
    pub fn package(&self) -> Option<&Path> {
        Package::folder_at(Path::new(self.problem.as_ref()?))
    }

    /// The same naming with one more sample, if a flag or a package gives samples.
    pub fn with_sample(&self, file: &str) -> Option<Self> {
        let mut naming = self.clone();
        if self.package().is_some_and(|folder| !folder.join(PROBLEM_FILE).exists())
            && !self.has("input")
            && !self.has("like")
        {
            naming.flags.push(Flag { key: "like", values: Vec::new() });
        }
        naming.flags.iter_mut().find(|flag| flag.key == "like")?.values.push(file.to_owned());
        Some(naming)
    }

    /// A command line. The flags come last, since `--like` takes every word that follows it.
    pub fn command(&self, name: &str, operands: &[&str], options: &[String]) -> Vec<String> {
        let head =
            ["dissent", name].into_iter().chain(self.problem.as_deref()).chain(operands.iter().copied());
        let flag = |Flag { key, values }: &Flag| match *key {
            // A switch takes its value only after an equals sign.
            "several-answers" => vec![format!("--{key}={}", values.concat())],
            _ => [vec![format!("--{key}")], values.clone()].concat(),
        };
        // With no problem file, the line names its inputs and no generator is looked for, so none has to be left out.
        let is_needless =
            |flag: &Flag| self.problem.is_none() && flag.key == "generator" && flag.leaves_its_key_out();
        let flags = self.flags.iter().filter(|flag| !is_needless(flag));
        // A limit that was found beside the solution gives way to the user's own.
        let flags = flags.map(flag).filter(|words| !options.contains(&words[0]));
        head.map(String::from).chain(options.to_vec()).chain(flags.flatten()).collect()
    }
}
