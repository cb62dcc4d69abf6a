//! The list of built-in problems, solvers and mutants.

use dissent_problems::{BuiltIn, Named};
use serde::Serialize;

use super::json::{SCHEMA, one_line};
use super::{HEADING, Page};

/// The catalog's types are its JSON too, so a field may be added, and never changed or removed.
#[derive(Serialize)]
pub struct Catalog {
    schema: u32,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
struct Problem {
    name: String,
    title: &'static str,
    solvers: Vec<Solver>,
    mutants: Vec<Solver>,
}

#[derive(Serialize)]
struct Solver {
    name: String,
    about: &'static str,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { schema: SCHEMA, problems: Vec::new() }
    }
}

impl Catalog {
    pub fn add<P: BuiltIn>(&mut self, problem: &P) {
        let listed = |named: Named<P::Case>| Solver { name: named.name, about: named.about };
        self.problems.push(Problem {
            name: problem.name().to_owned(),
            title: P::TITLE,
            solvers: P::solvers().into_iter().map(listed).collect(),
            mutants: P::mutants().into_iter().map(listed).collect(),
        });
    }

    pub fn to_text(&self) -> Page {
        let mut page = Page::default();
        for problem in &self.problems {
            let row = |solver: &Solver| vec![solver.name.clone(), solver.about.to_owned()];
            let rows: Vec<_> = problem.solvers.iter().chain(&problem.mutants).map(row).collect();
            page.styled(HEADING, &problem.name).line(&format!(": {}", problem.title)).table(&rows, 2);
        }
        page
    }

    pub fn to_json(&self) -> String {
        one_line(self)
    }
}
