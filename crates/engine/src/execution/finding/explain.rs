//! A finding in words, the same for the command's report and the library's `Failure`.

use std::fmt::{self, Display};

use super::{AgreeingSolvers, Extent, Finding};
use crate::diagnostic::{Advice, Wording};
use crate::oracle::{Judge, Role};
use crate::runner::FailureKind;
use crate::text::{Difference, Place, around, clipped, counted, labelled, tokens};
use crate::verdict::Example;

/// No more lines than this are shown. The corpus file has them all.
const SHOWN_LINES: usize = 40;
/// An input that cannot be shown whole is shown by this many lines, so that the failure below it stays on the screen.
const FIRST_LINES: usize = 8;
const SHOWN_WIDTH: usize = 160;
/// The lines of context that are shown before a difference which lies beyond `SHOWN_LINES`.
const LINES_BEFORE: usize = 3;
const MARGIN: usize = 10;
/// Two outputs stand side by side if their lines are at most this wide together.
const WIDEST_PAIR: usize = 90;

/// A program that times out on more bytes than this is more likely slow than stuck.
const LARGE_INPUT: usize = 1000;

const CUT_SHORT: &str = "shrinking was cut short";

impl Finding {
    pub fn headline(&self) -> String {
        let flaky = if self.flaky { " (flaky)" } else { "" };
        match self.failure.role {
            Role::Solver => format!("{}: {}{flaky}", self.solver, self.failure.kind),
            role => format!("the {role} is broken: {}{flaky}", self.failure.kind),
        }
    }

    /// The labelled paragraphs below the headline. They hold other people's text, not yet made printable.
    pub fn explanation(&self, wording: Wording) -> String {
        let failure = &self.failure;
        let unless_empty = |text: &str| (!text.is_empty()).then(|| excerpt(text, Place::START));
        let [expected, actual, both] =
            outputs(failure.expected.as_deref(), failure.actual.as_deref(), &failure.detail);
        let evidence = [
            ("input", Some(input_excerpt(&self.input))),
            ("drawn", self.drawing.clone()),
            ("dialogue", unless_empty(&failure.dialogue)),
            expected,
            actual,
            both,
            ("split", self.groups()),
            ("detail", unless_empty(&failure.detail)),
            ("stderr", unless_empty(&failure.stderr)),
        ];
        let notes = self.notes(wording).map(|note| ("note", note));
        let history = [
            ("format", self.learned.clone()),
            ("found in", self.found_in()),
            ("shrunk", self.shrinking()),
            ("saved", self.saved_in()),
            ("original", self.original_path.clone().filter(|_| self.is_legality_guessed)),
        ];
        let paragraphs = evidence.into_iter().chain(notes).chain(history);
        paragraphs.filter_map(|(label, text)| Some(labelled(label, &text?))).collect()
    }

    fn notes(&self, wording: Wording) -> [Option<String>; 11] {
        let note_if = |applies: bool, text: &str| applies.then(|| text.to_owned());
        [
            self.remark.clone(),
            note_if(self.state_leak, "state leaks between cases: each of these passes alone"),
            note_if(
                self.flaky,
                "this input does not fail every time; look for uninitialized memory, clocks or randomness",
            ),
            note_if(
                self.is_expected_rejected,
                "the checker rejects `expected` too; unless that is meant, suspect the checker or the reference",
            ),
            note_if(
                self.has_no_sum_limit && self.failure.kind == FailureKind::Timeout,
                &Advice::StateTotal.after("the limit is for the whole file", wording),
            ),
            note_if(
                self.failure.kind == FailureKind::Timeout
                    && self.shrunk.bytes < self.original.bytes
                    && self.shrunk.bytes > LARGE_INPUT,
                "this is about the smallest input that times out, so it may be only just over the limit",
            ),
            note_if(
                self.cut_short && self.path.is_some(),
                &Advice::ResumeShrinking.after(CUT_SHORT, wording),
            ),
            note_if(self.cut_short && self.path.is_none(), CUT_SHORT),
            self.peer.as_ref().map(|peer| {
                let why =
                    if self.has_reference { "beyond the reference's reach" } else { "there is no reference" };
                format!("{why}: `expected` is from {peer}, so either may be wrong")
            }),
            note_if(
                self.failure.judge == Some(Judge::Stored) && self.failure.is_wrong_answer(),
                "`expected` comes from an answer file, and no reference has confirmed it; if that file is wrong, delete it, and in a corpus its input too",
            ),
            note_if(
                self.is_legality_guessed,
                match self.original_path {
                    Some(_) if self.learned.is_none() => {
                        "this input was shrunk, and may break a rule that is not known; if the statement forbids it, use the original"
                    }
                    Some(_) => {
                        "this input was shrunk within the format below, which was learned from the generator; if the statement forbids it, use the original"
                    }
                    None => {
                        "this input keeps to the ranges and rules that were learned from the examples; if the statement forbids it, have the reference assert that rule"
                    }
                },
            ),
        ]
    }

    fn groups(&self) -> Option<String> {
        let side = |AgreeingSolvers { solvers, output }: &AgreeingSolvers| {
            let words = tokens(output).take(SHOWN_WIDTH).collect::<Vec<_>>().join(" ");
            format!("{}: {}", solvers.join(", "), clipped(&words, SHOWN_WIDTH / 3))
        };
        (!self.split.is_empty()).then(|| self.split.iter().map(side).collect::<Vec<_>>().join("\n"))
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

    /// The corpus file that the input was saved in, unless it was found in that same file.
    fn saved_in(&self) -> Option<String> {
        if self.path == self.source { None } else { self.path.clone() }
    }
}

impl Example {
    /// The labelled paragraphs below a doubt. They hold other people's text, not yet made printable.
    pub fn explanation(&self) -> String {
        let [expected, actual, both] =
            outputs(self.expected.as_deref(), self.actual.as_deref(), &self.detail);
        let detail = (!self.detail.is_empty()).then(|| excerpt(&self.detail, Place::START));
        let paragraphs =
            [("input", Some(input_excerpt(&self.input))), expected, actual, both, ("detail", detail)];
        paragraphs.into_iter().filter_map(|(label, text)| Some(labelled(label, &text?))).collect()
    }
}

/// The paragraphs for two outputs: one for each, or one with both side by side. They show the first difference, which with
/// a tolerance is further on than the first unequal tokens, so the token that the `detail` names comes first.
fn outputs(
    expected: Option<&str>,
    actual: Option<&str>,
    detail: &str,
) -> [(&'static str, Option<String>); 3] {
    let difference = expected.zip(actual).and_then(|(one, other)| Difference::as_told(detail, one, other));
    let [in_expected, in_actual] = difference.map_or([Place::START; 2], |it| [it.in_expected, it.in_actual]);
    let expected = expected.map(|text| excerpt(text, in_expected));
    let actual = actual.map(|text| excerpt(text, in_actual));
    let both = expected.as_ref().zip(actual.as_ref()).and_then(|(one, other)| side_by_side(one, other));
    [
        ("expected", expected.filter(|_| both.is_none())),
        ("actual", actual.filter(|_| both.is_none())),
        ("outputs", both),
    ]
}

fn input_excerpt(input: &str) -> String {
    let is_too_long = input.trim_end().lines().nth(SHOWN_LINES).is_some();
    lines_around(input, Place::START, if is_too_long { FIRST_LINES } else { SHOWN_LINES })
}

/// As much of a text as fits on a screen, with `focus` in it.
fn excerpt(text: &str, focus: Place) -> String {
    lines_around(text, focus, SHOWN_LINES)
}

fn lines_around(text: &str, focus: Place, most: usize) -> String {
    let row = focus.line as usize - 1;
    let column = focus.column as usize - 1;
    let skipped = if row < most { 0 } else { row - LINES_BEFORE };
    let centre = if column < SHOWN_WIDTH - MARGIN { 0 } else { column };
    let mut lines = text.trim_end_matches(['\n', '\r', ' ']).lines().enumerate().skip(skipped);
    let window = |(at, line)| around(line, if at == row { centre } else { 0 }, SHOWN_WIDTH / 2);
    let mut shown: Vec<String> = lines.by_ref().take(most).map(window).collect();
    if shown.is_empty() {
        return "(nothing)".to_owned();
    }
    if skipped > 0 {
        shown.insert(0, format!("… after {}:", counted(skipped, "line")));
    }
    if let hidden @ 1.. = lines.count() {
        shown.push(format!("… and {}", counted(hidden, "more line")));
    }
    shown.join("\n")
}

/// Two outputs of which one has several lines, as columns. A mark stands between the lines that differ.
fn side_by_side(expected: &str, actual: &str) -> Option<String> {
    let columns = [("expected", expected), ("actual", actual)]
        .map(|(heading, text)| Vec::from_iter([heading].into_iter().chain(text.lines()).map(str::trim_end)));
    let [left, right] =
        columns.each_ref().map(|lines| lines.iter().map(|it| it.chars().count()).max().unwrap_or(0));
    let rows = columns[0].len().max(columns[1].len());
    let pair = |at: usize| columns.each_ref().map(|lines| lines.get(at).copied().unwrap_or_default());
    let differs = |[one, other]: [&str; 2]| !tokens(one).eq(tokens(other));
    let differs_beyond_case =
        |at: usize| differs(pair(at).map(str::to_lowercase).each_ref().map(String::as_str));
    // Letter case may not matter, so it is marked only where nothing else differs.
    let is_only_in_case = !(1..rows).any(differs_beyond_case);
    let row = |at: usize| {
        let [one, other] = pair(at);
        let is_marked = if is_only_in_case { differs([one, other]) } else { differs_beyond_case(at) };
        let mark = if at > 0 && is_marked { '≠' } else { ' ' };
        format!("{one:left$}  {mark}  {other}")
    };
    (rows > 2 && left + right <= WIDEST_PAIR).then(|| Vec::from_iter((0..rows).map(row)).join("\n"))
}

impl Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&counted(self.bytes, "byte"))?;
        if self.cases > 1 { write!(f, " ({})", counted(self.cases, "case")) } else { Ok(()) }
    }
}

#[test]
fn an_input_is_shown_whole_or_by_its_first_lines() {
    assert_eq!(input_excerpt(&"1 2\n".repeat(40)), ["1 2"; 40].join("\n"));
    assert_eq!(input_excerpt(&"1 2\n".repeat(41)), "1 2\n".repeat(8) + "… and 33 more lines");
}
