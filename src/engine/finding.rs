//! A failure before it is minimized, and after.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::oracle::{Fault, Judge, Role};
use crate::space::{CaseId, Input, Space, Ticket};
use crate::store::{Corpus, NewEntry};
use crate::text::{clipped, counted, grouped, labelled, printable};

impl Serialize for Fault {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { role, kind, expected, actual, judge, detail } = self;
        let judge = judge.map(|judge| format!("{judge:?}").to_lowercase());
        serde_json::json!({"role": role.name(), "kind": kind.name(), "expected": expected, "actual": actual, "judge": judge, "detail": detail})
            .serialize(serializer)
    }
}

/// An input that has failed once.
pub struct Suspect<P: Space> {
    /// The solver's place in the run's list.
    pub solver: usize,
    /// The solver that it disagreed with, where nothing could judge.
    pub peer: Option<usize>,
    pub cases: Vec<P::Case>,
    pub fault: Fault,
    pub origin: Origin,
}

pub enum Origin {
    /// One ticket for each case.
    Generated { seed: u64, tickets: Vec<Ticket> },
    /// A file, or whatever else the label says.
    Given(String),
}

impl Origin {
    fn case_id(&self, problem: &impl Space) -> Option<CaseId> {
        let Self::Generated { seed, tickets } = self else { return None };
        let mut id = CaseId { version: problem.generator_version(), seed: *seed, tickets: tickets.clone() };
        id.tickets.dedup();
        Some(id)
    }

    pub fn label(&self, problem: &impl Space) -> String {
        match self {
            Self::Given(label) => label.clone(),
            generated => generated.case_id(problem).map(|id| id.to_string()).unwrap_or_default(),
        }
    }
}

/// A failure, ready to be shown and stored.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub solver: String,
    #[serde(flatten)]
    pub fault: Fault,
    pub input: String,
    pub shrink_runs: u64,
    pub path: Option<String>,
    pub case_id: Option<String>,
    /// The file that the input came from.
    pub source: Option<String>,
    /// The solver whose output `expected` is, where nothing could judge.
    pub peer: Option<String>,
    /// The input does not fail every time.
    pub flaky: bool,
    /// It fails only after an earlier case in the same process.
    pub state_leak: bool,
    /// Shrinking ended before its moves did.
    pub cut_short: bool,
    pub original: Extent,
    pub shrunk: Extent,
    #[serde(skip)]
    pub drawing: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Extent {
    pub cases: usize,
    pub size: usize,
    pub bytes: usize,
}

impl Extent {
    pub fn of<P: Space>(input: &Input<P>) -> Self {
        let size = input.cases.iter().map(|case| input.space.size(case)).max().unwrap_or(0);
        Self { cases: input.cases.len(), size, bytes: input.text().len() }
    }
}

impl Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.cases > 1 {
            write!(f, "{} up to ", counted(self.cases, "case"))?;
        }
        write!(f, "size {} ({})", grouped(self.size), counted(self.bytes, "byte"))
    }
}

/// More than this is not worth a screen; the corpus file has it all.
const SHOWN_LINES: usize = 40;
const SHOWN_WIDTH: usize = 160;

impl Finding {
    /// The report on an input as it stands.
    pub fn new<P: Space>(input: &Input<P>, solver: &str, fault: Fault, origin: &Origin) -> Self {
        let problem = input.space;
        let extent = Extent::of(input);
        let is_drawable = extent.cases <= 3 && extent.size <= 20;
        let drawings = || input.cases.iter().map(|case| problem.draw(case)).collect::<Option<Vec<_>>>();
        // A longer id is no use on a command line; the saved file reproduces the finding.
        let case_id = origin.case_id(problem).filter(|id| id.tickets.len() <= 16).map(|id| id.to_string());
        let source = matches!(origin, Origin::Given(_)).then(|| origin.label(problem));
        Self {
            solver: solver.to_owned(),
            fault,
            input: input.text().to_owned(),
            shrink_runs: 0,
            path: None,
            case_id,
            source,
            peer: None,
            flaky: false,
            state_leak: false,
            cut_short: false,
            original: extent,
            shrunk: extent,
            drawing: is_drawable.then(drawings).flatten().map(|drawings| drawings.join("\n")),
        }
    }

    /// The right output, if something better than another solver vouches for it.
    pub fn answer(&self) -> Option<&str> {
        self.fault.expected.as_deref().filter(|_| self.fault.judge != Some(Judge::Peer))
    }

    pub fn save(&self, corpus: &Corpus) -> std::io::Result<std::path::PathBuf> {
        corpus.save(&NewEntry {
            input: &self.input,
            answer: self.answer(),
            solver: &self.solver,
            kind: &self.fault.kind.to_string(),
            case_id: self.case_id.as_deref(),
        })
    }

    pub fn headline(&self) -> String {
        let flaky = if self.flaky { " (flaky)" } else { "" };
        match self.fault.role {
            Role::Solver => format!("{}: {}{flaky}", self.solver, self.fault.kind),
            role => format!("the {role} is broken: {}{flaky}", self.fault.kind),
        }
    }

    /// The report below the headline, as labelled paragraphs.
    pub fn sections(&self) -> Vec<(&'static str, String)> {
        let fault = &self.fault;
        let mut sections = vec![("input", excerpt(&self.input))];
        sections.extend(self.drawing.clone().map(|drawing| ("drawn", drawing)));
        sections.extend(fault.expected.as_deref().map(|text| ("expected", excerpt(text))));
        sections.extend(fault.actual.as_deref().map(|text| ("actual", excerpt(text))));
        if !fault.detail.is_empty() {
            sections.push(("detail", excerpt(&fault.detail)));
        }
        let mut note =
            |applies: bool, text: &str| sections.extend(applies.then(|| ("note", text.to_owned())));
        note(self.state_leak, "state leaks between cases: each of these passes alone");
        note(
            self.flaky,
            "this input does not fail every time; look for uninitialized memory, clocks or randomness",
        );
        note(self.cut_short, "shrinking was cut short; `shrink` on the saved file goes on from here");
        if let Some(peer) = &self.peer {
            note(
                true,
                &format!("beyond the reference's reach: `expected` is from {peer}, so either may be wrong"),
            );
        }
        let origin = self.case_id.as_ref().map(|id| format!("case {id}")).or_else(|| self.source.clone());
        sections.extend(origin.map(|origin| ("found in", origin)));
        if self.shrink_runs > 0 {
            let runs = counted(self.shrink_runs, "run");
            sections.push(match self.original == self.shrunk {
                true => ("shrunk", format!("at {} after {runs}", self.shrunk)),
                false => ("shrunk", format!("from {} to {} in {runs}", self.original, self.shrunk)),
            });
        }
        sections.extend(
            self.path.clone().filter(|path| Some(path) != self.source.as_ref()).map(|path| ("saved", path)),
        );
        sections
    }
}

fn excerpt(text: &str) -> String {
    let mut lines: Vec<String> =
        text.trim_end().lines().take(SHOWN_LINES).map(|line| clipped(line, SHOWN_WIDTH)).collect();
    match text.trim_end().lines().count() {
        0 => lines.push("(nothing)".to_owned()),
        count if count > SHOWN_LINES => {
            lines.push(format!("… and {}", counted(count - SHOWN_LINES, "more line")))
        }
        _ => {}
    }
    lines.join("\n")
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let body: String = self.sections().iter().map(|(label, text)| labelled(label, text)).collect();
        write!(f, "{}", printable(&format!("{}\n{body}", self.headline())))
    }
}
