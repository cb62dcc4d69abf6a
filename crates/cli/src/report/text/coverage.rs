//! What a guided search never reached.

use dissent_engine::text::{clipped, counted, grouped};
use dissent_format::{Coverage, LineRange};

use crate::report::{Evidence, Page, Section};
use crate::task::Guidance;

const MOST_RANGES: usize = 20;
const MOST_BRIEF_RANGES: usize = 6;
const WIDEST_TEXT: usize = 80;

/// What none of a problem's searches has run, if anything. Guidance that was asked for is written in full instead.
pub fn in_brief(sections: &[Section]) -> Option<String> {
    let coverages = sections.iter().filter_map(|section| match &section.evidence {
        Evidence::Guidance(Guidance { coverage, is_asked_for: false, .. }) => Some(coverage),
        _ => None,
    });
    unreached_in_brief(&Vec::from_iter(coverages), &sections[0].solvers.first()?.name)
}

/// There is nothing to say if a run that was not followed to its end may have reached the lines.
fn unreached_in_brief(coverages: &[&Coverage], solver: &str) -> Option<String> {
    let (first, others) = coverages.split_first().filter(|_| coverages.iter().all(|it| it.lost == 0))?;
    let is_unreached =
        |line: &u32| others.iter().all(|it| it.unreached.iter().any(|range| range.lines.contains(line)));
    let parts = first.unreached.iter().flat_map(|range| range.lines.split(|line| !is_unreached(line)));
    let unreached = Vec::from_iter(parts.filter(|lines| !lines.is_empty()));
    let noun = match unreached[..] {
        [] => return None,
        [[_]] => "line",
        _ => "lines",
    };
    let ranges =
        Vec::from_iter(unreached.iter().take(MOST_BRIEF_RANGES).map(|it| line_numbers(it))).join(", ");
    let more = if unreached.len() > MOST_BRIEF_RANGES { " and more" } else { "" };
    let traced = counted(coverages.iter().map(|it| it.traced).sum::<u64>(), "small input");
    Some(format!("a sample of {traced} never ran {noun} {ranges}{more} of {solver}"))
}

pub fn write(page: &mut Page, section: &Section, Guidance { coverage, kept, .. }: &Guidance) {
    if !section.results.findings.is_empty() || coverage.traced == 0 || coverage.is_all_lost {
        return;
    }
    let solver = &section.solvers[0].name;
    let traced = counted(coverage.traced, "traced input");
    let has_no_code = (coverage.lines == 0).then_some("the compiler puts none of the code in that file");
    match (
        has_no_code.or(coverage.why_unknown),
        coverage.unreached.iter().map(|range| range.lines.len()).sum(),
    ) {
        (Some(why), _) => page.line(&format!("  which lines of {solver} ran is not known: {why}")),
        (None, 0) => page
            .line(&format!("  {traced} reached each of the {} of {solver}", counted(coverage.lines, "line"))),
        (None, missed) => page.line(&format!(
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

fn line_numbers(lines: &[u32]) -> String {
    let last = lines[1..].last().map(|last| format!("-{last}")).unwrap_or_default();
    format!("{}{last}", lines[0])
}

fn list(page: &mut Page, solver: &str, ranges: &[LineRange]) {
    for range in ranges.iter().take(MOST_RANGES) {
        page.line(&format!(
            "    {solver}:{}: {}",
            line_numbers(&range.lines),
            clipped(&range.text, WIDEST_TEXT)
        ));
    }
    if ranges.len() > MOST_RANGES {
        page.line(&format!(
            "    … and {}, which --json lists",
            counted(ranges.len() - MOST_RANGES, "more place")
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coverage(ranges: &[&[u32]], lost: u64) -> Coverage {
        let unreached =
            ranges.iter().map(|it| LineRange { lines: it.to_vec(), text: String::new() }).collect();
        Coverage {
            traced: 900,
            lost,
            is_all_lost: false,
            lines: 20,
            why_unknown: None,
            unreached,
            unjudged: Vec::new(),
        }
    }

    #[test]
    fn a_pass_names_the_lines_that_never_ran_unless_a_trace_was_lost() {
        let brief = |ranges, lost| unreached_in_brief(&[&coverage(ranges, lost)], "a.c");
        assert_eq!(brief(&[&[4]], 0).unwrap(), "a sample of 900 small inputs never ran line 4 of a.c");
        assert!(brief(&[&[4], &[7, 8, 10]], 0).unwrap().ends_with("never ran lines 4, 7-10 of a.c"));
        assert_eq!([brief(&[], 0), brief(&[&[4]], 1)], [None, None]);
    }

    #[test]
    fn a_line_that_one_search_has_run_is_not_named() {
        let coverages = [&coverage(&[&[4], &[7, 8, 9, 10]], 0), &coverage(&[&[7], &[9, 10, 11]], 0)];
        let brief = unreached_in_brief(&coverages, "a.c").unwrap();
        assert_eq!(brief, "a sample of 1,800 small inputs never ran lines 7, 9-10 of a.c");
    }
}
