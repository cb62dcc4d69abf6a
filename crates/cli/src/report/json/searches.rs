//! What `fuzz` adds to the JSON.

use dissent_format::LineRange;

use super::schema;
use crate::report::{Evidence, Section};
use crate::task::{Guidance, SlowestSearch};

pub fn coverage(section: &Section) -> Option<schema::Coverage<'_>> {
    let Evidence::Guidance(Guidance { coverage, kept, .. }) = &section.evidence else { return None };
    let lines = |ranges: &[LineRange]| ranges.iter().flat_map(|range| range.lines.clone()).collect();
    Some(schema::Coverage {
        traced: coverage.traced,
        lost: coverage.lost,
        lines: coverage.lines,
        why_unknown: coverage.why_unknown,
        unreached: lines(&coverage.unreached),
        unjudged: lines(&coverage.unjudged),
        kept: kept.as_ref().map_or(0, |&(count, _)| count),
        folder: kept.as_ref().map(|(_, folder)| folder.as_str()),
    })
}

pub fn slowest_input(section: &Section) -> Option<schema::SlowestInput<'_>> {
    let Evidence::SlowestSearch(SlowestSearch { times, path }) = &section.evidence else { return None };
    times.slowest.as_ref().map(|slowest| schema::SlowestInput {
        shape: &slowest.shape,
        cases: slowest.cases,
        size: slowest.size,
        seconds: slowest.cpu.as_secs_f64(),
        random_seconds: times.random.map(|cpu| cpu.as_secs_f64()),
        patterns: times.timed,
        path: path.as_deref(),
    })
}
