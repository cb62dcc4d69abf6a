//! What a guided search never reached.

use dissent_engine::text::{clipped, counted, grouped};
use dissent_format::Gap;

use crate::report::{Page, Section};
use crate::task::Guidance;

const MOST_GAPS: usize = 20;
const MOST_BRIEF_GAPS: usize = 6;
const WIDEST_TEXT: usize = 80;

/// One line on what never ran, if anything did not.
pub fn write_briefly(page: &mut Page, section: &Section, Guidance { coverage, .. }: &Guidance) {
    if !section.results.is_clean() || coverage.unreached.is_empty() || coverage.lost > 0 {
        return;
    }
    let gaps = Vec::from_iter(coverage.unreached.iter().take(MOST_BRIEF_GAPS).map(line_numbers)).join(", ");
    let noun = if coverage.unreached.iter().map(|gap| gap.lines.len()).sum::<usize>() == 1 {
        "line"
    } else {
        "lines"
    };
    let more = if coverage.unreached.len() > MOST_BRIEF_GAPS { " and more" } else { "" };
    page.line(&format!(
        "  a sample of {} never ran {noun} {gaps}{more} of {}",
        counted(coverage.traced, "small input"),
        section.solvers[0].name
    ));
}

pub fn write(page: &mut Page, section: &Section, Guidance { coverage, kept, .. }: &Guidance) {
    if !section.results.findings.is_empty() || coverage.traced == 0 {
        return;
    }
    let solver = &section.solvers[0].name;
    let traced = counted(coverage.traced, "traced input");
    match coverage.unreached.iter().map(|gap| gap.lines.len()).sum() {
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

fn line_numbers(Gap { lines, .. }: &Gap) -> String {
    let last = lines[1..].last().map(|last| format!("-{last}")).unwrap_or_default();
    format!("{}{last}", lines[0])
}

fn list(page: &mut Page, solver: &str, gaps: &[Gap]) {
    for gap in gaps.iter().take(MOST_GAPS) {
        page.line(&format!("    {solver}:{}: {}", line_numbers(gap), clipped(&gap.text, WIDEST_TEXT)));
    }
    if gaps.len() > MOST_GAPS {
        page.line(&format!(
            "    … and {}, which --json lists",
            counted(gaps.len() - MOST_GAPS, "more place")
        ));
    }
}
