//! A finding in words, the same for the command's report and the library's `Failure`.

use std::fmt::{self, Display};

use super::{Extent, Finding};
use crate::oracle::Role;
use crate::text::{clipped, counted, grouped, labelled};

/// More than this is not worth a screen; the corpus file has it all.
const SHOWN_LINES: usize = 40;
const SHOWN_WIDTH: usize = 160;

impl Finding {
    pub fn headline(&self) -> String {
        let flaky = if self.flaky { " (flaky)" } else { "" };
        match self.fault.role {
            Role::Solver => format!("{}: {}{flaky}", self.solver, self.fault.kind),
            role => format!("the {role} is broken: {}{flaky}", self.fault.kind),
        }
    }

    /// The labelled paragraphs below the headline. They hold other people's text, not yet made printable.
    pub fn explanation(&self) -> String {
        let fault = &self.fault;
        let evidence = [
            ("input", Some(excerpt(&self.input))),
            ("drawn", self.drawing.clone()),
            ("expected", fault.expected.as_deref().map(excerpt)),
            ("actual", fault.actual.as_deref().map(excerpt)),
            ("detail", (!fault.detail.is_empty()).then(|| excerpt(&fault.detail))),
        ];
        let notes = self.notes().map(|note| ("note", note));
        let history =
            [("found in", self.found_in()), ("shrunk", self.shrinking()), ("saved", self.saved_in())];
        let paragraphs = evidence.into_iter().chain(notes).chain(history);
        paragraphs.filter_map(|(label, text)| Some(labelled(label, &text?))).collect()
    }

    fn notes(&self) -> [Option<String>; 4] {
        let note_if = |applies: bool, text: &str| applies.then(|| text.to_owned());
        [
            note_if(self.state_leak, "state leaks between cases: each of these passes alone"),
            note_if(
                self.flaky,
                "this input does not fail every time; look for uninitialized memory, clocks or randomness",
            ),
            note_if(self.cut_short, "shrinking was cut short; `shrink` on the saved file goes on from here"),
            self.peer.as_ref().map(|peer| {
                format!("beyond the reference's reach: `expected` is from {peer}, so either may be wrong")
            }),
        ]
    }

    fn found_in(&self) -> Option<String> {
        self.case_id.as_ref().map(|id| format!("case {id}")).or_else(|| self.source.clone())
    }

    fn shrinking(&self) -> Option<String> {
        let Self { original, shrunk, shrink_runs, .. } = self;
        let runs = counted(shrink_runs, "run");
        match shrink_runs {
            0 => None,
            _ if original == shrunk => Some(format!("at {shrunk} after {runs}")),
            _ => Some(format!("from {original} to {shrunk} in {runs}")),
        }
    }

    /// Nothing, if that is where it was found.
    fn saved_in(&self) -> Option<String> {
        if self.path == self.source { None } else { self.path.clone() }
    }
}

fn excerpt(text: &str) -> String {
    let lines = text.trim_end().lines();
    let mut shown: Vec<String> =
        lines.clone().take(SHOWN_LINES).map(|line| clipped(line, SHOWN_WIDTH)).collect();
    let hidden = lines.count() - shown.len();
    if shown.is_empty() {
        shown.push("(nothing)".to_owned());
    } else if hidden > 0 {
        shown.push(format!("… and {}", counted(hidden, "more line")));
    }
    shown.join("\n")
}

impl Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.cases > 1 {
            write!(f, "{} up to ", counted(self.cases, "case"))?;
        }
        write!(f, "size {} ({})", grouped(self.size), counted(self.bytes, "byte"))
    }
}
