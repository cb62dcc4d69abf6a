//! What a guided search never reached.

use dissent_engine::text::{clipped, counted, grouped};
use dissent_format::{Coverage, LineRange};

use crate::report::{Page, Section};
use crate::task::Guidance;

const MOST_RANGES: usize = 20;
const MOST_BRIEF_RANGES: usize = 6;
const WIDEST_TEXT: usize = 80;

/// One line on what never ran, if anything did not.
pub fn write_briefly(page: &mut Page, section: &Section, Guidance { coverage, .. }: &Guidance) {
    if let Some(line) =
        unreached_in_brief(coverage, &section.solvers[0].name).filter(|_| section.results.is_clean())
    {
        page.line(&line);
    }
}

/// There is nothing to say if a run that was not followed to its end may have reached the lines.
fn unreached_in_brief(Coverage { unreached, traced, lost, .. }: &Coverage, solver: &str) -> Option<String> {
    let noun = match unreached.iter().map(|range| range.lines.len()).sum::<usize>() {
        _ if *lost > 0 => return None,
        0 => return None,
        1 => "line",
        _ => "lines",
    };
    let ranges = Vec::from_iter(unreached.iter().take(MOST_BRIEF_RANGES).map(line_numbers)).join(", ");
    let more = if unreached.len() > MOST_BRIEF_RANGES { " and more" } else { "" };
    Some(format!(
        "  a sample of {} never ran {noun} {ranges}{more} of {solver}",
        counted(*traced, "small input")
    ))
}

pub fn write(page: &mut Page, section: &Section, Guidance { coverage, kept, .. }: &Guidance) {
    if !section.results.findings.is_empty() || coverage.traced == 0 || coverage.is_all_lost {
        return;
    }
    let solver = &section.solvers[0].name;
    let traced = counted(coverage.traced, "traced input");
    match coverage.unreached.iter().map(|range| range.lines.len()).sum() {
        _ if coverage.lines == 0 => page
            .line(&format!("  which lines ran is not known: the compiler puts none of the code in {solver}")),
        0 => page
            .line(&format!("  {traced} reached each of the {} of {solver}", counted(coverage.lines, "line"))),
        missed => page.line(&format!(
            "  {traced} never ran {} of the {} of {solver}:",
            grouped(missed),
            counted(coverage.lines, "line")
        )),
    };
    list(page, solver, &coverage.unreached);
    if coverage.lost > 0 && !coverage.unreached.is_empty() {
        page.line(&format!(
            "  {} could not be followed to the end, and may have run those",
            counted(coverage.lost, "input")
        ));
    }
    if section.has_reference && !coverage.unjudged.is_empty() {
        page.line("  these ran only beyond the reference's reach:");
        list(page, solver, &coverage.unjudged);
    }
    if let Some((count, folder)) = kept {
        page.line(&format!("  kept {} for the next run, in {folder}", counted(count, "input")));
    }
    page.text("\n");
}

fn line_numbers(LineRange { lines, .. }: &LineRange) -> String {
    let last = lines[1..].last().map(|last| format!("-{last}")).unwrap_or_default();
    format!("{}{last}", lines[0])
}

fn list(page: &mut Page, solver: &str, ranges: &[LineRange]) {
    for range in ranges.iter().take(MOST_RANGES) {
        page.line(&format!("    {solver}:{}: {}", line_numbers(range), clipped(&range.text, WIDEST_TEXT)));
    }
    if ranges.len() > MOST_RANGES {
        page.line(&format!(
            "    … and {}, which --json lists",
            counted(ranges.len() - MOST_RANGES, "more place")
        ));
    }
}

#[test]
fn a_pass_names_the_lines_that_never_ran_unless_a_trace_was_lost() {
    let brief = |ranges: &[&[u32]], lost| {
        let unreached =
            ranges.iter().map(|it| LineRange { lines: it.to_vec(), text: String::new() }).collect();
        unreached_in_brief(
            &Coverage { traced: 900, lost, is_all_lost: false, lines: 20, unreached, unjudged: Vec::new() },
            "a.c",
        )
    };
    assert_eq!(brief(&[&[4]], 0).unwrap(), "  a sample of 900 small inputs never ran line 4 of a.c");
    assert!(brief(&[&[4], &[7, 8, 10]], 0).unwrap().ends_with("never ran lines 4, 7-10 of a.c"));
    assert_eq!([brief(&[], 0), brief(&[&[4]], 1)], [None, None]);
}
