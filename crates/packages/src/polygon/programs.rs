//! The programs that `problem.xml` lists.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roxmltree::Node;

use super::xml::{all, first};
use crate::claim::PARTIAL;
use crate::files::{children, is_a_header};
use crate::{Boundary, BuildContext, Claim, ProgramFiles, Skipped, Submission, Verdict};

/// The start of Polygon's name for a language, and Kattis's code. Otherwise the extension decides.
const LANGUAGES: [(&str, &str); 7] = [
    ("cpp", "cpp"),
    ("c.", "c"),
    ("java", "java"),
    ("kotlin", "kotlin"),
    ("python.2", "python2"),
    ("python.pypy2", "python2"),
    ("python", "python3"),
];
const MAIN: &str = "main";
const SLOW_OR_RIGHT: &str = "time-limit-exceeded-or-accepted";
/// Each tag, and Kattis's folder for such a solution.
const TAGS: [(&str, &str); 10] = [
    (MAIN, "accepted"),
    ("accepted", "accepted"),
    (SLOW_OR_RIGHT, PARTIAL),
    ("wrong-answer", "wrong_answer"),
    ("presentation-error", "wrong_answer"),
    ("time-limit-exceeded", "time_limit_exceeded"),
    ("memory-limit-exceeded", "run_time_error"),
    ("runtime-error", "run_time_error"),
    ("time-limit-exceeded-or-memory-limit-exceeded", "brute_force"),
    ("rejected", "rejected"),
];

pub struct Programs<'a, 'i> {
    folder: &'a Path,
    problem: Node<'a, 'i>,
    for_judges: BuildContext,
    pub for_solutions: BuildContext,
}

impl<'a, 'i> Programs<'a, 'i> {
    /// A resource is there for the judges and generators, unless it names the languages of solutions that get it.
    pub fn new(folder: &'a Path, problem: Node<'a, 'i>) -> Self {
        let mut for_judges = Vec::new();
        let mut for_solutions = BTreeMap::<String, Vec<PathBuf>>::new();
        for resource in all(problem, &["files", "resources", "file"]) {
            let path = folder.join(resource.attribute("path").unwrap_or_default());
            let assets = all(resource, &["assets", "asset"]);
            match resource.attribute("for-types").and_then(language_of) {
                Some(language) if assets.iter().any(|it| it.attribute("name") == Some("solution")) => {
                    for_solutions.entry(language).or_default().push(path);
                }
                _ if path.is_file() => for_judges.push(path),
                _ => {}
            }
        }
        let including = |included| BuildContext { included: Arc::new(included), ..BuildContext::default() };
        let for_judges = BuildContext {
            is_a_judge: true,
            ..including(BTreeMap::from([("default".to_owned(), for_judges)]))
        };
        Self { folder, problem, for_judges, for_solutions: including(for_solutions) }
    }

    /// The name of a judge or a solution that is listed, and could not be built.
    pub fn sourceless(&self) -> Option<&'a str> {
        let places =
            [&["assets", "checker"][..], &["assets", "interactor"], &["assets", "validators", "validator"]];
        let mut listed =
            places.into_iter().flat_map(|place| all(self.problem, place)).chain(self.listed_solutions());
        listed.find(|&it| self.program_files(it, &self.for_judges).is_none()).map(|it| it.tag_name().name())
    }

    pub fn asset(&self, name: &str) -> Option<ProgramFiles> {
        self.program_files(first(self.problem, &["assets", name])?, &self.for_judges)
    }

    /// The validators. Older packages have only the one, outside any list.
    pub fn validators(&self) -> Vec<ProgramFiles> {
        let listed = all(self.problem, &["assets", "validators", "validator"]);
        listed
            .into_iter()
            .filter_map(|it| self.program_files(it, &self.for_judges))
            .chain(self.asset("validator"))
            .collect()
    }

    pub fn generator(&self, name: &str) -> Option<ProgramFiles> {
        let listed = all(self.problem, &["files", "executables", "executable"]);
        listed
            .into_iter()
            .filter_map(|it| self.program_files(it, &self.for_judges))
            .find(|it| it.name() == name)
    }

    pub fn main_solution(&self) -> Option<ProgramFiles> {
        let main = self.listed_solutions().into_iter().find(|it| it.attribute("tag") == Some(MAIN))?;
        self.program_files(main, &self.for_solutions)
    }

    /// The solutions. The main one comes first, so that a tie goes its way.
    pub fn solutions(&self, skipped: &mut Vec<Skipped>) -> Vec<Submission> {
        let mut placed = Vec::new();
        for solution in self.listed_solutions() {
            let tag = solution.attribute("tag").unwrap_or_default();
            let Some(program_files) = self.program_files(solution, &self.for_solutions) else { continue };
            let Some(place) = TAGS.iter().position(|&(known, _)| known == tag) else {
                skipped.push(Skipped::new(&program_files.path, &format!("it is tagged `{tag}`")));
                continue;
            };
            let mut claim = Claim::of_folder(TAGS[place].1);
            if tag == SLOW_OR_RIGHT {
                claim.rules[0].permitted = vec![Verdict::Accepted, Verdict::TimeLimitExceeded];
                claim.covers_every_test = true;
            }
            placed.push((place, Submission { program_files, claim }));
        }
        placed.sort_by_key(|&(place, _)| place);
        placed.into_iter().map(|(_, submission)| submission).collect()
    }

    fn listed_solutions(&self) -> Vec<Node<'a, 'i>> {
        all(self.problem, &["assets", "solutions", "solution"])
    }

    fn program_files(&self, program: Node, context: &BuildContext) -> Option<ProgramFiles> {
        let source = first(program, &["source"])?;
        let path = self.folder.join(source.attribute("path")?);
        let kind = source.attribute("type").unwrap_or_default();
        let context = &BuildContext { prefers_pypy: kind.contains("pypy"), ..context.clone() };
        let entry = Some(path.file_name()?.to_string_lossy().into_owned()).filter(|_| context.is_a_judge);
        Some(ProgramFiles { language: language_of(kind), entry, ..ProgramFiles::new(&path, context) })
    }
}

/// Refuses a source or a resource that is outside the package, and a header beside a source that is.
pub fn check_paths(boundary: &Boundary, problem: Node) -> Result<(), String> {
    for resource in all(problem, &["files", "resources", "file"]) {
        boundary.join(resource.attribute("path").unwrap_or_default())?;
    }
    let sources = problem.descendants().filter(|it| it.has_tag_name("source"));
    for source in sources.filter_map(|it| it.attribute("path")) {
        let neighbours = children(&Path::new(".").join(boundary.join(source)?).with_file_name(""))?;
        neighbours.iter().filter(|it| is_a_header(it)).try_for_each(|header| boundary.check(header))?;
    }
    Ok(())
}

fn language_of(kind: &str) -> Option<String> {
    let is_java_script = kind.starts_with("javascript");
    LANGUAGES
        .iter()
        .find(|(start, _)| kind.starts_with(start) && !is_java_script)
        .map(|&(_, code)| code.to_owned())
}
