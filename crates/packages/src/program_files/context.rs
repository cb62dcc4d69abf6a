//! What a package adds to a program, and what it asks of one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use dissent_exec::BuildCost;

/// The key of the included files for a language that has none of its own.
pub const ANY_LANGUAGE: &str = "default";

#[derive(Clone, Default)]
pub struct BuildContext {
    pub kind: ProgramKind,
    /// The files that become part of the program, by Kattis's code for the language that they are for.
    pub included: Arc<BTreeMap<String, Vec<PathBuf>>>,
    /// The files that lie beside its sources, which may include them.
    pub beside: Vec<PathBuf>,
    /// The files and folders that only its runs find, in their working folder.
    pub working_files: Vec<PathBuf>,
    /// What stands for each `{{name}}`.
    pub constants: Arc<BTreeMap<String, String>>,
    /// Whether to prefer PyPy. Kattis runs Python under it, so that is what its time limits are made for.
    pub prefers_pypy: bool,
    /// The flag for the program's own C++ standard.
    pub cpp_standard: Option<String>,
    /// The name under which an included Python grader imports the program.
    pub module_name: Option<&'static str>,
    /// The most bytes that its own files may have.
    pub code_limit: Option<u64>,
    /// The CPU time and the bytes that its compiler may use, where the package states them.
    pub compilation_time: Option<Duration>,
    pub compilation_memory: Option<u64>,
    /// The codes of the languages that it may be in, unless it may be in any.
    pub languages: Option<Vec<String>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ProgramKind {
    #[default]
    Submission,
    InputValidator,
    /// A checker, an interactor, a grader or a generator, which does not find its own files in its working folder.
    OtherJudge,
}

impl BuildContext {
    pub fn for_judges(&self, kind: ProgramKind) -> Self {
        Self { kind, constants: self.constants.clone(), prefers_pypy: self.prefers_pypy, ..Self::default() }
    }

    pub fn filled_in(&self, text: String) -> String {
        let fill_in =
            |text: String, (name, value): (&String, &String)| text.replace(&format!("{{{{{name}}}}}"), value);
        self.constants.iter().fold(text, fill_in)
    }

    /// A statement has constants in Markdown's way, or in LaTeX's.
    pub fn filled_in_statement(&self, text: String) -> String {
        let fill_in = |text: String, (name, value): (&String, &String)| {
            text.replace(&format!("\\constant{{{name}}}"), value)
        };
        self.constants.iter().fold(self.filled_in(text), fill_in)
    }

    pub(crate) fn limits_compiling(&self) -> bool {
        self.compilation_time.is_some() || self.compilation_memory.is_some()
    }

    /// How a build has gone beyond the limits on compiling, if it has.
    pub(crate) fn excess(&self, cost: BuildCost) -> Option<String> {
        if let Some(limit) = self.compilation_time.filter(|&limit| cost.cpu > limit) {
            return Some(format!(
                "takes {:.1?} to compile here, and `limits.compilation_time` allows {limit:?}",
                cost.cpu
            ));
        }
        let limit = self.compilation_memory.filter(|&limit| cost.memory > limit)?;
        Some(format!(
            "takes {} MiB to compile here, and `limits.compilation_memory` allows {}",
            cost.memory.div_ceil(1 << 20),
            limit >> 20
        ))
    }

    /// Whether the program may be a checktestdata file, or have `build` and `run` scripts.
    pub(super) fn is_a_judge(&self) -> bool {
        self.kind != ProgramKind::Submission
    }

    pub(super) fn included_for(&self, language: &str) -> &[PathBuf] {
        self.included.get(language).or(self.included.get(ANY_LANGUAGE)).map_or(&[], Vec::as_slice)
    }

    /// Why the package does not take a program of this language and size, if it does not.
    pub(super) fn refusal(&self, language: &str, bytes: u64) -> Option<String> {
        if self.languages.as_ref().is_some_and(|allowed| allowed.iter().all(|it| it != language)) {
            return Some(format!("it is in `{language}`, which is not among the package's `languages`"));
        }
        let limit = self.code_limit.filter(|&limit| bytes > limit)?;
        Some(format!("it has {} KiB, and `limits.code` allows {}", bytes.div_ceil(1 << 10), limit >> 10))
    }
}
